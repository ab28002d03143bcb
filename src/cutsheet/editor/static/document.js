// A rulebook's Markdown, saved a moment after each pause in typing.

import { $ } from "../preview/static/dom.js";
import { ask } from "./dialogs.js";
import { edit } from "./saving.js";
import { known, onRedraw } from "./state.js";

const PAUSE_MS = 700;

/** @type {HTMLTextAreaElement} */
const box = $("#document");

let component = "";
let saved = ""; // what the file held when the box last agreed with it
let sending = false;
let timer = 0;

export const hasUnsavedText = () => !box.hidden && box.value !== saved;

async function save() {
  clearTimeout(timer);
  if (box.value === saved || sending) return;
  const text = box.value;
  sending = true;
  const done = await edit("write-document", { text, place: { component } });
  sending = false;
  if (done) saved = text;
  await showDocument();
  document.dispatchEvent(new Event("design"));
  if (done && hasUnsavedText()) timer = setTimeout(save, PAUSE_MS);
}

async function showDocument() {
  const { document: text, place } = known.design;
  const now = text?.replace(/\r\n?/g, "\n") ?? "";
  box.hidden = text === null;
  if (sending || (place.component === component && now === saved)) return;
  const clash = place.component === component && hasUnsavedText() && box.value !== now;
  [component, saved] = [place.component, now];
  clearTimeout(timer);
  const question = "Another program saved this text while you were typing.";
  if (
    clash &&
    (await ask(question, [
      ["theirs", "Show that version"],
      ["mine", "Replace it with mine"],
    ])) === "mine"
  )
    await save();
  else box.value = saved;
}

box.oninput = () => {
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE_MS);
  document.dispatchEvent(new Event("design"));
};
box.onchange = save;
addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());
onRedraw(showDocument);
