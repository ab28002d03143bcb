// Problems as a list. Each has links to where it shows.

import { plural, sentence } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { design } from "../core/design.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { revealPiece } from "../gallery/pieces.js";
import { pullButton } from "../rulebook/pull.js";
import { revealSpot } from "./reveal.js";

/** @import { ProblemView, ProblemSpot } from "../messages.js" */
/** @import { Child } from "../core/dom.js" */
/** @typedef {(problem: ProblemView) => Child} Remedies buttons that mend it */

const STEP = 40; // more links at each click

/** How many of a problem's spots are listed, where that is more than one. */
const unfolded = slice("problem spots", { counts: /** @type {Record<string, number>} */ ({}) });

/** @param {ProblemSpot} spot */
function spotName({ component, side, piece, number, name, column: own, twin, setting = [], line, table: named }) {
  const column = twin || own;
  if (line) return `${component}, line ${line}`;
  if (named)
    return [named, number && `row ${number} (${name})`, column && `column ${column}`].filter(Boolean).join(", ");
  const table = design.shown?.place.component === component ? design.shown?.table : null;
  const title = table?.columns.find((each) => each.name === column)?.title ?? column;
  const row = number ? `row ${number} (${name})` : piece !== component && piece;
  const path = component ? setting.slice(2) : setting;
  const parts = [component, row, title && `column ${title}`, side !== "front" && !path.length && side, path.join(" ")];
  return parts.filter(Boolean).join(", ");
}

/** @type {(problem: ProblemView, spot: ProblemSpot) => import("../core/dom.js").Child} */
function spotLink(problem, spot) {
  const name = spotName(spot);
  if (!welcome.editing) {
    const onclick = () => revealPiece(spot.component ?? "", spot.piece);
    return spot.piece && h("button", { class: "link spot", onclick }, name || spot.piece);
  }
  return h("button", { class: "link spot", onclick: () => revealSpot(problem, spot) }, name || "Show it");
}

/** @param {ProblemView} problem */
function links(problem) {
  const { spots, file, message } = problem;
  const [key, first] = [`${file} ${message}`, spots[0]];
  const count = unfolded.counts[key] ?? 1;
  const left = spots.length - count;
  const onclick = () => change(unfolded, { counts: { ...unfolded.counts, [key]: left > 0 ? count + STEP : 1 } });
  const more = { key: "more", class: "link more", "aria-expanded": count > 1, onclick };
  const toLayer = () => revealSpot(problem, first, true);
  return [
    spots.slice(0, count).map((spot) => spotLink(problem, spot)),
    spots.length > 1 && h("button", more, left > 0 ? `and ${plural(left, "other")}` : "fewer"),
    welcome.editing && first?.column && first.key && h("button", { class: "link", onclick: toLayer }, "its layer"),
  ];
}

/** The editor names a file only where it cannot show the place itself. @param {ProblemView} problem */
export function fileNote({ file, line, spots }) {
  const isPlaced = welcome.editing && spots.some((spot) => spot.piece || spot.row || spot.line || spot.setting?.length);
  const isForeign = !/\.(ya?ml|json|csv|tsv|txt|md|markdown)$/i.test(file);
  return file && (!isPlaced || isForeign) && h("code", {}, line ? `${file}:${line}` : file);
}

/** @type {(problem: ProblemView, remedies?: Remedies) => Child} */
function entry(problem, remedies) {
  const { severity, message, remedy, spots, canPull } = problem;
  const pulled = canPull && welcome.editing && spots[0]?.component;
  return h(
    "li",
    { class: ["problem", severity] },
    h("span", { class: ["dot", severity], role: "img", "aria-label": severity === "error" ? "Mistake" : "Warning" }),
    h(
      "div",
      {},
      h(
        "p",
        {},
        h("b", {}, sentence(message)),
        " ",
        pulled ? pullButton(pulled) : remedy && h("span", {}, sentence(remedy)),
      ),
      remedies?.(problem),
      h("p", { class: "where" }, links(problem), fileNote(problem)),
    ),
  );
}

/** @type {(problems: ProblemView[], remedies?: Remedies) => Child} */
export const problemList = (problems, remedies) =>
  h(
    "ul",
    { class: "problem-list" },
    problems.map((problem) => entry(problem, remedies)),
  );
