// A value with parts, such as a gradient or a shadow, gets a control for each part.

/** @import { Slot } from "./controls.js" */
/** @import { Field } from "./types.js" */

/** As YAML on one line. @type {(data: any) => string} */
export function asText(data) {
  if (Array.isArray(data)) return `[${data.map(asText).join(", ")}]`;
  if (typeof data === "string") return /^-?\w[\w .%-]*$/.test(data) ? data : JSON.stringify(data);
  return `{${Object.entries(data)
    .map(([key, part]) => `${asText(key)}: ${asText(part)}`)
    .join(", ")}}`;
}

/** @param {Slot} slot */
export function partsOf({ key, field, value, set }) {
  const data = value?.parts;
  if (!data) return [];
  /** @type {(part: Field, text: unknown, changed: (text: string | null) => object, more?: Partial<Slot>) => Slot} */
  const slot = (part, text, changed, more = {}) => ({
    key: `${key} ${part.name}`,
    field: { unit: "mm", ...part },
    value: text === undefined ? undefined : { text: typeof text === "string" ? text : asText(text), own: true },
    columns: true,
    isPart: true,
    set: (to) => set(asText(changed(to))),
    ...more,
  });
  /** @type {(name: string, part: unknown) => object} */
  const having = (name, part) =>
    Object.fromEntries(Object.entries({ ...data, [name]: part }).filter(([, kept]) => kept !== null));
  /** @type {(name: string, control: string, hint?: string) => Slot} */
  const plain = (name, control, hint) => slot({ name, control }, data[name], (to) => having(name, to), { hint });

  const kind = ["linear", "radial"].find((name) => Array.isArray(data[name]));
  if (!kind) return (field.parts ?? []).map((name) => plain(name, name === "color" ? "color" : "length"));
  /** @type {string[]} */
  const colors = data[kind];
  const { [kind]: _, stops, ...rest } = data;
  /** Stops belong to so many colours. @param {string[]} to */
  const recolored = (to) => ({ [kind]: to, ...rest, ...(stops && to.length === colors.length ? { stops } : {}) });
  const colorSlots = [...colors, undefined].map((color, at) => {
    const part = { name: color === undefined ? "add one" : `colour ${at + 1}`, control: "color" };
    const made = slot(part, color, (to) => recolored(colors.toSpliced(at, 1, ...(to ? [to] : []))), {
      removal: "Remove it",
    });
    return { ...made, value: made.value && { ...made.value, color: value.colors?.[at] } };
  });
  const shape = { name: "gradient", control: "choice", options: ["linear", "radial"], required: true };
  return [
    slot(shape, kind, (to) => ({ [`${to}`]: colors, ...rest, ...(stops ? { stops } : {}) })),
    ...colorSlots,
    ...(kind === "linear" ? [plain("angle", "number", "180")] : []),
    slot(
      { name: "stops", control: "text" },
      stops?.join?.(" ") ?? stops,
      (to) => having("stops", to?.split(/[\s,]+/) ?? null),
      { hint: "even" },
    ),
  ];
}
