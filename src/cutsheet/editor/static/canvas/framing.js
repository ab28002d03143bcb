// Drags and zooms a picture within its box. An adjustment is kept as typed text is, until it is saved.

import { clamp } from "../core/common.js";
import { fileAddress } from "../core/connection.js";
import { design, here } from "../core/design.js";
import { h } from "../core/dom.js";
import { track } from "../core/pointer.js";
import { change } from "../core/store.js";
import { commit, shownText, type, typing } from "../core/typing.js";
import { centre, contains, minus, unapply } from "./geometry.js";
import { scene } from "./scene.js";
import { canvas, focusCanvas, isHere, isPictureLate } from "./state.js";
import { pointOf } from "./viewport.js";

/** @import { FramingView } from "../messages.js" */
/** @import { Target } from "../core/typing.js" */
/** @import { Layer } from "./foreseeing.js" */
/** @import { Box, Point } from "./geometry.js" */
/** @typedef {Layer & { framing: FramingView }} Picture */

const REST_MS = 350;
const MOST_ZOOM = 5;
let resting = 0;

/** @returns {Picture | undefined} */
export function framedLayer() {
  const { framing } = canvas;
  const isOpen = framing && isHere(framing.place) && `${design.selection}` === framing.layer;
  const layer = isOpen ? scene().get(framing.layer) : undefined;
  return layer?.framing && layer.boxes.length ? /** @type {Picture} */ (layer) : undefined;
}

/** @param {{ id: string }} layer */
export function startFraming({ id }) {
  const layer = scene().get(id);
  const was = layer?.framing ? shownText(targetOf(/** @type {Picture} */ (layer))) : "";
  change(canvas, { framing: { layer: id, place: here(), was }, hovered: "" });
  focusCanvas();
}

const stopFraming = () => change(canvas, { framing: null });

/** It does not open again when its picture is selected once more. */
export const closeAbandonedFraming = () => canvas.framing && !framedLayer() && stopFraming();

/** @param {Pick<FramingView, "focus" | "zoom">} framing */
function inWords({ focus: [across, down], zoom }) {
  const [x, y] = [across, down].map((share) => Math.round(share * 1000) / 10);
  return `${Math.round(zoom * 100)}% of its size, centred ${x}% across and ${y}% down`;
}

/** @type {(words: string) => Pick<FramingView, "focus" | "zoom">} */
function fromWords(words) {
  const [zoom, across, down] = (words.match(/[\d.]+/g) ?? []).map((percent) => Number(percent) / 100);
  return { focus: [across, down], zoom };
}

/** @type {(picture: Picture) => Target} */
const targetOf = ({ id, name, framing }) => ({
  key: `framing ${here().component} ${here().side} ${here().row} ${id}`,
  label: `Framing of ${name}`,
  value: inWords(framing),
  edit: (words) => ({ edit: "FramePicture", layer: id, ...fromWords(words) }),
});

/** As it is on screen, which may be ahead of the files. @type {(picture: Picture) => FramingView} */
const framingOf = (picture) => ({ ...picture.framing, ...fromWords(shownText(targetOf(picture))) });

/** Where the whole picture lies, as layout works it out. @type {(picture: Picture) => Box} */
function wholePicture(picture) {
  const [{ box }, { aspect, fit, focus, zoom }] = [picture.boxes[0], framingOf(picture)];
  const width = fit === "stretch" ? box[2] : Math[fit === "cover" ? "max" : "min"](box[2], box[3] * aspect);
  const size = [width * zoom, (fit === "stretch" ? box[3] : width / aspect) * zoom];
  const [x, y] = size.map((length, axis) => {
    const [low, room] = [box[axis], box[axis + 2]];
    if (length <= room) return low + (room - length) / 2;
    return clamp(low + room / 2 - focus[axis] * length, low + room - length, low);
  });
  return [x, y, size[0], size[1]];
}

/** The focus once the picture has moved so far from where it lay. @type {(box: Box, whole: Box, by: Point) => Point} */
function focusAfter(box, whole, by) {
  const [across, down] = centre(box).map((middle, axis) => {
    const edge = Math.min(box[axis + 2] / whole[axis + 2] / 2, 0.5);
    return clamp((middle - whole[axis] - by[axis]) / whole[axis + 2], edge, 1 - edge);
  });
  return [across, down];
}

/** @type {(picture: Picture, values: Partial<FramingView>) => void} */
function adjust(picture, values) {
  clearTimeout(resting);
  type(targetOf(picture), inWords({ ...framingOf(picture), ...values }));
}

/** Puts the picture back as it was when the framing began. @param {Picture} picture */
function cancelFraming(picture) {
  if (canvas.framing?.was) adjust(picture, fromWords(canvas.framing.was));
  commit(targetOf(picture).key);
  stopFraming();
  focusCanvas();
}

/** A turn of the wheel, or a key that is held, is one step of undo. @type {(picture: Picture, values: Partial<FramingView>) => void} */
function adjustAndSaveSoon(picture, values) {
  const { key } = targetOf(picture);
  adjust(picture, values);
  resting = setTimeout(() => commit(key), REST_MS);
}

