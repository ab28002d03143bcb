// The list of layers.

import { select } from "../core/design.js";
import { h } from "../core/dom.js";
/** @param {import("../messages.js").PlaceView} shown */
export const layersPane = (shown) =>
  h(
    "div",
    { id: "layers" },
    shown.face?.layers.map(({ id, name }) => h("div", { "data-layer": id, onclick: () => select([id]) }, name)),
  );
