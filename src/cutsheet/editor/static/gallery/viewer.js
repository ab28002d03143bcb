// The viewer, which enlarges one piece or sheet. It covers only the view, so the list of problems stays in sight.

import { clamp } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { go } from "../core/design.js";
import { h } from "../core/dom.js";
import { track } from "../core/pointer.js";
import { change, slice, watch } from "../core/store.js";
import { enlarge, openView, view } from "../core/view.js";
import { cellAt, neighbour, spotOf } from "./grid.js";
import { lineButtons, looks, toggleButton } from "./looks.js";
import { stage } from "./stage.js";

/** @import { Board } from "./board.js" */
/** @import { Cell } from "./grid.js" */

const STEP = 1.5;
const MOST = STEP ** 5;
const MARGIN = 20;
const PAN = 80; // pixels for each press of an arrow
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const viewer = slice("viewer", { zoom: 1, width: 0, height: 0 });

const holder = () => document.getElementById("viewer-picture");

/** @param {Board} board */
export const enlargedCell = (board) => (view.name === board.name ? cellAt(board.grid, view.enlarged) : null);

/** Keeps the viewer on its tile as tiles come and go, and gives that tile the focus on closing. @param {Board} board */
export function followEnlarged(board) {
  /** @type {typeof view.enlarged} */
  let last = null;
  watch(board.sections, (sections) => {
    if (!view.enlarged || view.name !== board.name || !sections.length) return;
    const cell = enlargedCell(board);
    enlarge(cell && spotOf(cell));
  });
  watch(
    () => view.enlarged,
    (spot) => {
      if (!spot && last && view.name === board.name) board.focus(cellAt(board.grid, last));
      last = view.name === board.name ? spot : null;
    },
  );
}

/** Zooms by so many steps, and keeps a point of the screen where it is. @type {(steps: number, at?: MouseEvent) => void} */
function magnify(steps, at) {
  const [frame, picture] = [holder(), holder()?.firstElementChild];
  if (!frame || !picture) return;
  const [box, before] = [frame.getBoundingClientRect(), picture.getBoundingClientRect()];
  const [x, y] = at ? [at.clientX, at.clientY] : [box.left + box.width / 2, box.top + box.height / 2];
  change(viewer, { zoom: clamp(viewer.zoom * STEP ** steps, 1, MOST) });
  queueMicrotask(() => {
    const after = picture.getBoundingClientRect();
    const grown = after.width / before.width;
    frame.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  });
}

/** @type {(board: Board, cell: Cell, way: number) => Cell | null} */
const beside = (board, cell, way) => neighbour(board.grid, cell, way < 0 ? "ArrowLeft" : "ArrowRight");

/** @type {(board: Board, cell: Cell, way: number) => void} */
function turn(board, cell, way) {
  const next = beside(board, cell, way);
  if (next) enlarge(spotOf(next));
}

/** Returns whether the key was the viewer's. @type {(board: Board, cell: Cell, key: string) => boolean} */
export function viewerKey(board, cell, key) {
  const [x, y] = ARROWS[key] ?? [0, 0];
  if (key in ARROWS && viewer.zoom > 1.001) holder()?.scrollBy(x * PAN, y * PAN);
  else if (key in ARROWS) turn(board, cell, x + y);
  else if (key === "PageUp" || key === "PageDown") turn(board, cell, key === "PageUp" ? -1 : 1);
  else if (["+", "=", "-"].includes(key)) magnify(key === "-" ? -1 : 1);
  else if (key === "0") magnify(-Infinity);
  else if (key === "Escape") enlarge(null);
  else return false;
  return true;
}

/** @param {HTMLElement} frame */
function mounted(frame) {
  const measure = () => change(viewer, { width: frame.offsetWidth, height: frame.offsetHeight });
  const sizes = new ResizeObserver(() => (frame.isConnected ? measure() : sizes.disconnect()));
  sizes.observe(frame, { box: "border-box" });
  change(viewer, { zoom: 1 });
  measure();
  frame.focus();
}

/** @param {PointerEvent & { currentTarget: HTMLElement }} press */
function onpointerdown(press) {
  const frame = press.currentTarget;
  const [left, top] = [frame.scrollLeft, frame.scrollTop];
  if (press.button || press.target === frame) return;
  track(press, (event) => frame.scrollTo(left + press.clientX - event.clientX, top + press.clientY - event.clientY));
}

/** @param {WheelEvent} event */
function onwheel(event) {
  event.preventDefault();
  magnify(-clamp(event.deltaY / 200, -1, 1), event);
}

/** The second click of a double click on a tile lands here too, and must not close it. @param {MouseEvent} event */
const onclick = ({ target, detail }) => target === holder() && detail === 1 && viewer.zoom === 1 && enlarge(null);

/** @param {Cell} cell */
function edit({ block: { section }, index }) {
  const { key, cut } = section.tiles[index];
  openView("design");
  go({ component: section.key, piece: key, side: looks.flip && !cut?.isBlank ? "back" : "front" });
}

/** @type {(board: Board, cell: Cell) => ReturnType<typeof h>} */
export function viewerView(board, cell) {
  const tile = cell.block.section.tiles[cell.index];
  const fitted = Math.max(Math.min(viewer.width - 2 * MARGIN, (viewer.height - 2 * MARGIN) * tile.aspect), 1);
  const picture = stage(tile, Math.floor(fitted * viewer.zoom), viewer.width > 0);
  const events = { mounted, onpointerdown, onwheel, onclick };
  /** @type {(label: string, keys: string, sign: string, run: () => void, isAtEnd: boolean) => ReturnType<typeof h>} */
  const button = (label, keys, sign, run, isAtEnd) =>
    h("button", { "aria-label": label, title: `${label} (${keys})`, "aria-disabled": isAtEnd, onclick: run }, sign);
  return h(
    "section",
    { id: "viewer", role: "dialog", "aria-labelledby": "viewer-name" },
    h(
      "div",
      { id: "viewer-picture", tabindex: 0, role: "img", "aria-label": tile.name, ...events },
      h("div", { key: `${cell.block.section.key}/${tile.key}` }, picture),
    ),
    h(
      "footer",
      {},
      h(
        "div",
        { class: "about", "aria-live": "polite" },
        h("h2", { id: "viewer-name" }, tile.name),
        h("p", { id: "viewer-facts" }, tile.facts().join(" · ")),
      ),
      h(
        "div",
        { class: "group" },
        button("Previous", "Page Up", "←", () => turn(board, cell, -1), !beside(board, cell, -1)),
        button("Next", "Page Down", "→", () => turn(board, cell, 1), !beside(board, cell, 1)),
      ),
      h(
        "div",
        { class: "group" },
        button("Zoom out", "-", "−", () => magnify(-1), viewer.zoom <= 1),
        button("Zoom in", "+", "+", () => magnify(1), viewer.zoom >= MOST),
      ),
      tile.cut && [toggleButton("flip", "Show the other side (F)", "Flip"), lineButtons()],
      tile.cut && welcome.editing && h("button", { class: "primary", onclick: () => edit(cell) }, "Edit"),
      h("button", { id: "close", onclick: () => enlarge(null) }, "Close"),
    ),
  );
}
