// A slot is one value that a control shows and changes: a key of the selected layers, a setting, or a part of either.

import { isForThisCard } from "../canvas/state.js";
import { design, here } from "../core/design.js";
import { pendingEdits, submit } from "../core/queue.js";
import { upload } from "../starting/uploading.js";
import { editOfKey, lengthOfGroup } from "./placing.js";
import { inspector } from "./state.js";

/** @import { Edit, FieldView, LayerView, Upload, ValueView } from "../messages.js" */
/** @import { MenuItem } from "../core/dialogs.js" */
/** @import { Target } from "../core/typing.js" */

/**
 * @typedef {object} Slot
 * @property {string} key tells it from every other, so it holds the ids of its target
 * @property {string} name is its field's in the pane, by which it is revealed
 * @property {string} scope names it on this card, whether or not a change is for this card alone
 * @property {string} owner what it belongs to, in words
 * @property {FieldView} field
 * @property {ValueView | undefined} value as the files have it
 * @property {string} text with the edits that are still on their way. It is empty if `isMixed`
 * @property {boolean} isSet
 * @property {boolean} [isMixed]
 * @property {string} hint what it comes to while it is not set
 * @property {(text: string | null, was?: string) => Edit} edit null removes the value
 * @property {(part: string, text: string | null, was?: string) => Edit} [editPart]
 * @property {Record<string, string>} [parts]
 * @property {(file: File) => unknown} [upload]
 * @property {boolean} [takesColumns]
 * @property {MenuItem[]} [actions] in place of Reset
 * @property {OfLayers} [of]
 *
 * @typedef {object} OfLayers
 * @property {LayerView[]} layers
 * @property {boolean} isCell whether `text` is this card's cell of a column
 * @property {"card" | null} reach
 */

/** For what no key declares, such as a rule. @type {(given: Partial<FieldView>) => FieldView} */
export const plainField = (given) => ({
  ...{ name: "", label: "", tip: "", control: "text", section: "", usual: true, required: false },
  ...{ default: "", choices: [], unit: "", step: 1, least: null, most: null, sample: "", parts: [] },
  translatable: false,
  ...given,
});

