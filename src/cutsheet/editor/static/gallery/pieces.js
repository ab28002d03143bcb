// The game's pieces as tiles, and the search that picks among them.

import { plural } from "../core/common.js";
import { memo } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { openView } from "../core/view.js";
import { putFirst, whole } from "../core/whole.js";
import { Board } from "./board.js";
import { cellAt } from "./grid.js";
import { looks } from "./looks.js";

/** @import { ComponentPieces, PieceView } from "../messages.js" */
/** @import { Section, Tile } from "./grid.js" */

const PER_MM = 2.7; // CSS pixels at the middle zoom, the same for every piece that is not too large
const LARGEST = { box: 420, other: 900 };
/** @type {ComponentPieces[]} */
const NONE = [];

export const filter = slice("filter", { search: "", changed: false }, ["search", "changed"]);

export const components = () => whole.withPieces?.view.components ?? NONE;

const anyChanged = memo((/** @type {ComponentPieces[]} */ all) =>
  all.some(({ pieces }) => pieces.some((piece) => piece.change)),
);
export const hasBadges = () => anyChanged(components());

/** @param {ComponentPieces} component */
export const copiesOf = ({ pieces }) => pieces.reduce((sum, { count }) => sum + count, 0);

/** @type {(component: number, shape: number) => string} */
export const clipId = (component, shape) => `trim-${component}-${shape}`;

/** Print has curly quotes, dashes, ligatures and accents where a search has plain ones. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\u00ad/g, "")
    .replace(/[‘’‚‛′ʼ]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[‐–—−]/g, "-")
    .toLowerCase();

/** @type {WeakMap<PieceView, string>} */
const plainTexts = new WeakMap();

/** @param {PieceView} piece */
function plainText(piece) {
  const text = plainTexts.get(piece) ?? plain(`${piece.id} ${piece.text}`);
  plainTexts.set(piece, text);
  return text;
}

/** @type {(component: ComponentPieces, number: number, shown: PieceView[], flip: boolean) => Section} */
function sectionOf(component, number, shown, flip) {
  const { name, title, kind, shapes, pieces } = component;
  const longest = shapes.reduce((most, { box }) => Math.max(most, box[2], box[3]), 0);
  const perMm = Math.min(PER_MM, LARGEST[kind === "box" ? "box" : "other"] / longest);
  const noun = kind === "box" && pieces.length > 1 ? "part" : kind;
  const copies = plural(copiesOf(component), noun, { die: "dice", box: "boxes" }[noun]);
  /** @type {(piece: PieceView) => Tile} */
  const tileOf = ({ id, count, front, back, shape, backShape, source, change: badge }) => {
    const side = flip ? backShape : shape;
    const [, , width, height] = shapes[side].box;
    const changes = badge ? [badge.action, ...badge.causes] : [];
    return {
      key: id,
      name: `${name} / ${id}`,
      label: id,
      facts: () => [plural(count, "copy", "copies"), source, ...changes].filter(Boolean),
      picture: (flip && back) || front,
      width: width * perMm,
      aspect: width / height,
      count,
      badge: badge?.kind,
      cut: { shape: shapes[side], clip: clipId(number, side), isBlank: flip && !back },
    };
  };
  return {
    key: name,
    title,
    facts: [copies, [...new Set(shapes.map(({ size }) => size))].join(", ")],
    tiles: shown.map(tileOf),
  };
}

const sectionsOf = memo(
  /** @type {(all: ComponentPieces[], search: string, onlyChanged: boolean, flip: boolean) => Section[]} */
  (all, search, onlyChanged, flip) =>
    all.flatMap((component, number) => {
      const words = plain(search)
        .split(/\s+/)
        .filter((word) => !plain(`${component.name} ${component.title}`).includes(word));
      const shown = component.pieces.filter(
        (piece) => (piece.change || !onlyChanged) && words.every((word) => plainText(piece).includes(word)),
      );
      return shown.length ? [sectionOf(component, number, shown, flip)] : [];
    }),
);

export const piecesBoard = new Board("pieces", () =>
  sectionsOf(components(), filter.search, filter.changed && hasBadges(), looks.flip),
);
putFirst(() => piecesBoard.onScreen);

/** What is picked is shown from the top. @param {Partial<typeof filter>} values */
export function pick(values) {
  change(filter, values);
  change(piecesBoard.state, { place: null, stops: {} });
}

/** Opens the Pieces view at a piece, or at the first of its component. @type {(component: string, id?: string) => void} */
export function revealPiece(component, id = "") {
  openView("pieces");
  if (filter.search || filter.changed) pick({ search: "", changed: false });
  queueMicrotask(() => piecesBoard.focus(cellAt(piecesBoard.grid, { section: component, key: id, index: 0 })));
}
