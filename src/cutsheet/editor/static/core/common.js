// Small things that many parts of the page need.

import { h } from "./dom.js";

/** @type {(count: number, noun: string, nouns?: string) => string} */
export const plural = (count, noun, nouns = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {string} text */
export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/([^.?!])$/, "$1.");

/** For a row or a node that the page is about to make, so that the next edit can name it without waiting. */
export const newId = () => crypto.randomUUID().replaceAll("-", "").slice(0, 12);

/** @type {(milliseconds: number) => Promise<void>} */
export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** Whether a key press belongs to a box that takes text. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=range], [type=checkbox])");

/** Such as `Ctrl Shift Z` or `ArrowLeft`. Cmd counts as Ctrl. @param {KeyboardEvent} event */
export function keyName({ ctrlKey, metaKey, altKey, shiftKey, key = "" }) {
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...held, key.length === 1 ? key.toUpperCase() : key].filter(Boolean).join(" ");
}

/** A line drawing on a square of 16. @param {string} path */
export const icon = (path) =>
  h("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, h("path", { d: path }));
