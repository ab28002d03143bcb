// Draws the pieces and the sheets as tiles.

import { $, html, plural, reconcile, setChildren, svg } from "./dom.js";
import { picture } from "./pictures.js";
import { view } from "./view.js";

/** @import { Component, Line, Piece, Shape, SheetFile } from "./types.js" */
/** @typedef {{ name: string, label: string, facts: string[], aspect: number, paint(stage: HTMLElement): void }} About */

const PER_MM = 2.7; // CSS pixels at the middle zoom, the same for every piece that is not too large
const LARGEST = { box: 420, other: 900 };
const SHEET_WIDTH = 250;

/** @type {Record<string, string>} */
const BADGES = { added: "new", changed: "changed", removed: "fewer" };

/** @type {WeakMap<Element, About>} what each tile shows */
export const shown = new WeakMap();

const clips = document.body.appendChild(svg("svg", { id: "clips", width: 0, height: 0, "aria-hidden": "true" }));

export const stage = () => html("span", { class: "stage" }, html("span", { class: "shadow" }, picture()), svg("svg"));

function tile() {
  const caption = html("span", { class: "caption" }, html("span", { class: "name" }), html("span", { class: "count" }));
  return html("button", { class: "tile", tabindex: "-1" }, stage(), html("span", { class: "badge" }), caption);
}

/** The shape that cuts the bleed off a picture. @type {(shape: Shape, id: string) => SVGElement} */
export function clipToTrim({ box: [x, y, width, height], trim }, id) {
  const path = svg("path", { d: trim, transform: `scale(${1 / width} ${1 / height}) translate(${-x} ${-y})` });
  return svg("clipPath", { id, clipPathUnits: "objectBoundingBox" }, path);
}

/** @type {(shape: Shape, lines: Line[]) => SVGElement[]} */
export const overlay = (shape, lines) =>
  lines
    .filter((line) => shape[line])
    .flatMap((line) => ["under", line].map((name) => svg("path", { class: name, d: shape[line] })));

/** @type {(node: HTMLElement, piece: Piece, shape: Shape, clip: string) => void} */
function paintPiece(node, piece, shape, clip) {
  const [, , width, height] = shape.box;
  const image = $("img", node);
  image.dataset.picture = (view.flip && piece.back) || piece.front;
  image.style.clipPath = view.bleed ? "" : `url(#${clip})`;
  node.style.aspectRatio = `${width} / ${height}`;
  node.classList.toggle("backless", view.flip && !piece.back);
  const chosen = /** @type {const} */ (["bleed", "trim", "safe"]).filter((line) => view[line]);
  $("svg", node).setAttribute("viewBox", shape.box.join(" "));
  setChildren($("svg", node), overlay(shape, ["folds", "slits", ...chosen]));
}

/** @type {(node: HTMLElement, about: About, width: number, count?: string, badge?: string) => void} */
function fillTile(node, about, width, count = "", badge = "") {
  shown.set(node, about);
  about.paint($(".stage", node));
  node.style.setProperty("--width", `${width * 1.25 ** view.zoom}px`);
  $(".name", node).textContent = about.label;
  $(".count", node).textContent = count;
  $(".badge", node).textContent = BADGES[badge] ?? "";
  $(".badge", node).dataset.kind = badge;
  node.title = [about.name, ...about.facts].join("\n");
}

const section = () => html("section", {}, html("h2", {}, html("span"), html("small")), html("div", { class: "tiles" }));

/** @type {(node: HTMLElement, name: string, facts: string[]) => void} */
function heading(node, name, facts) {
  $("h2 span", node).textContent = name;
  $("h2 small", node).textContent = facts.join(" · ");
}

/** @param {Component} component */
export const copiesOf = (component) => component.pieces.reduce((sum, piece) => sum + piece.count, 0);

/** Print has curly quotes, dashes, ligatures and accents where a search has plain ones. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\u00ad/g, "")
    .replace(/[‘’‚‛′ʼ]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[‐–—−]/g, "-")
    .toLowerCase();

/** @param {Component[]} components */
export function showPieces(components) {
  const words = plain(view.search).split(/\s+/).filter(Boolean);
  setChildren(
    clips,
    components.flatMap(({ shapes }, index) => shapes.map((shape, n) => clipToTrim(shape, `clip-${index}-${n}`))),
  );
  reconcile(
    $("#pieces"),
    components,
    ({ name }) => name,
    section,
    (node, component, index) => {
      const { name, kind, shapes, pieces } = component;
      const longest = Math.max(...shapes.flatMap(({ box }) => box.slice(2)));
      const perMm = Math.min(PER_MM, LARGEST[kind === "box" ? "box" : "other"] / longest);
      const noun = kind === "box" && pieces.length > 1 ? "part" : kind;
      const copies = plural(copiesOf(component), noun, { die: "dice", box: "boxes" }[noun]);
      heading(node, name, [copies, [...new Set(shapes.map(({ size }) => size))].join(", ")]);
      reconcile(
        $(".tiles", node),
        pieces,
        ({ id }) => id,
        tile,
        (button, piece) => {
          const { id, count, change, source } = piece;
          const facts = [plural(count, "copy", "copies"), source, ...(change ? [change.action, ...change.causes] : [])];
          const side = view.flip ? piece.back_shape : piece.shape;
          const [, , width, height] = shapes[side].box;
          /** @param {HTMLElement} target */
          const paint = (target) => paintPiece(target, piece, shapes[side], `clip-${index}-${side}`);
          const about = {
            name: `${name} / ${id}`,
            label: id,
            facts: facts.filter(Boolean),
            aspect: width / height,
            paint,
          };
          fillTile(button, about, width * perMm, count > 1 ? `×${count}` : "", change?.kind);
          const text = words.length ? plain(`${name} ${id} ${piece.text}`) : "";
          button.hidden = !words.every((word) => text.includes(word)) || (view.changed && !change);
        },
      );
      node.hidden = !$(".tile:not([hidden])", node);
    },
  );
  $("#none").hidden = !components.length || Boolean($("#pieces > :not([hidden])"));
}

/** @param {SheetFile[]} files */
export function showSheets(files) {
  reconcile(
    $("#sheets"),
    files,
    ({ name }) => name,
    section,
    (node, file) => {
      heading(node, file.name, file.facts);
      const pages = file.pages.map((page, index) => ({ ...page, number: index + 1 }));
      reconcile(
        $(".tiles", node),
        pages,
        ({ number }) => `${number}`,
        tile,
        (button, page) => {
          /** @param {HTMLElement} target */
          const paint = (target) => {
            $("img", target).dataset.picture = page.picture;
            target.style.aspectRatio = `${page.aspect}`;
            target.classList.add("paper");
          };
          const facts = [`page ${page.number} of ${file.name}`, page.holds];
          fillTile(button, { name: page.name, label: page.name, facts, aspect: page.aspect, paint }, SHEET_WIDTH);
        },
      );
    },
  );
}
