// All that the page knows is in the slices of this one store. After any change, the whole page is drawn from them.

import { welcome } from "./connection.js";
import { drawingInto } from "./dom.js";

/** @import { Child } from "./dom.js" */

const STORED_AS = `${welcome.editing ? "editor" : "preview"} ${welcome.game?.id}`;

/** This tab's own, or else those of the tab that was last closed on this game. */
const stored = JSON.parse(sessionStorage.getItem(STORED_AS) ?? localStorage.getItem(STORED_AS) ?? "{}");
/** @type {Map<string, () => object>} */
const kept = new Map();
/** @type {(() => void)[]} */
const watchers = [];
let draw = () => {};
let isDue = false;

/**
 * A part of the store. Read it freely, and write it only through `change`. The keys in `lasting` outlast a reload and
 * a restart, for each game.
 * @template {object} Slice
 * @param {string} name
 * @param {Slice} initial
 * @param {(keyof Slice)[]} [lasting]
 * @returns {Readonly<Slice>}
 */
export function slice(name, initial, lasting = []) {
  for (const key of lasting) initial[key] = stored[name]?.[key] ?? initial[key];
  kept.set(name, () => Object.fromEntries(lasting.map((key) => [key, initial[key]])));
  return initial;
}

/**
 * The page is drawn before the next event, so each gesture meets the result of the one before.
 * @template {object} Slice
 * @param {Readonly<Slice>} part
 * @param {NoInfer<Partial<Slice>>} values
 */
export function change(part, values) {
  Object.assign(part, values);
  if (!isDue) queueMicrotask(() => draw());
  isDue = true;
}

/**
 * For what is no drawing, such as a fetch: `react` is called after a drawing whenever `read` gives another value.
 * @template Value
 * @param {() => Value} read
 * @param {(value: Value) => unknown} react
 */
export function watch(read, react) {
  /** @type {Value | undefined} */
  let last;
  watchers.push(() => {
    const value = read();
    if (value === last) return;
    last = value;
    react(value);
  });
}

/** @param {() => Child} page */
export function drawWith(page) {
  const drawBody = drawingInto(document.body);
  draw = () => {
    isDue = false;
    drawBody(page());
    for (const watcher of watchers) watcher();
  };
  draw();
}

function keep() {
  const text = JSON.stringify(Object.fromEntries([...kept].map(([name, read]) => [name, read()])));
  sessionStorage.setItem(STORED_AS, text);
  localStorage.setItem(STORED_AS, text);
}
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep);
