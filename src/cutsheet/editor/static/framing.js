// Drags and zooms a picture within its box, for one row.

import { address } from "../preview/static/connection.js";
import { $, clamp, fill, svg } from "../preview/static/dom.js";
import { canvas, frameOf, pictureShown, pointOf, sketch } from "./canvas.js";
import { centre, contains, unapply } from "./geometry.js";
import { track } from "./pointer.js";
import { edit, isSaving } from "./saving.js";
import { focus, known, onRedraw, selected } from "./state.js";

/** @import { Box, Framing, Point } from "./types.js" */

const WHEEL_REST_MS = 350;

/** @type {HTMLInputElement} */
const slider = $("#picture-zoom");

/** @type {(Framing & { address: string }) | null} as it is on screen, which may be ahead of the files */
let framing = null;
let adjusting = false;
let saving = 0;
let wheelTimer = 0;

export const isFraming = () => framing !== null;

/** Where the whole picture lies, as layout works it out. @type {(box: Box, framing: Framing) => Box} */
function wholePicture(box, { aspect, fit, focus: point, zoom }) {
  const width = fit === "stretch" ? box[2] : Math[fit === "cover" ? "max" : "min"](box[2], box[3] * aspect);
  const size = [width * zoom, (fit === "stretch" ? box[3] : width / aspect) * zoom];
  const [x, y] = size.map((length, axis) => {
    const [low, room] = [box[axis], box[axis + 2]];
    return length <= room
      ? low + (room - length) / 2
      : clamp(low + room / 2 - point[axis] * length, low + room - length, low);
  });
  return [x, y, size[0], size[1]];
}

function draw() {
  const drawn = selected()?.boxes[0];
  $("#framing").hidden = !framing;
  canvas.classList.toggle("framing", isFraming());
  if (!framing || !drawn) return fill(sketch);
  const [x, y, width, height] = wholePicture(drawn.box, framing);
  const { component, side, row } = known.design.place;
  const href = address("/art", [
    ["place", JSON.stringify({ component, side, row })],
    ["name", framing.name],
    ["large", "1"],
  ]);
  if (sketch.querySelector("image")?.getAttribute("href") !== href) {
    const image = () => svg("image", { href, preserveAspectRatio: "none" });
    fill(
      sketch,
      svg(
        "g",
        {},
        svg("g", { opacity: 0.35, "clip-path": "url(#outside)" }, image()),
        svg("svg", {}, image()),
        svg("clipPath", { id: "outside" }, svg("path", { "clip-rule": "evenodd" })),
      ),
      svg("g"),
    );
  }
  /** @type {(node: Element, attributes: object) => void} */
  const set = (node, attributes) => {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  };
  const [left, top, wide, tall] = drawn.box;
  set(sketch.children[0], { transform: `matrix(${drawn.turn})` });
  set($("svg", sketch), { x: left, y: top, width: wide, height: tall, viewBox: drawn.box.join(" ") });
  set($("path", sketch), { d: `M${x} ${y}h${width}v${height}h${-width}zM${left} ${top}h${wide}v${tall}h${-wide}z` });
  set($("svg", sketch), { opacity: Number(adjusting || saving > 0) }); // at rest, the true picture shows
  for (const image of sketch.querySelectorAll("image")) set(image, { x, y, width, height });
  fill(sketch.children[1], frameOf(drawn, "selected"));
  slider.valueAsNumber = framing.zoom;
}

export function startFraming() {
  const layer = selected();
  framing = layer?.framing ? { ...layer.framing, address: layer.address } : null;
  canvas.focus();
  draw();
}

function stop() {
  clearTimeout(wheelTimer);
  if (adjusting) save();
  framing = null;
  draw();
}

async function save() {
  adjusting = false;
  if (!framing) return;
  saving++;
  await edit("frame", { layer: framing.address, focus: framing.focus, zoom: framing.zoom });
  await pictureShown();
  saving--;
  if (framing) draw();
}

/** @param {Partial<Framing>} values */
function adjust(values) {
  adjusting = true;
  framing &&= { ...framing, ...values };
  draw();
}

/** The focus once the picture has moved so far from where it lay. @type {(box: Box, whole: Box, by: Point) => Point} */
function focusAfter(box, whole, by) {
  const [across, down] = centre(box).map((middle, axis) => {
    const edge = Math.min(box[axis + 2] / whole[axis + 2] / 2, 0.5);
    return clamp((middle - whole[axis] - by[axis]) / whole[axis + 2], edge, 1 - edge);
  });
  return [across, down];
}

/** @param {Partial<Framing>} values */
function adjustAndSaveSoon(values) {
  adjust(values);
  clearTimeout(wheelTimer);
  wheelTimer = setTimeout(save, WHEEL_REST_MS);
}

/** @param {PointerEvent} press */
function onPress(press) {
  const drawn = selected()?.boxes[0];
  if (!framing || !drawn || press.button) return;
  const [whole, start] = [wholePicture(drawn.box, framing), unapply(drawn.turn, pointOf(press))];
  if (!contains({ ...drawn, box: whole }, pointOf(press)) && !contains(drawn, pointOf(press))) return stop();
  /** @param {PointerEvent} event */
  const move = (event) => {
    const [x, y] = unapply(drawn.turn, pointOf(event));
    adjust({ focus: focusAfter(drawn.box, whole, [x - start[0], y - start[1]]) });
  };
  track(press, move, (how) => {
    adjusting = false;
    if (how === "drag") save();
    else startFraming();
  });
}

canvas.addEventListener("pointerdown", onPress);
canvas.addEventListener("wheel", (event) => {
  if (!framing || event.ctrlKey) return;
  event.preventDefault();
  adjustAndSaveSoon({ zoom: clamp(framing.zoom * 1.1 ** -clamp(event.deltaY / 100, -1, 1), 1, 5) });
});
canvas.addEventListener("keydown", (event) => {
  const [drawn, by] = [
    selected()?.boxes[0],
    { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key],
  ];
  if (!framing || !drawn || !(by || ["Escape", "Enter"].includes(event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  if (by) adjustAndSaveSoon({ focus: focusAfter(drawn.box, wholePicture(drawn.box, framing), [by[0], by[1]]) });
  else stop();
});
slider.oninput = () => adjust({ zoom: slider.valueAsNumber });
slider.onchange = save;
$("#framed").onclick = stop;

onRedraw(() => {
  const layer = selected();
  if (!framing) return;
  if (!layer?.framing || layer.address !== framing.address || focus.selection.length > 1) return stop();
  if (!adjusting && !isSaving()) framing = { ...layer.framing, address: layer.address };
  draw();
});
