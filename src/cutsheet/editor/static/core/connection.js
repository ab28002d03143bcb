// Talks to the server. The types of its calls are generated from the server's own.

import { newId, pause, sentence } from "./common.js";

/** @import { Calls, Files, Patch, Refusal } from "../messages.js" */

const RETRY_MS = 1000;

// The key comes in the address that the command prints. Tabs share it, so those that are open outlast a restart.
const given = new URLSearchParams(location.search);
if (given.has("key")) {
  localStorage.setItem("key", given.get("key") ?? "");
  given.delete("key");
  history.replaceState(history.state, "", given.size ? `/?${given}` : "/");
}
let game = given.get("game");

/** It outlasts a reload. It is stored only while the page is away, so a duplicated tab gets a name of its own. */
export const tab = sessionStorage.getItem("tab") ?? newId();
sessionStorage.removeItem("tab");
addEventListener("pagehide", () => sessionStorage.setItem("tab", tab));

/** The server answered, and said no. With a status of 500 or more, the same request may yet succeed. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {Refusal} refusal
   */
  constructor(status, { problems, prompt }) {
    const parts = [problems[0]?.message, problems[0]?.remedy];
    super(parts.flatMap((part) => (part ? [sentence(part)] : [])).join(" "));
    this.status = status;
    this.problems = problems;
    this.prompt = prompt;
  }
}

/** No answer came. */
export class Unreachable extends Error {}

/**
 * @template {keyof Files} Name
 * @param {Name} name
 * @param {Files[Name]} query
 */
export function fileAddress(name, query) {
  const pairs = Object.entries({ ...query, ...(game === null ? {} : { game }) });
  return `/${name}?${new URLSearchParams(pairs.map(([key, value]) => [key, `${value}`]))}`;
}

/** @type {(url: string, options?: RequestInit) => Promise<Blob>} */
export async function fetchBlob(url, options) {
  const [response, body] = await fetch(url, options)
    .then(async (response) => /** @type {const} */ ([response, await response.blob()]))
    .catch(() => {
      throw new Unreachable("Not connected. Start Cutsheet again.");
    });
  if (response.ok) return body;
  const text = await body.text();
  const refusal = body.type === "application/json" ? JSON.parse(text) : {};
  const problems = refusal.problems ?? [{ message: text.slice(0, 200) || "The server gave no reason" }];
  throw new Refused(response.status, { problems, prompt: refusal.prompt });
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name]["takes"]} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<Calls[Name]["gives"]>}
 */
export async function call(name, message, signal) {
  const headers = { "Content-Type": "application/json", "X-Cutsheet-Key": localStorage.getItem("key") ?? "" };
  const url = game === null ? `/api/${name}` : `/api/${name}?${new URLSearchParams({ game })}`;
  const reply = await fetchBlob(url, { method: "POST", headers, body: JSON.stringify(message), signal });
  return JSON.parse(await reply.text());
}

/** @template View @typedef {{ token: string, view: View }} Held a view, and the token by which the server knows it */

/**
 * Whatever has not changed stays the same object, so `memo` can skip it.
 * @template View
 * @param {Held<View> | null} held the one whose token the request gave
 * @param {{ token: string, view: View | null, patches: Patch[] }} update
 * @returns {Held<View>}
 */
export function updated(held, { token, view, patches }) {
  /** @type {any} */
  const top = [view ?? held?.view];
  const copies = new Set([top]);
  for (const { path, value, replaces } of patches) {
    const keys = [0, ...path];
    let holder = top;
    for (const key of keys.slice(0, -1)) {
      if (!copies.has(holder[key])) holder[key] = Array.isArray(holder[key]) ? [...holder[key]] : { ...holder[key] };
      holder = holder[key];
      copies.add(holder);
    }
    const last = /** @type {number} */ (keys.at(-1));
    if (typeof replaces === "number") holder.splice(last, replaces, ...value);
    else holder[last] = value;
  }
  return { token, view: top[0] };
}

/**
 * Whether the game's files have left that version. The server holds the question until they do. A hidden tab lets go
 * of its connection: a browser has only six for all the tabs of one address.
 * @param {string} version
 */
export async function hasNews(version) {
  while (document.hidden) {
    await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
  }
  const hidden = new AbortController();
  document.addEventListener("visibilitychange", () => hidden.abort(), { signal: hidden.signal });
  try {
    return await call("news", { version }, hidden.signal);
  } catch (failure) {
    if (hidden.signal.aborted) return false;
    throw failure;
  } finally {
    hidden.abort();
  }
}

/** @param {string} name */
export function openGame(name) {
  location.href = `/?${new URLSearchParams({ game: name })}`;
}

/** @returns {Promise<Calls["start"]["gives"]>} */
const start = () => call("start", {}).catch(() => pause(RETRY_MS).then(start));

export const welcome = await start();
if (game !== null && !welcome.game) location.search = "";
game = welcome.game?.name ?? null; // or a restart with other games would put one of those under this page's edits
