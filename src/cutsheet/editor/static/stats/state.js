// What the Stats view asks, and the server's answer. Nothing is asked while another view is open.

import { call, welcome } from "../core/connection.js";
import { design } from "../core/design.js";
import { change, slice } from "../core/store.js";
import { view } from "../core/view.js";
import { whole } from "../core/whole.js";
import { keepFresh } from "../printing/fresh.js";

/** @import { StatsView } from "../messages.js" */
/** @typedef {{ field: string, test: string, value: string }} Clause the field and the value are parts of a formula */
/** @typedef {{ clauses: Clause[], joiner: string, formula: string | null, among?: Clause[] }} Asked a typed formula replaces the clauses, and `among` chooses the deck */

export const MORE_CARDS = 48;
export const MAX_HAND = 1000;
/** @type {Asked} */
const NOTHING = { clauses: [], joiner: "and", formula: null };
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export const stats = slice(
  "stats",
  {
    component: "",
    since: "",
    hand: "5",
    /** @type {Record<string, Asked>} by component */
    asked: {},
    picked: { chart: "", bar: "", most: 0 },
    dark: darkScheme.matches,
    /** @type {StatsView | null} the last that could be counted */
    shown: null,
    obstacle: "",
    /** what it was last fetched for */
    fetched: "",
  },
  ["component", "since", "hand", "asked"],
);
darkScheme.addEventListener("change", () => change(stats, { dark: darkScheme.matches }));

export const asked = () => (Object.hasOwn(stats.asked, stats.component) ? stats.asked[stats.component] : NOTHING);

/** @param {Partial<Asked>} values */
export const ask = (values) =>
  change(stats, { asked: { ...stats.asked, [stats.component]: { ...asked(), ...values } } });

export const pickBar = (chart = "", bar = "", most = MORE_CARDS) => change(stats, { picked: { chart, bar, most } });

/** The condition that the controls make. A clause that lacks its number is left out. */
export function builtFormula(clauses = asked().clauses, joiner = asked().joiner) {
  const parts = clauses.flatMap(({ field, test, value }) => {
    if (!value) return [];
    return test.endsWith("in") ? `${value} ${test} ${field}` : `${field} ${test} ${value}`;
  });
  return parts.join(` ${joiner} `);
}

export const isHand = () => /^\d+$/.test(stats.hand) && Number(stats.hand) >= 1 && Number(stats.hand) <= MAX_HAND;

/** As the options of `cutsheet stats`. */
export const question = () => ({
  since: stats.since,
  where: isHand() ? (asked().formula ?? builtFormula()) : "",
  among: builtFormula(asked().among ?? [], "and"),
  hand: isHand() ? Number(stats.hand) : 1,
});

const look = () => ({ ...question(), ...stats.picked, component: stats.component, dark: stats.dark });

function wanted() {
  const version = (welcome.editing ? design : whole).held?.view.version;
  return view.name === "stats" && version ? JSON.stringify([version, look()]) : null;
}

export const isFresh = () => stats.fetched === wanted();

keepFresh(wanted, async (fetched) => {
  const sent = look();
  const shown = await call("stats", sent);
  if (shown.obstacle) return change(stats, { obstacle: shown.obstacle, fetched });
  const component = stats.component === sent.component ? shown.component : stats.component;
  change(stats, { shown, component, obstacle: "", fetched });
});
