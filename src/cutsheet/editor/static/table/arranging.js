// Sorts and filters the view. The file keeps its order, which numbers the pieces, until the user saves another.

import { plural } from "../core/common.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { focusGrid, moveTo } from "./cursor.js";
import { scrollTo } from "./measures.js";
import { cursor, drafted, savedTable, sheet, shownTable, table } from "./state.js";

/** @import { RowView } from "../messages.js" */
/** @import { Arrangement } from "./state.js" */

const alphabet = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** @type {(one: string, other: string) => number} */
function compare(one, other) {
  const difference = Number(one.replace(",", ".")) - Number(other.replace(",", "."));
  return Number.isNaN(difference) ? alphabet.compare(one, other) : difference;
}

/** What is not named stays as it was chosen. @param {Partial<Arrangement>} choices */
export function arrange(choices) {
  const { sort = null, words = "", only = null, onlyPieces = false } = { ...table.arrangement, ...choices };
  const { columns, rows } = drafted();
  /** @type {(column?: string) => (row: RowView) => string} */
  const textIn = (column) => {
    const across = columns.findIndex(({ name }) => name === column);
    return ({ cells }) => cells[across] ?? "";
  };
  const [sorted, chosen, sought] = [textIn(sort?.column), textIn(only?.column), words.toLowerCase().split(/\s+/)];
  /** @param {RowView} row */
  const isShown = (row) =>
    (!only || chosen(row) === only.text) &&
    (!onlyPieces || row.piece) &&
    (!words || sought.every((word) => row.cells.some((text) => text.toLowerCase().includes(word))));
  const shown = rows.filter(isShown);
  if (sort) shown.sort((a, b) => +!sorted(a) - +!sorted(b) || sort.step * compare(sorted(a), sorted(b)));
  const order = shown.map(({ id }) => id);
  const hidden = new Set(rows.filter((row) => !isShown(row)).map(({ id }) => id));
  const [isPlain, { row, across }] = [!sort && !words && !only && !onlyPieces, cursor()];
  change(table, { arrangement: isPlain ? null : { sort, words, only, onlyPieces, order, hidden }, range: null });
  if (hidden.has(row) || (!sheet().numbers.has(row) && order.length)) moveTo({ down: 0, across });
  else scrollTo(cursor(), false);
}

/** New rows stay where the user put them. @type {(added: string[], beside: string | undefined, side: "above" | "below") => void} */
export function showBeside(added, beside, side) {
  if (!table.arrangement) return;
  const others = sheet()
    .rows.slice(0, sheet().count)
    .flatMap(({ id }) => (added.includes(id) ? [] : id));
  const at = beside ? others.indexOf(beside) + Number(side === "below") : others.length;
  change(table, { arrangement: { ...table.arrangement, order: others.toSpliced(at, 0, ...added) } });
}

/** Totals and headings stay where they are written. */
function saveOrder() {
  const { rows, count } = sheet();
  const moving = rows.slice(0, count).filter(({ aside }) => !aside);
  submit({ edit: "OrderRows", ...shownTable(), rows: moving.map(({ id }) => id) }, { label: "The new order" });
  if (table.arrangement?.hidden.size) change(table, { arrangement: { ...table.arrangement, sort: null } });
  else change(table, { arrangement: null });
}

export function filterBox() {
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => key === "Enter" && setTimeout(focusGrid);
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => arrange({ words: target.value });
  const value = table.arrangement?.words ?? "";
  return h("input", {
    type: "search",
    id: "filter",
    placeholder: "Filter",
    "aria-label": "Filter the rows",
    value,
    oninput,
    onkeydown,
  });
}

/** Says how the view differs from the file. */
export function arrangementBar() {
  if (!table.arrangement) return null;
  const { sort, only, onlyPieces, words } = table.arrangement;
  const { columns, count, numbers } = sheet();
  const title = (/** @type {string} */ column) => columns.find(({ name }) => name === column)?.title ?? column;
  const facts = [
    (only || onlyPieces || words) && `${count.toLocaleString("en")} of ${plural(numbers.size, "row")} shown.`,
    only && `Only where ${title(only.column)} is ${only.text ? `“${only.text}”` : "empty"}.`,
    sort && `Sorted by ${title(sort.column)}. The file keeps its own order.`,
  ];
  /** @type {(label: string, run: () => void) => ReturnType<typeof h>} */
  const button = (label, run) => h("button", { key: label, onclick: () => [run(), focusGrid()] }, label);
  const reset = () => arrange({ sort: null, words: "", only: null, onlyPieces: false });
  return h(
    "div",
    { id: "arrangement", class: "bar" },
    h("p", { class: "note", role: "status" }, facts.filter(Boolean).join(" ")),
    sort && !savedTable().locked && button("Save this order", saveOrder),
    button("Show as written", reset),
  );
}
