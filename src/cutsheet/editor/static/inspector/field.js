// One value in the inspector: its label, its control, its menu, and the notes below it.

import { pieceNoun } from "../canvas/state.js";
import { call } from "../core/connection.js";
import { here } from "../core/design.js";
import { askName, menu, report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { typing } from "../core/typing.js";
import { revealCell } from "../table/pane.js";
import { control, idOf, toggle } from "./controls.js";
import { drawing } from "./icons.js";
import { isNumeric, scrub } from "./numbers.js";
import { isFormula, partSlots, shownValue } from "./slots.js";
import { goToOrigin, showsWriting, sourceItems } from "./sources.js";
import { inspector, reveal } from "./state.js";

/** @import { MenuItem } from "../core/dialogs.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Slot } from "./slots.js" */

const NARROW = ["number", "length", "angle", "percent", "choice", "buttons", "anchor", "link"];
const TICKED = ["flag", "toggle", "shadow"];

/** @type {(label: string, items: (button: Element) => MenuItem[]) => Child} */
export function optionsButton(label, items) {
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) =>
    menu(currentTarget, items(currentTarget));
  const props = { class: "options quiet", "aria-label": `Options of ${label}`, "aria-haspopup": true, onclick };
  return h("button", { ...props, title: "Options" }, drawing("options"));
}

/** @param {Slot[]} slots */
const focusing = (slots) => (/** @type {HTMLElement} */ element) => {
  const slot = slots.find(({ name }) => name === inspector.revealing);
  if (!slot) return;
  const target = document.getElementById(idOf(slot)) ?? element.querySelector("[tabindex='0'], button");
  element.scrollIntoView({ block: "nearest" });
  if (target instanceof HTMLElement) target.focus();
  if (target instanceof HTMLInputElement) target.select();
  reveal("");
};

/** @param {Slot} slot */
const hasChip = ({ of, value }) => Boolean(of?.isCell && (value?.cell || !value?.hasFallback));

/** Says that the value is this card's own. @param {Slot} slot */
function chip({ of, value, field }) {
  if (!of || !value) return null;
  const titles = [...new Set(of.layers.map(({ values }) => values[field.name].columnTitle))].join(", ");
  const title = `Each ${pieceNoun()} can have its own, in the column “${titles}”. Click to see the cell.`;
  const onclick = () => revealCell(here().row ?? "", value.column);
  const props = { class: "chip", title, "aria-label": `From the column ${titles}`, onclick };
  return h("button", props, drawing("column"), h("span", {}, titles));
}

/** @param {Slot} slot */
function notes(slot) {
  const { value, text, isMixed, key } = slot;
  const failure = typing.texts[key]?.failure;
  const isCurrent = value && !isMixed && text === (shownValue(value, Boolean(slot.of?.isCell)) ?? "");
  const leads = value?.originStyle || value?.originLayer;
  const from = value?.origin && `From ${value.origin}`;
  const origin = leads ? h("button", { class: "link", onclick: () => goToOrigin(slot) }, from) : from;
  return h(
    "div",
    { class: "notes", id: `${idOf(slot)}-notes` },
    failure && h("p", { class: "fault", role: "alert" }, failure),
    isCurrent &&
      value.result &&
      !slot.parts &&
      (isFormula(text) || !slot.of) &&
      h("p", { class: "note" }, `= ${value.result}`),
    isCurrent && origin && h("p", { class: "note", title: value.where }, origin),
    value?.isStray && h("p", { class: "fault" }, "There is no such setting. Remove it under Options."),
  );
}

/** @param {Slot} slot */
function partAdder({ field, parts, editPart, name }) {
  if (!editPart) return null;
  if (field.control === "paint" && parts) {
    const onclick = () =>
      submit(editPart(`${Object.keys(parts).filter((part) => /^\d+$/.test(part)).length}`, "white"));
    return h("button", { class: "adder", onclick }, "Add a colour");
  }
  if (field.control === "pairs") {
    const onclick = async () => {
      const part = await askName(`Add to ${field.label}`, "name");
      if (part && !parts?.[part]) await submit(editPart(part, ""));
      if (part) reveal(`${name} ${part}`);
    };
    return h("button", { class: "adder", onclick }, "Add a value");
  }
  /** @param {{ currentTarget: Element }} event */
  const onclick = async ({ currentTarget }) => {
    const items = ((await call("products", here()).catch(report)) ?? []).flatMap(
      ({ name: vendor, title, products }) => [
        title,
        ...Object.entries(products).map(([label, hint]) => ({
          label,
          hint,
          run: () => submit(editPart(vendor, label)),
        })),
        { label: "Leave it out", run: () => submit(editPart(vendor, "none")) },
      ],
    );
    menu(currentTarget, items.length ? items : ["No vendor has a product of this kind and shape"]);
  };
  return field.control === "products" && h("button", { class: "adder", onclick }, "Choose a product");
}

/** @param {Slot} slot @returns {Child} */
export function fieldView(slot) {
  const { field, value } = slot;
  const isWritten = showsWriting(slot);
  const isTicked = TICKED.includes(field.control) && !isWritten;
  const isScrubbed = isNumeric(field) && !isWritten && !value?.locked;
  const isNarrow = NARROW.includes(field.control) && !isWritten && !hasChip(slot) && !typing.texts[slot.key]?.failure;
  const onpointerdown = isScrubbed && ((/** @type {PointerEvent} */ press) => scrub(press, slot));
  const label = h(
    "label",
    { for: idOf(slot), title: field.tip, class: [isScrubbed && "scrub"], onpointerdown },
    field.label,
  );
  const [parts, adder] = isWritten ? [[], null] : [partSlots(slot), partAdder(slot)];
  const classes = ["field", isNarrow && "narrow", isTicked && "ticked", !slot.isMixed && value?.origin && "inherited"];
  return h(
    "div",
    { key: slot.name, class: classes, "data-field": slot.name, drawn: focusing([slot]) },
    h(
      "div",
      { class: "head" },
      isTicked && control(slot),
      label,
      hasChip(slot) && chip(slot),
      !value?.locked && optionsButton(field.label, () => sourceItems(slot)),
    ),
    !isTicked && h("div", { class: "inputs", title: value?.locked }, control(slot)),
    notes(slot),
    (parts.length > 0 || adder) &&
      h(
        "div",
        { class: "fields parts", role: "group", "aria-label": `Parts of ${field.label}` },
        parts.map(fieldView),
        adder,
      ),
  );
}

/** Toggles share a row, but for one that has more to say. @param {Slot[]} slots @returns {Child} */
export function fieldViews(slots) {
  const toggles = slots.filter((slot) => slot.field.control === "toggle" && !hasChip(slot) && !showsWriting(slot));
  /** @param {Element} button */
  const items = (button) =>
    toggles.map((slot) => ({ label: `${slot.field.label}…`, run: () => menu(button, sourceItems(slot)) }));
  const row = () =>
    h(
      "div",
      { key: "toggles", class: "field narrow", drawn: focusing(toggles) },
      h("div", { class: "head" }, h("label", {}, "Emphasis"), optionsButton("Emphasis", items)),
      h(
        "div",
        { class: "inputs" },
        h("div", { class: "group", role: "group", "aria-label": "Emphasis" }, toggles.map(toggle)),
      ),
    );
  return slots.map((slot) => (toggles.includes(slot) ? slot === toggles[0] && row() : fieldView(slot)));
}
