// Types a text in place, in a box that is laid over it.

import { clamp, keyName } from "../core/common.js";
import { design, here } from "../core/design.js";
import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { textBox } from "../core/typing.js";
import { isFormula } from "../inspector/slots.js";
import { boundsOf } from "./geometry.js";
import { scene } from "./scene.js";
import { canvas, chosenReach, focusCanvas, isHere, isSameFace, pieceNoun, pieceRows, rowCount } from "./state.js";
import { canvasRect, onCanvas, scale, visibleMiddle } from "./viewport.js";

/** @import { Place, ValueView } from "../messages.js" */
/** @import { Target } from "../core/typing.js" */
/** @import { Layer } from "./foreseeing.js" */
/** @import { Box } from "./geometry.js" */

/** @type {Record<string, number>} */
const MILLIMETRES = { pt: 25.4 / 72, mm: 1, cm: 10, in: 25.4 };
const USUAL_SIZE = 9 * MILLIMETRES.pt;
const LEGIBLE = { least: 12, most: 64 }; // pixels
const LEAST_WIDTH = 140;
const COLUMN = /(?<!\$)(\$\{[\p{L}\p{Mn}\p{Mc}\d_]+\}|\$[\p{L}_][\p{L}\p{Mn}\p{Mc}\d_]*)/u;

/** The card that the user has just turned to is the one that they mean, even before it shows. */
const meantPlace = () => (isSameFace(design.wanted, here()) && design.wanted.row ? design.wanted : here());

/** @param {{ id: string }} layer */
export const startWriting = ({ id }) => change(canvas, { writing: { layer: id, place: meantPlace() }, framing: null });

const stopWriting = () => change(canvas, { writing: null });

/** This card's cell, if the text comes from a column. @type {(text: Partial<ValueView>, place: Place) => Target | undefined} */
function cellTarget({ column = "", result = "" }, place) {
  const at = design.shown?.table?.columns.findIndex(({ name }) => name === column) ?? -1;
  const row = pieceRows().find(({ id }) => id === place.row);
  if (at < 0 || !row) return undefined;
  const standIn = row.cells[at] || !isHere(place) ? "" : result; // what a card with an empty cell shows
  return {
    key: `in place ${place.component} ${row.id} ${column}`,
    label: `${design.shown?.table?.columns[at].title} of this ${pieceNoun()}`,
    value: row.cells[at] || standIn,
    edit: (text, was) => ({
      edit: "SetCells",
      cells: [{ row: row.id, column, text, was: was === standIn ? "" : was }],
    }),
  };
}

/** @type {(layer: Layer) => Target} */
function keyTarget({ id, name, values }) {
  const reach = chosenReach();
  return {
    key: `in place ${here().component} ${here().side} ${reach.reach ? here().row : ""} ${id}`,
    label: `Text of ${name}`,
    value: values.text?.text ?? "",
    edit: (text, was) => ({ edit: "SetKeys", layers: [id], values: { text }, was: { text: was }, ...reach }),
  };
}

/** @type {(layer: Layer, key: string) => string} */
const settingOf = ({ values }, key) => values[key]?.result || values[key]?.text || "";

/** As near to the text's own place and look as stays legible, and within the canvas. @param {Layer} layer */
function styleOf(layer) {
  const [, size, unit] = /^([\d.]+)\s*(pt|mm|cm|in)$/.exec(settingOf(layer, "size")) ?? [];
  const [x, y] = visibleMiddle();
  const box = layer.boxes.length ? boundsOf([layer.boxes[0]]) : /** @type {Box} */ ([x - 15, y - 3, 30, 6]);
  const [[left, top, width, height], room] = [onCanvas(box), canvasRect()];
  const wide = Math.min(Math.max(width + 12, LEAST_WIDTH), room.width - 8);
  const from = clamp(top - 3, 4, room.height - 90);
  const isOn = (/** @type {string} */ key) => ["true", "yes"].includes(settingOf(layer, key));
  return {
    left: `${clamp(left + (width - wide) / 2, 4, room.width - wide - 4)}px`,
    top: `${from}px`,
    width: `${wide}px`,
    "--least-height": `${height + 6}px`,
    "--most-height": `${room.height - from - 44}px`,
    "--size": `${clamp((size ? Number(size) * MILLIMETRES[unit] : USUAL_SIZE) * scale(), LEGIBLE.least, LEGIBLE.most)}px`,
    "--align": settingOf(layer, "align") || "start",
    "--weight": isOn("bold") ? "bold" : "normal",
    "--slant": isOn("italic") ? "italic" : "normal",
  };
}

