// What is wrong with the game now: what the design says at once, and what the whole game says a moment later.

import { design } from "../core/design.js";
import { memo } from "../core/dom.js";
import { whole } from "../core/whole.js";
import { sheetProblems } from "../printing/sheets.js";

/** @import { DesignView, ProblemView, WholeView } from "../messages.js" */

/** Lines shift as a file is edited, so they tell problems apart only within one version. @param {ProblemView} problem */
const gist = ({ message, file, spots }) => `${spots[0]?.column || file} ${message}`;
/** A bad cell is one problem, whichever layer is the first to read it. @param {ProblemView} problem */
const exactly = (problem) => (problem.spots[0]?.column ? "" : `${problem.line} ${problem.column} `) + gist(problem);
/** @param {ProblemView} problem */
const rank = ({ question, severity }) => (question ? 0 : severity === "error" ? 1 : 2);
/** @type {(one: ProblemView, other: ProblemView) => number} */
const byRank = (one, other) => rank(one) - rank(other);

/** Until the whole game has caught up, what it last said still stands, unless the design knows better. */
const joined = memo((/** @type {DesignView | undefined} */ own, /** @type {WholeView | undefined} */ game) => {
  if (!own?.shown || !game) return own?.problems ?? game?.problems ?? [];
  const isCurrent = own.version === game.version;
  const name = isCurrent ? exactly : gist;
  const [fresh, { component, side, row }] = [new Set(own.problems.map(name)), own.shown.place];
  /** @param {ProblemView} problem */
  const isMended = (problem) =>
    !(isCurrent || fresh.has(name(problem))) &&
    (Boolean(problem.question) ||
      (problem.spots.length > 0 &&
        problem.spots.every((spot) => spot.component === component && spot.side === side && spot.row === row)));
  const standing = game.problems.filter((problem) => !isMended(problem));
  const listed = new Set(standing.map(name));
  return [...standing, ...own.problems.filter((problem) => !listed.has(name(problem)))];
});

const withSheets = memo((/** @type {ProblemView[]} */ own, /** @type {ProblemView[]} */ ofSheets) => {
  const listed = new Set(own.map(gist));
  return [...own, ...ofSheets.filter((problem) => !listed.has(gist(problem)))].sort(byRank);
});

/** It is the same list for as long as nothing changes, so `memo` can follow it. */
export const currentProblems = () => withSheets(joined(design.held?.view, whole.held?.view), sheetProblems());
