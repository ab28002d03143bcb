// Chooses or starts a game.

import { icon } from "../core/common.js";
import { call, fileAddress, openGame, welcome } from "../core/connection.js";
import { dialog, menu, withAnswers } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { fetchOffers, nameBox, offers, starterCards } from "./offers.js";

const UNTITLED = "My Game";

/** `making` is the starter that was chosen, while the game is being written. */
const form = slice("new game", { title: "", making: "", failure: "" });

function suggestedTitle() {
  const taken = offers.games.map(({ name }) => name);
  for (let number = 1; ; number++) {
    const title = number > 1 ? `${UNTITLED} ${number}` : UNTITLED;
    if (!taken.includes(title.toLowerCase().replaceAll(" ", "-"))) return title;
  }
}

/** @param {string} starter */
async function start(starter) {
  if (form.making) return;
  const title = form.title.trim() || suggestedTitle();
  change(form, { making: starter, failure: "" });
  try {
    const name = await withAnswers((answers) => call("new_game", { title, starter, answers }));
    if (name !== null) openGame(name);
  } catch (failure) {
    change(form, { failure: /** @type {Error} */ (failure).message });
  }
  change(form, { making: "" });
  if (form.failure) document.getElementById("new-title")?.focus();
}

function gameChooser() {
  const { title, making, failure } = form;
  const props = { id: "new-title", value: title, placeholder: suggestedTitle(), "aria-invalid": Boolean(failure) };
  const picture = (/** @type {string} */ name) => h("img", { alt: "", src: fileAddress("starter", { name }) });
  return [
    nameBox("Title", props, (title) => change(form, { title, failure: "" })),
    failure && h("p", { class: "refusal", role: "alert" }, failure),
    starterCards(offers.gameStarters, picture, start, making),
    h("p", { class: "note" }, `It gets a folder of its own in ${welcome.folder}.`),
  ];
}

export function welcomeView() {
  if (!welcome.editing) return h("p", { id: "welcome", class: "empty" }, "There is no game here to show.");
  const words = "Choose what to start from. Everything can be changed afterwards, here or in the files that it makes.";
  const mounted = () => {
    document.getElementById("new-title")?.focus();
    fetchOffers();
  };
  const heading = [h("h2", {}, "Make a new game"), h("p", { class: "lead" }, words)];
  return h("main", { id: "welcome", mounted }, h("div", {}, heading, gameChooser()));
}

function askForNewGame() {
  change(form, { title: "", failure: "" });
  dialog("New game", gameChooser, { wide: true });
}

/** @param {{ currentTarget: Element }} event */
async function openMenu({ currentTarget }) {
  await fetchOffers();
  const games = offers.games.map(({ name, title }) => {
    const isOpen = name === welcome.game?.name;
    const hasTwin = offers.games.some((other) => other.title === title && other.name !== name);
    return { label: title, hint: isOpen ? "open" : hasTwin ? name : "", run: () => isOpen || openGame(name) };
  });
  menu(currentTarget, [...(welcome.editing ? [{ label: "New game…", run: askForNewGame }] : []), "Games", ...games]);
}

/** @param {string} title */
export function gameMenu(title) {
  if (!welcome.game || !(welcome.editing || welcome.hasOtherGames)) return h("h1", { id: "title" }, title);
  const tip = welcome.editing ? "Open another game, or start a new one" : "Show another game";
  const props = { id: "game-menu", class: "quiet", title: tip, "aria-haspopup": "menu", onclick: openMenu };
  return h("h1", {}, h("button", props, h("span", { id: "title" }, title), icon("M4 6l4 4 4-4")));
}
