// Asks the server for a picture only when it is near the screen, and only as sharp as it is shown.

import { address } from "./connection.js";
import { clamp, html } from "./dom.js";

const STEP = 1.25; // widths are rounded up to a power of this, so that the browser's cache serves again

/** @type {Set<HTMLImageElement>} */
const near = new Set();

/** @param {Element} node */
export function onScreen(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @type {(key: string, shownWidth: number) => string} */
export function pictureAddress(key, shownWidth) {
  const wanted = shownWidth * Math.max(devicePixelRatio, STEP);
  const width = clamp(Math.round(STEP ** Math.ceil(Math.log(wanted) / Math.log(STEP))), 32, 4000);
  return address(`/picture/${key}/${width}.png`);
}

/** @param {HTMLImageElement} image */
function load(image) {
  if (!image.clientWidth || !image.dataset.picture) return;
  const source = pictureAddress(image.dataset.picture, image.clientWidth);
  // The browser goes on showing the old picture until the new one has come.
  if (image.getAttribute("src") !== source || (image.complete && !image.naturalWidth)) image.src = source;
}

const sight = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      near[isIntersecting ? "add" : "delete"](/** @type {HTMLImageElement} */ (target));
    }
    loadNear();
  },
  { rootMargin: "300px" },
);

export function picture() {
  const image = html("img", { alt: "", draggable: "false" });
  sight.observe(image);
  return image;
}

/** Call after changing any picture's `data-picture` or size. Those on screen go first: it waits for them. */
export async function loadNear() {
  for (const image of near) if (!image.isConnected) near.delete(image);
  const seen = [...near].filter(onScreen);
  const waiting = [...near].filter((image) => !seen.includes(image));
  seen.forEach(load);
  await Promise.allSettled(seen.filter((image) => !image.complete).map((image) => image.decode()));
  waiting.forEach(load);
}

addEventListener("resize", loadNear);
