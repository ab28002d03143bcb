// Draws the component's rows, and knows which cells are selected. Only the rows in sight are in the document.

import { $, clamp, html, reconcile, setChildren } from "../preview/static/dom.js";
import { go } from "./saving.js";
import { focus, known, onRedraw } from "./state.js";

/** @import { Row, Table } from "./types.js" */

const ROW_HEIGHT = 28;
const SPARE_ROWS = 6;

export const grid = $("#grid");
export const body = $("#grid-body");

/** The cell that has the keyboard, and the far corner of the selection. */
export const cursor = { row: 0, column: 0, toRow: 0, toColumn: 0 };

/** @returns {Table} */
export const table = () => known.design.table ?? { file: "", locked: "", pulled: false, columns: [], rows: [] };

/** The selected rows and columns, each from the first to the last. */
export const block = () => ({
  rows: [Math.min(cursor.row, cursor.toRow), Math.max(cursor.row, cursor.toRow)],
  columns: [Math.min(cursor.column, cursor.toColumn), Math.max(cursor.column, cursor.toColumn)],
});

/** @type {(row: number, column: number) => HTMLElement | null} */
export const cellAt = (row, column) => document.getElementById(`cell-${row}-${column}`);

/** The whole game is checked a moment after the piece on show, so its findings come later. @param {Row} row */
function problemOf({ id, line }) {
  const name = `${known.design.place.component}/${id}`;
  const ofOthers = id === known.design.place.id ? [] : (known.whole?.problems ?? []);
  return [...known.design.problems, ...ofOthers].find(
    (problem) =>
      problem.pieces?.includes(name) || (!problem.piece && problem.file === table().file && problem.line === line),
  );
}

/** Long enough for most of a column's cells. @type {(title: string, column: number) => string} */
function widthOf(title, column) {
  const lengths = table()
    .rows.slice(0, 40)
    .map(({ cells }) => cells[column].length);
  const characters = clamp(Math.max(title.length + 3, ...lengths), 8, 44);
  return `minmax(${Math.ceil(characters / 4) * 1.8 + 2}rem, ${characters > 30 ? 3 : 1}fr)`;
}

export function showGrid() {
  const { columns, rows } = table();
  const { rows: down, columns: across } = block();
  const first = Math.max(Math.floor(grid.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
  const inSight = rows
    .map((row, index) => ({ row, index }))
    .slice(first, first + grid.clientHeight / ROW_HEIGHT + 2 * SPARE_ROWS);
  const shape = `${known.design.place.component} ${columns.map(({ name }) => name)}`;
  if (grid.dataset.shape !== shape)
    grid.style.setProperty("--columns", ["3.2rem", ...columns.map(({ title }, at) => widthOf(title, at))].join(" "));
  grid.dataset.shape = shape;
  grid.ariaRowCount = `${rows.length + 1}`;
  body.style.height = `${rows.length * ROW_HEIGHT}px`;
  const heads = columns.map(({ name, title, locked }) =>
    html(
      "div",
      { role: "columnheader", title: locked || `$${name}` },
      html("span", {}, title),
      !locked &&
        html("button", { class: "quiet", "data-column": name, "aria-label": `Remove the column ${title}` }, "×"),
    ),
  );
  setChildren($("#grid-head"), [html("div", { role: "columnheader", "aria-label": "Row" }), ...heads]);
  reconcile(
    body,
    inSight,
    ({ index }) => `${index}`,
    () => html("div", { role: "row" }),
    (node, { row, index }) => {
      const problem = problemOf(row);
      node.style.top = `${index * ROW_HEIGHT}px`;
      node.ariaRowIndex = `${index + 2}`;
      node.className = [index === cursor.row && "current", problem?.severity].filter(Boolean).join(" ");
      while (node.children.length > columns.length + 1) node.lastElementChild?.remove();
      while (node.children.length < columns.length + 1)
        node.append(html("div", { role: node.children.length ? "gridcell" : "rowheader" }));
      const [head, ...cells] = /** @type {HTMLElement[]} */ ([...node.children]);
      Object.assign(head, { textContent: `${index + 1}`, title: problem?.message ?? row.id });
      for (const [column, cell] of cells.entries()) {
        const chosen = index >= down[0] && index <= down[1] && column >= across[0] && column <= across[1];
        const text = row.cells[column].replaceAll("\n", " ↵ ");
        if (cell.textContent !== text) cell.textContent = text;
        Object.assign(cell, {
          id: `cell-${index}-${column}`,
          ariaSelected: `${chosen}`,
          ariaReadOnly: `${Boolean(columns[column].locked)}`,
        });
        cell.classList.toggle("cursor", index === cursor.row && column === cursor.column);
        const color = known.design.game.colors[text]?.color ?? (/^#[0-9a-f]{6}$/i.test(text) ? text : "");
        cell.classList.toggle("colored", Boolean(color));
        cell.style.setProperty("--color", color);
      }
    },
  );
  grid.setAttribute("aria-activedescendant", `cell-${cursor.row}-${cursor.column}`);
}

/** @type {(row: number, column: number) => void} */
function reveal(row, column) {
  grid.scrollTop = clamp(grid.scrollTop, (row + 2) * ROW_HEIGHT - grid.clientHeight, row * ROW_HEIGHT);
  showGrid();
  cellAt(row, column)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The canvas follows the cursor's row. With `extend`, the far corner moves instead. @type {(row: number, column: number, extend?: boolean) => void} */
export function moveTo(row, column, extend = false) {
  cursor.toRow = clamp(row, 0, table().rows.length - 1);
  cursor.toColumn = clamp(column, 0, Math.max(table().columns.length - 1, 0));
  if (!extend) Object.assign(cursor, { row: cursor.toRow, column: cursor.toColumn });
  if (cursor.row !== focus.place.row) go({ row: cursor.row });
  reveal(cursor.toRow, cursor.toColumn);
}

grid.addEventListener("scroll", showGrid);
new ResizeObserver(() => known.design.place && showGrid()).observe(grid);
onRedraw(() => {
  const { rows, columns } = table();
  const row = clamp(focus.place.row ?? 0, 0, Math.max(rows.length - 1, 0));
  const moved = row !== cursor.row;
  cursor.column = clamp(cursor.column, 0, Math.max(columns.length - 1, 0));
  if (moved || cursor.toRow >= rows.length || cursor.toColumn >= columns.length)
    Object.assign(cursor, { row, toRow: row, toColumn: cursor.column });
  $("#rows").hidden = !known.design.table;
  showGrid();
  if (moved) reveal(row, cursor.column);
});
