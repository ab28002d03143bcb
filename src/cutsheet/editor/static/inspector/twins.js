// Translations: below a value that holds words, there is a box for each of the game's other languages.

import { design } from "../core/design.js";
import { plainField } from "./slots.js";

/** @import { FieldView, LayerView, RuleView, ValueView } from "../messages.js" */
/** @typedef {{ path: string[], field: FieldView, value?: ValueView }} RuleTwin */

const names = new Intl.DisplayNames("en", { type: "language", fallback: "code" });

/** "French" for `fr`. @param {string} code */
export function languageName(code) {
  try {
    return names.of(code.replaceAll("_", "-")) ?? code;
  } catch {
    return code;
  }
}

/** " in French" for `fr`, and nothing for no code. */
export const inLanguage = (code = "") => code && ` in ${languageName(code)}`;

/** @param {string} code */
const plain = (code) => code.toLowerCase().replaceAll("-", "_");

/** Those among the `written` keys, and one for each other language of the game. @type {(key: { name: string, label: string }, written: string[]) => { name: string, label: string, tip: string }[]} */
export function twinKeys(key, written) {
  const start = `${key.name}_`;
  const codes = written.filter((name) => name.startsWith(start)).map((name) => name.slice(start.length));
  const offered = (design.shown?.game.languages ?? []).filter((code) => !codes.map(plain).includes(code));
  return [...new Set([...offered, ...codes])].sort().map((code) => ({
    name: start + code,
    label: `${key.label} in ${languageName(code)}`,
    tip: `What is printed in its place in ${languageName(code)}.`,
  }));
}

/** @type {(field: FieldView, values: Record<string, ValueView>) => FieldView[]} */
function twinsOf(field, values) {
  const written = Object.keys(values).filter((name) => !values[name].isStray);
  // Words from a column are translated in the table.
  const hasWords = field.control !== "picture" && (field.name in values ? !values[field.name].column : field.usual);
  return twinKeys(field, written).map((twin) => ({
    ...field,
    ...twin,
    control: field.control === "lines" ? "lines" : "text",
    usual: hasWords,
    required: false,
    default: "",
  }));
}

const LONE_FORMULA = /^\$([\w.]+|\{[^}]*\})$/;
const ROWS = plainField({ name: "table", label: "Rows", control: "lines" });

/** A table's own rows have no box, as its cells have. An empty twin shows them as its pattern. @param {LayerView} layer */
export function twinsOfRows({ values, cells }) {
  const lines = (cells ?? []).map((row) => row.map(({ text }) => text.replace(LONE_FORMULA, "")).join(" | "));
  const pattern = lines.map((line) => (line.startsWith(" |") ? `|${line} |` : line.replace(/( \| )+$/, "") || "|"));
  const tip = "A line for each row, with a | between its cells. An empty line skips a row.";
  return twinsOf(ROWS, values).map((field) => ({ ...field, tip, default: pattern.join("\n") }));
}

/** @type {(fields: FieldView[], values: Record<string, ValueView>) => FieldView[]} */
export const withTwins = (fields, values) =>
  fields.flatMap((field) => (field.translatable ? [field, ...twinsOf(field, values)] : field));

/** @param {string} text */
const holdsWords = (text) =>
  /\p{L}{2}/u.test(text.replace(/\$\{.*?\}/g, "")) && !/^(true|false|[\d.]+ ?\w{1,2})$/i.test(text);

/** A rule's twin stands beside it, or in the twin of a group that holds it. @param {RuleView[]} rules */
export function rulesWithTwins(rules) {
  const byPath = new Map(rules.map((rule) => [plain(rule.path.join(" ")), rule]));
  const placed = new Set();
  /** @type {(rule: RuleView, code: string) => RuleTwin[]} */
  const twinOf = ({ path, value }, code) => {
    if (!holdsWords(value.text)) return [];
    const paths = path.map((_, at) => path.map((name, index) => (index === at ? `${name}_${code}` : name))).reverse();
    const written = paths.map((each) => byPath.get(plain(each.join(" ")))).find(Boolean);
    placed.add(written);
    const language = languageName(code);
    const field = plainField({
      label: `${path.join(" › ")} in ${language}`,
      tip: `What is printed in its place in ${language}.`,
    });
    return [{ path: written?.path ?? paths[0], field, value: written?.value }];
  };
  const codes = design.shown?.game.languages ?? [];
  /** @param {RuleView} rule */
  const isTwin = ({ path }) => path.some((name) => codes.some((code) => plain(name).endsWith(`_${code}`)));
  const listed = rules.map((rule) => ({
    rule,
    twins: isTwin(rule) ? [] : codes.flatMap((code) => twinOf(rule, code)),
  }));
  return listed.filter(({ rule }) => !placed.has(rule));
}
