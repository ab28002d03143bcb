// The buttons that align, distribute, group and order the selection.

import { h } from "../core/dom.js";
import { align, distribute, group, restack, selectedGroups, ungroup, unlocked } from "./commands.js";
import { ICONS, iconButton, kindPath } from "./icons.js";
import { selected } from "./scene.js";
import { thenToCanvas } from "./state.js";

/** @typedef {{ label: string, path: string, keys?: string, disabled: boolean, run(): void }} Action */

const EDGES = /** @type {const} */ ([
  ["left", "Align left edges"],
  ["center", "Align centres"],
  ["right", "Align right edges"],
  ["top", "Align top edges"],
  ["middle", "Align middles"],
  ["bottom", "Align bottom edges"],
]);
const ORDERS = /** @type {const} */ ([
  ["front", "Bring to front", "Shift+]"],
  ["forward", "Bring forward", "]"],
  ["backward", "Send backward", "["],
  ["back", "Send to back", "Shift+["],
]);

/** @returns {Action[]} */
const aligning = () =>
  EDGES.map(([edge, label]) => ({ label, path: ICONS[edge], disabled: !unlocked().length, run: () => align(edge) }));

/** @returns {Action[]} */
const distributing = () =>
  /** @type {const} */ (["across", "down"]).map((axis) => ({
    label: `Distribute ${axis}`,
    path: ICONS[axis],
    disabled: unlocked().length < 3,
    run: () => distribute(axis),
  }));

/** @returns {Action[]} */
export function grouping() {
  const disabled = !selected().length;
  return [
    { label: "Group", path: ICONS.group, keys: "Ctrl+G", disabled, run: () => group() },
    { label: "Group as a row", path: kindPath("row"), disabled, run: () => group("row") },
    { label: "Group as a column", path: kindPath("column"), disabled, run: () => group("column") },
    { label: "Ungroup", path: ICONS.ungroup, keys: "Ctrl+Shift+G", disabled: !selectedGroups().length, run: ungroup },
  ];
}

/** @returns {Action[]} */
export function ordering() {
  const disabled = !selected().length;
  return ORDERS.map(([to, label, keys]) => ({ label, path: ICONS[to], keys, disabled, run: () => restack(to) }));
}

/** @param {Action} action */
const button = ({ label, path, keys, disabled, run }) =>
  iconButton(path, label, { disabled, onclick: thenToCanvas(run) }, keys);

export const arrangeBar = () =>
  Object.entries({ Align: aligning(), Distribute: distributing(), Grouping: grouping(), Order: ordering() }).map(
    ([name, actions]) => h("div", { class: "tools", role: "group", "aria-label": name }, actions.map(button)),
  );
