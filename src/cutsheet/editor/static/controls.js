// One labelled control for one value, chosen by the kind of value that its key takes.

import { $, html } from "../preview/static/dom.js";
import { menu, toast } from "./dialogs.js";
import { chooseArt, chooseColor, chooseFile, library, paintOf, swatch } from "./pickers.js";
import { track } from "./pointer.js";
import { allLayers, known } from "./state.js";

/** @import { Field, Value } from "./types.js" */
/** @import { MenuItem } from "./dialogs.js" */

/**
 * @typedef {object} Slot where a value lives
 * @property {string} key names it among all that the inspector can show
 * @property {Field} field
 * @property {Value | undefined} value
 * @property {(text: string | null) => Promise<boolean>} set null removes the key
 * @property {(file: File) => unknown} [upload]
 * @property {boolean} [columns] whether it may come from a column
 * @property {string} [hint] what it comes to while it is not set
 * @property {boolean} [isPart]
 * @property {string} [removal] what removing it is called
 */

const FINE = ["opacity", "tracking", "line-height", "zoom"]; // these go in small steps
const NUMBER = /^([-+]?[0-9]*\.?[0-9]+) ?([a-z%]*)$/;

/** @param {string | undefined} text */
const isFormula = (text) => /\$[{\p{L}_]/u.test(text ?? "");

/** @type {(field: Field, text: string) => string} */
const withUnit = (field, text) =>
  field.control === "length" && NUMBER.exec(text)?.[2] === "" && Number(text) ? text + field.unit : text;

/** The number in the text, so many steps on. @type {(field: Field, text: string, steps: number) => string | null} */
function stepped(field, text, steps) {
  const [, digits, unit] = NUMBER.exec(text || "0") ?? [];
  const step =
    { in: 0.02, cm: 0.05, mm: 0.5 }[unit || (field.control === "length" ? `${field.unit}` : "")] ??
    (digits?.includes(".") || (!unit && FINE.includes(field.name)) ? 0.05 : 1);
  return digits === undefined ? null : withUnit(field, `${Number((Number(digits) + steps * step).toFixed(3))}${unit}`);
}

/** @param {Slot} slot */
function textBox({ field, value, set, hint = "" }) {
  const text = value?.text ?? "";
  const many = field.control === "lines" || text.includes("\n");
  const placeholder = value?.nodes ? "its layers" : typeof field.default === "string" ? field.default : hint;
  const attributes = { "aria-label": field.name, placeholder, disabled: Boolean(value?.locked), spellcheck: `${many}` };
  const box = many ? html("textarea", { ...attributes, rows: 2 }) : html("input", { ...attributes, type: "text" });
  box.defaultValue = text;
  box.classList.toggle("formula", isFormula(text));
  let sent = text;
  const commit = async () => {
    const typed = many ? box.value : withUnit(field, box.value.trim());
    if (typed === sent || box.dataset.outdated) return;
    sent = typed;
    box.dataset.sent = box.value;
    if (!(await set(typed || field.required ? typed : null))) [box.value, sent] = [text, text];
  };
  box.onchange = box.onblur = commit;
  box.onkeydown = (event) => {
    const steps = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const next = steps && !many && stepped(field, box.value || hint, steps * (event.shiftKey ? 10 : 1));
    if (next) box.value = next;
    if (event.key === "Escape") box.value = text;
    if (!next && (event.key !== "Enter" || event.shiftKey)) return;
    event.preventDefault();
    commit();
  };
  return box;
}

/** @type {(slot: Slot, options: string[], extra?: Record<string, () => unknown>) => HTMLElement} */
function dropDown({ field, value, set }, options, extra = {}) {
  const text = value?.text ?? "";
  const unset = new Option(typeof field.default === "string" ? `(${field.default})` : "", "");
  const listed = [...new Set([...options, text])]
    .filter(Boolean)
    .map((name) => new Option(name, name, name === text, name === text));
  const select = html(
    "select",
    { "aria-label": field.name, disabled: Boolean(value?.locked) },
    !field.required && unset,
    ...listed,
  );
  select.append(...Object.keys(extra).map((label) => new Option(label)));
  select.onchange = async () => {
    const chosen = select.value;
    if (chosen in extra) extra[chosen]();
    if (chosen in extra || !(await set(chosen || null))) select.value = text;
  };
  return select;
}

/** @param {Slot} slot */
function tickBox({ field, value, set }) {
  const checked = value ? !/^(false|no|none|0|)$/i.test(value.text) : field.default === true;
  const box = html("input", { type: "checkbox", "aria-label": field.name, checked, disabled: Boolean(value?.locked) });
  box.onchange = async () => {
    if (!(await set((box.checked && field.sample) || `${box.checked}`))) box.checked = checked;
  };
  return box;
}

/** @type {(label: string, onclick: (button: HTMLElement) => unknown) => HTMLElement} */
const chooser = (label, onclick) =>
  html(
    "button",
    { class: "chooser", "aria-label": label, title: label, onclick: ({ currentTarget }) => onclick(currentTarget) },
    "▾",
  );

/** @type {(slot: Slot, names: () => string[] | Promise<string[]>) => HTMLElement[]} */
const suggesting = (slot, names) => [
  textBox(slot),
  chooser(`Choose ${slot.field.name}`, async (button) =>
    menu(
      button,
      (await names()).map((label) => ({ label, run: () => slot.set(label) })),
    ),
  ),
];

/** @param {Slot} slot */
function inputs(slot) {
  const { field, value, set, upload = () => {} } = slot;
  const { game } = known.design;
  const label = `Choose ${field.name}`;
  switch (field.control) {
    case "color":
      return [
        swatch(paintOf(value), label, ({ target }) => chooseColor(target, value, set, field.gradient)),
        textBox(slot),
      ];
    case "picture":
    case "icon":
      return [
        textBox(slot),
        chooser(label, (button) => chooseArt(button, field.control === "icon" ? "icon" : "image", set, upload)),
      ];
    case "face":
      return suggesting(slot, async () => {
        const { templates, pictures } = await library();
        return [...game.templates, ...templates, ...pictures];
      });
    case "style":
      return suggesting(slot, () => game.styles);
    case "box":
      return suggesting(slot, () => [
        "bleed",
        "trim",
        "safe",
        ...allLayers().flatMap(({ values }) => values.id?.text ?? []),
      ]);
  }
  if (isFormula(value?.text) && !value?.parts) return [textBox(slot)];
  if (field.control === "font")
    return [dropDown(slot, game.fonts, { "Add a font…": () => chooseFile("font", upload) })];
  if (field.control === "choice") return [dropDown(slot, field.options ?? [])];
  if (field.control === "flag") return [tickBox(slot)];
  return field.options?.length ? suggesting(slot, () => field.options ?? []) : [textBox(slot)];
}

/** What else can give the value. @type {(slot: Slot) => MenuItem[]} */
function sources({ field, value, set, columns: takesColumns, removal = "Reset" }) {
  const { table, game } = known.design;
  const row = table?.rows[known.design.place.row];
  const columns = (takesColumns ? (table?.columns ?? []) : []).map(({ name }, at) => ({
    label: name,
    hint: row?.cells[at],
    run: () => set(/^[\p{L}_]/u.test(name) ? `$${name}` : `\${row['${name}']}`),
  }));
  const rules = game.rules.map(({ path, value }) => ({
    label: path.join("."),
    hint: value.result ?? value.text,
    run: () => set(withFormulaUnit(field, value.result ?? value.text, `\${rules${path.map(ruleStep).join("")}}`)),
  }));
  return [
    { label: removal, disabled: !value?.own || field.required, run: () => set(null) },
    ...(columns.length ? ["Take it from a column", ...columns] : []),
    ...(rules.length ? ["Take it from a rule", ...rules] : []),
  ];
}

/** @param {string} name */
const ruleStep = (name) => (/^[\p{L}_][\p{L}\d_]*$/u.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`);

/** @type {(field: Field, sample: string, formula: string) => string} */
const withFormulaUnit = (field, sample, formula) => formula + withUnit(field, sample).slice(sample.length);

/** Dragging a number's label changes it. @type {(press: PointerEvent, slot: Slot, box: HTMLInputElement) => void} */
function scrub(press, { field, value, set, hint = "" }, box) {
  const text = value?.text ?? "";
  /** @param {PointerEvent} event */
  const move = (event) => {
    box.value = stepped(field, text || hint, Math.round((event.clientX - press.clientX) / 6)) ?? text;
  };
  track(press, move, async (how) => {
    if (how !== "drag" || box.value === text || !(await set(box.value))) box.value = text;
  });
}

/** @param {Slot} slot */
function build(slot) {
  const { field, value } = slot;
  const [label, parts] = [html("label", { title: field.doc }, field.name), inputs(slot)];
  const box = parts.find((part) => part.matches("input, textarea, select"));
  label.onclick = () => box?.focus();
  if (box instanceof HTMLInputElement && ["length", "number"].includes(field.control) && !value?.locked) {
    label.className = "scrub";
    label.onpointerdown = (press) => scrub(press, slot, box);
  }
  const about = `Source of ${field.name}`;
  const more = html(
    "button",
    { class: "source quiet", "aria-label": about, title: "Take it from a column or a rule, or reset it" },
    "⋯",
  );
  more.onclick = () => menu(more, sources(slot));
  const notes = [value?.result && `= ${value.result}`, value?.from && `From ${value.from}, ${value.where}`];
  const note = notes.filter(Boolean).join(" · ");
  return [
    label,
    html("div", { class: "inputs", title: value?.locked ?? value?.where }, ...parts),
    more,
    note && html("p", { class: "note" }, note),
  ];
}

/** @type {WeakMap<HTMLElement, Slot>} a part that stays on screen must keep its siblings' latest values */
const latest = new WeakMap();

/**
 * Fills a field's row. One that is unchanged is left alone, and so is what the user is typing there.
 * @param {HTMLElement} row
 * @param {Slot} slot
 */
export function showControl(row, slot) {
  const signature = JSON.stringify([slot.value, slot.hint, slot.field.control === "font" && known.design.game.fonts]);
  latest.set(row, slot);
  if (row.dataset.signature === signature) return;
  const active = /** @type {HTMLInputElement | null} */ (
    row.contains(document.activeElement) ? document.activeElement : null
  );
  const isText = active?.matches("textarea, input[type=text]");
  const typing = active && isText && active.value !== (active.dataset.sent ?? active.defaultValue);
  const untouched = active?.defaultValue === (slot.value?.text ?? "") || active?.dataset.sent !== undefined;
  if (typing && untouched) return;
  if (typing) toast(`${slot.field.name} was changed elsewhere while you typed “${active.value}”.`, true);
  if (active) active.dataset.outdated = "yes";
  row.dataset.signature = signature;
  row.classList.toggle("part", Boolean(slot.isPart));
  row.classList.toggle("inherited", Boolean(slot.value?.from));
  row.replaceChildren(
    ...build({ ...slot, set: (text) => (latest.get(row) ?? slot).set(text) }).filter((part) => part instanceof Node),
  );
  if (active) $(`[aria-label="${CSS.escape(active.ariaLabel ?? "")}"]`, row)?.focus();
}
