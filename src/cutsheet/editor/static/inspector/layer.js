// The Layer tab: the keys that all the selected layers have.

import { startFraming } from "../canvas/framing.js";
import { isForThisCard, pieceNoun } from "../canvas/state.js";
import { design, selectedLayers } from "../core/design.js";
import { h } from "../core/dom.js";
import { problemList } from "../problems/list.js";
import { cellsSection } from "./cells.js";
import { mapNote } from "./map.js";
import { repeatNote } from "./repeats.js";
import { schema } from "./schema.js";
import { sections, strayFields } from "./sections.js";
import { layerSlot } from "./slots.js";
import { twinsOfRows, withTwins } from "./twins.js";

/** @import { LayerView } from "../messages.js" */

/** @param {LayerView[]} layers */
function commonFields(layers) {
  const [first, ...others] = layers.map(({ kind }) => schema.nodes[kind]?.fields ?? []);
  return first.flatMap((field) => {
    const twins = others.map((fields) => fields.find(({ name, unit }) => name === field.name && unit === field.unit));
    if (twins.includes(undefined) || (others.length && field.control === "link-name")) return [];
    const isOneColor = field.control === "paint" && twins.some((twin) => twin?.control === "color");
    return {
      ...field,
      usual: field.usual || twins.some((twin) => twin?.usual),
      control: isOneColor ? "color" : field.control,
    };
  });
}

export function layerTab() {
  const layers = selectedLayers();
  if (!layers.length)
    return (
      !design.selection.length && h("p", { class: "empty" }, `Click something on the ${pieceNoun()} to change it.`)
    );
  const [layer, isAlone] = [layers[0], layers.length === 1];
  const common = commonFields(layers);
  const rows = layer.kind === "table" ? twinsOfRows(layer) : [];
  const fields = isAlone ? [...rows, ...withTwins(common, layer.values), ...strayFields(layer.values)] : common;
  const kinds = [...new Set(layers.map(({ kind }) => schema.nodes[kind]?.label ?? "Unknown"))].join(", ");
  return [
    h(
      "div",
      { class: "subject" },
      h("h2", { title: isAlone && layer.where }, isAlone ? layer.name : `${layers.length} layers`),
      kinds !== layer.name && h("span", { class: "note" }, kinds),
    ),
    isForThisCard() && h("p", { class: "remark banner" }, `Changes are for this ${pieceNoun()} only.`),
    isAlone && !layer.boxes.length && h("p", { class: "note remark" }, `It is not shown on this ${pieceNoun()}.`),
    isAlone && [repeatNote(layer), mapNote(layer)],
    isAlone && layer.problems.length > 0 && h("div", { class: "remark" }, problemList(layer.problems)),
    isAlone &&
      layer.framing &&
      h(
        "div",
        { class: "remark" },
        h("button", { class: "adder", onclick: () => startFraming(layer) }, "Frame the picture"),
      ),
    isAlone && layer.cells && cellsSection(layer),
    sections(
      "layer",
      fields.map((field) => layerSlot(layers, field)),
      "Content",
    ),
  ];
}
