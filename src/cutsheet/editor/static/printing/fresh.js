// Fetches a view again whenever what it depends on has changed.

import { pause } from "../core/common.js";
import { RETRY_MS } from "../core/link.js";
import { watch } from "../core/store.js";

/**
 * Gives a function that fetches it at once, and resolves when that is done.
 * @param {() => string | null} wanted all that it depends on, or null while it is not needed
 * @param {(wanted: string) => Promise<unknown>} fetchView
 */
export function keepFresh(wanted, fetchView) {
  /** @type {Promise<void> | null} */
  let fetching = null;
  let isDue = false;
  const work = async () => {
    while (isDue) {
      isDue = false;
      const now = wanted();
      if (now === null) break;
      await fetchView(now).catch(async () => {
        await pause(RETRY_MS); // the link tells of a lost connection
        isDue = true;
      });
    }
    fetching = null;
  };
  const refresh = () => {
    isDue = true;
    fetching ??= Promise.resolve().then(work);
    return fetching;
  };
  watch(wanted, (now) => now !== null && refresh());
  return refresh;
}
