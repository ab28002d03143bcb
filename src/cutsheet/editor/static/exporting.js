// The Export view: a vendor's preflight, and its files.

import { $, fill, html, plural, reconcile } from "../preview/static/dom.js";
import { errorsIn, problemEntry } from "../preview/static/problems.js";
import { link, runJob, save } from "./jobs.js";
import { Refusal, report } from "./saving.js";
import { known, onRedraw } from "./state.js";

/** @import { Download } from "./types.js" */
/** @import { Problem } from "../preview/static/types.js" */
/** @typedef {{ problems: Problem[], left_out?: Record<string, string> } & Partial<Download>} Findings */

/** @type {Record<string, string>} */
const TITLES = {
  gamecrafter: "The Game Crafter",
  mpc: "MakePlayingCards",
  drivethrucards: "DriveThruCards",
  tts: "Tabletop Simulator",
  png: "PNG files",
  svg: "SVG files",
  pdf: "PDF files",
};

let target = "";
let checkedVersion = "";

const findings = html("div", { id: "findings" });
const heading = html("h2");
const hosting = html("input", { type: "text", placeholder: "only on this computer" });
const hostingLabel = html("label", { class: "naming" }, "Web address of the pictures", hosting);

/** @param {Findings} found */
function showFindings(found) {
  const { problems, left_out: leftOut = {} } = found;
  const errors = errorsIn(problems).length;
  const warnings = problems.length ? `, with ${plural(problems.length, "warning")}` : "";
  const verdict = errors ? `The preflight found ${plural(errors, "mistake")}.` : `The preflight passed${warnings}.`;
  const made = found.zip ? /** @type {Download} */ (found) : null;
  checkedVersion = known.design.version;
  fill(
    findings,
    html("p", { class: errors ? "verdict failed" : "verdict" }, verdict),
    made &&
      html(
        "p",
        { class: "links" },
        link(made, made.zip),
        ...made.files.filter((file) => !file.includes("/")).map((file) => link(made, file)),
      ),
    html(
      "ul",
      { class: "findings" },
      ...problems.map(problemEntry),
      ...Object.entries(leftOut).map(([name, reason]) =>
        html("li", {}, html("b", {}, `${name} is left out`), html("p", {}, reason)),
      ),
    ),
  );
  if (made) save(made, made.zip);
}

/** @type {(label: string, path: string, className?: string) => HTMLElement} */
function jobButton(label, path, className) {
  const button = html("button", { class: className, "data-job": true }, label);
  button.onclick = () => {
    fill(findings);
    runJob(button, path, { target, address: hostingLabel.hidden ? "" : hosting.value.trim() }).then(
      showFindings,
      (failure) => (failure instanceof Refusal ? showFindings(failure) : report(failure)),
    );
  };
  return button;
}

fill(
  $("#export"),
  heading,
  html(
    "p",
    { class: "note" },
    "The preflight checks sizes, bleed and resolution. The export runs it too, and comes as a zip with an order sheet and a proof.",
  ),
  hostingLabel,
  html(
    "div",
    { class: "bar" },
    jobButton("Run the preflight", "/preflight"),
    jobButton("Download the export", "/export", "primary"),
  ),
  findings,
);

function showTargets() {
  const { targets } = known.design.game;
  if (!targets.includes(target)) target = targets[0] ?? "";
  if (checkedVersion !== known.design.version) fill(findings); // they were of another version of the game
  hostingLabel.hidden = target !== "tts";
  heading.textContent = TITLES[target] ?? target;
  /** @param {string} name */
  const button = (name) => {
    const onclick = () => {
      [target, checkedVersion] = [name, ""];
      showTargets();
    };
    return html("button", { "data-job": true, onclick }, TITLES[name] ?? name);
  };
  reconcile(
    $("#targets"),
    targets,
    (name) => name,
    button,
    (node, name) => {
      node.ariaPressed = `${name === target}`;
    },
  );
}

onRedraw(showTargets);
