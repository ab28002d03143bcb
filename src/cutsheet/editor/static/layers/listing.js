// Which layers the list shows, and in what order: the topmost first, but a row's or a column's as they are seen.

import { everyLayer, isAmong, isInFlow, scene } from "../canvas/scene.js";
import { design, select } from "../core/design.js";
import { memo } from "../core/dom.js";
import { change, slice, watch } from "../core/store.js";

/** @import { Layer, Scene } from "../canvas/foreseeing.js" */

/**
 * @typedef {{ layer: Layer, depth: number }} Line
 * @typedef {{ line: string, where: "above" | "below" | "into", depth: number }} Drop where a dragged layer would go
 */

export const list = slice(
  "layers",
  {
    /** @type {Record<string, boolean>} the groups that the user has folded or unfolded */
    folded: {},
    /** where a range of selected layers starts */
    anchor: "",
    renaming: "",
    /** @type {Drop | null} */
    drop: null,
  },
  ["folded"],
);

/** Whether its children are listed as they are written. @param {Layer} group */
export const keepsOrder = ({ arranges, children }) => Boolean(arranges) || children.some(isInFlow);

/** @param {Layer} group */
export const listedChildren = (group) => (keepsOrder(group) ? group.children : group.children.toReversed());

const linesOf = memo((/** @type {Scene} */ layers, /** @type {unknown} */ _folded) => {
  /** @type {(group: Layer, depth: number) => Line[]} */
  const under = (group, depth) =>
    listedChildren(group).flatMap((layer) => [{ layer, depth }, ...(isOpen(layer) ? under(layer, depth + 1) : [])]);
  return under(/** @type {Layer} */ (layers.get("")), 0);
});

export const lines = () => linesOf(scene(), list.folded);

/** The one that the keys go on from. */
export const currentId = () => design.selection.at(-1) ?? "";

/** A template that is one layer among others starts folded. @param {Layer} layer */
export const isOpen = ({ id, kind, parent, children }) =>
  children.length > 0 && !(list.folded[id] ?? (kind === "use" && parent?.children.length !== 1));

/** What is selected stays in sight, so a group that is folded over it is selected in its place. @type {(group: Layer, shut: boolean) => void} */
export function fold({ id }, shut) {
  change(list, { folded: { ...list.folded, [id]: shut } });
  const outside = design.selection.filter((other) => !isAmong(scene().get(other) ?? null, [id]));
  if (shut && outside.length < design.selection.length) select([...outside, id]);
}

/** @param {string} id */
export function selectOne(id) {
  change(list, { anchor: id });
  select([id]);
}

/** @param {string} id */
export function selectRangeTo(id) {
  const ids = lines().map(({ layer }) => layer.id);
  const anchor = design.selection.includes(list.anchor) ? list.anchor : currentId();
  const [from, to] = [ids.indexOf(anchor), ids.indexOf(id)];
  if (from < 0) return selectOne(id);
  change(list, { anchor });
  select(from <= to ? ids.slice(from, to + 1) : ids.slice(to, from + 1).reverse());
}

/** @param {string[]} selection */
function unfoldTo(selection) {
  const parents = selection.map((id) => scene().get(id)?.parent ?? null);
  const shut = everyLayer().filter((group) => group.children.length && !isOpen(group));
  const hiding = shut.filter(({ id }) => parents.some((parent) => isAmong(parent, [id])));
  const opened = Object.fromEntries(hiding.map(({ id }) => [id, false]));
  if (hiding.length) change(list, { folded: { ...list.folded, ...opened } });
}

watch(() => design.selection, unfoldTo);
