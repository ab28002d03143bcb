// Draws the pieces, the sheets and the viewer that enlarges one of either.

import { $, $$, html, plural, reconcile, setChildren, svg } from "./dom.js";
import { picture } from "./pictures.js";

const PER_MM = 2.7; // CSS pixels at the middle zoom
const SMALLEST = 108; // pixels; tokens are shown larger than life
const LARGEST = { box: 420, other: 900 };
const BADGES = { added: "new", changed: "changed", removed: "fewer" };

const shown = new WeakMap(); // a tile's element -> { name, facts, aspect, paint(stage) }

function stage() {
  return html("span", { class: "stage" }, html("span", { class: "shadow" }, picture()), svg("svg"));
}

function tile() {
  const caption = html("span", { class: "caption" }, html("span", { class: "name" }), html("span", { class: "count" }));
  return html("button", { class: "tile", tabindex: "-1" }, stage(), html("span", { class: "badge" }), caption);
}

/** The shapes that cut the bleed off each component's pictures. */
function defineClips(components) {
  const clip = ({ box: [x, y, width, height], trim }, id) => {
    const path = svg("path", { d: trim, transform: `scale(${1 / width} ${1 / height}) translate(${-x} ${-y})` });
    return svg("clipPath", { id, clipPathUnits: "objectBoundingBox" }, path);
  };
  const clips = components.flatMap(({ shapes }, index) => shapes.map((shape, n) => clip(shape, `clip-${index}-${n}`)));
  setChildren($("#clips"), clips);
}

function paintPiece(node, piece, shape, index, view) {
  const [, , width, height] = shape.box;
  const image = $("img", node);
  image.dataset.picture = (view.flip && piece.back) || piece.front;
  image.style.clipPath = view.bleed ? "" : `url(#clip-${index}-${piece.shape})`;
  node.style.aspectRatio = `${width} / ${height}`;
  node.classList.toggle("backless", view.flip && !piece.back);
  const lines = ["folds", "slits", "bleed", "trim", "safe"].filter((line) => shape[line] && (view[line] ?? true));
  $("svg", node).setAttribute("viewBox", shape.box.join(" "));
  const paths = lines.flatMap((line) => ["under", line].map((name) => svg("path", { class: name, d: shape[line] })));
  setChildren($("svg", node), paths);
}

function fill(node, about, { count = "", badge = "" }) {
  shown.set(node, about);
  about.paint($(".stage", node));
  $(".name", node).textContent = about.label;
  $(".count", node).textContent = count;
  $(".badge", node).textContent = BADGES[badge] ?? "";
  $(".badge", node).dataset.kind = badge;
  node.title = [about.name, ...about.facts].join("\n");
}

function section() {
  return html("section", {}, html("h2", {}, html("span"), html("small")), html("div", { class: "tiles" }));
}

function heading(node, name, facts, width, view) {
  $("h2 span", node).textContent = name;
  $("h2 small", node).textContent = facts.join(" · ");
  node.style.setProperty("--width", `${width * 1.25 ** view.zoom}px`);
}

export const copiesOf = (component) => component.pieces.reduce((sum, piece) => sum + piece.count, 0);

export function showPieces(components, view) {
  const words = view.search.toLowerCase().split(/\s+/).filter(Boolean);
  defineClips(components);
  reconcile($("#pieces"), components, (component) => component.name, section, (node, component) => {
    const { name, kind, shapes, pieces } = component;
    const [, , width, height] = shapes[0].box;
    const index = components.indexOf(component);
    const longer = Math.min(Math.max(Math.max(width, height) * PER_MM, SMALLEST), LARGEST[kind] ?? LARGEST.other);
    const copies = plural(copiesOf(component), kind, { die: "dice", box: "boxes" }[kind]);
    heading(node, name, [copies, shapes.map(({ size }) => size).join(", ")], (longer * width) / Math.max(width, height), view);
    reconcile($(".tiles", node), pieces, (piece) => piece.id, tile, (button, piece) => {
      const { id, count, change, source } = piece;
      const facts = [plural(count, "copy", "copies"), source, change?.action, ...(change?.causes ?? [])].filter(Boolean);
      const shape = shapes[piece.shape];
      const paint = (target) => paintPiece(target, piece, shape, index, view);
      const about = { name: `${name} / ${id}`, label: id, facts, aspect: shape.box[2] / shape.box[3], paint };
      fill(button, about, { count: count > 1 ? `×${count}` : "", badge: change?.kind });
      const text = `${name} ${id} ${piece.text}`.toLowerCase();
      button.hidden = !words.every((word) => text.includes(word)) || (view.changed && !change);
    });
    node.hidden = !$(".tile:not([hidden])", node);
  });
  $("#none").hidden = !components.length || Boolean($("#pieces > :not([hidden])"));
  keepTabStops();
}

