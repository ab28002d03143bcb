// What the canvas holds besides the design: how it is viewed, and what the user is in the middle of.

import { design, here } from "../core/design.js";
import { memo } from "../core/dom.js";
import { reach } from "../core/reach.js";
import { change, slice } from "../core/store.js";

/** @import { Edit, FaceView, Place, RowView } from "../messages.js" */
/** @import { Box, Point } from "./geometry.js" */
/** @import { Guide } from "./snapping.js" */

/**
 * @typedef {object} Sketch what a drag shows so far
 * @property {Edit} [edit] the one to make if it ends here
 * @property {Edit} [shown] is drawn in place of `edit`
 * @property {Guide[]} [guides]
 * @property {[Point, Point]} [insertion] the gap in a row or a column that it would go into
 * @property {Box} [marquee]
 * @property {string} [readout]
 * @property {Point} [pointer]
 *
 * @typedef {{ layer: string, place: Place }} Opened one layer of one card
 */

export const canvas = slice(
  "canvas",
  {
    guides: true,
    hovered: "",
    isSpaceHeld: false,
    isPanning: false,
    isDropping: false,
    /** @type {Sketch | null} */
    sketch: null,
    /** @type {Opened & { was: string } | null} `was` is the framing to go back to */
    framing: null,
    /** @type {Opened & { isWording?: boolean } | null} the text that is being typed in place */
    writing: null,
    /** @type {{ face: FaceView, place: Place, address: string } | null} the picture that has loaded, which may lag */
    painted: null,
    /** @type {{ picture: string, layers: string, alone: string, rest: string } | null} two addresses that part a picture */
    lifted: null,
    /** how often a picture has failed to load */
    failures: 0,
  },
  ["guides"],
);

export const shownFace = () => design.shown?.face ?? null;

/** @type {(one: Place, other: Place) => boolean} */
export const isSameFace = (one, other) => one.component === other.component && one.side === other.side;

/** @param {Place} place */
export const isHere = (place) => isSameFace(place, here()) && place.row === here().row;

const piecesAmong = memo((/** @type {RowView[] | undefined} */ rows) => rows?.filter(({ piece }) => piece) ?? []);

/** The rows that the canvas can show. */
export const pieceRows = () => piecesAmong(design.shown?.table?.rows);
export const rowCount = () => pieceRows().length;

/** With one row there is no other card to spare. */
export const isForThisCard = () => reach.thisCardOnly && rowCount() > 1;

/** To spread into an edit. @returns {{ reach?: "card" }} */
export const chosenReach = () => (isForThisCard() ? { reach: "card" } : {});

/** The trade's word for one of the component's pieces. */
export const pieceNoun = () => design.shown?.table?.noun ?? "piece";

/** @param {string} hovered */
export const hover = (hovered) => hovered !== canvas.hovered && change(canvas, { hovered });

export const focusCanvas = () => document.getElementById("canvas")?.focus({ preventScroll: true });

/** After a click on a button, the keys belong to the canvas again. A keyboard's user keeps their place. */
export const thenToCanvas = (/** @type {() => unknown} */ run) => (/** @type {MouseEvent} */ event) => {
  const button = /** @type {HTMLButtonElement} */ (event.currentTarget);
  if (event.detail) focusCanvas();
  run();
  queueMicrotask(() => button.disabled && focusCanvas()); // after the drawing
};

/** Whether the picture on screen is still that of an earlier design. */
export const isPictureLate = () => canvas.painted?.face.picture !== shownFace()?.picture;
