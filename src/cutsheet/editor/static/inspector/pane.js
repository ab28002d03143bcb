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

/** Opens and focuses that control of the selected layer. @param {string} key */
export const revealKey = (key) => focusField(key);

/** The same for a setting of the component or the game, by its path from the top of the game. @param {string[]} path */
export const revealSetting = (path) => focusField(path.join(" "));

/** @param {string} name */
function focusField(name) {
  const control = document.querySelector(`#inspector [data-field="${CSS.escape(name)}"] input`);
  if (control instanceof HTMLElement) control.focus();
}
