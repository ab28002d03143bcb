// Follows the whole game. In the Design view it is a moment behind, so that an edit's own picture comes first.

import { pause } from "./common.js";
import { call, hasNews, updated, welcome } from "./connection.js";
import { design, refresh } from "./design.js";
import { follow } from "./link.js";
import { queue } from "./queue.js";
import { change, slice, watch } from "./store.js";
import { view } from "./view.js";

/** @import { WholeView } from "../messages.js" */
/** @import { Held } from "./connection.js" */

const REST_MS = 700;

export const whole = slice("whole", {
  /** @type {Held<WholeView> | null} */
  held: null,
  /** @type {Held<WholeView> | null} the last that had its components, which the Design view does not need */
  withPieces: null,
  updating: false,
});

/** The whole game, if it is of the same version as the design. */
export function currentWhole() {
  const game = whole.held?.view;
  return game && (!welcome.editing || game.version === design.held?.view.version) ? game : null;
}

/** @type {() => string[]} */
let componentsOnScreen = () => [];

/** After a save, the server lays these out before the rest. @param {() => string[]} names */
export function putFirst(names) {
  componentsOnScreen = names;
}

async function fetchWhole() {
  change(whole, { updating: true });
  try {
    do {
      const pieces = view.name !== "design";
      const [old, first] = [pieces ? whole.withPieces : whole.held, view.name === "pieces" ? componentsOnScreen() : []];
      const held = updated(old, await call("whole", { have: old?.token ?? "", pieces, first }));
      change(whole, { held, withPieces: pieces ? held : whole.withPieces });
    } while (whole.held?.view.partial);
  } finally {
    change(whole, { updating: false });
  }
}

const lacksPieces = () => view.name !== "design" && whole.withPieces !== whole.held;
const isDue = () => Boolean(design.held) && !queue.entries.length && (!currentWhole() || lacksPieces());

async function followBehindDesign() {
  let wake = () => {};
  const refit = () => refresh().catch(() => {}); // the link tells of a lost connection
  watch(() => whole.held?.view.tightest || undefined, refit);
  watch(isDue, (due) => due && wake());
  for (;;) {
    if (!isDue()) await new Promise((done) => (wake = () => done(null)));
    const version = design.held?.view.version;
    await pause(view.name === "design" ? REST_MS : 0);
    if (!isDue() || version !== design.held?.view.version) continue;
    await fetchWhole().catch(() => {}); // the link tells of a lost connection
    if (isDue()) await pause(REST_MS / 4);
  }
}

export function followWhole() {
  if (welcome.editing) followBehindDesign();
  else follow(async (fresh) => (fresh || (await hasNews(whole.held?.view.version ?? ""))) && fetchWhole());
}
