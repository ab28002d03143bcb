// Panels that offer the game's colours, pictures and icons, and the way to add a file.

import { address, fetchJson } from "../../preview/static/connection.js";
import { html } from "../../preview/static/dom.js";
import { popover } from "./dialogs.js";
import { known } from "./state.js";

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

/** @type {(color: string | null | undefined, label: string, onclick: (event: any) => unknown) => HTMLElement} */
export function swatch(color, label, onclick) {
  const button = html("button", { class: "swatch", title: label, "aria-label": label, "data-color": color, onclick });
  button.style.setProperty("--color", color ?? "transparent");
  return button;
}

/** @type {(near: Element, current: string | null | undefined, choose: (color: string) => unknown) => void} */
export function chooseColor(near, current, choose) {
  popover(near, (close) => {
    /** @param {string} color */
    const pick = (color) => {
      close();
      choose(color);
    };
    const named = Object.entries(known.design.game.colors).map(([name, { color }]) =>
      swatch(color, name, () => pick(name)),
    );
    const mixer = html("input", { type: "color", value: current ?? "#808080" });
    mixer.onchange = () => pick(mixer.value);
    return [
      named.length > 0 && html("h3", {}, "The game's colours"),
      named.length > 0 && html("div", { class: "swatches" }, ...named),
      html("h3", {}, "Others"),
      html("div", { class: "swatches" }, ...PALETTE.map((color) => swatch(color, color, () => pick(color)))),
      html("label", { class: "bar" }, mixer, "Mix a colour"),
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
