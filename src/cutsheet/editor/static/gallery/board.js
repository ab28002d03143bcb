// A scrolling board of tiles. It keeps its place by a tile, and so through edits, zooms and reloads.

import { clamp, pause } from "../core/common.js";
import { h, memo } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { enlarge } from "../core/view.js";
import { between, cellAt, firstBelow, gridOf, HEADING, MARGIN, spotOf, topOf } from "./grid.js";
import { looks } from "./looks.js";
import { stage } from "./stage.js";

/** @import { Child } from "../core/dom.js" */
/** @import { TileSpot } from "../core/view.js" */
/** @import { Block, Cell, Section } from "./grid.js" */

const NEAR = 300; // pixels beyond the screen within which pictures are fetched
const FEW = 120; // tiles, which are all in the page wherever it is scrolled
const REST_MS = 120;
/** @type {Record<string, string>} */
const BADGES = { added: "new", changed: "changed", removed: "fewer" };

export class Board {
  #gridOf = memo(gridOf);
  /** @type {HTMLElement | undefined} */
  #scroller;
  /** The height that the place last stood for, and how far the browser had scrolled for it. */
  #applied = { top: 0, scrolled: 0 };
  #scrolls = 0;

  /**
   * @param {"pieces" | "sheets"} name that of its view
   * @param {() => Section[]} sections the same list for as long as nothing has changed
   */
  constructor(name, sections) {
    this.name = name;
    this.sections = sections;
    this.state = slice(
      `${name} board`,
      {
        width: 0,
        height: 0,
        /** @type {(TileSpot & { below: number }) | null} a tile on screen, and how far down it is */
        place: null,
        /** @type {Record<string, TileSpot>} by section, the tile that Tab reaches */
        stops: {},
        /** while the user scrolls past whole screens, whose pictures no one would see */
        isHurrying: false,
      },
      ["place"],
    );
  }

  get grid() {
    return this.#gridOf(this.sections(), this.state.width, looks.zoom);
  }

  get top() {
    const { place, height } = this.state;
    const cell = cellAt(this.grid, place);
    return cell && place ? clamp(topOf(cell) - place.below, 0, Math.max(this.grid.height - height, 0)) : 0;
  }

  /** The keys of the sections on screen. */
  get onScreen() {
    const [top, bottom] = [this.top, this.top + this.state.height];
    return this.grid.blocks.filter(({ y, height }) => y < bottom && y + height > top).map(({ section }) => section.key);
  }

  /** @param {Cell | null} cell */
  focus(cell) {
    if (!cell) return;
    const { place, height } = this.state;
    const [spot, below] = [spotOf(cell), topOf(cell) - this.top];
    const highest = cell.index < cell.block.columns ? HEADING + MARGIN : MARGIN;
    const wanted = below < 0 ? highest : Math.min(below, Math.max(height - cell.block.down, highest));
    const stops = { ...this.state.stops, [spot.section]: spot };
    change(this.state, { stops, place: wanted === below ? place : { ...spot, below: wanted } });
    queueMicrotask(() => {
      const tile = this.#scroller?.querySelector(`section[data-key="${CSS.escape(spot.section)}"] [tabindex="0"]`);
      if (tile instanceof HTMLElement) tile.focus({ preventScroll: true });
    });
  }

  /** Brings a section to the top. @param {string} section */
  goTo(section) {
    const cell = cellAt(this.grid, { section, key: "", index: 0 });
    if (cell) change(this.state, { place: { ...spotOf(cell), below: HEADING + MARGIN } });
    this.focus(cell);
  }

