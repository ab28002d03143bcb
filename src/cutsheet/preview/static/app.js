// The preview's controls, and the loop that waits for the game's next state.

import { $, $$, address, game, html, plural, reconcile } from "./dom.js";
import { copiesOf, enlarge, move, refreshViewer, showPieces, showSheets } from "./gallery.js";
import { loadNear, onScreen } from "./pictures.js";

const RETRY_MS = 1000;
const MOST_GONE = 8;

const view = { name: "pieces", search: "", zoom: 0, flip: false, trim: false, bleed: false, safe: false, changed: false };
Object.assign(view, JSON.parse(sessionStorage.getItem("view")), { search: "" });
const scrolls = { pieces: 0, sheets: 0 };
let state = { version: "", components: [], problems: [], changes: null };
let sheets = { files: [], problems: [] };

function draw() {
  sessionStorage.setItem("view", JSON.stringify(view));
  document.body.dataset.view = view.name;
  for (const button of $$("button[data-view]")) button.ariaPressed = button.dataset.view === view.name;
  for (const button of $$("[data-toggle]")) button.ariaPressed = view[button.dataset.toggle];
  $("#zoom").value = view.zoom;
  if (view.name === "pieces") showPieces(state.components, view);
  else showSheets(sheets.files, view);
  showProblems([...state.problems, ...(view.name === "sheets" ? sheets.problems : [])]);
  refreshViewer();
  return loadNear();
}

function showProblems(problems) {
  const errors = problems.filter((problem) => problem.severity === "error");
  const panel = $("#problems");
  const kept = state.components.length ? " This is the last version that worked." : "";
  const title = errors.length ? `${plural(errors.length, "mistake")}.${kept}` : plural(problems.length, "warning");
  const severity = errors.length ? "error" : "warning";
  if (panel.dataset.severity !== severity) panel.open = errors.length > 0;
  panel.dataset.severity = severity;
  if ($("#problems-title").textContent !== title) $("#problems-title").textContent = title;
  $("ul", panel).replaceChildren(
    ...(errors.length ? errors : problems).map(({ file, line, message, remedy, piece, data_file, row }) => {
      const where = [file, line].filter(Boolean).join(":");
      const about = piece ? `${piece}${row ? ` (${data_file}:${row})` : ""}` : "";
      const notes = [about && `Piece: ${about}`, remedy && `Fix: ${remedy}`].filter(Boolean);
      return html("li", {}, html("code", {}, where), html("b", {}, message), ...notes.map((note) => html("p", {}, note)));
    }),
  );
  // Shown afresh, to rise above an open viewer.
  if ($("#viewer").open) panel.togglePopover(false);
  panel.togglePopover(problems.length > 0);
}

function showSidebar() {
  document.title = `${state.title} · Cutsheet`;
  $("#title").textContent = state.title;
  const entry = () => html("li", {}, html("button", {}, html("span"), html("i"), html("small")));
  reconcile($("#components"), state.components, (component) => component.name, entry, (node, component) => {
    $("span", node).textContent = component.name;
    $("i", node).hidden = !component.pieces.some((piece) => piece.change);
    $("small", node).textContent = copiesOf(component);
  });
  const gone = state.changes?.gone ?? [];
  const more = gone.length > MOST_GONE ? [`and ${gone.length - MOST_GONE} more`] : [];
  $("#verdict").textContent = state.changes?.verdict ?? "No print is recorded. After you print, run cutsheet printed.";
  $("#gone").replaceChildren(...[...gone.slice(0, MOST_GONE), ...more].map((line) => html("li", {}, line)));
  $("#only-changed").hidden = !state.components.some(({ pieces }) => pieces.some((piece) => piece.change));
  view.changed &&= !$("#only-changed").hidden;
}

function showDownloads() {
  const entry = (file) => html("li", {}, html("a", { href: address("/download", [["file", file]]), download: file }, file));
  reconcile($("#downloads"), sheets.downloads, (file) => file, entry, () => {});
}

