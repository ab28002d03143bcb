// Changes the text at the caret, as if the user had typed it, so that the box's own undo takes it back.

import { textArea } from "./text.js";

/** @import { InsertView } from "../messages.js" */

const LINE_MARK = /^(?:#{1,6} |[-*+] |\d+[.)] |> )/;
const LIST_ITEM = /^(\s*)(?:([-*+])|(\d+)([.)])) +/;

/** Then it selects from `from` to `to`, counted within the new text.
 * @type {(box: HTMLTextAreaElement, range: [number, number], text: string, from?: number, to?: number) => void} */
function replace(box, [start, end], text, from = text.length, to = from) {
  if (box.readOnly) return;
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
    box.setRangeText(text);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  box.setSelectionRange(start + from, start + to);
}

/** The whole lines of the selection. @type {(box: HTMLTextAreaElement) => [number, number]} */
function selectedLines({ value, selectionStart, selectionEnd }) {
  const last = selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
  const end = value.indexOf("\n", last);
  return [value.slice(0, selectionStart).lastIndexOf("\n") + 1, end < 0 ? value.length : end];
}

/** Makes the selection or the caret's word bold, with two stars, or italic, with one. Or plain again. @param {1 | 2} count */
export function toggleStars(count) {
  const box = textArea();
  if (!box) return;
  const { value } = box;
  let [start, end] = [box.selectionStart, box.selectionEnd];
  if (start === end) {
    while (/[\p{L}\p{N}]/u.test(value[start - 1] ?? "")) start--;
    while (/[\p{L}\p{N}]/u.test(value[end] ?? "")) end++;
  }
  while (start < end && /[\s*]/.test(value[start])) start++;
  while (start < end && /[\s*]/.test(value[end - 1])) end--;
  let around = 0;
  while (value[start - 1 - around] === "*" && value[end + around] === "*") around++;
  const [words, stars] = [value.slice(start, end), "*".repeat(count)];
  if (count === 2 ? around >= 2 : around % 2) replace(box, [start - count, end + count], words, 0, words.length);
  else replace(box, [start, end], stars + words + stars, count, count + words.length);
}

/** Makes the selected lines headings or items, or plain again. @param {(index: number) => string} markOf */
export function toggleLines(markOf) {
  const box = textArea();
  if (!box) return;
  const range = selectedLines(box);
  const lines = box.value.slice(...range).split("\n");
  const filled = lines.length > 1 ? lines.filter((line) => line.trim()) : lines;
  const has = filled.every((line) => line.replace(/^\d+/, "1").startsWith(markOf(0)));
  let index = 0;
  const marked = lines.map((line) =>
    filled.includes(line) ? (has ? "" : markOf(index++)) + line.replace(LINE_MARK, "") : line,
  );
  const text = marked.join("\n");
  const caret = Math.max(0, text.length - (range[1] - box.selectionEnd));
  replace(box, range, text, lines.length > 1 ? 0 : caret, lines.length > 1 ? text.length : caret);
}

/** A block goes below the caret's paragraph, which it must not cut in two. @param {InsertView} item */
export function insert({ text, block, select }) {
  const box = textArea();
  if (!box) return;
  const { value } = box;
  let [start, end, before, after] = [box.selectionStart, box.selectionEnd, "", ""];
  if (block) {
    const [first, last] = selectedLines(box);
    const gap = value.slice(first, last).trim() ? value.slice(last).search(/\n[ \t]*(\n|$)|$/) : 0;
    start = end = last + gap;
    before = start ? "\n\n".slice(value.slice(0, start).match(/\n{0,2}$/)?.[0].length) : "";
    after = "\n\n".slice(value.slice(end).match(/^\n{0,2}/)?.[0].length, end === value.length ? 1 : 2);
  }
  const from = before.length + (select ? text.indexOf(select) : text.length);
  replace(box, [start, end], before + text + after, from, from + (select?.length ?? 0));
}

/** Enter in a list starts its next item, or ends the list if this one is empty. @param {HTMLTextAreaElement} box */
export function continueList(box) {
  const [start, end] = selectedLines(box);
  const item = LIST_ITEM.exec(box.value.slice(start, box.selectionStart));
  if (!item || box.selectionStart !== box.selectionEnd) return false;
  const [whole, indent, bullet, number, dot] = item;
  if (start + whole.length === end) replace(box, [start, end], "\n");
  else replace(box, [box.selectionStart, box.selectionEnd], `\n${indent}${bullet ?? `${Number(number) + 1}${dot}`} `);
  return true;
}
