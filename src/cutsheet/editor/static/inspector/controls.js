// The control for one value, chosen by what its key declares.

import { design, here, layerSpots } from "../core/design.js";
import { menu, report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { pendingEdits, submit } from "../core/queue.js";
import { shownText, textBox, type } from "../core/typing.js";
import { colorButton } from "./colors.js";
import { drawing } from "./icons.js";
import { arrowKeys, hintOf, isNumeric } from "./numbers.js";
import { chooseArt, library, thumbnail } from "./pickers.js";
import { hasOnlyPlainMarks, isFormula, isOn, set, targetOf } from "./slots.js";
import { columnOffers, makeStyle, offered, ruleOffers, showsWriting } from "./sources.js";

/** @import { ChoiceView } from "../messages.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Slot } from "./slots.js" */

/** @param {Slot} slot */
export const idOf = ({ name }) => `field-${encodeURIComponent(name)}`;

/** @param {Slot} slot */
const common = (slot) => ({ id: idOf(slot), "aria-label": slot.field.label, disabled: Boolean(slot.value?.locked) });

/** What it comes to on this card. @param {Slot} slot */
const effective = ({ text, value, hint }) => (isFormula(text) ? (value?.result ?? "") : text || hint);

/** @param {Slot} slot */
function box(slot) {
  const props = textBox(targetOf(slot));
  const isLong = slot.field.control === "lines" || slot.text.includes("\n");
  const more = {
    ...common(slot),
    class: [isFormula(props.value) && "formula"],
    placeholder: hintOf(slot) || (["color", "paint"].includes(slot.field.control) ? "Not set" : ""),
    spellcheck: `${isLong}`,
    "aria-describedby": `${idOf(slot)}-notes`,
  };
  const rows = Math.min(8, Math.max(2, props.value.split("\n").length, Math.ceil(props.value.length / 34)));
  if (isLong) return h("textarea", { ...props, ...more, rows });
  const keys = isNumeric(slot.field) && arrowKeys(slot, props.onkeydown);
  return h("input", { type: "text", autocomplete: "off", ...props, ...more, ...keys });
}

/** @type {(slot: Slot, open: (button: Element) => unknown, words?: string, picture?: string) => Child} */
function opener(slot, open, words = `Choose ${slot.field.label}`, picture = "choose") {
  const onclick = (/** @type {{ currentTarget: Element }} */ event) => open(event.currentTarget);
  const disabled = Boolean(slot.value?.locked);
  const props = { class: "opener", "aria-label": words, title: words, "aria-haspopup": true, disabled, onclick };
  return h("button", props, drawing(picture));
}

/** @type {(slot: Slot, choices: () => ChoiceView[] | Promise<ChoiceView[]>) => Child} */
const suggesting = (slot, choices) => [
  box(slot),
  opener(slot, async (button) => {
    const found = (await Promise.resolve(choices()).catch(report)) ?? [];
    const items = found.map(({ value, label, hint }) => ({ label, hint, run: () => set(slot, value) }));
    menu(button, items.length ? items : ["The game has none yet"]);
  }),
];

/** @param {string[]} names @returns {ChoiceView[]} */
const named = (names) => [...new Set(names)].map((name) => ({ value: name, label: name, hint: "" }));

/** @type {(slot: Slot, choices: ChoiceView[], now?: string, choose?: (value: string) => unknown) => Child} */
function dropDown(slot, choices, now = slot.text, choose = (/** @type {string} */ value) => set(slot, value)) {
  const { field, isMixed } = slot;
  const usual = choices.find(({ value }) => value === slot.hint);
  const value = now || usual?.value || "";
  const listed = !value || choices.some((choice) => choice.value === value) ? choices : [...choices, ...named([value])];
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => (target.value ? choose(target.value) : set(slot, null));
  const unset = field.control === "link" ? "None" : "Automatic";
  return h(
    "select",
    { ...common(slot), key: slot.key, class: [!slot.isSet && "unset"], value, onchange },
    isMixed
      ? h("option", { value: "", disabled: true }, "Mixed")
      : !usual && !field.required && h("option", { value: "" }, unset),
    listed.map((choice) => h("option", { key: choice.value, value: choice.value }, choice.label)),
  );
}

/** Other layers are offered by their names, and the one that is chosen gets a link name. @param {Slot} slot */
function linkChooser(slot) {
  const { field, of } = slot;
  const [layers, all] = [of?.layers.map(({ id }) => id) ?? [], [...layerSpots().values()].map(({ layer }) => layer)];
  /** @type {(id: string) => boolean} */
  const isWithin = (id) => layers.includes(id) || (Boolean(id) && isWithin(layerSpots().get(id)?.parent ?? ""));
  const others = all.filter(({ id }) => !isWithin(id));
  const choices = others.map(({ id, name }) => ({ value: `layer ${id}`, label: name, hint: "" }));
  let target = others.findLast(({ values }) => slot.text && values.id?.text === slot.text)?.id;
  for (const { edit } of pendingEdits())
    if (edit.edit === "LinkLayers" && edit.key === field.name && edit.layers.includes(layers[0])) target = edit.target;
  /** @param {string} value */
  const choose = (value) =>
    value.startsWith("layer ")
      ? submit({ edit: "LinkLayers", layers, key: field.name, target: value.slice(6), reach: of?.reach })
      : set(slot, value);
  return dropDown(slot, [...field.choices, ...(of ? choices : [])], target ? `layer ${target}` : slot.text, choose);
}

/** A tick box for each of the other components. @param {Slot} slot */
function componentsChooser(slot) {
  const chosen = slot.text.split(/[[\],]/).flatMap((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2") || []);
  const others = (design.shown?.components ?? []).map(({ name }) => name).filter((name) => name !== here().component);
  const each = [...new Set([...others, ...chosen])].map((name) => {
    const checked = chosen.includes(name);
    const names = checked ? chosen.filter((other) => other !== name) : [...chosen, name];
    const spelled = names.map((other) => (/^\p{L}[\p{L}\d_-]*$/u.test(other) ? other : JSON.stringify(other)));
    const onchange = () => set(slot, names.length ? `[${spelled.join(", ")}]` : null);
    return h("label", { key: name }, h("input", { type: "checkbox", checked, onchange }), name);
  });
  return h("div", { class: "ticks", role: "group", "aria-label": slot.field.label }, each);
}

/** A tick box for each choice. With those of its default ticked, the key is not written. @param {Slot} slot */
function ticks(slot) {
  const { field } = slot;
  /** @type {string[]} */
  const chosen = (slot.text || field.default).toLowerCase().match(/[\w-]+/g) ?? [];
  const each = field.choices.map(({ value, label }) => {
    const flipped = field.choices.filter((other) => chosen.includes(other.value) !== (other.value === value));
    const listed = flipped.map((other) => other.value).join(", ");
    const onchange = () => set(slot, listed === field.default ? null : `[${listed}]`);
    const state = { checked: chosen.includes(value), disabled: Boolean(slot.value?.locked) };
    return h("label", { key: value }, h("input", { type: "checkbox", ...state, onchange }), label);
  });
  return h("div", { class: "ticks", role: "group", "aria-label": field.label }, each);
}

/** @param {Slot} slot */
function tickBox(slot) {
  const checked = !slot.isMixed && (Boolean(slot.parts) || isOn(effective(slot)));
  const onchange = () => set(slot, checked ? "false" : slot.field.sample || "true");
  const drawn = (/** @type {HTMLInputElement} */ input) => (input.indeterminate = Boolean(slot.isMixed));
  return h("input", { type: "checkbox", ...common(slot), checked, onchange, drawn });
}

/** @param {Slot} slot */
export function toggle(slot) {
  const { field, isMixed, value } = slot;
  const isPressed = !isMixed && isOn(effective(slot));
  const props = {
    ...common(slot),
    key: field.name,
    class: [value?.origin && "inherited"],
    title: value?.origin ? `${field.label}, from ${value.origin}` : field.label,
    "aria-pressed": isMixed ? "mixed" : isPressed,
    onclick: () => set(slot, `${!isPressed}`),
  };
  return h("button", props, drawing(field.name) || field.label);
}

/** One button a choice. They are one stop for Tab, and the arrow keys go between them. @param {Slot} slot */
function buttons(slot) {
  const { field } = slot;
  const isGrid = field.control === "anchor";
  const now = field.choices.findIndex(({ value }) => value === effective(slot));
  /** @param {KeyboardEvent & { target: HTMLButtonElement, currentTarget: Element }} event */
  const onkeydown = (event) => {
    const down = isGrid ? 3 : 1;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -down, ArrowDown: down }[event.key];
    const all = [...event.currentTarget.querySelectorAll("button")];
    if (!step) return;
    event.preventDefault();
    all[all.indexOf(event.target) + step]?.focus();
  };
  const each = field.choices.map(({ value, label }, at) => {
    const props = { "aria-label": label, title: label, "aria-pressed": at === now, onclick: () => set(slot, value) };
    const state = { tabindex: at === Math.max(now, 0) ? 0 : -1, disabled: Boolean(slot.value?.locked) };
    return h("button", { ...props, ...state }, !isGrid && (drawing(`${field.name} ${value}`) || label));
  });
  return h("div", { class: isGrid ? "anchors" : "group", role: "group", "aria-label": field.label, onkeydown }, each);
}

/** Puts a column, a rule or an icon where the caret is. @param {Slot} slot */
function inserter(slot) {
  /** @param {{ formula: string }} offer */
  const insert = ({ formula }) => {
    const [area, target] = [document.getElementById(idOf(slot)), targetOf(slot)];
    if (!(area instanceof HTMLTextAreaElement)) return;
    area.focus();
    area.setRangeText(formula, area.selectionStart, area.selectionEnd, "end");
    if (area.value !== shownText(target)) type(target, area.value);
  };
  const icons = (design.shown?.game.icons ?? []).map((name) => ({ label: name, hint: "", formula: `{${name}}` }));
  /** @param {Element} button */
  const open = (button) => {
    const items = [
      ...offered("Column", slot.of?.isCell ? [] : columnOffers(), insert),
      ...offered("Rule", ruleOffers(), insert),
      ...offered("Icon", icons, insert),
    ];
    menu(button, items.length ? items : ["No columns, rules or icons yet"]);
  };
  return opener(slot, open, `Insert into ${slot.field.label}`, "add");
}

/** @type {(slot: Slot, kind: "picture" | "icon" | "font") => Child} */
function artChooser(slot, kind) {
  const name = effective(slot);
  const isFound = kind !== "font" && slot.value?.isDrawn && name === (slot.value.result || slot.value.text);
  return [isFound && thumbnail(kind, name), box(slot), opener(slot, (button) => chooseArt(button, kind, slot))];
}

/** @param {Slot} slot */
function styleMaker(slot) {
  const [layer, ...others] = slot.of?.layers ?? [];
  return layer && !others.length && opener(slot, () => makeStyle(layer.id), "Make a style from this layer", "add");
}

/** @param {boolean} withPictures */
async function templateChoices(withPictures) {
  const { templates, pictures } = await library();
  return named([...(design.shown?.game.templates ?? []), ...templates, ...(withPictures ? pictures : [])]);
}

/** @param {Slot} slot @returns {Child} */
export function control(slot) {
  const { field, parts } = slot;
  const game = design.shown?.game;
  switch (field.control) {
    case "lines":
      return [box(slot), inserter(slot)];
    case "color":
    case "paint":
      return [colorButton(slot), parts && !showsWriting(slot) ? h("span", {}, "Gradient") : box(slot)];
    case "picture":
    case "icon":
    case "font":
      return artChooser(slot, field.control);
    case "face":
    case "template":
      return suggesting(slot, () => templateChoices(field.control === "face"));
    case "ground":
      return [colorButton(slot), suggesting(slot, () => templateChoices(true))];
    case "component":
      return suggesting(slot, async () => named((await library()).pieces));
    case "style":
      return [suggesting(slot, () => named(Object.keys(game?.styles ?? {}))), styleMaker(slot)];
  }
  if (showsWriting(slot)) return box(slot);
  switch (field.control) {
    case "flag":
    case "toggle":
    case "shadow":
      return tickBox(slot);
    case "buttons":
    case "anchor":
      return buttons(slot);
    case "choice":
      return dropDown(slot, field.choices);
    case "ticks":
      return ticks(slot);
    case "components":
      return componentsChooser(slot);
    case "link":
      return linkChooser(slot);
    case "line":
      return slot.isSet && !parts ? box(slot) : null;
    case "marks":
      return hasOnlyPlainMarks(slot) ? null : box(slot);
    case "pairs":
    case "products":
      return null;
    default:
      return field.choices.length ? suggesting(slot, () => field.choices) : box(slot);
  }
}
