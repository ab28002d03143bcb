// Dialogs, menus and passing notes. They are in the store too, and `overlays` draws them.

import { clamp, pause } from "./common.js";
import { Refused } from "./connection.js";
import { h } from "./dom.js";
import { change, slice } from "./store.js";

/** @import { PromptView } from "../messages.js" */
/** @import { Child } from "./dom.js" */
/** @typedef {{ label: string, hint?: string, disabled?: boolean, run(): unknown } | string} MenuItem text is a heading */
/** @typedef {Element | { x: number, y: number }} Near */

const QUIET_MS = 400;

export const dialogs = slice("dialogs", {
  /** @type {{ key: number, draw(): Child }[]} */
  open: [],
  /** @type {{ key: number, draw(): Child } | null} */
  popover: null,
  /** @type {{ key: number, text: string, isError: boolean } | null} */
  toast: null,
  /** whether an edit waits for the user's word */
  asking: false,
});

let serial = 0;
let [isPressed, lastTyped] = [false, 0];
addEventListener("pointerdown", ({ button }) => (isPressed = !button), true);
for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => (isPressed = false));
addEventListener("input", ({ timeStamp }) => (lastTyped = timeStamp), true);
addEventListener("keydown", ({ key }) => key === "Enter" && (lastTyped = 0), true);

export const overlays = () => [dialogs.open.map(({ draw }) => draw()), dialogs.popover?.draw(), toastView()];

/** @param {string} text */
export async function toast(text, isError = false) {
  const key = ++serial;
  change(dialogs, { toast: { key, text, isError } });
  await pause(isError ? 10_000 : 2500 + 40 * text.length);
  if (dialogs.toast?.key === key) change(dialogs, { toast: null });
}

/** @param {unknown} failure */
export const report = (failure) => void toast(/** @type {Error} */ (failure).message, true);

function toastView() {
  if (!dialogs.toast) return null;
  const { key, text, isError } = dialogs.toast;
  const mounted = (/** @type {HTMLElement} */ note) => note.showPopover();
  return h("p", { key, id: "toast", role: "status", popover: "manual", class: [isError && "error"], mounted }, text);
}

/**
 * After a click in a dialog, Chromium gives a text box its focus back but not its caret, and typing then does nothing.
 * @param {Element | null} box
 */
function caretOf(box) {
  if (!(box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement)) return () => {};
  const { selectionStart: start, selectionEnd: end, selectionDirection } = box;
  return () => start !== null && box.setSelectionRange(start, end, selectionDirection ?? undefined);
}

/**
 * Resolves to what `close` is called with, to false if the user cancels, or to null on Esc. `content` is called at each
 * drawing. No button has the focus at first, so a key that was meant for something else answers nothing.
 * @template Answer
 * @param {string} title
 * @param {(close: (answer: Answer) => void) => Child} content
 * @param {{ cancelling?: string, wide?: boolean, mayEscape?: () => Promise<boolean> }} [options]
 * @returns {Promise<Answer | false | null>}
 */
