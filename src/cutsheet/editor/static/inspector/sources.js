// The menu beside a value: where it comes from, and how far a change of it reaches.

import { isForThisCard, pieceNoun } from "../canvas/state.js";
import { design, here, layerSpots, select } from "../core/design.js";
import { askName } from "../core/dialogs.js";
import { submit } from "../core/queue.js";
import { keepToThisCard } from "../core/reach.js";
import { change } from "../core/store.js";
import { editOfKey } from "./placing.js";
import { isFormula, set } from "./slots.js";
import { include, inspector, reveal } from "./state.js";

/** @import { MenuItem } from "../core/dialogs.js" */
/** @import { Slot } from "./slots.js" */
/** @typedef {{ label: string, hint: string, formula: string }} Offer */

const NAME = /^[\p{L}_][\p{L}\p{Mn}\p{Mc}\d_]*$/u;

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

/**
 * The server judges how far it reaches, unless all cards are to be `alike`.
 * @type {(slot: Slot, text: string | null, alike?: boolean) => unknown}
 */
function setWritten(slot, text, alike = false) {
  if (!slot.of || slot.field.control === "link-name") return set(slot, text);
  const [layers, values] = [slot.of.layers.map(({ id }) => id), { [slot.field.name]: text }];
  if (alike) return submit({ edit: "SetKeys", layers, values, alike, reach: "component" });
  return submit({ edit: editOfKey(slot.field.name), layers, values });
}

/** @param {Slot} slot @returns {MenuItem[]} */
function reachItems(slot) {
  const { of, text, isMixed, hint, name } = slot;
  if (!of || !design.shown?.table) return [];
  const run = () => {
    keepToThisCard();
    reveal(name);
  };
  const only = { label: `Only this ${pieceNoun()}`, disabled: isForThisCard(), run };
  const label = `The same on every ${pieceNoun()}`;
  const same = { label, disabled: isMixed || !(text || hint), run: () => setWritten(slot, text || hint, true) };
  return of.isCell ? [only, same] : [only];
}

/** @param {Slot} slot @returns {MenuItem[]} */
function writingItems({ scope, name, editPart }) {
  const isWritten = inspector.written.includes(scope);
  const run = () => {
    include("written", scope, !isWritten);
    reveal(name);
  };
  return editPart ? [{ label: isWritten ? "Show its control" : "Type a value or a formula", run }] : [];
}

/** @param {string} layer */
export async function makeStyle(layer) {
  const place = here();
  const name = await askName("Make a style from this layer", "", "Make");
  if (name) submit({ edit: "MakeStyle", layer, name }, { place, label: "A new style" });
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
  const reset = { label, disabled: !isOwn || field.required, run: () => setWritten(slot, null) };
  /** A bare number gets the key's unit. @param {Offer} offer */
  const bind = ({ formula, hint }) => {
    const unit = /^[-+]?[0-9.]+$/.test(hint) ? field.unit : "";
    setWritten(slot, unit ? formula + unit : formula.replace(/^\$\{([\p{L}\p{Mn}\p{Mc}\d_]+)\}$/u, "$$$1"));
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
