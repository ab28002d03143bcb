// The form of print options, and the button that downloads the sheets.

import { sentence } from "../core/common.js";
import { call } from "../core/connection.js";
import { report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { languageName } from "../inspector/twins.js";
import { choose, chosen, settingBox } from "./choices.js";
import { jobButton, progressLine, runJob, save } from "./jobs.js";
import { areSheetsFresh, refreshSheets, sheets } from "./sheets.js";

/** @import { Props } from "../core/dom.js" */
/** @import { PrintField } from "../messages.js" */

const form = slice("print form", { showsAll: false }, ["showsAll"]);

const isReprint = () => chosen.printing.changed && Boolean(sheets.held?.view.hasRecord);

/** In a reprint, an option that the record keeps has a value of its own. @param {PrintField} field */
const holderOf = ({ kept }) => (kept && isReprint() && sheets.held?.view.recalls ? "reprint" : "options");

/** @param {PrintField} field */
const textOf = (field) => chosen.printing[holderOf(field)][field.name] ?? field.value;

/** @type {(field: PrintField, text: string) => void} */
function setOption(field, text) {
  const holder = holderOf(field);
  const { [field.name]: _, ...others } = chosen.printing[holder];
  const texts = text || field.value ? { ...others, [field.name]: text } : others;
  choose({ printing: { ...chosen.printing, [holder]: texts } });
}

/** What an option that is left alone stands for. @param {PrintField} field */
function hintOf(field) {
  if (holderOf(field) === "options") return field.choices.length ? `${field.hint} (default)` : field.hint;
  const before = sheets.held?.view.printouts[0]?.before[field.name] ?? field.hint;
  return before ? `${before} (as before)` : "As before";
}

/** @type {(field: PrintField, props: Props) => ReturnType<typeof h>} */
function control(field, props) {
  const value = textOf(field);
  if (field.isFlag) {
    const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) =>
      setOption(field, target.checked ? "yes" : "");
    return h("input", { ...props, type: "checkbox", checked: Boolean(value), onchange });
  }
  if (!field.choices.length) {
    const box = settingBox(props.id, value, (text) => setOption(field, text));
    return h("input", { ...props, ...box, placeholder: hintOf(field) });
  }
  const isListed = !value || field.choices.some((choice) => choice.value === value);
  const choices = [
    { value: "", label: hintOf(field) },
    ...field.choices,
    ...(isListed ? [] : [{ value, label: value }]),
  ];
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => setOption(field, target.value);
  const options = choices.map((choice) => h("option", { key: choice.value, value: choice.value }, choice.label));
  return h("select", { ...props, value, onchange }, options);
}

/** @param {PrintField} field */
function option(field) {
  const [id, wrong] = [`option-${field.name}`, sheets.held?.view.wrong[field.name]];
  const words = wrong && [wrong.message, wrong.remedy].filter(Boolean).map(sentence).join(" ");
  const mounted = (/** @type {HTMLElement} */ note) => note.scrollIntoView({ block: "nearest" });
  return h(
    "div",
    { key: id, class: "print-option", title: field.about },
    h("label", { for: id }, field.label),
    control(field, { id, "aria-invalid": Boolean(wrong), "aria-describedby": wrong && `${id}-mistake` }),
    wrong && h("p", { id: `${id}-mistake`, class: "field-mistake", role: "alert", mounted }, words),
  );
}

function scope() {
  /** @type {(label: string, changed: boolean) => ReturnType<typeof h>} */
  const button = (label, changed) => {
    const onclick = () => choose({ printing: { ...chosen.printing, changed } });
    return h("button", { "aria-pressed": changed === isReprint(), onclick }, label);
  };
  const props = { id: "scope", class: "group", role: "group", "aria-label": "What to print" };
  return sheets.held?.view.hasRecord && h("div", props, button("Everything", false), button("Changes", true));
}

/** A game in one language has none, unless another is still chosen. @returns {PrintField[]} */
function languageField() {
  const codes = sheets.held?.view.languages ?? [];
  const field = {
    name: "language",
    label: "Language",
    about: "The language of the pieces, the rulebook and the guide.",
    isFlag: false,
    choices: codes.map((value) => ({ value, label: languageName(value) })),
    hint: languageName(codes[0] ?? ""),
    usual: true,
    kept: true,
    value: "",
  };
  return codes.length > 1 || textOf(field) ? [field] : [];
}

export function printOptions() {
  const [fields, wrong] = [[...(chosen.fields ?? []), ...languageField()], sheets.held?.view.wrong ?? {}];
  const more = fields.filter(({ usual }) => !usual);
  const [set, open] = [more.filter(textOf).length, form.showsAll || more.some(({ name }) => name in wrong)];
  const ontoggle = (/** @type {{ target: HTMLDetailsElement }} */ { target }) =>
    change(form, { showsAll: target.open });
  const summary = h("summary", {}, "More options", set > 0 && h("b", {}, ` (${set} set)`));
  return h(
    "section",
    { id: "printing" },
    h("h2", { class: "heading" }, "Print"),
    scope(),
    fields.filter(({ usual }) => usual).map(option),
    h("details", { open, ontoggle }, summary, more.map(option)),
  );
}

async function makeSheets() {
  const made = await call("make_sheets", { choices: { ...chosen.printing, changed: isReprint() } });
  await Promise.all([save(made, made.whole), refreshSheets()]);
}

/** It stays where it is while messages come and go, so a click that leaves a box still reaches it. */
export function downloadButton() {
  const view = sheets.held?.view;
  const blocked = view?.blocked || (view?.printouts[0]?.names.length === 0 ? "There is nothing to print." : "");
  const start = () => runJob("Making the sheets", makeSheets).catch(report);
  const props = { id: "make", class: "primary", ...jobButton(start, !view || (Boolean(blocked) && areSheetsFresh())) };
  const label = isReprint() ? "Download the changes" : "Download sheets and guide";
  return h("footer", {}, h("p", { id: "blocked" }, blocked), progressLine(), h("button", props, label));
}
