// What can be done to the selection, for the keys, the menus and the buttons alike.

import { newId } from "../core/common.js";
import { design, go, select } from "../core/design.js";
import { toast } from "../core/dialogs.js";
import { submit, submitOrJoin } from "../core/queue.js";
import { revealKey } from "../inspector/pane.js";
import { idBeside } from "./foreseeing.js";
import { startFraming } from "./framing.js";
import { sharedFlow } from "./gestures.js";
import { besideItself, keptOnPiece } from "./keeping.js";
import { idsOf, isHidden, isLocked, selected, topLayers } from "./scene.js";
import { chosenReach, isForThisCard, pieceRows } from "./state.js";
import { startWriting } from "./writing.js";

/** @import { AlignNodes, DistributeNodes, Edit, GroupNodes, RestackNodes, SetNodeFlag } from "../messages.js" */
/** @import { Layer } from "./foreseeing.js" */
/** @import { Point } from "./geometry.js" */

/** Those of the selection that may be moved. */
export const unlocked = () => selected().filter((layer) => !isLocked(layer));
export const selectedGroups = () => selected().filter(({ children, kind }) => children.length && kind !== "use");

/** @type {(layers: Layer[], label: string, edit: (layers: string[]) => Edit) => void} */
function submitFor(layers, label, edit) {
  if (layers.length) submit(edit(idsOf(layers)), { label });
}

/** @param {AlignNodes["edge"]} edge */
export const align = (edge) =>
  submitFor(unlocked(), "An alignment", (layers) => ({ edit: "AlignNodes", layers, edge, ...chosenReach() }));

/** @param {DistributeNodes["axis"]} axis */
export const distribute = (axis) =>
  submitFor(unlocked(), "An even spacing", (layers) => ({ edit: "DistributeNodes", layers, axis, ...chosenReach() }));

/** @param {RestackNodes["to"]} to */
export const restack = (to) =>
  submitFor(selected(), "A change of order", (layers) => ({ edit: "RestackNodes", layers, to }));

/** Nothing is selected afterwards, so a second press has nothing to delete. */
export function remove() {
  submitFor(selected(), "A deletion", (layers) => ({ edit: "DeleteNodes", layers }));
  select([]);
}

export function duplicate() {
  const [layers, by] = [idsOf(selected()), besideItself(selected())];
  const marks = layers.map(newId);
  if (!layers.length) return;
  select(layers.map((id, at) => idBeside(id, marks[at])));
  submit({ edit: "DuplicateNodes", layers, new: marks, by }, { label: "A duplicate" });
}

/** @param {GroupNodes["kind"]} kind */
export function group(kind = "layers") {
  const [layers, mark] = [idsOf(selected()), newId()];
  if (!layers.length) return;
  select([idBeside(layers[layers.length - 1], mark)]);
  submit({ edit: "GroupNodes", layers, new: mark, kind }, { label: "A new group" });
}

export function ungroup() {
  const groups = selectedGroups();
  if (groups.length) select(idsOf(groups.flatMap(({ children }) => children)));
  submitFor(groups, "An ungrouping", (layers) => ({ edit: "UngroupNodes", layers }));
}

/** It is set on all of them, unless all have it. @type {(flag: SetNodeFlag["flag"], among?: Layer[]) => void} */
export function toggleFlag(flag, among = selected()) {
  const on = !among.every((layer) => layer[flag]);
  const label = flag === "hidden" ? "Hiding or showing a layer" : "Locking or unlocking a layer";
  submitFor(among, label, (layers) => ({ edit: "SetNodeFlag", layers, flag, on }));
}

/** @param {Layer} layer */
export const unlink = ({ id, name }) => submit({ edit: "UnlinkNode", layer: id }, { label: `Unlinking ${name}` });

/** In a row or a column, an arrow changes the order. @type {(direction: Point, length: number) => void} */
export function nudge([across, down], length) {
  const flow = !isForThisCard() && sharedFlow(unlocked());
  if (!unlocked().length) return void toast("It is locked. Unlock it in the list of layers to move it.");
  if (flow) return restack(across + down > 0 ? "forward" : "backward");
  const [layers, { reach }] = [idsOf(unlocked()), chosenReach()];
  const by = keptOnPiece(unlocked(), [across * length, down * length]);
  if (!by.some(Boolean)) return;
  submitOrJoin({ edit: "MoveNodes", layers, by, reach }, (waiting) =>
    waiting.edit === "MoveNodes" && `${waiting.layers}` === `${layers}` && waiting.reach === reach
      ? { ...waiting, by: [waiting.by[0] + by[0], waiting.by[1] + by[1]] }
      : undefined,
  );
}

export const selectAll = () => select(idsOf(topLayers().filter((layer) => !isLocked(layer) && !isHidden(layer))));
export const selectParents = () => select([...new Set(selected().flatMap(({ parent }) => parent?.id || []))]);

/** Types in a text, frames a picture, or goes into a group. @param {Layer} layer */
export function openLayer(layer) {
  select([layer.id]);
  if (layer.kind === "text") startWriting(layer);
  else if (layer.framing) startFraming(layer);
  else if (layer.children.length) select(idsOf(layer.children));
  else revealKey(layer.kind);
}

/** The place of the row that has been asked for, which may not be on show yet. */
export function rowIndex() {
  const found = pieceRows().findIndex(({ id }) => id === design.wanted.row);
  return found < 0 ? (design.shown?.place.index ?? 0) : found;
}

/** @param {number} step */
export function stepRow(step) {
  const index = rowIndex() + step;
  const row = pieceRows()[index];
  if (row) go({ row: row.id, index });
}
