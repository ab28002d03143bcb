// The menus of the selection, and of a layer's links.

import { design, select } from "../core/design.js";
import { menu } from "../core/dialogs.js";
import { startRenaming } from "../layers/naming.js";
import { grouping, ordering } from "./actions.js";
import { canPaste, copyFromMenu, pasteFromMenu } from "./clipboard.js";
import { duplicate, openLayer, remove, selectAll, selectParents, toggleFlag, unlink } from "./commands.js";
import { everyLayer, loneSelected, scene, selected } from "./scene.js";

/** @import { MenuItem, Near } from "../core/dialogs.js" */
/** @import { Action } from "./actions.js" */
/** @import { Layer } from "./foreseeing.js" */

/** @type {(action: Action) => MenuItem} */
const itemOf = ({ label, keys, disabled, run }) => ({ label, hint: keys, disabled, run });

/** @param {string} id */
const nameOf = (id) => scene().get(id)?.name ?? "another layer";

/** Each link that it has, or that leads to it, in words. @param {Layer} layer */
export function linksOf(layer) {
  const own = layer.links.map(({ label, target }) => ({
    from: layer,
    other: target,
    words: `${label} ${nameOf(target)}`,
  }));
  const followers = everyLayer().filter(({ links }) => links.some(({ target }) => target === layer.id));
  return [...own, ...followers.map((from) => ({ from, other: from.id, words: `${from.name} follows it` }))];
}

/** @type {(near: Near, layer: Layer) => void} */
export function linkMenu(near, layer) {
  const links = linksOf(layer);
  const linked = [...new Set(links.map(({ from }) => from))];
  menu(near, [
    "Links",
    ...links.map(({ words, other }) => ({ label: words, hint: "Select", run: () => select([other]) })),
    "Leave it where it is",
    ...linked.map((from) => ({ label: `Unlink ${from.name}`, run: () => unlink(from) })),
  ]);
}

/** @type {(layer: Layer) => MenuItem[]} */
const loneItems = (layer) => [
  ...(layer.kind === "text" ? [{ label: "Edit the text", hint: "Enter", run: () => openLayer(layer) }] : []),
  ...(layer.framing ? [{ label: "Frame the picture", hint: "Enter", run: () => openLayer(layer) }] : []),
  { label: "Rename", run: () => startRenaming(layer) },
  ...(layer.links.length ? [{ label: "Unlink", run: () => unlink(layer) }] : []),
];

/** @returns {MenuItem[]} */
function selectionItems() {
  const [layers, lone] = [selected(), loneSelected()];
  const paste = { label: "Paste", hint: "Ctrl+V", disabled: !canPaste(), run: pasteFromMenu };
  if (!layers.length) return [paste, { label: "Select all", hint: "Ctrl+A", run: selectAll }];
  const [isHidden, isLocked] = [layers.every(({ hidden }) => hidden), layers.every(({ locked }) => locked)];
  return [
    ...(lone ? loneItems(lone) : []),
    { label: "Cut", hint: "Ctrl+X", run: () => copyFromMenu("cut") },
    { label: "Copy", hint: "Ctrl+C", run: () => copyFromMenu("copy") },
    paste,
    { label: "Duplicate", hint: "Ctrl+D", run: duplicate },
    { label: "Delete", hint: "Del", run: remove },
    { label: isHidden ? "Show" : "Hide", hint: "Shift+H", run: () => toggleFlag("hidden") },
    { label: isLocked ? "Unlock" : "Lock", hint: "Shift+L", run: () => toggleFlag("locked") },
    "Arrange",
    ...[...ordering(), ...grouping()].filter(({ disabled }) => !disabled).map(itemOf),
    ...(layers.some(({ parent }) => parent?.id)
      ? [{ label: "Select its group", hint: "Esc", run: selectParents }]
      : []),
  ];
}

/** `stack` is what lies at the pointer. @type {(near: Near, stack?: Layer[]) => void} */
export function layerMenu(near, stack = []) {
  const others = stack.filter(({ id }) => !design.selection.includes(id));
  const choices = others.map(({ id, name }) => ({ label: name, run: () => select([id]) }));
  const beneath = { label: "Select another here…", hint: "Alt+click", run: () => menu(near, ["Select", ...choices]) };
  menu(near, [...(choices.length ? [beneath] : []), ...selectionItems()]);
}

/**
 * A Mac asks for the menu while the button is still down, and its release would close the menu again.
 * @type {(event: MouseEvent, open: () => void) => void}
 */
export function afterRelease(event, open) {
  if (!event.buttons) return open();
  addEventListener("pointerup", () => setTimeout(open), { once: true });
}
