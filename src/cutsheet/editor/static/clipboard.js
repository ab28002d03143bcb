// Cells as spreadsheets put them on the clipboard: tabs between, and quotes round one that has a tab or a line break.

const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

/** @param {string} text */
export function parseCells(text) {
  const source = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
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
