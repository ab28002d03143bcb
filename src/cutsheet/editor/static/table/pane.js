// The table: its buttons, a line on the cursor's row, and the grid.

import { icon, plural } from "../core/common.js";
import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { pullButton } from "../rulebook/pull.js";
import { addColumn, addRows, removeRows } from "./actions.js";
import { arrangementBar, filterBox } from "./arranging.js";
import { focusGrid, keepInStep, moveToCell } from "./cursor.js";
import { closeCell, openLargeEditor } from "./editing.js";
import { findBar, openFind } from "./finding.js";
import { gridView } from "./grid.js";
import { problemsOf } from "./marks.js";
import { cellMenu } from "./menus.js";
import { writtenRow } from "./pending.js";
import { block, cursor, savedTable, sheet, table } from "./state.js";

/** @import { PlaceView, TableView } from "../messages.js" */
/** @import { Child, Props, View } from "../core/dom.js" */

const ICONS = {
  find: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3 14 14",
  enlarge: "M9.5 2.5h4v4M13.5 2.5 9 7M6.5 13.5h-4v-4M2.5 13.5 7 9",
  more: "M3 8h.6M7.7 8h.6M12.4 8h.6",
};

/** Puts the cursor on a cell of the component on show. @type {(row: string, column?: string) => void} */
export function revealCell(row, column) {
  keepInStep();
  closeCell();
  if (table.arrangement?.hidden.has(row)) change(table, { arrangement: null });
  moveToCell({ row: sheet().places.has(row) ? row : writtenRow(row), column });
  queueMicrotask(focusGrid);
}

/** What is typed next goes to the grid, and not to the button. @type {(props: Props, label: Child, run: (button: Element) => unknown) => View} */
function button(props, label, run) {
  /** @param {{ currentTarget: Element }} event */
  const onclick = ({ currentTarget }) => {
    focusGrid();
    run(currentTarget);
  };
  return h("button", { ...props, onclick }, label);
}

/** @type {(name: keyof typeof ICONS, label: string, keys: string, run: (button: Element) => unknown) => View} */
const iconButton = (name, label, keys, run) =>
  button({ class: "quiet", "aria-label": label, title: `${label} (${keys})` }, icon(ICONS[name]), run);

/** The most pressing thing to know about the cursor's row, or else about the table. */
function note() {
  const [{ file, locked, noun }, { rows, columns, numbers }, { row, column, down }] = [savedTable(), sheet(), cursor()];
  const problems = problemsOf(row);
  const problem = problems.find((each) => each.column === column) ?? problems[0];
  if (!columns.length && !locked) return `Add rows to make several ${noun}s from one design, or paste a table here.`;
  return locked || problem?.message || rows[down]?.note || `${plural(numbers.size, "row")}${file && ` in ${file}`}`;
}

function toolbar() {
  const [{ locked, pulled }, { columns, count }, { top, bottom }] = [savedTable(), sheet(), block()];
  const chosen = Math.min(bottom + 1, count) - top;
  const [hasCells, words] = [columns.length > 0, note()];
  const removal = chosen > 1 ? `Remove ${plural(chosen, "row")}` : "Remove row";
  return h(
    "div",
    { id: "table-tools", class: "bar", role: "toolbar", "aria-label": "Table" },
    !locked && [
      button({ id: "add-row", title: "Ctrl+Enter" }, hasCells ? "Add row" : "Add rows", () => addRows()),
      button({ id: "add-column" }, "Add column", addColumn),
      hasCells && button({ id: "remove-rows", disabled: chosen < 1 }, removal, removeRows),
    ],
    pulled && pullButton(),
    h("p", { id: "rows-note", class: "note", title: words, onclick: focusGrid }, words),
    hasCells && [
      filterBox(),
      iconButton("find", "Find and replace", "Ctrl+F", openFind),
      !locked && iconButton("enlarge", "Edit in a large box", "Shift+F2", openLargeEditor),
      iconButton("more", "More for these cells", "right-click", cellMenu),
    ],
  );
}

/** @type {(shown: PlaceView, table: TableView) => Child} */
export const tablePane = () => [toolbar(), findBar(), arrangementBar(), gridView()];
