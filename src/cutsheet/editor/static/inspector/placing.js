// The keys that place a layer are changed as a drag would change them.

/** @import { LayerView } from "../messages.js" */

const PLACING = ["x", "y", "width", "height", "rotate", "in", "at", "anchor"];

/** @param {string} key */
export const editOfKey = (key) => (PLACING.includes(key) ? "PlaceNodes" : "SetKeys");

/** A group that paints nothing itself is as large as its layers, whatever is written. @type {(layer: LayerView, key: string) => string | undefined} */
export function lengthOfGroup({ hugs, boxes, values }, key) {
  const at = { width: 2, height: 3 }[key];
  const isPlain = values[key] && !values[key].text.includes("$");
  return hugs && at && isPlain ? `${Number(boxes[0].box[at].toFixed(2))}mm` : undefined;
}
