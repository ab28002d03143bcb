// Panels that offer the game's pictures, icons and fonts, each with a thumbnail, and the way to add a file.

import { call, fileAddress } from "../core/connection.js";
import { design, here } from "../core/design.js";
import { popover, report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { set } from "./slots.js";

/** @import { Slot } from "./slots.js" */
/** @typedef {"picture" | "icon" | "font"} ArtKind */

const ACCEPTED = { picture: "image/*,.svg,.pdf", icon: "image/*,.svg", font: ".ttf,.otf" };
const ADDING = { picture: "Add a picture…", icon: "Add an icon…", font: "Add a font…" };

export const library = () => call("library", here());

/** @type {(kind: ArtKind, name: string) => ReturnType<typeof h>} */
export function thumbnail(kind, name) {
  const { component = "", side = "", row = "" } = here();
  const src = fileAddress("art", { name, component, side, row, icon: kind === "icon", font: kind === "font" });
  return h("img", { class: ["thumbnail", `of-${kind}`], loading: "lazy", alt: "", src });
}

/** A button that opens the system's chooser of files. @type {(kind: ArtKind, use: (file: File) => unknown) => ReturnType<typeof h>} */
export function addFileButton(kind, use) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    const [file] = target.files ?? [];
    if (file) use(file);
    target.value = "";
  };
  /** @param {{ currentTarget: Element }} event */
  const onclick = ({ currentTarget }) => currentTarget.parentElement?.querySelector("input")?.click();
  return h(
    "div",
    { class: "add-file" },
    h("button", { onclick }, ADDING[kind]),
    h("input", { type: "file", accept: ACCEPTED[kind], hidden: true, onchange }),
  );
}

/** @type {(near: Element, kind: ArtKind, slot: Slot) => Promise<void>} */
export async function chooseArt(near, kind, slot) {
  const { icons = [], fonts = [] } = design.shown?.game ?? {};
  const names = kind === "picture" ? (await library().catch(report))?.pictures : kind === "icon" ? icons : fonts;
  if (!names) return;
  /** @param {() => void} close */
  const content = (close) => {
    /** @param {string} name */
    const offer = (name) => {
      const onclick = () => {
        close();
        set(slot, name);
      };
      const props = { title: name, "aria-label": name, "aria-current": name === slot.text, onclick };
      return h("button", props, thumbnail(kind, name), h("span", {}, name.split("/").at(-1)));
    };
    /** @param {File} file */
    const add = (file) => {
      close();
      slot.upload?.(file);
    };
    return [
      slot.upload && addFileButton(kind, add),
      names.length
        ? h("div", { class: ["thumbnails", `of-${kind}`] }, names.map(offer))
        : h("p", { class: "note" }, `The game has no ${kind}s yet.`),
    ];
  };
  popover(near, content, "art");
}
