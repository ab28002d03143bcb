// Moves the cursor and the selection. The canvas shows the cursor's row, and the cursor follows the canvas.

import { design, go, here } from "../core/design.js";
import { change, watch } from "../core/store.js";
import { scrollTo } from "./measures.js";
import { writtenRow } from "./pending.js";
import { cellAt, corners, cursor, fresh, ownerAt, positionOf, savedRow, savedTable, sheet, table } from "./state.js";

/** @import { CellId, Position } from "./state.js" */

/** The keys of the whole grid go to one box, which is out of sight until it has text. */
export const focusGrid = () => document.getElementById("cell-editor")?.focus({ preventScroll: true });

/** @param {Position} position */
export function moveTo(position, runStart = "") {
  change(table, { cursor: cellAt(position), range: null, runStart });
  scrollTo(table.cursor);
}

/** What is not shown stays as it is. @param {Partial<CellId>} cell */
export function moveToCell({ row = "", column = "" }) {
  const [{ down, across }, now] = [positionOf({ row, column }), cursor()];
  moveTo({ down: down < 0 ? now.down : down, across: across < 0 ? now.across : across });
}

/** @type {(from: Position, to: Position) => void} */
export const selectBlock = (from, to) => change(table, { range: { from: cellAt(from), to: cellAt(to) }, runStart: "" });

/** @param {Position} position */
export function extendTo(position) {
  selectBlock(corners()[0], position);
  scrollTo(cellAt(position));
}

/** @type {(from: number, to: number) => void} */
export const selectRows = (from, to) => selectBlock({ down: from, across: 0 }, { down: to, across: Infinity });

/** @type {(from: number, to: number) => void} */
export const selectColumns = (from, to) =>
  selectBlock({ down: 0, across: from }, { down: sheet().count - 1, across: to });

/** As in a spreadsheet: to the end of the filled cells, or else to the next one. @type {(from: Position, step: Position) => Position} */
export function edgeFrom(from, step) {
  const { rows, count } = sheet();
  /** @param {number} steps */
  const at = (steps) => ({ down: from.down + steps * step.down, across: from.across + steps * step.across });
  /** @param {number} steps @returns {string | undefined} */
  const text = (steps) =>
    step.down && at(steps).down >= count ? undefined : rows[at(steps).down]?.cells[at(steps).across];
  let steps = 0;
  if (text(0) && text(1)) while (text(steps + 1)) steps++;
  else while (text(steps + 1) !== undefined && !text(++steps));
  return at(steps);
}

/** The row that the canvas was last asked to show, and the one that the cursor was in. */
let [lastWanted, lastRow] = ["", ""];

/** Called after each drawing, and before the cursor is put somewhere from outside the table. */
export function keepInStep() {
  if (!design.shown) return;
  const isNew = table.owner !== ownerAt(here());
  if (isNew) change(table, fresh());
  const wanted = (!here().table && design.wanted.component === here().component && design.wanted.row) || "";
  // When the row on show stops being a piece, the canvas moves on by itself, and the cursor stays.
  const isChosen = wanted && wanted !== lastWanted && (isNew || !lastWanted || isPiece(lastWanted));
  if (isNew || (isChosen && !table.editing)) followCanvas(wanted || (here().row ?? ""));
  lastWanted = wanted || lastWanted;
  const [now, was] = [cursor(), table.cursor];
  // A row or a column that is missing may be back in a moment, so the cursor keeps its name until the user moves on.
  const kept = {
    ...(was.row && was.row !== now.row ? was : now),
    ...(was.column && was.column !== now.column
      ? { column: was.column, across: was.across }
      : { column: now.column, across: now.across }),
  };
  if (Object.entries(kept).some(([key, value]) => value !== was[/** @type {"row"} */ (key)]))
    change(table, { cursor: kept });
  const row = isPiece(now.row) ? now.row : "";
  if (row && row !== lastRow && wanted && row !== shownAs(wanted)) {
    lastWanted = row;
    go({ row });
  }
  lastRow = row;
}

/** A face that a die has twice is in the table once. @param {string} row */
const shownAs = (row) => (savedRow(row) ? row : writtenRow(row));

/** @param {string} row */
const isPiece = (row) => Boolean(savedRow(shownAs(row))?.piece);

/** @param {string} row */
function followCanvas(row) {
  const down = sheet().places.get(shownAs(row));
  if (down === undefined || shownAs(row) === table.cursor.row) return;
  change(table, { cursor: cellAt({ down, across: cursor().across }), range: null, runStart: "" });
  scrollTo(table.cursor, false);
}

watch(() => ({}), keepInStep);

watch(savedTable, () => {
  let { stem, from } = table.spare;
  while (savedRow(stem + from)) from++;
  if (from !== table.spare.from) change(table, { spare: { stem, from } });
});
