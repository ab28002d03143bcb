// Beside the table: its settings, or those of the selected pile, and the list of all that is placed.

import { clamp, newId, plural } from "../core/common.js";
import { h } from "../core/dom.js";
import { submit } from "../core/queue.js";
import { change } from "../core/store.js";
import { textBox } from "../core/typing.js";
import { twinKeys } from "../inspector/twins.js";
import { placing } from "./dragging.js";
import { boxId, choose, chosenPile, hasEntry, setup, whole } from "./state.js";

/** @import { Edit, PileView, SetupEntryView, SetupKeyView, SetupView } from "../messages.js" */

const MOST_HANDS = 10;
const GAP = 8;
const USUAL = ["piece", "count", "x", "y", "arrange", "label"];
const OF_GROUPS = ["x", "y", "rotate", "label", "mark", "if", "for", "as"];
const BY_BUTTON = ["side", "shuffle", "locked", "rotate"];
/** @type {Record<string, string>} */
const CHOICES = {
  pile: "One pile",
  piles: "A pile for each design",
  row: "Side by side",
  column: "In a column",
  wide: "Across the page",
  true: "Yes",
  false: "No",
};

/** @type {(entry: string, key: string, value: string) => Edit} */
const setting = (entry, key, value) => ({ edit: "SetSetupKey", entry, key, value });

/** @type {(entry: string, key: SetupKeyView, value: string, options?: string[][]) => ReturnType<typeof h>} */
function field(entry, { name, label, tip, choices }, value, options) {
  const listed =
    options ?? (choices.length ? [["", "Automatic"], ...choices.map((each) => [each, CHOICES[each]])] : []);
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    submit(setting(entry, name, target.value));
  const edit = (/** @type {string} */ text) => setting(entry, name, text);
  const control = listed.some(([each]) => each === value)
    ? h(
        "select",
        { value, onchange },
        listed.map(([each, words]) => h("option", { value: each }, words)),
      )
    : h("input", { type: "text", id: boxId(entry, name), ...textBox({ key: boxId(entry, name), label, value, edit }) });
  return h("label", { key: `${entry} ${name}`, class: "setup-field", title: tip }, h("span", {}, label), control);
}

/** @param {SetupView} table */
function tableSettings({ tableKeys, values, hands, surface }) {
  const counts = Array.from({ length: MOST_HANDS + 1 }, (_, count) => [`${count}`, count ? `${count}` : "None"]);
  /** @type {Record<string, string>} */
  const shown = { size: `${surface?.[2]}mm x ${surface?.[3]}mm`, hands: `${hands.length}`, ...values };
  return [
    h("h2", { class: "heading" }, "Table"),
    tableKeys.map((key) => field("", key, shown[key.name] ?? "", key.name === "hands" ? counts : undefined)),
    h(
      "p",
      { class: "note" },
      "Drag piles on to the table or into a hand, and off it again. Drag its corner to resize it.",
    ),
  ];
}

/** @param {PileView} pile */
function buttons(pile) {
  const [{ step, side, shuffle, locked, hand, isDie }, all] = [pile, whole(pile)];
  const copy = () => submit({ edit: "CopyPile", ...all, ids: pile.parts.map(() => newId()) });
  /** @type {(words: string, edit: Edit, props?: object) => ReturnType<typeof h>} */
  const button = (words, edit, props) => h("button", { onclick: () => submit(edit), ...props }, words);
  return h(
    "div",
    { class: "bar" },
    !hand && button("Turn left", { edit: "TurnPile", ...all, by: -step }, { title: `By ${step}°` }),
    !hand && button("Turn right", { edit: "TurnPile", ...all, by: step }, { title: `By ${step}°` }),
    button(isDie ? "Next face" : "Flip", { edit: "TogglePile", ...all, key: "side" }, { title: `Showing: ${side}` }),
    !isDie && button("Shuffled", { edit: "TogglePile", ...all, key: "shuffle" }, { "aria-pressed": shuffle }),
    !hand && button("Locked", { edit: "TogglePile", ...all, key: "locked" }, { "aria-pressed": locked }),
    !hand && button("On top", { edit: "RaisePile", ...all }, { title: "Lays it over the other piles" }),
    !hand && h("button", { onclick: copy, title: "Lays a second pile like it, as for another player" }, "Copy"),
  );
}

/** What several entries have put in one pile. @type {(pile: PileView, table: SetupView) => import("../core/dom.js").Child} */
function partsOf({ id, parts, x, box }, { surface, entries }) {
  const dx = Math.ceil(box[2] + GAP) * (2 * x < (surface?.[2] ?? 0) ? 1 : -1);
  const rows = parts.map(({ entry, mover, name, count }) => {
    const props = { "aria-pressed": entry === setup.entry, onclick: () => choose(entry, id) };
    const { label, where } = entries.find((each) => each.id === entry)?.values ?? {};
    const takeOut = () => submit({ edit: "MovePile", entry, dx, dy: 0 }).then(() => choose(entry));
    return h(
      "div",
      { class: "bar" },
      h("button", props, `${label && !label.includes("$") ? label : name} × ${count}`, where && `, where ${where}`),
      mover === entry && h("button", { onclick: takeOut }, "Take out"),
    );
  });
  return parts.length > 1 && rows;
}

/** A number with steps, and the button that takes so many. @type {(words: string, most: number, act: (count: number) => unknown) => import("../core/dom.js").Child} */
function taking(words, most, act) {
  const count = clamp(setup.splitting, 1, most);
  /** @type {(sign: string, label: string, to: number) => ReturnType<typeof h>} */
  const step = (sign, label, to) =>
    h(
      "button",
      { "aria-label": label, disabled: to < 1 || to > most, onclick: () => change(setup, { splitting: to }) },
      sign,
    );
  const take = h("button", { onclick: () => act(count) }, words.replace("#", `${count}`));
  return (
    most > 0 && h("div", { class: "group" }, step("−", "One fewer", count - 1), take, step("+", "One more", count + 1))
  );
}

