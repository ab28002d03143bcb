// The editor's page: it starts the parts, keeps the status and the keys that they share, and waits for news.

import { fetchJson, follow, game, setStatus, waitFor } from "../preview/static/connection.js";
import { $, isTyping } from "../preview/static/dom.js";
import { view } from "../preview/static/view.js";
import { hasUnsavedText } from "./document.js";
import "./dropping.js";
import "./exporting.js";
import "./inspector.js";
import { duplicate, group, remove, reorder, selectParent, ungroup } from "./nodes.js";
import { showPrintForm } from "./printing.js";
import { COMMAND, isSaving, redo, refresh, undo } from "./saving.js";
import { welcome } from "./starters.js";
import { known, selected } from "./state.js";
import "./tree.js";
import "./whole.js";

function showHeader() {
  const { title, undo: back, redo: forth, unreadable, problems } = known.design;
  document.title = [title, "Cutsheet"].filter(Boolean).join(" · ");
  $("#title").textContent = title ?? "Cutsheet";
  Object.assign($("#undo"), { disabled: !back, title: back ? `Undo ${back} (Ctrl Z)` : "" });
  Object.assign($("#redo"), { disabled: !forth, title: forth ? `Redo ${forth} (Ctrl Shift Z)` : "" });
  document.body.classList.remove("starting");
  $("#design").inert = Boolean(unreadable);
  if ($("#status").className === "lost") return;
  if (isSaving() || hasUnsavedText()) setStatus("busy", "Saving…");
  else if (problems?.some(({ question }) => question)) setStatus("busy", "Waiting for an answer");
  else if (unreadable) setStatus("failed", "Cannot be read");
  else setStatus("live", "Saved");
}

document.addEventListener("design", showHeader);
$("#undo").onclick = undo;
$("#redo").onclick = redo;

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const name = `${event.ctrlKey || event.metaKey ? "Ctrl " : ""}${event.shiftKey ? "Shift " : ""}${event.key.toUpperCase()}`;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const history = { "Ctrl Z": undo, "Ctrl Shift Z": redo, "Ctrl Y": redo };
  /** @type {Record<string, (() => unknown) | undefined>} */
  const nodes = {
    DELETE: remove,
    BACKSPACE: remove,
    ESCAPE: selectParent,
    "Ctrl D": duplicate,
    "Ctrl G": () => group(),
    "Ctrl Shift G": ungroup,
    "[": () => reorder(-1),
    "]": () => reorder(1),
  };
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  const unsaved = isBox && isTyping(event) && target.value !== target.defaultValue; // then Ctrl Z is the box's own
  const onNode =
    view.name === "design" && selected() && !isTyping(event) && !$("#rows").contains(document.activeElement);
  const action = (!unsaved && history[name]) || (onNode && nodes[name]);
  if (!action || $("dialog[open]")) return;
  event.preventDefault();
  action();
});

/** @type {string[]} */
let games = [];

async function connect() {
  [games, known.schema] = await Promise.all([fetchJson("/games"), fetchJson("/schema")]);
  if (game !== null && !games.includes(game)) location.search = "";
  setStatus("live", games.length ? "Opening the game…" : "");
  if (!games.length) return welcome();
  $("#welcome").hidden = true;
  showPrintForm();
  await refresh();
  document.dispatchEvent(new Event("printing"));
}

follow(COMMAND, async (fresh) => {
  if (fresh) return connect();
  if (!games.length) return new Promise(() => {});
  const version = await waitFor("/news", [["version", known.design.version]]);
  if (version) await refresh(version);
});
