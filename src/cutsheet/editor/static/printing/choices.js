// What the user has chosen in Print and Export. The server remembers it for each game.

import { call, welcome } from "../core/connection.js";
import { link } from "../core/link.js";
import { change, slice } from "../core/store.js";
import { keepFresh } from "./fresh.js";

/** @import { ExportChoices, PrintChoices, PrintField } from "../messages.js" */

export const chosen = slice("chosen", {
  /** @type {PrintField[] | null} null until the server has told what it remembers */
  fields: welcome.editing ? null : [],
  /** @type {Required<PrintChoices>} */
  printing: { changed: false, options: {}, reprint: {} },
  /** @type {Required<ExportChoices>} */
  export: { target: "", address: "", language: "" },
  /** @type {Record<string, string | undefined>} by the id of its box, text that has not been entered yet */
  typed: {},
});

/** @type {Promise<unknown>} */
let remembering = Promise.resolve();

/** @param {Partial<Pick<typeof chosen, "printing" | "export">>} values */
export function choose(values) {
  change(chosen, values);
  // One at a time, so that the last is the one that is kept. The link tells of a lost connection.
  remembering = remembering
    .then(() => call("remember", { printing: chosen.printing, export: chosen.export }))
    .catch(() => {});
}

/**
 * The props of a box whose text counts on Enter and on leaving it. Esc takes the typing back.
 * @type {(id: string, value: string, enter: (text: string) => void) => import("../core/dom.js").Props}
 */
export function settingBox(id, value, enter) {
  const type = (/** @type {string | undefined} */ text) => change(chosen, { typed: { ...chosen.typed, [id]: text } });
  const commit = () => {
    const text = chosen.typed[id];
    if (text === undefined) return;
    type(undefined);
    enter(text.trim());
  };
  return {
    id,
    type: "text",
    spellcheck: "false",
    value: chosen.typed[id] ?? value,
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => type(target.value),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
      key === "Enter" ? commit() : key === "Escape" && type(undefined),
    onblur: commit,
  };
}

// It is asked again after a restart, which may have been given other options.
keepFresh(
  () => (welcome.editing && welcome.game && !link.lost ? "connected" : null),
  async () => {
    const { fields, choices } = await call("print_form", {});
    const [printing, exporting] = [choices.printing, choices.export];
    change(chosen, {
      fields,
      printing: { ...chosen.printing, ...printing },
      export: { ...chosen.export, ...exporting },
    });
  },
);
