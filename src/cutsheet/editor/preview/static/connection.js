// Talks to the server, and keeps up with it for as long as the page is open.

import { $, html } from "./dom.js";

/** @typedef {string[][]} Query a list of [name, value] pairs */

const RETRY_MS = 1000;

export const game = new URLSearchParams(location.search).get("game");

/** @type {(path: string, query?: Query) => string} */
export const address = (path, query = []) =>
  `${path}?${new URLSearchParams(game === null ? query : [["game", game], ...query])}`;

/** @type {(url: string, options?: RequestInit) => Promise<Response>} */
async function fetchOk(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {(path: string, query?: Query, options?: RequestInit) => Promise<any>} */
export const fetchJson = async (path, query, options) => (await fetchOk(address(path, query), options)).json();

/**
 * Fetched before it is saved, since a browser does not say why a link's download failed.
 * @param {string} url
 * @param {string} name
 */
export async function download(url, name) {
  const href = URL.createObjectURL(await (await fetchOk(url)).blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(className: "live" | "busy" | "failed" | "lost", text: string) => void} */
export function setStatus(className, text) {
  const status = $("#status");
  status.className = className;
  if (status.textContent !== text) status.textContent = text;
}

/** @type {(failure: unknown, command: string) => string} */
export const explain = (failure, command) =>
  failure instanceof TypeError ? `Not connected. Start ${command} again.` : /** @type {Error} */ (failure).message;

/**
 * Asks a question that the server holds until there is news. A hidden tab lets go of its connection: a browser has
 * only six for all the tabs of one address.
 * @param {string} path
 * @param {Query} query
 */
export async function waitFor(path, query) {
  while (document.hidden) {
    await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
  }
  const hidden = new AbortController();
  document.addEventListener("visibilitychange", () => hidden.abort(), { signal: hidden.signal });
  try {
    return await fetchJson(path, query, { signal: hidden.signal });
  } catch (failure) {
    if (hidden.signal.aborted) return false;
    throw failure;
  } finally {
    hidden.abort();
  }
}

/**
 * Calls `step` again and again. It is told whether the connection is new.
 * @param {string} command which starts the server
 * @param {(fresh: boolean) => Promise<void>} step
 */
export async function follow(command, step) {
  for (let fresh = true; ; ) {
    try {
      await step(fresh);
      fresh = false;
    } catch (failure) {
      fresh = true;
      setStatus("lost", explain(failure, command));
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

/** Fills the menu of games, and gives their names. */
export async function showGames() {
  /** @type {string[]} */
  const names = await fetchJson("/games");
  if (game !== null && !names.includes(game)) location.search = "";
  /** @type {HTMLSelectElement} */
  const menu = $("#games");
  menu.replaceChildren(...names.map((name) => new Option(name, name, false, name === game)));
  menu.hidden = names.length < 2;
  menu.onchange = () => openGame(menu.value);
  return names;
}

/** @param {string} name */
export function openGame(name) {
  location.href = `/?${new URLSearchParams({ game: name })}`;
}
