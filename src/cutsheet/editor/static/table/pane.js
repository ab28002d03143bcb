// The table: its buttons, a line on the cursor's row, and the grid.

import { icon, plural } from "../core/common.js";
import { go, here } from "../core/design.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { pullButton } from "../rulebook/pull.js";
import { addColumn, addRows, mayEdit, removeRows } from "./actions.js";
import { arrangementBar, filterBox } from "./arranging.js";
import { focusGrid, keepInStep, moveToCell } from "./cursor.js";
import { closeCell, openLargeEditor } from "./editing.js";
import { findBar, openFind } from "./finding.js";
import { gridView } from "./grid.js";
import { problemsOf } from "./marks.js";
import { cellMenu } from "./menus.js";
import { columnName, writtenRow } from "./pending.js";
import { block, cursor, savedTable, sheet, shownTable, table } from "./state.js";

/** @import { PlaceView } from "../messages.js" */
/** @import { Child, Props, View } from "../core/dom.js" */

const ICONS = {
  find: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3 14 14",
  enlarge: "M9.5 2.5h4v4M13.5 2.5 9 7M6.5 13.5h-4v-4M2.5 13.5 7 9",
  more: "M3 8h.6M7.7 8h.6M12.4 8h.6",
};

/** Puts the cursor on a cell of the rows on show. @type {(row: string, column?: string, takesKeys?: boolean) => void} */
export function revealCell(row, column, takesKeys = true) {
  keepInStep();
  closeCell();
  if (table.arrangement?.hidden.has(row)) change(table, { arrangement: null });
  moveToCell({ row: sheet().places.has(row) ? row : writtenRow(row), column });
  if (takesKeys) queueMicrotask(focusGrid);
}

/** The same, in one of the game's tables. Gives whether that is on show. @type {(name: string, row: string, column?: string, takesKeys?: boolean) => Promise<boolean>} */
export async function revealTableCell(name, row, column, takesKeys = true) {
  if (here().table !== name) await showTable(name);
  if (here().table === name) revealCell(row, column, takesKeys);
  return here().table === name;
}

/** Puts the cursor where a translation is wanted. A table that lacks that column gets it. @type {(row: string, title: string) => void} */
export function revealTwin(row, title) {
  const column = columnName(title);
  if (!sheet().columns.some(({ name }) => name === column) && mayEdit())
    submit({ edit: "AddColumn", ...shownTable(), title }, { label: `The new column ${title}` });
  revealCell(row, column);
}

/** With no name, the component's own rows. @param {string} name */
function showTable(name) {
  closeCell();
  return go({ table: name });
}

/** @param {PlaceView} shown */
function tabs({ place, tables }) {
  /** @param {string} name */
  const tab = (name) => {
    const title = name ? "One of the game's tables" : "The rows of this component";
    const props = { key: name, title, "data-table": name, "aria-pressed": name === (place.table ?? "") };
    return h("button", { ...props, onclick: () => showTable(name).then(focusGrid) }, name || place.component);
  };
  const props = { id: "tables", class: "group", role: "group", "aria-label": "Which table" };
  return tables.length > 0 && h("div", props, ["", ...tables].map(tab));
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
  if (!columns.length && here().table) return locked || "Add a column, or paste a table here.";
  if (!columns.length && !locked) return `Add rows to make several ${noun}s from one design, or paste a table here.`;
  return locked || problem?.message || rows[down]?.note || `${plural(numbers.size, "row")}${file && ` in ${file}`}`;
}

/** @param {PlaceView} shown */
function toolbar(shown) {
  const [{ locked, pulled }, { columns, count }, { top, bottom }] = [savedTable(), sheet(), block()];
  const chosen = Math.min(bottom + 1, count) - top;
  const [hasCells, words] = [columns.length > 0, note()];
  const removal = chosen > 1 ? `Remove ${plural(chosen, "row")}` : "Remove row";
  return h(
    "div",
    { id: "table-tools", class: "bar", role: "toolbar", "aria-label": "Table" },
    tabs(shown),
    !locked && [
      button({ id: "add-row", title: "Ctrl+Enter" }, hasCells ? "Add row" : "Add rows", () => addRows()),
      button({ id: "add-column" }, "Add column", addColumn),
      hasCells && button({ id: "remove-rows", disabled: chosen < 1 }, removal, removeRows),
    ],
    pulled && !shown.gameTable && pullButton(),
    h("p", { id: "rows-note", class: "note", title: words, onclick: focusGrid }, words),
    hasCells && [
      filterBox(),
      iconButton("find", "Find and replace", "Ctrl+F", openFind),
      !locked && iconButton("enlarge", "Edit in a large box", "Shift+F2", openLargeEditor),
      iconButton("more", "More for these cells", "right-click", cellMenu),
    ],
  );
}

/** @type {(shown: PlaceView) => Child} */
export const tablePane = (shown) => [toolbar(shown), findBar(), arrangementBar(), gridView()];
