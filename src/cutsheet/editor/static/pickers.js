// Panels that offer the game's colours, pictures and icons, and the way to add a file.

import { address, fetchJson } from "../preview/static/connection.js";
import { html } from "../preview/static/dom.js";
import { popover } from "./dialogs.js";
import { asText } from "./parts.js";
import { known } from "./state.js";

/** @import { Value } from "./types.js" */

const PALETTE = `white #f4efe3 #c9ccd1 #6b7280 #2b3038 black #a8432f #e2653c #f0a830 #f6d860 #8bb85c #3d7d62
  #7cc4c9 #2f6b9a #243b55 #6c3483 #b8436b #8a5a3c`.split(/\s+/);
const ACCEPTED = { image: "image/*,.svg,.pdf", icon: "image/*,.svg", font: ".ttf,.otf" };

const placeQuery = () => [["place", JSON.stringify(known.design.place)]];

/** @returns {Promise<{ pictures: string[], templates: string[] }>} */
export const library = () => fetchJson("/library", placeQuery());

/** @type {(kind: keyof typeof ACCEPTED, use: (file: File) => unknown) => void} */
export function chooseFile(kind, use) {
  const input = html("input", { type: "file", accept: ACCEPTED[kind] });
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}

/** A colour as it is written, and its opacity in per cent. @param {string} text */
function splitColor(text) {
  const [, name = text, opacity = "100"] = /^(\S+) ([0-9.]+)%$/.exec(text) ?? [];
  return { name, opacity: Number(opacity) };
}

/** A colour or a gradient as a CSS image, or nothing. @param {Value | undefined} value */
export function paintOf(value) {
  if (!value) return "";
  if (value.colors) return `linear-gradient(${value.parts?.angle ?? 180}deg, ${value.colors})`;
  const { name, opacity } = splitColor(value.text);
  const color =
    value.color ?? `color-mix(in srgb, ${known.design.game.colors[name]?.color ?? name} ${opacity}%, transparent)`;
  return CSS.supports("color", color) ? `linear-gradient(${color}, ${color})` : "";
}

/** @type {(paint: string, label: string, onclick: (event: any) => unknown) => HTMLElement} */
export function swatch(paint, label, onclick) {
  const button = html("button", {
    class: paint ? "swatch" : "swatch none",
    title: label,
    "aria-label": label,
    onclick,
  });
  button.style.setProperty("--paint", paint);
  return button;
}

/** @type {(near: Element, current: Value | undefined, choose: (color: string) => unknown, gradient?: boolean) => void} */
export function chooseColor(near, current, choose, gradient = false) {
  const isSolid = current && !current.parts;
  const { name: now, opacity } = splitColor(isSolid ? current.text : "black");
  popover(near, (close) => {
    /** @param {string} color */
    const pick = (color) => {
      close();
      choose(color);
    };
    const slider = html("input", { type: "range", min: 0, max: 100, step: 5, value: opacity });
    /** @param {string} color */
    const tinted = (color) => pick(slider.value === "100" ? color : `${color} ${slider.value}%`);
    /** @param {string[]} names */
    const swatches = (names) =>
      html("div", { class: "swatches" }, ...names.map((text) => swatch(paintOf({ text }), text, () => tinted(text))));
    const named = Object.keys(known.design.game.colors);
    const mixer = html("input", { type: "color", value: current?.color?.slice(0, 7) ?? "#808080" });
    mixer.onchange = () => tinted(mixer.value);
    slider.onchange = () => tinted(now);
    const blend = () => pick(asText({ linear: [isSolid ? current.text : "black", "white"] }));
    return [
      named.length > 0 && html("h3", {}, "The game's colours"),
      named.length > 0 && swatches(named),
      html("h3", {}, "Others"),
      swatches(PALETTE),
      html("label", { class: "bar" }, mixer, "Mix a colour"),
      html("label", { class: "bar" }, slider, "Opacity"),
      gradient && !current?.parts && html("button", { onclick: blend }, "Make it a gradient"),
    ];
  });
}

/** @type {(near: Element, kind: "image" | "icon", choose: (name: string) => unknown, add: (file: File) => unknown) => Promise<void>} */
export async function chooseArt(near, kind, choose, add) {
  const names = kind === "icon" ? known.design.game.icons : (await library()).pictures;
  popover(near, (close) => {
    /** @param {() => unknown} run */
    const closing = (run) => () => {
      close();
      run();
    };
    /** @param {string} name */
    const thumbnail = (name) => {
      const src = address(kind === "icon" ? "/icon" : "/art", [...placeQuery(), ["name", name]]);
      const image = html("img", { loading: "lazy", alt: "", src });
      return html("button", { title: name, onclick: closing(() => choose(name)) }, image, html("span", {}, name));
    };
    return [
      html("button", { class: "primary wide", onclick: closing(() => chooseFile(kind, add)) }, "Add a file…"),
      html("div", { class: "thumbnails" }, ...names.map(thumbnail)),
    ];
  });
}
