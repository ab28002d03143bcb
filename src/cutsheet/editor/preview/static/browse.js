// The views of pieces and sheets as a whole: their controls, their keys, and the order in which they are drawn.

import { $, $$, fill, html, isTyping, reconcile } from "./dom.js";
import { copiesOf, showPieces, showSheets } from "./gallery.js";
import { loadNear } from "./pictures.js";
import { keepTabStops, moveFocus, notePlace, restorePlace } from "./tiles.js";
import { change, overlayButtons, showView, view } from "./view.js";
import { magnify, showViewer, turn, viewer } from "./viewer.js";

/** @import { SheetFile, State } from "./types.js" */

const MOST_GONE = 8;

/** @type {HTMLInputElement} */
const search = html("input", {
  id: "search",
  class: "for-pieces",
  type: "search",
  placeholder: "Search names and text  /",
  "aria-label": "Search",
  value: view.search,
  oninput: () => change({ search: search.value }),
});
/** @type {HTMLInputElement} */
const zoom = html("input", {
  id: "zoom",
  type: "range",
  min: -3,
  max: 6,
  value: view.zoom,
  title: "Zoom (+ and -)",
  oninput: () => change({ zoom: zoom.valueAsNumber }),
});
$("#tools").append(
  search,
  html("button", { class: "for-pieces", "data-toggle": "flip", "data-key": "f", title: "Show the backs (F)" }, "Backs"),
  html("div", { class: "for-pieces" }, overlayButtons()),
  html("label", { class: "zoom" }, "Zoom", zoom),
);

let drawn = ""; // the view that the tiles on screen belong to

/**
 * Resolves once the pictures on screen have come.
 * @param {State | null} state
 * @param {SheetFile[] | null} files either is null until it is known
 */
export function browse(state, files) {
  if (drawn === view.name) notePlace();
  const ready = view.name === "pieces" ? state : view.name === "sheets" && files;
  drawn = ready ? view.name : "";
  if (state) showComponents(state);
  if (state) showVerdict(state);
  showView();
  if (view.name === "pieces" && state) showPieces(state.components);
  if (view.name === "sheets" && files) showSheets(files);
  if (ready) restorePlace();
  if (ready || !view.enlarged) showViewer();
  keepTabStops();
  return loadNear();
}

/** @param {State} state */
function showComponents({ components }) {
  /** @param {{ name: string }} component */
  const entry = ({ name }) =>
    html("li", {}, html("button", { onclick: () => goTo(name) }, html("span"), html("i"), html("small")));
  reconcile(
    $("#components"),
    components,
    ({ name }) => name,
    entry,
    (node, component) => {
      $("span", node).textContent = component.name;
      $("i", node).hidden = !component.pieces.some((piece) => piece.change);
      $("small", node).textContent = `${copiesOf(component)}`;
    },
  );
}

/** @param {string} component */
function goTo(component) {
  const section = $$("#pieces > section").find((node) => node.dataset.key === component);
  section?.scrollIntoView();
  if (section) $(".tile:not([hidden])", section)?.focus({ preventScroll: true });
}

/** @param {State} state */
function showVerdict({ changes, components }) {
  const gone = changes?.gone ?? [];
  const more = gone.length > MOST_GONE ? [`and ${gone.length - MOST_GONE} more`] : [];
  $("#verdict").textContent = changes?.verdict ?? $("#verdict").dataset.none ?? "";
  fill($("#gone"), ...[...gone.slice(0, MOST_GONE), ...more].map((line) => html("li", {}, line)));
  $("#only-changed").hidden = !components.some(({ pieces }) => pieces.some((piece) => piece.change));
  view.changed &&= !$("#only-changed").hidden;
}

/** Returns whether the key was for us. @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (key === "Escape" && !viewer.open && (target === search || view.search)) {
    search.value = "";
    search.blur();
    change({ search: "" });
  } else if (target === search && key === "Enter") {
    $("#pieces .tile:not([hidden])")?.focus();
  } else if (isTyping(event)) {
    return false;
  } else if (key.startsWith("Arrow")) {
    if (viewer.open) turn(key);
    else return target !== zoom && moveFocus(key);
  } else if (key === "/") {
    change({ enlarged: null, name: "pieces" });
    search.focus();
  } else if ("+=-".includes(key)) {
    if (viewer.open) magnify(key === "-" ? -1 : 1);
    else change({ zoom: stepZoom(key === "-" ? -1 : 1) });
  } else {
    const button = $$("header [data-key], #only-changed").find((node) => node.dataset.key === key.toLowerCase());
    if (!button || button.hidden || (viewer.open && button.dataset.view)) return false;
    button.click();
  }
  return true;
}

/** @param {number} steps */
function stepZoom(steps) {
  zoom.stepUp(steps);
  return zoom.valueAsNumber;
}

document.addEventListener("keydown", (event) => {
  const ours = ["pieces", "sheets"].includes(view.name) && !$("dialog[open]:not(#viewer)");
  if (ours && !(event.ctrlKey || event.metaKey || event.altKey) && onKey(event)) event.preventDefault();
});
