// Asks the server for a picture only when it is near the screen, and only as sharp as it is shown.

import { address, html } from "./dom.js";

const STEP = 1.25; // widths are rounded up to a power of this, so that the browser's cache serves again
const near = new Set();

export function onScreen(node) {
  const { top, bottom } = node.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function load(image) {
  const wanted = image.clientWidth * Math.max(devicePixelRatio, STEP);
  if (!wanted || !image.dataset.picture) return;
  const width = Math.min(4000, Math.max(32, Math.round(STEP ** Math.ceil(Math.log(wanted) / Math.log(STEP)))));
  const source = address(`/picture/${image.dataset.picture}/${width}.png`);
  // The browser goes on showing the old picture until the new one has come.
  if (image.getAttribute("src") !== source) image.src = source;
}

const sight = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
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
  const [seen, waiting] = [[], []];
  for (const image of near) {
    if (!image.isConnected) near.delete(image);
    else (onScreen(image) ? seen : waiting).push(image);
  }
  seen.forEach(load);
  await Promise.allSettled(seen.filter((image) => !image.complete).map((image) => image.decode()));
  waiting.forEach(load);
}
