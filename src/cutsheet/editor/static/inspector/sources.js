// The menu beside a value: where it comes from, and how far a change of it reaches.

import { pieceNoun } from "../canvas/state.js";
import { design, here, layerSpots, select } from "../core/design.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { isFormula, set } from "./slots.js";
import { include, inspector, reveal } from "./state.js";

/** @import { MenuItem } from "../core/dialogs.js" */
/** @import { Slot } from "./slots.js" */
/** @typedef {{ label: string, hint: string, formula: string }} Offer */

const NAME = /^[\p{L}_][\p{L}\d_]*$/u;

/** @returns {Offer[]} */
export function columnOffers() {
  const { columns = [], rows = [] } = design.shown?.table ?? {};
  const row = rows.find(({ id }) => id === here().row);
  return columns.map(({ name, title }, at) => ({
    label: title,
    hint: row?.cells[at] ?? "",
    formula: NAME.test(name) ? `\${${name}}` : `\${row[${JSON.stringify(name)}]}`,
  }));
}

/** @param {string[]} path */
export const ruleFormula = (path) =>
  `\${rules${path.map((name) => (NAME.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`)).join("")}}`;

/** @returns {Offer[]} */
export const ruleOffers = () =>
  (design.shown?.game.rules ?? []).map(({ path, value }) => ({
    label: path.join(" › "),
    hint: value.result || value.text,
    formula: ruleFormula(path),
  }));

/** @type {(heading: string, offers: Offer[], use: (offer: Offer) => unknown) => MenuItem[]} */
export const offered = (heading, offers, use) =>
  offers.length ? [heading, ...offers.map((offer) => ({ ...offer, run: () => use(offer) }))] : [];

/** For every card, whatever the slot's own reach. @type {(slot: Slot, text: string | null, isSure?: boolean) => unknown} */
function setForAll(slot, text, isSure = false) {
  if (!slot.of || slot.field.control === "link-name") return set(slot, text);
  include("cardOnly", slot.scope, false);
  const layers = slot.of.layers.map(({ id }) => id);
  return submit({ edit: "SetKeys", layers, values: { [slot.field.name]: text }, reach: isSure ? "component" : null });
}

/** @type {(slot: Slot, list: "cardOnly" | "written", isIn: boolean) => void} */
function switchMode({ scope, name }, list, isIn) {
  include("cardOnly", scope, list === "cardOnly" && isIn);
  include("written", scope, list === "written" && isIn);
  reveal(name);
}

/** @param {Slot} slot @returns {MenuItem[]} */
function reachItems(slot) {
  const { of, text, isMixed, hint } = slot;
  if (!of || !design.shown?.table) return [];
  const [noun, isChosen] = [pieceNoun(), inspector.cardOnly.includes(slot.scope)];
  const only = { label: `Only this ${noun}`, run: () => switchMode(slot, "cardOnly", true) };
  const label = `The same on every ${noun}`;
  if (!of.isCell) return [isChosen ? { label, run: () => switchMode(slot, "cardOnly", false) } : only];
  const same = { label, disabled: isMixed || !(text || hint), run: () => setForAll(slot, text || hint, true) };
  if (!of.reach) return [only, same];
  const clear = { label: `Like the other ${noun}s`, run: () => set(slot, "") };
  return text && slot.value?.hasFallback ? [clear, same] : [same];
}

/** @param {Slot} slot @returns {MenuItem[]} */
function writingItems(slot) {
  const isWritten = inspector.written.includes(slot.scope);
  const label = isWritten ? "Show its control" : "Type a value or a formula";
  return slot.editPart ? [{ label, run: () => switchMode(slot, "written", !isWritten) }] : [];
}

/** A card's size can be turned on its side. @param {Slot} slot @returns {MenuItem[]} */
function turningItems(slot) {
  const { field, text } = slot;
  const [, width, height, unit = ""] = /^(\S+) ?[x×] ?([0-9.]+)([a-z]*)$/.exec(text) ?? [];
  const name = text.replace(/ ?landscape$/, "");
  const isNamed = field.choices.some((choice) => choice.hint && choice.value === name);
  const swapped = width && `${height}${unit} x ${width}${/[0-9]$/.test(width) ? unit : ""}`;
  const turned = isNamed ? (name === text ? `${name} landscape` : name) : swapped;
  const isSize = field.choices.some((choice) => choice.hint);
  return isSize ? [{ label: "Turn it on its side", disabled: !turned, run: () => set(slot, turned) }] : [];
}

/** @param {Slot} slot @returns {MenuItem[]} */
export function sourceItems(slot) {
  const { field, value, isSet, actions, takesColumns, name, of } = slot;
  const isOwn = of ? of.layers.some(({ values }) => values[field.name]?.own) || (isSet && !value) : isSet;
  const label = value?.isStray ? "Remove" : "Reset";
  const reset = { label, disabled: !isOwn || field.required, run: () => setForAll(slot, null) };
  /** A bare number gets the key's unit. @param {Offer} offer */
  const bind = ({ formula, hint }) => {
    const unit = /^[-+]?[0-9.]+$/.test(hint) ? field.unit : "";
    setForAll(slot, unit ? formula + unit : formula.replace(/^\$\{([\p{L}\d_]+)\}$/u, "$$$1"));
  };
  if (value?.isStray) return [reset];
  return [
    ...(actions ?? [reset]),
    ...reachItems(slot),
    ...turningItems(slot),
    ...writingItems(slot),
    ...offered("Take it from a column", takesColumns ? columnOffers() : [], bind),
    ...offered("Take it from a rule", name.startsWith("rules ") ? [] : ruleOffers(), bind),
  ];
}

/** Whether the slot's text is a formula, which only a box can show. @param {Slot} slot */
export const showsWriting = ({ scope, text, parts }) =>
  inspector.written.includes(scope) || (isFormula(text) && !parts);

/** Opens the style or the group that gives a value. @param {Slot} slot */
export function goToOrigin({ value, field }) {
  if (value?.originStyle) {
    change(inspector, { tab: "game" });
    reveal(`styles ${value.originStyle} ${field.name}`);
  } else if (value && layerSpots().has(value.originLayer)) {
    select([value.originLayer]);
    reveal(field.name);
  }
}