export function showSheets(files, view) {
  reconcile($("#sheets"), files, (file) => file.name, section, (node, file) => {
    heading(node, file.name, file.facts, 250, view);
    const pages = file.pages.map((page, index) => ({ ...page, number: index + 1 }));
    reconcile($(".tiles", node), pages, (page) => `${page.number}`, tile, (button, page) => {
      const paint = (target) => {
        $("img", target).dataset.picture = page.picture;
        target.style.aspectRatio = `${page.aspect}`;
      };
      const facts = [`page ${page.number} of ${file.name}`, page.holds];
      fill(button, { name: page.name, label: page.name, facts, aspect: page.aspect, paint }, {});
    });
  });
  keepTabStops();
}

const tiles = () => $$("main .tile").filter((node) => node.offsetParent);

/** Tab reaches one tile of each section, and the arrow keys reach the rest. */
function keepTabStops(preferred = document.activeElement) {
  for (const group of $$("main .tiles")) {
    const visible = $$(".tile:not([hidden])", group);
    const stop = visible.find((node) => node === preferred) ?? visible.find((node) => node.tabIndex === 0) ?? visible[0];
    for (const node of group.children) node.tabIndex = node === stop ? 0 : -1;
  }
}

function neighbour(from, key) {
  const all = tiles();
  const at = all.indexOf(from);
  if (key === "ArrowLeft" || key === "ArrowRight") return all[at + (key === "ArrowLeft" ? -1 : 1)];
  const here = from.getBoundingClientRect();
  const onward = (key === "ArrowUp" ? all.slice(0, at).reverse() : all.slice(at + 1))
    .slice(0, 200)
    .map((node) => ({ node, box: node.getBoundingClientRect() }))
    .filter(({ box }) => Math.abs(box.top - here.top) > 1);
  const row = onward.filter(({ box }) => Math.abs(box.top - onward[0].box.top) < 1);
  const distance = ({ box }) => Math.abs(box.left + box.right - here.left - here.right);
  return row.sort((a, b) => distance(a) - distance(b))[0]?.node;
}

let enlarged = null;

/** Follow an arrow key, in the viewer or among the tiles. Returns whether it was for us. */
export function move(key) {
  if ($("#viewer").open) {
    enlarge(neighbour(enlarged, ["ArrowLeft", "ArrowUp"].includes(key) ? "ArrowLeft" : "ArrowRight") ?? enlarged);
    return true;
  }
  const from = document.activeElement.closest(".tile");
  if (!from && key !== "ArrowRight") return false;
  const target = from ? neighbour(from, key) : tiles().find((node) => node.getBoundingClientRect().top > 50);
  target?.focus();
  keepTabStops();
  return true;
}

export function enlarge(node) {
  enlarged = node;
  $("#viewer-picture").replaceChildren(stage());
  if (!$("#viewer").open) $("#viewer").showModal();
  refreshViewer();
}

export function refreshViewer() {
  if (!$("#viewer").open) return;
  if (!enlarged.offsetParent) return $("#viewer").close();
  const { name, facts, aspect, paint } = shown.get(enlarged);
  paint($("#viewer .stage"));
  $("#viewer").style.setProperty("--aspect", aspect);
  $("#viewer-name").textContent = name;
  $("#viewer-facts").textContent = facts.join(" · ");
}

$("#viewer").addEventListener("close", () => {
  enlarged.focus();
  keepTabStops();
});
