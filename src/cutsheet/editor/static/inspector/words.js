// The Game tab's keywords and languages.

import { sentence } from "../core/common.js";
import { design } from "../core/design.js";
import { askName } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { fieldViews, optionsButton } from "./field.js";
import { drawing } from "./icons.js";
import { schema } from "./schema.js";
import { section, strayFields } from "./sections.js";
import { settingSlot } from "./slots.js";
import { include, inspector, reveal } from "./state.js";
import { languageName, withTwins } from "./twins.js";

/** @import { KeywordView } from "../messages.js" */
/** @import { Child } from "../core/dom.js" */

/** @type {(label: string, onclick: () => unknown) => Child} */
const adder = (label, onclick) =>
  h("button", { class: "more quiet", "aria-label": label, title: label, onclick }, drawing("add"));

async function addKeyword() {
  const word = (await askName("The new keyword, as cards write it", ""))?.trim().replace(/\s+/g, " ");
  if (!word) return;
  const { how } = await submit({ edit: "SetValue", path: ["keywords", word], value: "", new: true });
  if (how === "saved") reveal(`keywords ${word} reminder`);
}

/** @param {KeywordView} keyword */
function keywordView({ word, locked, values }) {
  const id = `keyword ${word}`;
  const isWanted = inspector.revealing.startsWith(`keywords ${word} `);
  const isOpen = isWanted || inspector.open.includes(id);
  const slots = () =>
    [...withTwins(schema.keyword, values), ...strayFields(values)].map((field) => ({
      ...settingSlot(["keywords", word, field.name], field, values[field.name] ?? (locked ? lockedValue : undefined)),
      ...(field.name === "name" && { hint: word }),
    }));
  const lockedValue = { ...Object.values(values)[0], text: "", isStray: false };
  const remove = {
    label: "Delete this keyword",
    disabled: Boolean(locked),
    run: () => submit({ edit: "SetValue", path: ["keywords", word], value: null }),
  };
  const props = {
    class: "unfold quiet",
    "aria-expanded": isOpen,
    onclick: () => include("open", id, !isOpen),
    drawn: () => isWanted && !inspector.open.includes(id) && include("open", id, true),
  };
  return h(
    "div",
    { key: word, class: "style", role: "group", "aria-label": `Keyword ${word}` },
    h(
      "div",
      { class: "head" },
      h("button", props, drawing("choose"), word),
      optionsButton(`the keyword ${word}`, () => [remove]),
    ),
    isOpen && locked && h("p", { class: "note" }, sentence(locked)),
    isOpen && h("div", { class: "fields parts" }, fieldViews(slots())),
  );
}

/** @param {KeywordView[]} keywords */
export const keywordsSection = (keywords) =>
  section(
    "Keywords",
    adder("Add a keyword", addKeyword),
    keywords.length
      ? h("div", { class: "fields" }, keywords.map(keywordView))
      : h("p", { class: "note" }, "Words such as Guard, which take a style and a reminder wherever they stand."),
  );

/** The title's twin, though it be empty, is what makes a language one of the game's. */
async function addLanguage() {
  const typed = await askName("The language's code, such as fr or pt-BR", "");
  const code = typed?.trim().toLowerCase().replaceAll("-", "_");
  if (!code) return;
  if (!design.shown?.game.languages.includes(code))
    await submit({ edit: "SetValue", path: [`title_${code}`], value: "", new: true });
  reveal(`title_${code}`);
}

/** @param {string[]} languages */
export function languagesSection(languages) {
  const words = languages.length
    ? `${languages.map(languageName).join(", ")}. Each text has a box for its translation. In the table, add a column such as “name_${languages[0]}”.`
    : "Add a language, and each text gets a box for its translation.";
  return section("Translations", adder("Add a language", addLanguage), h("p", { class: "note" }, words));
}
