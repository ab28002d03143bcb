// The list of what is wrong. It takes room of its own, so it never covers a control.

import { $, html, plural, setChildren } from "./dom.js";

/** @import { Problem } from "./types.js" */

/** @param {Problem[]} problems */
export const errorsIn = (problems) => problems.filter((problem) => problem.severity === "error");

/** @param {Problem} problem */
export function problemEntry({ file, line, message, remedy, piece, pieces = [], data_file, row }) {
  const others = pieces.length > 1 ? `, and ${plural(pieces.length - 1, "other")}` : "";
  const name = piece && html("button", { class: "link", "data-piece": piece }, piece);
  return html(
    "li",
    {},
    html("code", {}, [file, line].filter(Boolean).join(":")),
    html("b", {}, message),
    name && html("p", {}, "Piece: ", name, row ? ` (${data_file}:${row})` : "", others),
    remedy && html("p", {}, `Fix: ${remedy}`),
  );
}

/**
 * @param {Problem[]} problems
 * @param {string} note follows the number of errors
 */
export function showProblems(problems, note = "") {
  const errors = errorsIn(problems);
  /** @type {HTMLDetailsElement} */
  const panel = $("#problems");
  const title = errors.length ? `${plural(errors.length, "mistake")}. ${note}` : plural(problems.length, "warning");
  const severity = errors.length ? "error" : "warning";
  if (panel.dataset.severity !== severity) panel.open = errors.length > 0;
  panel.dataset.severity = severity;
  if ($("#problems-title").textContent !== title) $("#problems-title").textContent = title;
  setChildren($("ul", panel), (errors.length ? errors : problems).map(problemEntry));
  panel.hidden = !problems.length;
}
