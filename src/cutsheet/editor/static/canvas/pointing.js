// What the pointer does on the canvas: it selects, starts a drag, pans and zooms.

import { clamp } from "../core/common.js";
import { design, here, select } from "../core/design.js";
import { track } from "../core/pointer.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { openLayer } from "./commands.js";
import { framedLayer, pressToFrame, wheelToFrame } from "./framing.js";
import { dragging, resizing, sweeping, turning } from "./gestures.js";
import { liftSelection } from "./ghosts.js";
import { hoverMap, liftPlaces, placeMenu, pressMap, renamePlace } from "./mapping.js";
import { afterRelease, layerMenu } from "./menus.js";
import { holdsSelection, isBackground, layersAt, pickAt, stackAt } from "./picking.js";
import { mapTool, placeAt } from "./places.js";
import { draggable, loneSelected, selected, toggleSelected } from "./scene.js";
import { canvas, focusCanvas, hover, isSameFace, shownFace } from "./state.js";
import { canvasRect, isZoomedIn, pan, pointOf, zoomBy } from "./viewport.js";

/** @import { Point } from "./geometry.js" */
/** @import { Gesture } from "./gestures.js" */

const MIDDLE_BUTTON = 1;
const EDGE_PAN = { everyMs: 30, most: 24 };
const LIFT_AFTER_MS = 120; // a flick is saved sooner without it
const WHEEL_LINE = 16; // pixels

/** @param {Event} event */
const isInTextBox = ({ target }) => target instanceof Element && target.closest("#writing") !== null;

/** @param {PointerEvent} press */
function onpointerdown(press) {
  if (isInTextBox(press)) return;
  const isForMenu = press.button > MIDDLE_BUTTON || (press.ctrlKey && navigator.platform.startsWith("Mac"));
  focusCanvas(); // so that what is being typed is queued first
  if (isForMenu || !shownFace() || canvas.sketch) return;
  const handle = press.target instanceof SVGElement ? press.target.dataset.handle : undefined;
  if (press.button === MIDDLE_BUTTON || canvas.isSpaceHeld) pressToPan(press);
  else if (handle && !mapTool()) pressHandle(press, handle);
  else if (isAwaiting()) pressUnseen(press);
  else if (!pressToFrame(press) && !pressMap(press, follow)) pressFace(press);
}

/** @param {PointerEvent} press */
function pressToPan(press) {
  let last = press;
  press.preventDefault();
  change(canvas, { isPanning: true });
  /** @param {PointerEvent} event */
  const move = (event) => {
    pan([last.clientX - event.clientX, last.clientY - event.clientY]);
    last = event;
  };
  track(press, move, () => change(canvas, { isPanning: false }));
}

/** @type {(press: PointerEvent, handle: string) => void} */
function pressHandle(press, handle) {
  const [layers, start] = [draggable(), pointOf(press)];
  const shares = /** @type {Point} */ (handle.split(",").map(Number));
  if (layers.length) follow(press, handle === "turn" ? turning(layers, start) : resizing(layers, start, shares));
}

const isAwaiting = () => selected().some(({ isAwaited }) => isAwaited);

/** The press may be on a new layer that has no box yet, so what it drags is decided once that has. @param {PointerEvent} press */
function pressUnseen(press) {
  const start = pointOf(press);
  /** @type {Gesture | undefined} */
  let decided;
  /** @type {Gesture} */
  const gesture = (point, keys) => {
    if (!decided && !isAwaiting()) {
      const top = pickAt(start);
      if (!holdsSelection(start)) select(top && !isBackground(top) ? [top.id] : []);
      decided = draggable().length ? dragging(draggable(), start) : sweeping([], start);
    }
    return decided?.(point, keys) ?? {};
  };
  follow(press, gesture, (how) => {
    const top = pickAt(start);
    if (how !== "click") return;
    if (!press.shiftKey) select(top ? [top.id] : []);
    else if (top) toggleSelected(top.id);
  });
}

/** A background is dragged only once it is selected, so that a marquee can start on it. @param {PointerEvent} press */
function pressFace(press) {
  const [start, before] = [pointOf(press), design.selection];
  const [top, isHeld] = [pickAt(start), holdsSelection(start)];
  const isTaken = !isHeld && top && !isBackground(top);
  if (isTaken) select(press.shiftKey ? [...before, top.id] : [top.id]);
  const layers = isHeld || isTaken ? draggable() : [];
  const gesture = layers.length ? dragging(layers, start) : sweeping(press.shiftKey ? before : [], start);
  follow(press, gesture, (how) => {
    if (how === "cancel" && !layers.length) select(before);
    if (how !== "click") return;
    if (press.altKey) selectBeneath(start, before);
    else if (!press.shiftKey) select(top ? [top.id] : []);
    else if (top && !isTaken) toggleSelected(top.id);
  });
}

