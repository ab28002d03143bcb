// Chooses a component, and adds, renames, duplicates or deletes one.

import { icon } from "../core/common.js";
import { design, go } from "../core/design.js";
import { askName, dialog, menu } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { change, slice } from "../core/store.js";
import { commitAll } from "../core/typing.js";
import { fetchOffers, nameBox, offers, starterCards } from "./offers.js";

/** @import { Edit, PlaceView } from "../messages.js" */

/** @type {Record<string, string>} */
const DRAWINGS = {
  cards: "M5.5 3.5h7v10h-7zM3.5 11.5v-10h7",
  tokens: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  tiles: "M8 1.5l5.6 3.25v6.5L8 14.5l-5.6-3.25v-6.5z",
  die: "M2.5 2.5h11v11h-11zM5.5 5.5h.1M8 8h.1M10.5 10.5h.1",
  board: "M1.5 3.5h13v9h-13zM1.5 9.5h13M4.75 9.5v3M8 9.5v3M11.25 9.5v3",
  standees: "M5 12V5a3 3 0 0 1 6 0v7zM3 14l2-2M13 14l-2-2M3 14h10",
  box: "M3 4.5h7.5V14H3zM3 4.5L5.5 2H13l-2.5 2.5M13 2v9.5L10.5 14",
  rulebook: "M8 4C6 2.5 4 2.5 2 3v9.5c2-.5 4-.5 6 1 2-1.5 4-1.5 6-1V3c-2-.5-4-.5-6 1zM8 4v9.5",
};

const form = slice("new component", { name: "" });

/** What is being typed belongs to the component as it is now called. @param {Edit} edit */
function send(edit) {
  commitAll();
  return submit(edit);
}

async function add() {
  change(form, { name: "" });
  await fetchOffers();
  const props = () => ({ value: form.name, placeholder: "Optional" });
  /** @param {(starter: string) => void} close */
  const content = (close) => [
    nameBox("Name", props(), (name) => change(form, { name })),
    starterCards(offers.componentStarters, (name) => icon(DRAWINGS[name] ?? DRAWINGS.cards), close),
  ];
  const starter = await dialog("Add a component", content, { wide: true });
  if (!starter) return;
  document.getElementById("component")?.focus();
  send({ edit: "AddComponent", starter, name: form.name });
}

/** A name that is refused is offered again, to be mended. @type {(component: string, typed?: string) => Promise<void>} */
async function rename(component, typed = component) {
  const name = await askName(`Rename ${component}`, typed, "Rename");
  if (!name || name === component) return;
  const { how } = await send({ edit: "RenameComponent", component, name });
  if (how === "refused" && design.shown?.components.some((each) => each.name === component)) rename(component, name);
}

/** @type {(near: Element, shown: PlaceView) => void} */
function openMenu(near, { place: { component = "" }, components }) {
  menu(near, [
    { label: "Rename…", run: () => rename(component) },
    { label: "Duplicate", run: () => send({ edit: "DuplicateComponent", component }) },
    { label: "Delete", disabled: components.length < 2, run: () => send({ edit: "DeleteComponent", component }) },
  ]);
}

/** Its title, with its name unless that is the same words. @param {PlaceView["components"][number]} component */
const labelOf = ({ name, title }) =>
  title === name || title.toLowerCase() === name.replaceAll("-", " ") ? title : `${title} (${name})`;

/** @param {PlaceView} shown */
export function componentBar(shown) {
  const isListed = shown.components.some(({ name }) => name === design.wanted.component);
  const chooser = h(
    "select",
    {
      id: "component",
      "aria-label": "Component",
      value: isListed ? design.wanted.component : shown.place.component,
      onchange: (/** @type {{ target: HTMLSelectElement }} */ event) => go({ component: event.target.value }),
    },
    shown.components.map((each) => h("option", { key: each.name, value: each.name }, labelOf(each))),
  );
  /** @type {(id: string, label: string, path: string, props: object) => import("../core/dom.js").View} */
  const button = (id, label, path, props) =>
    h("button", { id, class: "quiet", title: label, "aria-label": label, ...props }, icon(path));
  const onclick = (/** @type {{ currentTarget: Element }} */ event) => openMenu(event.currentTarget, shown);
  return h(
    "div",
    { id: "components", class: "bar" },
    chooser,
    button("add-component", "Add a component", "M8 3v10M3 8h10", { onclick: add }),
    button("component-menu", "Rename, duplicate or delete this component", "M3 8h.1M8 8h.1M13 8h.1", {
      "aria-haspopup": "menu",
      onclick,
    }),
  );
}
