// Selects, moves, resizes, turns and reorders nodes on the canvas. A sketch follows the pointer at once, and stays
// until the true picture has come.

import { $, fill, svg } from "../preview/static/dom.js";
import { canvas, handlesOf, picture, pictureShown, pixels, pointOf, showHover, sketch } from "./canvas.js";
import { menu } from "./dialogs.js";
import { isFraming, startFraming } from "./framing.js";
import { apply, centre, contains, dragged, guidesOf, inProportion, isUpright, tidyAngle, unapply } from "./geometry.js";
import { nodeActions, reorder } from "./nodes.js";
import { track } from "./pointer.js";
import { edit, inTurn, isSaving } from "./saving.js";
import { allLayers, childrenOf, focus, indexOf, isWithin, known, parentOf, select, selected } from "./state.js";

/** @import { Drawn, Layer, Point } from "./types.js" */
/** @import { Guide } from "./geometry.js" */
/** @typedef {(event: PointerEvent) => (() => Promise<unknown>)} Gesture draws its sketch, and gives the edit to make */

const REACH = 6; // pixels from which a guide attracts
const DOUBLE_CLICK_MS = 450;
const NUDGE = { fine: 0.1, usual: 0.5, far: 5 };

/**
 * The layers at a point, in the order that clicks pick them: the uppermost first. But a picture comes before what only
 * veils it, and a group that paints nothing comes last.
 * @param {Point} point
 */
export function layersAt(point) {
  const under = allLayers().filter(({ boxes }) => boxes.some((drawn) => contains(drawn, point, pixels(4))));
  /** @param {Layer} layer */
  const paints = ({ holds, values }) => !holds || "fill" in values || "stroke" in values;
  const painted = under.reverse().filter(paints);
  const solid = painted.find(({ veils }) => !veils);
  return [...new Set([...(solid?.framing ? [solid] : []), ...painted, ...under])];
}

/** The part of the picture that lay in one box, drawn in another. @type {(from: Drawn, to: Drawn) => SVGElement} */
function ghost(from, to) {
  const [x, y, width, height] = known.design.face?.shape.box ?? [];
  const back = new DOMMatrix(from.turn).inverse().toString();
  const image = svg("image", {
    href: picture.currentSrc,
    x,
    y,
    width,
    height,
    transform: back,
    preserveAspectRatio: "none",
  });
  const place = { x: to.box[0], y: to.box[1], width: to.box[2], height: to.box[3] };
  const window = svg("svg", { ...place, viewBox: from.box.join(" "), preserveAspectRatio: "none" }, image);
  return svg("g", { class: "ghost", transform: `matrix(${to.turn})` }, window);
}

/** @param {Guide} guide */
function guideLine({ axis, at }) {
  const [x, y, width, height] = known.design.face?.shape.box ?? [];
  const ends = axis ? { x1: x, x2: x + width, y1: at, y2: at } : { x1: at, x2: at, y1: y, y2: y + height };
  return svg("line", { ...ends, class: "guide" });
}

/** @type {(text: string, event: PointerEvent) => SVGElement} */
function readout(text, event) {
  const [x, y] = pointOf(event);
  const size = { "font-size": pixels(12), "stroke-width": pixels(4) };
  return svg("text", { x: x + pixels(14), y: y + pixels(26), class: "readout", ...size }, text);
}

/** @type {(layer: Layer, start: Point, handle: Point | null) => Gesture} */
function placing(layer, start, handle) {
  const [drawn] = layer.boxes;
  const neighbours = allLayers().filter(({ address }) => !isWithin(address, layer.address));
  const boxes = neighbours.flatMap(({ boxes }) =>
    boxes
      .slice(0, 1)
      .filter(isUpright)
      .map(({ box }) => box),
  );
  const guides = isUpright(drawn) ? guidesOf([...(known.design.face?.guides ?? []), ...boxes]) : [];
  return (event) => {
    const [from, to] = [unapply(drawn.turn, start), unapply(drawn.turn, pointOf(event))];
    const by = /** @type {Point} */ ([to[0] - from[0], to[1] - from[1]]);
    if (event.shiftKey && !handle) by[Math.abs(by[0]) < Math.abs(by[1]) ? 0 : 1] = 0;
    const keepsShape = event.shiftKey && handle?.every(Boolean) && drawn.box[2] * drawn.box[3] > 0;
    const { box: free, met } = dragged(drawn.box, handle, by, event.altKey || keepsShape ? [] : guides, pixels(REACH));
    const box = keepsShape && handle ? inProportion(drawn.box, free, handle) : free;
    const [now, figures] = [{ box, turn: drawn.turn }, handle ? box.slice(2) : box.slice(0, 2)];
    const words = `${figures.map((mm) => mm.toFixed(1)).join(handle ? " × " : ", ")} mm`;
    fill(
      sketch,
      (!handle || layer.framing) && ghost(drawn, now),
      ...met.map(guideLine),
      ...handlesOf(now),
      readout(words, event),
    );
    return () => edit("place", { layer: layer.address, box });
  };
}

