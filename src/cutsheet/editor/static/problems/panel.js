// What is wrong, and what must be answered. It takes room of its own, so it covers no control: at the foot of the page,
// or in the Design view at that of the inspector, so that the canvas keeps its size.

import { icon, plural, sentence } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { design } from "../core/design.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { view } from "../core/view.js";
import { whole } from "../core/whole.js";
import { currentProblems } from "./current.js";
import { problemList } from "./list.js";
import { questionCard } from "./question.js";

/** @import { ProblemView } from "../messages.js" */

/** Whether it is open, for each kind of news. The user's choice for one kind does not hide the others. */
const panel = slice("problems", { question: true, error: true, warning: false }, ["error", "warning"]);

/** What stands in for a game that has a mistake. */
function standIn() {
  if (view.name === "setup") return "";
  if (view.name !== "design")
    return whole.withPieces?.view.components?.length ? "This is the last version that worked." : "";
  if (design.held?.view.shown) return "";
  return design.shown ? "The game cannot be read, so this is the last version that could." : "";
}

/** @param {ProblemView[]} problems */
function summary(problems) {
  /** @param {(problem: ProblemView) => unknown} holds */
  const count = (holds) => problems.filter(holds).length;
  const counts = {
    question: count(({ question }) => question),
    mistake: count(({ question, severity }) => !question && severity === "error"),
    warning: count(({ severity }) => severity === "warning"),
  };
  return Object.entries(counts)
    .flatMap(([noun, number]) => (number ? plural(number, noun) : []))
    .join(", ");
}

/** Questions are shown one at a time, since each may depend on the answer before. */
export function problemsPanel() {
  const problems = currentProblems();
  if (!problems.length) return null;
  const [first] = problems;
  const kind = first.question ? "question" : first.severity;
  const isAlone = welcome.editing && view.name === "design" && !design.shown; // there is nothing else to show
  const isOpen = isAlone || panel[kind];
  const note = kind === "warning" ? "" : isAlone && !first.question ? "The game cannot be read." : standIn();
  const onclick = () => change(panel, { [kind]: !isOpen });
  return h(
    "section",
    { id: "problems", class: [`of-${kind}s`, isOpen && "open", isAlone && "alone"], "aria-label": "Problems" },
    h(
      "button",
      { id: "problems-fold", "aria-expanded": isOpen, "aria-controls": "problems-body", disabled: isAlone, onclick },
      icon(isOpen ? "M4 6l4 4 4-4" : "M6 4l4 4-4 4"),
      h("b", { id: "problems-title", role: "status" }, summary(problems)),
      note && h("span", { class: "stand-in" }, note),
      !isOpen && h("span", { class: "gist" }, sentence(first.message)),
    ),
    isOpen &&
      h(
        "div",
        { id: "problems-body" },
        first.question && questionCard(first, first.question),
        problemList(problems.filter(({ question }) => !question)),
      ),
  );
}
