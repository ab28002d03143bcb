// The panes of the Design view, and the grips that resize them.

import { canvasPane } from "../canvas/pane.js";
import { clamp } from "../core/common.js";
import { design } from "../core/design.js";
import { h } from "../core/dom.js";
import { track } from "../core/pointer.js";
import { change, slice } from "../core/store.js";
import { inspectorPane } from "../inspector/pane.js";
import { layersPane } from "../layers/pane.js";
import { problemsPanel } from "../problems/panel.js";
import { rulebookPane } from "../rulebook/pane.js";
import { componentBar } from "../starting/components.js";
import { tablePane } from "../table/pane.js";

/** @typedef {"outline" | "inspector" | "rows"} Pane */

const LEAST = 110; // pixels
const STEP = 16;
/** @type {Record<Pane, { label: string, axis: 0 | 1, grows: 1 | -1 }>} */
const GRIPS = {
  outline: { label: "Width of the layers", axis: 0, grows: 1 },
  inspector: { label: "Width of the inspector", axis: 0, grows: -1 },
  rows: { label: "Height of the table", axis: 1, grows: -1 },
};

/** In pixels. 0 leaves a size to the style sheet. */
const sizes = slice("panes", { outline: 0, inspector: 0, rows: 0 }, ["outline", "inspector", "rows"]);

/** @param {Pane} pane */
function grip(pane) {
  const { label, axis, grows } = GRIPS[pane];
  const size = () => document.getElementById(pane)?.getBoundingClientRect()[axis ? "height" : "width"] ?? 0;
  /** @param {number} pixels */
  const resize = (pixels) => change(sizes, { [pane]: clamp(pixels, LEAST, axis ? innerHeight * 0.8 : innerWidth / 2) });
  /** @param {PointerEvent} press */
  const onpointerdown = (press) => {
    const [start, along] = [size(), /** @type {"clientX" | "clientY"} */ (axis ? "clientY" : "clientX")];
    press.preventDefault();
    track(press, (event) => resize(start + grows * (event[along] - press[along])));
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key }) => {
    const step = axis ? { ArrowUp: -1, ArrowDown: 1 }[key] : { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) resize(size() + grows * step * STEP);
  };
  const facts = { role: "separator", "aria-label": label, "aria-orientation": axis ? "horizontal" : "vertical" };
  const ondblclick = () => change(sizes, { [pane]: 0 });
  return h("div", { id: `${pane}-grip`, class: "grip", tabindex: 0, ...facts, onpointerdown, onkeydown, ondblclick });
}

export function designView() {
  const { shown, held } = design;
  if (!shown) return h("div", { id: "design" });
  const chosen = Object.entries(sizes).filter(([, pixels]) => pixels);
  const style = Object.fromEntries(chosen.map(([pane, pixels]) => [`--${pane}`, `${pixels}px`]));
  const isRulebook = shown.document !== null;
  return h(
    "div",
    { id: "design", class: [isRulebook && "rulebook", !held?.view.shown && "unreadable"], style },
    h(
      "aside",
      { id: "outline", "aria-label": "Layers" },
      componentBar(shown),
      !isRulebook && layersPane(shown),
      grip("outline"),
    ),
    h("section", { id: "easel", "aria-label": "Canvas" }, isRulebook ? rulebookPane(shown) : canvasPane(shown)),
    h(
      "aside",
      { id: "inspector", "aria-label": "Inspector" },
      inspectorPane(shown),
      problemsPanel(),
      grip("inspector"),
    ),
    (shown.table || shown.gameTable) &&
      h("section", { id: "rows", "aria-label": "Table" }, tablePane(shown), grip("rows")),
  );
}
