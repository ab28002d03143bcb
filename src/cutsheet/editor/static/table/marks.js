// What a cell shows besides its text: its problems, and the colour that it names.

import { sentence } from "../core/common.js";
import { design, here } from "../core/design.js";
import { memo } from "../core/dom.js";
import { currentWhole, whole } from "../core/whole.js";
import { ownerAt } from "./state.js";

/** @import { ProblemView } from "../messages.js" */
/** @typedef {{ column: string, severity: string, message: string }} Mark */

const marksOf = memo(
  /** @type {(own: ProblemView[] | undefined, all: ProblemView[] | undefined, owner?: string, outdated?: string) => Map<string, Mark[]>} */
  (own = [], all = [], owner = "", outdated = "") => {
    /** @type {(problems: ProblemView[], skipped?: string) => (Mark & { row: string })[]} */
    const marks = (problems, skipped) =>
      problems.flatMap(({ severity, message, spots }) =>
        spots
          .filter((spot) => ownerAt(spot) === owner && spot.row && spot.row !== skipped)
          .map(({ row = "", column = "" }) => ({ row, column, severity, message: sentence(message) })),
      );
    const found = [...marks(own), ...marks(all, outdated)].sort((a, b) => a.severity.localeCompare(b.severity));
    return Map.groupBy(found, ({ row }) => row);
  },
);

/** Errors come first. The whole game is checked a moment later, and until then other rows keep their marks. @param {string} row */
export const problemsOf = (row) =>
  marksOf(design.held?.view.problems, whole.held?.view.problems, ownerAt(here()), currentWhole() ? "" : here().row).get(
    row,
  ) ?? [];

/** As CSS, or nothing. A word with a capital is a name, and no colour. @param {string} text */
export function colorOf(text) {
  const named = design.shown?.game.colors ?? {};
  if (Object.hasOwn(named, text)) return named[text].colors?.[0];
  const isColor = /^(#\w+|[a-z]{3,20}|(rgb|hsl)a?\(.*\))$/.test(text) && CSS.supports("stop-color", text);
  return isColor &&
    !/^(in(herit|itial)|unset|revert|current|mark|field|canvas|menu|window|highlight|background)/.test(text)
    ? text
    : undefined;
}
