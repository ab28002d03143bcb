// The list of downloaded sheets, each of which can be recorded as printed.

import { plural } from "../core/common.js";
import { call, tab } from "../core/connection.js";
import { report, toast, withAnswers } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { choose, chosen } from "./choices.js";
import { fileLink, jobButton, runJob, timeOf } from "./jobs.js";
import { refreshSheets, sheets } from "./sheets.js";

/** @import { Download, PrintView } from "../messages.js" */

/** @param {Download} download */
async function record({ id }) {
  const note = await withAnswers((answers) => call("printed", { id, tab, answers }));
  if (note === null) return;
  toast(note);
  choose({ printing: { ...chosen.printing, reprint: {} } }); // the next reprint is made as this print was
  await refreshSheets();
}

/** @param {Download} download */
function links(download) {
  const { files, whole } = download;
  const cuts = files.filter((name) => name.includes("/"));
  const names = new Set([whole, ...files.filter((name) => files.length > 1 && !name.includes("/"))]);
  const linked = (/** @type {Iterable<string>} */ some) =>
    h(
      "p",
      { class: "file-links" },
      [...some].map((name) => fileLink(download, name)),
    );
  return [
    linked(names),
    cuts.length > 0 && h("details", {}, h("summary", {}, plural(cuts.length, "cut file")), linked(cuts)),
  ];
}

/** @type {(className: string, words: string, title: string) => ReturnType<typeof h>} */
const mark = (className, words, title) => h("span", { class: ["mark", className], title }, words);

/** @param {HTMLElement} item */
const showNewest = (item) => item.parentElement?.scrollTo(0, 0);

/** @param {PrintView} print */
function entry({ download, isReprint, holds, how, standing, outOfDate }) {
  const isRecorded = standing === "recorded";
  const start = () => runJob("Recording the print", () => record(download)).catch(report);
  return h(
    "li",
    { key: download.id, class: "download", "data-standing": standing, mounted: showNewest },
    h("span", { class: "number", title: `Download ${download.number}` }, download.number),
    h(
      "div",
      {},
      h("b", {}, `${isReprint ? "Changes" : "Everything"}: ${holds}`),
      standing === "superseded" && mark("", "Superseded", "A newer print is recorded"),
      outOfDate && mark("stale", "Out of date", "The game has changed since this was made"),
      h("p", { class: "note" }, [...how, timeOf(download)].join(" · ")),
      links(download),
    ),
    h("button", jobButton(start, isRecorded), isRecorded ? "Recorded ✓" : "I printed this"),
  );
}

export function printList() {
  const prints = sheets.held?.view.prints ?? [];
  return prints.length > 0 && h("ul", { id: "prints", "aria-label": "Downloads" }, prints.map(entry));
}
