// A question about one of the user's files, with a button for each answer.

import { sentence } from "../core/common.js";
import { call, fileAddress, tab, welcome } from "../core/connection.js";
import { refresh } from "../core/design.js";
import { report, toast } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { fileNote } from "./list.js";

/** @import { ProblemView, QuestionView } from "../messages.js" */

const answering = slice("answering", { isBusy: false });

/** @type {(question: string, answer: number) => Promise<void>} */
async function save(question, answer) {
  change(answering, { isBusy: true });
  try {
    toast(await call("answer", { question, answer, tab }));
    if (welcome.editing) await refresh();
  } catch (failure) {
    report(failure);
  }
  change(answering, { isBusy: false });
}

/** @type {(problem: ProblemView, question: QuestionView) => import("../core/dom.js").View} */
export function questionCard(problem, { key, answers, pictured }) {
  const buttons = answers.map((words, at) => {
    // The second click of a double click would answer a question that has not been read.
    const onclick = (/** @type {MouseEvent} */ { detail }) => detail < 2 && !answering.isBusy && save(key, at);
    return h("button", { "data-question": key, "aria-disabled": answering.isBusy, onclick }, words);
  });
  const src = fileAddress("found", { question: key });
  return h(
    "div",
    { key, class: "question" },
    h(
      "div",
      {},
      h("b", {}, sentence(problem.message)),
      h("p", { class: "where" }, fileNote({ ...problem, spots: [] })),
      h("div", { class: "answers", role: "group", "aria-label": "Answers" }, buttons),
      problem.remedy && h("p", { class: "note" }, `Otherwise: ${problem.remedy}`),
    ),
    pictured && h("a", { href: src, target: "_blank", title: "Enlarge" }, h("img", { src, alt: "What was found" })),
  );
}