async function fetchJson(path, query, signal) {
  const response = await fetch(address(path, query), { signal });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** A hidden tab lets go of its connection: a browser has only six for all the tabs of one address. */
async function hasNews() {
  while (document.hidden) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
  const hidden = new AbortController();
  document.addEventListener("visibilitychange", () => hidden.abort(), { signal: hidden.signal });
  try {
    return await fetchJson("/wait", [["version", state.version]], hidden.signal);
  } catch (failure) {
    if (hidden.signal.aborted) return false;
    throw failure;
  } finally {
    hidden.abort();
  }
}

/** The server lays out what is on screen first, and draws its pictures before it goes on to the rest. */
async function update() {
  setStatus("busy", "Updating…");
  do {
    const first = $$("#pieces > section").filter(onScreen).map((node) => ["first", node.dataset.key]);
    state = await fetchJson("/state", first);
    showSidebar();
    await draw();
  } while (state.partial);
  sheets = await fetchJson("/sheets");
  showDownloads();
  if (view.name === "sheets") await draw();
}

function setStatus(className, textContent) {
  Object.assign($("#status"), { className, textContent });
}

async function follow() {
  for (let connected = false; ; ) {
    try {
      if (!connected) await showGames();
      if (!connected || (await hasNews())) await update();
      connected = true;
      setStatus("live", "Watching for changes");
    } catch (failure) {
      connected = false;
      setStatus("lost", failure instanceof TypeError ? "Not connected. Start cutsheet preview again." : failure.message);
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }
}

async function showGames() {
  const names = await fetchJson("/games");
  if (game !== null && !names.includes(game)) location.search = "";
  $("#games").replaceChildren(...names.map((name) => new Option(name, name, false, name === game)));
  $("#games").hidden = names.length < 2;
}

function change(values) {
  const left = view.name;
  scrolls[left] = scrollY;
  Object.assign(view, values);
  draw();
  if (view.name !== left) scrollTo(0, scrolls[view.name]);
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("#search, select")) {
    if (target.id === "search" && key === "Enter") $("#pieces .tile:not([hidden])")?.focus();
    else if (key === "Escape") return target.blur();
    else return;
  } else if (key.startsWith("Arrow")) {
    if (target.matches("input") || !move(key)) return;
  } else if (key === "/") {
    $("#viewer").close();
    change({ name: "pieces" });
    $("#search").focus();
  } else if ("+=-".includes(key)) {
    $("#zoom")[key === "-" ? "stepDown" : "stepUp"]();
    change({ zoom: $("#zoom").valueAsNumber });
  } else {
    const button = $$("header [data-key], #only-changed").find((node) => node.dataset.key === key.toLowerCase());
    if (!button || button.hidden) return;
    button.click();
  }
  event.preventDefault();
}

function onClick({ target }) {
  const button = target.closest("button");
  if (target.matches("#viewer, #viewer-picture, #close")) $("#viewer").close();
  else if (!button) return;
  else if (button.dataset.view) change({ name: button.dataset.view });
  else if (button.dataset.toggle) change({ [button.dataset.toggle]: !view[button.dataset.toggle] });
  else if (button.matches(".tile")) enlarge(button);
  else if (button.matches("#previous, #next")) move(button.id === "next" ? "ArrowRight" : "ArrowLeft");
  else if (button.closest("#components")) {
    const section = $$("#pieces > section").find((node) => node.dataset.key === button.parentNode.dataset.key);
    section.scrollIntoView();
    $(".tile:not([hidden])", section)?.focus({ preventScroll: true });
  }
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick);
addEventListener("resize", loadNear);
$("#search").addEventListener("input", ({ target }) => change({ search: target.value }));
$("#zoom").addEventListener("input", ({ target }) => change({ zoom: target.valueAsNumber }));
$("#games").addEventListener("change", ({ target }) => (location.search = new URLSearchParams({ game: target.value })));
draw();
follow();
