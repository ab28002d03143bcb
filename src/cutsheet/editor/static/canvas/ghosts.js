// Until the true picture comes, a layer that has moved is shown by a cutting from the picture that is on screen.

import { design } from "../core/design.js";
import { h, memo } from "../core/dom.js";
import { pendingEdits } from "../core/queue.js";
import { layerMap, withDescendants } from "./foreseeing.js";
import { areAlike, carrying, cornersOf, UPRIGHT } from "./geometry.js";
import { paintedRuns } from "./picking.js";
import { isAmong, isDrawn, isHidden } from "./scene.js";
import { canvas, isHere, isPictureLate, shownFace } from "./state.js";

/** @import { Layer, Scene } from "./foreseeing.js" */

const MOST_GHOSTS = 30;
const paintedScene = memo(layerMap);

/** @type {WeakMap<Layer, string>} */
const silhouettes = new WeakMap();

/** A path round all that it paints. @param {Layer} layer */
function silhouette(layer) {
  if (!silhouettes.has(layer)) {
    const runs = withDescendants(layer).flatMap(({ boxes, cover }) =>
      boxes.flatMap(({ box, turn }) => paintedRuns(cover, box).map((run) => cornersOf({ box: run, turn }))),
    );
    silhouettes.set(layer, runs.map(([a, b, c, d]) => `M${a}L${b}L${d}L${c}Z`).join(""));
  }
  return silhouettes.get(layer);
}

/** Words would be distorted, since they wrap and do not stretch. @type {(before: Layer, now: Layer) => boolean} */
const keepsItsLook = (before, now) =>
  areAlike(before.boxes[0].box.slice(2), now.boxes[0].box.slice(2)) || ["image", "icon", "shape"].includes(now.kind);

/** @param {Scene} layers */
export function ghosts(layers) {
  const [{ painted }, face] = [canvas, shownFace()];
  if (!painted || !face || !isHere(painted.place)) return null;
  const [pending, pictured] = [pendingEdits(), isPictureLate() ? painted.face : face];
  if (!pending.length && !canvas.sketch && pictured === face) return null;
  const before = paintedScene(pictured.layers);
  const ids = [...design.selection, ...pending.flatMap(({ edit }) => ("layers" in edit ? edit.layers : []))];
  const touched = [...layers.values()].filter(({ id, parent }) => parent && ids.includes(id) && !isAmong(parent, ids));
  const moved = touched.filter(isDrawn).flatMap((now) => {
    const old = before.get(now.copyOf ?? now.id);
    const change = old?.boxes.length && keepsItsLook(old, now) ? carrying(old.boxes[0], now.boxes[0]) : UPRIGHT;
    return old && !areAlike(change, UPRIGHT) ? [{ id: now.id, old, change }] : [];
  });
  /** @param {Layer} old */
  const isGone = (old) => {
    const now = layers.get(old.id);
    return ids.includes(old.id) && (!now || isHidden(now)) && !old.children.some(({ id }) => !now && layers.has(id));
  };
  const [x, y, width, height] = pictured.shape.box;
  const image = { href: painted.address, x, y, width, height, preserveAspectRatio: "none" };
  return h(
    "g",
    {},
    [...before.values()].filter(isGone).map((old) => h("path", { key: old.id, class: "gone", d: silhouette(old) })),
    moved
      .slice(0, MOST_GHOSTS)
      .map(({ id, old, change }, at) =>
        h(
          "g",
          { key: id, class: "ghost", transform: `matrix(${change})` },
          h("clipPath", { id: `ghost-${at}` }, h("path", { d: silhouette(old) })),
          h("image", { ...image, "clip-path": `url(#ghost-${at})` }),
        ),
      ),
  );
}
