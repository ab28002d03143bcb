// Says whether all is saved, lists what is not, and offers undo and redo.

import { isTyping, keyName, plural } from "../core/common.js";
import { design } from "../core/design.js";
import { dialogs, report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { dismissFailed, queue, submit } from "../core/queue.js";
import { watch } from "../core/store.js";
import { commit, commitAbandoned, commitAll, discard, storeTyped, typing } from "../core/typing.js";

const failedTexts = () => Object.entries(typing.texts).filter(([, { failure }]) => failure);
const hasUnsaved = () => queue.entries.length + queue.failed.length + Object.keys(typing.texts).length > 0;

/** It is worked out afresh at each drawing, so it cannot be out of date. @returns {[string, string]} */
function status() {
  const latest = design.held?.view;
  if (queue.stuck) return ["lost", `Not saved. ${queue.stuck}`];
  if (link.lost) return ["lost", link.lost];
  if (dialogs.asking) return ["busy", "Waiting for an answer"];
  if (queue.entries.length) return ["busy", "Saving…"];
  if (queue.failed.length || failedTexts().length) return ["failed", "Not saved"];
  if (hasUnsaved()) return ["busy", "Typing…"];
  if (!latest) return ["busy", "Opening the game…"];
  const isRead = latest.shown || latest.problems.some(({ question }) => question);
  return isRead ? ["live", "Saved"] : ["failed", "Cannot be read"];
}

export function statusLine() {
  const [className, words] = status();
  return h("p", { id: "status", role: "status", class: className }, words);
}

/** @param {"Undo" | "Redo"} edit */
function travel(edit) {
  commitAll();
  submit({ edit });
}

export function historyButtons() {
  const { undo = "", redo = "" } = design.held?.view ?? {};
  /** @type {(edit: "Undo" | "Redo", label: string, keys: string) => ReturnType<typeof h>} */
  const button = (edit, label, keys) => {
    const [id, title] = [edit.toLowerCase(), label && `${edit} ${label} (${keys})`];
    return h("button", { id, title, disabled: !label && !queue.entries.length, onclick: () => travel(edit) }, edit);
  };
  const buttons = [button("Undo", undo, "Ctrl+Z"), button("Redo", redo, "Ctrl+Shift+Z")];
  return h("div", { class: "group", role: "group", "aria-label": "History" }, buttons);
}

/** @type {(label: string, reason: string, text: string | null, retry: () => unknown, drop: () => unknown) => ReturnType<typeof h>} */
const unsavedEntry = (label, reason, text, retry, drop) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, label),
      " ",
      reason,
      text && h("q", {}, text.length > 300 ? `${text.slice(0, 300)}…` : text),
    ),
    h("button", { onclick: retry }, "Try again"),
    text && h("button", { onclick: () => navigator.clipboard.writeText(text).catch(report) }, "Copy"),
    h("button", { onclick: drop }, "Discard"),
  );

/** Edits come first, since a text may wait for the row that one of them adds. */
export function unsavedList() {
  const entries = [
    ...queue.failed.map((entry) =>
      unsavedEntry(
        `${entry.label ?? "A change"}:`,
        entry.reason,
        null,
        () => dismissFailed(entry, true),
        () => dismissFailed(entry, false),
      ),
    ),
    ...failedTexts().map(([key, { label, failure, text }]) =>
      unsavedEntry(
        `${label}:`,
        failure,
        text,
        () => commit(key),
        () => discard(key),
      ),
    ),
  ];
  const title = `${plural(entries.length, "change is", "changes are")} not saved`;
  return entries.length > 0 && h("section", { id: "unsaved", role: "alert" }, h("h2", {}, title), h("ul", {}, entries));
}

/** While a box holds text that is not queued yet, Ctrl+Z is the box's own. @param {KeyboardEvent} event */
function onKey(event) {
  /** @type {Record<string, "Undo" | "Redo" | undefined>} */
  const keys = { "Ctrl Z": "Undo", "Ctrl Shift Z": "Redo", "Ctrl Y": "Redo" };
  const edit = keys[keyName(event)];
  if (!edit || event.defaultPrevented || dialogs.open.length) return;
  const key = isTyping(event) && event.target instanceof HTMLElement ? event.target.dataset.typing : "";
  const typed = typing.texts[key ?? ""];
  const isOwn = key === undefined ? !(event.target instanceof HTMLSelectElement) : typed && typed.sent !== typed.text;
  if (isOwn) return;
  event.preventDefault();
  travel(edit);
}

export function guardUnsaved() {
  document.addEventListener("keydown", onKey);
  addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
  watch(() => typing.texts, storeTyped);
  watch(() => ({}), commitAbandoned); // after every drawing
}
