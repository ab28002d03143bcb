// The pieces that a bar counts, from which one can go to a piece's row.

import { plural } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { go, here } from "../core/design.js";
import { h, memo } from "../core/dom.js";
import { pictureAddress } from "../core/pictures.js";
import { openView } from "../core/view.js";
import { components, revealPiece } from "../gallery/pieces.js";
import { revealCell } from "../table/pane.js";
import { MORE_CARDS, pickBar, stats } from "./state.js";

/** @import { ComponentPieces, PickedBar, PickedRow, StatsView } from "../messages.js" */

const PICTURE_WIDTH = 130;

/** They come once the whole game is laid out. A die's faces have none of their own. */
const picturesOf = memo(
  (/** @type {ComponentPieces | undefined} */ component) =>
    new Map(component?.pieces.map(({ id, front }) => [id, front])),
);

/** @type {(component: string, piece: string) => Promise<void>} */
async function goToRow(component, piece) {
  if (!welcome.editing) return revealPiece(component, piece);
  const column = stats.picked.chart.match(/^column (.*)/s)?.[1];
  openView("design");
  await go({ component, piece });
  await null; // the page is drawn first
  const { row } = here();
  if (row && here().component === component) revealCell(row, column);
}

const pressedBar = () => document.querySelector("#charts [aria-pressed='true']");

export function closeCards() {
  const bar = pressedBar();
  pickBar();
  if (bar instanceof HTMLElement) bar.focus();
}

/** @type {(shown: StatsView, picked: PickedBar) => ReturnType<typeof h>} */
export function cardsView({ component, rolls }, { title, copies, designs, rows }) {
  const pictures = picturesOf(components().find(({ name }) => name === component));
  const card = (/** @type {PickedRow} */ { id, name, count }) => {
    const picture = !rolls && pictures.get(id);
    const props = { title: welcome.editing ? "Go to its row" : "Show it", onclick: () => goToRow(component, id) };
    const image = picture && h("img", { src: pictureAddress(picture, PICTURE_WIDTH), alt: "", loading: "lazy" });
    return h(
      "li",
      { key: id },
      h("button", props, image, h("span", {}, h("bdi", {}, name), h("small", {}, ` ×${count}`))),
    );
  };
  const { chart, bar, most } = stats.picked;
  const facts = rolls ? plural(copies, "face") : `${plural(copies, "copy", "copies")}, ${plural(designs, "design")}`;
  return h(
    "section",
    { id: "bar-cards", "aria-label": title, mounted: () => pressedBar()?.scrollIntoView({ block: "nearest" }) },
    h(
      "div",
      { class: "bar" },
      h("h2", {}, title),
      h("p", { class: "note", role: "status" }, facts),
      h("button", { class: "quiet", "aria-label": "Close", title: "Close (Esc)", onclick: closeCards }, "×"),
    ),
    h(
      "ul",
      { key: `${chart} ${bar}` },
      rows.map(card),
      rows.length < designs &&
        h("li", {}, h("button", { class: "link", onclick: () => pickBar(chart, bar, most + MORE_CARDS) }, "Show more")),
    ),
  );
}
