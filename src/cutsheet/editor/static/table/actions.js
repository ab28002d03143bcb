// What the user can do to cells, rows and columns. Each acts on what is highlighted at that moment.

import { newId } from "../core/common.js";
import { here } from "../core/design.js";
import { askName, toast } from "../core/dialogs.js";
import { submit, submitOrJoin } from "../core/queue.js";
import { change } from "../core/store.js";
import { upload } from "../starting/uploading.js";
import { showBeside } from "./arranging.js";
import { focusGrid, moveTo, moveToCell, selectRows } from "./cursor.js";
import { scrollTo } from "./measures.js";
import { columnName, writtenRow } from "./pending.js";
import { block, cursor, isUnborn, savedTable, selectedRows, sheet, shownTable, table } from "./state.js";

/** @import { CellChange, ColumnView, SetCells } from "../messages.js" */
/** @import { Position } from "./state.js" */

/** Says why not, if the rows cannot be changed. */
export function mayEdit() {
  const { locked } = savedTable();
  if (locked) toast(locked, true);
  return !locked;
}

/**
 * One step to undo. Columns that are worked out are passed over.
 * @param {CellChange[]} changes
 * @param {Omit<SetCells, "edit" | "cells">} [details]
 */
export function setCells(changes, details = {}) {
  const { columns, rows, places } = sheet();
  const across = new Map(columns.map(({ name }, at) => [name, at]));
  /** @param {CellChange} cell */
  const whyLocked = ({ column }) => columns[across.get(column) ?? -1]?.locked;
  const differing = changes.filter(
    ({ row, column, text }) => text !== (rows[places.get(row) ?? -1]?.cells[across.get(column) ?? -1] ?? ""),
  );
  const cells = differing.filter((cell) => !whyLocked(cell));
  if (!mayEdit()) return;
  if (differing.length && !cells.length) toast(whyLocked(differing[0]), true);
  const newRows = details.newRows ?? [...new Set(cells.map(({ row }) => row).filter(isUnborn))];
  if (cells.length || details.newColumns?.length)
    submit(
      { edit: "SetCells", ...shownTable(), ...details, cells, newRows },
      { label: `The ${details.what || "change of cells"}` },
    );
}

/** `text` is given each cell's place in the selection. @type {(text: (at: Position) => string, what?: SetCells["what"]) => void} */
export function fillSelection(text, what = "") {
  const [{ top, bottom, left, right }, { rows, columns }] = [block(), sheet()];
  const names = columns.slice(left, right + 1).map(({ name }) => name);
  const cells = rows
    .slice(top, bottom + 1)
    .flatMap(({ id }, down) => names.map((column, across) => ({ row: id, column, text: text({ down, across }) })));
  setCells(cells, { what });
}

export const clearCells = () => fillSelection(() => "");

/** From the first selected row, or from the row above a single one. */
export function fillDown() {
  const { top, bottom, left } = block();
  const source = sheet().rows[top === bottom ? top - 1 : top];
  if (source) fillSelection(({ across }) => source.cells[left + across], "fill");
}

/** The column in which a new row is named. */
function namingColumn() {
  const open = sheet().columns.filter(({ locked }) => !locked);
  return (open.find(({ name }) => name === "name" || name === "title") ?? open[0])?.name;
}

/** A component that has no table gets one. @param {"above" | "below"} side */
export function addRows(side = "below", count = 1) {
  if (!mayEdit()) return;
  if (!namingColumn()) return startTable();
  const rows = selectedRows();
  const [beside, added] = [rows.at(side === "above" ? 0 : -1)?.id, Array.from({ length: count }, newId)];
  submit({ edit: "AddRows", ...shownTable(), new: added, beside, side }, { label: "The new row" });
  showBeside(added, beside, side);
  moveToCell({ row: added[0], column: namingColumn() });
}

function startTable() {
  const taken = sheet().columns.some(({ name }) => name === "name");
  const title = taken ? "note" : "name";
  submit({ edit: "AddColumn", ...shownTable(), title }, { label: "The new table" });
  moveToCell({ column: title });
}

/** One of each written row. */
const selectedIds = () => [...new Map(selectedRows().map(({ id }) => [writtenRow(id), id])).values()];

