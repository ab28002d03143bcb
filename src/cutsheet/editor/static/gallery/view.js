// The Pieces view.

import { h } from "../core/dom.js";

export const piecesView = () => h("main", {});
export const previewStatus = () => h("p", { id: "status", role: "status" });
