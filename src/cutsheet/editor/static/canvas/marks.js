// What lies over the picture: guides, problems, links, the selection with its handles, and the drag that is under way.

import { clamp } from "../core/common.js";
import { design } from "../core/design.js";
import { h, memo } from "../core/dom.js";
import { framedLayer, framingMarks } from "./framing.js";
import { apply, around, boundsOf, centre, middleOf, minus, pointIn, upright } from "./geometry.js";
import { ghosts } from "./ghosts.js";
import { mapMarks } from "./map-marks.js";
import { isDrawn, isLocked, scene, selected, selectionFrame, sketchedScene } from "./scene.js";
import { seamMarks } from "./seams.js";
import { canvas } from "./state.js";
import { onCanvas, pixels, visibleBox } from "./viewport.js";

/** @import { FaceView, ShapeView } from "../messages.js" */
/** @import { Layer, Scene } from "./foreseeing.js" */
/** @import { Box, Frame, Point } from "./geometry.js" */
/** @import { Guide } from "./snapping.js" */
/** @import { Sketch } from "./state.js" */

const HANDLE = 8; // pixels
const KNOB = 20;
const LEAST_GRIP = 20; // a smaller node has its handles round it, so that it can still be dragged
const LETTER = 6.5; // about how wide one of the readout's is
const CURSORS = ["ew", "nwse", "ns", "nesw"];

/** @type {(frame: Frame, className: string) => ReturnType<typeof h>} */
function outline({ box: [x, y, width, height], turn }, className) {
  const size = { width: Math.max(width, 0.01), height: Math.max(height, 0.01) };
  return h("rect", { x, y, ...size, class: className, transform: `matrix(${turn})` });
}

/** @type {(from: Point, to: Point, className: string) => ReturnType<typeof h>} */
const line = ([x1, y1], [x2, y2], className) => h("line", { x1, y1, x2, y2, class: className });

const guideLines = memo((/** @type {ShapeView} */ { bleed, trim, safe }) =>
  h(
    "g",
    { class: "cut-lines" },
    h("path", { class: "veil", d: bleed + trim }),
    Object.entries({ trim, safe }).map(([name, d]) => d && ["halo", name].map((kind) => h("path", { class: kind, d }))),
  ),
);

/** @param {Frame} frame */
function handles({ box: own, turn }) {
  const [[x, y], size] = [centre(own), pixels(HANDLE)];
  const [width, height] = [own[2], own[3]].map((length) => Math.max(length, pixels(LEAST_GRIP)));
  const box = /** @type {Box} */ ([x - width / 2, y - height / 2, width, height]);
  /** @param {Point} shares */
  const handle = ([across, down]) => {
    const isCrowded = (!across && width < 4 * size) || (!down && height < 4 * size && own[3] > size);
    const [left, top] = apply(turn, pointIn(box, [across, down]));
    const [dx, dy] = minus(apply(turn, [across, down]), apply(turn, [0, 0]));
    const cursor = CURSORS[(Math.round(Math.atan2(dy, dx) / (Math.PI / 4)) + 8) % 4];
    const place = { x: left - size / 2, y: top - size / 2, width: size, height: size, rx: size / 4 };
    const props = { ...place, class: ["handle", cursor], "data-handle": `${across},${down}` };
    return (across || down) && !isCrowded && h("rect", props);
  };
  const [foot, [cx, cy]] = [apply(turn, [x, y - own[3] / 2]), apply(turn, [x, box[1] - pixels(KNOB)])];
  return [
    line(foot, [cx, cy], "selected"),
    [-1, 0, 1].map((across) => [-1, 0, 1].map((down) => handle([across, down]))),
    h("circle", { cx, cy, r: size * 0.6, class: "handle", "data-handle": "turn" }),
  ];
}

/** @param {Scene} layers */
function selectionMarks(layers) {
  const [chosen, frame] = [selected(layers).filter(isDrawn), selectionFrame(layers)];
  /** @param {Layer} layer */
  const outlines = (layer) =>
    layer.boxes.map((each) => outline(each, isLocked(layer) ? "selected locked" : "selected"));
  const hasHandles = frame && !canvas.sketch?.marquee && !canvas.sketch?.insertion && !canvas.writing;
  return [chosen.map(outlines), frame && chosen.length > 1 && outline(frame, "joint"), hasHandles && handles(frame)];
}

