// Until the true picture comes, a layer that has moved is shown by a cutting from the picture that is on screen.
// In a drag that lasts, the server draws it apart, and it lifts off the face.

import { fileAddress } from "../core/connection.js";
import { design, here } from "../core/design.js";
import { h, memo } from "../core/dom.js";
import { pendingEdits } from "../core/queue.js";
import { change } from "../core/store.js";
import { layerMap, withDescendants } from "./foreseeing.js";
import { areAlike, carrying, cornersOf, UPRIGHT } from "./geometry.js";
import { paintedRuns } from "./picking.js";
import { draggable, idsOf, isAmong, isDrawn, isHidden } from "./scene.js";
import { canvas, isHere, isPictureLate, shownFace } from "./state.js";
import { restingScale } from "./viewport.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { FaceView } from "../messages.js" */
/** @import { Layer, Scene } from "./foreseeing.js" */
/** @typedef {{ id: string, old: Layer, matrix: number[] }} Ghost the matrix takes it from where it is pictured */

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
    const matrix = old?.boxes.length && keepsItsLook(old, now) ? carrying(old.boxes[0], now.boxes[0]) : UPRIGHT;
    return old && !areAlike(matrix, UPRIGHT) ? [{ id: now.id, old, matrix }] : [];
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
    { class: "ghosts" },
    liftedOff(moved, pictured, image) || moved.slice(0, MOST_GHOSTS).map((ghost, at) => cutting(ghost, at, image)),
    [...before.values()].filter(isGone).map((old) => h("path", { key: old.id, class: "gone", d: silhouette(old) })),
  );
}

/** @type {(ghost: Ghost, number: number, image: Props) => Child} */
const cutting = ({ id, old, matrix }, number, image) =>
  h(
    "g",
    { key: id, class: "ghost", transform: `matrix(${matrix})` },
    h("clipPath", { id: `ghost-${number}` }, h("path", { d: silhouette(old) })),
    h("image", { ...image, "clip-path": `url(#ghost-${number})` }),
  );

/** @type {(moved: Ghost[], pictured: FaceView, image: Props) => Child} */
function liftedOff(moved, pictured, image) {
  const { lifted } = canvas;
  if (lifted?.picture !== pictured.picture || lifted.layers !== `${moved.map(({ id }) => id)}`) return null;
  if (!moved.every(({ matrix }) => areAlike(matrix, moved[0].matrix))) return null;
  return [
    h("clipPath", { id: "lifted-cut" }, h("path", { d: pictured.shape[canvas.guides ? "bleed" : "trim"] })),
    h("image", { ...image, href: lifted.rest, "clip-path": "url(#lifted-cut)" }),
    h("image", { ...image, class: "lifted", href: lifted.alone, transform: `matrix(${moved[0].matrix})` }),
  ];
}

/** Fetches the selection apart from the rest of the face. If that fails, or comes too late, the cuttings serve. */
export async function liftSelection(layers = `${idsOf(draggable())}`, apart = layers) {
  const face = shownFace();
  if (!face || !layers || pendingEdits().length || isPictureLate()) return;
  const [{ picture }, { component = "", side = "", row = "" }] = [face, here()];
  if (canvas.lifted?.picture === picture && canvas.lifted.layers === layers) return;
  const width = Math.ceil(face.shape.box[2] * restingScale() * devicePixelRatio);
  const [alone, rest] = [true, false].map((alone) =>
    fileAddress("lifted", { component, side, row, picture, layers: alone ? apart : layers, alone, width }),
  );
  const loads = await Promise.allSettled([alone, rest].map((src) => Object.assign(new Image(), { src }).decode()));
  if (loads.every(({ status }) => status === "fulfilled")) change(canvas, { lifted: { picture, layers, alone, rest } });
}
