// The button that fetches a component's online sheet. A pull goes on while the user edits.

import { pause, sentence } from "../core/common.js";
import { call, tab } from "../core/connection.js";
import { here, refresh } from "../core/design.js";
import { dialog, report, toast, withAnswers } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { change, slice } from "../core/store.js";

/** @import { PulledView } from "../messages.js" */
/** @typedef {{ seconds?: number, files?: PulledView[], failure?: string }} Pull one that is at work has `seconds` */

const STATES = { new: "is new", updated: "was updated", unchanged: "is up to date" };

const pulls = slice("pulls", { byComponent: /** @type {Record<string, Pull>} */ ({}) });

/** @type {(component: string, pull: Pull) => void} */
const note = (component, pull) => change(pulls, { byComponent: { ...pulls.byComponent, [component]: pull } });

/** @param {PulledView} file */
const headline = ({ file, state }) => `${file} ${STATES[state]}.`;

/** @type {(component: string, answers: Record<string, string>) => Promise<PulledView[]>} */
async function timedPull(component, answers) {
  const [began, request] = [performance.now(), call("pull", { tab, component, answers })];
  const ended = request.then(Boolean, Boolean);
  do note(component, { seconds: Math.round((performance.now() - began) / 1000) });
  while (!(await Promise.race([ended, pause(1000)])));
  note(component, {});
  return request;
}

/** Its end is told in a passing note, so as not to break into other work. @param {string} component */
async function pull(component) {
  try {
    const files = await withAnswers((answers) => timedPull(component, answers));
    if (!files) return;
    note(component, { files });
    toast(files.map(headline).join(" "));
    await refresh();
  } catch (failure) {
    note(component, { failure: /** @type {Error} */ (failure).message });
    report(failure);
  }
}

/** @param {Pull} pull */
function showResult({ files = [], failure }) {
  const changes = files.map((file) => [
    h("p", {}, headline(file)),
    h(
      "ul",
      { class: "pulled-lines" },
      file.lines.map((line) => h("li", {}, sentence(line))),
    ),
  ]);
  const content = () => (failure ? h("p", {}, failure) : changes);
  dialog(failure ? "The sheet was not pulled" : "The last pull", content, { cancelling: "Close" });
}

export function pullButton(component = here().component ?? "") {
  const last = pulls.byComponent[component] ?? {};
  const isBusy = last.seconds !== undefined;
  const result = last.failure ? "Why it failed" : last.files?.some(({ lines }) => lines.length) && "What changed";
  const facts = { title: "Fetch the online sheet", "aria-busy": isBusy, "aria-disabled": isBusy };
  return h(
    "span",
    { class: "pull" },
    h("button", { ...facts, onclick: () => isBusy || pull(component) }, isBusy ? `Pulling… ${last.seconds} s` : "Pull"),
    result && h("button", { class: "link", onclick: () => showResult(last) }, result),
  );
}
