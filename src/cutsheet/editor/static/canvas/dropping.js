// Takes pictures and fonts that are dropped on the page. Where one lands says what it is for.

import { newId } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { design, select } from "../core/design.js";
import { dialogs, toast } from "../core/dialogs.js";
import { change } from "../core/store.js";
import { upload } from "../starting/uploading.js";
import { isBackground, layersAt, stackAt } from "./picking.js";
import { canvas, focusCanvas, hover, shownFace } from "./state.js";
import { pointOf, visibleMiddle } from "./viewport.js";

/** @import { Layer } from "./foreseeing.js" */
/** @import { Point } from "./geometry.js" */

const CASCADE = 4; // millimetres between pictures that come together

/** @param {File} file */
const isFont = ({ name }) => /\.(ttf|otf)$/i.test(name);

/** @param {DragEvent} event */
const hasFiles = ({ dataTransfer }) => Boolean(dataTransfer?.types.includes("Files"));

/** @param {Point} point */
const textAt = (point) => stackAt(point).find(({ kind }) => kind === "text");

/** A picture that fills every card alike. A drop on it may as well be meant to lie on top. @param {Layer} layer */
const isBackdrop = (layer) =>
  isBackground(layer) && !design.selection.includes(layer.id) && !layer.values.image?.text.includes("$");

/** The picture that a dropped one would replace. @param {Point} point */
function pictureAt(point) {
  const [painting, around] = [layersAt(point), stackAt(point)].map((all) => all.filter(({ kind }) => kind === "image"));
  return around.find((layer) => !isBackdrop(layer)) ?? painting[0];
}

/** Each picture becomes a new layer. @param {File[]} files */
export function addFiles(files, [x, y] = visibleMiddle()) {
  const marks = files.map((file) => (isFont(file) ? null : newId()));
  if (marks.some(Boolean)) select(marks.filter((mark) => mark !== null));
  for (const [number, file] of files.entries()) {
    upload(file, marks[number] ? { new: marks[number], at: [x + number * CASCADE, y + number * CASCADE] } : {});
  }
}

/** @param {DragEvent} event */
function ondragover(event) {
  if (!hasFiles(event) || !shownFace()) return;
  if (!canvas.isDropping) change(canvas, { isDropping: true });
  hover(pictureAt(pointOf(event))?.id ?? "");
}

const ondragleave = () => change(canvas, { isDropping: false, hovered: "" });

/** @param {DragEvent} event */
function ondrop(event) {
  const [files, point] = [[...(event.dataTransfer?.files ?? [])], pointOf(event)];
  ondragleave();
  if (!files.length || !shownFace()) return;
  event.preventDefault();
  focusCanvas();
  const [first, ...others] = files;
  const layer = isFont(first) ? textAt(point) : pictureAt(point);
  if (!layer) return addFiles(files, point);
  const orOnTop = !isFont(first) && isBackdrop(layer) && { new: newId(), at: point };
  select([layer.id]);
  upload(first, { layer: layer.id, key: isFont(first) ? "font" : "image", ...orOnTop });
  addFiles(others, point);
}

export const dropListeners = { ondragover, ondragleave, ondrop };

// Left to itself, the browser would leave the editor to show the file.
addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
addEventListener("drop", (event) => {
  if (!hasFiles(event) || event.defaultPrevented) return;
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!welcome.editing || !design.shown || dialogs.open.length) return;
  if (files.length && files.every(isFont)) addFiles(files);
  else toast("To use a picture, drop it on the canvas or on a cell of the table.");
});
