// Finds the way among the tiles: by arrow keys, and back to the same place after a zoom, an edit or a reload.

import { $, $$ } from "./dom.js";
import { view } from "./view.js";

/** @import { Spot } from "./view.js" */

export const tiles = () => $$("main .tile").filter((node) => node.offsetParent);

/** @type {(tile: HTMLElement) => Spot} */
export function spotOf(tile) {
  const section = /** @type {HTMLElement} */ (tile.closest("section"));
  return { section: section.dataset.key ?? "", key: tile.dataset.key ?? "", index: $$(".tile", section).indexOf(tile) };
}

/** The tile of that name, or the one that has taken its place. @param {Spot} spot */
export function tileAt({ section, key, index }) {
  const holder = $$("main section[data-key]").find((node) => node.offsetParent && node.dataset.key === section);
  const all = holder ? $$(".tile", holder) : [];
  const tile = all.find((node) => node.dataset.key === key) ?? all[Math.min(index, all.length - 1)];
  return tile?.offsetParent ? tile : undefined;
}

function firstOnScreen() {
  const below = $("header").getBoundingClientRect().bottom;
  return tiles().find((node) => {
    const { top, height } = node.getBoundingClientRect();
    return top + height / 2 > below;
  });
}

let restoredTo = -1; // a scroll of our own making is no new place

/** Call before drawing the tiles: the event of a scroll may still be on its way. */
export function notePlace() {
  const tile = scrollY === restoredTo ? undefined : firstOnScreen();
  if (!tile) return;
  view.places[view.name] = scrollY ? { ...spotOf(tile), top: tile.getBoundingClientRect().top } : undefined;
  restoredTo = -1;
}

/** Call after drawing the tiles. */
export function restorePlace() {
  const place = view.places[view.name];
  const tile = place && tileAt(place);
  if (place && tile) scrollBy(0, tile.getBoundingClientRect().top - place.top);
  else if (!place) scrollTo(0, 0);
  restoredTo = scrollY;
}

addEventListener("scroll", notePlace);

/** Tab reaches one tile of each section, and the arrow keys reach the rest. */
export function keepTabStops() {
  for (const group of $$("main .tiles")) {
    const visible = $$(".tile:not([hidden])", group);
    const focused = visible.find((node) => node === document.activeElement);
    const stop = focused ?? visible.find((node) => node.tabIndex === 0) ?? visible[0];
    for (const node of $$(".tile", group)) node.tabIndex = node === stop ? 0 : -1;
  }
}

/** @type {(from: HTMLElement, arrow: string) => HTMLElement | undefined} */
export function neighbour(from, arrow) {
  const all = tiles();
  const at = all.indexOf(from);
  if (arrow === "ArrowLeft" || arrow === "ArrowRight") return all[at + (arrow === "ArrowLeft" ? -1 : 1)];
  const here = from.getBoundingClientRect();
  const onward = (arrow === "ArrowUp" ? all.slice(0, at).reverse() : all.slice(at + 1))
    .slice(0, 200)
    .map((node) => ({ node, box: node.getBoundingClientRect() }))
    .filter(({ box }) => Math.abs(box.top - here.top) > 1);
  const row = onward.filter(({ box }) => Math.abs(box.top - onward[0].box.top) < 1);
  /** @param {{ box: DOMRect }} tile */
  const distance = ({ box }) => Math.abs(box.left + box.right - here.left - here.right);
  return row.sort((a, b) => distance(a) - distance(b))[0]?.node;
}

/** Follows an arrow key. Returns whether it was for us. @param {string} arrow */
export function moveFocus(arrow) {
  const from = /** @type {HTMLElement | null | undefined} */ (document.activeElement?.closest(".tile"));
  if (!from && arrow !== "ArrowRight") return false;
  (from ? neighbour(from, arrow) : firstOnScreen())?.focus();
  keepTabStops();
  return true;
}
