// The menus of cells, rows and columns.

import { plural } from "../core/common.js";
import { menu, toast } from "../core/dialogs.js";
import * as actions from "./actions.js";
import { arrange } from "./arranging.js";
import { focusGrid } from "./cursor.js";
import { openLargeEditor } from "./editing.js";
import { fitWidth } from "./measures.js";
import { copy, cut, paste } from "./pasting.js";
import { cursor, savedTable, selectedRows, sheet, table } from "./state.js";

/** @import { MenuItem, Near } from "../core/dialogs.js" */

/** A browser may keep a page's own menus from the clipboard. @param {string} keys */
const useKeys = (keys) => () => toast(`The browser did not allow that. Press ${keys} instead.`, true);

/** @returns {MenuItem[]} */
function cellItems() {
  const disabled = Boolean(savedTable().locked);
  const { clipboard } = navigator;
  return [
    { label: "Cut", hint: "Ctrl+X", disabled, run: () => clipboard.writeText(copy()).then(cut, useKeys("Ctrl+X")) },
    { label: "Copy", hint: "Ctrl+C", run: () => clipboard.writeText(copy()).catch(useKeys("Ctrl+C")) },
    { label: "Paste", hint: "Ctrl+V", disabled, run: () => clipboard.readText().then(paste, useKeys("Ctrl+V")) },
    { label: "Fill down", hint: "Ctrl+D", disabled, run: actions.fillDown },
    { label: "Edit in a large box", hint: "Shift+F2", disabled, run: openLargeEditor },
  ];
}

/** @returns {MenuItem[]} */
function rowItems(withMoves = false) {
  const [rows, { locked, judged, noun }] = [selectedRows(), savedTable()];
  if (locked) return [];
  const [count, disabled] = [Math.max(rows.length, 1), !rows.length];
  const moves = [
    { label: "Move up", hint: "Alt+↑", disabled, run: () => actions.moveRows(-1) },
    { label: "Move down", hint: "Alt+↓", disabled, run: () => actions.moveRows(1) },
  ];
  const isAllPieces = !rows.some((row) => row.aside);
  const judgement = isAllPieces ? `Not a ${noun}: a total or a heading` : `Make it a ${noun}`;
  return [
    count > 1 ? plural(count, "row") : "Row",
    { label: "Insert above", hint: "Ctrl+Shift+Enter", run: () => actions.addRows("above", count) },
    { label: "Insert below", hint: "Ctrl+Enter", run: () => actions.addRows("below", count) },
    { label: "Duplicate", hint: "Ctrl+Shift+D", disabled, run: actions.duplicateRows },
    ...(withMoves ? moves : []),
    ...(judged ? [{ label: judgement, disabled, run: () => actions.judgeRows(!isAllPieces) }] : []),
    { label: count > 1 ? "Remove rows" : "Remove row", disabled, run: actions.removeRows },
  ];
}

/** @param {number} across @returns {MenuItem[]} */
function columnItems(across) {
  const [{ columns, rows }, { noun }] = [sheet(), savedTable()];
  const [column, text, onlyPieces] = [
    columns[across],
    rows[cursor().down]?.cells[across] ?? "",
    !table.arrangement?.onlyPieces,
  ];
  const [disabled, hint] = [Boolean(column.locked), text.length > 20 ? `${text.slice(0, 20)}…` : text || "empty"];
  return [
    `Column ${column.title}`,
    { label: "Sort A to Z", run: () => arrange({ sort: { column: column.name, step: 1 } }) },
    { label: "Sort Z to A", run: () => arrange({ sort: { column: column.name, step: -1 } }) },
    { label: "Show only this value", hint, run: () => arrange({ only: { column: column.name, text } }) },
    { label: `${onlyPieces ? "Hide" : "Show"} rows that are no ${noun}`, run: () => arrange({ onlyPieces }) },
    { label: "Rename column", disabled, run: () => actions.renameColumn(column) },
    { label: "Remove column", disabled, run: () => actions.removeColumn(column) },
  ];
}

/** The keyboard goes back to the grid afterwards. @type {(near: Near, items: MenuItem[]) => void} */
function open(near, items) {
  focusGrid();
  if (items.length) menu(near, items);
}

/** @param {Near} near */
export const cellMenu = (near) => open(near, [...cellItems(), ...rowItems(), ...columnItems(cursor().across)]);

/** @param {Near} near */
export const rowMenu = (near) => open(near, [...cellItems().slice(0, 3), ...rowItems(true)]);

/** @type {(near: Near, across: number) => void} */
export const columnMenu = (near, across) =>
  open(near, [...columnItems(across), { label: "Fit the width", run: () => fitWidth(across) }]);
