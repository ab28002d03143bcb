// The controls that ask for odds: a hand, and a condition that is built from lists or typed as a formula.

import { h } from "../core/dom.js";
import { change } from "../core/store.js";
import { ask, asked, builtFormula, isHand, MAX_HAND, stats } from "./state.js";

/** @import { Child } from "../core/dom.js" */
/** @import { ConditionField, StatsView } from "../messages.js" */
/** @import { Clause } from "./state.js" */
/** @typedef {{ target: HTMLInputElement }} Changed */

/** @type {Record<ConditionField["sort"], Record<string, string>>} */
const TESTS = {
  number: { "<=": "at most", "==": "exactly", ">=": "at least", "!=": "not" },
  word: { "==": "is", "!=": "is not" },
  list: { in: "has", "not in": "lacks" },
};

/** @type {(field: ConditionField) => Clause} */
const clauseFor = ({ formula, sort, values }) => ({
  field: formula,
  test: Object.keys(TESTS[sort])[0],
  value: values[0]?.formula ?? "",
});

/**
 * A value that the game no longer has stays on offer while it is chosen.
 * @type {(label: string, value: string, choices: string[][], choose: (value: string) => void) => Child}
 */
export function chooser(label, value, choices, choose) {
  const all = choices.some(([key]) => key === value) ? choices : [...choices, [value, value]];
  return h(
    "select",
    { "aria-label": label, value, onchange: (/** @type {Changed} */ { target }) => choose(target.value) },
    all.map(([key, words]) => h("option", { key, value: key }, words)),
  );
}

/** @type {(clause: Clause, at: number, fields: ConditionField[], list?: "clauses" | "among") => Child} */
function clauseView(clause, at, fields, list = "clauses") {
  const replace = (/** @type {Clause[]} */ ...others) => {
    const clauses = asked()[list] ?? [];
    ask({ [list]: [...clauses.slice(0, at), ...others, ...clauses.slice(at + 1)] });
  };
  const field = fields.find(({ formula }) => formula === clause.field);
  const names = fields.map(({ formula, label }) => [formula, label]);
  const values = (field?.values ?? []).map(({ formula, label }) => [formula, label]);
  const unit = field?.values[0]?.formula.endsWith("%") ? "%" : "";
  const number = {
    type: "number",
    step: "any",
    "aria-label": "Number",
    mounted: (/** @type {HTMLInputElement} */ box) => (box.value = clause.value.replace("%", "")),
    oninput: (/** @type {Changed} */ { target }) =>
      replace({ ...clause, value: target.value && `${target.valueAsNumber}${unit}` }),
  };
  return h(
    "li",
    { class: "clause", key: `${at} ${asked()[list]?.length}` },
    chooser("Column", clause.field, names, (chosen) =>
      replace(...fields.filter(({ formula }) => formula === chosen).map(clauseFor)),
    ),
    h("button", { class: "quiet", "aria-label": "Remove this condition", onclick: () => replace() }, "×"),
    chooser("Test", clause.test, Object.entries(field ? TESTS[field.sort] : {}), (test) =>
      replace({ ...clause, test }),
    ),
    field?.sort === "number"
      ? h("input", { ...number, key: clause.field })
      : chooser("Value", clause.value, values, (value) => replace({ ...clause, value })),
  );
}

/** @param {ConditionField[]} fields */
function builder(fields) {
  const { clauses, joiner } = asked();
  const unused = fields.find(({ formula }) => !clauses.some(({ field }) => field === formula)) ?? fields[0];
  const joiners = Object.entries({ and: "All of these", or: "Any of these" });
  return [
    clauses.length > 1 && chooser("Match", joiner, joiners, (chosen) => ask({ joiner: chosen })),
    h(
      "ul",
      {},
      clauses.map((clause, at) => clauseView(clause, at, fields)),
    ),
    unused && h("button", { onclick: () => ask({ clauses: [...clauses, clauseFor(unused)] }) }, "Add a condition"),
    h("button", { class: "link", onclick: () => ask({ formula: builtFormula() }) }, "Type a formula"),
  ];
}

/** The conditions that choose the deck, if it is not the whole component. @param {ConditionField[]} fields */
function deckChoice(fields) {
  const among = asked().among ?? [];
  const add = () => ask({ among: [...among, clauseFor(fields[0])] });
  const rows = among.map((clause, at) => clauseView(clause, at, fields, "among"));
  return h(
    "div",
    { id: "among" },
    among.length > 0 && [h("h2", { class: "heading" }, "Drawn only from"), h("ul", {}, rows)],
    h(
      "button",
      { class: "link", onclick: add },
      among.length ? "Narrow the deck further" : "Draw from part of the deck",
    ),
  );
}

/** @param {string} formula */
const formulaBox = (formula) => [
  h("textarea", {
    "aria-label": "Formula",
    placeholder: "cost <= 2 and 'Guard' in keywords",
    rows: 3,
    spellcheck: "false",
    value: formula,
    oninput: (/** @type {Changed} */ { target }) => ask({ formula: target.value }),
  }),
  h("button", { class: "link", onclick: () => ask({ formula: null }) }, "Choose from lists"),
];

/** @param {StatsView} shown */
export function oddsControls({ fields, rolls, oddsProblem }) {
  const { formula } = asked();
  const hand = h("input", {
    type: "text",
    inputmode: "numeric",
    value: stats.hand,
    "aria-invalid": !isHand(),
    oninput: (/** @type {Changed} */ { target }) => change(stats, { hand: target.value.trim() }),
  });
  const mistake = isHand() ? oddsProblem : `Give a whole number from 1 to ${MAX_HAND.toLocaleString("en")}.`;
  return h(
    "section",
    { id: "odds", key: `odds ${stats.component}` },
    h("h2", { class: "heading" }, "Odds"),
    h("label", {}, rolls ? "Dice rolled" : "Hand size", hand),
    formula === null ? builder(fields) : formulaBox(formula),
    !rolls && fields.length > 0 && deckChoice(fields),
    h("p", { class: "field-mistake", role: "status" }, mistake),
  );
}
