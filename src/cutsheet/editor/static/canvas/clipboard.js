// Copies, cuts and pastes layers. The clipboard must be filled before the server can answer, so it gets a ticket. The
// layers' text follows into the browser's storage, which the tabs share.

import { isTyping, newId, pause } from "../core/common.js";
import { call } from "../core/connection.js";
import { here, select } from "../core/design.js";
import { dialogs, report, toast } from "../core/dialogs.js";
import { betweenEdits, submit } from "../core/queue.js";
import { addNode } from "./adding.js";
import { addFiles } from "./dropping.js";
import { pastedIds } from "./foreseeing.js";
import { idsOf, selected } from "./scene.js";
import { canvas, focusCanvas, shownFace } from "./state.js";

/** @import { Edit } from "../messages.js" */

const TICKET = /^\d+ Cutsheet layers? \([0-9a-f]+\)$/; // plain text, as not every clipboard keeps other types
const STORED_AS = "copied layers";
const PATIENCE = { times: 100, eachMs: 100 }; // for another tab that is still copying

/** @type {Map<string, string>} this tab's copies by their tickets, as a paste may wait behind a later copy */
const texts = new Map();

/** With no text, it is still being fetched. @returns {{ ticket?: string, text?: string }} */
const lastCopy = () => JSON.parse(localStorage.getItem(STORED_AS) ?? "{}");

/** @param {{ ticket?: string, text?: string }} copy */
const keep = (copy) => localStorage.setItem(STORED_AS, JSON.stringify(copy));

export const canPaste = () => Boolean(lastCopy().ticket);

/** With nothing else in focus, the clipboard's keys are the canvas's too. @param {Event} event */
function isOurs(event) {
  const [focused, pane] = [document.activeElement, document.getElementById("canvas")];
  const isIdle = focused === document.body && Boolean(getSelection()?.isCollapsed);
  const isFocused = isIdle || Boolean(focused?.closest("#easel, #layers"));
  const isBusy = isTyping(event) || dialogs.open.length > 0 || canvas.sketch !== null;
  return Boolean(pane && shownFace()) && isFocused && !isBusy;
}

/** @param {ClipboardEvent} event */
function onCopy(event) {
  const layers = isOurs(event) ? selected() : [];
  if (!layers.length || !event.clipboardData) return;
  const ticket = `${layers.length} Cutsheet ${layers.length > 1 ? "layers" : "layer"} (${newId()})`;
  const request = { place: here(), layers: idsOf(layers) };
  event.preventDefault();
  event.clipboardData.setData("text/plain", ticket);
  keep({ ticket });
  const fetchText = async () => {
    const text = texts.get(ticket) ?? (await call("copy_nodes", request));
    texts.set(ticket, text);
    if (lastCopy().ticket === ticket) keep({ ticket, text });
  };
  if (event.type === "cut") cut(request.layers, fetchText);
  else {
    betweenEdits(fetchText).catch((failure) => {
      if (lastCopy().ticket === ticket) keep({});
      report(failure);
    });
  }
}

/** They are deleted only once they have been copied. @type {(layers: string[], fetchText: () => Promise<void>) => void} */
function cut(layers, fetchText) {
  /** @type {Edit} */
  const edit = { edit: "DeleteNodes", layers };
  submit(edit, { label: "A cut", prepare: () => fetchText().then(() => edit) });
  select([]);
}

/** @param {string} ticket */
async function textFor(ticket) {
  for (let tries = 0; tries < PATIENCE.times && !texts.has(ticket); tries++) {
    const { ticket: latest, text } = lastCopy();
    if (latest !== ticket) break;
    if (text === undefined) await pause(PATIENCE.eachMs);
    else texts.set(ticket, text);
  }
  const text = texts.get(ticket);
  if (text === undefined) throw new Error("The copied layers could not be fetched. Copy them again.");
  return text;
}

/** @param {string} ticket */
function paste(ticket) {
  const { ticket: latest, text } = lastCopy();
  if (latest === ticket && text !== undefined) texts.set(ticket, text);
  if (latest !== ticket && !texts.has(ticket)) {
    return void toast("Those layers were copied in another editor, or long ago. Copy them again here.", true);
  }
  const edit = /** @type {const} */ ({ edit: "PasteNodes", text: ticket, new: newId() });
  select(pastedIds(edit));
  submit(edit, { label: "A paste", prepare: async () => ({ ...edit, text: await textFor(ticket) }) });
}

/** A picture or plain words from another program make a new layer. @param {ClipboardEvent} event */
function onPaste(event) {
  const data = event.clipboardData;
  if (!data || event.defaultPrevented || !isOurs(event)) return;
  event.preventDefault();
  const words = data.getData("text/plain").trim();
  if (TICKET.test(words)) paste(words);
  else if (data.files.length) addFiles([...data.files]);
  else if (words) addNode("text", words.replaceAll("\r\n", "\n").replaceAll("$", "$$$$"));
}

/** @param {"copy" | "cut"} command */
export function copyFromMenu(command) {
  focusCanvas();
  document.execCommand(command);
}

/** A page may not read the clipboard unasked, so this takes the layers that were last copied. */
export const pasteFromMenu = () => paste(lastCopy().ticket ?? "");

document.addEventListener("copy", onCopy);
document.addEventListener("cut", onCopy);
document.addEventListener("paste", onPaste);
// Safari offers these commands for what is not text only if it is told to.
for (const name of ["beforecopy", "beforecut", "beforepaste"]) {
  document.addEventListener(name, (event) => isOurs(event) && event.preventDefault());
}