/** @type {(layer: Layer, start: Point) => Gesture} */
function turning(layer, start) {
  const [drawn] = layer.boxes;
  const [x, y] = apply(drawn.turn, centre(drawn.box));
  /** @param {Point} point */
  const bearing = (point) => (Math.atan2(point[1] - y, point[0] - x) * 180) / Math.PI;
  return (event) => {
    const angle = tidyAngle(layer.rotate + bearing(pointOf(event)) - bearing(start), !event.altKey);
    const spin = new DOMMatrix()
      .translate(x, y)
      .rotate(angle - layer.rotate)
      .translate(-x, -y);
    const { a, b, c, d, e, f } = spin.multiply(new DOMMatrix(drawn.turn));
    const now = { box: drawn.box, turn: [a, b, c, d, e, f] };
    fill(sketch, ghost(drawn, now), ...handlesOf(now), readout(`${angle}°`, event));
    return () => edit("set-key", { layer: layer.address, key: "rotate", value: `${angle}` });
  };
}

/** In a row, a column or a grid, it goes before or after the sibling that is nearest. @type {(layer: Layer, start: Point) => Gesture} */
function reordering(layer, start) {
  const [drawn] = layer.boxes;
  const siblings = childrenOf(parentOf(layer.address)).filter(({ free, boxes }) => !free && boxes.length);
  const [first, second = first] = siblings.map(({ boxes }) => centre(boxes[0].box));
  const axis = Math.abs(second[0] - first[0]) > Math.abs(second[1] - first[1]) ? 0 : 1;
  return (event) => {
    const [from, point] = [unapply(drawn.turn, start), unapply(drawn.turn, pointOf(event))];
    /** @param {Layer} other */
    const distance = ({ boxes: [{ box }] }) =>
      Math.hypot(...[0, 1].map((n) => Math.max(box[n] - point[n], point[n] - box[n] - box[n + 2], 0)));
    const nearest = siblings.toSorted((a, b) => distance(a) - distance(b))[0];
    const [{ box, turn }] = nearest.boxes;
    const after = point[axis] > centre(box)[axis];
    const edge = box[axis] + (after ? box[axis + 2] : 0);
    const ends = axis
      ? { x1: box[0], x2: box[0] + box[2], y1: edge, y2: edge }
      : { x1: edge, x2: edge, y1: box[1], y2: box[1] + box[3] };
    const moved = dragged(drawn.box, null, [point[0] - from[0], point[1] - from[1]], [], 0).box;
    fill(
      sketch,
      ghost(drawn, { ...drawn, box: moved }),
      svg("line", { ...ends, class: "insertion", transform: `matrix(${turn})` }),
    );
    const index = indexOf(nearest.address) + Number(after);
    return () => edit("move-node", { layer: layer.address, into: parentOf(layer.address), index });
  };
}

let gestures = 0;
let lastPress = { x: 0, y: 0, time: 0 };

/** @param {() => Promise<unknown>} [commit] */
async function settle(commit) {
  const gesture = gestures;
  if (commit) await commit().then(pictureShown);
  if (gesture !== gestures) return;
  fill(sketch);
  canvas.classList.remove("sketching");
}

