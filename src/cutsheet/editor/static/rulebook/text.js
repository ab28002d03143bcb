// The box with a rulebook's Markdown. Behind it lies a copy of its lines, which gives them numbers and tints.

import { h, memo } from "../core/dom.js";

/** @import { ProblemView } from "../messages.js" */
/** @import { Props, View } from "../core/dom.js" */

const TINTED = /(\$\{[^}]*\}|\[\[[\w -]+\]\]|\{[\w-]+\}|!\[[^\]]*\]\([^)]*\)(?:\{[^}]*\})?)/;
const LINES_IN_BLOCK = 100;

export const textArea = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("document"));

/** @param {number} line from 1 */
export function revealLine(line) {
  const box = textArea();
  if (!box) return;
  const before = box.value.split("\n").slice(0, line - 1);
  const start = before.reduce((sum, { length }) => sum + length + 1, 0);
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start);
  document.querySelectorAll("#book-lines .line")[line - 1]?.scrollIntoView({ block: "center" });
}

/** Setting all of the value would send the caret to the end. @type {(box: HTMLTextAreaElement, text: string) => void} */
function show(box, text) {
  const old = box.value;
  if (old === text) return;
  if (!old) return void (box.value = text); // which leaves the caret at the end
  const most = Math.min(old.length, text.length);
  let [start, tail] = [0, 0];
  while (start < most && old[start] === text[start]) start++;
  while (tail < most - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const lines = [old, text].map((each) => each.slice(start, each.length - tail).split("\n"));
  /** @param {number} at */
  const moved = (at) => {
    if (at <= start) return at;
    if (at >= old.length - tail) return at + text.length - old.length;
    // Between two changes, it stays on its own line if that is still there.
    const above = old.slice(start, at).split("\n");
    const found = lines[1].indexOf(lines[0][above.length - 1]);
    const line = found < 0 ? above.length - 1 : found;
    const offset = lines[1].slice(0, line).join("\n").length + (line ? 1 : 0) + (above.at(-1)?.length ?? 0);
    return Math.min(start + offset, text.length - tail);
  };
  const selection = [moved(box.selectionStart), moved(box.selectionEnd)];
  box.value = text;
  box.setSelectionRange(selection[0], selection[1]);
}

/** @type {(text: string, problem: ProblemView | undefined) => View} */
function lineView(text, problem) {
  const parts = text.split(TINTED).map((part, at) => (at % 2 ? h("mark", {}, part) : part));
  return h("div", { class: ["line", /^#{1,6} /.test(text) && "head", problem?.severity] }, parts);
}

/** @type {{ text: string, marks: string, view: View }[]} */
let blocks = [];

/** A block whose lines are as they were is not drawn again. */
const linesView = memo((/** @type {string} */ text, /** @type {Map<number, ProblemView>} */ problems) => {
  const lines = text.split("\n");
  blocks = Array.from({ length: Math.ceil(lines.length / LINES_IN_BLOCK) }, (_, index) => {
    const first = index * LINES_IN_BLOCK;
    const own = lines.slice(first, first + LINES_IN_BLOCK);
    const marked = own.map((_, at) => problems.get(first + at + 1));
    const now = { text: own.join("\n"), marks: marked.map((problem) => problem?.severity).join() };
    if (blocks[index]?.text === now.text && blocks[index].marks === now.marks) return blocks[index];
    const style = { "counter-reset": `line ${first}` };
    return {
      ...now,
      view: h(
        "div",
        { style },
        own.map((line, at) => lineView(line, marked[at])),
      ),
    };
  });
  return h(
    "div",
    { id: "book-lines", "aria-hidden": true },
    blocks.map(({ view }) => view),
  );
});

/** @type {(text: string, problems: Map<number, ProblemView>, props: Props) => View} */
export function textEditor(text, problems, props) {
  /** @param {HTMLTextAreaElement} box */
  const drawn = (box) => {
    show(box, text);
    box.scrollTop = 0; // it is as tall as its lines, but only once they are drawn
  };
  const box = h("textarea", { id: "document", "aria-label": "Text of the rulebook", dir: "auto", drawn, ...props });
  return h("div", { key: props.key, id: "book-text" }, h("div", { class: "stack" }, linesView(text, problems), box));
}
