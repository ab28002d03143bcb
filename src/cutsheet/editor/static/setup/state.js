// The table as the server last showed it, with the drags that it does not hold yet, and what is selected on it.

import { call, Refused, updated } from "../core/connection.js";
import { design } from "../core/design.js";
import { submit } from "../core/queue.js";
import { change, slice } from "../core/store.js";
import { openView, view } from "../core/view.js";
import { keepFresh } from "../printing/fresh.js";

/** @import { Held } from "../core/connection.js" */
/** @import { Edit, PileView, SetupView } from "../messages.js" */

/**
 * Piles that are drawn away from their place. It is `settled` once it has been saved, at that count of fetches
 * and in that version of the game, whose own fetch may have begun by then.
 * @typedef {{ moves: (pile: PileView) => boolean, dx: number, dy: number, settled?: { fetches: number, version?: string } }} Shift
 */

export const setup = slice("setup", {
  /** @type {Held<SetupView> | null} */
  held: null,
  /** the selected entry, if any, and the pile that was clicked */
  entry: "",
  pile: "",
  /** @type {Shift | null} */
  drag: null,
  /** @type {Shift[]} */
  dropped: [],
  /** @type {[number, number] | null} the table's size, while its corner is dragged */
  size: null,
  zoom: 1,
  splitting: 1,
  /** the design to take from a pile beside the table, if not any */
  design: "",
});

let fetches = 0;

const refresh = keepFresh(
  () => (view.name === "setup" && design.held ? design.held.view.version : null),
  async (version) => {
    const [old, number] = [setup.held, ++fetches];
    try {
      const held = updated(old, await call("setup", { have: old?.token ?? "" }));
      change(setup, { held });
    } catch (failure) {
      if (!(failure instanceof Refused)) throw failure; // a game that cannot be read is told of among the problems
    }
    /** @param {Shift} shift */
    const isAhead = ({ settled }) => !settled || (settled.fetches >= number && settled.version !== version);
    change(setup, { dropped: setup.dropped.filter(isAhead) });
  },
);

/** The piles stay where they were dropped until the table holds the edit. @type {(edit: Edit, shift: Shift) => Promise<void>} */
export async function drop(edit, shift) {
  change(setup, { dropped: [...setup.dropped, shift] });
  await submit(edit);
  shift.settled = { fetches, version: design.held?.view.version };
  refresh();
}

/** How far a pile is drawn from where the server has it. @param {PileView} pile */
export function shiftOf(pile) {
  const shifts = [...setup.dropped, setup.drag].flatMap((shift) => (shift?.moves(pile) ? shift : []));
  return [shifts.reduce((sum, { dx }) => sum + dx, 0), shifts.reduce((sum, { dy }) => sum + dy, 0)];
}

/** @type {(entry: string, pile?: string) => void} */
export const choose = (entry, pile = "") => change(setup, { entry, pile, splitting: 1, design: "" });

export function chosenPile() {
  const piles = setup.held?.view.piles ?? [];
  return piles.find(({ id }) => id === setup.pile) ?? piles.find((pile) => hasEntry(pile, setup.entry));
}

/** @type {(pile: PileView, id: string) => boolean} */
export const hasEntry = ({ parts }, id) => Boolean(id) && parts.some(({ entry }) => entry === id);

/** What an edit of the whole pile names. @param {PileView} pile */
export const whole = ({ entry, parts }) => ({ entry, under: parts.slice(0, -1).flatMap((part) => part.entry || []) });

/** @type {(entry: string, key: string) => string} */
export const boxId = (entry, key) => `setup ${entry} ${key}`;

/** Selects the innermost entry that is written there, with the cursor in the box of any `key`. @type {(line: number, column: number, key?: string) => Promise<void>} */
export async function revealEntry(line, column, key = "") {
  openView("setup");
  await refresh();
  /** @param {number[]} place */
  const from = (place) => line - place[0] || column - place[1];
  choose(setup.held?.view.entries.findLast(({ start, end }) => from(start) >= 0 && from(end) < 0)?.id ?? "");
  await null; // the page is drawn first
  document.getElementById(boxId(setup.entry, key))?.focus();
}
