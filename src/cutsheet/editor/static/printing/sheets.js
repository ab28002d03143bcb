// Follows the sheets of the whole game, for the print options that are chosen.

import { call, updated, welcome } from "../core/connection.js";
import { change, slice } from "../core/store.js";
import { view } from "../core/view.js";
import { currentWhole } from "../core/whole.js";
import { chosen } from "./choices.js";
import { keepFresh } from "./fresh.js";
import { jobs } from "./jobs.js";

/** @import { Held } from "../core/connection.js" */
/** @import { ProblemView, SheetsView } from "../messages.js" */

export const sheets = slice("sheets", {
  /** @type {Held<SheetsView> | null} the last that had its pages */
  held: null,
  /** @type {ProblemView[]} */
  problems: [],
  /** what they were last fetched for */
  fetched: "",
});

/** What only the paper brings out, such as a piece that fits no sheet. */
export const sheetProblems = () => sheets.problems;

export const reprint = () => sheets.held?.view.printouts.find(({ isReprint }) => isReprint);

const needsPages = () => !welcome.editing || view.name === "sheets";

function wanted() {
  const game = currentWhole();
  return game && !game.partial && chosen.fields
    ? JSON.stringify([game.version, needsPages(), chosen.printing, jobs.othersEnded])
    : null;
}

/** Whether they are of the game and the options as those are now. */
export const areSheetsFresh = () => sheets.fetched === wanted();

export const refreshSheets = keepFresh(wanted, async (fetched) => {
  const pages = needsPages();
  const old = pages ? sheets.held : null;
  const held = updated(old, await call("sheets", { choices: chosen.printing, pages, have: old?.token ?? "" }));
  change(sheets, { held: pages ? held : sheets.held, problems: held.view.problems, fetched });
});
