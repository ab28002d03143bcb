// The Print view: the options, what has changed since the last print, and the downloads.

import { $, fill, html, reconcile, setChildren } from "../preview/static/dom.js";
import { toast } from "./dialogs.js";
import { link, runJob, save } from "./jobs.js";
import { refresh, report } from "./saving.js";
import { focus, known } from "./state.js";

/** @import { Download, PrintField } from "./types.js" */
/** @import { Sheets } from "../preview/static/types.js" */

const MOST_CHANGES = 12;

let onlyChanged = false;

/** @param {Download} made */
const pdfsOf = ({ files }) => files.filter((file) => file.endsWith(".pdf"));

const changed = () => document.dispatchEvent(new Event("printing"));

/** The files that the view shows. @param {Sheets} sheets */
export const filesShown = (sheets) => sheets.files.filter(({ reprint }) => reprint === onlyChanged);

/** @param {PrintField} field */
function option({ name, label, about, hint: byDefault, kept, choices, control, value }) {
  const hint = onlyChanged && kept ? "as before" : byDefault;
  const flag = control === "flag";
  const current = focus.printing[name] ?? value;
  const listed = [...new Set([value, ...choices])].map(
    (choice) => new Option(choice || `(${hint})`, choice, false, choice === current),
  );
  const input = choices.length
    ? html("select", {}, ...listed)
    : html(
        "input",
        flag ? { type: "checkbox", checked: Boolean(current) } : { type: "text", value: current, placeholder: hint },
      );
  input.onchange = () => {
    if (flag && input instanceof HTMLInputElement) focus.printing[name] = input.checked ? "yes" : "";
    else focus.printing[name] = input.value.trim();
    changed();
  };
  return html("label", { class: "option", title: about }, html("span", {}, label), input);
}

/** @type {(label: string, only: boolean) => HTMLElement} */
function scope(label, only) {
  const onclick = () => {
    onlyChanged = only;
    showOptions();
    changed();
  };
  return html("button", { "data-only": `${only}`, onclick }, label);
}

/** @param {Event & { currentTarget: HTMLElement }} event */
async function make({ currentTarget }) {
  /** @type {Download | undefined} */
  const made = await runJob(currentTarget, "/print", { printing: focus.printing, changed: onlyChanged }).catch(report);
  changed();
  for (const file of made ? pdfsOf(made) : []) await save(/** @type {Download} */ (made), file);
}

/** An option that is left alone means something else in a reprint, so they are drawn again for each. */
function showOptions() {
  const { printing } = known.schema;
  setChildren($("#usual-options"), printing.filter(({ usual }) => usual).map(option));
  setChildren($("#more-options"), printing.filter(({ usual }) => !usual).map(option));
}

export function showPrintForm() {
  fill(
    $("#printing"),
    html("h2", {}, "Print"),
    html(
      "div",
      { class: "group", id: "scope", role: "group", "aria-label": "What to print", hidden: true },
      scope("Everything", false),
      scope("Changes", true),
    ),
    html("div", { id: "usual-options" }),
    html("details", {}, html("summary", {}, "More options"), html("div", { id: "more-options" })),
    html(
      "button",
      { id: "make", class: "primary wide", "data-job": true, disabled: true, onclick: make },
      "Download sheets and guide",
    ),
    html("p", { id: "blocked" }),
  );
  showOptions();
}

/** @param {Download} made */
function card(made) {
  const button = html("button", { "data-job": true }, "I printed this");
  button.onclick = async () => {
    const reply = await runJob(button, "/printed", { name: made.name }).catch(report);
    if (reply) toast(reply.note);
    if (reply) button.textContent = "Recorded ✓";
    await refresh().catch(report);
  };
  const when = new Date(1000 * made.time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const links = [...pdfsOf(made).map((file) => link(made, file)), link(made, made.zip, "all as a zip")];
  return html(
    "div",
    { class: "card" },
    html(
      "div",
      {},
      html("b", {}, made.title),
      html("small", {}, `Downloaded ${when}`),
      html("p", { class: "links" }, ...links),
    ),
    button,
  );
}

/** @param {Sheets & { prints: Download[] }} sheets */
export function showPrinting({ blocked, prints, reprint }) {
  const { components = [] } = known.whole ?? {};
  if (onlyChanged && !reprint.length && !blocked) {
    onlyChanged = false;
    showOptions();
  }
  $("#scope").hidden = !reprint.length && !onlyChanged;
  for (const button of $("#scope").children)
    button.ariaPressed = `${button.getAttribute("data-only") === `${onlyChanged}`}`;
  $("#make").toggleAttribute("disabled", Boolean(blocked));
  $("#blocked").textContent = blocked;
  reconcile(
    $("#prints"),
    prints.slice(0, 2),
    ({ name }) => name,
    card,
    () => {},
  );
  const entries = components.flatMap(({ name, pieces }) =>
    pieces.flatMap(({ id, change }) =>
      change
        ? [
            html(
              "li",
              {},
              html("b", {}, `${name}/${id}`),
              `: ${change.action}`,
              html("small", {}, change.causes.join("; ")),
            ),
          ]
        : [],
    ),
  );
  if (reprint.length && !entries.length && !known.whole?.changes?.gone.length)
    entries.push(html("li", {}, "Changes has what the table still lacks, such as backs or colour."));
  const more =
    entries.length > MOST_CHANGES ? [html("li", {}, `and ${entries.length - MOST_CHANGES} more, under Pieces`)] : [];
  setChildren($("#changes"), [...entries.slice(0, MOST_CHANGES), ...more]);
}
