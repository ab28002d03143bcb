// Saves a rulebook's text after each pause, and tries again while the disk refuses.

import { design } from "../core/design.js";
import { memo } from "../core/dom.js";
import { watch } from "../core/store.js";
import { commit, type, typing } from "../core/typing.js";
import { inLanguage } from "../inspector/twins.js";
import { bookName } from "./pages.js";

/** @import { PlaceView } from "../messages.js" */
/** @import { Target } from "../core/typing.js" */

const PAUSE_MS = 600;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 30_000];
const PREFIX = "document ";

/** @type {Map<string, number>} */
const timers = new Map();
let retryMs = FIRST_RETRY_MS;

/** A text box ends every line with \n. */
const asTyped = memo((/** @type {string} */ text) => text.replace(/\r\n?/g, "\n"));

/** @type {(shown: PlaceView) => Target} */
export const textTarget = ({ place, document }) => ({
  key: PREFIX + bookName(place),
  label: `The text of ${place.component}${inLanguage(place.language)}`,
  value: asTyped(document ?? ""),
  edit: (text, was) => ({ edit: "WriteDocument", text, was }),
});

/** While one save is on its way, the next waits here and not in the queue, which so never holds an outdated text.
 * @type {(key: string, wait: number) => void} */
function saveAfter(key, wait) {
  clearTimeout(timers.get(key));
  const save = async () => {
    timers.delete(key);
    const typed = typing.texts[key];
    if (typed && typed.sent !== null) saveAfter(key, PAUSE_MS);
    else if (typed && (!typed.failure || typed.mayPass) && (await commit(key))) retryMs = FIRST_RETRY_MS;
  };
  timers.set(key, setTimeout(save, wait));
}

/** @param {string} text */
export function typeText(text) {
  if (!design.shown) return;
  const target = textTarget(design.shown);
  type(target, text);
  saveAfter(target.key, PAUSE_MS);
}

function retryFailed() {
  for (const [key, { failure, mayPass }] of Object.entries(typing.texts)) {
    if (!(key.startsWith(PREFIX) && failure && mayPass) || timers.has(key)) continue;
    saveAfter(key, retryMs);
    retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
  }
}

watch(() => typing.texts, retryFailed);
