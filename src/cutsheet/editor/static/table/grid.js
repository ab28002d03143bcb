// Draws the grid. Only the rows in sight are in the document.

import { icon } from "../core/common.js";
import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { typing } from "../core/typing.js";
import { focusGrid } from "./cursor.js";
import { failedKey } from "./editing.js";
import { isFound } from "./finding.js";
import { cellEditor } from "./keys.js";
import { colorOf, problemsOf } from "./marks.js";
import { NUMBERS_WIDTH, ROW_HEIGHT, widths } from "./measures.js";
import { columnMenu } from "./menus.js";
import { pointerListeners } from "./pointer.js";
import { block, cursor, savedTable, sheet, table } from "./state.js";

/** @import { ColumnView, RowView } from "../messages.js" */
/** @import { View } from "../core/dom.js" */
/** @typedef {ReturnType<typeof block> & import("./state.js").Position} Selection with the cursor's position */

const SPARE_ROWS = 8;
const LONGEST_SHOWN = 200; // characters
const ARROWS = { 1: "M8 13V3M4 7l4-4 4 4", "-1": "M8 3v10M4 9l4 4 4-4", 0: "M4.5 6.5 8 10l3.5-3.5" };

/** @type {(column: ColumnView, across: number, selection: Selection) => View} */
function columnHead({ name, title, locked }, across, { left, right }) {
  const sort = table.arrangement?.sort;
  const step = sort?.column === name ? sort.step : 0;
  const onclick = (/** @type {{ currentTarget: Element }} */ event) => columnMenu(event.currentTarget, across);
  return h(
    "div",
    {
      key: name,
      role: "columnheader",
      "data-column": name,
      "aria-sort": step ? (step > 0 ? "ascending" : "descending") : null,
      class: [across >= left && across <= right && "within", locked && "locked"],
      title: locked,
    },
    h("span", {}, title),
    h(
      "button",
      { class: "quiet", tabindex: -1, "aria-label": `Menu of the column ${title}`, onclick },
      icon(ARROWS[step]),
    ),
    h("i", { class: "edge" }),
  );
}

/** @type {(row: RowView, down: number, across: number, selection: Selection) => View} */
function cellView({ id, cells }, down, across, selection) {
  const { name, locked } = sheet().columns[across];
  const failed = typing.texts[failedKey({ row: id, column: name }) ?? ""];
  const text = failed?.text ?? cells[across];
  const [problem, color] = [problemsOf(id).find(({ column }) => column === name), colorOf(text)];
  const { top, bottom, left, right } = selection;
  const isCursor = down === selection.down && across === selection.across;
  return h(
    "div",
    {
      key: name,
      id: isCursor && "cursor-cell",
      role: "gridcell",
      "data-column": name,
      "aria-selected": down >= top && down <= bottom && across >= left && across <= right,
      "aria-readonly": Boolean(locked),
      "aria-invalid": Boolean(failed || problem),
      class: [failed ? "error" : problem?.severity, isFound(text) && "found"],
      title: failed ? `Not saved. ${failed.failure}` : (problem?.message ?? (text.length > 30 && text)),
    },
    color && h("i", { class: "swatch", style: { background: color } }),
    text.slice(0, LONGEST_SHOWN).replaceAll("\n", " ↵ "),
  );
}

/** @type {(row: RowView, down: number, selection: Selection) => View} */
function rowView(row, down, selection) {
  const [{ numbers, columns }, [problem]] = [sheet(), problemsOf(row.id)];
  const number = numbers.get(row.id);
  const isWithin = down >= selection.top && down <= selection.bottom;
  return h(
    "div",
    {
      key: row.id,
      role: "row",
      "data-row": row.id,
      "aria-rowindex": down + 2,
      class: [down === selection.down && "current", row.note && "unprinted", number === undefined && "spare"],
      style: { top: `${(down + 1) * ROW_HEIGHT}px` },
    },
    h(
      "div",
      { role: "rowheader", class: [isWithin && "within"], title: problem?.message ?? row.note },
      problem && h("i", { class: ["dot", problem.severity] }),
      number === undefined ? "+" : `${number + 1}`,
    ),
    columns.map((_, across) => cellView(row, down, across, selection)),
    row.note &&
      row.cells.some(Boolean) &&
      h("small", { class: "why", title: row.note }, row.elsewhere ? `In ${row.elsewhere}` : "Not printed"),
  );
}

/** @param {HTMLElement} grid */
function mounted(grid) {
  grid.scrollTop = table.scrollTop;
  new ResizeObserver(() => grid.clientHeight && change(table, { height: grid.clientHeight })).observe(grid);
}

const onscroll = (/** @type {{ target: HTMLElement }} */ { target }) => change(table, { scrollTop: target.scrollTop });

export function gridView() {
  const [{ columns, rows }, selection] = [sheet(), { ...block(), ...cursor() }];
  const top = Math.min(table.scrollTop, (rows.length + 1) * ROW_HEIGHT - table.height);
  const first = Math.max(Math.floor(top / ROW_HEIGHT) - SPARE_ROWS, 0);
  const inSight = columns.length ? rows.slice(first, first + table.height / ROW_HEIGHT + 2 * SPARE_ROWS) : [];
  const all = [NUMBERS_WIDTH, ...widths()];
  const style = {
    "--columns": all.map((width) => `${width}px`).join(" "),
    "--row": `${ROW_HEIGHT}px`,
    width: `${all.reduce((sum, width) => sum + width)}px`,
    height: `${(rows.length + 1) * ROW_HEIGHT}px`,
  };
  return h(
    "div",
    {
      key: table.owner,
      id: "grid",
      role: "grid",
      tabindex: -1,
      class: [!columns.length && "bare"],
      "aria-label": `Rows of ${table.owner.replace("tables/", "the table ")}`,
      "aria-rowcount": rows.length + 1,
      "aria-multiselectable": true,
      "aria-readonly": Boolean(savedTable().locked),
      ...pointerListeners,
      onfocus: focusGrid,
      onscroll,
      mounted,
    },
    h(
      "div",
      { role: "rowgroup", style },
      h(
        "div",
        { role: "row", class: "head", "aria-rowindex": 1 },
        h("div", { role: "columnheader", "aria-label": "Select all" }),
        columns.map((column, across) => columnHead(column, across, selection)),
      ),
      inSight.map((row, at) => rowView(row, first + at, selection)),
    ),
    cellEditor(),
  );
}
