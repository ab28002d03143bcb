// What has changed since the last print, for a sidebar.

import { welcome } from "../core/connection.js";
import { h, memo } from "../core/dom.js";
import { whole } from "../core/whole.js";

/** @import { Child } from "../core/dom.js" */
/** @import { UnpicturedChange, WholeView } from "../messages.js" */

const MOST = 12;
const NO_RECORD = welcome.editing
  ? "No print is recorded yet."
  : "No print is recorded. After you print, run cutsheet printed.";

const listOf = memo((/** @type {WholeView} */ { components, changes }, /** @type {boolean} */ withPieces) => {
  /** @type {UnpicturedChange[]} */
  const badged = (withPieces ? components : []).flatMap(({ name, pieces }) =>
    pieces.flatMap(({ id, change }) => (change ? [{ ...change, name: `${name}/${id}` }] : [])),
  );
  const all = [...(changes?.others ?? []), ...badged];
  const entries = all
    .slice(0, MOST)
    .map(({ name, action, causes }) => h("li", {}, h("b", {}, name), `: ${action}`, h("small", {}, causes.join("; "))));
  const more = all.length > MOST && h("li", {}, `and ${(all.length - MOST).toLocaleString("en")} more`);
  return h("ul", { id: "changes" }, entries, more);
});

/** `withPieces` lists those that carry a badge too. @type {(withPieces: boolean, ...after: Child[]) => Child} */
export function sinceLastPrint(withPieces, ...after) {
  const game = whole.withPieces?.view;
  if (!game) return null;
  return h(
    "section",
    { id: "since" },
    h("h2", { class: "heading" }, "Since the last print"),
    h("p", { id: "verdict" }, game.changes?.verdict ?? NO_RECORD),
    listOf(game, withPieces),
    after,
  );
}
