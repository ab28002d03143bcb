// Typed text. It is kept, over a reload too, until it is saved or the user throws it away.

import { keyName } from "./common.js";
import { tab, welcome } from "./connection.js";
import { here } from "./design.js";
import { submit } from "./queue.js";
import { change, slice } from "./store.js";

/** @import { Edit, Place } from "../messages.js" */

/**
 * @typedef {object} Target what a box saves to
 * @property {string} key tells it from every other, so it holds the ids of the target
 * @property {string} label names it among the unsaved changes, as in "Cost of Cinder Fox"
 * @property {string} value as it is saved
 * @property {(text: string, was: string) => Edit} edit `was` is the value that the user typed over
 *
 * @typedef {object} Typed
 * @property {string} label
 * @property {string} text
 * @property {string} was
 * @property {Place} place
 * @property {Edit} edit
 * @property {Target["edit"]} [makeEdit] a reload loses it
 * @property {string | null} sent the text that is in the queue
 * @property {string} failure
 * @property {boolean} [mayPass] whether the same text could be saved later
 */

const STORED_AS = `typed ${welcome.game?.id} `;
export const CLOSED = "It was not saved before the page was closed.";

export const typing = slice("typing", { texts: adopted() });

/** @type {(key: string, typed: Typed | undefined) => void} */
function put(key, typed) {
  const { [key]: _, ...others } = typing.texts;
  change(typing, { texts: typed ? { ...typing.texts, [key]: typed } : others });
}

/**
 * Call at each keystroke. The first one settles the place and the edit. Text that is typed over some that has been
 * queued, or has failed, is for the card that is on show by then.
 * @type {(target: Target, text: string) => void}
 */
export function type({ key, label, value, edit }, text) {
  const typed = typing.texts[key] ?? { label, was: value, place: here(), sent: null };
  const makeEdit = typed.makeEdit ?? edit;
  const place = typed.failure || typed.sent === typed.text ? here() : typed.place;
  put(key, { ...typed, text, place, makeEdit, edit: makeEdit(text, typed.was), failure: "" });
}

/** What the box is to show. @param {Pick<Target, "key" | "value">} target */
export const shownText = ({ key, value }) => typing.texts[key]?.text ?? value;

/** @param {string} key */
export const discard = (key) => put(key, undefined);

/** Queues it, and resolves to whether it was saved. @param {string} key */
export async function commit(key) {
  const typed = typing.texts[key];
  if (!typed || typed.sent === typed.text) return false;
  const { text, makeEdit } = typed;
  if (text === typed.was && typed.sent === null) {
    discard(key);
    return true;
  }
  put(key, { ...typed, sent: text, failure: "" });
  const latest = () => makeEdit?.(text, typing.texts[key]?.was ?? typed.was) ?? typed.edit;
  const { how, reason, mayPass, savedAs } = await submit(typed.edit, { place: typed.place, latest });
  const now = typing.texts[key];
  if (!now) return how === "saved";
  const sent = now.sent === text ? null : now.sent;
  const isAll = now.text === text && sent === null;
  if (isAll && (how === "saved" || how === "declined")) discard(key);
  else if (how === "saved") put(key, rebased({ ...now, sent }, savedAs ?? text));
  else put(key, { ...now, sent, mayPass, failure: isAll ? (reason ?? "Its question was not answered.") : "" });
  return how === "saved";
}

/** @type {(typed: Typed, was: string) => Typed} */
const rebased = (typed, was) => ({ ...typed, was, edit: typed.makeEdit?.(typed.text, was) ?? typed.edit });

/** Queues whatever is being typed, so that it comes before the edit that follows. */
export function commitAll() {
  for (const [key, { failure }] of Object.entries(typing.texts)) if (!failure) commit(key);
}

/**
 * The props of an `input` or a `textarea` that saves on Enter and on leaving it. Esc throws the text away.
 * @param {Target} target
 */
export function textBox(target) {
  const { key } = target;
  return {
    key,
    value: shownText(target),
    "data-typing": key,
    "aria-invalid": Boolean(typing.texts[key]?.failure),
    /** @param {{ target: HTMLInputElement }} event */
    oninput: (event) => type(target, event.target.value),
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const name = event.isComposing ? "" : keyName(event);
      const typed = typing.texts[key];
      if (name === "Enter") commit(key);
      else if (name === "Escape" && typed?.sent === null) discard(key);
      else if (name === "Escape" && typed && typed.sent !== typed.text) type(target, typed.sent ?? "");
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
    onblur: () => typing.texts[key]?.failure || commit(key),
  };
}

/** Firefox tells of no blur when a box is taken away, so call this after each drawing. */
export function commitAbandoned() {
  const boxes = [...document.querySelectorAll("[data-typing]")].map((box) => box.getAttribute("data-typing"));
  for (const [key, { failure }] of Object.entries(typing.texts)) if (!failure && !boxes.includes(key)) commit(key);
}

/** What this tab held before a reload, and what closed tabs have left. @returns {Record<string, Typed>} */
function adopted() {
  const left = Object.keys(localStorage).filter((name) => name.startsWith(STORED_AS));
  const stores = [...left.map((name) => localStorage.getItem(name)), sessionStorage.getItem(STORED_AS)];
  for (const name of left) localStorage.removeItem(name);
  const entries = stores.flatMap((text) => Object.entries(JSON.parse(text ?? "{}")));
  return Object.fromEntries(
    entries.map(([key, typed]) => [key, { ...typed, sent: null, failure: typed.failure || CLOSED }]),
  );
}

/** A browser restores a tab's own storage after a crash. @param {Record<string, Typed>} texts */
export const storeTyped = (texts) => sessionStorage.setItem(STORED_AS, JSON.stringify(texts));

addEventListener("pagehide", () => {
  if (Object.keys(typing.texts).length) localStorage.setItem(STORED_AS + tab, JSON.stringify(typing.texts));
  sessionStorage.removeItem(STORED_AS);
});
