// Find and replace, in the rows that are shown.

import { keyName, plural } from "../core/common.js";
import { toast } from "../core/dialogs.js";
import { h, memo } from "../core/dom.js";
import { change } from "../core/store.js";
import { setCells } from "./actions.js";
import { focusGrid, moveTo } from "./cursor.js";
import { cursor, savedTable, sheet, table } from "./state.js";

/** @import { RowView } from "../messages.js" */
/** @import { Position } from "./state.js" */

const patternOf = memo((/** @type {string} */ text, /** @type {boolean} */ matchCase) =>
  text ? new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), matchCase ? "gu" : "giu") : null,
);
const pattern = () => patternOf(table.find?.text ?? "", table.find?.matchCase ?? false);

/** @param {string} text */
export const isFound = (text) => text.search(pattern() ?? /(?!)/) >= 0;

const matchesOf = memo((/** @type {RowView[]} */ rows, /** @type {RegExp | null} */ sought) =>
  sought
    ? rows.flatMap(({ cells }, down) => cells.flatMap((text, across) => (isFound(text) ? { down, across } : [])))
    : [],
);
const matches = () => matchesOf(sheet().rows, pattern());

/** Above 0 if it comes after the cursor. @type {(cell: Position, at: Position) => number} */
const distance = (cell, at) => cell.down - at.down || cell.across - at.across;

/** With 0 it stays, if the cursor's own cell is one. @param {-1 | 0 | 1} way */
function step(way) {
  const [all, at] = [matches(), cursor()];
  const next =
    way < 0
      ? (all.findLast((cell) => distance(cell, at) < 0) ?? all.at(-1))
      : (all.find((cell) => distance(cell, at) >= way) ?? all[0]);
  if (next) moveTo(next);
}

/** Gives the number of cells that it changes. @param {Position[]} cells */
function replaceIn(cells) {
  const [{ rows, columns }, sought] = [sheet(), pattern() ?? ""];
  const changes = cells.map(({ down, across }) => ({
    row: rows[down].id,
    column: columns[across].name,
    text: rows[down].cells[across].replace(sought, () => table.find?.replacement ?? ""),
  }));
  setCells(changes, { what: "replacement" });
  return cells.filter(({ across }) => !columns[across].locked).length;
}

function replaceOne() {
  const at = cursor();
  replaceIn(matches().filter((cell) => !distance(cell, at)));
  step(1);
}

function replaceAll() {
  const count = replaceIn(matches());
  if (count) toast(`Replaced in ${plural(count, "cell")}.`);
}

export function openFind() {
  change(table, { find: table.find ?? { text: "", replacement: "", matchCase: false } });
  queueMicrotask(() => {
    const box = document.getElementById("find")?.querySelector("input");
    box?.focus();
    box?.select();
  });
}

function close() {
  change(table, { find: null });
  focusGrid();
}

/** @param {Partial<NonNullable<typeof table.find>>} values */
const set = (values) => table.find && change(table, { find: { ...table.find, ...values } });

/** @param {KeyboardEvent & { target: HTMLElement }} event */
function onkeydown(event) {
  const { name } = event.target.dataset;
  const inBox = { Enter: name === "replacement" ? replaceOne : () => step(1), "Shift Enter": () => step(-1) };
  const run = { Escape: close, "Ctrl F": openFind, ...(name && inBox) }[keyName(event)];
  if (!run || event.isComposing) return;
  event.preventDefault();
  run();
}

export function findBar() {
  const { find } = table;
  if (!find) return null;
  const [all, at] = [matches(), cursor()];
  const [number, disabled] = [all.findIndex((cell) => !distance(cell, at)) + 1, !all.length];
  /** @type {(name: "text" | "replacement", label: string, then?: () => void) => ReturnType<typeof h>} */
  const box = (name, label, then) => {
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => [
      set({ [name]: target.value }),
      then?.(),
    ];
    const facts = { type: "text", "aria-label": label, placeholder: label, "data-name": name };
    return h("input", { ...facts, value: find[name], oninput });
  };
  const matchCase = { "aria-label": "Match case", title: "Match case", "aria-pressed": find.matchCase };
  return h(
    "div",
    { id: "find", class: "bar", role: "search", onkeydown },
    box("text", "Find", () => step(0)),
    h("button", { ...matchCase, onclick: () => set({ matchCase: !find.matchCase }) }, "Aa"),
    h("button", { "aria-label": "Previous", title: "Shift+Enter", disabled, onclick: () => step(-1) }, "↑"),
    h("button", { "aria-label": "Next", title: "Enter", disabled, onclick: () => step(1) }, "↓"),
    !savedTable().locked && [
      box("replacement", "Replace with"),
      h("button", { disabled, onclick: replaceOne }, "Replace"),
      h("button", { disabled, onclick: () => [replaceAll(), focusGrid()] }, "Replace all"),
    ],
    h(
      "p",
      { class: "note", role: "status" },
      find.text && `${number ? `${number} of ` : ""}${plural(all.length, "cell")}`,
    ),
    h("button", { class: "quiet", "aria-label": "Close the search", title: "Esc", onclick: close }, "×"),
  );
}