  /** Takes in a scroll. Its event comes only with the next frame, so call this before a zoom too. */
  notePlace = async () => {
    const scrolled = this.#scroller?.isConnected ? this.#scroller.scrollTop : this.#applied.scrolled;
    if (scrolled === this.#applied.scrolled) return;
    const cell = scrolled ? firstBelow(this.grid, scrolled) : null;
    const isHurrying = Math.abs(scrolled - this.#applied.scrolled) > this.state.height;
    const place = cell ? { ...spotOf(cell), below: topOf(cell) - scrolled } : this.#placeWithin(scrolled);
    change(this.state, { place, isHurrying });
    this.#applied = { top: this.top, scrolled };
    const scrolls = ++this.#scrolls;
    await pause(REST_MS);
    if (scrolls === this.#scrolls && isHurrying) change(this.state, { isHurrying: false });
  };

  /** For the top of the board, and the lower half of a last row that is taller than the screen. @param {number} top */
  #placeWithin(top) {
    const block = top ? this.grid.blocks.at(-1) : undefined;
    const cell = block && { block, index: block.section.tiles.length - 1 };
    return cell ? { ...spotOf(cell), below: topOf(cell) - top } : null;
  }

  /** @param {HTMLElement} scroller */
  #mounted = (scroller) => {
    this.#scroller = scroller;
    this.#applied = { top: 0, scrolled: 0 };
    const sizes = new ResizeObserver(() => (scroller.isConnected ? measure() : sizes.disconnect()));
    const measure = () => change(this.state, { width: scroller.clientWidth, height: scroller.clientHeight });
    sizes.observe(scroller);
    measure();
  };

  /** @param {HTMLElement} scroller */
  #drawn = (scroller) => {
    const { top } = this;
    if (Math.abs(top - this.#applied.top) < 0.01) return;
    scroller.scrollTop = top;
    this.#applied = { top, scrolled: scroller.scrollTop };
  };

  /** @type {(label: string, otherwise: Child) => ReturnType<typeof h>} `otherwise` stands in for no tiles */
  view(label, otherwise) {
    const { blocks, height } = this.grid;
    const isSmall = blocks.reduce((sum, { section }) => sum + section.tiles.length, 0) <= FEW;
    const hooks = { mounted: this.#mounted, drawn: this.#drawn, onscroll: this.notePlace };
    const { top } = this;
    const sections = blocks.map((block) => this.#section(block, top, isSmall));
    return h(
      "main",
      { id: this.name, class: "board", tabindex: -1, "aria-label": label, ...hooks },
      blocks.length ? h("div", { style: { height: `${height}px` } }, sections) : otherwise,
    );
  }

  /** @type {(block: Block, top: number, drawsAll: boolean) => ReturnType<typeof h>} */
  #section(block, top, drawsAll) {
    const { section, x, y, width, height } = block;
    const [from, to] = between(block, top - NEAR, top + this.state.height + NEAR);
    const stop = cellAt(this.grid, this.state.stops[section.key] ?? null)?.index ?? 0;
    const [first, count] = drawsAll ? [0, section.tiles.length] : [from, to - from];
    const indices = [...new Set([stop, ...Array.from({ length: count }, (_, at) => first + at)])].sort((a, b) => a - b);
    const isWanted = (/** @type {number} */ index) => from <= index && index < to && !this.state.isHurrying;
    const style = { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
    const facts = section.facts.join(" · ");
    return h(
      "section",
      { key: section.key, "data-key": section.key, "aria-label": section.key, style },
      h(
        "h2",
        { title: `${section.key}: ${facts}` },
        h("span", {}, section.title ?? section.key),
        h("small", {}, facts),
      ),
      indices.map((index) => this.#tile({ block, index }, index === stop, isWanted(index))),
    );
  }

  /** @type {(cell: Cell, isStop: boolean, isWanted: boolean) => ReturnType<typeof h>} */
  #tile(cell, isStop, isWanted) {
    const { block, index } = cell;
    const [tile, spot, room] = [block.section.tiles[index], spotOf(cell), block.widest];
    const props = {
      key: tile.key,
      class: "tile",
      "data-key": tile.key,
      tabindex: isStop ? 0 : -1,
      title: [tile.name, ...tile.facts()].join("\n"),
      style: {
        left: `${(index % block.columns) * block.across}px`,
        top: `${topOf(cell) - block.y}px`,
        width: `${room}px`,
      },
      onclick: () => enlarge(spot),
      onfocus: () => isStop || change(this.state, { stops: { ...this.state.stops, [spot.section]: spot } }),
    };
    const count = (tile.count ?? 1) > 1 && h("span", { class: "count" }, `×${tile.count}`);
    return h(
      "button",
      props,
      stage(tile, Math.min(tile.width * this.grid.scale, room), isWanted),
      tile.badge && h("span", { class: "badge", "data-kind": tile.badge }, BADGES[tile.badge]),
      h("span", { class: "caption" }, h("span", { class: "name" }, tile.label), count),
    );
  }
}
