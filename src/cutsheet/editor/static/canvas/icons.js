// The line drawings of the canvas and the layers, and the button that shows one.

import { icon } from "../core/common.js";
import { h } from "../core/dom.js";

/** @type {(x: number, y: number, radius: number) => string} */
const circle = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

const EYE = "M1.5 8Q8 0 14.5 8Q8 16 1.5 8";
const CORNERS = "M2 5V2h3M11 2h3v3M14 11v3h-3M5 14H2v-3";

export const ICONS = {
  left: "M2 2v12M4.5 4h9v3h-9zM4.5 9.5h5v3h-5z",
  center: "M8 1.5V4M8 7v2.5M8 12.5v2M3 4h10v3H3zM5 9.5h6v3H5z",
  right: "M14 2v12M2.5 4h9v3h-9zM6.5 9.5h5v3h-5z",
  top: "M2 2h12M4 4.5h3v9H4zM9.5 4.5h3v5h-3z",
  middle: "M1.5 8H4M7 8h2.5M12.5 8h2M4 3h3v10H4zM9.5 5h3v6h-3z",
  bottom: "M2 14h12M4 2.5h3v9H4zM9.5 6.5h3v5h-3z",
  across: "M2 2v12M14 2v12M6 5h4v6H6z",
  down: "M2 2h12M2 14h12M5 6h6v4H5z",
  group: `${CORNERS}M5.5 5.5h5v5h-5z`,
  ungroup: "M2 2h5.5v5.5H2zM8.5 8.5H14V14H8.5zM11 2.5h2.5V5M5 13.5H2.5V11",
  front: "M3 2h10M8 14V5M4.5 8.5L8 5l3.5 3.5",
  forward: "M8 13V3.5M4.5 7L8 3.5L11.5 7",
  backward: "M8 3v9.5M4.5 9L8 12.5L11.5 9",
  back: "M3 14h10M8 2v9M4.5 7.5L8 11l3.5-3.5",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8L6 12.5",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  more: `${circle(3, 8, 0.5)}${circle(8, 8, 0.5)}${circle(13, 8, 0.5)}`,
  fit: CORNERS,
  guides: "M4.5 1.5v13M11.5 1.5v13M1.5 4.5h13M1.5 11.5h13",
  shown: `${EYE}${circle(8, 8, 1.6)}`,
  hidden: `${EYE}M3 13.5l10-11`,
  locked: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  unlocked: "M3.5 7.5h9v6h-9zM5.5 7.5V4.5a2.5 2.5 0 0 1 4.8-1",
  place: `M8 14L4.6 8.2a4 4 0 1 1 6.8 0z${circle(8, 6, 1.2)}`,
  route: `M4.6 11L11.4 5${circle(3.2, 12.2, 1.8)}${circle(12.8, 3.8, 1.8)}`,
  link: "M6 10l4-4M7 4.5l1.2-1.2a3.2 3.2 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.2 3.2 0 0 1-4.5-4.5L4.5 7",
};

/** @type {Record<string, string>} */
const KINDS = {
  text: "M3 5V3h10v2M8 3v10M6 13h4",
  image: `M2 3h12v10H2zM2 11.5L6 7.5l3 3l2-1.5l3 2.5${circle(10.8, 5.9, 0.5)}`,
  shape: `M6 9.5H2V2h7.5v4${circle(10, 10, 4)}`,
  icon: "M8 2l1.8 4l4.2.5l-3.1 2.9l.8 4.3L8 11.6l-3.7 2.1l.8-4.3L2 6.5L6.2 6z",
  layers: "M8 2.5l6 3.25L8 9L2 5.75zM2 9.75L8 13l6-3.25",
  row: "M2 4h4.5v8H2zM9.5 4H14v8H9.5z",
  column: "M4 2h8v4.5H4zM4 9.5h8V14H4z",
  grid: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  table: "M2 3h12v10H2zM2 6.5h12M2 9.75h12M6.5 3v10",
  hexgrid: "M8 2l5.2 3v6L8 14l-5.2-3V5z",
  ring: [circle(8, 3.2, 1.5), circle(12.8, 8, 1.5), circle(8, 12.8, 1.5), circle(3.2, 8, 1.5)].join(""),
  track: "M1.5 5.5h13v5h-13zM5.8 5.5v5M10.2 5.5v5",
  places: `M4.7 11.3L7 5.2M9 4.8L11.7 9${circle(4, 12.8, 1.5)}${circle(7.8, 3.6, 1.5)}${circle(12.6, 10.4, 1.5)}`,
  traces: `M4.5 12H7l2-8h2.5${circle(3, 12, 1.5)}${circle(13, 4, 1.5)}`,
  symbols: [circle(5, 5, 2), circle(11, 5, 2), circle(8, 11, 2)].join(""),
  qr: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 13.5v-4h2v2h2v2",
  piece: "M4 2h8v12H4zM6.5 5h3v3h-3z",
  use: "M8 1.5L14.5 8L8 14.5L1.5 8zM8 5.5L10.5 8L8 10.5L5.5 8z",
};

/** @param {string} kind */
export const kindPath = (kind) => KINDS[kind] ?? CORNERS;

/**
 * @param {string} path
 * @param {string} label
 * @param {import("../core/dom.js").Props} props
 * @param {string} [keys]
 */
export const iconButton = (path, label, props, keys) =>
  h("button", { class: "tool", "aria-label": label, title: keys ? `${label} (${keys})` : label, ...props }, icon(path));
