// What can be done to the selected nodes, for the menus and the keys alike.

import { menu } from "./dialogs.js";
import { chooseArt, library } from "./pickers.js";
import { edit, upload } from "./saving.js";
import { childrenOf, focus, indexOf, known, parentOf, select, selected } from "./state.js";

/** @import { MenuItem } from "./dialogs.js" */

const SHAPES = { Rectangle: "rect", Circle: "circle", Star: "star", Line: "line" };

/** A new node goes into the selected group, or else just over the selected node. */
function insertionPoint() {
  const layer = selected();
  if (!layer) return { into: "" };
  if (layer.holds && layer.kind !== "use") return { into: layer.address };
  return layer.free
    ? { into: parentOf(layer.address) }
    : { into: parentOf(layer.address), index: indexOf(layer.address) + 1 };
}

/** @type {(kind: string, value?: string) => Promise<boolean>} */
const add = (kind, value) => edit("add-node", { kind, value, ...insertionPoint() });

/** @type {(near: Element) => MenuItem[]} */
export function addActions(near) {
  /** @param {"image" | "icon"} kind */
  const art = (kind) => () =>
    chooseArt(
      near,
      kind,
      (name) => add(kind, name),
      (file) => upload(file, { key: kind, ...insertionPoint() }),
    );
  const others = Object.entries(known.schema.nodes).filter(
    ([kind]) => !["text", "image", "icon", "shape"].includes(kind),
  );
  /** @type {Record<string, () => Promise<string[]>>} kinds that show something else, and what they can name */
  const named = {
    use: async () => [...known.design.game.templates, ...(await library()).templates],
    piece: async () => known.design.components.map(({ name }) => name).filter((name) => name !== focus.place.component),
  };
  /** @param {string} kind */
  const chooseName = async (kind) =>
    menu(near, ["Which one?", ...(await named[kind]()).map((label) => ({ label, run: () => add(kind, label) }))]);
  /** @param {boolean} holds */
  const kinds = (holds) =>
    others
      .filter(([, node]) => node.holds === holds)
      .map(([kind, { about }]) => ({
        label: kind,
        hint: about,
        run: () => (kind in named ? chooseName(kind) : add(kind)),
      }));
  return [
    { label: "Text", run: () => add("text") },
    { label: "Picture…", run: art("image") },
    { label: "Icon…", run: art("icon") },
    ...Object.entries(SHAPES).map(([label, shape]) => ({ label, run: () => add("shape", shape) })),
    "Groups",
    ...kinds(true),
    "More",
    ...kinds(false),
  ];
}

const layers = () => ({ layers: focus.selection });

export const duplicate = () => edit("duplicate-nodes", layers());
export const remove = () => edit("delete-nodes", layers());
export const group = (kind = "layers") => edit("group", { ...layers(), kind });
export const ungroup = () => edit("ungroup", { layer: selected()?.address });
export const selectParent = () => select(parentOf(selected()?.address ?? "") || undefined);

/** Moves it one place earlier or later among its siblings. @param {number} step */
export function reorder(step) {
  const { address = "" } = selected() ?? {};
  const index = indexOf(address) + (step > 0 ? 2 : -1);
  if (address && index >= 0 && index <= childrenOf(parentOf(address)).length) {
    edit("move-node", { layer: address, into: parentOf(address), index });
  }
}

/** @returns {MenuItem[]} */
export function nodeActions() {
  const layer = selected();
  const disabled = !layer;
  return [
    { label: "Duplicate", hint: "Ctrl D", disabled, run: duplicate },
    { label: "Delete", hint: "Del", disabled, run: remove },
    { label: "Bring forward", hint: "]", disabled, run: () => reorder(1) },
    { label: "Send backward", hint: "[", disabled, run: () => reorder(-1) },
    "Group",
    { label: "Group as layers", hint: "Ctrl G", disabled, run: () => group() },
    { label: "Group as a row", disabled, run: () => group("row") },
    { label: "Group as a column", disabled, run: () => group("column") },
    { label: "Ungroup", hint: "Ctrl Shift G", disabled: !layer?.children.length || layer.kind === "use", run: ungroup },
    { label: "Select its group", hint: "Esc", disabled: !parentOf(layer?.address ?? ""), run: selectParent },
  ];
}
