// Boxes, and how a drag changes and snaps them. Everything is in the piece's millimetres.

/** @import { Box, Drawn, Point } from "./types.js" */
/** @typedef {{ axis: number, at: number }} Guide a line at which x (axis 0) or y (axis 1) has that value */

const SMALLEST = 0.5;
const GRID = 0.1; // a drag that meets no guide goes in steps of this

/** @type {(turn: number[], point: Point) => Point} */
export const apply = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** @type {(turn: number[], point: Point) => Point} */
export function unapply([a, b, c, d, e, f], [x, y]) {
  const size = a * d - b * c;
  return [(d * (x - e) - c * (y - f)) / size, (a * (y - f) - b * (x - e)) / size];
}

/** @type {(box: Box) => Point} */
export const centre = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** @param {Drawn} drawn */
export const isUpright = ({ turn }) => [1, 0, 0, 1, 0, 0].every((value, at) => Math.abs(turn[at] - value) < 1e-6);

/** @type {(drawn: Drawn, point: Point, slack?: number) => boolean} */
export function contains({ box, turn }, point, slack = 0) {
  const local = unapply(turn, point);
  return [0, 1].every((axis) => {
    const extra = box[axis + 2] < 2 * slack ? slack : 0; // a thin line is hard to hit
    return local[axis] >= box[axis] - extra && local[axis] <= box[axis] + box[axis + 2] + extra;
  });
}

/** The edges and centres of the boxes. @type {(boxes: Box[]) => Guide[]} */
export const guidesOf = (boxes) =>
  boxes.flatMap((box) =>
    [0, 1].flatMap((axis) => [0, 0.5, 1].map((share) => ({ axis, at: box[axis] + share * box[axis + 2] }))),
  );

/**
 * The box after a drag, and the guides that it has snapped to.
 * @param {Box} box
 * @param {Point | null} handle -1, 0 or 1 on each axis: which edges move. Null moves the whole box.
 * @param {Point} by
 * @param {Guide[]} guides the earlier win a tie
 * @param {number} reach how near a guide must be
 * @returns {{ box: Box, met: Guide[] }}
 */
export function dragged(box, handle, by, guides, reach) {
  const result = /** @type {Box} */ ([...box]);
  const met = [];
  for (const axis of [0, 1]) {
    if (handle?.[axis] === 0 || by[axis] === 0) continue;
    const shares = handle ? [(handle[axis] + 1) / 2] : [0.5, 0, 1];
    let [step, miss, guide] = [Math.round(by[axis] / GRID) * GRID, reach, /** @type {Guide | null} */ (null)];
    for (const candidate of guides.filter((other) => other.axis === axis)) {
      for (const share of shares) {
        const exact = candidate.at - box[axis] - share * box[axis + 2];
        const distance = Math.abs(exact - by[axis]);
        if (distance < miss - 1e-6) [step, miss, guide] = [exact, distance, candidate];
      }
    }
    if (guide) met.push(guide);
    if (handle) result[axis + 2] = Math.max(box[axis + 2] + handle[axis] * step, Math.min(SMALLEST, box[axis + 2]));
    if (!handle) result[axis] += step;
    else if (handle[axis] < 0) result[axis] += box[axis + 2] - result[axis + 2];
  }
  return { box: result, met };
}

/** A box that was dragged by a corner, with its old proportions. @type {(old: Box, box: Box, handle: Point) => Box} */
export function inProportion(old, box, handle) {
  const scale = Math.max(box[2] / old[2], box[3] / old[3]);
  const [width, height] = [old[2] * scale, old[3] * scale];
  return [old[0] + (handle[0] < 0 ? old[2] - width : 0), old[1] + (handle[1] < 0 ? old[3] - height : 0), width, height];
}

/** To a whole degree, and to a multiple of 15 when that is near. @type {(degrees: number, snap: boolean) => number} */
export function tidyAngle(degrees, snap) {
  const near = Math.round(degrees / 15) * 15;
  const angle = snap && Math.abs(near - degrees) < 4 ? near : Math.round(degrees);
  return 180 - ((((180 - angle) % 360) + 360) % 360);
}
