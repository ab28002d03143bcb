// Where each tile lies. It is worked out and not measured, so only the tiles near the screen need to be in the page.

import { clamp } from "../core/common.js";

/** @import { TileSpot } from "../core/view.js" */
/** @import { ShapeView } from "../messages.js" */

/**
 * @typedef {object} Tile a piece, or a side of a sheet
 * @property {string} key
 * @property {string} name
 * @property {string} label its caption
 * @property {() => string[]} facts worded only for the tiles that are drawn
 * @property {string} picture
 * @property {number} width in pixels, at the middle zoom
 * @property {number} aspect
 * @property {number} [count]
 * @property {string} [badge]
 * @property {{ shape: ShapeView, clip: string, isBlank: boolean }} [cut] of a piece; `clip` is an element's id
 *
 * @typedef {{ key: string, title?: string, facts: string[], tiles: Tile[] }} Section
 * @typedef {{ section: Section, x: number, y: number, width: number, height: number, columns: number, widest: number, across: number, down: number }} Block
 *   a section in its place; `across` and `down` lead from one tile to the next
 * @typedef {{ blocks: Block[], height: number, scale: number }} Grid
 * @typedef {{ block: Block, index: number }} Cell
 */

export const HEADING = 36;
export const MARGIN = 18;
const GAPS = { pieces: 4, sheets: 20 }; // a piece has the room of its bleed round it
const BETWEEN = 32; // sections
const CAPTION = 38;
const NARROWEST = 72;

/** Small sections share a row. @type {(sections: Section[], width: number, zoom: number) => Grid} */
export function gridOf(sections, width, zoom) {
  const [room, scale] = [Math.max(width - 2 * MARGIN, NARROWEST), 1.25 ** zoom];
  let [x, y, bottom] = [0, MARGIN, 0];
  const blocks = sections.map((section) => {
    const size = blockSize(section, room, scale);
    if (x && x + size.width > room) [x, y] = [0, bottom + BETWEEN / 2];
    const block = { section, x: MARGIN + x, y, ...size };
    [x, bottom] = [x + size.width + BETWEEN, Math.max(bottom, y + size.height)];
    return block;
  });
  return { blocks, height: bottom + MARGIN, scale };
}

/** @type {(section: Section, room: number, scale: number) => Omit<Block, "section" | "x" | "y">} */
function blockSize({ key, facts, tiles }, room, scale) {
  let [widest, tallest] = [NARROWEST, 0];
  for (const tile of tiles) {
    const width = Math.min(tile.width * scale, room);
    [widest, tallest] = [Math.max(widest, width), Math.max(tallest, width / tile.aspect)];
  }
  const gap = tiles[0].cut ? GAPS.pieces : GAPS.sheets;
  const [across, down] = [widest + gap, Math.ceil(tallest) + CAPTION];
  const columns = clamp(Math.floor((room + gap) / across), 1, tiles.length);
  const heading = 10 * key.length + 7.5 * facts.join(" · ").length + 16; // about what its letters need
  const width = Math.min(Math.max(columns * across - gap, heading), room);
  return { width, height: HEADING + Math.ceil(tiles.length / columns) * down, columns, widest, across, down };
}

/** @param {Cell} cell */
export const topOf = ({ block, index }) => block.y + HEADING + Math.floor(index / block.columns) * block.down;

/** @type {(cell: Cell) => TileSpot} */
export const spotOf = ({ block: { section }, index }) => ({
  section: section.key,
  key: section.tiles[index].key,
  index,
});

/** The tile of that name, or the one that has taken its place. @type {(grid: Grid, spot: TileSpot | null) => Cell | null} */
export function cellAt({ blocks }, spot) {
  const block = blocks.find(({ section }) => section.key === spot?.section);
  if (!block || !spot) return null;
  const { tiles } = block.section;
  const index = tiles[spot.index]?.key === spot.key ? spot.index : tiles.findIndex(({ key }) => key === spot.key);
  return { block, index: index < 0 ? Math.min(spot.index, tiles.length - 1) : index };
}

/** The indices from which, and up to which, its tiles lie between two heights. @type {(block: Block, top: number, bottom: number) => [number, number]} */
export function between({ section, y, columns, down }, top, bottom) {
  const rows = [Math.floor((top - y - HEADING) / down), Math.ceil((bottom - y - HEADING) / down)];
  const [from, to] = rows.map((row) => clamp(row * columns, 0, section.tiles.length));
  return [from, to];
}

/** The first tile of which more than half is below that height. @type {(grid: Grid, top: number) => Cell | null} */
export function firstBelow({ blocks }, top) {
  for (const block of blocks) {
    const [index] = between(block, top + block.down / 2, Infinity);
    if (index < block.section.tiles.length) return { block, index };
  }
  return null;
}

/** Where a key leads from a tile, if anywhere. @type {(grid: Grid, from: Cell, key: string) => Cell | null} */
export function neighbour({ blocks }, { block, index }, key) {
  const last = (/** @type {Block} */ { section }) => section.tiles.length - 1;
  if (key === "Home" || key === "End") return { block, index: key === "Home" ? 0 : last(block) };
  const [way, isUpright] = [
    key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1,
    key === "ArrowUp" || key === "ArrowDown",
  ];
  const [stride, column] = isUpright ? [block.columns, index % block.columns] : [1, 0];
  const next = index + way * stride;
  if (next >= 0 && next - column <= last(block)) return { block, index: Math.min(next, last(block)) };
  const other = blocks[blocks.indexOf(block) + way];
  if (!other) return null;
  const start = way > 0 ? 0 : last(other) - (isUpright ? last(other) % other.columns : 0);
  return { block: other, index: Math.min(start + Math.min(column, other.columns - 1), last(other)) };
}
