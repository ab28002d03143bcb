// Goes to where a problem is.

import { call } from "../core/connection.js";
import { design, go, here, select } from "../core/design.js";
import { report, toast } from "../core/dialogs.js";
import { openView } from "../core/view.js";
import { revealKey, revealSetting } from "../inspector/pane.js";
import { revealLine } from "../rulebook/text.js";
import { revealEntry } from "../setup/state.js";
import { revealCell, revealTableCell, revealTwin } from "../table/pane.js";

/** @import { ProblemView, ProblemSpot } from "../messages.js" */

let clicks = 0;

/** @param {ProblemSpot} spot */
async function revealInTable({ component, side, table = "", row = "", column, twin }) {
  openView("design");
  if (component) await go({ component, table, ...(side && { side }) });
  if ((await revealTableCell(table, row, column, !twin)) && twin) revealTwin(row, twin);
}

/** A cell gets the cursor if it is the cause, unless `toLayer` asks for the layer's control. @type {(problem: ProblemView, spot: ProblemSpot, toLayer?: boolean) => Promise<void>} */
export async function revealSpot({ file, line, column }, given, toLayer = false) {
  const click = ++clicks;
  if (given.setting?.[0] === "setup") return revealEntry(line, column, given.key);
  if (given.table) return revealInTable(given);
  const isOffFace = given.line || given.setting?.length;
  const spot = isOffFace ? given : await call("locate", { spot: given, file, line, column }).catch(report);
  if (!spot || click !== clicks) return;
  const { component, side, row, piece, layer, key, setting = [] } = spot;
  if (!component && !setting.length) return toast(`The editor cannot show this. It is in ${file}, on line ${line}.`);
  openView("design");
  const book = spot.line ? { language: spot.language ?? "" } : {};
  if (component)
    await go({ component, table: "", ...book, ...(side && { side }), ...(row ? { row } : piece && { piece }) });
  if (click !== clicks || !design.shown || (component && here().component !== component)) return;
  if (!isOffFace) select(layer ? [layer] : []);
  await null; // the page is drawn first
  if (spot.line) revealLine(spot.line);
  else if (setting.length) revealSetting(setting);
  else if (row && spot.twin && !(toLayer && layer)) revealTwin(row, spot.twin);
  else if (row && spot.column && !(toLayer && layer)) revealCell(row, spot.column);
  else if (layer) revealKey(key ?? "");
  else if (row) revealCell(row);
}
