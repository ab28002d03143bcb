// Follows the whole game, a moment behind the piece on the canvas: for the other views, and for problems in other rows.

import { browse } from "../preview/static/browse.js";
import { explain, fetchJson } from "../preview/static/connection.js";
import { $, html } from "../preview/static/dom.js";
import { onAnswer, showProblems } from "../preview/static/problems.js";
import { change, onViewChange, view } from "../preview/static/view.js";
import { showGrid } from "./grid.js";
import { filesShown, showPrinting } from "./printing.js";
import { COMMAND, go, isSaving, saveAnswer } from "./saving.js";
import { allLayers, focus, known, redraw, select } from "./state.js";

/** @import { Download } from "./types.js" */
/** @import { Problem, Sheets } from "../preview/static/types.js" */

const REST_MS = 700; // after an edit on the canvas, so that its own picture comes first

/** @type {(Sheets & { prints: Download[] }) | null} */
let sheets = null;
let fetchedFor = ""; // the version of the design that `known.whole` belongs to
let timer = 0;
let working = false;
let again = false;

export function showAllProblems() {
  const { problems: own = [], version, unreadable } = known.design;
  const others = fetchedFor === version ? [...(known.whole?.problems ?? []), ...(sheets?.problems ?? [])] : [];
  /** @param {Problem} problem */
  const keyOf = ({ message, file, line }) => `${message} ${file} ${line}`;
  const distinct = new Map([...own, ...others].map((problem) => [keyOf(problem), problem]));
  const behind = unreadable || view.name !== "design";
  showProblems(
    [...distinct.values()],
    behind && known.whole?.components.length ? "This is the last version that worked." : "",
  );
}

function draw() {
  if (sheets && view.name === "sheets") showPrinting(sheets);
  browse(known.whole, sheets && filesShown(sheets));
  showAllProblems();
  if (known.design.place) showGrid();
}

async function fetchSheets() {
  const form = JSON.stringify({ printing: focus.printing });
  return fetchJson("/sheets", [["form", form]]).catch((failure) => {
    const prints = sheets?.prints ?? [];
    return { files: [], downloads: [], reprint: [], problems: [], prints, blocked: explain(failure, COMMAND) };
  });
}

async function catchUp() {
  again = working;
  if (working || !known.design.version) return;
  working = true;
  document.body.classList.add("updating");
  try {
    const { version } = known.design;
    known.whole = await fetchJson("/state");
    sheets = view.name === "sheets" ? await fetchSheets() : null;
    fetchedFor = version;
    draw();
  } catch {
    // The loop that waits for news tells of a lost connection.
  } finally {
    working = false;
    document.body.classList.remove("updating");
  }
  if (again) catchUp();
}

document.addEventListener("design", () => {
  clearTimeout(timer);
  showAllProblems();
  if (!isSaving() && fetchedFor !== known.design.version)
    timer = setTimeout(catchUp, view.name === "design" ? REST_MS : 0);
});
document.addEventListener("printing", catchUp);
onAnswer(saveAnswer);

let shownView = view.name;
onViewChange(() => {
  if (view.name !== shownView && view.name !== "design") catchUp();
  shownView = view.name;
  draw();
  redraw();
});

/** @type {(component: string, id: string) => Promise<unknown>} */
function openPiece(component, id) {
  change({ name: "design", enlarged: null });
  return go({ component, id, side: view.flip ? "back" : "" });
}

$("#close").before(
  html(
    "button",
    {
      class: "for-pieces primary",
      onclick: () => view.enlarged && openPiece(view.enlarged.section, view.enlarged.key),
    },
    "Edit",
  ),
);
document.addEventListener("click", async ({ target }) => {
  const [component, ...id] = /** @type {HTMLElement} */ (target).dataset.piece?.split("/") ?? [];
  if (!component) return; // it is not a problem's link to its piece
  await openPiece(component, id.join("/"));
  select(allLayers().find(({ problems }) => problems.length)?.address);
});
draw();
