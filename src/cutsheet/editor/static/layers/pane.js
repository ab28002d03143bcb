// The list of layers.

import { toggleFlag } from "../canvas/commands.js";
import { boundsOf } from "../canvas/geometry.js";
import { ICONS, iconButton, kindPath } from "../canvas/icons.js";
import { sharedKey } from "../canvas/keys.js";
import { afterRelease, layerMenu, linkMenu, linksOf } from "../canvas/menus.js";
import { isHidden, isLocked, loneSelected, scene, toggleSelected } from "../canvas/scene.js";
import { focusCanvas, hover } from "../canvas/state.js";
import { bringIntoView } from "../canvas/viewport.js";
import { icon, isTyping, keyName } from "../core/common.js";
import { design, select } from "../core/design.js";
import { h, memo } from "../core/dom.js";
import { watch } from "../core/store.js";
import { typing } from "../core/typing.js";
import { currentId, fold, isOpen, lines, list, listedChildren, selectOne, selectRangeTo } from "./listing.js";
import { dragLayers, indentBy, moveBy } from "./moving.js";
import { focusList, nameBox, startRenaming, stopRenaming } from "./naming.js";

/** @import { PlaceView } from "../messages.js" */
/** @import { Layer } from "../canvas/foreseeing.js" */
/** @import { Line } from "./listing.js" */

/** @param {string} id */
const lineOf = (id) => document.getElementById(`layer-${id}`);

/** @param {Event} event */
const layerAt = ({ target }) =>
  scene().get((target instanceof Element && target.closest("[data-layer]")?.getAttribute("data-layer")) || "none");

/** @param {Event} event */
const isOnControl = ({ target }) => target instanceof Element && target.closest("button, input") !== null;

/** The list itself keeps the focus, and has keys for all of these. @type {(path: string, label: string, className: string, run: (button: Element) => void) => ReturnType<typeof h>} */
function lineButton(path, label, className, run) {
  /** @param {MouseEvent & { currentTarget: Element }} event */
  const onclick = ({ currentTarget }) => {
    focusList();
    run(currentTarget);
  };
  return iconButton(path, label, { class: className, tabindex: -1, onclick });
}

/** A folded group shows the problems of what it holds. @type {(layer: Layer, isShut?: boolean) => Layer["problems"]} */
const problemsOf = (layer, isShut = !isOpen(layer)) => [
  ...layer.problems,
  ...(isShut ? layer.children.flatMap((child) => problemsOf(child, true)) : []),
];

/** @param {Layer} layer */
function badges(layer) {
  const [{ hidden, locked }, problems] = [layer, problemsOf(layer)];
  const links = linkedIds(scene()).has(layer.id) ? linksOf(layer).map(({ words }) => words) : [];
  const severity = problems.some(({ severity }) => severity === "error") ? "error" : "warning";
  const told = problems.map(({ message }) => message).join("\n");
  const toggle = (/** @type {"hidden" | "locked"} */ flag) => () => toggleFlag(flag, [layer]);
  return [
    problems.length > 0 && h("i", { class: ["dot", severity], role: "img", "aria-label": told, title: told }),
    links.length > 0 && lineButton(ICONS.link, `Links: ${links.join("; ")}`, "tied", (near) => linkMenu(near, layer)),
    lineButton(
      ICONS[locked ? "locked" : "unlocked"],
      locked ? "Unlock" : "Lock",
      locked ? "on" : "off",
      toggle("locked"),
    ),
    lineButton(ICONS[hidden ? "hidden" : "shown"], hidden ? "Show" : "Hide", hidden ? "on" : "off", toggle("hidden")),
  ];
}

const linkedIds = memo(
  (/** @type {Map<string, Layer>} */ layers) =>
    new Set([...layers.values()].flatMap(({ id, links }) => links.flatMap(({ target }) => [id, target]))),
);

/** @param {Line} line */
function lineView({ layer, depth }) {
  const { id, name, kind, children, boxes } = layer;
  const [drop, open] = [list.drop?.line === id ? list.drop : null, isOpen(layer)];
  const props = {
    key: id,
    id: `layer-${id}`,
    "data-layer": id,
    "data-drop": drop?.where,
    role: "treeitem",
    "aria-label": [name, isHidden(layer) && "hidden", isLocked(layer) && "locked"].filter(Boolean).join(", "),
    "aria-level": depth + 1,
    "aria-selected": design.selection.includes(id),
    "aria-expanded": children.length ? open : undefined,
    class: [(isHidden(layer) || !boxes.length) && "undrawn"],
    style: { "--depth": `${depth}`, "--drop-depth": `${drop?.depth ?? 0}` },
    title: boxes.length || isHidden(layer) ? name : `${name}\nIt is not drawn for this row.`,
  };
  return h(
    "div",
    props,
    children.length
      ? lineButton(ICONS.next, open ? "Fold" : "Unfold", "twist", () => fold(layer, open))
      : h("span", { class: "twist" }),
    icon(kindPath(kind)),
    list.renaming === id ? nameBox(layer) : [h("span", { class: "label" }, name), badges(layer)],
  );
}

