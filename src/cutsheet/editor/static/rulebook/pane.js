// A rulebook's text.

import { h } from "../core/dom.js";

/** @param {import("../messages.js").PlaceView} shown */
export const rulebookPane = (shown) => h("pre", {}, shown.document);
