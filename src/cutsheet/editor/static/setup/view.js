// The Set-up view: the table from above, with all that lies beside it.

import { clamp, isTyping, keyName, plural } from "../core/common.js";
import { h } from "../core/dom.js";
import { pictureAddress } from "../core/pictures.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { dragCorner, dragPile, moving } from "./dragging.js";
import { panel } from "./panel.js";
import { choose, chosenPile, hasEntry, setup, shiftOf, whole } from "./state.js";

/** @import { PileView, SetupView } from "../messages.js" */

const [MOST_ZOOM, ZOOM_STEP] = [8, 1.5];
const SPARE = 0.06; // of the table's width, as room to drop piles beside it
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number[]} box */
const at = ([x, y, width, height]) => ({ x, y, width, height });

/** `unit` is about a pixel, in millimetres. @type {(pile: PileView, table: SetupView, unit: number) => ReturnType<typeof h>} */
function pileView(pile, table, unit) {
  const [{ picture, shape, width, height }, [dx, dy]] = [table.tops[pile.top], shiftOf(pile)];
  const turned = `rotate(${pile.rotate}) translate(${-width / 2} ${-height / 2})`;
  const edge = (/** @type {number} */ depth) =>
    h("path", { class: "paper", d: shape.trim, transform: `translate(${depth * unit} ${depth * unit}) ${turned}` });
  const isChosen = setup.entry
    ? hasEntry(pile, setup.entry) || pile.groups.includes(setup.entry)
    : pile.id === setup.pile;
  const notes = [
    pile.count > 1 && plural(pile.count, "copy", "copies"),
    pile.shuffle && "shuffled",
    pile.locked && "locked",
  ];
  return h(
    "g",
    {
      key: pile.id,
      class: ["pile", isChosen && "chosen"],
      "data-piece": pile.piece,
      "data-placed": Boolean(pile.entry),
      transform: `translate(${pile.x + dx} ${pile.y + dy})`,
      onpointerdown: (/** @type {PointerEvent} */ press) => dragPile(press, pile, table),
    },
    h("title", {}, [pile.name, ...notes].filter(Boolean).join(", ")),
    [4, 2].slice(Math.max(0, 3 - pile.count)).map(edge),
    h(
      "g",
      { transform: turned },
      h("path", { class: "paper", d: shape.trim }),
      h("image", {
        ...at(shape.box),
        href: pictureAddress(picture, shape.box[2] / unit),
        "clip-path": `url(#top-${pile.top})`,
        preserveAspectRatio: "none",
      }),
      h("path", { class: "rim", d: shape.trim }),
    ),
    pile.count > 1 &&
      h(
        "text",
        { class: "count", x: pile.box[2] / 2 - 2 * unit, y: pile.box[3] / 2, "font-size": 12 * unit },
        pile.count,
      ),
  );
}

/** @param {SetupView} table */
function tableView(table) {
  const { extent, surface, hands, piles, tops } = table;
  const spare = extent[2] * SPARE;
  const box = [extent[0] - spare / 4, extent[1] - spare / 4, extent[2] + spare * 1.25, extent[3] + spare];
  const unit =
    Math.max(box[2] / Math.max(innerWidth - 290, 300), box[3] / Math.max(innerHeight - 100, 300)) / setup.zoom;
  const [width, height] = setup.size ?? surface?.slice(2) ?? [0, 0];
  const size = `${setup.zoom * 100}%`;
  const lifted = (/** @type {PileView} */ pile) => Number(!pile.entry && Boolean(setup.drag?.moves(pile)));
  return h(
    "svg",
    { viewBox: box.join(" "), style: { width: size, height: size }, onpointerdown: () => choose("") },
    h(
      "defs",
      {},
      tops.map(({ shape }, top) => h("clipPath", { id: `top-${top}` }, h("path", { d: shape.trim }))),
    ),
    surface && h("rect", { id: "surface", width, height, rx: 6 * unit }),
    hands.map((hand, index) => [
      h("rect", { class: "hand", ...at(hand), rx: 6 * unit }),
      h(
        "text",
        { class: "seat", x: hand[0] + hand[2] / 2, y: hand[1] + hand[3] / 2, "font-size": 13 * unit },
        `Hand ${index + 1}`,
      ),
    ]),
    piles.toSorted((one, other) => lifted(one) - lifted(other)).map((pile) => pileView(pile, table, unit)),
    surface &&
      h(
        "circle",
        {
          id: "corner",
          cx: width,
          cy: height,
          r: 7 * unit,
          onpointerdown: (/** @type {PointerEvent} */ press) => dragCorner(press, table),
        },
        h("title", {}, "Resize the table"),
      ),
  );
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const [pile, name] = [chosenPile(), keyName(event)];
  if (isTyping(event) || !pile?.entry) return;
  const [dx, dy] = ARROWS[event.key]?.map((way) => way * (event.shiftKey ? 10 : 1)) ?? [0, 0];
  if ((dx || dy) && pile.mover) submit(moving(pile, dx, dy));
  else if (name === "Delete" || name === "Backspace") submit({ edit: "RemovePile", ...whole(pile) });
  else return;
  event.preventDefault();
}

function zoomButtons() {
  /** @type {(words: string, label: string, to: number) => ReturnType<typeof h>} */
  const button = (words, label, to) => {
    const zoom = clamp(to, 1, MOST_ZOOM);
    return h(
      "button",
      { "aria-label": label, disabled: zoom === setup.zoom, onclick: () => change(setup, { zoom }) },
      words,
    );
  };
  return h(
    "div",
    { id: "setup-zoom", class: "group" },
    button("−", "Zoom out", setup.zoom / ZOOM_STEP),
    button("+", "Zoom in", setup.zoom * ZOOM_STEP),
  );
}

export function setupView() {
  const table = setup.held?.view;
  if (!table) return h("main", { id: "setup" }, h("p", { class: "empty" }, "Laying the table…"));
  return h(
    "main",
    { id: "setup" },
    h("div", { id: "setup-table", tabindex: 0, "aria-label": "Table", onkeydown }, tableView(table)),
    zoomButtons(),
    h("aside", { id: "setup-panel" }, panel(table)),
  );
}
