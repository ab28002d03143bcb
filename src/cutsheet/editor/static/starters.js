// Starts a game or a component from one of the starters.

import { address, fetchJson, openGame } from "../preview/static/connection.js";
import { $, fill, html, reconcile } from "../preview/static/dom.js";
import { dialog, menu } from "./dialogs.js";
import { edit, go, post, report } from "./saving.js";
import { known, onRedraw } from "./state.js";

/** @type {(starters: [string, string][], choose: (name: string) => unknown, pictured?: boolean) => HTMLElement} */
const cards = (starters, choose, pictured = false) =>
  html(
    "div",
    { class: "starters" },
    ...starters.map(([name, about]) =>
      html(
        "button",
        { "data-starter": name, onclick: () => choose(name) },
        pictured && html("img", { alt: "", src: address("/starter", [["name", name]]) }),
        html("b", {}, name.replaceAll("-", " ")),
        html("span", {}, about),
      ),
    ),
  );

/** @type {(value: string, placeholder?: string) => [HTMLElement, HTMLInputElement]} */
function nameBox(value, placeholder = "") {
  const input = html("input", { type: "text", value, placeholder });
  return [html("label", { class: "naming" }, "Name", input), input];
}

/** @param {string[]} taken */
function gameChooser(taken) {
  const [label, input] = nameBox(taken.includes("my-game") ? `My game ${taken.length + 1}` : "My game");
  /** @param {string} starter */
  const start = (starter) => post("/new", { name: input.value, starter }).then(({ game }) => openGame(game), report);
  return [
    label,
    cards(known.schema.games, start, true),
    html("p", { class: "note" }, `Its files go into ${known.schema.folder}.`),
  ];
}

export function welcome() {
  const words =
    "Choose what to start from. Everything can be changed afterwards, here or in the plain files that it makes.";
  if ($("#welcome").hidden)
    fill($("#welcome"), html("h2", {}, "Make a new game"), html("p", {}, words), ...gameChooser([]));
  $("#welcome").hidden = false;
}

$("#game-menu").onclick = async () => {
  /** @type {string[]} */
  const names = await fetchJson("/games");
  const games = names.map((name) => ({ label: name, run: () => openGame(name) }));
  menu($("#game-menu"), [
    { label: "New game…", run: () => dialog("New game", () => gameChooser(names)) },
    "Open",
    ...games,
  ]);
};

$("#add-component").onclick = async () => {
  const [label, input] = nameBox("", "that of its starter");
  const starter = await dialog("Add a component", (close) => [label, cards(known.schema.starters, close)]);
  if (starter) edit("add-component", { starter, name: input.value });
};

/** @type {HTMLSelectElement} */
const components = $("#component");
components.onchange = () => go({ component: components.value, side: "" });

onRedraw(() => {
  reconcile(
    components,
    known.design.components,
    ({ name }) => name,
    ({ name }) => new Option(name, name),
    () => {},
  );
  components.value = known.design.place.component;
});
