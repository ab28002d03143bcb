// What printing and exporting share: progress on long work, and links to what it made.

import { address, download, fetchJson } from "../preview/static/connection.js";
import { $$, html } from "../preview/static/dom.js";
import { inTurn, post, report } from "./saving.js";

/** @import { Download } from "./types.js" */

const POLL_MS = 250;

/**
 * Runs a job once all edits are saved, with a progress bar after the button that started it.
 * @param {HTMLElement} button
 * @param {string} path
 * @param {object} request
 */
export async function runJob(button, path, request) {
  const bar = html("progress", { "aria-label": "Progress" });
  const poll = async () => {
    const done = await fetchJson("/progress").catch(() => null);
    if (done) bar.value = done;
  };
  const timer = setInterval(poll, POLL_MS);
  /** @param {boolean} busy */
  const hold = (busy) => {
    for (const other of $$("[data-job]")) other.inert = busy;
  };
  button.after(bar);
  hold(true);
  try {
    await inTurn(async () => {});
    return await post(path, request);
  } finally {
    clearInterval(timer);
    bar.remove();
    hold(false);
  }
}

/** @type {(made: Download, file: string) => string} */
const addressOf = (made, file) =>
  address("/file", [
    ["of", made.name],
    ["name", file],
  ]);

/** @type {(made: Download, file: string) => Promise<void>} */
export const save = (made, file) => download(addressOf(made, file), file.split("/").at(-1) ?? file).catch(report);

/** @type {(made: Download, file: string, label?: string) => HTMLElement} */
export function link(made, file, label = file) {
  /** @param {Event} event */
  const onclick = (event) => {
    event.preventDefault();
    save(made, file);
  };
  return html("a", { href: addressOf(made, file), download: file, onclick }, label);
}
