// Long jobs, one at a time and with their progress, and the saving of what they have made.

import { pause } from "../core/common.js";
import { call, fetchBlob, fileAddress, welcome } from "../core/connection.js";
import { report } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { queue } from "../core/queue.js";
import { change, slice } from "../core/store.js";
import { commitAll } from "../core/typing.js";

/** @import { Props } from "../core/dom.js" */
/** @import { Download, JobView } from "../messages.js" */

const POLL_MS = 250;
const SAVING_MS = 60_000; // for which a browser may still be reading a file that it was given

export const jobs = slice("jobs", {
  /** @type {JobView | null} */
  atWork: null,
  /** how many have ended that this page did not start */
  othersEnded: 0,
});

/**
 * Runs it once all edits are saved, unless another is at work.
 * @param {string} label
 * @param {() => Promise<unknown>} work
 */
export async function runJob(label, work) {
  if (jobs.atWork) return;
  let isOver = false;
  change(jobs, { atWork: { label, done: null } });
  const poll = async () => {
    for (await pause(POLL_MS); !isOver; await pause(POLL_MS)) {
      const job = await call("job", {}).catch(() => null);
      if (job && !isOver) change(jobs, { atWork: job });
    }
  };
  try {
    commitAll();
    while (queue.entries.length) await pause(50);
    poll();
    await work();
  } finally {
    isOver = true;
    change(jobs, { atWork: null });
  }
}

/** One that was started before a reload goes on. */
async function followEarlierJob() {
  const atWork = () => call("job", {}).catch(() => null);
  const job = await atWork();
  if (!job || jobs.atWork) return;
  await runJob(job.label, async () => {
    while (await atWork()) await pause(POLL_MS);
  });
  change(jobs, { othersEnded: jobs.othersEnded + 1 });
}
if (welcome.game) followEarlierJob();

/**
 * The props of a button that starts a job. It is never `disabled`, which would take the focus from it. The second
 * click of a double click does nothing, however quick the job was.
 * @type {(start: () => unknown, isOff?: boolean) => Props}
 */
export const jobButton = (start, isOff = false) => ({
  "aria-disabled": isOff || Boolean(jobs.atWork),
  onclick: (/** @type {MouseEvent} */ { detail }) => isOff || jobs.atWork || detail > 1 || start(),
});

export function progressLine() {
  if (!jobs.atWork) return null;
  const { label, done } = jobs.atWork;
  const bar = h("progress", { key: done === null, "aria-label": label, ...(done === null ? {} : { value: done }) });
  return h("p", { class: "job note", role: "status" }, `${label}…`, bar);
}

/** It is fetched first, so that a refusal is told and not saved. @type {(download: Download, name: string, isExport?: boolean) => Promise<void>} */
export async function save({ id }, name, isExport = false) {
  saveAs(await fetchBlob(fileAddress("download", { id, name, isExport })), name);
}

/** @type {(content: Blob, name: string) => void} */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/** @type {(download: Download, name: string, isExport?: boolean) => ReturnType<typeof h>} */
export function fileLink(download, name, isExport = false) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.preventDefault();
    if (event.detail < 2) save(download, name, isExport).catch(report);
  };
  const [href, shown] = [fileAddress("download", { id: download.id, name, isExport }), name.split("/").at(-1)];
  return h("a", { key: name, href, download: shown, onclick }, shown);
}

/** @param {Download} download */
export const timeOf = ({ time }) =>
  new Date(1000 * time).toLocaleString("en", { dateStyle: "medium", timeStyle: "medium" });
