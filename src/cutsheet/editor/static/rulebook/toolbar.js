// The buttons above a rulebook's text, and the menu of what can be put into it.

import { icon, keyName, plural } from "../core/common.js";
import { call } from "../core/connection.js";
import { popover, report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { insert, toggleLines, toggleStars } from "./markup.js";
import { textArea } from "./text.js";

/** @import { InsertGroup, InsertView } from "../messages.js" */

const MOST_LISTED = 60; // of one group

const inserting = slice("inserting", { groups: /** @type {InsertGroup[] | null} */ (null), group: "", search: "" });

const BUTTONS = [
  { label: "Heading", face: "H1", run: () => toggleLines(() => "## ") },
  { label: "Subheading", face: "H2", run: () => toggleLines(() => "### ") },
  { label: "Bold", keys: "Ctrl+B", face: h("b", {}, "B"), run: () => toggleStars(2) },
  { label: "Italic", keys: "Ctrl+I", face: h("i", {}, "I"), run: () => toggleStars(1) },
  {
    label: "Bulleted list",
    face: icon("M2.5 4h.1M2.5 8h.1M2.5 12h.1M6 4h8M6 8h8M6 12h8"),
    run: () => toggleLines(() => "- "),
  },
  {
    label: "Numbered list",
    face: icon("M2 3.2l1-.7v4M1.8 10.2c.4-1.1 2.2-.9 2 .4L1.8 13.5H4M7 4.5h7M7 11.5h7"),
    run: () => toggleLines((index) => `${index + 1}. `),
  },
];

/** A search goes through all groups. @returns {InsertGroup[]} */
function listed() {
  const { groups, group, search } = inserting;
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  if (!words.length) return (groups ?? []).filter(({ label }) => label === group);
  const found = (groups ?? []).map(({ label, items }) => ({
    label,
    items: items.filter((item) =>
      words.every((word) => `${label} ${item.label} ${item.hint}`.toLowerCase().includes(word)),
    ),
  }));
  return found.filter(({ items }) => items.length);
}

/** @param {() => void} close */
function insertMenu(close) {
  const [groups, { search }] = [listed(), inserting];
  /** @param {InsertView} item */
  const choose = (item) => {
    close();
    insert(item);
  };
  /** @param {KeyboardEvent & { target: HTMLElement }} event */
  const onkeydown = (event) => {
    const first = event.target.parentElement?.querySelector(".found button");
    if (event.key === "Enter" && groups[0]) choose(groups[0].items[0]);
    else if (event.key === "ArrowDown" && first instanceof HTMLElement) first.focus();
    else return;
    event.preventDefault();
  };
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
    change(inserting, { search: target.value });
  const tabs = inserting.groups?.map(({ label }) => {
    const onclick = () => change(inserting, { group: label, search: "" });
    return h("button", { "aria-pressed": !search && label === inserting.group, onclick }, label);
  });
  const entries = groups.map(({ label, items }) => [
    search && h("h3", {}, label),
    items
      .slice(0, MOST_LISTED)
      .map((item) => h("button", { onclick: () => choose(item) }, item.label, item.hint && h("small", {}, item.hint))),
    items.length > MOST_LISTED &&
      h("p", { class: "note" }, `Search for ${plural(items.length - MOST_LISTED, "other")}.`),
  ]);
  const facts = { type: "search", "aria-label": "Search", placeholder: "Search", autofocus: true };
  return [
    h("input", { ...facts, value: search, oninput, onkeydown }),
    h("div", { class: "kinds", role: "group", "aria-label": "What to insert" }, tabs),
    h(
      "div",
      { class: "found menu" },
      entries.length ? entries : inserting.groups && h("p", { class: "note" }, "Nothing matches."),
    ),
  ];
}

/** Esc gives the focus back to where it was, so that is put into the text first. */
async function openInsertMenu() {
  const button = document.getElementById("insert");
  if (!button) return;
  textArea()?.focus({ preventScroll: true });
  change(inserting, { search: "", groups: null });
  popover(button, insertMenu, "insert-menu");
  const groups = (await call("book_inserts", {}).catch(report)) || [];
  change(inserting, {
    groups,
    group: (groups.find(({ label }) => label === inserting.group) ?? groups[0])?.label ?? "",
  });
}

/** Whether the key was one of the toolbar's. @param {KeyboardEvent} event */
export function runShortcut(event) {
  const keys = keyName(event).replaceAll(" ", "+");
  const run = keys === "Ctrl+K" ? openInsertMenu : BUTTONS.find((button) => button.keys === keys)?.run;
  run?.();
  return Boolean(run);
}

/** @param {boolean} disabled */
export function toolbar(disabled) {
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault(); // the text keeps the focus
  const buttons = BUTTONS.map(({ label, keys, face, run }) => {
    const title = keys ? `${label} (${keys})` : label;
    return h("button", { class: "quiet", "aria-label": label, title, disabled, onmousedown, onclick: run }, face);
  });
  const facts = { id: "insert", title: "Insert a rule, an icon, a piece and more (Ctrl+K)", "aria-haspopup": "dialog" };
  return h(
    "div",
    { id: "book-tools", class: "bar", role: "group", "aria-label": "Formatting" },
    buttons,
    h("button", { ...facts, disabled, onmousedown, onclick: openInsertMenu }, "Insert…"),
  );
}
