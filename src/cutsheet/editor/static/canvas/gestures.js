// What each kind of drag comes to, wherever the pointer is. All start from the layers as the user sees them.

import { select } from "../core/design.js";
import { frameOfAll } from "./foreseeing.js";
import {
  apply,
  areaOf,
  around,
  boundsOf,
  centre,
  distanceTo,
  isUpright,
  middleOf,
  minus,
  pointIn,
  unapply,
  upright,
  withEdges,
} from "./geometry.js";
import { keptOnPiece } from "./keeping.js";
import { layersWithin } from "./picking.js";
import { everyLayer, idsOf, isAmong, isDrawn, isInFlow } from "./scene.js";
import { guidesOf, inProportion, snappedMove, snappedResize, tidyAngle } from "./snapping.js";
import { chosenReach, isForThisCard, shownFace } from "./state.js";
import { pixels } from "./viewport.js";

/** @import { Edit, MoveNodesInto } from "../messages.js" */
/** @import { Layer } from "./foreseeing.js" */
/** @import { Frame, Point } from "./geometry.js" */
/** @import { Sketch } from "./state.js" */
/** @typedef {(point: Point, keys: { shiftKey: boolean, altKey: boolean }) => Sketch} Gesture */

const REACH = 6; // pixels from which a guide attracts
const ESCAPE = 28; // pixels beyond a row or a column at which a node leaves it
const MOST_BOXES = 40; // of a repeated node, that others snap to

/** @param {number} length */
const tenths = (length) => `${Math.round(length * 10) / 10}`;

/** @param {Layer[]} layers */
function guidesFor(layers) {
  const ids = idsOf(layers);
  const others = everyLayer().filter((layer) => isDrawn(layer) && !isAmong(layer, ids));
  const frames = others.flatMap(({ boxes }) => boxes.slice(0, MOST_BOXES));
  return guidesOf([...(shownFace()?.guides ?? []), ...frames.map((frame) => boundsOf([frame]))]);
}

/** @type {(layers: Layer[], start: Point) => Gesture} */
function moving(layers, start) {
  const [box, guides] = [boundsOf(layers.map(({ boxes }) => boxes[0])), guidesFor(layers)];
  return (point, { shiftKey, altKey }) => {
    const wanted = minus(point, start);
    if (shiftKey) wanted[Math.abs(wanted[0]) < Math.abs(wanted[1]) ? 0 : 1] = 0;
    const { by, met } = snappedMove(box, keptOnPiece(layers, wanted), altKey ? [] : guides, pixels(REACH));
    /** @type {Edit} */
    const edit = { edit: "MoveNodes", layers: idsOf(layers), by, ...chosenReach() };
    const readout = `${tenths(box[0] + by[0])}, ${tenths(box[1] + by[1])} mm`;
    return { ...(by.some(Boolean) && { edit }), guides: met, readout };
  };
}

/** Near their row or column they go into its nearest gap, and further off they leave it. @type {(layers: Layer[], parent: Layer, start: Point) => Gesture} */
function reordering(layers, parent, start) {
  const [ids, leaving, siblings] = [idsOf(layers), moving(layers, start), parent.children.filter(isInFlow)];
  const whole = upright(boundsOf(siblings.flatMap(({ boxes }) => boxes)));
  const [first, second = first] = siblings.map(({ boxes }) => unapply(siblings[0].boxes[0].turn, middleOf(boxes[0])));
  const [across, down] = minus(second, first).map(Math.abs);
  const axis = parent.arranges === "row" || (parent.arranges !== "column" && across > down) ? 0 : 1;
  const group = parent.arranges || "group";
  return (point, keys) => {
    if (distanceTo(whole, point) > pixels(ESCAPE)) {
      const { edit, guides, readout } = leaving(point, keys);
      const by = edit?.edit === "MoveNodes" ? edit.by : undefined;
      return { edit: { ...wayOut(parent), layers: ids, by }, guides, readout: `Out of the ${group}: ${readout}` };
    }
    const distance = (/** @type {Layer} */ { boxes }) => distanceTo(boxes[0], point);
    const [nearest] = siblings.toSorted((one, other) => distance(one) - distance(other));
    const [{ box, turn }] = nearest.boxes;
    const side = unapply(turn, point)[axis] > centre(box)[axis] ? 1 : -1;
    const end = (/** @type {number} */ share) => apply(turn, pointIn(box, axis ? [share, side] : [side, share]));
    const edit = movedInto(parent, parent.children.indexOf(nearest) + (side + 1) / 2, ids);
    const readout = edit ? `Reorder the ${group}` : `Drag it out of the ${group} to set it free`;
    const shown = /** @type {Edit} */ ({ edit: "MoveNodes", layers: ids, by: minus(point, start) });
    return { edit, shown, insertion: [end(-1), end(1)], readout };
  };
}

