// The keys of the canvas, and those that the list of layers shares with it.

import { isTyping, keyName } from "../core/common.js";
import { change } from "../core/store.js";
import { startRenaming } from "../layers/naming.js";
import {
  duplicate,
  group,
  nudge,
  openLayer,
  remove,
  restack,
  selectAll,
  selectParents,
  stepRow,
  toggleFlag,
  ungroup,
} from "./commands.js";
import { framedLayer, keyToFrame } from "./framing.js";
import { boundsOf } from "./geometry.js";
import { mapKey, nudgePlaces } from "./mapping.js";
import { chosenPlaces } from "./places.js";
import { loneSelected, selected } from "./scene.js";
import { canvas } from "./state.js";
import { pan, zoomIn, zoomOut, zoomTo, zoomToFit, zoomToLifeSize } from "./viewport.js";

/** @import { Point } from "./geometry.js" */
/** @typedef {Record<string, (() => unknown) | undefined>} Keys */

const NUDGE = { fine: 0.1, usual: 0.5, far: 5 };
const PAN = { usual: 60, far: 240 }; // pixels

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function zoomToSelection() {
  const frames = selected().flatMap(({ boxes }) => boxes);
  if (frames.length) zoomTo(boundsOf(frames));
}

/** Keyboards differ in which of Shift and AltGr these need, so they are known by their sign alone. @type {Keys} */
const SIGNS = {
  "]": () => restack("forward"),
  "[": () => restack("backward"),
  "}": () => restack("front"),
  "{": () => restack("back"),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  0: zoomToFit,
};

/** @type {Keys} */
const SHARED = {
  Delete: () => remove(),
  Backspace: () => remove(),
  Escape: () => selectParents(),
  PageUp: () => stepRow(-1),
  PageDown: () => stepRow(1),
  "Ctrl A": () => selectAll(),
  "Ctrl D": () => duplicate(),
  "Ctrl G": () => group(),
  "Ctrl Shift G": () => ungroup(),
  "Shift H": () => toggleFlag("hidden"),
  "Shift L": () => toggleFlag("locked"),
  1: zoomToLifeSize,
  2: zoomToSelection,
};

/** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
export function sharedKey(event) {
  const sign = event.shiftKey ? { "]": "}", "[": "{" }[event.key] : undefined;
  return SHARED[keyName(event)] ?? SIGNS[sign ?? event.key];
}

/** @type {(event: KeyboardEvent, arrow: Point) => void} */
function pressArrow({ ctrlKey, metaKey, shiftKey, altKey }, arrow) {
  const hasPlaces = chosenPlaces().length > 0;
  const isPan = ctrlKey || metaKey || canvas.isSpaceHeld || !(selected().length || hasPlaces);
  if (isPan) pan(arrow.map((sign) => sign * PAN[shiftKey ? "far" : "usual"]));
  else (hasPlaces ? nudgePlaces : nudge)(arrow, NUDGE[shiftKey ? "far" : altKey ? "fine" : "usual"]);
}

/** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
function canvasKey(event) {
  const [name, arrow, layer] = [keyName(event), ARROWS[event.key], loneSelected()];
  if (event.key === " ") return () => canvas.isSpaceHeld || change(canvas, { isSpaceHeld: true });
  if (canvas.sketch) return undefined; // a drag is made for the layers that it began with
  const framing = framedLayer() && keyToFrame(event, arrow);
  if (framing) return framing;
  if (arrow) return () => pressArrow(event, arrow);
  if (layer && name === "F2" && layer.kind !== "text") return () => startRenaming(layer);
  if (layer && (name === "Enter" || name === "F2")) return () => openLayer(layer);
  return mapKey(name) ?? sharedKey(event);
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const run = isTyping(event) ? undefined : canvasKey(event);
  if (!run) return;
  event.preventDefault();
  run();
}

const releaseSpace = () => canvas.isSpaceHeld && change(canvas, { isSpaceHeld: false });

export const keyListeners = {
  onkeydown,
  onkeyup: (/** @type {KeyboardEvent} */ { key }) => key === " " && releaseSpace(),
  onblur: releaseSpace,
};
