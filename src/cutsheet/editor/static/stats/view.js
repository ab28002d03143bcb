// The Stats view: one component's charts, as stats.pdf has them.

import { sentence } from "../core/common.js";
import { fetchBlob, fileAddress } from "../core/connection.js";
import { report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { pictureAddress } from "../core/pictures.js";
import { change } from "../core/store.js";
import { inLanguage } from "../inspector/twins.js";
import { saveAs } from "../printing/jobs.js";
import { cardsView, closeCards } from "./cards.js";
import { chooser, oddsControls } from "./odds.js";
import { isFresh, pickBar, question, stats } from "./state.js";

/** @import { BarView, ChartView, StatsView } from "../messages.js" */

const WIDEST_CHART = 560;
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {StatsView} shown */
function componentList({ components }) {
  const entries = components.map(({ name, title, copies }) => {
    const onclick = () => {
      change(stats, { component: name });
      pickBar();
    };
    const props = { "aria-pressed": name === stats.component, onclick };
    return h(
      "li",
      { key: name },
      h("button", props, h("span", {}, title), h("small", {}, copies.toLocaleString("en"))),
    );
  });
  const heading = h("h2", { class: "heading" }, "Components");
  return h("nav", { "aria-label": "Components" }, heading, h("ul", { id: "counted", class: "entries" }, entries));
}

/** @param {StatsView} shown */
function comparison({ comparisons, sinceProblem }) {
  const choices = [
    ["", "Nothing"],
    ...comparisons.map(({ key, label, language }) => [key, label + inLanguage(language)]),
  ];
  return h(
    "section",
    { id: "compare" },
    h("h2", { class: "heading" }, "Compare with"),
    comparisons.length || stats.since
      ? chooser("Compare with", stats.since, choices, (since) => change(stats, { since }))
      : h("p", { class: "note" }, "Once you have recorded a print, you can see here what has moved since."),
    h("p", { class: "field-mistake", role: "status" }, sinceProblem),
  );
}

/** It has what is on screen, so a comparison or a condition with a mistake is left out. @param {StatsView} shown */
function downloadButton({ sinceProblem, oddsProblem }) {
  const asked = { ...question(), ...(sinceProblem && { since: "" }), ...(oddsProblem && { where: "" }) };
  const onclick = () => fetchBlob(fileAddress("stats_file", asked)).then((pdf) => saveAs(pdf, "stats.pdf"), report);
  return h(
    "footer",
    {},
    h("button", { class: "primary", disabled: Boolean(stats.obstacle), onclick }, "Download stats.pdf"),
  );
}

/** Tab stops at one bar of a chart, and the arrows lead to the others. @param {KeyboardEvent} event */
function moveAmongBars(event) {
  const [{ target }, step] = [event, STEPS[event.key]];
  if (!(step && target instanceof HTMLElement)) return;
  const next = step > 0 ? target.nextElementSibling : target.previousElementSibling;
  if (next instanceof HTMLButtonElement) next.focus();
  event.preventDefault();
}

/** @param {ChartView} chart */
function chartView({ key, title, notes, picture, aspect, bars }) {
  const picked = bars.find((bar) => key === stats.picked.chart && bar.key === stats.picked.bar);
  const button = (/** @type {BarView} */ bar) => {
    const [left, top, width, height] = bar.box.map((share) => `${100 * share}%`);
    return h("button", {
      key: bar.key,
      style: { left, top, width, height },
      title: bar.label,
      "aria-label": bar.label,
      "aria-pressed": bar === picked,
      tabindex: bar === (picked ?? bars[0]) ? 0 : -1,
      onclick: () => (bar === picked ? pickBar() : pickBar(key, bar.key)),
    });
  };
  const image = h("img", { src: pictureAddress(picture, WIDEST_CHART), alt: notes.map(sentence).join(" ") });
  return h(
    "figure",
    { key, role: "group", "aria-label": title },
    h("div", { style: { "aspect-ratio": `${aspect}` }, onkeydown: moveAmongBars }, image, bars.map(button)),
  );
}

/** @param {StatsView} shown */
function charts({ components, component, facts, charts: all }) {
  const title = components.find(({ name }) => name === component)?.title;
  return h(
    "main",
    { id: "charts", key: component, "aria-busy": !isFresh(), class: [stats.obstacle && "outdated"] },
    h("h1", {}, title),
    facts.map((words) => h("p", { class: "facts" }, sentence(words))),
    all.length
      ? h("div", { class: "figures" }, all.map(chartView))
      : h("p", { class: "empty" }, "It has no columns to count. Give its table one, such as a cost or a type."),
  );
}

export function statsView() {
  const { shown, obstacle } = stats;
  if (!shown?.component) {
    return h(
      "p",
      { id: "no-stats", class: "empty" },
      obstacle || (shown ? "This game has no pieces to count." : "Counting…"),
    );
  }
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && shown.picked && closeCards();
  return h(
    "div",
    { id: "stats", class: "browser" },
    h(
      "aside",
      { class: "sidebar" },
      componentList(shown),
      comparison(shown),
      oddsControls(shown),
      downloadButton(shown),
    ),
    h(
      "div",
      { class: "browsed", onkeydown },
      obstacle && h("p", { id: "stats-obstacle", role: "status" }, `${obstacle} These are its last numbers.`),
      charts(shown),
      stats.picked.chart && shown.picked && cardsView(shown, shown.picked),
    ),
  );
}
