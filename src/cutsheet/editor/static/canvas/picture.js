// The picture of the face. The browser shows the old one until the new one has come.

import { pause } from "../core/common.js";
import { h } from "../core/dom.js";
import { RETRY_MS } from "../core/link.js";
import { pictureAddress } from "../core/pictures.js";
import { change } from "../core/store.js";
import { canvas } from "./state.js";
import { onCanvas, restingScale } from "./viewport.js";

/** @import { FaceView, Place, ShapeView } from "../messages.js" */

/** @param {ShapeView} shape */
function trimClip({ box: [x, y, width, height], trim }) {
  const path = h("path", { d: trim, transform: `scale(${1 / width} ${1 / height}) translate(${-x} ${-y})` });
  const clip = h("clipPath", { id: "canvas-trim", clipPathUnits: "objectBoundingBox" }, path);
  return h("svg", { class: "definitions", "aria-hidden": true }, clip);
}

/** A new element asks again, as after a restart of the server. */
const onerror = () => pause(RETRY_MS).then(() => change(canvas, { failures: canvas.failures + 1 }));

/** @type {(face: FaceView, place: Place) => import("../core/dom.js").Child} */
export function picture(face, place) {
  const { box } = face.shape;
  const [left, top, width, height] = onCanvas(box).map((length) => `${length}px`);
  const address = pictureAddress(face.picture, box[2] * restingScale());
  const notePainted = () => change(canvas, { painted: { face, place, address } });
  const props = {
    key: `${place.component} ${box} ${canvas.failures}`,
    id: "picture",
    class: [!canvas.guides && "trimmed"],
    style: { left, top, width, height },
    src: address,
    alt: "",
    draggable: "false",
    onerror,
    onload: (/** @type {{ target: HTMLImageElement }} */ { target }) =>
      target.currentSrc.endsWith(address) && notePainted(),
    // Another design may look the same, and then nothing is loaded.
    drawn: () => canvas.painted?.address === address && canvas.painted.face !== face && notePainted(),
  };
  return [trimClip(face.shape), h("img", props)];
}
