// What the views of pieces and of sheets share: a sidebar, a board with its viewer, and their keys.

import { isTyping } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { dialogs } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { openView, view } from "../core/view.js";
import { cellAt, firstBelow, neighbour } from "./grid.js";
import { looks, zoomTo } from "./looks.js";
import { enlargedCell, followEnlarged, viewerKey, viewerView } from "./viewer.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Board } from "./board.js" */

/** @type {(board: Board, sidebar: Child, main: Child) => Child} */
export function browser(board, sidebar, main) {
  const cell = enlargedCell(board);
  const inert = Boolean(cell);
  const onclick = () => board.focus(firstBelow(board.grid, board.top));
  return h(
    "div",
    { class: "browser" },
    h("button", { class: "skip", inert, onclick }, `Skip to the ${board.name}`),
    h("aside", { class: "sidebar", inert }, sidebar),
    h("div", { class: "browsed", inert }, main),
    cell && viewerView(board, cell),
  );
}

/**
 * A board takes the keys that are pressed in its view or the header, or with the focus nowhere.
 * @param {Board} board
 * @param {(event: KeyboardEvent) => boolean} ownKey is asked first, and returns whether it took the key
 */
export function browse(board, ownKey = () => false) {
  followEnlarged(board);
  document.addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey } = event;
    const isInside = target === document.body || (target instanceof Element && target.closest(".browser, header"));
    const isFree = !(ctrlKey || metaKey || altKey || event.defaultPrevented || dialogs.open.length || dialogs.popover);
    if (view.name === board.name && isInside && isFree && (ownKey(event) || boardKey(board, event)))
      event.preventDefault();
  });
}

/** @type {(board: Board, event: KeyboardEvent) => boolean} */
function boardKey(board, event) {
  const [{ key }, enlarged] = [event, enlargedCell(board)];
  if (isTyping(event)) return false;
  if (enlarged) return viewerKey(board, enlarged, key);
  board.notePlace();
  if (["+", "=", "-"].includes(key)) zoomTo(looks.zoom + (key === "-" ? -1 : 1));
  else if (!welcome.editing && (key === "1" || key === "2")) openView(key === "1" ? "pieces" : "sheets");
  else return /^(Arrow|Home|End)/.test(key) && moveFocus(board, event);
  return true;
}

/** @type {(board: Board, event: KeyboardEvent) => boolean} */
function moveFocus(board, { key, target }) {
  if (!(target instanceof HTMLElement) || target instanceof HTMLInputElement) return false;
  const section = target.matches(".tile") ? target.closest("section")?.dataset.key : undefined;
  const from = section === undefined ? null : cellAt(board.grid, { section, key: target.dataset.key ?? "", index: 0 });
  if (!from && key !== "ArrowRight") return false;
  board.focus(from ? neighbour(board.grid, from, key) : firstBelow(board.grid, board.top));
  return true;
}
