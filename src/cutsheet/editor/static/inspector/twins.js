// Translations: below a value that holds words, there is a box for each of the game's other languages.

import { design } from "../core/design.js";
import { plainField } from "./slots.js";

/** @import { FieldView, ValueView } from "../messages.js" */

const names = new Intl.DisplayNames("en", { type: "language", fallback: "code" });

/** "French" for `fr`. @param {string} code */
export function languageName(code) {
  try {
    return names.of(code.replaceAll("_", "-")) ?? code;
  } catch {
    return code;
  }
}

/** @param {string} code */
const plain = (code) => code.toLowerCase().replaceAll("-", "_");

/** @type {(field: FieldView, values: Record<string, ValueView>) => FieldView[]} */
function twinsOf(field, values) {
  const start = `${field.name}_`;
  const written = Object.keys(values).filter((name) => name.startsWith(start) && !values[name].isStray);
  const codes = written.map((name) => name.slice(start.length));
  const offered = (design.shown?.game.languages ?? []).filter((code) => !codes.map(plain).includes(code));
  // Words from a column are translated in the table.
  const hasWords = field.control !== "picture" && (field.name in values ? !values[field.name].column : field.usual);
  return [...new Set([...offered, ...codes])].sort().map((code) => ({
    ...field,
    name: start + code,
    label: `${field.label} in ${languageName(code)}`,
    tip: `What is printed in its place in ${languageName(code)}.`,
    control: field.control === "lines" ? "lines" : "text",
    usual: hasWords,
    required: false,
    default: "",
  }));
}

const ROWS = plainField({ name: "table", label: "Rows", control: "lines" });

/** A table's own rows have no box, as its cells have. @param {Record<string, ValueView>} values */
export const twinsOfRows = (values) =>
  twinsOf(ROWS, values).map((field) => ({ ...field, tip: "A line for each row, with a | between its cells." }));

/** @type {(fields: FieldView[], values: Record<string, ValueView>) => FieldView[]} */
export const withTwins = (fields, values) =>
  fields.flatMap((field) => (field.translatable ? [field, ...twinsOf(field, values)] : field));
