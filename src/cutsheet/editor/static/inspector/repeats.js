// Says that a layer is repeated, and lets it show in some spaces of a track only, or differ there.

import { newId, plural } from "../core/common.js";
import { layerSpots } from "../core/design.js";
import { askName, menu } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";

/** @import { LayerView } from "../messages.js" */

/** What repeats it most closely: a track, a hex grid, a loop, or nothing. @type {(layer: LayerView) => string} */
function repeater({ id, values }) {
  if (values.for?.text) return "loop";
  const parent = layerSpots().get(layerSpots().get(id)?.parent ?? "")?.layer;
  if (!parent) return "";
  return ["track", "hexgrid", "places"].includes(parent.kind) ? parent.kind : repeater(parent);
}

/** @type {(label: string, choose: (spaces: string) => unknown, offersAll: boolean) => ReturnType<typeof h>} */
function spacesButton(label, choose, offersAll) {
  const byNumber = async () => {
    const spaces = await askName("Which spaces? Such as 3, 7, 10-12", "2", "Choose");
    if (spaces) choose(spaces);
  };
  const items = [
    ...(offersAll ? [{ label: "Every space", run: () => choose("") }] : []),
    { label: "The first space", run: () => choose("first") },
    { label: "The last space", run: () => choose("last") },
    { label: "Spaces by number…", run: byNumber },
  ];
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) => menu(currentTarget, items);
  return h("button", { class: "adder", "aria-haspopup": "menu", onclick }, label);
}

/** @param {LayerView} layer */
export function repeatNote(layer) {
  const [by, count] = [repeater(layer), layer.boxes.length];
  if (!by || (by !== "track" && count < 2)) return null;
  const where = by === "track" ? "space" : by === "hexgrid" ? "cell" : "place";
  const all = count > 1 ? " A change is made in all of them." : "";
  const words = layer.values.if?.text ? `It shows in ${plural(count, where)}.` : `It is repeated in each ${where}.`;
  const choose = (/** @type {string} */ spaces) => submit({ edit: "ChooseSpaces", layer: layer.id, spaces });
  const vary = (/** @type {string} */ spaces) =>
    submit({ edit: "ChooseSpaces", layer: layer.id, spaces, new: newId() });
  return h(
    "div",
    { id: "repeats", class: "remark" },
    h("p", { class: "note" }, words + all),
    by === "track" && [
      spacesButton("Make some spaces differ", vary, false),
      spacesButton("Show only in…", choose, true),
    ],
  );
}
