// How far a drag goes: to a guide if one is near, and otherwise in tidy steps.

/** @import { Box, Edges, Point } from "./geometry.js" */
/** @typedef {{ axis: number, at: number }} Guide a line at which x (axis 0) or y (axis 1) has that value */

const SMALLEST = 0.5;
const STEPS_IN_MM = 10;

/** The edges and centres of the boxes. @type {(boxes: Box[]) => Guide[]} */
export const guidesOf = (boxes) =>
  boxes.flatMap((box) =>
    [0, 1].flatMap((axis) => [0, 0.5, 1].map((share) => ({ axis, at: box[axis] + share * box[axis + 2] }))),
  );

/**
 * @param {number[]} lines where the lines that move along this axis start
 * @param {number} axis
 * @param {number} by
 * @param {Guide[]} guides the earlier win a tie
 * @param {number} reach how near a guide must be
 * @returns {{ step: number, met: Guide[] }}
 */
function snapped(lines, axis, by, guides, reach) {
  let [best, miss] = [{ step: Math.round(by * STEPS_IN_MM) / STEPS_IN_MM, met: /** @type {Guide[]} */ ([]) }, reach];
  for (const guide of by ? guides.filter((other) => other.axis === axis) : []) {
    for (const line of lines) {
      const distance = Math.abs(guide.at - line - by);
      if (distance < miss - 1e-6) [best, miss] = [{ step: guide.at - line, met: [guide] }, distance];
    }
  }
  return best;
}

/** @type {(box: Box, by: Point, guides: Guide[], reach: number) => { by: Point, met: Guide[] }} */
export function snappedMove(box, by, guides, reach) {
  const [across, down] = [0, 1].map((axis) => {
    const lines = [0.5, 0, 1].map((share) => box[axis] + share * box[axis + 2]);
    return snapped(lines, axis, by[axis], guides, reach);
  });
  return { by: [across.step, down.step], met: [...across.met, ...down.met] };
}

/**
 * `handle` is -1, 0 or 1 on each axis: which edges move.
 * @type {(box: Box, handle: Point, by: Point, guides: Guide[], reach: number) => { edges: Edges, met: Guide[] }}
 */
export function snappedResize(box, handle, by, guides, reach) {
  const [across, down] = [0, 1].map((axis) => {
    const line = box[axis] + (handle[axis] > 0 ? box[axis + 2] : 0);
    const { step, met } = snapped([line], axis, by[axis] * Math.abs(handle[axis]), guides, reach);
    return { growth: Math.max(handle[axis] * step, Math.min(SMALLEST - box[axis + 2], 0)), met };
  });
  return { edges: grown(handle, [across.growth, down.growth]), met: [...across.met, ...down.met] };
}

/** For a corner that keeps the box's proportions. @type {(box: Box, handle: Point, by: Point) => Edges} */
export function inProportion([, , width, height], handle, by) {
  const least = Math.min(SMALLEST / Math.min(width, height) - 1, 0);
  const share = Math.max((handle[0] * by[0]) / width, (handle[1] * by[1]) / height, least);
  return grown(handle, [width * share, height * share]);
}

/** @type {(handle: Point, growth: Point) => Edges} */
const grown = ([across, down], [wider, taller]) => [
  across < 0 ? -wider : 0,
  down < 0 ? -taller : 0,
  across > 0 ? wider : 0,
  down > 0 ? taller : 0,
];

/** To a whole degree, and to a multiple of 15 within `reach` of it. @type {(degrees: number, reach: number) => number} */
export function tidyAngle(degrees, reach) {
  const near = Math.round(degrees / 15) * 15;
  const angle = Math.abs(near - degrees) < reach ? near : Math.round(degrees);
  return 180 - ((((180 - angle) % 360) + 360) % 360);
}
