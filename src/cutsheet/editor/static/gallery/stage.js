// The picture of a piece or a sheet, with the lines that are laid over it.

import { h } from "../core/dom.js";
import { pictureAddress } from "../core/pictures.js";
import { looks } from "./looks.js";

/** @import { ShapeView } from "../messages.js" */
/** @import { Tile } from "./grid.js" */

/** The shape that cuts the bleed off a picture. @type {(shape: ShapeView, id: string) => ReturnType<typeof h>} */
export function trimClip({ box: [x, y, width, height], trim }, id) {
  const transform = `scale(${1 / width} ${1 / height}) translate(${-x} ${-y})`;
  return h("clipPath", { key: id, id, clipPathUnits: "objectBoundingBox" }, h("path", { d: trim, transform }));
}

/** One that was asked for while the server was away is asked for again. @param {HTMLImageElement} image */
function retry(image) {
  const source = image.getAttribute("src");
  if (source && image.complete && !image.naturalWidth) image.src = source;
}

/**
 * The picture is fetched only if it is `wanted`. The browser goes on showing the old one until the new one has come.
 * @type {(tile: Tile, width: number, wanted: boolean) => ReturnType<typeof h>}
 */
export function stage({ picture, aspect, cut }, width, wanted) {
  const style = { "clip-path": cut && !looks.bleed ? `url(#${cut.clip})` : "" };
  const src = wanted && pictureAddress(picture, width);
  const image = h("img", { src, alt: "", draggable: "false", "data-picture": picture, style, drawn: retry });
  return h(
    "span",
    {
      class: ["stage", !cut && "paper", cut?.isBlank && "backless"],
      style: { width: `${width}px`, height: `${width / aspect}px` },
    },
    h("span", { class: "shadow" }, image),
    cut && lines(cut.shape),
  );
}

/** @param {ShapeView} shape */
function lines(shape) {
  const chosen = /** @type {const} */ (["bleed", "trim", "safe"]).filter((line) => looks[line]);
  const drawn = [.../** @type {const} */ (["folds", "slits"]), ...chosen].filter((line) => shape[line]);
  const paths = drawn.map((line) => ["under", line].map((name) => h("path", { class: name, d: shape[line] })));
  return drawn.length > 0 && h("svg", { viewBox: shape.box.join(" "), "aria-hidden": true }, paths);
}
