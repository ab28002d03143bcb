// The preview: its sidebar, and the loop that waits for the game's next state.

import { browse } from "./browse.js";
import { address, download, explain, fetchJson, follow, setStatus, showGames, waitFor } from "./connection.js";
import { $, $$, html, reconcile } from "./dom.js";
import { onScreen } from "./pictures.js";
import { errorsIn, onAnswer, showProblems } from "./problems.js";
import { tileAt } from "./tiles.js";
import { change, onViewChange, view } from "./view.js";

/** @import { Problem, Sheets, State } from "./types.js" */

const COMMAND = "cutsheet preview";

/** @type {State | null} */
let state = null;
/** @type {Sheets | null} */
let sheets = null;
/** @type {Problem[]} why the last download failed */
let refused = [];

const problems = () => [...(state?.problems ?? []), ...(sheets?.problems ?? []), ...refused];

function draw() {
  const kept = state?.components.length && errorsIn(state.problems).length;
  showProblems(problems(), kept ? "This is the last version that worked." : "");
  return browse(state, sheets?.files ?? null);
}

function showStatus() {
  if (problems().some(({ question }) => question)) setStatus("busy", "Waiting for an answer");
  else if (errorsIn(problems()).length) setStatus("failed", "Cannot be printed");
  else setStatus("live", "Watching for changes");
}

/** @param {Sheets} sheets */
function showDownloads({ downloads, reprint, blocked }) {
  const lists = { "#downloads": downloads.filter((file) => !reprint.includes(file)), "#reprint": reprint };
  /** @param {string} file */
  const entry = (file) => html("li", {}, html("a", { role: "link", download: file, onclick: save }, file));
  for (const [list, files] of Object.entries(lists)) {
    reconcile(
      $(list),
      files,
      (file) => file,
      entry,
      (node, file) => {
        const link = $("a", node);
        link.ariaDisabled = `${Boolean(blocked)}`;
        if (blocked) link.removeAttribute("href");
        else link.setAttribute("href", address("/download", [["file", file]]));
      },
    );
  }
  $("#blocked").textContent = blocked;
  $("#reprint-heading").hidden = !reprint.length;
}

/** @param {MouseEvent & { target: HTMLAnchorElement }} event */
async function save(event) {
  const { href, download: name } = event.target;
  event.preventDefault();
  if (!href) return;
  setStatus("busy", `Making ${name}…`);
  refused = [];
  await download(href, name).catch((failure) => {
    refused = [{ severity: "error", message: `${name} was not made: ${explain(failure, COMMAND)}` }];
  });
  draw();
  showStatus();
}

/** The server lays out what is on screen first, and draws its pictures before it goes on to the rest. */
async function update() {
  setStatus("busy", "Updating…");
  refused = [];
  do {
    const first = $$("#pieces > section")
      .filter(onScreen)
      .map((node) => ["first", node.dataset.key ?? ""]);
    state = /** @type {State} */ (await fetchJson("/state", first));
    document.title = `${state.title} · Cutsheet`;
    $("#title").textContent = state.title;
    await draw();
  } while (state.partial);
  sheets = /** @type {Sheets} */ (await fetchJson("/sheets"));
  showDownloads(sheets);
  if (view.name === "sheets" || problems().length || !$("#problems").hidden) await draw();
  showStatus();
}

$("#problems").addEventListener("click", ({ target }) => {
  const [section, ...id] = /** @type {HTMLElement} */ (target).dataset.piece?.split("/") ?? [];
  if (!section) return;
  change({ name: "pieces" });
  tileAt({ section, key: id.join("/"), index: 0 })?.focus();
});

onAnswer(async (choice) => {
  setStatus("busy", "Saving…");
  await fetchJson("/answer", Object.entries(choice), { method: "POST" }).catch((failure) => {
    refused = [{ severity: "error", message: `The answer was not saved: ${explain(failure, COMMAND)}` }];
    draw();
    showStatus();
  });
});

onViewChange(draw);
draw();
follow(COMMAND, async (fresh) => {
  if (fresh) await showGames();
  if (fresh || (await waitFor("/wait", [["version", state?.version ?? ""]]))) await update();
});
