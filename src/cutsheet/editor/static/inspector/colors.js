// Swatches, and the panel that offers the game's colours, others, opacity and gradients.

import { design } from "../core/design.js";
import { popover } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { isFormula, set } from "./slots.js";
import { inspector } from "./state.js";

/** @import { Slot } from "./slots.js" */

const PALETTE = `white #f4efe3 #c9ccd1 #6b7280 #2b3038 black #a8432f #e2653c #f0a830 #f6d860 #8bb85c #3d7d62
  #7cc4c9 #2f6b9a #243b55 #6c3483 #b8436b #8a5a3c`.split(/\s+/);

/** @type {Map<string, Slot>} a panel that stays open needs its slot as it was last drawn */
const drawn = new Map();

/** A colour as it is written, and its opacity in per cent. @param {string} text */
function split(text) {
  const [, name = text, opacity = "100"] = /^(\S+|.+\)) ([0-9.]+)%$/.exec(text) ?? [];
  return { name, opacity: Number(opacity) };
}

/** @type {(name: string, opacity: number) => string} */
const tinted = (name, opacity) => (opacity === 100 ? name : `${name} ${opacity}%`);

/** In CSS, or nothing. @param {string} text */
function cssColor(text) {
  const { name, opacity } = split(text);
  const color = `color-mix(in srgb, ${design.shown?.game.colors[name]?.colors[0] ?? name} ${opacity}%, transparent)`;
  return CSS.supports("color", color) ? color : "";
}

/** As a CSS image, or nothing. @param {Slot} slot */
function paintOf({ text, value, parts, hint, isMixed }) {
  if (isMixed) return "";
  const own = parts ? "" : cssColor(text || hint);
  const colors = own ? [own] : (value?.colors ?? []);
  if (colors.length < 2) return colors.length ? `linear-gradient(${colors[0]}, ${colors[0]})` : "";
  const angle = Number.parseFloat(parts?.angle ?? "180");
  return parts?.shape === "radial" ? `radial-gradient(${colors})` : `linear-gradient(${angle || 0}deg, ${colors})`;
}

/** @type {(paint: string, label: string, more: object) => ReturnType<typeof h>} */
const swatch = (paint, label, more) =>
  h("button", {
    class: ["swatch", !paint && "none"],
    style: { "--paint": paint },
    title: label,
    "aria-label": label,
    ...more,
  });

/** @param {Slot} slot */
export function colorButton(slot) {
  drawn.set(slot.key, slot);
  /** @param {{ currentTarget: Element }} event */
  const onclick = ({ currentTarget }) =>
    popover(currentTarget, (close) => colorPanel(drawn.get(slot.key) ?? slot, close), "colors");
  const disabled = Boolean(slot.value?.locked);
  return swatch(paintOf(slot), `Choose ${slot.field.label}`, { onclick, disabled, "aria-haspopup": true });
}

/** @type {(slot: Slot, close: () => void) => import("../core/dom.js").Child} */
function colorPanel(slot, close) {
  const worked = slot.value?.colors[0];
  const isPlain = slot.text && !slot.parts && !isFormula(slot.text) && slot.text !== "none";
  const { name, opacity } = split(isPlain ? slot.text : (worked?.slice(0, 7) ?? "black"));
  /** @param {string | null} text */
  const pick = (text) => {
    close();
    set(slot, text);
  };
  /** @param {string} color */
  const offer = (color) =>
    swatch(`linear-gradient(${cssColor(color)}, ${cssColor(color)})`, color, {
      "aria-current": Boolean(isPlain) && color === name,
      onclick: () => pick(tinted(color, opacity || 100)),
    });
  // A named colour may only be made of those above it.
  const named = slot.name.startsWith("colors ") ? [] : Object.keys(design.shown?.game.colors ?? {});
  const start = /^#[0-9a-f]{6}$/i.test(name) ? name : (worked?.slice(0, 7) ?? "#808080");
  const mixer = h("input", {
    type: "color",
    mounted: (/** @type {HTMLInputElement} */ input) => (input.value = start),
    onchange: (/** @type {{ target: HTMLInputElement }} */ { target }) => set(slot, tinted(target.value, opacity)),
  });
  const gradient = `{linear: [${JSON.stringify(tinted(name, opacity))}, ${name === "white" ? "black" : "white"}]}`;
  return [
    named.length > 0 && [h("h3", {}, "The game's colours"), h("div", { class: "swatches" }, named.map(offer))],
    h("h3", {}, "Colours"),
    h("div", { class: "swatches" }, PALETTE.map(offer)),
    h("label", { class: "bar" }, h("span", {}, "Mix your own"), mixer),
    !slot.parts && opacitySlider(opacity, (to) => set(slot, tinted(name, to))),
    h(
      "div",
      { class: "bar" },
      !slot.field.required && h("button", { onclick: () => pick("none") }, "No colour"),
      slot.field.control === "paint" &&
        (slot.parts
          ? h("button", { onclick: () => pick(slot.parts?.[0] ?? name) }, "Solid colour")
          : h("button", { onclick: () => pick(gradient) }, "Gradient")),
    ),
  ];
}

/** @type {(opacity: number, choose: (opacity: number) => unknown) => ReturnType<typeof h>} */
function opacitySlider(opacity, choose) {
  const value = inspector.sliding ?? opacity;
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => change(inspector, { sliding: target.valueAsNumber });
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    choose(target.valueAsNumber);
    change(inspector, { sliding: null });
  };
  const onblur = () => change(inspector, { sliding: null });
  const range = { type: "range", min: 0, max: 100, step: 5, "aria-label": "Opacity of the colour" };
  return h(
    "label",
    { class: "bar" },
    h("span", {}, "Opacity"),
    h("input", { ...range, value, oninput, onchange, onblur }),
    h("output", {}, `${value}%`),
  );
}
