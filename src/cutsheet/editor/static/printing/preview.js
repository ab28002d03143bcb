// What the preview has in place of the editor's Print: a link to each file, and a word on its state.

import { call } from "../core/connection.js";
import { hasErrors } from "../core/design.js";
import { report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { whole } from "../core/whole.js";
import { inLanguage } from "../inspector/twins.js";
import { jobButton, jobs, progressLine, runJob, save } from "./jobs.js";
import { areSheetsFresh, reprint, sheetProblems, sheets } from "./sheets.js";

/** @param {boolean} changed */
function fileList(changed) {
  const { printouts = [], blocked = "" } = sheets.held?.view ?? {};
  const names = printouts.find(({ isReprint }) => isReprint === changed)?.names ?? [];
  /** @type {(label: string, only: string) => ReturnType<typeof h>} */
  const entry = (label, only) => {
    const make = async () => {
      const made = await call("make_sheets", { choices: { changed }, only });
      await save(made, made.whole);
    };
    const start = () => runJob(`Making ${only || "the sheets"}`, make).catch(report);
    return h("li", { key: label }, h("button", { class: "link", ...jobButton(start, Boolean(blocked)) }, label));
  };
  const documents = names.filter((name) => name.endsWith(".pdf"));
  const all = documents.length < names.length ? "All, with the cut files, as a zip" : "All as a zip";
  const entries = [documents.map((name) => entry(name, name)), names.length > 1 && entry(all, "")];
  return names.length > 0 && h("ul", { id: changed ? "reprint" : "downloads", class: "files" }, entries);
}

export function reprintDownloads() {
  const files = fileList(true);
  return files && [h("h3", {}, `Download the reprint${inLanguage(reprint()?.language)}`), files];
}

export const previewDownloads = () =>
  h(
    "section",
    {},
    h("h2", { class: "heading" }, "Download"),
    h("p", { id: "blocked" }, sheets.held?.view.blocked),
    fileList(false),
    progressLine(),
  );

/** @returns {[string, string]} */
function status() {
  const problems = [...(whole.held?.view.problems ?? []), ...sheetProblems()];
  if (link.lost) return ["lost", link.lost];
  if (jobs.atWork) return ["busy", `${jobs.atWork.label}…`];
  if (!whole.held) return ["busy", "Laying out the game…"];
  if (whole.updating || !areSheetsFresh()) return ["busy", "Updating…"];
  if (problems.some(({ question }) => question)) return ["busy", "Waiting for an answer"];
  return hasErrors(problems) ? ["failed", "Cannot be printed"] : ["live", "Watching for changes"];
}

export function previewStatus() {
  const [className, words] = status();
  return h("p", { id: "status", role: "status", class: className }, words);
}