canvas.addEventListener("pointerdown", (press) => {
  const onScrollbar =
    press.target === canvas && (press.offsetX >= canvas.clientWidth || press.offsetY >= canvas.clientHeight);
  if (press.button || onScrollbar || isFraming() || !known.design.face) return;
  canvas.focus(); // so that a value being typed is saved first
  const start = pointOf(press);
  const handle = /** @type {SVGElement} */ (press.target).dataset.handle;
  const under = layersAt(start);
  // What is selected can be dragged though another node lies over it, unless it is a background.
  const kept = under.find((layer) => layer === selected() && !coversPiece(layer));
  const address = (handle ? selected() : (kept ?? under[0]))?.address;
  // Another click on the same spot goes one layer deeper, unless it is half of a double click.
  const again = Math.hypot(press.clientX - lastPress.x, press.clientY - lastPress.y) < 3;
  const isSecond = again && press.timeStamp - lastPress.time < DOUBLE_CLICK_MS;
  const depth = again && !press.shiftKey ? under.findIndex(({ address }) => address === selected()?.address) + 1 : 0;
  const next = under[depth] ?? under[0];
  lastPress = { x: press.clientX, y: press.clientY, time: press.timeStamp };
  if (!handle && !kept && !isSecond) select(address, press.shiftKey);
  /** @type {Gesture | undefined} */
  let gesture;
  /** @type {(() => Promise<unknown>) | undefined} */
  let commit;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const layer = selected();
    if (!layer?.boxes.length || layer.address !== address || (!gesture && isSaving())) return;
    if (!gesture) gestures++;
    if (handle === "turn") gesture ??= turning(layer, start);
    else if (handle) gesture ??= placing(layer, start, /** @type {Point} */ (handle.split(",").map(Number)));
    else gesture ??= layer.free ? placing(layer, start, null) : reordering(layer, start);
    canvas.classList.add("sketching");
    commit = gesture(event);
  };
  track(press, move, (how) => {
    if (how === "click" && !handle && !isSecond && (kept || depth)) select(next?.address, press.shiftKey);
    if (gesture) settle(how === "drag" ? commit : undefined);
  });
});

/** @param {Layer} layer */
function coversPiece({ boxes: [{ box }], holds }) {
  const [, , width, height] = known.design.face?.guides[1] ?? [];
  return !holds && box[2] >= (width ?? 0) - 0.01 && box[3] >= (height ?? 0) - 0.01;
}

canvas.addEventListener("pointermove", (event) => {
  if (!event.buttons && known.design.face) showHover(isFraming() ? undefined : layersAt(pointOf(event))[0]);
});
canvas.addEventListener("pointerleave", () => showHover(undefined));

canvas.addEventListener("dblclick", () => {
  if (selected()?.framing) startFraming();
  else $("#panel textarea, #panel input")?.focus();
});

canvas.addEventListener("contextmenu", (event) => {
  if (!known.design.face) return;
  event.preventDefault();
  const under = layersAt(pointOf(event));
  if (!under.some(({ address }) => focus.selection.includes(address))) select(under[0]?.address);
  menu({ x: event.clientX, y: event.clientY }, nodeActions());
});

/** @type {Point} nudges that wait for the one before to be saved */
let pending = [0, 0];
let nudging = false;

/** @param {Point} by */
async function nudge(by) {
  pending = [pending[0] + by[0], pending[1] + by[1]];
  if (nudging) return;
  nudging = true;
  await inTurn(async () => {});
  for (let layer = selected(); layer?.boxes.length && pending.some(Boolean); layer = selected()) {
    const [{ box, turn }] = layer.boxes;
    const [across, down] = unapply([...turn.slice(0, 4), 0, 0], pending);
    pending = [0, 0];
    if (!(await edit("place", { layer: layer.address, box: [box[0] + across, box[1] + down, box[2], box[3]] }))) break;
  }
  [nudging, pending] = [false, [0, 0]];
}

canvas.addEventListener("keydown", (event) => {
  /** @type {Record<string, Point | undefined>} */
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const [arrow, layer] = [arrows[event.key], selected()];
  if (!arrow || !layer || isFraming() || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const step = NUDGE[event.shiftKey ? "far" : event.altKey ? "fine" : "usual"];
  if (layer.free) nudge([arrow[0] * step, arrow[1] * step]);
  else reorder(arrow[0] + arrow[1]);
});
