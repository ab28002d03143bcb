// Whether the server can be reached, and the loop that keeps up with it.

import { pause } from "./common.js";
import { change, slice } from "./store.js";

export const RETRY_MS = 700;

/** `lost` says why the page cannot follow the files just now. */
export const link = slice("link", { lost: "" });

/**
 * Calls `step` for as long as the page is open. It is told whether the connection is new.
 * @param {(fresh: boolean) => Promise<unknown>} step
 */
export async function follow(step) {
  for (let fresh = true; ; ) {
    try {
      await step(fresh);
      fresh = false;
      if (link.lost) change(link, { lost: "" });
    } catch (failure) {
      fresh = true;
      change(link, { lost: /** @type {Error} */ (failure).message });
      await pause(RETRY_MS);
    }
  }
}
