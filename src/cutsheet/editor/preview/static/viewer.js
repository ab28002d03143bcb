// The viewer, which enlarges one piece or sheet.

import { $, clamp, html } from "./dom.js";
import { shown, stage } from "./gallery.js";
import { loadNear } from "./pictures.js";
import { neighbour, spotOf, tileAt } from "./tiles.js";
import { change, overlayButtons, view } from "./view.js";

const STEP = 1.5;
const MOST = STEP ** 5;

let zoom = 1;
/** @type {HTMLElement | undefined} */
let enlarged;

const holder = html("div", { id: "viewer-picture" });
const footer = html(
  "footer",
  {},
  html("div", { class: "about" }, html("h2", { id: "viewer-name" }), html("p", { id: "viewer-facts" })),
  html(
    "div",
    { class: "group" },
    html("button", { id: "previous", "aria-label": "Previous", onclick: () => turn("ArrowLeft") }, "←"),
    html("button", { id: "next", "aria-label": "Next", onclick: () => turn("ArrowRight") }, "→"),
  ),
  html(
    "div",
    { class: "group" },
    html("button", { "aria-label": "Zoom out", onclick: () => magnify(-1) }, "−"),
    html("button", { "aria-label": "Zoom in", onclick: () => magnify(1) }, "+"),
  ),
  html("button", { class: "for-pieces", "data-toggle": "flip", title: "Show the other side (F)" }, "Flip"),
  html("div", { class: "for-pieces" }, overlayButtons()),
  html("button", { id: "close", autofocus: true, onclick: () => close() }, "Close"),
);
/** @type {HTMLDialogElement} */
export const viewer = html("dialog", { id: "viewer", "aria-labelledby": "viewer-name" }, holder, footer);
document.body.append(viewer);

/** Goes on to the tile before or after. @param {string} arrow */
export function turn(arrow) {
  const next = enlarged && neighbour(enlarged, ["ArrowLeft", "ArrowUp"].includes(arrow) ? "ArrowLeft" : "ArrowRight");
  if (next) change({ enlarged: spotOf(next) });
}

/** Zooms by so many steps, and keeps a point of the screen where it is. @param {number} steps */
export function magnify(steps, x = holder.clientWidth / 2, y = holder.clientHeight / 2) {
  const before = $(".stage", holder).getBoundingClientRect();
  zoom = clamp(zoom * STEP ** steps, 1, MOST);
  viewer.style.setProperty("--zoom", `${zoom}`);
  const after = $(".stage", holder).getBoundingClientRect();
  const grown = after.width / before.width;
  holder.scrollBy(after.left + (x - before.left) * grown - x, after.top + (y - before.top) * grown - y);
  loadNear();
}

/** Opens, closes or repaints it, as `view` says. Call after drawing the tiles. */
export function showViewer() {
  const tile = view.enlarged ? tileAt(view.enlarged) : undefined;
  const about = tile && shown.get(tile);
  if (!about) {
    view.enlarged = null;
    return enlarged && putAway();
  }
  if (tile !== enlarged || !viewer.open) holder.replaceChildren(stage());
  if (!viewer.open) {
    viewer.showModal();
    magnify(-Infinity);
  }
  enlarged = tile;
  view.enlarged = spotOf(tile);
  about.paint($(".stage", holder));
  viewer.style.setProperty("--aspect", `${about.aspect}`);
  $("#viewer-name").textContent = about.name;
  $("#viewer-facts").textContent = about.facts.join(" · ");
  footer.before($("#problems"));
}

function putAway() {
  viewer.close();
  $("main").after($("#problems"));
  enlarged?.focus();
  enlarged = undefined;
}

const close = () => change({ enlarged: null });
viewer.addEventListener("cancel", close);

$("main").addEventListener("click", ({ target }) => {
  const tile = /** @type {Element} */ (target).closest(".tile");
  if (tile instanceof HTMLElement) change({ enlarged: spotOf(tile) });
});

// The second click of a double click on a tile lands here, and must not close what the first one opened.
holder.addEventListener("click", ({ target, detail }) => {
  if (target === holder && detail === 1 && zoom === 1) close();
});
holder.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
  if (buttons === 1) holder.scrollBy(-movementX, -movementY);
});
holder.addEventListener("wheel", (event) => {
  event.preventDefault();
  magnify(-clamp(event.deltaY / 200, -1, 1), event.clientX, event.clientY);
});
