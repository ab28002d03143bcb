// How pieces and sheets are shown, and the controls that choose it.

import { clamp } from "../core/common.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";

/** @typedef {"flip" | "trim" | "bleed" | "safe"} Toggle */

const [LEAST_ZOOM, MOST_ZOOM] = [-3, 6];
const LINES = { trim: ["Trim", "The cut line"], bleed: ["Bleed", "The bleed"], safe: ["Safe", "The safe zone"] };

export const looks = slice("looks", { zoom: 0, flip: false, trim: false, bleed: false, safe: false }, [
  "zoom",
  "flip",
  "trim",
  "bleed",
  "safe",
]);

/** @param {Toggle} name */
export const toggle = (name) => change(looks, { [name]: !looks[name] });

/** @param {number} zoom */
export const zoomTo = (zoom) => change(looks, { zoom: clamp(zoom, LEAST_ZOOM, MOST_ZOOM) });

/** @type {(name: Toggle, title: string, ...content: import("../core/dom.js").Child[]) => ReturnType<typeof h>} */
export const toggleButton = (name, title, ...content) =>
  h("button", { "aria-pressed": looks[name], title, onclick: () => toggle(name) }, content);

export const lineButtons = () =>
  h(
    "div",
    { class: "group lines", role: "group", "aria-label": "Overlays" },
    Object.entries(LINES).map(([line, [label, about]]) =>
      toggleButton(/** @type {Toggle} */ (line), `${about} (${label[0]})`, h("i", { class: ["dot", line] }), label),
    ),
  );

export function zoomSlider() {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => zoomTo(target.valueAsNumber);
  const range = { type: "range", min: LEAST_ZOOM, max: MOST_ZOOM, value: looks.zoom, title: "Zoom (+ and -)" };
  return h("label", { class: "tile-zoom" }, "Zoom", h("input", { id: "zoom", ...range, oninput }));
}
