// The Print and Export views.

import { h } from "../core/dom.js";

export const printView = () => h("main", {});
export const exportView = () => h("main", {});
