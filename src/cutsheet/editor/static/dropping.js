// Takes a picture or a font that is dropped on the page. Where it lands says what it is for.

import { $ } from "../preview/static/dom.js";
import { canvas, pointOf, showHover } from "./canvas.js";
import { layersAt } from "./dragging.js";
import { moveTo, table } from "./grid.js";
import { placeOf } from "./rows.js";
import { upload } from "./saving.js";
import { known, selected } from "./state.js";

/** The node that a file would go to. A background is passed over, unless it is selected. @type {(event: DragEvent, kinds: string[]) => import("./types.js").Layer | undefined} */
function layerUnder(event, kinds) {
  const [, , width = 0, height = 0] = known.design.face?.guides[0] ?? [];
  return layersAt(pointOf(event)).find((layer) => {
    const [{ box }] = layer.boxes;
    return kinds.includes(layer.kind) && (layer === selected() || box[2] < width || box[3] < height);
  });
}

/** @param {DragEvent} event */
const onCanvas = ({ target }) => Boolean(known.design.face) && target instanceof Node && canvas.contains(target);

/** @type {(event: DragEvent, file: File, number: number) => object} */
function useOf(event, file, number) {
  const isFont = /\.(ttf|otf)$/i.test(file.name);
  const cell = placeOf(/** @type {Element} */ (event.target));
  if (cell && cell[1] >= 0 && cell[0] + number < table().rows.length) {
    moveTo(cell[0] + number, cell[1]); // several files fill the cells below
    return { column: table().columns[cell[1]].name };
  }
  if (!onCanvas(event)) return {};
  const layer = number ? undefined : layerUnder(event, isFont ? ["text"] : ["image"]);
  if (layer) return { layer: layer.address, key: isFont ? "font" : "image" };
  return { into: "", at: pointOf(event) };
}

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  canvas.classList.toggle("dropping", onCanvas(event));
  showHover(onCanvas(event) ? layerUnder(event, ["image"]) : undefined);
});
document.addEventListener("dragleave", () => canvas.classList.remove("dropping"));
document.addEventListener("drop", async (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  canvas.classList.remove("dropping");
  if (!known.design.place || $("dialog[open]")) return;
  for (const [number, file] of files.entries()) await upload(file, useOf(event, file, number));
});