/** @type {(pile: PileView, table: SetupView) => import("../core/dom.js").Child} */
function spareSettings(spare, { surface, piles }) {
  const [{ design }, designs] = [setup, Object.keys(spare.designs)];
  const pile = designs.includes(design)
    ? { ...spare, piece: design, count: spare.designs[design], isPart: true }
    : spare;
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => change(setup, { design: target.value });
  const options = ["", ...designs].map((each) => h("option", { value: each }, each.split("/")[1] ?? "Any"));
  const put = (/** @type {number} */ count) => {
    let [x, y] = [2, 3].map((axis) => Math.round((surface?.[axis] ?? 0) / 2));
    while (piles.some((other) => other.like && Math.hypot(other.x - x, other.y - y) < 1)) x += GAP; // or they would join
    const edit = placing(pile, x, y, count);
    choose(edit.id);
    submit(edit);
  };
  return [
    h("p", { class: "note" }, `${plural(pile.count, "copy", "copies")}, beside the table.`),
    designs.length > 0 &&
      h("label", { class: "setup-field" }, h("span", {}, "Design"), h("select", { value: design, onchange }, options)),
    h("div", { class: "bar" }, h("button", { onclick: () => put(pile.count) }, "Put on the table")),
    taking("Put # on the table", pile.count - 1, put),
  ];
}

/** @type {(written: SetupEntryView, pile: PileView | undefined, table: SetupView) => import("../core/dom.js").Child} */
function entrySettings({ id, values }, pile, table) {
  const { entryKeys, piles } = table;
  const isGroup = !("piece" in values);
  /** @param {SetupKeyView} key */
  const twins = (key) =>
    (key.translatable ? twinKeys(key, Object.keys(values)) : []).filter(
      ({ name }) => key.name in values || name in values,
    );
  const known = entryKeys
    .filter(({ name }) => name in values || !isGroup || OF_GROUPS.includes(name))
    .flatMap((key) => [key, ...twins(key).map((twin) => ({ ...key, ...twin }))]);
  const others = Object.keys(values).filter((name) => !known.some((key) => key.name === name));
  const keys = [...known, ...others.map((name) => ({ name, label: name, tip: "", choices: [], translatable: false }))];
  /** @param {SetupKeyView} key */
  const isUsual = ({ name }) =>
    name in values
      ? !(pile && BY_BUTTON.includes(name)) || values[name].includes("$")
      : USUAL.includes(name.split("_")[0]) && !("hand" in values && "xy".includes(name));
  const fields = (/** @type {SetupKeyView[]} */ some) => some.map((key) => field(id, key, values[key.name] ?? ""));
  const split = (/** @type {number} */ count) => {
    const made = newId();
    submit({ edit: "SplitPile", entry: id, id: made, piece: pile?.piece ?? "", count }).then(
      ({ how }) => how === "saved" && choose(made),
    );
  };
  const isAlone = piles.filter((each) => hasEntry(each, id)).length === 1;
  const copies = pile?.parts.find(({ entry }) => entry === id)?.count ?? 0;
  return [
    pile && buttons(pile),
    pile && partsOf(pile, table),
    pile && !pile.hand && taking("Split off #", copies - Number(isAlone), split),
    fields(keys.filter(isUsual)),
    h("details", {}, h("summary", {}, "More"), fields(keys.filter((key) => !isUsual(key)))),
    h(
      "div",
      { class: "bar" },
      h("button", { onclick: () => submit({ edit: "RemovePile", entry: id }) }, "Take off the table"),
    ),
  ];
}

/** @param {SetupView} table */
function listing({ entries, piles }) {
  const names = new Map(piles.flatMap(({ parts }) => parts).map(({ entry, name }) => [entry, name]));
  const rows = entries.map(({ id, name: titled, depth, values: { piece, label, count, hand, where } }) => {
    const name = piece?.includes("$") ? names.get(id) && `${names.get(id)}…` : titled || undefined;
    const props = { class: "quiet", "aria-pressed": id === setup.entry, onclick: () => choose(id) };
    const words = [
      (label?.includes("$") ? name : label) || (name ?? piece ?? label ?? "Group"),
      count && !count.includes("$") && ` × ${count}`,
      where && !label && `, where ${where}`,
      hand && (hand === "each" ? ", in each hand" : ", in a hand"),
    ];
    return h("li", { key: id, style: { "padding-left": `${depth * 0.8}rem` } }, h("button", props, words));
  });
  return rows.length > 0 && [h("h2", { class: "heading" }, "On the table"), h("ul", {}, rows)];
}

/** @param {SetupView} table */
export function panel(table) {
  if (!table.surface && !table.entries.length && !table.values.size) {
    return [
      h("h2", { class: "heading" }, "Set-up"),
      h("p", {}, "Lay out the table once, for the diagram in your rulebook and for playing online."),
      h("button", { class: "primary", onclick: () => submit({ edit: "StartSetup" }) }, "Start a set-up"),
    ];
  }
  const [pile, written] = [chosenPile(), table.entries.find(({ id }) => id === setup.entry)];
  const own = written ? entrySettings(written, pile, table) : pile && !pile.entry && spareSettings(pile, table);
  const title = pile?.name ?? (written?.name || written?.values.label || "Group");
  return [own ? [h("h2", { class: "heading" }, title), own] : null, tableSettings(table), listing(table)];
}