export function duplicateRows() {
  const rows = selectedIds();
  if (!mayEdit() || !rows.length) return;
  const copies = rows.map(newId);
  submit({ edit: "DuplicateRows", ...shownTable(), rows, new: copies }, { label: "The copy of rows" });
  showBeside(copies, rows.at(-1), "below");
  moveToCell({ row: copies[0] });
  if (copies.length > 1) selectRows(cursor().down, cursor().down + copies.length - 1);
}

export function removeRows() {
  const [rows, { top }, { across }] = [selectedRows().map(({ id }) => id), block(), cursor()];
  if (!mayEdit() || !rows.length) return;
  submit({ edit: "RemoveRows", ...shownTable(), rows }, { label: "The removal of rows" });
  moveTo({ down: Math.min(top, sheet().count - 1), across });
}

/** @param {1 | -1} by */
export function moveRows(by) {
  const [rows, { top, bottom }] = [selectedRows().map(({ id }) => id), block()];
  if (table.arrangement) return toast("Rows can be moved once all of them are shown, in their own order.", true);
  if (!mayEdit() || !rows.length || top + by < 0 || bottom + by >= sheet().count) return;
  submitOrJoin({ edit: "MoveRows", ...shownTable(), rows, by }, (waiting) =>
    waiting.edit === "MoveRows" && `${waiting.rows}` === `${rows}` ? { ...waiting, by: waiting.by + by } : undefined,
  );
  scrollTo(cursor(), false);
}

/** @param {boolean} pieces */
export const judgeRows = (pieces) => submit({ edit: "JudgeRows", ...shownTable(), rows: selectedIds(), pieces });

/** Resolves to nothing if the user cancels. @type {(question: string, title: string, action: string, own?: string) => Promise<string>} */
async function askTitle(question, title, action, own = "") {
  const answer = (await askName(question, title, action)).replace(/\s+/g, " ");
  const isTaken = sheet().columns.some(({ name }) => name !== own && name === columnName(answer));
  focusGrid();
  if (!answer || (/^\p{L}/u.test(answer) && !isTaken)) return answer;
  const reason = isTaken ? `There is a column called “${answer}” already.` : "A name must start with a letter.";
  return askTitle(`${reason} Choose another`, answer, action, own);
}

/** @param {string[]} taken the names of other new columns */
export function unusedTitle(taken = []) {
  const names = new Set([...sheet().columns.map(({ name }) => name), ...taken]);
  let number = names.size + 1;
  while (names.has(`column_${number}`)) number++;
  return `column ${number}`;
}

export async function addColumn() {
  const [place, own] = [here(), shownTable()];
  const title = mayEdit() && (await askTitle("Name the new column", unusedTitle(), "Add"));
  if (!title) return;
  submit({ edit: "AddColumn", ...own, title }, { place, label: `The new column ${title}` });
  moveToCell({ column: columnName(title) });
}

/** @param {ColumnView} column */
export async function renameColumn({ name, title: old, locked }) {
  if (locked) return toast(locked, true);
  const [place, own, title] = [here(), shownTable(), await askTitle(`Rename the column “${old}”`, old, "Rename", name)];
  if (!title || title === old) return;
  submit({ edit: "RenameColumn", ...own, column: name, title }, { place, label: `The new name of ${old}` });
  const width = table.widths[`${table.owner}/${name}`];
  if (width) change(table, { widths: { ...table.widths, [`${table.owner}/${columnName(title)}`]: width } });
}

/** @param {ColumnView} column */
export const removeColumn = ({ name, title }) =>
  submit({ edit: "RemoveColumn", ...shownTable(), column: name }, { label: `The removal of ${title}` });

/** Each goes to a row of its own, from that cell down. @type {(files: File[], at: Position) => void} */
export function dropPictures(files, at) {
  moveTo(at);
  const [{ down, across }, { rows, columns, count }] = [cursor(), sheet()];
  if (!mayEdit() || !columns[across]) return;
  if (columns[across].locked) return void toast(columns[across].locked, true);
  const targets = rows.slice(down, Math.min(down + files.length, count)).map(({ id }) => id);
  const added = files.slice(targets.length).map(newId);
  if (added.length) submit({ edit: "AddRows", ...shownTable(), new: added }, { label: "The new rows" });
  for (const [index, row] of [...targets, ...added].entries())
    upload(files[index], { row, column: columns[across].name, ...shownTable() });
}