/** @type {(point: Point, selection: string[]) => void} */
function selectBeneath(point, selection) {
  const stack = stackAt(point);
  const from = stack.findIndex(({ id }) => selection.includes(id));
  if (stack.length) select([stack[(Math.max(from, 0) + 1) % stack.length].id]);
}

/**
 * Shows a drag as it goes, and makes its edit at the end. Beyond the canvas's edge, it pans.
 * @param {PointerEvent} press
 * @param {Gesture} gesture
 * @param {(how: "click" | "drag" | "cancel") => void} [end]
 */
function follow(press, gesture, end) {
  const place = here();
  /** @type {PointerEvent | undefined} */
  let last;
  let lifting = 0;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const pointer = pointOf(event);
    if (!last) lifting = setTimeout(() => canvas.sketch?.marquee || liftPlaces() || liftSelection(), LIFT_AFTER_MS);
    last = event;
    change(canvas, { sketch: { ...gesture(pointer, event), pointer }, hovered: "" });
  };
  const panning = setInterval(() => last && panTowards(last) && move(last), EDGE_PAN.everyMs);
  track(press, move, (how) => {
    const edit = canvas.sketch?.edit;
    clearInterval(panning);
    clearTimeout(lifting);
    change(canvas, { sketch: null });
    if (how === "drag" && edit && isSameFace(place, here())) submit(edit, { place, label: "A drag on the canvas" });
    end?.(how);
  });
}

/** @param {PointerEvent} event */
function panTowards({ clientX, clientY }) {
  const { left, top, right, bottom } = canvasRect();
  const beyond = [clientX - clamp(clientX, left, right), clientY - clamp(clientY, top, bottom)];
  if (!isZoomedIn() || !beyond.some(Boolean)) return false;
  pan(beyond.map((length) => clamp(length / 2, -EDGE_PAN.most, EDGE_PAN.most)));
  return true;
}

/** @param {PointerEvent} event */
function onpointermove(event) {
  if (event.buttons) return;
  const isFree = !framedLayer() && !isInTextBox(event) && !canvas.isSpaceHeld;
  hover((isFree && !hoverMap(pointOf(event)) && pickAt(pointOf(event))?.id) || "");
}

/** A picture is reached through a fade or a tint that lies over it. @param {MouseEvent} event */
function ondblclick(event) {
  if (isInTextBox(event) || framedLayer() || event.shiftKey || event.altKey || canvas.isSpaceHeld) return;
  const [under, found] = [layersAt(pointOf(event)), placeAt(pointOf(event))];
  if (found || mapTool()) return void (found && mapTool() !== "route" && renamePlace(found));
  const solid = under.find(({ veils }) => !veils);
  const layer = solid?.framing ? solid : (under[0] ?? loneSelected());
  if (layer) openLayer(layer);
}

/** The key that opens a menu sends this too, from no button. @param {MouseEvent} event */
function oncontextmenu(event) {
  if (isInTextBox(event) || !shownFace()) return;
  event.preventDefault();
  if (canvas.sketch) return;
  const [near, point] = [{ x: event.clientX, y: event.clientY }, pointOf(event)];
  if (event.button !== 2 && !event.ctrlKey) return layerMenu(near);
  const [top, found] = [pickAt(point), placeAt(point)];
  if (found) return afterRelease(event, () => placeMenu(near, found));
  if (!holdsSelection(point)) select(top ? [top.id] : []);
  afterRelease(event, () => layerMenu(near, stackAt(point)));
}

/** A pinch comes as the wheel with Ctrl. @param {WheelEvent} event */
function onwheel(event) {
  const isZoom = event.ctrlKey || event.metaKey;
  if (isInTextBox(event) && !isZoom) return;
  event.preventDefault();
  const [across, down] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode ? WHEEL_LINE : 1));
  if (isZoom) zoomBy(1.25 ** -clamp(down / 30, -1, 1), pointOf(event));
  else if (framedLayer()) wheelToFrame(down);
  else pan(event.shiftKey && !across ? [down, 0] : [across, down]);
}

export const pointerListeners = {
  onpointerdown,
  onpointermove,
  onpointerleave: () => hover(""),
  ondblclick,
  oncontextmenu,
  onwheel,
};
