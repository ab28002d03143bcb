// Finds the layers that paint at a point, or within a marquee.

import { design } from "../core/design.js";
import { areaOf, boundsOf, contains, distanceTo, encloses, unapply, upright } from "./geometry.js";
import { draggable, everyLayer, isAmong, isDrawn, isLocked, selected, topLayers } from "./scene.js";
import { shownFace } from "./state.js";
import { pixels } from "./viewport.js";

/** @import { Layer } from "./foreseeing.js" */
/** @import { Box, Frame, Point } from "./geometry.js" */

const SLACK = 4; // pixels by which a click may miss
const SPACED = ["track", "ring", "grid", "hexgrid", "places"];

/** @param {Layer} layer */
const isPickable = (layer) => isDrawn(layer) && !isLocked(layer);

/** @type {(cover: string[], frame: Frame, point: Point, slack: number) => boolean} */
function paintsAt(cover, { box, turn }, point, slack) {
  const local = unapply(turn, point);
  const [[left, right], [top, bottom]] = [cover[0].length, cover.length].map((count, axis) => {
    const cell = Math.max(box[axis + 2], 1e-6) / count;
    const [from, to] = [-slack, slack].map((miss) => Math.floor((local[axis] + miss - box[axis]) / cell));
    return [Math.max(from, 0), Math.max(to + 1, 0)];
  });
  return cover.slice(top, bottom).some((row) => row.slice(left, right).includes("#"));
}

/** The layers that paint at a point, the uppermost first. @param {Point} point */
export function layersAt(point) {
  const slack = pixels(SLACK);
  /** The line of a hollow one lies half outside its box. @type {(cover: string[], frame: Frame) => boolean} */
  const isNear = (cover, frame) =>
    cover.length > 1 ? distanceTo(frame, point) <= slack : contains(frame, point, slack);
  /** @param {Layer} layer */
  const isHit = ({ boxes, cover }) =>
    boxes.some((frame) => isNear(cover, frame) && paintsAt(cover, frame, point, slack));
  return everyLayer().filter(isHit).filter(isPickable).reverse();
}

/** Whether it is one part to the eye: a template that is used as a part, or a group of spaces. @type {(group: Layer, child: Layer) => boolean} */
const isOnePart = (group, child) =>
  (group.kind === "use" && !isBackground(group)) ||
  (child.boxes.length > 1 && (!child.free || SPACED.includes(group.kind) || group.boxes.length > 1));

/**
 * What a click takes. One part is taken whole, until the selection is inside it.
 * @param {Point} point
 * @returns {Layer | undefined}
 */
export function pickAt(point) {
  const [[top], inside] = [layersAt(point), selected()];
  let picked = top;
  for (let child = top; child?.parent?.id; child = child.parent) {
    const group = child.parent;
    if (isOnePart(group, child) && !inside.some(({ parent }) => isAmong(parent, [group.id]))) picked = group;
  }
  return picked;
}

/** All that lies there, with what paints nothing at that very point last. @param {Point} point */
export function stackAt(point) {
  const around = everyLayer().filter((layer) => layer.boxes.some((frame) => contains(frame, point)));
  return [...new Set([...layersAt(point), ...around.filter(isPickable).reverse()])];
}

/** Whether it fills the piece, at least out to the safe line. @param {Layer} layer */
export function isBackground(layer) {
  const safe = shownFace()?.guides[1];
  return Boolean(safe) && encloses(boundsOf(layer.boxes.slice(0, 1)), /** @type {Box} */ (safe));
}

/**
 * Whether a drag from here takes the selection along. Something smaller that lies on top of it wins, since the
 * selection can then be taken hold of elsewhere.
 * @param {Point} point
 */
export function holdsSelection(point) {
  const [top] = layersAt(point);
  if (top && isAmong(top, design.selection)) return true;
  /** @param {Frame} frame */
  const isHeld = (frame) => contains(frame, point, pixels(SLACK)) && (!top || areaOf(top.boxes[0]) >= areaOf(frame));
  return draggable().some(({ boxes }) => boxes.some(isHeld));
}

/** The runs of cells that a layer paints, as boxes within its own. @type {(cover: string[], box: Box) => Box[]} */
export function paintedRuns(cover, [x, y, width, height]) {
  const [across, down] = [width / cover[0].length, height / cover.length];
  return cover.flatMap((row, line) =>
    [...row.matchAll(/#+/g)].map(
      ({ 0: run, index }) => /** @type {Box} */ ([x + index * across, y + line * down, run.length * across, down]),
    ),
  );
}

/** @type {WeakMap<Layer, Box | null>} */
const extents = new WeakMap();

/** The box round all that a layer and its children paint. @param {Layer} layer */
export function paintedExtent(layer) {
  if (!extents.has(layer)) {
    const own = layer.boxes.flatMap(({ box, turn }) => {
      const runs = paintedRuns(layer.cover, box).map((run) => ({ box: run, turn }));
      return runs.length ? [boundsOf(runs)] : [];
    });
    const boxes = [...own, ...layer.children.map(paintedExtent).filter((box) => box !== null)];
    extents.set(layer, boxes.length ? boundsOf(boxes.map(upright)) : null);
  }
  return extents.get(layer) ?? null;
}

/** The outermost layers whose paint lies wholly in a box. @type {(box: Box, among?: Layer[]) => Layer[]} */
export function layersWithin(box, among = topLayers()) {
  return among.filter(isPickable).flatMap((layer) => {
    const extent = paintedExtent(layer);
    return extent && encloses(box, extent) ? [layer] : layersWithin(box, layer.children);
  });
}
