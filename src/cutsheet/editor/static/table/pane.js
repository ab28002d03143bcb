// The table.

import { h } from "../core/dom.js";

/** @type {(shown: import("../messages.js").PlaceView, table: import("../messages.js").TableView) => import("../core/dom.js").Child} */
export const tablePane = (_shown, table) =>
  h(
    "div",
    { id: "grid" },
    table.rows.slice(0, 9).map(({ cells }) => h("div", {}, cells.join(" | "))),
  );

/** Puts the table's cursor on a cell of the component on show. @type {(row: string, column?: string) => void} */
export const revealCell = (_row, _column) => document.getElementById("grid")?.focus();