/** @param {HTMLTextAreaElement} box */
function takeFocus(box) {
  box.focus({ preventScroll: true });
  box.select();
}

/** @param {HTMLTextAreaElement} box */
function growToFit(box) {
  box.style.height = "0";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

/** For a text such as `$power/$health`: this card's cells, and the words between them. @type {(layer: Layer, place: Place) => (Target | string)[] | undefined} */
function cellsWithin({ values }, place) {
  const parts = (values.text?.text ?? "").split(COLUMN).map((part, at) => {
    if (at % 2 === 0) return isFormula(part) ? undefined : part;
    return cellTarget({ column: part.replace(/[${}]/g, "").toLowerCase(), result: "" }, place);
  });
  const known = parts.filter((part) => part !== undefined);
  const keys = known.flatMap((part) => (typeof part === "string" ? [] : part.key));
  return keys.length && known.length === parts.length && new Set(keys).size === keys.length ? known : undefined;
}

/** After a number, the `sign` that leads to the next box goes there, so 5/5 can be typed as it reads. @type {(target: Target, isFirst: boolean, sign?: string) => ReturnType<typeof h>} */
function area(target, isFirst, sign) {
  const box = textBox(target);
  /** @param {KeyboardEvent & { target: HTMLTextAreaElement }} event */
  const onkeydown = (event) => {
    box.onkeydown(event);
    const areas = [...document.querySelectorAll("#writing textarea")];
    const next = areas[areas.indexOf(event.target) + 1];
    const { value, selectionStart } = event.target;
    const isOnward = event.key === sign && /^\d+$/.test(value) && selectionStart === value.length;
    if (isOnward && next instanceof HTMLTextAreaElement) takeFocus(next);
    else if (!event.isComposing && ["Enter", "Ctrl Enter", "Escape"].includes(keyName(event))) focusCanvas();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const props = { ...box, onkeydown, mounted: isFirst && takeFocus, drawn: growToFit };
  return h("textarea", { ...props, "aria-label": target.label, title: target.label, rows: 1, dir: "auto" });
}

/** It stays open while the user looks something up in another window. @param {FocusEvent} event */
function onfocusout({ relatedTarget }) {
  const isInside = relatedTarget instanceof Element && relatedTarget.closest("#writing");
  if (document.hasFocus() && !isInside) stopWriting();
}

export function writingBox() {
  const { writing } = canvas;
  const layer = scene().get(writing?.layer ?? "");
  if (!writing || !layer || !isSameFace(writing.place, here()) || writing.place.row !== meantPlace().row) return null;
  const cell = cellTarget(layer.values.text ?? {}, writing.place);
  const parts = cell || writing.isWording ? undefined : cellsWithin(layer, writing.place);
  if (!cell && !parts && chosenReach().reach && !isHere(writing.place)) return null;
  const whose = `For ${cell || parts || chosenReach().reach ? "this" : "every"} ${pieceNoun()}`;
  const reword = () => {
    focusCanvas();
    change(canvas, { writing: { ...writing, isWording: true } });
  };
  const onmousedown = (/** @type {Event} */ event) => event.preventDefault(); // Safari gives a button no focus
  /** @type {(part: Target | string, at: number, all: (Target | string)[]) => ReturnType<typeof h>} */
  const partView = (part, at, all) =>
    typeof part === "string" ? h("span", { key: at }, part) : area(part, at === 1, `${all[at + 1]}`.trim());
  return h(
    "div",
    { id: "writing", style: styleOf(layer), onfocusout },
    parts ? h("div", { class: "cells" }, parts.map(partView)) : area(cell ?? keyTarget(layer), true),
    h(
      "p",
      {},
      rowCount() > 1 && h("b", {}, whose),
      parts
        ? h("button", { onclick: reword, onmousedown }, "Change the wording")
        : h("span", {}, "Shift+Enter: new line"),
    ),
  );
}

/** It does not open again when its card comes back. */
export function closeAbandonedWriting() {
  if (canvas.writing && !document.getElementById("writing")) stopWriting();
}