/** @param {PointerEvent & { currentTarget: Element }} press */
function onpointerdown(press) {
  const layer = layerAt(press);
  if (press.button || isOnControl(press)) return;
  focusList();
  if (!layer) return void (press.offsetX < press.currentTarget.clientWidth && select([])); // and not on the scroll bar
  if (press.shiftKey) return selectRangeTo(layer.id);
  if (press.ctrlKey || press.metaKey) return toggleSelected(layer.id);
  if (!design.selection.includes(layer.id)) selectOne(layer.id);
  dragLayers(press, press.currentTarget, () => selectOne(layer.id));
}

/** @param {MouseEvent} event */
function ondblclick(event) {
  const layer = layerAt(event);
  if (layer && !isOnControl(event)) startRenaming(layer);
}

/** @param {MouseEvent} event */
function oncontextmenu(event) {
  const layer = layerAt(event);
  if (isTyping(event)) return;
  event.preventDefault();
  if (layer && !design.selection.includes(layer.id)) selectOne(layer.id);
  const near = (!layer && event.button !== 2 && lineOf(currentId())) || { x: event.clientX, y: event.clientY };
  afterRelease(event, () => layerMenu(near));
}

/** @type {(layer: Layer) => Record<string, (() => unknown) | undefined>} */
const keysFor = (layer) => ({
  ArrowLeft: () => (isOpen(layer) ? fold(layer, true) : layer.parent?.id && selectOne(layer.parent.id)),
  ArrowRight: () => (isOpen(layer) ? selectOne(listedChildren(layer)[0].id) : fold(layer, false)),
  "Alt ArrowUp": () => moveBy(-1),
  "Alt ArrowDown": () => moveBy(1),
  "Alt ArrowLeft": () => indentBy(-1),
  "Alt ArrowRight": () => indentBy(1),
  F2: () => startRenaming(layer),
});

/** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
function listKey(event) {
  const at = lines().findIndex(({ layer }) => layer.id === currentId());
  const last = lines().length - 1;
  const to = { ArrowUp: at < 0 ? last : Math.max(at - 1, 0), ArrowDown: Math.min(at + 1, last), Home: 0, End: last }[
    event.key
  ];
  const next = to === undefined || event.altKey ? undefined : lines()[to];
  if (next) return () => (event.shiftKey ? selectRangeTo : selectOne)(next.layer.id);
  if (event.key === "Enter") return focusCanvas;
  return (at < 0 ? undefined : keysFor(lines()[at].layer)[keyName(event)]) ?? sharedKey(event);
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const run = isTyping(event) ? undefined : listKey(event);
  if (!run) return;
  event.preventDefault();
  run();
}

/** @type {(...causes: unknown[]) => ReturnType<typeof h>} */
const tree = memo((..._causes) => {
  const props = {
    id: "layers",
    role: "tree",
    tabindex: 0,
    "aria-label": "Layers",
    "aria-multiselectable": true,
    "aria-activedescendant": scene().has(currentId()) && currentId() ? `layer-${currentId()}` : undefined,
    onpointerover: (/** @type {PointerEvent} */ event) => event.buttons || hover(layerAt(event)?.id ?? ""),
    onpointerleave: () => hover(""),
  };
  return h("div", { ...props, onpointerdown, ondblclick, oncontextmenu, onkeydown }, lines().map(lineView));
});

/** @param {PlaceView} shown */
export function layersPane({ face }) {
  if (!face) return null;
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) => {
    focusList();
    layerMenu(currentTarget);
  };
  const isBuiltIn = face.file.startsWith("built-in");
  return [
    h(
      "div",
      { id: "layer-tools", class: "bar" },
      h("h2", { class: "heading" }, "Layers"),
      iconButton(ICONS.more, "Actions for the selection", { "aria-haspopup": true, onclick }),
    ),
    tree(lines(), design.selection, list.drop, list.renaming, list.renaming && typing.texts),
    h(
      "p",
      { id: "template-file", class: "note" },
      isBuiltIn ? `${face.file}. Your first change makes a copy.` : face.file,
    ),
  ];
}

// What has just been selected is brought into sight, in the list and on the canvas.
watch(
  () => lineOf(currentId()),
  (line) => {
    const frames = loneSelected()?.boxes ?? [];
    line?.scrollIntoView({ block: "nearest" });
    if (frames.length) bringIntoView(boundsOf(frames));
  },
);
watch(
  () => Boolean(list.renaming) && !scene().has(list.renaming),
  (isGone) => isGone && stopRenaming(),
);
