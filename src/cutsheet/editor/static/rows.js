// Edits the rows: by typing in a cell, by pasting from a spreadsheet, and with the buttons above them.

import { $, clamp, html, plural } from "../preview/static/dom.js";
import { formatCells, parseCells } from "./clipboard.js";
import { askName, dialog, toast } from "./dialogs.js";
import { block, cellAt, cursor, grid, moveTo, showGrid, table } from "./grid.js";
import { track } from "./pointer.js";
import { edit, post, refresh, report } from "./saving.js";
import { focus, known, onRedraw } from "./state.js";

/** @type {{ box: HTMLTextAreaElement, component: string, column: string, id: string, was: string } | null} */
let open = null;

/** The cells show the values at once, and the picture follows. @type {(row: number, column: number, values: string[][]) => Promise<void>} */
async function setCells(row, column, values) {
  const shown = table();
  const [before, { locked, name }] = [shown.rows, shown.columns[column]];
  if (locked) return toast(locked, true);
  shown.rows = before.map((old, at) => {
    const line = values[at - row];
    return line ? { ...old, cells: old.cells.toSpliced(column, line.length, ...line) } : old;
  });
  showGrid();
  if (await edit("set-cells", { row, column: name, values })) return;
  shown.rows = before;
  showGrid();
}

/** @param {string} [typed] takes the place of what the cell holds */
function openCell(typed) {
  const [cell, column, row] = [
    cellAt(cursor.row, cursor.column),
    table().columns[cursor.column],
    table().rows[cursor.row],
  ];
  if (!cell || open) return;
  if (column.locked) return toast(column.locked, true);
  const was = row.cells[cursor.column];
  const box = html("textarea", {
    id: "cell-editor",
    "aria-label": column.title,
    rows: 1,
    onkeydown: onEditorKey,
    onblur: () => closeCell(true),
  });
  const [{ left, top, width }, outer] = [cell.getBoundingClientRect(), grid.getBoundingClientRect()];
  Object.assign(box.style, {
    left: `${left - outer.left + grid.scrollLeft}px`,
    top: `${top - outer.top + grid.scrollTop}px`,
    width: `${width}px`,
  });
  open = { box, component: known.design.place.component, column: column.name, id: row.id, was };
  box.value = typed ?? was;
  grid.append(box);
  box.focus();
}

/** Another program may have moved or changed the cell meanwhile. @param {boolean} keep */
function closeCell(keep) {
  if (!open) return;
  const { box, component, column: name, id, was } = open;
  open = null;
  if (document.activeElement === box) grid.focus();
  box.remove();
  if (!keep || box.value === was) return;
  const { columns, rows } = table();
  const [byId, column] = [rows.findIndex((row) => row.id === id), columns.findIndex((other) => other.name === name)];
  const row = byId < 0 ? cursor.row : byId; // an edit just before may have renamed it
  if (component === known.design.place.component && rows[row]?.cells[column] === was)
    setCells(row, column, [[box.value]]);
  else toast(`That cell was changed elsewhere while you typed “${box.value}”, so it was left alone.`, true);
}

/** @param {KeyboardEvent} event */
function onEditorKey(event) {
  event.stopPropagation();
  const { key, shiftKey, altKey } = event;
  if (key === "Enter" && altKey) open?.box.setRangeText("\n", open.box.selectionStart, open.box.selectionEnd, "end");
  else if (event.isComposing || !["Escape", "Tab", "Enter"].includes(key) || (key === "Enter" && shiftKey)) return;
  else closeCell(key !== "Escape");
  if (key === "Tab") moveTo(cursor.row, cursor.column + (shiftKey ? -1 : 1));
  event.preventDefault();
}

function selectedCells() {
  const { rows, columns } = block();
  return table()
    .rows.slice(rows[0], rows[1] + 1)
    .map(({ cells }) => cells.slice(columns[0], columns[1] + 1));
}

/** @param {string} value */
const fillSelection = (value) =>
  setCells(
    block().rows[0],
    block().columns[0],
    selectedCells().map((row) => row.map(() => value)),
  );

grid.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  const control = event.ctrlKey || event.metaKey;
  const far = control ? Infinity : 1;
  const moves = { ArrowUp: [-far, 0], ArrowDown: [far, 0], ArrowLeft: [0, -far], ArrowRight: [0, far] };
  const move = { ...moves, PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -Infinity], End: [0, Infinity] }[key];
  const from = shiftKey ? [cursor.toRow, cursor.toColumn] : [cursor.row, cursor.column];
  if (event.target !== grid || !table().columns.length) return;
  if (move) moveTo(from[0] + move[0], from[1] + move[1], shiftKey);
  else if (key === "Enter" && control) edit("add-row");
  else if (key === "Enter" || key === "F2") openCell();
  else if (key === "Delete" || key === "Backspace") fillSelection("");
  else if ([...key].length === 1 && (!control || event.getModifierState("AltGraph"))) openCell(key);
  else return;
  event.preventDefault();
  event.stopPropagation();
});

