// What the inspector has open.

import { design } from "../core/design.js";
import { change, slice, watch } from "../core/store.js";

/** @typedef {"layer" | "component" | "game"} TabName */

export const inspector = slice(
  "inspector",
  {
    /** @type {TabName} */
    tab: "component",
    /** @type {string[]} the sections that show their rare keys, and the styles that are unfolded */
    open: [],
    /** @type {string[]} the values that are shown as they are written, in place of their controls */
    written: [],
    /** the field that is to get the focus as soon as it is drawn */
    revealing: "",
    /** @type {number | null} where the slider of opacity is being held */
    sliding: null,
  },
  ["tab", "open"],
);

/** @type {(list: "open" | "written", name: string, isIn: boolean) => void} */
export function include(list, name, isIn) {
  const others = inspector[list].filter((other) => other !== name);
  change(inspector, { [list]: isIn ? [...others, name] : others });
}

/** @param {string} name of a field */
export const reveal = (name) => change(inspector, { revealing: name });

// A field that did not turn up must not take the focus later on.
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => inspector.revealing && reveal(""), true);

let seen = design.selection;
watch(
  () => design.selection,
  (selection) => {
    const isSame = `${selection}` === `${seen}`;
    if (selection !== seen && selection.length) change(inspector, { tab: "layer" });
    if (!selection.length && inspector.tab === "layer") change(inspector, { tab: "component" });
    if (!isSame) change(inspector, { written: [] });
    seen = selection;
  },
);
