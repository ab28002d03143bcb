// Renames a layer in the list.

import { keyName } from "../core/common.js";
import { here, select } from "../core/design.js";
import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { textBox } from "../core/typing.js";
import { list } from "./listing.js";

/** @import { Layer } from "../canvas/foreseeing.js" */

export const focusList = () => document.getElementById("layers")?.focus({ preventScroll: true });

/** @param {Layer} layer */
export function startRenaming({ id }) {
  select([id]);
  change(list, { renaming: id });
}

export const stopRenaming = () => change(list, { renaming: "" });

/** @param {HTMLInputElement} input */
function takeFocus(input) {
  input.focus();
  input.select();
}

/** @param {Layer} layer */
export function nameBox({ id, name }) {
  const box = textBox({
    key: `name of layer ${here().component} ${id}`,
    label: `Name of ${name}`,
    value: name,
    edit: (text) => ({ edit: "RenameNode", layer: id, name: text.trim() }),
  });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    box.onkeydown(event);
    if (event.isComposing || !["Enter", "Escape"].includes(keyName(event))) return;
    event.stopPropagation();
    focusList();
  };
  const onblur = () => {
    box.onblur();
    if (document.hasFocus()) stopRenaming();
  };
  return h("input", { type: "text", "aria-label": "Name of the layer", ...box, onkeydown, onblur, mounted: takeFocus });
}
