// Cells as spreadsheets put them on the clipboard: tabs between, and quotes round one that has a tab or a line break.

const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

/**
 * Some programs quote nothing, so a quote that one line opens and a later one closes may be just text. If the shape of
 * the table does not tell, there are two readings: with such lines as one cell, and with each as a row.
 * @param {string} text
 */
export function readingsOf(text) {
  const source = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const [rows, plain] = [withQuotes(source), source.split("\n").map((line) => line.split("\t"))];
  const joined = rows.flat().filter((cell) => cell.includes("\n"));
  const hasOwnBreaks = text.includes("\r\n") && /[^\r]\n/.test(text); // as Excel marks those within a cell
  if (!joined.length || hasOwnBreaks) return [rows];
  if (isEven(plain) && joined.some((cell) => cell.includes("\t"))) return [plain];
  return joined.some((cell) => cell.includes('"')) || (isEven(rows) && !isEven(plain)) ? [rows] : [rows, plain];
}

/** @param {string[][]} lines */
export const isEven = (lines) => lines.every(({ length }) => length === lines[0].length);

/** @param {string} source */
function withQuotes(source) {
  /** @type {string[][]} */
  const rows = [[]];
  CELL.lastIndex = 0;
  for (let match = CELL.exec(source); match; match = match[3] ? CELL.exec(source) : null) {
    const [, quoted, plain, end] = match;
    // A cell that only starts and ends with a quote, as speech does, is copied as it stands.
    const enclosed = quoted !== undefined && /[\t\n"]/.test(quoted);
    rows.at(-1)?.push(enclosed ? quoted.replaceAll('""', '"') : (plain ?? `"${quoted}"`));
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/** @param {string[][]} rows */
export const formatCells = (rows) =>
  rows
    .map((row) => row.map((cell) => (/[\t\n]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join("\t"))
    .join("\n");
