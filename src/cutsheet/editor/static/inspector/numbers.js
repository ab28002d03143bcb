// Changes a number by the arrow keys, or by dragging its label. Either types into its box, and saves at the end.

import { clamp } from "../core/common.js";
import { track } from "../core/pointer.js";
import { commit, discard, shownText, type, typing } from "../core/typing.js";
import { targetOf } from "./slots.js";

/** @import { FieldView } from "../messages.js" */
/** @import { Slot } from "./slots.js" */

const NUMBER = /^([-+]?[0-9]*[.,]?[0-9]+) ?([a-z%°]*)$/;
const PIXELS_A_STEP = 5;
/** @type {Record<string, number>} */
const STEPS = { in: 0.02, cm: 0.05, px: 1, fr: 1, "%": 1 };

/** @param {FieldView} field */
export const isNumeric = ({ control }) => ["number", "length", "angle", "percent"].includes(control);

/** What an empty box counts from. @param {Slot} slot */
export const hintOf = ({ field, hint }) => (field.control === "percent" && hint === "1" ? "100%" : hint);

/** The number in the text, so many steps on. @type {(field: FieldView, text: string, steps: number) => string | null} */
function stepped(field, text, steps) {
  const [, digits, given] = NUMBER.exec(text.trim() || "0") ?? [];
  if (digits === undefined) return null;
  const [unit, isShare] = [given || field.unit, field.control === "percent"];
  const step = STEPS[unit] ?? (isShare ? 0.01 : field.step);
  const [least, most] = isShare ? [0, unit ? 100 : 1] : [field.least ?? -Infinity, field.most ?? Infinity];
  return `${Number(clamp(Number(digits.replace(",", ".")) + steps * step, least, most).toFixed(3))}${unit}`;
}

/** @param {Slot} slot */
const startOf = (slot) => shownText(targetOf(slot)) || hintOf(slot);

/** A key that is held down makes one edit. @type {(slot: Slot, otherwise: (event: KeyboardEvent) => void) => object} */
export const arrowKeys = (slot, otherwise) => ({
  /** @param {KeyboardEvent} event */
  onkeydown(event) {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const next = steps && stepped(slot.field, startOf(slot), steps * (event.shiftKey ? 10 : 1));
    if (!next) return otherwise(event);
    event.preventDefault();
    type(targetOf(slot), next);
  },
  /** @param {KeyboardEvent} event */
  onkeyup: ({ key }) => ["ArrowUp", "ArrowDown"].includes(key) && commit(slot.key),
});

/** @type {(press: PointerEvent, slot: Slot) => void} */
export function scrub(press, slot) {
  const [target, start, before] = [targetOf(slot), startOf(slot), typing.texts[slot.key]?.text];
  if (press.button || stepped(slot.field, start, 0) === null) return;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const steps = Math.round((event.clientX - press.clientX) / PIXELS_A_STEP) * (event.shiftKey ? 10 : 1);
    type(target, (steps && stepped(slot.field, start, steps)) || (before ?? target.value));
  };
  track(press, move, (how) => {
    if (how === "drag") commit(slot.key);
    else if (how === "cancel" && before === undefined) discard(slot.key);
    else if (how === "cancel") type(target, before ?? "");
  });
}
