// The inspector.

import { h } from "../core/dom.js";

import { textBox } from "../core/typing.js";
/** @param {import("../messages.js").PlaceView} shown */
export const inspectorPane = (shown) =>
  h("input", {
    type: "text",
    "aria-label": "Title",
    ...textBox({
      key: "game title",
      label: "Title",
      value: shown.title,
      edit: (value) => ({ edit: "SetValue", path: ["title"], value }),
    }),
  });
