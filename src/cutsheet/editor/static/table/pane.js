// The table.

import { h } from "../core/dom.js";

/** @type {(shown: import("../messages.js").PlaceView, table: import("../messages.js").TableView) => import("../core/dom.js").Child} */
export const tablePane = (_shown, table) =>
  h(
    "div",
    { id: "grid" },
    table.rows.slice(0, 9).map(({ cells }) => h("div", {}, cells.join(" | "))),
  );
