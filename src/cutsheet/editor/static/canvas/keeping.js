// Keeps what is moved or duplicated where it can be seen.

import { clamp } from "../core/common.js";
import { boundsOf } from "./geometry.js";
import { isBackground } from "./picking.js";
import { shownFace } from "./state.js";

/** @import { Layer } from "./foreseeing.js" */
/** @import { Point } from "./geometry.js" */

const IN_SIGHT = 2; // millimetres
const COPY_OFFSET = 3;

/** As much of a move as leaves some of each layer on the piece. @type {(layers: Layer[], by: Point) => Point} */
export function keptOnPiece(layers, by) {
  const trim = shownFace()?.guides[0];
  const boxes = layers.filter(({ boxes }) => boxes.length).map(({ boxes }) => boundsOf(boxes));
  const [across, down] = by.map((wanted, axis) =>
    boxes.reduce((length, box) => {
      if (!trim) return length;
      const kept = Math.min(IN_SIGHT, box[axis + 2]);
      const least = trim[axis] + kept - box[axis] - box[axis + 2];
      const most = trim[axis] + trim[axis + 2] - kept - box[axis];
      return clamp(length, Math.min(least, 0), Math.max(most, 0));
    }, wanted),
  );
  return [across, down];
}

/** How far a duplicate lies from these: down and right, or the other way if only that is safe. @type {(layers: Layer[]) => Point} */
export function besideItself(layers) {
  const [frames, safe] = [layers.flatMap(({ boxes }) => boxes), shownFace()?.guides[1]];
  if (!frames.length || !safe || layers.some(isBackground)) return [0, 0];
  const box = boundsOf(frames);
  const [across, down] = [0, 1].map((axis) => {
    const step = Math.min(COPY_OFFSET, safe[axis + 2] / 10);
    if (box[axis] + box[axis + 2] + step <= safe[axis] + safe[axis + 2]) return step;
    return box[axis] - step >= safe[axis] ? -step : 0;
  });
  return [across, down];
}
