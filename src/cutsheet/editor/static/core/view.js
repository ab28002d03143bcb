// Which view is open, and what is enlarged there. The browser's Back and Forward step through them.

import { welcome } from "./connection.js";
import { change, slice } from "./store.js";

/** @typedef {"design" | "pieces" | "setup" | "stats" | "sheets" | "export"} ViewName */
/** @typedef {{ section: string, key: string, index: number }} TileSpot its index serves once a tile is renamed */

export const view = slice(
  "view",
  {
    name: /** @type {ViewName} */ (welcome.editing ? "design" : "pieces"),
    /** @type {TileSpot | null} */
    enlarged: history.state?.enlarged ?? null,
  },
  ["name"],
);

/** @type {(name: ViewName, enlarged: TileSpot | null) => void} */
function step(name, enlarged) {
  const isOnward = name !== view.name || Boolean(enlarged && !view.enlarged);
  // The entry of a viewer that was closed is spare, and the next step takes it over.
  if (isOnward && !history.state?.isSpare) history.pushState({ name, enlarged }, "");
  else if (isOnward || view.enlarged) history.replaceState({ name, enlarged, isSpare: !isOnward && !enlarged }, "");
  change(view, { name, enlarged });
}

/** @param {ViewName} name */
export const openView = (name) => step(name, null);

/** @param {TileSpot | null} spot */
export const enlarge = (spot) => step(view.name, spot);

history.scrollRestoration = "manual";
history.replaceState({ name: view.name, enlarged: view.enlarged }, "");
addEventListener(
  "popstate",
  ({ state }) => state?.name && change(view, { name: state.name, enlarged: state.enlarged }),
);
