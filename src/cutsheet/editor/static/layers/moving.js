// Reorders and regroups layers in the list, by a drag or by the keys.

import { restack } from "../canvas/commands.js";
import { movedInto } from "../canvas/gestures.js";
import { idsOf, isAmong, selected } from "../canvas/scene.js";
import { isSameFace } from "../canvas/state.js";
import { clamp } from "../core/common.js";
import { here } from "../core/design.js";
import { track } from "../core/pointer.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { isOpen, keepsOrder, lines, list, listedChildren } from "./listing.js";

/** @import { Edit } from "../messages.js" */
/** @import { Layer } from "../canvas/foreseeing.js" */
/** @import { Drop } from "./listing.js" */
/** @typedef {{ drop: Drop, parent: Layer, slot: number }} Landing `slot` counts the parent's children as listed */

const INDENT = 12; // pixels, as in the style sheet
const EDGE_SCROLL = { everyMs: 30, band: 20, most: 14 };

/** @type {(layer: Layer, offset: number) => { parent: Layer, slot: number }} */
function beside(layer, offset) {
  const parent = /** @type {Layer} */ (layer.parent);
  return { parent, slot: listedChildren(parent).indexOf(layer) + offset };
}

/** Below a group's last line, the further left the pointer is, the more groups it leaves. @type {(layer: Layer, depth: number, wanted: number) => Landing} */
function below(layer, depth, wanted) {
  let [outer, level] = [layer, depth];
  while (level > wanted && outer.parent?.parent && listedChildren(outer.parent).at(-1) === outer) {
    [outer, level] = [outer.parent, level - 1];
  }
  return { drop: { line: layer.id, where: "below", depth: level }, ...beside(outer, 1) };
}

/** @type {(event: PointerEvent, tree: Element) => Landing | undefined} */
function landingAt({ clientX, clientY }, tree) {
  const [first, { left, right }] = [tree.firstElementChild?.getBoundingClientRect(), tree.getBoundingClientRect()];
  if (!first || !lines().length || clientX > right + 40) return undefined;
  const position = Math.max((clientY - first.top) / first.height, 0);
  const at = Math.min(Math.floor(position), lines().length - 1);
  const [{ layer, depth }, share] = [lines()[at], position - at];
  if (share > 1) return below(layer, depth, 0);
  if (share < (layer.holds ? 0.3 : 0.5))
    return { drop: { line: layer.id, where: "above", depth }, ...beside(layer, 0) };
  if (layer.holds && share < 0.7) {
    return {
      drop: { line: layer.id, where: "into", depth },
      parent: layer,
      slot: keepsOrder(layer) ? layer.children.length : 0,
    };
  }
  if (isOpen(layer)) return { drop: { line: layer.id, where: "below", depth: depth + 1 }, parent: layer, slot: 0 };
  return below(layer, depth, Math.floor((clientX - left) / INDENT) - 2);
}

/** @type {(landing: Omit<Landing, "drop">, layers: string[]) => Edit | undefined} */
const editFor = ({ parent, slot }, layers) =>
  movedInto(parent, keepsOrder(parent) ? slot : parent.children.length - slot, layers);

/** @type {(press: PointerEvent, tree: Element, onClick: () => void) => void} */
export function dragLayers(press, tree, onClick) {
  const [layers, place] = [idsOf(selected()), here()];
  /** @type {PointerEvent | undefined} */
  let last;
  const landing = () => {
    const found = last && layers.length > 0 && isSameFace(place, here()) ? landingAt(last, tree) : undefined;
    return found && !isAmong(found.parent, layers) ? found : undefined;
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    last = event;
    const drop = landing()?.drop ?? null;
    if (JSON.stringify(drop) !== JSON.stringify(list.drop)) change(list, { drop });
  };
  const scrolling = setInterval(() => {
    if (!last) return;
    const { top, bottom } = tree.getBoundingClientRect();
    const beyond = last.clientY - clamp(last.clientY, top + EDGE_SCROLL.band, bottom - EDGE_SCROLL.band);
    tree.scrollBy(0, clamp(beyond / 2, -EDGE_SCROLL.most, EDGE_SCROLL.most));
    move(last);
  }, EDGE_SCROLL.everyMs);
  track(press, move, (how) => {
    const found = how === "drag" && landing();
    const edit = found && editFor(found, layers);
    clearInterval(scrolling);
    change(list, { drop: null });
    if (edit) submit(edit, { place, label: "A move in the list of layers" });
    if (how === "click") onClick();
  });
}

/** Up or down the list, which is not the same as forward or backward in a row or a column. @param {number} step */
export function moveBy(step) {
  const parent = selected()[0]?.parent;
  if (parent) restack(step > 0 === keepsOrder(parent) ? "forward" : "backward");
}

/** Out of its group, or into the group that is listed just above it. @param {number} step */
export function indentBy(step) {
  const [layers, [first]] = [idsOf(selected()), selected()];
  const parent = first?.parent;
  if (!parent) return;
  const siblings = listedChildren(parent);
  const above = siblings[siblings.findIndex(({ id }) => layers.includes(id)) - 1];
  const landing =
    step < 0 ? parent.parent && beside(parent, 1) : above?.holds && { parent: above, slot: above.children.length };
  const edit = landing && editFor(landing, layers);
  if (edit) submit(edit, { label: "A move in the list of layers" });
}
