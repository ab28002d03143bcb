// The Print view, which the preview calls Sheets.

import { isTyping, sentence } from "../core/common.js";
import { welcome } from "../core/connection.js";
import { h, memo } from "../core/dom.js";
import { Board } from "../gallery/board.js";
import { browse, browser } from "../gallery/browsing.js";
import { changesToPrint } from "../gallery/changes.js";
import { zoomSlider } from "../gallery/looks.js";
import { focusSearch } from "../gallery/view.js";
import { downloadButton, printOptions } from "./options.js";
import { previewDownloads, reprintDownloads } from "./preview.js";
import { printList } from "./prints.js";
import { areSheetsFresh, reprint, sheets } from "./sheets.js";

/** @import { Section } from "../gallery/grid.js" */
/** @import { PrintoutView } from "../messages.js" */

const SHEET_WIDTH = 250;

const sectionsOf = memo(
  /** @type {(printouts: PrintoutView[] | undefined) => Section[]} */
  (printouts) =>
    (printouts ?? []).flatMap(({ files, how }) =>
      files.map((file) => ({
        key: file.name,
        facts: how,
        tiles: file.pages.map(({ name, holds, picture, aspect }, index) => {
          const facts = () => [`page ${index + 1} of ${file.name}`, holds];
          return { key: `${index + 1}`, name, label: name, facts, picture, aspect, width: SHEET_WIDTH };
        }),
      })),
    ),
);

const board = new Board("sheets", () => sectionsOf(sheets.held?.view.printouts));

browse(board, (event) => {
  const isSearch = event.key === "/" && !isTyping(event);
  if (isSearch) focusSearch();
  return isSearch;
});

function noSheets() {
  const view = sheets.held?.view;
  const printout = view?.printouts[0];
  if (!view) return "Laying out the sheets…";
  if (!printout) return view.blocked ? "The sheets cannot be made yet." : "This game has nothing to print yet.";
  if (printout.names.length) return `There are no sheets: ${printout.holds}.`;
  return printout.isReprint ? "The last print has all that the game needs." : "This game has nothing to print yet.";
}

function summary() {
  const [printout] = sheets.held?.view.printouts ?? [];
  const words = printout?.names.length ? [sentence(printout.holds), ...printout.notes].join(" ") : "";
  return h("p", { id: "holds", role: "status" }, sheets.held && !areSheetsFresh() ? "Updating…" : words);
}

export function printView() {
  const printout = reprint() ?? sheets.held?.view.printouts[0];
  const sidebar = welcome.editing
    ? [printOptions(), changesToPrint(printout), downloadButton()]
    : [changesToPrint(printout, reprintDownloads()), previewDownloads()];
  return browser(board, sidebar, [
    printList(),
    h("div", { class: "bar board-tools" }, summary(), zoomSlider()),
    board.view("Sheets", h("p", { id: "none", class: "empty" }, noSheets())),
  ]);
}
