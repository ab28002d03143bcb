// Typing in a cell, in place or in a large box.

import { keyName, newId } from "../core/common.js";
import { design } from "../core/design.js";
import { dialog, toast } from "../core/dialogs.js";
import { h, memo } from "../core/dom.js";
import { change, watch } from "../core/store.js";
import { CLOSED, commit, discard, shownText, type, typing } from "../core/typing.js";
import { focusGrid, keepInStep, moveToCell } from "./cursor.js";
import { scrollTo } from "./measures.js";
import {
  cursor,
  isUnborn,
  ownerAt,
  positionOf,
  rowName,
  savedRow,
  savedTable,
  sheet,
  shownTable,
  table,
} from "./state.js";

/** @import { Target } from "../core/typing.js" */
/** @import { CellId, Editing } from "./state.js" */

const failedOf = memo((/** @type {typeof typing.texts} */ texts, /** @type {string} */ owner) => {
  /** @type {Map<string, string>} */
  const keys = new Map();
  for (const [key, { edit, place, failure }] of Object.entries(texts)) {
    if (failure && edit.edit === "SetCells" && ownerAt({ ...place, table: edit.table }) === owner)
      keys.set(`${edit.cells[0].row} ${edit.cells[0].column}`, key);
  }
  return keys;
});

/** The key of the text that could not be saved in this cell, if there is any. @param {CellId} cell */
export const failedKey = ({ row, column }) => failedOf(typing.texts, table.owner).get(`${row} ${column}`);

/** @param {Editing} editing @returns {Target} */
export function targetOf({ key, row, column }) {
  const [{ down, across }, { rows, columns }, saved] = [positionOf({ row, column }), sheet(), savedRow(row)];
  const value = rows[down]?.cells[across] ?? "";
  // An edit that is still on its way may leave other text in the cell, which is then no stranger's.
  const isSettled = saved?.cells.some(Boolean) && saved.cells[across] === value;
  const [newRows, own] = [isUnborn(row) ? [row] : [], shownTable()];
  return {
    key,
    label: `${columns[across]?.title ?? column} of ${rowName(row)}`,
    value,
    edit: (text, was) => ({
      edit: "SetCells",
      ...own,
      cells: [{ row, column, text, was: isSettled ? was : null }],
      newRows,
    }),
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
  change(table, { editing, cursor: cursor() });
  if (typed !== undefined) type(targetOf(editing), typed);
}

export function closeCell(keep = true) {
  if (!table.editing) return;
  const { key } = table.editing;
  change(table, { editing: null });
  if (keep) commit(key);
  else if (typing.texts[key]?.sent === null) discard(key);
}

/** Esc gives up, as it does anywhere. But a long text must not be lost by a slip. @param {Target} target */
async function mayGiveUp(target) {
  /** @param {(answer: "discard" | "save") => void} close */
  const content = (close) =>
    h(
      "div",
      { class: "choices" },
      h("button", { "data-choice": "discard", onclick: () => close("discard") }, h("b", {}, "Discard my changes")),
      h("button", { "data-choice": "save", onclick: () => close("save") }, h("b", {}, "Save them")),
    );
  const isChanged = shownText(target) !== target.value;
  const answer = isChanged
    ? await dialog("You have changed this text.", content, { cancelling: "Go on typing" })
    : "discard";
  if (answer === "discard") discard(target.key);
  return Boolean(answer);
}

/** It takes over what is being typed in the cell. */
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
  await dialog(target.label, content, { wide: true, cancelling: "", mayEscape: () => mayGiveUp(target) });
  commit(target.key);
  focusGrid();
}

/** After a reload, the cell that was being typed in is open again. */
function reopenCell() {
  const typed = Object.entries(typing.texts).filter(
    ([key, { failure }]) => key.startsWith("cell ") && failure === CLOSED,
  );
  const [key, { edit, place } = {}] = typed.at(-1) ?? [""];
  keepInStep();
  if (edit?.edit !== "SetCells" || ownerAt({ ...place, table: edit.table }) !== table.owner) return;
  const [{ row, column }, { length }] = [edit.cells[0], table.spare.stem];
  if (edit.newRows?.length && !savedRow(row))
    change(table, { spare: { stem: row.slice(0, length), from: Number(row.slice(length)) } });
  if (Object.values(positionOf({ row, column })).includes(-1)) return;
  moveToCell({ row, column });
  change(table, { editing: { key, row, column, hasCaret: true } });
  requestAnimationFrame(focusGrid);
}

let isStarted = false;

watch(
  () => Boolean(design.shown),
  () => {
    if (!design.shown || isStarted) return;
    isStarted = true;
    reopenCell();
  },
);
