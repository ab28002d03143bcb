// The Game tab: its title, and the rules, colours, fonts, icons and styles that all its components share.

import { design } from "../core/design.js";
import { askName } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { upload } from "../starting/uploading.js";
import { fieldView, optionsButton } from "./field.js";
import { drawing } from "./icons.js";
import { addFileButton, thumbnail } from "./pickers.js";
import { schema } from "./schema.js";
import { section, sections, strayFields } from "./sections.js";
import { plainField, settingSlot } from "./slots.js";
import { ruleFormula } from "./sources.js";
import { include, inspector, reveal } from "./state.js";
import { rulesWithTwins, withTwins } from "./twins.js";
import { keywordsSection, languagesSection } from "./words.js";

/** @import { GameView, RuleView, ValueView } from "../messages.js" */
/** @import { Child } from "../core/dom.js" */
/** @typedef {"rules" | "colors" | "styles"} Listing */

/** @param {Listing} listing */
function namesIn(listing) {
  const game = design.shown?.game;
  return listing === "rules" ? (game?.rules ?? []).map(({ path }) => path[0]) : Object.keys(game?.[listing] ?? {});
}

/** @type {(listing: Listing, noun: string, value: string) => Child} */
function addButton(listing, noun, value) {
  const onclick = async () => {
    const before = namesIn(listing);
    let number = before.length + 1;
    while (before.includes(`${noun}_${number}`)) number++;
    const name = await askName(`Name the new ${noun}`, `${noun} ${number}`);
    if (!name) return;
    const [opener, made] = [
      document.activeElement,
      submit({ edit: "SetValue", path: [listing, name], value, new: true }),
    ];
    const added = (await made).how === "saved" && namesIn(listing).find((each) => !before.includes(each));
    if (added && listing === "styles") include("open", `style ${added}`, true);
    else if (added && document.activeElement === opener) reveal(`${listing} ${added}`);
  };
  const label = `Add a ${noun}`;
  return h("button", { class: "more quiet", "aria-label": label, title: label, onclick }, drawing("add"));
}

/** @type {(path: string[], noun: string) => import("../core/dialogs.js").MenuItem} */
const deleting = (path, noun) => ({
  label: `Delete this ${noun}`,
  run: () => submit({ edit: "SetValue", path, value: null }),
});

/** @param {RuleView} rule */
function ruleField({ path, value }) {
  const rename = async () => {
    const name = await askName("Rename the rule", path.at(-1), "Rename");
    if (name && name !== path.at(-1)) submit({ edit: "RenameRule", path, name });
  };
  const field = plainField({
    label: path.join(" › "),
    tip: `A text or a formula shows it as ${ruleFormula(path)}`,
    control: /^-?[0-9.]+$/.test(value.text) ? "number" : "text",
    step: value.text.includes(".") ? 0.1 : 1,
    required: true,
  });
  const actions = [{ label: "Rename…", run: rename }, deleting(["rules", ...path], "rule")];
  return fieldView({ ...settingSlot(["rules", ...path], field, value), actions });
}

/** @param {import("./twins.js").RuleTwin} twin */
const ruleTwinField = ({ path, field, value }) => fieldView(settingSlot(["rules", ...path], field, value));

/** @param {RuleView[]} rules */
const ruleFields = (rules) =>
  rulesWithTwins(rules).flatMap(({ rule, twins }) => [ruleField(rule), ...twins.map(ruleTwinField)]);

/** @param {[string, ValueView]} color */
function colorField([name, value]) {
  const [path, field] = [["colors", name], plainField({ label: name, control: "color", required: true })];
  return fieldView({ ...settingSlot(path, field, value), actions: [deleting(path, "colour")] });
}

/** @param {[string, Record<string, ValueView>]} style */
function styleView([name, values]) {
  const id = `style ${name}`;
  const isWanted = inspector.revealing.startsWith(`styles ${name} `);
  const isOpen = isWanted || inspector.open.includes(id);
  const slots = () =>
    [...schema.style, ...strayFields(values)].map((field) =>
      settingSlot(["styles", name, field.name], field, values[field.name]),
    );
  const props = {
    class: "unfold quiet",
    "aria-expanded": isOpen,
    onclick: () => include("open", id, !isOpen),
    drawn: () => isWanted && !inspector.open.includes(id) && include("open", id, true),
  };
  return h(
    "div",
    { key: name, class: "style", role: "group", "aria-label": `Style ${name}` },
    h(
      "div",
      { class: "head" },
      h("button", props, drawing("choose"), name),
      optionsButton(`the style ${name}`, () => [deleting(["styles", name], "style")]),
    ),
    isOpen && sections(id, slots(), "Content"),
  );
}

/** @type {(views: Child[], words: string) => Child} */
const orHint = (views, words) =>
  views.length ? h("div", { class: "fields" }, views) : h("p", { class: "note" }, words);

/** @param {GameView} game */
export function gameTab({ values, rules, colors, fonts, icons, styles, keywords, languages }) {
  const own = withTwins(schema.game, values).map((field) => ({
    ...settingSlot([field.name], field, values[field.name]),
    ...(field.name === "title" && { hint: design.shown?.title ?? "" }),
    upload: (/** @type {File} */ file) => upload(file, {}),
  }));
  return [
    sections("game", own, "Game"),
    section(
      "Rules",
      addButton("rules", "rule", "1"),
      orHint(ruleFields(rules), "Numbers such as the hand size. Change one here, and every card follows."),
    ),
    section(
      "Colours",
      addButton("colors", "colour", "#8fb8c9"),
      orHint(Object.entries(colors).map(colorField), "Name a colour, to change it everywhere at once."),
    ),
    section(
      "Fonts",
      null,
      h(
        "ul",
        { class: "fonts" },
        fonts.map((name) => h("li", { key: name }, thumbnail("font", name), name)),
      ),
      addFileButton("font", (file) => upload(file, {})),
    ),
    section(
      "Icons",
      null,
      h(
        "ul",
        { class: "icons" },
        icons.map((name) => h("li", { key: name, title: `In a text, write {${name}}` }, thumbnail("icon", name), name)),
      ),
      addFileButton("icon", (file) => upload(file, { key: "icon" })),
    ),
    section(
      "Styles",
      addButton("styles", "style", "{}"),
      orHint(Object.entries(styles).map(styleView), "A style is a look that several layers share."),
    ),
    keywordsSection(keywords),
    languagesSection(languages),
  ];
}
