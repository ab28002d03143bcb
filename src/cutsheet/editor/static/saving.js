// Sends edits one at a time, each to be saved before the next, and takes in the design that comes back.

import { address, explain, fetchJson, setStatus } from "../preview/static/connection.js";
import { errorsIn } from "../preview/static/problems.js";
import { ask, sentence, toast } from "./dialogs.js";
import { focus, known, redraw } from "./state.js";

/** @import { Design, Place } from "./types.js" */
/** @import { Problem } from "../preview/static/types.js" */

export const COMMAND = "cutsheet edit";

// The key comes in the address that the command prints. Tabs share it, so those that are open outlast a restart.
const given = new URLSearchParams(location.search);
if (given.has("key")) {
  localStorage.setItem("key", given.get("key") ?? "");
  given.delete("key");
  history.replaceState(history.state, "", given.size ? `/?${given}` : "/");
}

export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    const [{ message, remedy }] = problems;
    super([message, remedy].flatMap((part) => (part ? [sentence(part)] : [])).join(" "));
    this.problems = problems;
  }
}

/**
 * Puts the server's questions to the user, and resolves to null if they cancel.
 * @param {string} path
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function post(path, request, answers = {}) {
  const headers = { "Content-Type": "application/json", "X-Cutsheet-Key": localStorage.getItem("key") ?? "" };
  const response = await fetch(address(path), {
    method: "POST",
    headers,
    body: JSON.stringify({ ...request, answers }),
  });
  if (response.headers.get("Content-Type") !== "application/json") throw new Error(await response.text());
  const reply = await response.json();
  if (!response.ok) throw new Refusal(reply.problems);
  if (!reply.question) return reply;
  const { topic, text, choices } = reply.question;
  const answer = await ask(text, choices);
  return answer === null ? null : post(path, request, { ...answers, [topic]: answer });
}

/** @param {unknown} failure */
export const report = (failure) => toast(explain(failure, COMMAND), true);

/** @type {Record<string, string>} the version of each file that this page has shown */
let seen = {};
let waiting = 0;
let outsideSaves = 0;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const isSaving = () => waiting > 0;
addEventListener("beforeunload", (event) => isSaving() && event.preventDefault());

/**
 * @template T
 * @param {() => Promise<T>} work
 */
export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** A game that cannot be read leaves the last design on show. @param {Design} design */
async function takeIn(design) {
  known.design = design.unreadable ? { ...known.design, ...design } : design;
  seen = { ...seen, ...design.seen };
  document.dispatchEvent(new Event("face"));
  await null; // the browser now asks for the new picture, and the rest of the page is redrawn while it comes
  document.dispatchEvent(new Event("design"));
}

/** With `stay`, a version with a mistake, such as a half-written file, does not move the place. */
async function fetchDesign(stay = false) {
  const asked = focus.place;
  /** @type {Design} */
  const design = await fetchJson("/design", [["place", JSON.stringify(asked)]]);
  if (Object.entries(design.seen ?? {}).some(([file, digest]) => (seen[file] ?? digest) !== digest)) outsideSaves++;
  const holds = stay && asked.component !== undefined && errorsIn(design.problems).length > 0;
  if (focus.place === asked && !holds) focus.place = design.place ?? asked;
  await takeIn(design);
  redraw();
}

/** Fetches the design, unless the page has that version already. @param {string} [version] */
export const refresh = (version) =>
  inTurn(async () => (version && version === known.design.version) || fetchDesign(true));

/** Opens another component, side or row. @param {Place} place */
export function go(place) {
  const { component = focus.place.component, side = focus.place.side } = place;
  if (component !== focus.place.component || side !== focus.place.side) focus.selection = [];
  const wanted = { ...focus.place, id: "", ...(component === focus.place.component ? {} : { row: 0 }), ...place };
  focus.place = wanted;
  return inTurn(async () => focus.place === wanted && fetchDesign()).catch(report); // of several, only the last
}

/**
 * Resolves to whether it was saved. An edit that was made before a save from outside came in is dropped.
 * @param {string} path
 * @param {object} request
 */
async function save(path, request) {
  const [place, before] = [focus.place, outsideSaves];
  const { component, side } = known.design.place ?? {}; // an edit is meant for what is on show
  waiting++;
  document.dispatchEvent(new Event("design"));
  const saved = await inTurn(async () => {
    try {
      if (outsideSaves !== before) throw new Error("The files were changed elsewhere. Make your change again.");
      const reply = await post(path, { place: { component, side, row: place.row }, seen, ...request });
      if (!reply) return false;
      if (focus.place === place || path !== "/edit") focus.place = reply.design.place ?? place;
      if (reply.select) focus.selection = reply.select;
      await takeIn(reply.design);
      if (reply.note || reply.made?.length) toast(reply.note ?? `Added ${listed(reply.made)} to your folder.`);
      return true;
    } catch (failure) {
      report(failure);
      await fetchDesign().catch((lost) => setStatus("lost", explain(lost, COMMAND)));
      return false;
    }
  });
  waiting--;
  document.dispatchEvent(new Event("design"));
  redraw();
  return saved;
}

/** @param {string[]} files */
const listed = (files) =>
  files.length > 2 ? `${files.at(-1)} and ${files.length - 1} more files` : files.join(" and ");

/** @type {(name: string, details?: object) => Promise<boolean>} */
export const edit = (name, details = {}) => save("/edit", { edit: name, ...details });
/** @param {{ question: string, answer: string }} choice */
export const saveAnswer = (choice) => save("/answer", choice);
export const undo = () => save("/undo", {});
export const redo = () => save("/redo", {});

const MOST_BYTES = 40_000_000;

/** @type {(file: File, use: object) => Promise<boolean>} */
export async function upload(file, use) {
  if (file.size > MOST_BYTES) {
    toast(`${file.name} is too large. Keep it under 40 MB.`, true);
    return false;
  }
  const reader = new FileReader();
  await new Promise((done) => Object.assign(reader, { onloadend: done }).readAsDataURL(file));
  return edit("upload", { name: file.name, data: `${reader.result}`.split(",")[1] ?? "", ...use });
}
