// The canvas: the piece as our own renderer draws it, with guides and the selection laid over it.

import { $, clamp, fill, html, setChildren, svg } from "../preview/static/dom.js";
import { clipToTrim, overlay } from "../preview/static/gallery.js";
import { pictureAddress } from "../preview/static/pictures.js";
import { apply, centre } from "./geometry.js";
import { go } from "./saving.js";
import { allLayers, focus, known, layerAt, onRedraw, redraw, selected } from "./state.js";

/** @import { Drawn, Face, Layer, Point } from "./types.js" */

const MARGIN = 28; // pixels round the piece, with room for the handle that turns a node
const HANDLE = 8;
const KNOB = 20;

export const canvas = $("#canvas");
/** @type {HTMLImageElement} */
export const picture = $("#picture");
/** @type {SVGSVGElement} */
const marks = $("#marks");

/** The layers of the overlay, from the bottom up. A drag draws in `sketch`. */
const [clip, guides, faults, hover, outlines, sketchGroup] = ["defs", "g", "g", "g", "g", "g"].map((tag) =>
  marks.appendChild(svg(/** @type {"g"} */ (tag))),
);
export const sketch = sketchGroup;

let perMm = 1;

/** So many screen pixels, in millimetres. @param {number} count */
export const pixels = (count) => count / perMm;

/** @type {(event: { clientX: number, clientY: number }) => Point} */
export function pointOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(marks.getScreenCTM()?.inverse());
  return [x, y];
}

/** @type {(drawn: Drawn, className: string) => SVGElement} */
export const frameOf = ({ box: [x, y, width, height], turn }, className) =>
  svg("rect", {
    x,
    y,
    width: Math.max(width, 0.01),
    height: Math.max(height, 0.01),
    class: className,
    transform: `matrix(${turn})`,
  });

/** Its frame, the handles that resize it, and the knob that turns it. @param {Drawn} drawn */
export function handlesOf(drawn) {
  const [[x, y], [, , width, height], size] = [centre(drawn.box), drawn.box, pixels(HANDLE)];
  const handles = [-1, 0, 1].flatMap((across) =>
    [-1, 0, 1].flatMap((down) => {
      const crowded = (!across && width < 4 * size) || (!down && height < 4 * size && height > size);
      if ((!across && !down) || crowded) return [];
      const [left, top] = apply(drawn.turn, [x + (across * width) / 2, y + (down * height) / 2]);
      const place = { x: left - size / 2, y: top - size / 2, width: size, height: size, rx: size / 4 };
      return [svg("rect", { ...place, class: "handle", "data-handle": `${across},${down}` })];
    }),
  );
  const [x1, y1] = apply(drawn.turn, [x, y - height / 2]);
  const [cx, cy] = apply(drawn.turn, [x, y - height / 2 - pixels(KNOB)]);
  const knob = svg("circle", { cx, cy, r: size * 0.6, class: "handle", "data-handle": "turn" });
  return [frameOf(drawn, "selected"), svg("line", { x1, y1, x2: cx, y2: cy, class: "selected" }), ...handles, knob];
}

/** @param {Layer | undefined} layer */
export const showHover = (layer) => setChildren(hover, layer?.boxes.map((drawn) => frameOf(drawn, "hovered")) ?? []);

/** @param {Face} face */
function loadPicture(face) {
  const source = pictureAddress(face.picture, face.shape.box[2] * perMm);
  picture.dataset.picture = face.picture;
  if (picture.getAttribute("src") !== source || (picture.complete && !picture.naturalWidth)) picture.src = source;
}

function showFace() {
  const { face, component, place, document: text } = known.design;
  const side = /** @type {(name: string) => HTMLElement} */ (name) =>
    html("button", { "aria-pressed": `${name === place.side}`, onclick: () => go({ side: name }) }, name);
  setChildren($("#sides"), component.sides.map(side));
  canvas.hidden = $("#canvas-tools").hidden = text !== null;
  $("#piece").hidden = !face;
  $("#blank").hidden = Boolean(face && !face.empty);
  $("#blank").textContent = face
    ? `It has no ${place.side} yet. Add a node, or drop a picture here.`
    : "There is nothing to show.";
  $("#guides").ariaPressed = `${focus.guides}`;
  if (!face || !canvas.offsetWidth) return;

  const [, , width, height] = face.shape.box;
  const room = [canvas.offsetWidth - 2 * MARGIN, canvas.offsetHeight - 2 * MARGIN];
  perMm = Math.max(Math.min(room[0] / width, room[1] / height), 40 / Math.max(width, height)) * focus.zoom;
  Object.assign($("#piece").style, { width: `${width * perMm}px`, height: `${height * perMm}px` });
  marks.setAttribute("viewBox", face.shape.box.join(" "));
  loadPicture(face);
  picture.style.clipPath = focus.guides ? "" : "url(#canvas-clip)";
  setChildren(clip, [clipToTrim(face.shape, "canvas-clip")]);
  const veil = svg("path", { class: "veil", d: face.shape.bleed + face.shape.trim });
  setChildren(guides, focus.guides ? [veil, ...overlay(face.shape, ["trim", "safe"])] : []);

  const marked = allLayers().filter((layer) => layer.problems.length && layer.boxes.length);
  setChildren(
    faults,
    marked.map(({ boxes, problems }) => frameOf(boxes[0], `fault ${problems[0].severity}`)),
  );
  const [first] = selected()?.boxes ?? [];
  const others = focus.selection.flatMap((address) => layerAt(address)?.boxes ?? []).filter((drawn) => drawn !== first);
  fill(outlines, ...others.map((drawn) => frameOf(drawn, "selected")), ...(first ? handlesOf(first) : []));
  showHover(undefined);
}

/** Resolves once the picture on screen is that of the latest design. */
export const pictureShown = () => picture.decode().catch(() => {});

/** @param {number} zoom */
function zoomTo(zoom) {
  const share = [
    (canvas.scrollLeft + canvas.clientWidth / 2) / canvas.scrollWidth,
    (canvas.scrollTop + canvas.clientHeight / 2) / canvas.scrollHeight,
  ];
  focus.zoom = clamp(zoom, 0.5, 8);
  redraw();
  canvas.scrollTo(
    share[0] * canvas.scrollWidth - canvas.clientWidth / 2,
    share[1] * canvas.scrollHeight - canvas.clientHeight / 2,
  );
}

$("#smaller").onclick = () => zoomTo(focus.zoom / 1.4);
$("#larger").onclick = () => zoomTo(focus.zoom * 1.4);
$("#fit").onclick = () => zoomTo(1);
$("#guides").onclick = () => {
  focus.guides = !focus.guides;
  redraw();
};
canvas.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTo(focus.zoom * 1.2 ** -clamp(event.deltaY / 50, -1, 1));
});
new ResizeObserver(() => known.design.place && showFace()).observe(canvas, { box: "border-box" });
onRedraw(showFace);
document.addEventListener("face", () => {
  const { face } = known.design;
  if (face && marks.getAttribute("viewBox") === face.shape.box.join(" ")) loadPicture(face); // the scale still holds
});
