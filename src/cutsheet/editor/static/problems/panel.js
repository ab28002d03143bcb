// The list of what is wrong.

import { design } from "../core/design.js";
import { h } from "../core/dom.js";
export const problemsPanel = () =>
  h(
    "ul",
    { id: "problems" },
    design.held?.view.problems.map(({ message }) => h("li", {}, message)),
  );
