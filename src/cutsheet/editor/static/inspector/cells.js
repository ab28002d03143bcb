// The rows and cells of a table layer. Each cell is a box for its words and formulas.

import { isForThisCard, pieceNoun, rowCount } from "../canvas/state.js";
import { keyName } from "../core/common.js";
import { here } from "../core/design.js";
import { h } from "../core/dom.js";
import { pendingEdits, submit } from "../core/queue.js";
import { commitAll, textBox } from "../core/typing.js";
import { optionsButton } from "./field.js";
import { section } from "./sections.js";
import { isFormula } from "./slots.js";
import { inspector, reveal } from "./state.js";
import { twinKeys } from "./twins.js";

/** @import { ChangeTableNode, LayerView, TableCellView, TableLoopView } from "../messages.js" */
/** @typedef {[number, number]} Spot */

const EMPTY = { text: "", kind: "", isFixed: false };

/** With the edits that are still on their way. @type {(layer: LayerView) => TableCellView[][]} */
function rowsOf({ id, cells }) {
  const rows = (cells ?? []).map((row) => [...row]);
  for (const { edit } of pendingEdits()) {
    if (edit.edit !== "ChangeTableNode" || edit.layer !== id) continue;
    const [at, column] = edit.place ?? [rows.length - 1, 0];
    const row = rows[at] ?? [];
    if (edit.change === "type") row[column] = { ...row[column], text: edit.text ?? "" };
    else if (edit.change === "add-row") rows.splice(at + 1, 0, Array(row.length || 2).fill(EMPTY));
    else if (edit.change === "row-up") rows.splice(at - 1, 0, ...rows.splice(at, 1));
    else if (edit.change === "row-down") rows.splice(at + 1, 0, ...rows.splice(at, 1));
    else if (edit.change === "add-cell") row.splice(column + 1, 0, EMPTY);
    else if (edit.change === "remove-cell" && row.length > 1) row.splice(column, 1);
    else rows.splice(at, 1);
  }
  return rows;
}

/** Gives a box the cursor when one of these names is asked for. @param {string[]} names */
const revealedAs = (names) => (/** @type {HTMLInputElement} */ input) => {
  if (!names.includes(inspector.revealing)) return;
  input.focus();
  input.select();
  reveal("");
};

/** The list that a row or a cell is repeated for, and the translations that it holds. @type {(layer: LayerView, loop: TableLoopView) => import("../core/dom.js").Child} */
function loopBoxes({ id, name: owner }, { name, key: stem, place, values }) {
  const isLoop = stem === "for";
  const own = { name: stem, label: isLoop ? `Row ${name}: Repeat for` : `Row ${name}` };
  return [...(isLoop ? [own] : []), ...twinKeys(own, Object.keys(values))].map(({ name: key, label }) => {
    const box = textBox({
      key: `table loop ${here().component} ${here().side} ${id} ${place} ${key}`,
      label: `${label} of ${owner}`,
      value: values[key] ?? "",
      edit: (text, was) => ({ edit: "SetTableLoop", layer: id, place, key, text, was }),
    });
    const props = { ...box, id: box.key, placeholder: values[stem], drawn: revealedAs([`${name} ${key}`]) };
    return h(
      "div",
      { key: box.key, class: "field" },
      h("div", { class: "head" }, h("label", { for: box.key }, label)),
      h("div", { class: "inputs" }, h("input", { type: "text", autocomplete: "off", ...props })),
    );
  });
}

/** @type {(layer: LayerView, cell: TableCellView, place: Spot, isWide: boolean) => ReturnType<typeof h>} */
function cellBox({ id, name }, { text, kind, isFixed }, place, isWide) {
  const label = `Row ${place[0] + 1}, cell ${place[1] + 1}`;
  const box = textBox({
    key: `table cell ${here().component} ${here().side} ${id} ${place}`,
    label: `${label} of ${name}`,
    value: text,
    edit: (typed, was) => ({ edit: "ChangeTableNode", layer: id, change: "type", place, text: typed, was }),
  });
  const drawn = revealedAs([`table ${place}`, "table"]);
  const look = {
    class: [isFormula(box.value) && "formula", isWide && "worded"],
    placeholder: kind,
    title: kind || text,
  };
  const props = { ...box, ...look, "aria-label": label, disabled: isFixed, drawn: !isFixed && drawn };
  return text.includes("\n") ? h("textarea", props) : h("input", { type: "text", autocomplete: "off", ...props });
}

/** @param {LayerView} layer */
export function cellsSection(layer) {
  const rows = rowsOf(layer);
  /** Such a column takes the room of those that are empty or short. @param {number} column */
  const isWorded = (column) => rows.some((row) => row[column]?.text.length > 3);
  /** `next` is the cell to type in then. @type {(change: ChangeTableNode["change"], place: Spot | null, next?: Spot) => () => void} */
  const changing = (change, place, next) => {
    const was = place ? rowsOf(layer)[place[0]][place[1]].text : "";
    return () => {
      submit({ edit: "ChangeTableNode", layer: layer.id, change, place, was }, { label: `A change of ${layer.name}` });
      if (next) reveal(`table ${next}`);
    };
  };
  const moves = (/** @type {number} */ at, column = 0) => [
    { label: "Move up", hint: "Alt+↑", disabled: at === 0, run: changing("row-up", [at, 0], [at - 1, column]) },
    {
      label: "Move down",
      hint: "Alt+↓",
      disabled: at === rows.length - 1,
      run: changing("row-down", [at, 0], [at + 1, column]),
    },
  ];
  /** @type {(at: number) => (event: KeyboardEvent & { currentTarget: Element, target: Element }) => void} */
  const movingByKey = (at) => (event) => {
    const way = ["Alt ArrowUp", "Alt ArrowDown"].indexOf(keyName(event));
    if (way < 0) return;
    event.preventDefault();
    event.stopPropagation();
    commitAll();
    const column = Math.min([...event.currentTarget.children].indexOf(event.target), rows[at].length - 1);
    const move = moves(at, column)[way];
    if (!move.disabled) move.run();
  };
  /** @type {(cells: TableCellView[], at: number) => ReturnType<typeof h>} */
  const rowView = (cells, at) =>
    h(
      "div",
      { key: at, class: "inputs", onkeydown: movingByKey(at) },
      cells.map((cell, column) => cellBox(layer, cell, [at, column], isWorded(column))),
      optionsButton(`row ${at + 1}`, () => [
        { label: "Add a row below", run: changing("add-row", [at, 0], [at + 1, 0]) },
        { label: "Add a cell", run: changing("add-cell", [at, cells.length - 1], [at, cells.length]) },
        ...moves(at),
        { label: "Remove this row", run: changing("remove-row", [at, 0]) },
        ...cells.map(({ text }, column) => ({
          label: `Remove cell ${column + 1}`,
          hint: text,
          run: changing("remove-cell", [at, column]),
        })),
      ]),
    );
  const hint = `Cells are for every ${pieceNoun()}${isForThisCard() ? ", even now" : ""}. Write $ and a column's name for each one's own.`;
  return section(
    "Cells",
    null,
    rowCount() > 1 && h("p", { class: "note" }, hint),
    h(
      "div",
      { class: "fields" },
      rows.map(rowView),
      h("button", { class: "adder", onclick: changing("add-row", null, [rows.length, 0]) }, "Add a row"),
      layer.loops.map((loop) => loopBoxes(layer, loop)),
    ),
  );
}
