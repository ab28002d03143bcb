// Every edit goes through this one queue, in the order in which it was made, and each is saved before the next is sent.

import { pause } from "./common.js";
import { call, Refused, tab, Unreachable } from "./connection.js";
import { afterOwnEdits, design, here, looking, refresh, select } from "./design.js";
import { askPrompt, toast } from "./dialogs.js";
import { RETRY_MS } from "./link.js";
import { keepToThisCard, reach } from "./reach.js";
import { change, slice } from "./store.js";

/** @import { Edit, Place, Receipt } from "../messages.js" */

/**
 * @typedef {object} Result
 * @property {"saved" | "refused" | "declined" | "unanswered"} how the user may decline a prompt, or close it
 * @property {string} [reason]
 * @property {boolean} [mayPass] whether it was the disk or the server that failed, and not the edit
 * @property {string | null} [savedAs]
 *
 * @typedef {object} Options
 * @property {Place} [place] where the gesture began, if that was a while ago
 * @property {() => Edit} [latest] for typed text, which tells of its own failure: the edit as it is when its turn comes
 * @property {() => Promise<Edit>} [prepare] for an edit that takes time to make whole, as one with a file does
 * @property {string} [label] names it, should it have to wait among the unsaved changes
 *
 * @typedef {Options & { number: number, edit: Edit, place: Place, selection: string[], gesture: number, thisCardOnly: boolean, settle(result: Result): void }} Entry
 */

export const queue = slice("queue", {
  /** @type {Entry[]} the first is being sent */
  entries: [],
  /** @type {(Entry & { reason: string })[]} sound edits that the disk or the server failed to save */
  failed: [],
  /** why the first entry must wait */
  stuck: "",
});

// The server remembers a tab's numbers, so they go on after a reload.
let lastNumber = Number(sessionStorage.getItem(`edits ${tab}`));
/** @type {Promise<unknown>} the request that is on its way */
let sending = Promise.resolve();
/** @type {Promise<unknown>} what the next edit must wait for */
let reading = Promise.resolve();
afterOwnEdits(() => Promise.race([sending, pause(RETRY_MS)]));

/** Counts presses and keys, which tells whether the user has gone on to something else since an edit. */
let gestures = 0;
addEventListener("pointerdown", () => gestures++, true);
addEventListener("keydown", ({ key }) => ["Control", "Meta", "Shift", "Alt"].includes(key) || gestures++, true);

/**
 * Name the edit's targets by their ids when the gesture starts.
 * @param {Edit} edit
 * @param {Options} [options]
 * @returns {Promise<Result>}
 */
export function submit(edit, options = {}) {
  sessionStorage.setItem(`edits ${tab}`, `${++lastNumber}`);
  return new Promise((settle) =>
    enqueue({
      ...options,
      place: options.place ?? here(),
      number: lastNumber,
      edit,
      selection: design.selection,
      gesture: gestures,
      thisCardOnly: reach.thisCardOnly,
      settle,
    }),
  );
}

/**
 * For a key that is held down: `join` may fold this edit into the last one, if that is still waiting.
 * @param {Edit} edit
 * @param {(waiting: Edit) => Edit | undefined} join
 */
export function submitOrJoin(edit, join) {
  const last = queue.entries.length > 1 ? queue.entries.at(-1) : undefined;
  const isHere = last && last.place.component === here().component && last.place.row === here().row;
  const joined = isHere ? join(last.edit) : undefined;
  if (last && joined) change(queue, { entries: queue.entries.with(-1, { ...last, edit: joined }) });
  else submit(edit);
}

/**
 * For a call that must see every edit so far, and none that follows.
 * @template Reply
 * @param {() => Promise<Reply>} read
 * @returns {Promise<Reply>}
 */
export function betweenEdits(read) {
  const [last, settle] = [queue.entries.at(-1), queue.entries.at(-1)?.settle];
  const start = () => {
    const reply = read();
    reading = Promise.allSettled([reading, reply]);
    return reply;
  };
  if (!last) return start();
  return new Promise((resolve) => {
    last.settle = (result) => {
      settle?.(result);
      resolve(start());
    };
  });
}

/** The edits of the component on show that its design does not hold yet. A view draws them as if they were made. */
export function pendingEdits() {
  const done = design.held?.view.done ?? 0;
  return queue.entries.filter(({ number, place }) => number > done && place.component === here().component);
}

