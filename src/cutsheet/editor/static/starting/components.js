// Chooses a component.

import { go } from "../core/design.js";
import { h } from "../core/dom.js";
/** @param {import("../messages.js").PlaceView} shown */
export const componentBar = (shown) =>
  h(
    "select",
    {
      id: "component",
      "aria-label": "Component",
      value: shown.place.component,
      onchange: (/** @type {any} */ event) => go({ component: event.target.value }),
    },
    shown.components.map(({ name }) => h("option", { key: name, value: name }, name)),
  );