/** The row and column of a cell. A row's number counts as its first cell. @param {Element | null} target */
export function placeOf(target) {
  const cell = target?.closest("#grid-body [role=row] > *");
  const row = cell?.parentElement;
  return cell && row ? [Number(row.dataset.key), [...row.children].indexOf(cell) - 1] : null;
}

grid.addEventListener("pointerdown", (press) => {
  const place = placeOf(/** @type {Element} */ (press.target));
  if (!place || press.button) return;
  closeCell(true);
  moveTo(place[0], place[1], press.shiftKey);
  /** @param {PointerEvent} event */
  const extend = ({ clientX, clientY }) => {
    const over = placeOf(document.elementFromPoint(clientX, clientY));
    if (over) moveTo(over[0], over[1], true);
  };
  track(press, extend, () => {});
});
grid.addEventListener("dblclick", ({ target }) => placeOf(/** @type {Element} */ (target)) && openCell());
grid.addEventListener("click", ({ target }) => {
  const { column } = /** @type {HTMLElement} */ (target).dataset;
  if (column) edit("remove-column", { column });
});

/** @type {(name: "copy" | "cut" | "paste", use: (data: DataTransfer) => unknown) => void} */
function onClipboard(name, use) {
  document.addEventListener(name, (event) => {
    if (document.activeElement !== grid || !event.clipboardData || !table().columns.length) return;
    event.preventDefault();
    use(event.clipboardData);
  });
}
onClipboard("copy", (data) => data.setData("text/plain", formatCells(selectedCells())));
onClipboard("cut", (data) => [data.setData("text/plain", formatCells(selectedCells())), fillSelection("")]);
onClipboard("paste", (data) => {
  const values = parseCells(data.getData("text/plain"));
  const titles = table()
    .columns.slice(block().columns[0])
    .map(({ title }) => title.toLowerCase());
  const hasHeader = values.length > 1 && values[0].every((cell, at) => cell.trim().toLowerCase() === titles[at]);
  if (hasHeader) toast("The first line repeats the headers, so it was left out.");
  if (!data.types.includes("text/plain")) return;
  if (values.flat().length === 1) fillSelection(values[0][0]);
  else setCells(block().rows[0], block().columns[0], values.slice(Number(hasHeader)));
});

$("#add-row").onclick = () => edit("add-row");
$("#remove-rows").onclick = () => {
  const [first, last] = block().rows;
  edit("remove-rows", { rows: Array.from({ length: last - first + 1 }, (_, at) => first + at) });
};
$("#add-column").onclick = async () => {
  const title = await askName("Name the new column", `column ${table().columns.length + 1}`);
  if (title && (await edit("add-column", { title }))) moveTo(cursor.row, Infinity);
};
$("#pull").onclick = async () => {
  $("#pull").toggleAttribute("disabled", true);
  const reply = await post("/pull", { place: focus.place }).catch(report);
  $("#pull").toggleAttribute("disabled", false);
  await refresh().catch(report);
  if (reply)
    dialog("The sheet was pulled", () => reply.lines.map((/** @type {string} */ line) => html("p", {}, line)), "Close");
};

/** @param {number} height */
function resize(height) {
  focus.rowsHeight = clamp(height, 44, innerHeight - 260);
  $("#rows").style.setProperty("--height", `${focus.rowsHeight}px`);
}
$("#rows-grip").onpointerdown = (press) => {
  const height = $("#rows").offsetHeight + $("#problems").offsetHeight;
  track(
    press,
    ({ clientY }) => resize(height + press.clientY - clientY),
    () => {},
  );
};
$("#rows-grip").onkeydown = ({ key }) => resize(focus.rowsHeight + ({ ArrowUp: 28, ArrowDown: -28 }[key] ?? 0));
resize(focus.rowsHeight);
// The list of problems takes its room from the rows first, so that the piece keeps its size.
new ResizeObserver(() => $("#rows").style.setProperty("--problems", `${$("#problems").offsetHeight}px`)).observe(
  $("#problems"),
);

onRedraw(() => {
  const { file, locked, pulled, rows, columns } = table();
  $("#rows-note").textContent =
    locked || (file ? `${plural(rows.length, "row")} in ${file}` : "It is one piece. Add rows to make several.");
  $("#rows-note").title = $("#rows-note").textContent;
  $("#rows").classList.toggle("bare", !columns.length);
  $("#pull").hidden = !pulled;
  for (const button of ["#add-row", "#add-column", "#remove-rows"]) $(button).hidden = Boolean(locked);
  $("#remove-rows").toggleAttribute("disabled", rows.length < 2);
});
