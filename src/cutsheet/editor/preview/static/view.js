// What the user has chosen to see. It outlasts a reload, and the browser's Back and Forward step through it.

import { game } from "./connection.js";
import { $$, html } from "./dom.js";

/** @typedef {"flip" | "trim" | "bleed" | "safe" | "changed"} Toggle */
/** @typedef {{ section: string, key: string, index: number }} Spot where a tile is; its index serves once it is renamed */

const SAVED_AS = `view ${game}`;

export const view = {
  name: document.body.dataset.view ?? "",
  /** @type {Spot | null} */
  enlarged: null,
  /** @type {Record<string, Spot & { top: number } | undefined>} by view: a tile on screen, and how far down it is */
  places: {},
  search: "",
  zoom: 0,
  flip: false,
  trim: false,
  bleed: false,
  safe: false,
  changed: false,
};
Object.assign(view, JSON.parse(sessionStorage.getItem(SAVED_AS) ?? "{}"));

/** @type {(() => unknown)[]} */
const listeners = [];

/** @param {() => unknown} listener */
export const onViewChange = (listener) => listeners.push(listener);

const step = () => ({ name: view.name, enlarged: view.enlarged });

/** @param {Partial<typeof view>} values */
export function change(values) {
  const onward = (values.name ?? view.name) !== view.name || (values.enlarged && !view.enlarged);
  Object.assign(view, values);
  // The entry of a viewer that was closed is spare, and the next step takes it over.
  if (onward && !history.state?.spare) history.pushState(step(), "");
  else if (onward || "enlarged" in values) history.replaceState({ ...step(), spare: !onward && !view.enlarged }, "");
  announce();
}

function announce() {
  showView();
  for (const listener of listeners) listener();
}

/** Brings the buttons into line with `view`. */
export function showView() {
  document.body.dataset.view = view.name;
  for (const button of $$("button[data-view]")) button.ariaPressed = `${button.dataset.view === view.name}`;
  for (const button of $$("[data-toggle]"))
    button.ariaPressed = `${view[/** @type {Toggle} */ (button.dataset.toggle)]}`;
}

export function overlayButtons() {
  const lines = { trim: "The cut line", bleed: "The bleed", safe: "The safe zone" };
  const buttons = Object.entries(lines).map(([line, about]) => {
    const initial = line[0].toUpperCase();
    const attributes = { "data-toggle": line, "data-key": line[0], title: `${about} (${initial})` };
    return html("button", attributes, html("i", { class: line }), initial + line.slice(1));
  });
  return html("div", { class: "group", role: "group", "aria-label": "Overlays" }, ...buttons);
}

document.addEventListener("click", ({ target }) => {
  const { view: name, toggle } = (target instanceof Element && target.closest("button")?.dataset) || {};
  if (name) change({ name });
  else if (toggle) change({ [toggle]: !view[/** @type {Toggle} */ (toggle)] });
});

history.scrollRestoration = "manual";
history.replaceState(step(), "");
addEventListener("popstate", ({ state }) => {
  if (state) Object.assign(view, { name: state.name, enlarged: state.enlarged });
  announce();
});
addEventListener("pagehide", () => sessionStorage.setItem(SAVED_AS, JSON.stringify(view)));
