// What the page knows of the game, and what is selected in it. The files are the truth: this only mirrors them.

import { game } from "../preview/static/connection.js";
import { errorsIn } from "../preview/static/problems.js";

/** @import { Design, Layer, Place, Schema } from "./types.js" */
/** @import { State } from "../preview/static/types.js" */

const SAVED_AS = `editing ${game}`;

/** What outlasts a reload, and a restart in a new tab. */
export const focus = {
  /** @type {Place} */
  place: {},
  /** @type {string[]} addresses of layers; the last is the one that is inspected and dragged */
  selection: [],
  panel: "node",
  guides: true,
  zoom: 1,
  rowsHeight: 200,
  /** @type {Record<string, string>} the print options that were chosen on the page */
  printing: {},
};
Object.assign(focus, JSON.parse(sessionStorage.getItem(SAVED_AS) ?? localStorage.getItem(SAVED_AS) ?? "{}"));
addEventListener("pagehide", () => {
  sessionStorage.setItem(SAVED_AS, JSON.stringify(focus));
  localStorage.setItem(SAVED_AS, JSON.stringify({ ...focus, printing: {} })); // a new tab follows the command line
});

/** The page draws nothing until it has a `schema` and a `design`. */
export const known = {
  schema: /** @type {Schema} */ ({}),
  design: /** @type {Design} */ ({}),
  /** @type {State | null} the whole game, which follows the design after a moment */
  whole: null,
};

/** @type {(() => unknown)[]} */
const listeners = [];

/** @param {() => unknown} listener is called when the design or the selection has changed */
export const onRedraw = (listener) => listeners.push(listener);

export function redraw() {
  if (!known.design.place) return;
  if (!errorsIn(known.design.problems).length) focus.selection = focus.selection.filter(layerAt);
  for (const listener of listeners) listener();
}

/** Every layer, in the order of painting. @type {(layers?: Layer[]) => Layer[]} */
export const allLayers = (layers = known.design.face?.layers ?? []) =>
  layers.flatMap((layer) => [layer, ...allLayers(layer.children)]);

/** @param {string} address */
export const layerAt = (address) => allLayers().find((layer) => layer.address === address);

/** @param {string} address */
export const parentOf = (address) => address.split(".").slice(0, -1).join(".");

/** @param {string} address */
export const indexOf = (address) => Number(address.split(".").at(-1));

/** @param {string} address of a layer, or empty for the face */
export const childrenOf = (address) => (address ? layerAt(address)?.children : known.design.face?.layers) ?? [];

/** @type {(inner: string, outer: string) => boolean} */
export const isWithin = (inner, outer) => `${inner}.`.startsWith(`${outer}.`);

export const selected = () => layerAt(focus.selection.at(-1) ?? "");

/** With `extend`, a sibling joins or leaves the selection. @param {string | undefined} address */
export function select(address, extend = false) {
  const others = focus.selection.filter((other) => other !== address && parentOf(other) === parentOf(address ?? ""));
  if (address === undefined) focus.selection = [];
  else if (extend) focus.selection = focus.selection.includes(address) ? others : [...others, address];
  else focus.selection = [address];
  if (address !== undefined) focus.panel = "node";
  redraw();
}