/** @type {(words: string, at: Point, className: string) => ReturnType<typeof h>} */
const caption = (words, [x, y], className) =>
  h("text", { x, y, class: className, "font-size": pixels(11.5), "stroke-width": pixels(4) }, words);

/** An arrow from a layer to one that it follows. @type {(from: Frame, to: Frame, label: string) => ReturnType<typeof h>} */
function arrow(from, to, label) {
  const [start, [x, y, width, height]] = [middleOf(from), boundsOf([to])];
  const sides = /** @type {Point[]} */ ([
    [x, y + height / 2],
    [x + width, y + height / 2],
    [x + width / 2, y],
    [x + width / 2, y + height],
  ]);
  const [end] = sides.toSorted((one, other) => Math.hypot(...minus(one, start)) - Math.hypot(...minus(other, start)));
  const [dx, dy] = minus(end, start);
  const turned = `translate(${end}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI}) scale(${pixels(1)})`;
  const [left, top] = centre(around([start, end]));
  return h(
    "g",
    { class: "tie" },
    outline(to, ""),
    line(start, end, ""),
    h("circle", { cx: start[0], cy: start[1], r: pixels(2.5) }),
    h("path", { d: "M0 0L-8 -4V4Z", transform: turned }),
    label && caption(label, [left + pixels(6), top - pixels(5)], "caption"),
  );
}

/** Those of the selection, and those that lead to it. Only its own are named, or a hub would be buried in words. @param {Scene} layers */
const linkMarks = (layers) =>
  [...layers.values()].flatMap(({ id, links, boxes: [from] }) =>
    links.flatMap(({ target, label }) => {
      const [to, isOwn] = [layers.get(target)?.boxes[0], design.selection.includes(id)];
      const isWanted = isOwn || design.selection.includes(target);
      return from && to && isWanted ? [arrow(from, to, isOwn && design.selection.length === 1 ? label : "")] : [];
    }),
  );

const faultMarks = memo((/** @type {Scene} */ layers) =>
  h(
    "g",
    {},
    [...layers.values()]
      .filter(({ problems, boxes }) => problems.length && boxes.length)
      .map(({ boxes, problems }) => outline(boxes[0], `fault ${problems[0].severity}`)),
  ),
);

/** @type {(guide: Guide, piece: Box) => ReturnType<typeof h>} */
const guideLine = ({ axis, at }, [x, y, width, height]) =>
  axis ? line([x, at], [x + width, at], "guide") : line([at, y], [at, y + height], "guide");

/** @type {(words: string, pointer: Point) => ReturnType<typeof h>} */
function readoutAt(words, [across, down]) {
  const [x, y, width, height] = visibleBox();
  const half = pixels(words.length * LETTER) / 2;
  const left = clamp(across + half + pixels(12), x + half, x + width - half);
  return caption(words, [left, clamp(down + pixels(30), y + pixels(14), y + height - pixels(6))], "caption readout");
}

/** @type {(sketch: Sketch, piece: Box) => import("../core/dom.js").Child} */
function sketchMarks({ guides = [], insertion, marquee, readout, pointer }, piece) {
  return [
    guides.map((guide) => guideLine(guide, piece)),
    insertion && line(...insertion, "insertion"),
    marquee && outline(upright(marquee), "marquee"),
    readout && pointer && readoutAt(readout, pointer),
  ];
}

/** @param {FaceView} face */
export function marks(face) {
  const [layers, picture, hovered] = [sketchedScene(), framedLayer(), scene().get(canvas.hovered)];
  const [, , width, height] = onCanvas(visibleBox());
  return h(
    "svg",
    { id: "marks", viewBox: visibleBox().join(" "), width, height, "aria-hidden": true },
    ghosts(layers),
    mapMarks(),
    canvas.guides && [guideLines(face.shape), seamMarks(face)],
    faultMarks(layers),
    picture
      ? framingMarks(picture)
      : [
          hovered?.boxes.map((frame) => outline(frame, "hovered")),
          !canvas.writing && linkMarks(layers),
          selectionMarks(layers),
        ],
    canvas.sketch && sketchMarks(canvas.sketch, face.shape.box),
  );
}
