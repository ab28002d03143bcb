// The tree of layers. It lists nodes as the file does, so later ones are painted on top.

import { $, $$, html, reconcile } from "../preview/static/dom.js";
import { canvas, showHover } from "./canvas.js";
import { menu } from "./dialogs.js";
import { addActions, nodeActions, reorder } from "./nodes.js";
import { track } from "./pointer.js";
import { edit } from "./saving.js";
import {
  allLayers,
  focus,
  indexOf,
  isWithin,
  known,
  layerAt,
  onRedraw,
  parentOf,
  redraw,
  select,
  selected,
} from "./state.js";

/** @import { Layer } from "./types.js" */

const tree = $("#layers");

/** @type {Set<string>} */
const folded = new Set();

/** @param {Layer} layer */
export const nameOf = ({ kind, values }) => (values.id?.text || values[kind]?.text || "").replace(/\s+/g, " ");

const shownLayers = () =>
  allLayers().filter(({ address }) => ![...folded].some((shut) => shut !== address && isWithin(address, shut)));

function showTree() {
  const { face } = known.design;
  const current = selected()?.address ?? "";
  for (const shut of folded) if (shut !== current && isWithin(current, shut)) folded.delete(shut);
  const entry = () =>
    html(
      "div",
      { role: "treeitem" },
      html("span", { class: "twist" }),
      html("b"),
      html("span", { class: "label" }),
      html("i"),
    );
  reconcile(
    tree,
    shownLayers(),
    ({ address }) => address,
    entry,
    (node, layer) => {
      const depth = layer.address.split(".").length;
      node.id = `layer-${layer.address}`;
      node.ariaLevel = `${depth}`;
      node.ariaSelected = `${focus.selection.includes(layer.address)}`;
      node.ariaExpanded = layer.children.length ? `${!folded.has(layer.address)}` : null;
      node.style.setProperty("--depth", `${depth - 1}`);
      node.classList.toggle("undrawn", !layer.boxes.length);
      node.title = [...layer.problems.map(({ message }) => message), !layer.boxes.length && "Not drawn for this row"]
        .filter(Boolean)
        .join("\n");
      $("b", node).textContent = layer.kind || "?";
      $(".label", node).textContent = nameOf(layer);
      $("i", node).className = layer.problems[0]?.severity ?? "";
      $("i", node).hidden = !layer.problems.length;
    },
  );
  tree.setAttribute("aria-activedescendant", current && `layer-${current}`);
  if (current !== tree.dataset.current) $('[aria-selected="true"]', tree)?.scrollIntoView({ block: "nearest" });
  tree.dataset.current = current;
  tree.hidden = $("#layer-tools").hidden = !face;
  $("#template-file").textContent = face?.file?.startsWith("built-in")
    ? `${face.file}. Your first change makes a copy.`
    : (face?.file ?? "");
}

/** @param {EventTarget | null} target */
const entryOf = (target) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest("[role=treeitem]") : null);

/** @type {(address: string, shut: boolean) => void} */
function fold(address, shut) {
  folded[shut ? "add" : "delete"](address);
  if (shut && isWithin(selected()?.address ?? "", address)) select(address);
  else redraw();
}

/** Where a dragged layer would go: before or after the one under the pointer, or into it. @type {(event: PointerEvent, dragged: string) => object | undefined} */
function dropPlace(event, dragged) {
  const entry = entryOf(document.elementFromPoint(event.clientX, event.clientY));
  const last = /** @type {HTMLElement} */ (tree.lastElementChild);
  if (!entry && event.clientY > last.getBoundingClientRect().bottom) {
    last.dataset.drop = "after";
    return { into: "", index: known.design.face?.layers.length };
  }
  const layer = layerAt(entry?.dataset.key ?? "");
  if (!entry || !layer || isWithin(layer.address, dragged)) return undefined;
  const { top, height } = entry.getBoundingClientRect();
  const share = (event.clientY - top) / height;
  const into = layer.holds && share > 0.3 && (share < 0.7 || entry.ariaExpanded === "true");
  entry.dataset.drop = into ? "into" : share < 0.5 ? "before" : "after";
  if (into) return { into: layer.address, index: share < 0.7 ? layer.children.length : 0 };
  return { into: parentOf(layer.address), index: indexOf(layer.address) + Number(share >= 0.5) };
}

tree.addEventListener("pointerdown", (press) => {
  const address = entryOf(press.target)?.dataset.key;
  if (press.button || !address) return;
  if (/** @type {Element} */ (press.target).matches("[aria-expanded] .twist"))
    return fold(address, !folded.has(address));
  tree.focus();
  select(address, press.shiftKey || press.ctrlKey || press.metaKey);
  /** @type {object | undefined} */
  let place;
  const unmark = () => {
    for (const node of $$("[data-drop]", tree)) delete node.dataset.drop;
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    unmark();
    place = dropPlace(event, address);
  };
  track(press, move, (how) => {
    unmark();
    if (how === "drag" && place) edit("move-node", { layer: address, ...place });
  });
});

tree.addEventListener("pointermove", ({ target }) => showHover(layerAt(entryOf(target)?.dataset.key ?? "")));
tree.addEventListener("pointerleave", () => showHover(undefined));
tree.addEventListener("contextmenu", (event) => {
  const address = entryOf(event.target)?.dataset.key;
  event.preventDefault();
  if (address && !focus.selection.includes(address)) select(address);
  menu({ x: event.clientX, y: event.clientY }, nodeActions());
});

tree.addEventListener("keydown", (event) => {
  const [layers, layer] = [shownLayers(), selected()];
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (step && event.altKey) reorder(step);
  else if (step) select((layers[(layer ? layers.indexOf(layer) : -step) + step] ?? layer)?.address, event.shiftKey);
  else if (layer && ["ArrowLeft", "ArrowRight"].includes(event.key)) fold(layer.address, event.key === "ArrowLeft");
  else if (event.key === "Enter") canvas.focus();
  else return;
  event.preventDefault();
});

$("#add-node").onclick = () => menu($("#add-node"), addActions($("#add-node")));
$("#node-menu").onclick = () => menu($("#node-menu"), nodeActions());
onRedraw(showTree);
