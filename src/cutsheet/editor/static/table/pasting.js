// Cut, copy and paste.

import { newId, plural } from "../core/common.js";
import { toast } from "../core/dialogs.js";
import { fillSelection, mayEdit, setCells, unusedTitle } from "./actions.js";
import { formatCells, parseCells } from "./clipboard.js";
import { moveToCell, selectBlock } from "./cursor.js";
import { columnName } from "./pending.js";
import { block, isUnborn, positionOf, sheet } from "./state.js";

/** @type {{ text: string, lines: string[][] } | undefined} what was last copied here, which needs no guessing */
let copied;

/** Gives the text for the clipboard. */
export function copy() {
  const { top, bottom, left, right } = block();
  const lines = sheet()
    .rows.slice(top, bottom + 1)
    .map(({ cells }) => cells.slice(left, right + 1));
  copied = { text: formatCells(lines), lines };
  return copied.text;
}

export function cut() {
  const text = copy();
  fillSelection(() => "", "cut");
  return text;
}

/** @param {string} title */
const columnCalled = (title) =>
  sheet().columns.find((column) => [column.name, columnName(column.title)].includes(columnName(title)));

/** One column's name is enough if the others could be names too. @param {string[][]} lines */
function startsWithHeader([first, ...others]) {
  const titles = first.map((title) => title.trim()).filter(Boolean);
  const known = titles.filter(columnCalled).length;
  const couldBeNames = titles.every((title) => /^\p{L}[^.!\n]{0,39}$/u.test(title));
  if (!others.length) return known > 1 && couldBeNames;
  return (known > 1 && 2 * known > titles.length) || (couldBeNames && (known > 0 || !sheet().columns.length));
}

/**
 * The column for each place in a line, and the titles of those that must be made. One with no text needs none.
 * @param {string[][]} lines
 * @param {string[] | undefined} header
 */
function columnsFor(lines, header) {
  /** @type {{ names: (string | undefined)[], made: string[] }} */
  const { names, made } = { names: [], made: [] };
  const width = lines.reduce((most, line) => Math.max(most, line.length), header?.length ?? 0);
  for (let at = 0; at < width; at++) {
    const title = header?.[at]?.trim().replace(/\s+/g, " ") ?? "";
    const found = header ? title && columnCalled(title) : sheet().columns[block().left + at];
    const isFree = title && !names.includes(found ? found.name : columnName(title));
    if (found && (!header || isFree)) names.push(found.name);
    else if (!isFree && !lines.some((line) => line[at])) names.push(undefined);
    else {
      made.push(isFree && !title.startsWith("//") ? title : unusedTitle(made.map(columnName)));
      names.push(columnName(made[made.length - 1]));
    }
  }
  return { names, made };
}

/** It adds the rows and columns that it needs. @param {string} text */
export function paste(text) {
  const own = copied?.text === text.replaceAll("\r\n", "\n") ? copied.lines : undefined;
  const all = own ?? parseCells(text);
  const header = !own && startsWithHeader(all) ? all[0] : undefined;
  const lines = header ? all.slice(1) : all;
  if (!mayEdit()) return;
  if (!header && repeatOverSelection(lines)) return;
  const [{ rows }, { top }, { names, made }] = [sheet(), block(), columnsFor(lines, header)];
  const ids = lines.map((_, down) => rows[top + down]?.id ?? newId());
  const newRows = ids.filter((id, down) => !rows[top + down] || isUnborn(id));
  const cells = lines.flatMap((line, down) =>
    line.flatMap((text, at) => (names[at] ? { row: ids[down], column: names[at], text } : [])),
  );
  const passed = sheet().columns.filter(({ name, locked }) => locked && names.includes(name));
  setCells(cells, { what: "paste", newRows, newColumns: made });
  const notes = [
    header && "The first line names the columns, so each went under its own.",
    made.length && `Added ${plural(made.length, "column")}: ${made.join(", ")}.`,
    passed.length && `${passed.map(({ title }) => title).join(", ")} cannot be changed, and stayed.`,
  ].filter(Boolean);
  if (notes.length) toast(notes.join(" "));
  selectPasted(ids, names);
}

/** A selection that holds it several times is filled with it. @param {string[][]} lines */
function repeatOverSelection(lines) {
  const { top, bottom, left, right } = block();
  const [times, timesAcross] = [(bottom - top + 1) / lines.length, (right - left + 1) / lines[0].length];
  const fits = Number.isInteger(times) && Number.isInteger(timesAcross) && times * timesAcross > 1;
  const isEven = lines.every(({ length }) => length === lines[0].length);
  if (fits && isEven)
    fillSelection(({ down, across }) => lines[down % lines.length][across % lines[0].length], "paste");
  return fits && isEven;
}

/** @type {(rows: string[], names: (string | undefined)[]) => void} */
function selectPasted(rows, names) {
  const places = names.map((column = "") => positionOf({ row: "", column }).across).filter((across) => across >= 0);
  const [top, bottom] = [rows[0], rows[rows.length - 1]].map((row) => sheet().places.get(row));
  if (top === undefined || bottom === undefined || !places.length) return;
  moveToCell({ row: rows[0], column: sheet().columns[Math.min(...places)].name });
  selectBlock({ down: top, across: Math.min(...places) }, { down: bottom, across: Math.max(...places) });
}
