// The inspector: the keys of the selected node, of the component, or of the game. Its controls come from the schema.

import { $, $$, html, reconcile } from "../preview/static/dom.js";
import { showControl } from "./controls.js";
import { ask, askName, sentence } from "./dialogs.js";
import { startFraming } from "./framing.js";
import { partsOf } from "./parts.js";
import { edit, upload } from "./saving.js";
import { focus, known, onRedraw, redraw, selected } from "./state.js";

/** @import { Field, Layer, Value } from "./types.js" */
/** @import { Slot } from "./controls.js" */

/**
 * @typedef {object} Section
 * @property {string} key
 * @property {string} title
 * @property {Slot[]} slots
 * @property {string[]} [notes]
 * @property {boolean} [folded]
 * @property {Record<string, () => unknown>} [buttons]
 */

/** @type {(owner: string, slots: Slot[], title: string) => Section[]} */
function grouped(owner, slots, title) {
  const shown = slots.filter(({ field, value }) => value || field.group?.usual);
  /** @param {string} name */
  const inGroup = (name) => shown.filter(({ field }) => (field.group?.name ?? "") === name);
  return [
    { key: `${owner} own`, title, slots: inGroup("") },
    ...["Type", "Place"].map((name) => ({ key: `${owner} ${name}`, title: name, slots: inGroup(name) })),
    { key: `${owner} more`, title: "More", slots: slots.filter((slot) => !shown.includes(slot)), folded: true },
  ].filter(({ slots }, at) => slots.length || !at);
}

/** Keys that the schema lacks are mistakes. They are shown, so that they can be removed. @type {(fields: Field[], values: Record<string, Value>) => Field[]} */
const withStrays = (fields, values) => [
  ...fields,
  ...Object.keys(values).flatMap((name) =>
    fields.some((field) => field.name === name) ? [] : [{ name, control: "text" }],
  ),
];

/** @type {(layer: Layer) => Section[]} */
function nodeSections(layer) {
  const { component, side } = known.design.place;
  const owner = `${component} ${side} ${layer.address} ${layer.kind}`;
  const [width, height] = layer.boxes[0]?.box.slice(2).map((mm) => `${Number(mm.toFixed(1))}mm`) ?? [];
  /** @type {Record<string, string | undefined>} */
  const hints = { width, height };
  const slots = withStrays(known.schema.nodes[layer.kind]?.fields ?? [], layer.values).map((field) => {
    const [at, place] = [
      { layer: layer.address, key: field.name },
      { component, side },
    ];
    const target = () => ({ ...at, place: { ...focus.place, ...place, id: "" } });
    /** @type {Slot} */
    const slot = {
      key: field.name,
      field,
      value: layer.values[field.name],
      hint: hints[field.name] ?? field.hint,
      columns: true,
      set: (value) => edit("set-key", { ...target(), value }),
      upload: (file) => upload(file, target()),
    };
    return slot;
  });
  const [own, ...rest] = grouped(owner, slots, layer.kind || "Unknown node");
  const notes = [
    ...layer.problems.map(({ message, remedy }) => `⚠ ${sentence(message)} ${remedy ? sentence(remedy) : ""}`),
    layer.alias && `It is the alias *${layer.alias}, so a change shows wherever that is used.`,
    !layer.boxes.length && "It is not drawn for this row.",
    layer.where,
  ].filter((note) => typeof note === "string");
  return [{ ...own, notes, buttons: layer.framing ? { "Frame the picture": startFraming } : {} }, ...rest];
}

/** @type {(path: string[], field: Field, value: Value | undefined) => Slot} */
const gameSlot = (path, field, value) => ({
  key: path.join("."),
  field,
  value,
  hint: field.hint,
  set: (text) => edit("set-value", { path, value: text }),
});

/** @returns {Section[]} */
function componentSections() {
  const { component, place } = known.design;
  const path = ["components", place.component];
  const slots = withStrays(known.schema.components[component.kind] ?? [], component.values).map((field) => {
    const value = component.values[field.name];
    const slot = gameSlot([...path, field.name], field, value);
    /** @param {string | null} text */
    const replaceLayers = async (text) =>
      Boolean(await ask(`This takes the place of the layers of its ${field.name}.`, [["yes", "Replace them"]])) &&
      slot.set(text);
    return { ...slot, columns: ["face", "text"].includes(field.control), set: value?.nodes ? replaceLayers : slot.set };
  });
  const remove = () => edit("set-value", { path });
  const sections = grouped(place.component, slots, `${place.component} (${component.kind})`);
  return [
    ...sections,
    { key: `${place.component} end`, title: "", slots: [], buttons: { "Delete this component": remove } },
  ];
}

