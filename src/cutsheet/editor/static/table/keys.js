// The grid's keyboard and clipboard. All of it comes through one text box, so that accents and input methods work.

import { clamp, keyName } from "../core/common.js";
import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { commit, shownText, typing } from "../core/typing.js";
import { addRows, clearCells, duplicateRows, fillDown, moveRows } from "./actions.js";
import { readingsOf } from "./clipboard.js";
import { edgeFrom, extendTo, moveTo, selectColumns, selectRows } from "./cursor.js";
import { closeCell, openCell, openLargeEditor, targetOf } from "./editing.js";
import { openFind } from "./finding.js";
import { boxOf, gridElement, ROW_HEIGHT } from "./measures.js";
import { copy, cut, paste } from "./pasting.js";
import { block, corners, cursor, positionOf, rowName, sheet, table } from "./state.js";

/** @import { Position } from "./state.js" */

/** @type {Record<string, Position | undefined>} */
const ARROWS = {
  ArrowUp: { down: -1, across: 0 },
  ArrowDown: { down: 1, across: 0 },
  ArrowLeft: { down: 0, across: -1 },
  ArrowRight: { down: 0, across: 1 },
};

/** These first save a cell that is open. False leaves the key to the browser. @type {Record<string, (() => unknown) | undefined>} */
const LEAVING_KEYS = {
  Enter: () => stepDown(1),
  Tab: () => stepAcross(1),
  "Shift Tab": () => stepAcross(-1),
  "Ctrl Enter": () => addRows(),
  "Ctrl Shift Enter": () => addRows("above"),
  "Ctrl F": openFind,
  "Ctrl H": openFind,
};

/** @type {typeof LEAVING_KEYS} */
const GRID_KEYS = {
  ...LEAVING_KEYS,
  "Shift Enter": () => stepDown(-1),
  "Alt Enter": () => openCell(),
  F2: () => openCell(),
  "Shift F2": openLargeEditor,
  Escape: () => change(table, { range: null, isLeaving: true }),
  Delete: clearCells,
  Backspace: clearCells,
  "Ctrl A": () => selectColumns(0, Infinity),
  "Ctrl  ": () => selectColumns(block().left, block().right),
  "Shift  ": () => selectRows(block().top, block().bottom),
  "Ctrl D": fillDown,
  "Ctrl Shift D": duplicateRows,
  "Alt ArrowUp": () => moveRows(-1),
  "Alt ArrowDown": () => moveRows(1),
};

/** @param {1 | -1} step */
function stepDown(step) {
  const [{ down, across }, start] = [cursor(), positionOf({ row: "", column: table.runStart }).across];
  moveTo({ down: down + step, across: start < 0 ? across : start });
}

/** It goes on in the next row, and leaves the table at either end. @param {1 | -1} step */
function stepAcross(step) {
  const [{ down, across, column }, { rows, columns }] = [cursor(), sheet()];
  const next = down * columns.length + across + step;
  if (next < 0 || next >= rows.length * columns.length) return false;
  const position = { down: Math.floor(next / columns.length), across: next % columns.length };
  moveTo(position, position.down === down ? table.runStart || column : "");
  return true;
}

/** @type {(event: KeyboardEvent, from: Position) => Position | undefined} */
function destination({ key, ctrlKey, metaKey }, from) {
  const [step, isFar, { down, across }] = [ARROWS[key], ctrlKey || metaKey, from];
  const page = Math.max(Math.floor(table.height / ROW_HEIGHT) - 2, 1);
  if (step) return isFar ? edgeFrom(from, step) : { down: down + step.down, across: across + step.across };
  return {
    Home: { down: isFar ? 0 : down, across: 0 },
    End: { down: isFar ? sheet().count - 1 : down, across: Infinity },
    PageUp: { down: down - page, across },
    PageDown: { down: down + page, across },
  }[key];
}

/** Gives whether the key was the grid's. @param {KeyboardEvent} event */
function onGridKey(event) {
  const [run, { isLeaving }] = [GRID_KEYS[keyName(event)], table];
  if (isLeaving && event.key !== "Shift") change(table, { isLeaving: false });
  if (run) return !(isLeaving && event.key === "Tab") && run() !== false;
  const to = event.altKey ? undefined : destination(event, event.shiftKey ? corners()[1] : cursor());
  if (to) (event.shiftKey ? extendTo : moveTo)(to);
  return Boolean(to);
}

