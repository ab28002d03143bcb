// The face's layers as the user expects them to be: as last saved, with the edits that are still on their way.

import { design, here, select } from "../core/design.js";
import { memo } from "../core/dom.js";
import { pendingEdits, queue } from "../core/queue.js";
import { foresee, frameOfAll, layerMap, within } from "./foreseeing.js";
import { canvas, isSameFace, shownFace } from "./state.js";

/** @import { Edit } from "../messages.js" */
/** @import { Layer, Scene } from "./foreseeing.js" */

/** @returns {Edit[]} */
function expectedEdits() {
  const edits = [];
  for (const { edit, place } of pendingEdits()) {
    const isForAnotherCard = "reach" in edit && edit.reach === "card" && place.row !== here().row;
    if (edit.edit === "Undo") edits.pop();
    else edits.push(isSameFace(place, here()) && !isForAnotherCard ? edit : null);
  }
  return edits.filter((edit) => edit !== null);
}

/** @param {(Edit | undefined)[]} edits */
function sceneAfter(edits) {
  const face = shownFace();
  return face ? foresee(face, edits) : layerMap([]);
}

/** @type {(...causes: unknown[]) => Scene} */
const expected = memo((..._causes) => sceneAfter(expectedEdits()));
const sketched = memo((/** @type {Scene} */ before, /** @type {Edit | undefined} */ edit) =>
  edit ? sceneAfter([...expectedEdits(), edit]) : before,
);

/** Every layer by its id, in the order of painting. The face itself comes first, and its id is empty. */
export const scene = () => expected(design.shown, design.held, queue.entries);

/** With the drag that is under way. */
export const sketchedScene = () => sketched(scene(), canvas.sketch?.shown ?? canvas.sketch?.edit);

export const everyLayer = () => [...scene().values()].slice(1);
export const topLayers = () => scene().get("")?.children ?? [];

/** @param {Layer} layer */
export const isLocked = (layer) => within(layer, ({ locked }) => locked);

/** @param {Layer} layer */
export const isHidden = (layer) => within(layer, ({ hidden }) => hidden);

/** @param {Layer} layer */
export const isDrawn = (layer) => layer.boxes.length > 0 && !isHidden(layer);

/** Whether a row, a column or the like decides where it is. @param {Layer} layer */
export const isInFlow = (layer) => !layer.free && layer.boxes.length > 0;

/** @type {(layer: Layer | null, ids: string[]) => boolean} */
export const isAmong = (layer, ids) => within(layer, ({ id }) => ids.includes(id));

/** @param {Layer[]} layers */
export const idsOf = (layers) => layers.map(({ id }) => id);

/** In the order of painting, and without those whose group is selected too. */
export function selected(among = scene()) {
  const ids = design.selection;
  return [...among.values()].filter((layer) => layer.parent && ids.includes(layer.id) && !isAmong(layer.parent, ids));
}

/** The selected layer, if there is just one. */
export function loneSelected() {
  const [layer, other] = selected();
  return other ? undefined : layer;
}

/** Those that a drag takes along. */
export const draggable = (among = scene()) => selected(among).filter((layer) => isDrawn(layer) && !isLocked(layer));

/** The frame that has the handles. */
export const selectionFrame = (among = scene()) => frameOfAll(draggable(among));

/** @param {string} id */
export const toggleSelected = (id) =>
  select(design.selection.includes(id) ? design.selection.filter((other) => other !== id) : [...design.selection, id]);
