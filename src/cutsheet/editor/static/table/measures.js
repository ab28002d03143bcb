// Where the grid's rows and columns lie, in pixels.

import { clamp } from "../core/common.js";
import { change } from "../core/store.js";
import { sheet, table } from "./state.js";

/** @import { Position } from "./state.js" */

export const ROW_HEIGHT = 26;
export const NUMBERS_WIDTH = 52;
const LETTER = 7;

export const gridElement = () => document.getElementById("grid");

/** @param {string} column */
const widthKey = (column) => `${table.owner}/${column}`;

/** @type {Map<string, number>} each is found once, so that no column moves while the user aims at it */
const firstWidths = new Map();

/** @type {(across: number, rows?: number, most?: number) => number} */
function fittingWidth(across, rows = 60, most = 300) {
  const lengths = sheet()
    .rows.slice(0, rows)
    .map(({ cells }) => cells[across].length + (cells[across].startsWith("#") ? 5 : 2));
  return clamp(Math.max(sheet().columns[across].title.length + 4, ...lengths) * LETTER + 16, 84, most);
}

export const widths = () =>
  sheet().columns.map(({ name }, across) => {
    const key = widthKey(name);
    if (!firstWidths.has(key)) firstWidths.set(key, fittingWidth(across));
    return table.widths[key] ?? firstWidths.get(key);
  });

/** @type {(column: string, pixels: number) => void} */
export const setWidth = (column, pixels) =>
  change(table, { widths: { ...table.widths, [widthKey(column)]: Math.round(clamp(pixels, 44, 900)) } });

/** @param {number} across */
export const fitWidth = (across) => setWidth(sheet().columns[across].name, fittingWidth(across, 1000, 600));

/** Within all that the grid scrolls, whose first row has the columns' names. @param {Position} position */
export function boxOf({ down, across }) {
  const all = widths();
  const left = all.slice(0, across).reduce((sum, width) => sum + width, NUMBERS_WIDTH);
  return { left, top: (down + 1) * ROW_HEIGHT, width: all[across] ?? 0 };
}

/** It may lie outside the table. @param {{ clientX: number, clientY: number }} point @returns {Position} */
export function positionAt({ clientX, clientY }) {
  const grid = /** @type {HTMLElement} */ (gridElement());
  const { left, top } = grid.getBoundingClientRect();
  let [rest, across] = [clientX - left + grid.scrollLeft - NUMBERS_WIDTH, 0];
  for (const width of widths()) {
    rest -= width;
    if (rest >= 0) across++;
  }
  return { down: Math.floor((clientY - top + grid.scrollTop) / ROW_HEIGHT) - 1, across };
}

/** After the next drawing, which may make the grid larger. @param {Position} position */
export function scrollTo(position, sideways = true) {
  queueMicrotask(() => {
    const [grid, { left, top, width }] = [gridElement(), boxOf(position)];
    if (!grid) return change(table, { scrollTop: top - ROW_HEIGHT });
    grid.scrollTop = clamp(grid.scrollTop, top + ROW_HEIGHT - grid.clientHeight, top - ROW_HEIGHT);
    if (sideways) grid.scrollLeft = clamp(grid.scrollLeft, left + width - grid.clientWidth, left - NUMBERS_WIDTH);
    if (grid.scrollTop !== table.scrollTop) change(table, { scrollTop: grid.scrollTop });
  });
}
