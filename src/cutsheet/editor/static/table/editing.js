// Typing in a cell, in place or in a large box.

import { keyName, newId } from "../core/common.js";
import { dialog, toast } from "../core/dialogs.js";
import { h, memo } from "../core/dom.js";
import { change } from "../core/store.js";
import { commit, discard, shownText, type, typing } from "../core/typing.js";
import { focusGrid } from "./cursor.js";
import { scrollTo } from "./measures.js";
import { cursor, isUnborn, positionOf, rowName, savedRow, savedTable, sheet, table } from "./state.js";

/** @import { Target } from "../core/typing.js" */
/** @import { CellId, Editing } from "./state.js" */

const failedOf = memo((/** @type {typeof typing.texts} */ texts, /** @type {string} */ component) => {
  /** @type {Map<string, string>} */
  const keys = new Map();
  for (const [key, { edit, place, failure }] of Object.entries(texts)) {
    if (failure && edit.edit === "SetCells" && place.component === component)
      keys.set(`${edit.cells[0].row} ${edit.cells[0].column}`, key);
  }
  return keys;
});

/** The key of the text that could not be saved in this cell, if there is any. @param {CellId} cell */
export const failedKey = ({ row, column }) => failedOf(typing.texts, table.component).get(`${row} ${column}`);

/** @param {Editing} editing @returns {Target} */
export function targetOf({ key, row, column }) {
  const [{ down, across }, { rows, columns }, saved] = [positionOf({ row, column }), sheet(), savedRow(row)];
  const value = rows[down]?.cells[across] ?? "";
  // An edit that is still on its way may leave other text in the cell, which is then no stranger's.
  const isSettled = saved?.cells.some(Boolean) && saved.cells[across] === value;
  const newRows = isUnborn(row) ? [row] : [];
  return {
    key,
    label: `${columns[across]?.title ?? column} of ${rowName(row)}`,
    value,
    edit: (text, was) => ({ edit: "SetCells", cells: [{ row, column, text, was: isSettled ? was : null }], newRows }),
  };
}

/** The cursor's cell, if it can be changed. Each visit has its own key, so that it takes its own turn in the queue. */
function startEditing(hasCaret = true) {
  const { row, column, across } = cursor();
  const locked = savedTable().locked || sheet().columns[across]?.locked;
  if (locked || !column) return void toast(locked || "Add a column first.", true);
  return { key: failedKey({ row, column }) ?? `cell ${newId()}`, row, column, hasCaret };
}

/** @param {string} [typed] takes the place of what the cell holds */
export function openCell(typed) {
  const editing = table.editing ?? startEditing(typed === undefined);
  if (!editing) return;
  if (!table.editing) scrollTo(cursor());
  change(table, { editing });
  if (typed !== undefined) type(targetOf(editing), typed);
}

export function closeCell(keep = true) {
  if (!table.editing) return;
  const { key } = table.editing;
  change(table, { editing: null });
  if (keep) commit(key);
  else if (typing.texts[key]?.sent === null) discard(key);
}

/** It takes over what is being typed in the cell. Only Cancel throws the text away. */
export async function openLargeEditor() {
  const editing = table.editing ?? startEditing();
  if (!editing) return;
  const target = targetOf(editing);
  change(table, { editing: null });
  /** @param {(keep: true) => void} close */
  const content = (close) => [
    h("textarea", {
      id: "large-editor",
      "aria-label": target.label,
      "data-typing": target.key,
      autofocus: true,
      value: shownText(target),
      oninput: (/** @type {{ target: HTMLTextAreaElement }} */ event) => type(target, event.target.value),
      /** @param {KeyboardEvent} event */
      onkeydown(event) {
        if (keyName(event) !== "Ctrl Enter") return;
        event.preventDefault();
        close(true);
      },
    }),
    h(
      "footer",
      {},
      h("button", { class: "quiet", onclick: () => [discard(target.key), close(true)] }, "Cancel"),
      h("button", { class: "primary", title: "Ctrl+Enter", onclick: () => close(true) }, "Save"),
    ),
  ];
  await dialog(target.label, content, { wide: true, cancelling: "" });
  commit(target.key);
  focusGrid();
}
