// The button that fetches a component's online sheet.

import { h } from "../core/dom.js";

/** For the component on show. */
export const pullButton = () => h("button", { id: "pull" }, "Pull");
