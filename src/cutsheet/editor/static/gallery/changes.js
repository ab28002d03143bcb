// What has changed since the last print, for a sidebar.

import { welcome } from "../core/connection.js";
import { h, memo } from "../core/dom.js";
import { whole } from "../core/whole.js";
import { inLanguage } from "../inspector/twins.js";

/** @import { Child } from "../core/dom.js" */
/** @import { ChangesView, PrintoutView } from "../messages.js" */

const MOST = 12;
const NO_RECORD = welcome.editing
  ? "No print is recorded yet."
  : "No print is recorded. After you print, run cutsheet printed.";

const listOf = memo((/** @type {ChangesView} */ { others, pieces }, /** @type {boolean} */ withPieces) => {
  const all = withPieces ? [...others, ...pieces] : others;
  const entries = all
    .slice(0, MOST)
    .map(({ name, action, causes }) => h("li", {}, h("b", {}, name), `: ${action}`, h("small", {}, causes.join("; "))));
  const more = all.length > MOST && h("li", {}, `and ${(all.length - MOST).toLocaleString("en")} more`);
  return h("ul", { id: "changes" }, entries, more);
});

/** Each recorded print, beginning with the one that the badges go by. */
function prints() {
  const game = whole.withPieces?.view;
  return game?.changes ? [game.changes, ...game.otherPrints] : [];
}

/** @param {string | undefined} language */
const heading = (language) => h("h2", { class: "heading" }, `Since the last print${inLanguage(language)}`);

/**
 * The prints in other languages follow, each under a heading of its own.
 * @type {(language: string | undefined, verdict: string, ...below: Child[]) => Child}
 */
function sections(language, verdict, ...below) {
  const others = prints().filter((print) => print.language !== language);
  return (
    whole.withPieces && [
      h("section", { id: "since" }, heading(language), h("p", { id: "verdict" }, verdict), below),
      others.map((print) => h("section", { key: print.language }, heading(print.language), h("p", {}, print.verdict))),
    ]
  );
}

/** It leaves out those that carry a badge. @param {Child[]} after */
export function changesOfPieces(...after) {
  const [changes] = prints();
  return sections(changes?.language, changes?.verdict ?? NO_RECORD, changes && listOf(changes, false), after);
}

/** In the language of the sheets. @type {(printout: PrintoutView | undefined, ...after: Child[]) => Child} */
export function changesToPrint(printout, ...after) {
  const language = (printout ?? prints()[0])?.language;
  const changes = printout?.changes ?? prints().find((print) => print.language === language);
  const none = prints().length ? `No print${inLanguage(language)} is recorded.` : NO_RECORD;
  if (!changes) return sections(language, none, after);
  const translates = changes.language !== language && `${none} This translates the one${inLanguage(changes.language)}.`;
  return sections(language, [translates, changes.verdict].filter(Boolean).join(" "), listOf(changes, true), after);
}
