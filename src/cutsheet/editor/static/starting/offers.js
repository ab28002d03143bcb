// The games that can be opened, and what a new game or component can start from.

import { call } from "../core/connection.js";
import { report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";

/** @import { MenuOffer, Offers } from "../messages.js" */
/** @import { Child } from "../core/dom.js" */

export const offers = slice("offers", /** @type {Offers} */ ({ games: [], gameStarters: [], componentStarters: [] }));

/** Another tab may have started a game, so they are fetched whenever they are to be shown. */
export const fetchOffers = () => call("offers", {}).then((fresh) => change(offers, fresh), report);

/**
 * @param {MenuOffer[]} starters
 * @param {(name: string) => Child} picture
 * @param {(name: string) => unknown} choose
 * @param {string} [busy] the one that is being made
 */
export const starterCards = (starters, picture, choose, busy = "") =>
  h(
    "div",
    { class: "starters", role: "group", "aria-label": "Start from" },
    starters.map(({ name, title, about }) =>
      h(
        "button",
        { key: name, type: "button", "data-starter": name, "aria-busy": name === busy, onclick: () => choose(name) },
        picture(name),
        h("b", {}, title),
        h("span", {}, name === busy ? "Making it…" : about),
      ),
    ),
  );

/**
 * Enter goes on to the starters, as there is nothing to make until one is chosen.
 * @type {(label: string, props: import("../core/dom.js").Props, type: (text: string) => void) => Child}
 */
export function nameBox(label, props, type) {
  /** @param {KeyboardEvent & { target: HTMLElement }} event */
  const onkeydown = (event) => {
    const first = event.target.closest("dialog, #welcome")?.querySelector("[data-starter]");
    if (event.key !== "Enter" || event.isComposing || !(first instanceof HTMLElement)) return;
    event.preventDefault();
    first.focus();
  };
  const oninput = (/** @type {{ target: HTMLInputElement }} */ event) => type(event.target.value);
  return h(
    "label",
    { class: "naming" },
    label,
    h("input", { type: "text", autofocus: true, ...props, oninput, onkeydown }),
  );
}