/** @type {(event: KeyboardEvent, box: HTMLTextAreaElement, editing: import("./state.js").Editing) => boolean} */
function onEditorKey(event, box, editing) {
  const name = keyName(event);
  if (name === "Escape") closeCell(false);
  else if (name === "F2") change(table, { editing: { ...editing, hasCaret: !editing.hasCaret } });
  else if (name === "Shift F2") openLargeEditor();
  else if (name === "Alt Enter" || name === "Shift Enter") insert(box, "\n");
  else if (LEAVING_KEYS[name] || (ARROWS[name] && !editing.hasCaret)) {
    closeCell();
    return onGridKey(event);
  } else return false;
  return true;
}

/** @type {(box: HTMLTextAreaElement, text: string) => void} */
function insert(box, text) {
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  openCell(box.value);
}

/** @param {KeyboardEvent & { target: HTMLTextAreaElement }} event */
function onkeydown(event) {
  if (event.isComposing || event.keyCode === 229) return; // the second is how Safari tells of it
  if (!table.editing) event.target.select(); // Chromium gives back the focus after a dialog, but not the caret
  if (!(table.editing ? onEditorKey(event, event.target, table.editing) : onGridKey(event))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Lines of prose go into an open cell, and cells from a spreadsheet spread. @param {ClipboardEvent & { target: HTMLTextAreaElement }} event */
function onpaste(event) {
  const [box, text] = [event.target, event.clipboardData?.getData("text/plain")];
  if (!event.clipboardData?.types.includes("text/plain") || text === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  const cells = table.editing ? readingsOf(text)[0].flat() : [];
  const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  if (cells.length === 1) return insert(box, cells[0]);
  if (table.editing && !text.includes("\t") && !text.endsWith("\n") && !replacesAll) return insert(box, text);
  closeCell(false);
  paste(text);
}

/** @param {() => string} take */
const copying = (take) => (/** @type {ClipboardEvent} */ event) => {
  if (table.editing) return;
  event.clipboardData?.setData("text/plain", take());
  event.preventDefault();
  event.stopPropagation();
};
const [oncopy, oncut] = [copying(copy), copying(cut)];

/** A cell stays open while the user looks at another window. Text that has failed waits for their word. */
function onblur() {
  if (!table.editing) return;
  if (typing.texts[table.editing.key]?.failure) change(table, { editing: document.hasFocus() ? null : table.editing });
  else if (document.hasFocus()) closeCell();
  else commit(table.editing.key);
}

/** An open cell grows with its text, over the other panes if need be. @param {HTMLTextAreaElement} box */
function drawn(box) {
  const grid = gridElement();
  if (!table.editing || !grid) return;
  const [outer, cell] = [grid.getBoundingClientRect(), boxOf(cursor())];
  const width = Math.min(Math.max(cell.width, Math.min(box.value.length * 7.5 + 30, 440)), innerWidth - 16);
  box.style.setProperty("--open-width", `${width}px`);
  box.style.setProperty("--open-height", "0px");
  const height = Math.min(box.scrollHeight + 4, innerHeight * 0.7);
  const top = Math.max(outer.top + cell.top - grid.scrollTop, outer.top);
  box.style.setProperty("--open-height", `${height}px`);
  box.style.setProperty("--open-left", `${clamp(outer.left + cell.left - grid.scrollLeft, 0, innerWidth - width)}px`);
  box.style.setProperty("--open-top", `${Math.min(top, innerHeight - height)}px`);
}

export function cellEditor() {
  const [{ editing }, at, { rows, columns }] = [table, cursor(), sheet()];
  const { left, top } = boxOf(at);
  const where = at.column ? `${columns[at.across].title} of ${rowName(at.row)}` : "Table";
  return h("textarea", {
    id: "cell-editor",
    class: [editing && "open"],
    style: { "--left": `${left}px`, "--top": `${top}px` },
    rows: 1,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: `${Boolean(editing)}`,
    "aria-label": editing ? where : `${where}: ${rows[at.down]?.cells[at.across] || "empty"}`,
    "aria-activedescendant": editing ? null : "cursor-cell",
    "aria-invalid": Boolean(editing && typing.texts[editing.key]?.failure),
    "data-typing": editing?.key ?? "",
    value: editing ? shownText(targetOf(editing)) : "",
    oninput: (/** @type {{ target: HTMLTextAreaElement }} */ event) => openCell(event.target.value),
    onkeydown,
    onpaste,
    oncopy,
    oncut,
    onblur,
    drawn,
  });
}
