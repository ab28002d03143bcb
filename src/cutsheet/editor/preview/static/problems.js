// The list of what is wrong. It takes room of its own, so it never covers a control.

import { address } from "./connection.js";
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

/** @param {Problem} problem */
function questionEntry({ file, line, message, remedy, question = "", answers = [], pictured }) {
  const src = address("/found", [["question", question]]);
  const buttons = answers.map(({ words }, at) =>
    html("button", { "data-question": question, "data-answer": at }, words),
  );
  return html(
    "li",
    { class: "question" },
    html(
      "div",
      {},
      html("code", {}, [file, line].filter(Boolean).join(":")),
      html("b", {}, message),
      ...buttons,
      remedy && html("p", {}, `Otherwise: ${remedy}`),
    ),
    pictured &&
      html("a", { href: src, target: "_blank", title: "Enlarge" }, html("img", { src, alt: "What was found" })),
  );
}

/** @param {(choice: { question: string, answer: string }) => unknown} save is called when an answer is clicked */
export function onAnswer(save) {
  let saving = false; // the second click of a double click would answer a question that has not been read
  $("#problems").addEventListener("click", async ({ target, detail }) => {
    const { question, answer } = /** @type {HTMLElement} */ (target).dataset;
    if (!question || !answer || saving || detail > 1) return;
    saving = true;
    await save({ question, answer });
    saving = false;
  });
}

/**
 * Questions are shown one at a time, since each may depend on the answer before.
 * @param {Problem[]} problems
 * @param {string} note follows the number of errors
 */
export function showProblems(problems, note = "") {
  const errors = errorsIn(problems);
  /** @type {HTMLDetailsElement} */
  const panel = $("#problems");
  const questions = errors.filter(({ question }) => question);
  const severity = questions.length ? "question" : errors.length ? "error" : "warning";
  const title = {
    question: `${plural(questions.length, "question")}. ${note}`,
    error: `${plural(errors.length, "mistake")}. ${note}`,
    warning: plural(problems.length, "warning"),
  }[severity];
  if (panel.dataset.severity !== severity) panel.open = errors.length > 0;
  panel.dataset.severity = severity;
  if ($("#problems-title").textContent !== title) $("#problems-title").textContent = title;
  const others = (errors.length ? errors : problems).filter(({ question }) => !question);
  setChildren($("ul", panel), [...questions.slice(0, 1).map(questionEntry), ...others.map(problemEntry)]);
  panel.hidden = !problems.length;
}
