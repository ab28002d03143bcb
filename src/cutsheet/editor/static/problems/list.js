// Problems as a list.

import { h } from "../core/dom.js";

/** @param {import("../messages.js").ProblemView[]} problems */
export const problemList = (problems) =>
  h(
    "ul",
    { class: "problem-list" },
    problems.map(({ message }) => h("li", {}, message)),
  );
