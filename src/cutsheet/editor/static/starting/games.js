// Chooses or starts a game.

import { h } from "../core/dom.js";

/** @param {string} title */
export const gameMenu = (title) => h("h1", { id: "title" }, title);
export const welcomeView = () => h("div", { id: "welcome" });
