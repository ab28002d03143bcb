// The canvas: the piece as our own renderer draws it, between its toolbars.

import { go } from "../core/design.js";
import { menu } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { switchThisCard } from "../core/reach.js";
import { change, watch } from "../core/store.js";
import { arrangeBar } from "./actions.js";
import { addBar } from "./adding.js";
import { rowIndex, stepRow } from "./commands.js";
import { dropListeners } from "./dropping.js";
import { closeAbandonedFraming, framedLayer, framingBar } from "./framing.js";
import { ICONS, iconButton } from "./icons.js";
import { keyListeners, zoomToSelection } from "./keys.js";
import { mapBar, mapHint } from "./mapping.js";
import { marks } from "./marks.js";
import { picture } from "./picture.js";
import { mapTool } from "./places.js";
import { pointerListeners } from "./pointing.js";
import { selected, topLayers } from "./scene.js";
import { canvas, isForThisCard, isPictureLate, pieceNoun, rowCount, thenToCanvas } from "./state.js";
import { isMeasured, measure, percentage, zoomIn, zoomOut, zoomToFit, zoomToLifeSize } from "./viewport.js";
import { closeAbandonedWriting, writingBox } from "./writing.js";

/** @import { PlaceView } from "../messages.js" */

/** @param {PlaceView} shown */
function sideButtons({ component, place }) {
  /** @param {string} side */
  const button = (side) =>
    h(
      "button",
      { key: side, "data-side": side, "aria-pressed": side === place.side, onclick: thenToCanvas(() => go({ side })) },
      side.replace(/^./, (first) => first.toUpperCase()).replaceAll("-", " "),
    );
  return h("div", { id: "sides", class: "group", role: "group", "aria-label": "Side" }, component.sides.map(button));
}

function rowButtons() {
  const [at, count, noun] = [rowIndex(), rowCount(), pieceNoun()];
  const props = (/** @type {number} */ step) => ({
    disabled: at + step < 0 || at + step >= count,
    onclick: thenToCanvas(() => stepRow(step)),
  });
  return h(
    "div",
    { class: "tools" },
    iconButton(ICONS.previous, `Previous ${noun}`, props(-1), "Page Up"),
    h("span", { id: "row-number" }, `${at + 1} / ${count}`),
    iconButton(ICONS.next, `Next ${noun}`, props(1), "Page Down"),
  );
}

function reachButton() {
  const title = `While this is on, what you move, resize, style, hide or type changes this ${pieceNoun()} alone`;
  const onclick = thenToCanvas(() => switchThisCard(!isForThisCard()));
  const props = { id: "this-card", title, "aria-pressed": isForThisCard(), onclick };
  return h("button", props, `This ${pieceNoun()} only`);
}

/** @param {MouseEvent & { currentTarget: Element }} event */
const zoomMenu = ({ currentTarget }) =>
  menu(currentTarget, [
    { label: "Fit", hint: "0", run: zoomToFit },
    { label: "Life size", hint: "1", run: zoomToLifeSize },
    { label: "Zoom to the selection", hint: "2", disabled: !selected().length, run: zoomToSelection },
  ]);

function viewButtons() {
  const toggleGuides = thenToCanvas(() => change(canvas, { guides: !canvas.guides }));
  return h(
    "div",
    { id: "view-tools", class: "tools", role: "group", "aria-label": "Zoom and guides" },
    iconButton(ICONS.guides, "Guides", { id: "guides", "aria-pressed": canvas.guides, onclick: toggleGuides }),
    iconButton(ICONS.minus, "Zoom out", { onclick: thenToCanvas(zoomOut) }, "-"),
    h(
      "button",
      { id: "zoom", class: "tool", title: "Zoom", "aria-haspopup": true, onclick: zoomMenu },
      `${percentage()}%`,
    ),
    iconButton(ICONS.plus, "Zoom in", { onclick: thenToCanvas(zoomIn) }, "+"),
    iconButton(ICONS.fit, "Fit", { onclick: thenToCanvas(zoomToFit) }, "0"),
  );
}

/** @param {PlaceView} shown */
function stage({ face, place }) {
  const modes = {
    "this-card": isForThisCard(),
    dropping: canvas.isDropping,
    framing: framedLayer(),
    adding: mapTool(),
    grabbing: canvas.isPanning,
    grabbable: canvas.isSpaceHeld,
  };
  const blank = face
    ? `It has no ${place.side} yet. Add a layer, or drop a picture here.`
    : "There is nothing to show.";
  const props = {
    id: "canvas",
    tabindex: 0,
    role: "application",
    "aria-label": `The ${place.side || "face"} of this ${pieceNoun()}`,
    "aria-busy": Boolean(face) && isPictureLate(),
    class: Object.entries(modes).map(([name, isOn]) => isOn && name),
    mounted: measure,
  };
  return h(
    "div",
    { ...props, ...pointerListeners, ...keyListeners, ...dropListeners },
    face && isMeasured() && [picture(face, place), marks(face), writingBox(), mapHint()],
    (!face || (face.empty && !topLayers().length)) && h("p", { id: "blank", class: [face && "on-paper"] }, blank),
    face?.standIn &&
      !topLayers().length &&
      h("p", { id: "stand-in" }, `${face.standIn} Add a layer to give it a design of its own, starting from this.`),
    h(
      "p",
      { class: "spoken", "aria-live": "polite" },
      selected()
        .map(({ name }) => name)
        .join(", "),
    ),
  );
}

/** @param {PlaceView} shown */
export function canvasPane(shown) {
  const [hasRows, framed] = [rowCount() > 1, framedLayer()];
  return [
    h(
      "div",
      { id: "canvas-tools", class: "bar" },
      sideButtons(shown),
      hasRows && rowButtons(),
      shown.face && [mapBar(), addBar(), hasRows && reachButton()],
    ),
    stage(shown),
    h(
      "div",
      { id: "canvas-foot" },
      h("div", { id: "arrange", class: "bar", inert: Boolean(framed) }, arrangeBar(), shown.face && viewButtons()),
      framed && framingBar(framed),
    ),
  ];
}

watch(
  () => ({}), // after every drawing
  () => [closeAbandonedFraming(), closeAbandonedWriting()],
);