export function dialog(title, content, { cancelling = "Cancel", wide = false, mayEscape } = {}) {
  const key = ++serial;
  return new Promise((resolve) => {
    /** @type {HTMLDialogElement | undefined} */
    let box;
    /** @type {Element | null} */
    let opener = null;
    /** @param {Answer | false | null} answer */
    const close = (answer) => {
      const restoreCaret = caretOf(opener);
      box?.close(); // which gives the focus back
      restoreCaret();
      change(dialogs, { open: dialogs.open.filter((other) => other.key !== key) });
      resolve(answer);
    };
    /** @param {HTMLDialogElement} node */
    const mounted = (node) => {
      [box, opener] = [node, document.activeElement];
      node.showModal();
      const first = node.querySelector("[autofocus]");
      (first instanceof HTMLElement ? first : node).focus();
      if (first instanceof HTMLInputElement) first.select();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = async (event) => {
      if (!mayEscape || event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      if (await mayEscape()) close(null);
    };
    const props = { key, class: ["sheet", wide && "wide"], "aria-label": title, tabindex: -1, mounted };
    const draw = () =>
      h(
        "dialog",
        { ...props, onkeydown, oncancel: () => close(null) },
        h("h2", {}, title),
        content(close),
        cancelling && h("footer", {}, h("button", { class: "quiet", onclick: () => close(false) }, cancelling)),
      );
    change(dialogs, { open: [...dialogs.open, { key, draw }] });
  });
}

/** It waits for a pause, so as not to break into a drag or a word. @param {Omit<PromptView, "topic">} prompt */
export async function askPrompt({ text, choices }, cancelling = "Cancel") {
  change(dialogs, { asking: true });
  while (isPressed || performance.now() - lastTyped < QUIET_MS) await pause(50);
  /** @param {(key: string) => void} close */
  const content = (close) =>
    h(
      "div",
      { class: "choices" },
      choices.map(({ key, label, detail }) =>
        h(
          "button",
          { "data-choice": key, onclick: () => close(key) },
          h("b", {}, label),
          detail && h("small", {}, detail),
        ),
      ),
    );
  const answer = await dialog(text, content, { cancelling });
  change(dialogs, { asking: false });
  return answer;
}

/**
 * For a call outside the queue that may ask. Resolves to null if the user cancels.
 * @template Reply
 * @param {(answers: Record<string, string>) => Promise<Reply>} send
 * @returns {Promise<Reply | null>}
 */
export async function withAnswers(send, answers = {}) {
  try {
    return await send(answers);
  } catch (failure) {
    if (!(failure instanceof Refused && failure.prompt)) throw failure;
    const answer = await askPrompt(failure.prompt);
    return answer ? withAnswers(send, { ...answers, [failure.prompt.topic]: answer }) : null;
  }
}

/** One name is suggested, so that a click is enough. Resolves to nothing if the user cancels. */
export async function askName(title = "", name = "", action = "Add") {
  /** @param {(name: string) => void} close */
  const content = (close) => {
    /** @param {SubmitEvent & { target: HTMLFormElement }} event */
    const onsubmit = (event) => {
      event.preventDefault();
      close(event.target.querySelector("input")?.value.trim() ?? "");
    };
    const mounted = (/** @type {HTMLInputElement} */ input) => (input.value = name);
    const input = h("input", { type: "text", "aria-label": "Name", required: true, autofocus: true, mounted });
    return h("form", { class: "bar", onsubmit }, input, h("button", { class: "primary" }, action));
  };
  return (await dialog(title, content)) || "";
}

/**
 * Shows a panel by a button, or at a point, until the user clicks elsewhere. `content` is called at each drawing.
 * @param {Near} near
 * @param {(close: () => void) => Child} content
 */
export function popover(near, content, className = "") {
  const [key, opener] = [++serial, document.activeElement];
  const { left, bottom } = near instanceof Element ? near.getBoundingClientRect() : { left: near.x, bottom: near.y };
  const forget = () => dialogs.popover?.key === key && change(dialogs, { popover: null });
  const close = () => {
    forget();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  /** @param {HTMLElement} box */
  const mounted = (box) => {
    box.showPopover();
    const first = box.querySelector("[autofocus]") ?? box.querySelector("button:enabled");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  };
  /** @param {HTMLElement} box */
  const drawn = (box) => {
    box.style.left = `${clamp(left, 8, innerWidth - box.offsetWidth - 8)}px`;
    box.style.top = `${clamp(bottom + 4, 8, innerHeight - box.offsetHeight - 8)}px`;
  };
  const ontoggle = (/** @type {ToggleEvent} */ event) => event.newState === "closed" && forget();
  const props = {
    key,
    popover: "auto",
    class: ["popover", className],
    mounted,
    drawn,
    ontoggle,
    onkeydown: stepThrough,
  };
  change(dialogs, { popover: { key, draw: () => h("div", props, content(close)) } });
}

/** @param {KeyboardEvent & { target: Element, currentTarget: Element }} event */
function stepThrough(event) {
  const buttons = [...event.currentTarget.querySelectorAll("button:enabled")];
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const next =
    step && buttons.includes(event.target) && buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
  if (!(next instanceof HTMLElement)) return;
  next.focus();
  event.preventDefault();
}

/** @type {(near: Near, items: MenuItem[]) => void} */
export const menu = (near, items) => popover(near, (close) => items.map((item) => menuEntry(item, close)), "menu");

/** @type {(item: MenuItem, close: () => void) => Child} */
function menuEntry(item, close) {
  if (typeof item === "string") return h("h3", {}, item);
  const onclick = () => {
    close();
    item.run();
  };
  const hint = item.hint && h("small", { "aria-hidden": true }, item.hint);
  return h("button", { disabled: item.disabled, onclick }, item.label, hint);
}
