// What the table knows, and the rows that it shows: with the queued edits made, in the view's order, and with an empty
// one at the end.

import { clamp, newId } from "../core/common.js";
import { design, here } from "../core/design.js";
import { memo } from "../core/dom.js";
import { pendingEdits, queue } from "../core/queue.js";
import { slice } from "../core/store.js";
import { blankRow, withEdit } from "./pending.js";

/** @import { Place, RowView, TableView } from "../messages.js" */
/** @import { Cells } from "./pending.js" */

/**
 * @typedef {{ row: string, column: string }} CellId
 * @typedef {{ down: number, across: number }} Position counts the rows and columns that are shown, from 0
 *
 * @typedef {object} Editing
 * @property {string} key of its typed text
 * @property {string} row
 * @property {string} column
 * @property {boolean} hasCaret whether the arrow keys move within the text
 *
 * @typedef {object} Arrangement it is worked out when it is chosen, so that no row jumps while it is edited
 * @property {{ column: string, step: 1 | -1 } | null} sort
 * @property {string} words that each row must have
 * @property {{ column: string, text: string } | null} only
 * @property {boolean} onlyPieces
 * @property {string[]} order
 * @property {Set<string>} hidden
 */

/** Whose rows a place shows: its component's, or those of one of the game's tables. @param {Place} place */
export const ownerAt = ({ component = "", table }) => (table ? `tables/${table}` : component);

/** To spread into an edit of the rows on show. */
export const shownTable = () => ({ table: here().table ?? "" });

/** What starts afresh with each component or table. */
export const fresh = () => ({
  owner: ownerAt(here()),
  /** @type {CellId & Position} the position serves if the cell has gone */
  cursor: { row: "", column: "", down: 0, across: 0 },
  /** @type {{ from: CellId, to: CellId } | null} */
  range: null,
  /** @type {Editing | null} */
  editing: null,
  /** the column in which a run of Tabs began, to which Enter goes back */
  runStart: "",
  /** @type {Arrangement | null} */
  arrangement: null,
  /** The empty row at the end has the first unused id of these. */
  spare: { stem: newId(), from: 0 },
  scrollTop: 0,
});

export const table = slice(
  "table",
  {
    ...fresh(),
    height: 300,
    /** after Esc, Tab leaves the table */
    isLeaving: false,
    /** @type {Record<string, number>} in pixels, by owner and column */
    widths: {},
    /** @type {{ text: string, replacement: string, matchCase: boolean } | null} */
    find: null,
  },
  ["widths"],
);

/** @type {TableView} */
const NO_TABLE = { file: "", locked: "", pulled: false, noun: "piece", judged: false, columns: [], rows: [] };

export const savedTable = () => design.shown?.gameTable ?? design.shown?.table ?? NO_TABLE;

const tableEdits = () =>
  pendingEdits().flatMap(({ edit }) => ((("table" in edit && edit.table) || "") === shownTable().table ? edit : []));

const draftOf = memo((/** @type {TableView} */ saved, /** @type {unknown[]} */ ..._pending) =>
  tableEdits().reduce(withEdit, /** @type {Cells} */ (saved)),
);

/** Every row, in the order of the file. */
export const drafted = () => draftOf(savedTable(), queue.entries, design.held?.view.done);

/** @param {RowView[]} rows */
const placesOf = (rows) => new Map(rows.map(({ id }, at) => [id, at]));

const savedPlaces = memo(placesOf);

/** @type {(id: string) => RowView | undefined} */
export const savedRow = (id) => savedTable().rows[savedPlaces(savedTable().rows).get(id) ?? -1];

const sheetOf = memo(
  /** @type {(cells: Cells, arrangement: Arrangement | null, spare: typeof table.spare, locked: string) => Sheet} */
  ({ columns, rows: all }, arrangement, spare, locked) => {
    const numbers = placesOf(all);
    const rows = arrangement ? arranged(all, numbers, arrangement) : [...all];
    const [count, places] = [rows.length, arrangement ? placesOf(rows) : new Map(numbers)];
    if (!locked && columns.length) {
      const queued = tableEdits().flatMap((edit) => (edit.edit === "SetCells" && edit.newRows) || []);
      let number = spare.from;
      while (numbers.has(spare.stem + number) || queued.includes(spare.stem + number)) number++;
      places.set(spare.stem + number, rows.push(blankRow(spare.stem + number, columns)) - 1);
    }
    return { columns, rows, count, places, numbers };
  },
);

/**
 * `count` leaves out the empty row at the end. `places` tells where each row is shown, and `numbers` where it is written.
 * @typedef {Cells & { count: number, places: Map<string, number>, numbers: Map<string, number> }} Sheet
 */
export const sheet = () => sheetOf(drafted(), table.arrangement, table.spare, savedTable().locked);

/** Rows that have come since go to the end. @type {(all: RowView[], numbers: Map<string, number>, by: Arrangement) => RowView[]} */
function arranged(all, numbers, { order, hidden }) {
  const known = new Set(order);
  const later = all.filter(({ id }) => !known.has(id) && !hidden.has(id));
  return order.flatMap((id) => all[numbers.get(id) ?? -1] ?? []).concat(later);
}

/** @param {CellId} cell @returns {Position} with -1 for what is not shown */
export const positionOf = ({ row, column }) => ({
  down: sheet().places.get(row) ?? -1,
  across: sheet().columns.findIndex(({ name }) => name === column),
});

/** The nearest that there is. @param {Position} position @returns {CellId & Position} */
export function cellAt(position) {
  const { rows, columns } = sheet();
  const down = clamp(position.down, 0, Math.max(rows.length - 1, 0));
  const across = clamp(position.across, 0, Math.max(columns.length - 1, 0));
  return { row: rows[down]?.id ?? "", column: columns[across]?.name ?? "", down, across };
}

/** The cell that has the keyboard. */
export function cursor() {
  const [{ down, across }, was] = [positionOf(table.cursor), table.cursor];
  return cellAt({ down: down < 0 ? was.down : down, across: across < 0 ? was.across : across });
}

/** The corners of the selection. If one has gone, only the cursor's cell is selected. @returns {Position[]} */
export function corners() {
  const found = table.range ? [table.range.from, table.range.to].map(positionOf) : [];
  return found.length && found.every(({ down, across }) => down >= 0 && across >= 0) ? found : [cursor(), cursor()];
}

/** The selection, whose last row and column are part of it. */
export function block() {
  const [from, to] = corners();
  const [top, bottom] = [Math.min(from.down, to.down), Math.max(from.down, to.down)];
  return { top, bottom, left: Math.min(from.across, to.across), right: Math.max(from.across, to.across) };
}

/** Without the empty one at the end. */
export const selectedRows = () => sheet().rows.slice(block().top, Math.min(block().bottom + 1, sheet().count));

/** Whether it is the empty row at the end, or was so a moment ago. @param {string} row */
export const isUnborn = (row) => row.startsWith(table.spare.stem) && !savedRow(row);

/** What the designer would call it. @param {string} id */
export function rowName(id) {
  const { columns, rows, places, numbers, count } = sheet();
  const naming = columns.findIndex(({ name }) => name === "name" || name === "title");
  return rows[places.get(id) ?? -1]?.cells[naming] || `row ${(numbers.get(id) ?? count) + 1}`;
}
