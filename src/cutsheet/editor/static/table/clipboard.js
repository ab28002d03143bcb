// Cells as spreadsheets put them on the clipboard: tabs between, and quotes round one that has a tab or a line break.

const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

/** @param {string} text */
export function parseCells(text) {
  const source = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const [rows, plain] = [withQuotes(source), source.split("\n").map((line) => line.split("\t"))];
  // Some programs quote nothing. A quote that one cell opens and a much later one happens to close is then just text.
  const hasSwallowed = rows.some((row) => row.some((cell) => cell.includes("\t") && cell.includes("\n")));
  return hasSwallowed && plain.every(({ length }) => length === plain[0].length) ? plain : rows;
}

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