/** To just above it, in the nearest group that leaves its layers free. @type {(flow: Layer) => Omit<MoveNodesInto, "layers">} */
function wayOut(flow) {
  const parent = /** @type {Layer} */ (flow.parent);
  if (parent.parent && (parent.arranges || isInFlow(flow))) return wayOut(parent);
  const before = parent.children[parent.children.indexOf(flow) + 1]?.id ?? null;
  return { edit: "MoveNodesInto", parent: parent.id, before };
}

/** The edit that puts layers at a place in a group's list, unless they are there. @type {(parent: Layer, index: number, layers: string[]) => Edit | undefined} */
export function movedInto(parent, index, layers) {
  const now = idsOf(parent.children);
  const [earlier, later] = [now.slice(0, index), now.slice(index)].map((ids) =>
    ids.filter((id) => !layers.includes(id)),
  );
  if (`${[...earlier, ...layers, ...later]}` === `${now}`) return undefined;
  return { edit: "MoveNodesInto", layers, parent: parent.id, before: later[0] ?? null };
}

/** The group that sets them all one after another, if there is one. @param {Layer[]} layers */
export function sharedFlow(layers) {
  const parent = layers[0]?.parent;
  return parent && layers.every((layer) => layer.parent === parent && isInFlow(layer)) ? parent : undefined;
}

/** An order is the same on every card, so a drag for one card does not change it. @type {(layers: Layer[], start: Point) => Gesture} */
export function dragging(layers, start) {
  const flow = sharedFlow(layers);
  return flow && !isForThisCard() ? reordering(layers, flow, start) : moving(layers, start);
}

/** @type {(layers: Layer[], start: Point, handle: Point) => Gesture} */
export function resizing(layers, start, handle) {
  const frame = /** @type {Frame} */ (frameOfAll(layers));
  const guides = isUpright(frame) ? guidesFor(layers) : [];
  return (point, { shiftKey, altKey }) => {
    const by = minus(unapply(frame.turn, point), unapply(frame.turn, start));
    const { edges, met } =
      shiftKey && handle.every(Boolean) && areaOf(frame) > 0
        ? { edges: inProportion(frame.box, handle, by), met: [] }
        : snappedResize(frame.box, handle, by, altKey ? [] : guides, pixels(REACH));
    /** @type {Edit} */
    const edit = { edit: "ResizeNodes", layers: idsOf(layers), edges, ...chosenReach() };
    const readout = `${withEdges(frame.box, edges).slice(2).map(tenths).join(" × ")} mm`;
    return { ...(edges.some(Boolean) && { edit }), guides: met, readout };
  };
}

/** @type {(layers: Layer[], start: Point) => Gesture} */
export function turning(layers, start) {
  const [x, y] = middleOf(/** @type {Frame} */ (frameOfAll(layers)));
  const before = layers.length > 1 ? 0 : layers[0].rotate;
  /** @param {Point} point */
  const bearing = (point) => (Math.atan2(point[1] - y, point[0] - x) * 180) / Math.PI;
  return (point, { shiftKey, altKey }) => {
    const angle = tidyAngle(before + bearing(point) - bearing(start), shiftKey ? 15 : altKey ? 0 : 4);
    /** @type {Edit} */
    const edit = { edit: "TurnNodes", layers: idsOf(layers), by: angle - before, ...chosenReach() };
    return { ...(angle !== before && { edit }), readout: `${angle}°` };
  };
}

/** @type {(kept: string[], start: Point) => Gesture} */
export const sweeping = (kept, start) => (point) => {
  const marquee = around([start, point]);
  select([...new Set([...kept, ...idsOf(layersWithin(marquee))])]);
  return { marquee };
};
