// The Component tab: the size, shape, count and other keys of the component that is open.

import { h } from "../core/dom.js";
import { schema } from "./schema.js";
import { sections, strayFields } from "./sections.js";
import { settingSlot } from "./slots.js";
import { withTwins } from "./twins.js";

/** @param {import("../messages.js").PlaceView} shown */
export function componentTab({ component, place, table }) {
  const [kind, name] = [schema.components[component.kind], place.component ?? ""];
  const slots = [...withTwins(kind?.fields ?? [], component.values), ...strayFields(component.values)].map((field) => ({
    ...settingSlot(["components", name, field.name], field, component.values[field.name]),
    ...(field.name === "title" && { hint: name }),
    takesColumns: Boolean(table) && !field.translatable && ["face", "text", "choice"].includes(field.control),
  }));
  return [
    h("div", { class: "subject" }, h("h2", {}, name), h("span", { class: "note" }, kind?.label)),
    sections("component", slots, kind?.label ?? "Component"),
  ];
}