/** With `again`, it keeps its number, in case it was made after all. @type {(entry: Entry, again: boolean) => void} */
export function dismissFailed(entry, again) {
  change(queue, { failed: queue.failed.filter((other) => other !== entry) });
  if (again) enqueue(entry);
}

/** @param {Entry} entry */
function enqueue(entry) {
  change(queue, { entries: [...queue.entries, entry] });
  if (queue.entries.length === 1) work();
}

/** The undo that waits to take back the first entry, if there is one. */
function undoOfFirst() {
  let standing = 0;
  return queue.entries.find(({ edit }) => {
    standing += edit.edit === "Undo" ? -1 : 1;
    return standing === 0;
  });
}

/** @param {Edit} edit */
const isTravel = ({ edit }) => edit === "Undo" || edit === "Redo";

async function work() {
  while (queue.entries.length) {
    const [entry] = queue.entries;
    const { changed, ...result } = await attempt(entry);
    // An undo that was meant for this edit must not take back the one before it.
    const moot = changed || entry.edit.edit === "Undo" ? undefined : undoOfFirst();
    moot?.settle({ how: "declined" });
    change(queue, { entries: queue.entries.slice(1).filter((other) => other !== moot), stuck: "" });
    entry.settle(result);
    const isLast = !queue.entries.length;
    await null; // typed text takes in its result before the next edit is made from it
    if (isLast) return;
  }
}

/** @type {(entry: Entry) => Promise<Result & { changed?: boolean }>} */
async function attempt(entry) {
  const latest = entry.latest?.() ?? entry.edit;
  for (let answers = {}; ; ) {
    try {
      await reading;
      const edit = entry.prepare ? await entry.prepare() : latest;
      const { look, takeIn } = looking();
      const { number, place, thisCardOnly } = entry;
      const request = call("edit", { number, place, edit, look, answers, thisCardOnly });
      const received = request.then((receipt) => receive(receipt, takeIn, entry));
      sending = received.catch(() => {});
      const { savedAs, changed } = await received;
      return { how: "saved", savedAs, changed };
    } catch (failure) {
      const reason = /** @type {Error} */ (failure).message;
      if (failure instanceof Unreachable || (failure instanceof Refused && failure.status === 403)) {
        change(queue, { stuck: reason });
        await pause(RETRY_MS);
      } else if (failure instanceof Refused && failure.prompt) {
        change(queue, { stuck: "" });
        const answer = await askPrompt(failure.prompt, entry.latest ? "Discard what I typed" : "Cancel");
        if (typeof answer !== "string") return { how: answer === false ? "declined" : "unanswered" };
        answers = { ...answers, [failure.prompt.topic]: answer };
        if (answer === "card") keepTo(entry.place);
      } else {
        // An undo that is tried again later would take back whatever has been done by then.
        const isWorthKeeping = (!(failure instanceof Refused) || failure.status >= 500) && !isTravel(entry.edit);
        if (!entry.latest && isWorthKeeping) change(queue, { failed: [...queue.failed, { ...entry, reason }] });
        else if (!entry.latest) toast(reason, true);
        return { how: "refused", reason, mayPass: isWorthKeeping };
      }
    }
  }
}

/** The answer "Only this card" holds for what follows, and for what is waiting already. @param {Place} place */
function keepTo({ row }) {
  for (const waiting of queue.entries.slice(1)) waiting.thisCardOnly ||= waiting.place.row === row;
  if (row === here().row) keepToThisCard();
}

/**
 * A selection that the user has made meanwhile is left alone, and an undo does not take them from where they have gone.
 * The edit stays in the queue until a design that holds it is on show, so that it never vanishes from the page.
 * @param {Receipt} receipt
 * @param {ReturnType<typeof looking>["takeIn"]} takeIn
 * @param {Entry} entry
 */
async function receive(receipt, takeIn, { edit, selection, gesture }) {
  const isUntouched = design.selection === selection && queue.entries.length === 1;
  const staysPut = receipt.moved && gesture !== gestures && isTravel(edit);
  if (staysPut || !takeIn(receipt.design, receipt.moved))
    await refresh().catch(() => {}); // the link tells of a lost connection
  else if (receipt.select && isUntouched) {
    select(receipt.select);
    if (reach.onlyFor) keepToThisCard(); // it is not the user who has chosen other layers
  }
  if (receipt.note) toast(receipt.note);
  return receipt;
}
