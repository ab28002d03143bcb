// The Pieces view.

import { isTyping } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { h, memo } from "../core/dom.js";
import { openView, view } from "../core/view.js";
import { whole } from "../core/whole.js";
import { inLanguage } from "../inspector/twins.js";
import { previewDownloads, reprintDownloads } from "../printing/preview.js";
import { browse, browser } from "./browsing.js";
import { changesOfPieces } from "./changes.js";
import { firstBelow } from "./grid.js";
import { lineButtons, toggle, toggleButton, zoomSlider } from "./looks.js";
import { clipId, components, copiesOf, filter, hasBadges, pick, piecesBoard } from "./pieces.js";
import { trimClip } from "./stage.js";

/** @import { ComponentPieces } from "../messages.js" */
/** @import { Toggle } from "./looks.js" */

/** @type {Record<string, Toggle | undefined>} */
const TOGGLES = { f: "flip", t: "trim", b: "bleed", s: "safe" };
const KEYS = { "← →": "move", Enter: "enlarge", F: "flip", "T B S": "overlays", "+ −": "zoom" };

const clips = memo((/** @type {ComponentPieces[]} */ all) =>
  h(
    "svg",
    { id: "trim-clips", width: 0, height: 0, "aria-hidden": true },
    all.map(({ shapes }, number) => shapes.map((shape, side) => trimClip(shape, clipId(number, side)))),
  ),
);

/** @param {string} name */
function goTo(name) {
  if (!piecesBoard.sections().some(({ key }) => key === name)) pick({ search: "", changed: false });
  piecesBoard.goTo(name);
}

const componentList = memo((/** @type {ComponentPieces[]} */ all, /** @type {string | undefined} */ language) => {
  const changed = `Changed since the last print${inLanguage(language)}`;
  const entries = all.map((component) => {
    const { name, title, pieces } = component;
    const dot = pieces.some(({ change }) => change) && h("i", { class: "dot", title: changed });
    const copies = h("small", {}, copiesOf(component).toLocaleString("en"));
    const button = h("button", { onclick: () => goTo(name) }, h("span", {}, title), dot, copies);
    return h("li", { key: name, "data-key": name }, button);
  });
  const heading = h("h2", { class: "heading" }, "Components");
  return h(
    "nav",
    { "aria-label": "Components" },
    heading,
    h("ul", { id: "component-list", class: "entries" }, entries),
  );
});

const toggleChanged = () => pick({ changed: !filter.changed });

function sidebar() {
  const only = { id: "only-changed", "aria-pressed": filter.changed, title: "(C)", onclick: toggleChanged };
  const keys = Object.entries(KEYS).map(([names, use]) => [
    h(
      "span",
      {},
      names.split(" ").map((name) => [h("kbd", {}, name), " "]),
      use,
    ),
    " ",
  ]);
  return [
    componentList(components(), whole.withPieces?.view.changes?.language),
    changesOfPieces(hasBadges() && h("button", only, "Show only these"), !welcome.editing && reprintDownloads()),
    !welcome.editing && previewDownloads(),
    h("p", { class: "keys note" }, keys),
  ];
}

function tools() {
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => pick({ search: target.value });
  const words = { placeholder: "Search names and text  /", "aria-label": "Search" };
  return h(
    "div",
    { class: "bar board-tools" },
    h("input", { id: "search", type: "search", value: filter.search, ...words, oninput }),
    toggleButton("flip", "Show the backs (F)", "Backs"),
    lineButtons(),
    zoomSlider(),
  );
}

function noPieces() {
  const game = whole.withPieces?.view;
  if (!game) return "Laying out the game…";
  if (game.components.length) return "No piece matches.";
  const isBroken = game.problems.some(({ severity }) => severity === "error");
  return isBroken ? "The pieces will show once what is listed below is settled." : "This game has no pieces yet.";
}

export const piecesView = () => [
  browser(piecesBoard, sidebar(), [
    tools(),
    piecesBoard.view("Pieces", h("p", { id: "none", class: "empty" }, noPieces())),
  ]),
  clips(components()),
];

export function focusSearch() {
  openView("pieces");
  queueMicrotask(() => document.getElementById("search")?.focus());
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const [key, search] = [event.key.toLowerCase(), document.getElementById("search")];
  const toggled = TOGGLES[key];
  if (key === "escape" && !view.enlarged && (event.target === search || filter.search)) {
    if (filter.search) pick({ search: "" });
    search?.blur();
  } else if (key === "enter" && event.target === search) piecesBoard.focus(firstBelow(piecesBoard.grid, 0));
  else if (isTyping(event)) return false;
  else if (key === "/") focusSearch();
  else if (key === "c" && hasBadges() && !view.enlarged) toggleChanged();
  else if (toggled) toggle(toggled);
  else return false;
  return true;
}
browse(piecesBoard, onKey);