/** @param {Picture} picture */
const zoomRange = ({ framing: { zoom } }) => [Math.min(1, zoom), Math.max(MOST_ZOOM, zoom)];

/** @type {(picture: Picture, factor: number) => void} */
function zoomPicture(picture, factor) {
  const [least, most] = zoomRange(picture);
  adjustAndSaveSoon(picture, { zoom: clamp(framingOf(picture).zoom * factor, least, most) });
}

/** Whether it has taken the press. One beside the picture ends the framing. @param {PointerEvent} press */
export function pressToFrame(press) {
  const picture = framedLayer();
  if (!picture) return false;
  const [frame, whole, before, start] = [picture.boxes[0], wholePicture(picture), framingOf(picture), pointOf(press)];
  if (!contains({ ...frame, box: whole }, start) && !contains(frame, start)) {
    stopFraming();
    return false;
  }
  const { key } = targetOf(picture);
  /** @param {Partial<FramingView>} values */
  const adjustIfOpen = (values) => framedLayer()?.id === picture.id && adjust(framedLayer() ?? picture, values);
  /** @param {PointerEvent} event */
  const move = (event) => {
    const by = minus(unapply(frame.turn, pointOf(event)), unapply(frame.turn, start));
    adjustIfOpen({ focus: focusAfter(frame.box, whole, by) });
  };
  track(press, move, (how) => {
    if (how === "cancel") adjustIfOpen(before);
    if (how === "click" && !contains(frame, start)) stopFraming();
    commit(key);
  });
  return true;
}

/** @param {number} down in pixels */
export function wheelToFrame(down) {
  const picture = framedLayer();
  if (picture) zoomPicture(picture, 1.1 ** -clamp(down / 100, -1, 1));
}

/** @type {(event: KeyboardEvent, arrow: Point | undefined) => (() => unknown) | undefined} */
export function keyToFrame({ key, shiftKey, ctrlKey, metaKey }, arrow) {
  const picture = framedLayer();
  if (!picture || ctrlKey || metaKey) return undefined;
  if (key === "Enter") return stopFraming;
  if (key === "Escape") return () => cancelFraming(picture);
  if (["+", "=", "-"].includes(key)) return () => zoomPicture(picture, key === "-" ? 1 / 1.1 : 1.1);
  if (!arrow) return undefined;
  const by = /** @type {Point} */ (arrow.map((sign) => sign * (shiftKey ? 5 : 1)));
  return () => adjustAndSaveSoon(picture, { focus: focusAfter(picture.boxes[0].box, wholePicture(picture), by) });
}

/** The whole picture shows faintly round its box. Within the box, the true picture shows once it has come. @param {Picture} picture */
export function framingMarks(picture) {
  const [{ box, turn }, whole] = [picture.boxes[0], wholePicture(picture)];
  const { component = "", side = "", row = "" } = here();
  const href = fileAddress("art", { component, side, row, name: picture.framing.name, large: true });
  const place = (/** @type {Box} */ [x, y, width, height]) => ({ x, y, width, height });
  const path = (/** @type {Box} */ [x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`;
  const image = h("image", { href, preserveAspectRatio: "none", ...place(whole) });
  const isAhead = targetOf(picture).key in typing.texts || isPictureLate();
  return h(
    "g",
    { class: "framed", transform: `matrix(${turn})` },
    h("clipPath", { id: "beyond-frame" }, h("path", { "clip-rule": "evenodd", d: path(whole) + path(box) })),
    h("g", { opacity: 0.4, "clip-path": "url(#beyond-frame)" }, image),
    h("svg", { ...place(box), viewBox: box.join(" "), opacity: Number(isAhead) }, image),
    h("rect", { class: "whole", ...place(whole) }),
    h("rect", { class: "selected", ...place(box) }),
  );
}

/** @param {Picture} picture */
export function framingBar(picture) {
  const [{ key }, [min, max]] = [targetOf(picture), zoomRange(picture)];
  const slider = h("input", {
    type: "range",
    id: "picture-zoom",
    "aria-label": "Zoom of the picture",
    "data-typing": key,
    ...{ min, max, step: 0.01, value: framingOf(picture).zoom },
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      adjust(picture, { zoom: target.valueAsNumber }),
    onchange: () => commit(key),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && cancelFraming(picture),
  });
  const done = () => {
    stopFraming();
    focusCanvas();
  };
  const reset = () => {
    adjust(picture, { focus: [0.5, 0.5], zoom: 1 });
    commit(key);
    focusCanvas();
  };
  return h(
    "div",
    { id: "framing", class: "bar", role: "group", "aria-label": "Framing" },
    h("span", { class: "note" }, "Drag the picture, and zoom it"),
    slider,
    h("button", { onclick: reset }, "Reset"),
    h("button", { onclick: () => cancelFraming(picture) }, "Cancel"),
    h("button", { class: "primary", onclick: done }, "Done"),
  );
}
