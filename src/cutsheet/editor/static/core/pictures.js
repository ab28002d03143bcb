// The addresses of the pictures that the server draws.

import { clamp } from "./common.js";
import { fileAddress } from "./connection.js";

const STEP = 1.25; // widths are rounded up to a power of this, so that the browser's cache serves again

/** It is only as sharp as it is shown. @type {(key: string, shownWidth: number) => string} */
export function pictureAddress(key, shownWidth) {
  const wanted = shownWidth * Math.max(devicePixelRatio, STEP);
  const width = clamp(Math.round(STEP ** Math.ceil(Math.log(wanted) / Math.log(STEP))), 32, 4000);
  return fileAddress("picture", { key, width });
}
