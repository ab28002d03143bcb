// For a map: how its places are moved, and a label or a disc for its routes.

import { design } from "../core/design.js";
import { menu } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";

/** @import { LayerView } from "../messages.js" */

const ENDS = ["from", "to", "bend", "id"];

/** @param {LayerView} layer */
export function mapNote({ id }) {
  const map = design.shown?.face?.maps.find(({ layer }) => layer === id);
  if (!map) return null;
  const item = (/** @type {string} */ column) => ({
    label: column,
    run: () => submit({ edit: "MarkRoutes", layer: id, column }),
  });
  const items = map.routeColumns.filter((column) => !ENDS.includes(column)).map(item);
  const choices = items.length ? ["Which column?", ...items] : ["First add a column to the table of routes"];
  const addDisc = () => submit({ edit: "MarkRoutes", layer: id });
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) => menu(currentTarget, choices);
  return h(
    "div",
    { id: "map-note", class: "remark" },
    h("p", { class: "note" }, "Drag a place to move it. The layers in this one are drawn on every place."),
    map.routeColumns.length > 0 && [
      h("button", { class: "adder", "aria-haspopup": "menu", onclick }, "Label the routes…"),
      h("button", { class: "adder", onclick: addDisc }, "Put a disc on each route"),
    ],
  );
}
