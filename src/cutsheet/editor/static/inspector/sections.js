// Sorts values into sections. Each shows its usual keys and those that are set, and has the rest under More.

import { h } from "../core/dom.js";
import { typing } from "../core/typing.js";
import { fieldViews } from "./field.js";
import { schema } from "./schema.js";
import { plainField } from "./slots.js";
import { include, inspector } from "./state.js";

/** @import { FieldView, ValueView } from "../messages.js" */
/** @import { Child } from "../core/dom.js" */
/** @import { Slot } from "./slots.js" */

/** Keys that do not exist are mistakes. They are shown, so that they can be removed. @type {(values: Record<string, ValueView>) => FieldView[]} */
export const strayFields = (values) =>
  Object.keys(values).flatMap((name) => (values[name].isStray ? plainField({ name, label: name }) : []));

/** @type {(title: string, action: Child, ...content: Child[]) => Child} */
export const section = (title, action, ...content) =>
  h(
    "section",
    { key: title, "aria-label": title },
    h("div", { class: "title" }, h("h3", { class: "heading" }, title), action),
    content,
  );

/** `owner` names them among those that are open, and `first` is the first one's title. @type {(owner: string, slots: Slot[], first: string) => Child[]} */
export function sections(owner, slots, first) {
  return schema.sections.map((name) => {
    const [title, id] = [name || first, `${owner} ${name}`];
    const all = slots.filter(({ field }) => field.section === name);
    const [usual, rare] = [all.filter(({ field }) => field.usual), all.filter(({ field }) => !field.usual)];
    const isWanted = rare.some((slot) => slot.name === inspector.revealing && !slot.isSet);
    const isOpen = isWanted || inspector.open.includes(id);
    // One that has a value keeps its place among the others, so that it does not move as it gets or loses it.
    const shown = [...usual, ...rare.filter((slot) => isOpen || slot.isSet || slot.key in typing.texts)];
    const more = h(
      "button",
      {
        class: "more quiet",
        "aria-label": `More of ${title}`,
        "aria-expanded": isOpen,
        onclick: () => include("open", id, !isOpen),
        drawn: () => isWanted && !inspector.open.includes(id) && include("open", id, true),
      },
      isOpen ? "Less" : "More",
    );
    const hasMore = rare.some(({ isSet }) => !isSet);
    return all.length > 0 && section(title, hasMore && more, h("div", { class: "fields" }, fieldViews(shown)));
  });
}