/** @type {(section: string, noun: string, taken: string[], value: string) => () => Promise<unknown>} */
const adding = (section, noun, taken, value) => async () => {
  const name = await askName(`Name the new ${noun}`, `${noun}${taken.length + 1}`);
  return name && edit("set-value", { path: [section, name], value, new: true });
};

/** @returns {Section[]} */
function gameSections() {
  const { values, rules, colors } = known.design.game;
  const own = known.schema.game.map((field) => ({
    ...gameSlot([field.name], field, values[field.name]),
    upload: (/** @type {File} */ file) => upload(file, { default: true }),
  }));
  const [first, ...rest] = grouped("game", own, "Game");
  const ruleSlots = rules.map(({ path, value }) => {
    const field = { name: path.join("."), control: /^-?[0-9.]+$/.test(value.text) ? "number" : "text" };
    return { ...gameSlot(["rules", ...path], field, value), removal: "Delete this rule" };
  });
  const colorSlots = Object.entries(colors).map(([name, value]) => ({
    ...gameSlot(["colors", name], { name, control: "color" }, value),
    removal: "Delete this colour",
  }));
  return [
    first,
    {
      key: "rules",
      title: "Rules",
      slots: ruleSlots,
      buttons: {
        "Add a rule": adding(
          "rules",
          "rule",
          ruleSlots.map(({ key }) => key),
          "1",
        ),
      },
    },
    {
      key: "colors",
      title: "Colours",
      slots: colorSlots,
      buttons: { "Add a colour": adding("colors", "colour", Object.keys(colors), "#8fb8c9") },
    },
    ...rest,
  ];
}

function showInspector() {
  const layer = selected();
  const panel = focus.panel === "node" && !layer ? "component" : focus.panel;
  for (const tab of $$("[data-panel]")) {
    tab.ariaPressed = `${tab.dataset.panel === panel}`;
    tab.toggleAttribute("disabled", tab.dataset.panel === "node" && !layer);
  }
  const sections =
    panel === "node" && layer ? nodeSections(layer) : panel === "game" ? gameSections() : componentSections();
  const locks = new Set(sections.flatMap(({ slots }) => slots.flatMap(({ value }) => value?.locked ?? [])));
  sections[0].notes = [...(sections[0].notes ?? []), ...[...locks].map(sentence)];
  /** @param {Section} section */
  const create = ({ folded }) =>
    html(
      folded ? "details" : "section",
      {},
      html(folded ? "summary" : "h2"),
      html("div", { class: "notes" }),
      html("div", { class: "fields" }),
      html("div", { class: "buttons" }),
    );
  reconcile(
    $("#panel"),
    sections,
    ({ key }) => key,
    create,
    (node, { title, slots, notes = [], buttons = {} }) => {
      node.children[0].textContent = title;
      $(".notes", node).replaceChildren(
        ...notes.map((note) => html("p", { class: note.startsWith("⚠") ? "fault" : "note" }, note)),
      );
      reconcile(
        $(".fields", node),
        slots.flatMap((slot) => [slot, ...partsOf(slot)]),
        ({ key }) => key,
        () => html("div", { class: "field" }),
        showControl,
      );
      reconcile(
        $(".buttons", node),
        Object.entries(buttons),
        ([label]) => label,
        ([label]) => html("button", {}, label),
        (button, [, run]) => {
          button.onclick = run;
        },
      );
    },
  );
}

for (const tab of $$("[data-panel]")) {
  tab.onclick = () => {
    focus.panel = tab.dataset.panel ?? "node";
    redraw();
  };
}
onRedraw(() => {
  // A key that gets a value moves up out of More, and the keyboard goes with it.
  const active = $("#panel :focus");
  showInspector();
  if (active && !active.isConnected && !$("#panel :focus"))
    $(`#panel [aria-label="${CSS.escape(active.ariaLabel ?? "")}"]`)?.focus();
});
