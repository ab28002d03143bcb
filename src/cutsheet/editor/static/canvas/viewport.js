// Which part of the piece is on screen, and how large.

import { clamp } from "../core/common.js";
import { here } from "../core/design.js";
import { change, slice, watch } from "../core/store.js";
import { centre, minus } from "./geometry.js";
import { canvas, shownFace } from "./state.js";

/** @import { Box, Point } from "./geometry.js" */

const MARGIN = 30; // pixels round the piece, with room for the knob that turns a node
const LIFE_SIZE = 96 / 25.4; // pixels in a millimetre
const LEAST_ZOOM = 0.25;
const MOST_SCALE = 16 * LIFE_SIZE;
const REST_MS = 150;
const FITTED = { zoom: 1, restingZoom: 1, offset: /** @type {Point} */ ([0, 0]) };

/** A `zoom` of 1 fits the piece in the `room`. `offset` leads from the piece's centre to the room's. */
const viewport = slice("viewport", { ...FITTED, component: here().component, room: [0, 0] });
let resting = 0;

const current = () => (viewport.component === here().component ? viewport : FITTED);

/** @returns {Box} */
const pieceBox = () => shownFace()?.shape.box ?? [0, 0, 1, 1];

function fittingScale() {
  const [, , width, height] = pieceBox();
  const [across, down] = viewport.room.map((length) => Math.max(length - 2 * MARGIN, 40));
  return Math.min(across / width, down / height, MOST_SCALE);
}

/** Pixels in a millimetre. */
export const scale = () => fittingScale() * current().zoom;

/** It holds still during a zoom, so that the server draws one sharper picture and not ten. */
export const restingScale = () => fittingScale() * current().restingZoom;

export const percentage = () => Math.round((100 * scale()) / LIFE_SIZE);
export const isMeasured = () => viewport.room[0] > 0;
export const isZoomedIn = () => current().zoom > 1;

/** So many pixels, in millimetres. @param {number} count */
export const pixels = (count) => count / scale();

/** @returns {Box} */
export function visibleBox() {
  const [[x, y], [across, down]] = [centre(pieceBox()), current().offset];
  const [width, height] = viewport.room.map(pixels);
  return [x + across - width / 2, y + down - height / 2, width, height];
}

/** In pixels from the canvas's top left corner. @param {Box} box */
export function onCanvas([x, y, width, height]) {
  const [left, top] = visibleBox();
  return /** @type {Box} */ ([x - left, y - top, width, height].map((length) => length * scale()));
}

export const canvasRect = () => document.getElementById("canvas")?.getBoundingClientRect() ?? new DOMRect();

/** @type {(event: { clientX: number, clientY: number }) => Point} */
export function pointOf({ clientX, clientY }) {
  const [[x, y], { left, top }] = [visibleBox(), canvasRect()];
  return [x + pixels(clientX - left), y + pixels(clientY - top)];
}

/** No edge of the piece comes further in than it is when it fits. @type {(zoom: number, wanted: number[]) => void} */
function look(zoom, wanted) {
  const [across, down] = [0, 1].map((axis) => {
    const most = (pieceBox()[axis + 2] / 2) * Math.max(1 - 1 / zoom, 0);
    return clamp(wanted[axis], -most, most);
  });
  change(viewport, { zoom, offset: [across, down], restingZoom: current().restingZoom, component: here().component });
  clearTimeout(resting);
  resting = setTimeout(() => change(viewport, { restingZoom: viewport.zoom }), REST_MS);
}

/** @param {number} zoom */
const allowed = (zoom) => clamp(zoom, LEAST_ZOOM, Math.max(MOST_SCALE / fittingScale(), 2));

/** The point `about` stays where it is on screen. @param {number} factor */
export function zoomBy(factor, about = centre(visibleBox())) {
  const { zoom, offset } = current();
  const [next, away] = [allowed(zoom * factor), minus(about, centre(visibleBox()))];
  look(
    next,
    offset.map((length, axis) => length + away[axis] * (1 - zoom / next)),
  );
}

export const zoomIn = () => zoomBy(Math.SQRT2);
export const zoomOut = () => zoomBy(Math.SQRT1_2);
export const zoomToFit = () => look(1, [0, 0]);
export const zoomToLifeSize = () => zoomBy(LIFE_SIZE / scale());

/** @param {Box} box */
export function zoomTo(box) {
  const scales = viewport.room.map((length, axis) => (0.7 * length) / Math.max(box[axis + 2], 1));
  look(allowed(Math.max(Math.min(...scales) / fittingScale(), 1)), minus(centre(box), centre(pieceBox())));
}

/** Looks so many pixels further right and down. @param {number[]} by */
export function pan(by) {
  const { zoom, offset } = current();
  look(
    zoom,
    offset.map((length, axis) => length + pixels(by[axis])),
  );
}

/** Pans to it, if none of it shows. @param {Box} box */
export function bringIntoView(box) {
  const shown = visibleBox();
  const isOut = [0, 1].some((at) => box[at] > shown[at] + shown[at + 2] || box[at] + box[at + 2] < shown[at]);
  if (isOut) look(current().zoom, minus(centre(box), centre(pieceBox())));
}

/** The piece holds still under a drag, though a list of unsaved changes may open and take some of its room. */
function takeRoom() {
  const { width, height } = canvasRect();
  const isSame = width === viewport.room[0] && height === viewport.room[1];
  if (width && !isSame && !canvas.sketch) change(viewport, { room: [width, height] });
}

const observer = new ResizeObserver(takeRoom);
watch(() => canvas.sketch === null, takeRoom);

/** @param {HTMLElement} element */
export function measure(element) {
  observer.disconnect();
  observer.observe(element);
  takeRoom();
}

/** Where a new layer is put, so that it is seen. */
export const visibleMiddle = () => centre(visibleBox());
