// Questions, menus and passing notes.

import { $, clamp, html } from "../preview/static/dom.js";

/** @import { Child } from "../preview/static/dom.js" */
/** @typedef {{ label: string, hint?: string, disabled?: boolean, run(): unknown } | string} MenuItem text is a heading */

let toastTimer = 0;

/** @param {string} text */
export const sentence = (text) =>
  text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/([^.?!])$/, "$1.");

/** @param {string} text */
export function toast(text, isError = false) {
  const note = $("#toast");
  note.textContent = text;
  note.className = isError ? "error" : "";
  note.togglePopover(false); // shown afresh, to rise above an open dialog
  note.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => note.togglePopover(false), isError ? 10_000 : 2500 + 40 * text.length);
}

/**
 * Resolves to what `close` is called with, or to null if the user cancels.
 * @param {string} title
 * @param {(close: (result: string) => void) => Child[]} content
 * @returns {Promise<string | null>}
 */
export function dialog(title, content, cancelling = "Cancel") {
  return new Promise((resolve) => {
    const box = html("dialog", { class: "sheet", "aria-label": title });
    /** @param {string | null} result */
    const close = (result) => {
      box.close();
      box.remove();
      resolve(result);
    };
    const cancel = html("button", { class: "quiet", onclick: () => close(null) }, cancelling);
    box.append(html("h2", {}, title), html("div", {}, ...content(close)), html("footer", {}, cancel));
    box.addEventListener("cancel", () => close(null));
    document.body.append(box);
    box.showModal();
  });
}

/** @type {(text: string, choices: [string, string][]) => Promise<string | null>} */
export const ask = (text, choices) =>
  dialog(text, (close) => [
    html(
      "div",
      { class: "choices" },
      ...choices.map(([key, label], at) =>
        html("button", { class: !at && "primary", onclick: () => close(key) }, label),
      ),
    ),
  ]);

/** Asks for a name. One is suggested, so that a click is enough. @type {(title: string, name: string) => Promise<string | null>} */
export const askName = (title, name) =>
  dialog(title, (close) => {
    const input = html("input", { type: "text", "aria-label": "Name", value: name, required: true });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      close(input.value.trim());
    };
    queueMicrotask(() => input.select());
    return [html("form", { class: "bar", onsubmit }, input, html("button", { class: "primary" }, "Add"))];
  });

/**
 * Shows a panel by a button, or at a point, until the user clicks elsewhere.
 * @param {Element | { x: number, y: number }} near
 * @param {(close: () => void) => Child[]} content
 */
export function popover(near, content, className = "") {
  const opener = document.activeElement;
  const box = html("div", { popover: "auto", class: `popover ${className}` });
  const close = () => {
    box.remove();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  box.append(html("div", {}, ...content(close)));
  box.addEventListener("toggle", () => box.matches(":popover-open") || box.remove());
  box.addEventListener("keydown", (event) => {
    const buttons = [...box.querySelectorAll("button:enabled")];
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    const next = step && buttons.at((buttons.indexOf(/** @type {Element} */ (event.target)) + step) % buttons.length);
    if (next instanceof HTMLElement) next.focus();
    if (next) event.preventDefault();
    event.stopPropagation();
  });
  document.body.append(box);
  box.showPopover();
  const { left, bottom } = near instanceof Element ? near.getBoundingClientRect() : { left: near.x, bottom: near.y };
  box.style.left = `${clamp(left, 8, innerWidth - box.offsetWidth - 8)}px`;
  box.style.top = `${clamp(bottom + 4, 8, innerHeight - box.offsetHeight - 8)}px`;
  $("button:enabled", box)?.focus();
}

/** @type {(near: Element | { x: number, y: number }, items: MenuItem[]) => void} */
export const menu = (near, items) =>
  popover(
    near,
    (close) =>
      items.map((item) => {
        if (typeof item === "string") return html("h3", {}, item);
        const onclick = () => {
          close();
          item.run();
        };
        return html(
          "button",
          { disabled: item.disabled, onclick },
          item.label,
          item.hint && html("small", { "aria-hidden": "true" }, item.hint),
        );
      }),
    "menu",
  );
