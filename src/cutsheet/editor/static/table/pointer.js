// Clicks, drags and drops in the grid.

import { track } from "../core/pointer.js";
import { dropPictures, renameColumn } from "./actions.js";
import { extendTo, focusGrid, moveTo, selectColumns, selectRows } from "./cursor.js";
import { closeCell, openCell } from "./editing.js";
import { fitWidth, positionAt, scrollTo, setWidth, widths } from "./measures.js";
import { cellMenu, columnMenu, rowMenu } from "./menus.js";
import { block, cellAt, corners, cursor, sheet, table } from "./state.js";

/** @typedef {MouseEvent & { target: Element }} GridEvent */

/** The role of what was pressed. @param {GridEvent} event */
const partOf = ({ target }) => target.closest("[role=gridcell], [role$=header]")?.getAttribute("role");

/** @type {(event: GridEvent) => import("./state.js").Position} */
function pressedAt(event) {
  const position = positionAt(event);
  const row = event.target.closest("[data-row]")?.getAttribute("data-row") ?? "";
  return { ...position, down: sheet().places.get(row) ?? position.down };
}

/** Selects what was pressed, and gives the function that goes on to another place. @param {GridEvent} press */
function startSelecting(press) {
  const [part, at] = [partOf(press), pressedAt(press)];
  const from = press.shiftKey ? corners()[0] : at;
  /** @type {(to: import("./state.js").Position) => void} */
  let extend = extendTo;
  if (part === "rowheader") {
    if (!press.shiftKey) moveTo({ down: at.down, across: 0 });
    extend = (to) => [selectRows(from.down, to.down), scrollTo(cellAt(to), false)];
  } else if (part === "columnheader" && press.target.closest("[data-column]")) {
    if (!press.shiftKey) moveTo({ down: cursor().down, across: at.across });
    extend = (to) => selectColumns(from.across, to.across);
  } else if (part === "columnheader") extend = () => selectColumns(0, Infinity);
  else if (!press.shiftKey) moveTo(at);
  if (part !== "gridcell" || press.shiftKey) extend(at);
  return extend;
}

/** @param {GridEvent} event */
function isInSelection(event) {
  const [{ down, across }, { top, bottom, left, right }] = [pressedAt(event), block()];
  return down >= top && down <= bottom && (partOf(event) === "rowheader" || (across >= left && across <= right));
}

/** @param {PointerEvent & GridEvent} press */
function onpointerdown(press) {
  if (press.target.closest("#cell-editor")) return;
  closeCell();
  if (!partOf(press) || press.button || press.target.closest("button")) return;
  if (press.target.matches(".edge")) return resize(press);
  const extend = startSelecting(press);
  track(press, (event) => extend(positionAt(event)));
}

/** @param {PointerEvent & GridEvent} press */
function resize(press) {
  const across = acrossOf(press);
  const [{ name }, width] = [sheet().columns[across], widths()[across]];
  const move = (/** @type {PointerEvent} */ { clientX }) => setWidth(name, width + clientX - press.clientX);
  track(press, move, (how) => how === "cancel" && setWidth(name, width));
}

/** @param {GridEvent} event */
function acrossOf({ target }) {
  const column = target.closest("[data-column]")?.getAttribute("data-column");
  return sheet().columns.findIndex(({ name }) => name === column);
}

/** @param {GridEvent} event */
function ondblclick(event) {
  const [part, across] = [partOf(event), acrossOf(event)];
  if (part === "gridcell") openCell();
  else if (event.target.matches(".edge")) fitWidth(across);
  else if (across >= 0 && !event.target.closest("button")) renameColumn(sheet().columns[across]);
}

/** @param {GridEvent} event */
function oncontextmenu(event) {
  const [part, point, isByKey] = [
    partOf(event),
    { x: event.clientX, y: event.clientY },
    event.target.id === "cell-editor",
  ];
  if (table.editing || !sheet().columns.length || !(part || isByKey)) return;
  event.preventDefault();
  if (isByKey) return cellMenu(document.getElementById("cursor-cell") ?? event.target);
  if (part !== "columnheader" && !isInSelection(event)) startSelecting(event);
  /** @type {() => unknown} */
  const show = () => {
    if (part === "columnheader") return acrossOf(event) >= 0 && columnMenu(point, acrossOf(event));
    return (part === "rowheader" ? rowMenu : cellMenu)(point);
  };
  // A menu that opens while the button is down would be dismissed when it comes up.
  if (event.buttons) addEventListener("pointerup", () => setTimeout(show), { once: true });
  else show();
}

/** The keys stay with the grid's text box. @param {GridEvent} event */
function onmousedown(event) {
  if (event.target.closest("#cell-editor")) return;
  if (partOf(event)) event.preventDefault();
  focusGrid();
}

/** @param {DragEvent & GridEvent} event */
function ondragover(event) {
  if (!event.dataTransfer?.types.includes("Files") || partOf(event) !== "gridcell") return;
  event.preventDefault();
  event.stopPropagation();
  const at = pressedAt(event);
  if (at.down !== cursor().down || at.across !== cursor().across) moveTo(at);
}

/** @param {DragEvent & GridEvent} event */
function ondrop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length || partOf(event) !== "gridcell") return;
  event.preventDefault();
  event.stopPropagation();
  closeCell();
  dropPictures(files, pressedAt(event));
}

export const pointerListeners = { onpointerdown, onmousedown, ondblclick, oncontextmenu, ondragover, ondrop };
