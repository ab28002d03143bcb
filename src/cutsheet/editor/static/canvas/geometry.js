// Boxes, and the matrices that turn them. Everything is in the piece's millimetres.

/**
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Box x, y, width and height
 * @typedef {[number, number, number, number]} Edges how far the left, top, right and bottom edges move
 * @typedef {{ box: Box, turn: number[] }} Frame `turn` is the matrix that takes the box to the face
 */

export const UPRIGHT = [1, 0, 0, 1, 0, 0];
const TINY = 1e-3;

/** @type {(turn: number[], point: Point) => Point} */
export const apply = ([a, b, c, d, e, f], [x, y]) => [a * x + c * y + e, b * x + d * y + f];

/** @type {(turn: number[]) => number[]} */
export function inverse([a, b, c, d, e, f]) {
  const size = a * d - b * c;
  return [d, -b, -c, a, c * f - d * e, b * e - a * f].map((term) => term / size);
}

/** @type {(turn: number[], point: Point) => Point} */
export const unapply = (turn, point) => apply(inverse(turn), point);

/** The matrix that does one and then the other. @type {(first: number[], second: number[]) => number[]} */
export function followed([a, b, c, d, e, f], second) {
  const linear = [...second.slice(0, 4), 0, 0];
  return [...apply(linear, [a, b]), ...apply(linear, [c, d]), ...apply(second, [e, f])];
}

/** @type {(by: Point) => number[]} */
export const shift = ([x, y]) => [1, 0, 0, 1, x, y];

/** @type {(degrees: number, about: Point) => number[]} */
export function rotation(degrees, [x, y]) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return [cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y];
}

/** The matrix that takes one box to another. @type {(from: Box, to: Box) => number[]} */
export function stretch(from, to) {
  const [across, down] = [2, 3].map((side) => (from[side] > TINY ? to[side] / from[side] : 1));
  return [across, 0, 0, down, to[0] - from[0] * across, to[1] - from[1] * down];
}

/** The matrix that takes what lay in one frame to another. @type {(from: Frame, to: Frame) => number[]} */
export const carrying = (from, to) => followed(followed(inverse(from.turn), stretch(from.box, to.box)), to.turn);

/**
 * The frame after a change of the face. Its own matrix still only turns it, so its box keeps true lengths.
 * @type {(frame: Frame, change: number[]) => Frame}
 */
export function carried(frame, change) {
  const [a, b, c, d] = followed(frame.turn, change);
  const [across, down] = [Math.hypot(a, b), Math.hypot(c, d)];
  const [width, height] = [frame.box[2] * across, frame.box[3] * down];
  const [x, y] = apply(change, middleOf(frame));
  const hand = Math.sign(a * d - b * c) / across;
  const linear = [a / across, b / across, -b * hand, a * hand, x, y];
  return { box: [x - width / 2, y - height / 2, width, height], turn: followed(shift([-x, -y]), linear) };
}

/** @type {(to: Point, from: Point) => Point} */
export const minus = (to, from) => [to[0] - from[0], to[1] - from[1]];

/** A point of the box. Each share runs from -1 at one edge to 1 at the other. @type {(box: Box, shares: Point) => Point} */
export const pointIn = ([x, y, width, height], [across, down]) => [
  x + (width * (across + 1)) / 2,
  y + (height * (down + 1)) / 2,
];

/** @type {(box: Box) => Point} */
export const centre = (box) => pointIn(box, [0, 0]);

/** @type {(frame: Frame) => Point} */
export const middleOf = ({ box, turn }) => apply(turn, centre(box));

/** @type {(frame: Frame) => Point[]} */
export const cornersOf = ({ box, turn }) =>
  [-1, 1].flatMap((across) => [-1, 1].map((down) => apply(turn, pointIn(box, [across, down]))));

/** @type {(points: Point[]) => Box} */
export function around(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

/** The upright box that holds them all. @type {(frames: Frame[]) => Box} */
export const boundsOf = (frames) => around(frames.flatMap(cornersOf));

/** @type {(box: Box) => Frame} */
export const upright = (box) => ({ box, turn: UPRIGHT });

/** @type {(box: Box, edges: Edges) => Box} */
export const withEdges = ([x, y, width, height], [left, top, right, bottom]) => [
  x + left,
  y + top,
  width + right - left,
  height + bottom - top,
];

/** @type {(one: number[], other: number[]) => boolean} */
export const areAlike = (one, other) => one.every((value, at) => Math.abs(value - other[at]) < TINY);

/** @param {Frame} frame */
export const isUpright = ({ turn }) => areAlike(turn, UPRIGHT);

/** @param {Frame} frame */
export const areaOf = ({ box }) => box[2] * box[3];

/** `slack` widens only a thin box, which is hard to hit. @type {(frame: Frame, point: Point, slack?: number) => boolean} */
export function contains({ box, turn }, point, slack = 0) {
  const local = unapply(turn, point);
  return [0, 1].every((axis) => {
    const extra = box[axis + 2] < 2 * slack ? slack : 0;
    return local[axis] >= box[axis] - extra && local[axis] <= box[axis] + box[axis + 2] + extra;
  });
}

/** @type {(outer: Box, inner: Box) => boolean} */
export const encloses = (outer, inner) =>
  [0, 1].every(
    (axis) => inner[axis] > outer[axis] - TINY && inner[axis] + inner[axis + 2] < outer[axis] + outer[axis + 2] + TINY,
  );

/** Nothing, for a point within it. @type {(frame: Frame, point: Point) => number} */
export function distanceTo({ box, turn }, point) {
  const local = unapply(turn, point);
  const gaps = [0, 1].map((axis) => Math.max(box[axis] - local[axis], local[axis] - box[axis] - box[axis + 2], 0));
  return Math.hypot(...gaps);
}
