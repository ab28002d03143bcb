// Which view is open. The browser's Back and Forward step through them.

import { welcome } from "./connection.js";
import { change, slice } from "./store.js";

/** @typedef {"design" | "pieces" | "sheets" | "export"} ViewName */

export const view = slice("view", { name: /** @type {ViewName} */ (welcome.editing ? "design" : "pieces") }, ["name"]);

/** @param {ViewName} name */
export function openView(name) {
  if (name !== view.name) history.pushState({ name }, "");
  change(view, { name });
}

history.scrollRestoration = "manual";
history.replaceState({ name: view.name }, "");
addEventListener("popstate", ({ state }) => state?.name && change(view, { name: state.name }));
