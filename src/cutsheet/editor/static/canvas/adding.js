// The buttons and the menu that add a layer.

import { icon, newId } from "../core/common.js";
import { design, here, select } from "../core/design.js";
import { menu, popover, report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { addFileButton, library, thumbnail } from "../inspector/pickers.js";
import { schema } from "../inspector/schema.js";
import { upload } from "../starting/uploading.js";
import { ICONS, kindPath } from "./icons.js";
import { focusCanvas } from "./state.js";
import { isZoomedIn, visibleMiddle } from "./viewport.js";
import { startWriting } from "./writing.js";

/** @import { MenuItem } from "../core/dialogs.js" */

const SHAPES = {
  Rectangle: "rect",
  Circle: "circle",
  Ellipse: "ellipse",
  Triangle: "triangle",
  Hexagon: "hex",
  Star: "star",
  Ring: "ring",
  Line: "line",
};

/** Selects the layer that is about to be made, and puts it where it is seen. */
function newSpot() {
  const mark = newId();
  select([mark]);
  focusCanvas();
  return { new: mark, at: isZoomedIn() ? visibleMiddle() : null };
}

/** @type {(kind: string, value?: string) => unknown} */
export const addNode = (kind, value) =>
  submit({ edit: "AddNode", kind, value, ...newSpot() }, { label: "A new layer" });

/** @type {(near: Element, kind: "image" | "icon") => Promise<void>} */
async function chooseArt(near, kind) {
  const art = kind === "image" ? "picture" : kind;
  const names = kind === "icon" ? design.shown?.game.icons : (await library().catch(report))?.pictures;
  /** @param {() => void} close */
  const content = (close) => {
    /** @param {string} name */
    const offer = (name) => {
      const onclick = () => {
        close();
        addNode(kind, name);
      };
      return h("button", { title: name, onclick }, thumbnail(art, name), h("span", {}, name));
    };
    /** @param {File} file */
    const add = (file) => {
      close();
      upload(file, { key: kind, ...newSpot() });
    };
    return [addFileButton(art, add), h("div", { class: ["thumbnails", `of-${art}`] }, names?.map(offer))];
  };
  if (names) popover(near, content, "art");
}

/** @type {(near: Element, kind: string, names: string[], none: string) => void} */
function chooseName(near, kind, names, none) {
  const items = names.map((label) => ({ label, run: () => addNode(kind, label) }));
  menu(near, items.length ? ["Which one?", ...items] : [none]);
}

/** Kinds that need a choice first. @type {Record<string, ((near: Element) => unknown) | undefined>} */
const CHOOSING = {
  image: (near) => chooseArt(near, "image"),
  icon: (near) => chooseArt(near, "icon"),
  shape: (near) =>
    menu(
      near,
      Object.entries(SHAPES).map(([label, shape]) => ({ label, run: () => addNode("shape", shape) })),
    ),
  async use(near) {
    const shared = (await library().catch(report))?.templates ?? [];
    chooseName(near, "use", [...(design.shown?.game.templates ?? []), ...shared], "The game has no templates");
  },
  piece(near) {
    const others = design.shown?.components.filter(
      ({ name, kind }) => name !== here().component && kind !== "rulebook",
    );
    chooseName(near, "piece", others?.map(({ name }) => name) ?? [], "The game has no other component");
  },
};

/** What is typed next replaces its words. */
function addText() {
  addNode("text", "New text");
  startWriting({ id: design.selection[0] });
}

/** @type {(near: Element, kind: string) => unknown} */
const add = (near, kind) => (CHOOSING[kind] ?? (kind === "text" ? addText : () => addNode(kind)))(near);

/** @param {Element} near */
function everyKind(near) {
  /** @type {(holds: boolean) => MenuItem[]} */
  const items = (holds) =>
    Object.entries(schema.nodes)
      .filter(([, node]) => node.holds === holds)
      .map(([kind, { label, description }]) => ({
        label: kind in CHOOSING ? `${label}…` : label,
        hint: description,
        run: () => add(near, kind),
      }));
  menu(near, ["Add", ...items(false), "Groups", ...items(true)]);
}

/** @type {(path: string, words: string, label: string, run: (near: Element) => unknown) => ReturnType<typeof h>} */
function button(path, words, label, run) {
  const onclick = (/** @type {{ currentTarget: Element }} */ { currentTarget }) => run(currentTarget);
  return h("button", { class: "tool", "aria-label": label, title: label, onclick }, icon(path), h("span", {}, words));
}

const lacksMap = () => design.shown?.table?.noun === "board" && !design.shown.face?.maps.length;

export const addBar = () =>
  h(
    "div",
    { id: "add-tools", class: "tools", role: "group", "aria-label": "Add" },
    Object.entries({ text: "Text", shape: "Shape", image: "Picture", ...(lacksMap() && { places: "Map" }) }).map(
      ([kind, words]) => button(kindPath(kind), words, `Add ${words.toLowerCase()}`, (near) => add(near, kind)),
    ),
    button(ICONS.plus, "More", "Add more", everyKind),
  );
