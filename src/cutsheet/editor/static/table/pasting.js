// Cut, copy and paste.

import { newId, plural } from "../core/common.js";
import { askPrompt, toast } from "../core/dialogs.js";
import { fillSelection, mayEdit, setCells, unusedTitle } from "./actions.js";
import { formatCells, isEven, readingsOf } from "./clipboard.js";
import { focusGrid, moveToCell, selectBlock } from "./cursor.js";
import { columnName } from "./pending.js";
import { block, isUnborn, positionOf, savedTable, sheet } from "./state.js";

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
const withoutAccents = (title) => columnName(title.normalize("NFD").replace(/[\u0300-\u036f]/g, ""));

/** @param {string} title */
const columnCalled = (title) =>
  sheet().columns.find((column) => [column.name, columnName(column.title)].includes(columnName(title))) ??
  sheet().columns.find((column) => withoutAccents(column.title) === withoutAccents(title));

/** A header needs most of its cells to name columns. @param {string[][]} lines @returns {"header" | "row" | "unclear"} */
function firstLineIs([first, ...others]) {
  const [titles, { columns }] = [first.map((title) => title.trim()).filter(Boolean), sheet()];
  const known = titles.filter(columnCalled).length;
  if (known > 1 && 2 * known > titles.length) return "header";
  if (!others.length || !titles.length || !titles.every((title) => /^\p{L}[^.!?\n]{0,39}$/u.test(title))) return "row";
  if (!columns.length) return titles.some((title) => /^(id|name|title)$/i.test(title)) ? "header" : "unclear";
  if (first.length === 1 && columnCalled(titles[0]) === columns[block().left]) return "header";
  return known ? "unclear" : "row";
}

/** @param {string[]} cells */
function glimpse(cells) {
  const text = cells.join(" | ").replaceAll("\n", " ↵ ");
  return text.length > 120 ? `${text.slice(0, 120)}…` : text;
}

/** Resolves to nothing if the user cancels. @param {string[][][]} readings */
async function askReading([joined, apart]) {
  const cell = joined.flat().find((text) => text.includes("\n")) ?? "";
  const choices = [
    { key: "apart", label: "Each line is a row", detail: `${plural(apart.length, "row")}. The quotes stay.` },
    { key: "joined", label: "They are one cell", detail: `${plural(joined.length, "row")}. The quotes go.` },
  ];
  const answer = await askPrompt({ text: `Some lines stand between quotes: ${glimpse([cell])}`, choices });
  focusGrid();
  return answer ? (answer === "apart" ? apart : joined) : undefined;
}

/** @param {string[]} first */
async function askFirstLine(first) {
  const made = first.filter((title) => title.trim() && !columnCalled(title));
  const detail = made.length ? `New columns: ${made.join(", ")}.` : "The other lines go under that name.";
  const choices = [
    { key: "row", label: `It is a ${savedTable().noun}`, detail: "All is pasted from the selected cell on." },
    { key: "header", label: "It names the columns", detail },
  ];
  const answer = await askPrompt({ text: `What is the first line? ${glimpse(first)}`, choices });
  focusGrid();
  return answer;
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

/** It asks only if the text can be read in two ways. @param {string} text */
export async function paste(text) {
  if (!mayEdit()) return;
  if (copied?.text === text.replaceAll("\r\n", "\n")) return pasteLines(copied.lines);
  const readings = readingsOf(text);
  const lines = readings.length > 1 ? await askReading(readings) : readings[0];
  if (!lines) return;
  const guess = firstLineIs(lines);
  const first = guess === "unclear" ? await askFirstLine(lines[0]) : guess;
  if (first === "header") pasteLines(lines.slice(1), lines[0]);
  else if (first) pasteLines(lines);
}

/** It adds the rows and columns that it needs. @type {(lines: string[][], header?: string[]) => void} */
function pasteLines(lines, header) {
  if (!header && repeatOverSelection(lines)) return;
  const [{ rows }, { top }, { names, made }] = [sheet(), block(), columnsFor(lines, header)];
  const ids = lines.map((_, down) => rows[top + down]?.id ?? newId());
  const newRows = ids.filter((id, down) => !rows[top + down] || isUnborn(id));
  const cells = lines.flatMap((line, down) =>
    line.flatMap((text, at) => (names[at] ? { row: ids[down], column: names[at], text } : [])),
  );
  cells.push(...carriedAlong(lines, names, ids));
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

/**
 * When the same cards are pasted in another order, the columns that the paste lacks go along with their names.
 * A line with a new name takes those of a row whose name has gone, as a card that was renamed.
 * @param {string[][]} lines
 * @param {(string | undefined)[]} names the column of each place in a line
 * @param {string[]} ids the row of each line
 */
function carriedAlong(lines, names, ids) {
  const { columns, rows, places } = sheet();
  const naming = ["id", "name", "title"].find((name) => names.includes(name));
  if (!naming || names.length < 2) return [];
  const [at, across] = [names.indexOf(naming), columns.findIndex(({ name }) => name === naming)];
  const old = ids.map((id) => rows[places.get(id) ?? -1]?.cells ?? []);
  const byName = Map.groupBy(old.keys(), (down) => old[down][across] ?? "");
  const found = lines.map((line) => (line[at] ? byName.get(line[at].trim())?.shift() : undefined));
  const taken = new Set(found);
  const spare = [...old.keys()].filter((down) => !taken.has(down));
  const sources = found.map((down) => down ?? spare.shift() ?? 0);
  return sources.flatMap((source, down) =>
    columns.flatMap(({ name, locked }, place) =>
      source === down || locked || names.includes(name)
        ? []
        : { row: ids[down], column: name, text: old[source][place] ?? "" },
    ),
  );
}

/** A selection that holds it several times is filled with it. @param {string[][]} lines */
function repeatOverSelection(lines) {
  const { top, bottom, left, right } = block();
  const [times, timesAcross] = [(bottom - top + 1) / lines.length, (right - left + 1) / lines[0].length];
  const fits = Number.isInteger(times) && Number.isInteger(timesAcross) && times * timesAcross > 1;
  if (!fits || !isEven(lines)) return false;
  fillSelection(({ down, across }) => lines[down % lines.length][across % lines[0].length], "paste");
  return true;
}

/** @type {(rows: string[], names: (string | undefined)[]) => void} */
function selectPasted(rows, names) {
  const places = names.map((column = "") => positionOf({ row: "", column }).across).filter((across) => across >= 0);
  const [top, bottom] = [rows[0], rows[rows.length - 1]].map((row) => sheet().places.get(row));
  if (top === undefined || bottom === undefined || !places.length) return;
  moveToCell({ row: rows[0], column: sheet().columns[Math.min(...places)].name });
  selectBlock({ down: top, across: Math.min(...places) }, { down: bottom, across: Math.max(...places) });
}
