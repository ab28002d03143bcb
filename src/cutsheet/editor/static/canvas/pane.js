// The canvas.

import { h } from "../core/dom.js";

import { pictureAddress } from "../core/pictures.js";
/** @param {import("../messages.js").PlaceView} shown */
export const canvasPane = (shown) =>
  shown.face && h("img", { id: "picture", height: 400, width: 300, src: pictureAddress(shown.face.picture, 300) });