/** @param {string} text */
export const isFormula = (text) => /(?<!\$)\$[{\p{L}_]/u.test(text);

/** @param {string} text */
export const isOn = (text) => !/^(false|no|none|0|)$/i.test(text.trim());

/** @type {(slot: Slot, text: string | null) => unknown} */
export const set = (slot, text) => submit(slot.edit(text));

/** An emptied box removes its value. @type {(slot: Slot) => Target} */
export function targetOf({ key, field, owner, text, edit, of, value }) {
  const keepsEmpty = field.required || (of?.isCell && !value?.hasFallback);
  return {
    key,
    label: `${field.label} of ${owner}`,
    value: text,
    edit(typed, was) {
      const tidy = field.control === "lines" ? typed : typed.trim();
      const isBarePercent = field.control === "percent" && Number(tidy.replace(",", ".")) > 1;
      return edit(isBarePercent ? `${tidy}%` : tidy || (keepsEmpty ? "" : null), was);
    },
  };
}

/** @type {(parts: Record<string, string>, part: string, text: string | null) => Record<string, string>} */
function withPart(parts, part, text) {
  const { [part]: _, ...others } = parts;
  return text === null ? others : { ...parts, [part]: text };
}

/** What this card gets: its own value, or the usual one. @type {(value: ValueView | undefined, isCell: boolean) => string | undefined} */
export function shownValue(value, isCell) {
  if (value?.hasFallback) return value.cell || value.text || undefined;
  return value?.column && isCell ? value.cell : value?.text;
}

/** @type {(layer: LayerView, key: string, asWritten: boolean) => { text?: string, parts?: Record<string, string> }} */
function withPending(layer, key, asWritten) {
  const value = layer.values[key];
  /** @type {ReturnType<typeof withPending>} */
  let now = { text: lengthOfGroup(layer, key) ?? shownValue(value, !asWritten), parts: value?.parts ?? undefined };
  for (const { edit, place } of pendingEdits()) {
    if (edit.edit !== "SetKeys" && edit.edit !== "PlaceNodes" && edit.edit !== "SetPart") continue;
    if (!edit.layers.includes(layer.id)) continue;
    if (edit.reach === "card" && (asWritten || place.row !== here().row)) continue;
    const usual = (value?.hasFallback && value.cell && value.text) || undefined;
    if (edit.edit !== "SetPart" && key in edit.values) now = { text: edit.values[key] ?? usual };
    if (edit.edit === "SetPart" && edit.key === key && now.parts)
      now = { ...now, parts: withPart(now.parts, edit.part, edit.value) };
  }
  return now;
}

/** @type {(layers: LayerView[], key: string) => string} */
function measured(layers, key) {
  const at = { width: 2, height: 3 }[key];
  const lengths = new Set(layers.map(({ boxes }) => at && boxes[0] && `${Number(boxes[0].box[at].toFixed(1))}mm`));
  return lengths.size === 1 ? [...lengths][0] || "" : "";
}

/** @param {FieldView} field */
const defaultOf = (field) => (field.control === "font" ? (design.shown?.game.mainFont ?? "") : field.default);

/** @type {(layers: LayerView[], field: FieldView) => Slot} */
export function layerSlot(layers, field) {
  const [ids, place, key] = [layers.map(({ id }) => id), here(), field.name];
  const everywhere = `${place.component} ${place.side} ${ids} ${key}`;
  const scope = `${everywhere} ${place.row}`;
  const asWritten = inspector.written.includes(scope) && !layers.some(({ values }) => values[key]?.hasFallback);
  const isCell = !asWritten && layers.every(({ values }) => values[key]?.column);
  // Where the card still has the value that most cards share, the server asks how far a change is to reach.
  const isShared = layers.some(({ values }) => values[key]?.hasFallback && !values[key].cell);
  const reach = (isCell && !isShared) || isForThisCard() ? "card" : null;
  const each = layers.map((layer) => withPending(layer, key, !isCell && !reach));
  const isMixed = new Set(each.map(({ text }) => text ?? field.default)).size > 1;
  const value = layers.find(({ values }) => values[key])?.values[key];
  /** For several layers it is only added, and can then be chosen. @returns {Partial<Upload>} */
  const useOfFile = () => {
    const kind = field.control === "icon" ? "icon" : key;
    if (layers.length > 1 || kind !== key) return { key: kind };
    return isCell && !isShared ? { key, row: place.row, column: value?.column } : { key, layer: ids[0] };
  };
  return {
    key: `layers ${isCell || reach ? scope : everywhere}`,
    name: key,
    scope,
    owner: layers.length > 1 ? `${layers.length} layers` : layers[0].name,
    field,
    value,
    text: isMixed ? "" : (each[0].text ?? ""),
    isSet: each.some(({ text }) => text !== undefined),
    isMixed,
    hint: isMixed ? "Mixed" : (isCell && value?.result) || measured(layers, key) || defaultOf(field),
    edit(text, typedOver) {
      if (field.control === "link-name") return { edit: "RenameLink", layer: ids[0], name: text };
      const was = typedOver === undefined || isMixed || lengthOfGroup(layers[0], key) ? {} : { [key]: typedOver };
      return { edit: editOfKey(key), layers: ids, values: { [key]: text }, reach, was };
    },
    editPart: (part, text, was) => ({ edit: "SetPart", layers: ids, key, part, value: text, was, reach }),
    parts: isMixed ? undefined : each[0].parts,
    upload: (file) => upload(file, useOfFile(), place),
    takesColumns: true,
    of: { layers, isCell, reach },
  };
}

/** `path` leads from the top of the game. @type {(path: string[], field: FieldView, value?: ValueView) => Slot} */
export function settingSlot(path, field, value) {
  const name = path.join(" ");
  let [text, parts] = [value?.text, value?.parts ?? undefined];
  for (const { edit } of pendingEdits()) {
    if (edit.edit !== "SetValue" || edit.path.join(" ") !== name) continue;
    if (edit.part) parts = withPart(parts ?? {}, edit.part, edit.value);
    else [text, parts] = [edit.value ?? undefined, undefined];
  }
  return {
    key: `setting ${name}`,
    name,
    scope: name,
    owner: path.length > 2 ? path[1] : (design.shown?.title ?? ""),
    field,
    value,
    text: text ?? "",
    isSet: text !== undefined,
    hint: value?.isNodes ? "Its own layers" : defaultOf(field),
    edit: (to, was) => ({ edit: "SetValue", path, value: to, was }),
    editPart: (part, to, was) => ({ edit: "SetValue", path, part, value: to, was }),
    parts,
  };
}

/** @type {Record<string, string[]>} the controls of each kind of mark on a route */
const MARKS = { text: ["text", "size", "color"], shape: ["shape", "width", "fill", "stroke", "stroke-width"] };

/** The places in a list whose parts are named like `0.stroke`. @param {Record<string, string>} parts */
const placesIn = (parts) => [...new Set(Object.keys(parts).flatMap((name) => name.match(/^\d+(?=\.)/) ?? []))];

/** @type {(parts: Record<string, string>, place: string) => string[] | undefined} */
const markKeys = (parts, place) => Object.entries(MARKS).find(([kind]) => `${place}.${kind}` in parts)?.[1];

/** Other marks are typed as they are written. @param {Slot} slot */
export const hasOnlyPlainMarks = ({ parts }) => parts && placesIn(parts).every((place) => markKeys(parts, place));

/** @type {(field: FieldView, parts: Record<string, string>) => FieldView[]} */
function itemFields(field, parts) {
  return placesIn(parts).flatMap((place) => {
    const isLine = field.control === "line";
    const own = field.parts.filter(({ name }) => isLine || markKeys(parts, place)?.includes(name));
    return own.map((part) => ({
      ...part,
      name: `${place}.${part.name}`,
      label: isLine ? `${part.label} ${Number(place) + 1}` : part.label,
    }));
  });
}

/** The controls within a gradient, a shadow or a mapping. @type {(slot: Slot) => Slot[]} */
export function partSlots(slot) {
  const { field, editPart } = slot;
  const parts = slot.parts ?? (field.control === "line" && !slot.isSet ? {} : undefined);
  if (!parts || !editPart) return [];
  const isList = ["line", "marks"].includes(field.control) && placesIn(parts).length > 0;
  const own = Object.keys(parts).filter((name) => !isList && !field.parts.some((part) => part.name === name));
  const isPaint = field.control === "paint";
  const listed = own.map((name) =>
    plainField(isPaint ? { name, label: `Colour ${Number(name) + 1}`, control: "color" } : { name, label: name }),
  );
  const declared = isList
    ? itemFields(field, parts)
    : field.parts.filter(({ name }) => name !== "angle" || parts.shape !== "radial");
  return [...listed, ...declared].map((part) => {
    /** @type {Slot["edit"]} */
    const edit = (text, was) => editPart(part.name, text, was);
    const text = parts[part.name];
    const remove = {
      label: `Remove ${isPaint ? "this colour" : part.label}`,
      disabled: isPaint && own.length < 3,
      run: () => submit(edit(null, text)),
    };
    return {
      key: `${slot.key} / ${part.name}`,
      name: `${slot.name} ${part.name}`,
      scope: `${slot.scope} / ${part.name}`,
      owner: `the ${field.label.toLowerCase()} of ${slot.owner}`,
      field: part,
      value: undefined,
      text: text ?? "",
      isSet: text !== undefined,
      hint: part.default,
      edit,
      takesColumns: slot.takesColumns && !isList,
      actions: listed.includes(part) || (isList && part.required) ? [remove] : undefined,
    };
  });
}
