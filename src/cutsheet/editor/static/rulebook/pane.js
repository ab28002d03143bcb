// A rulebook: its text, beside its pages.

import { keyName, sentence } from "../core/common.js";
import { go } from "../core/design.js";
import { h, memo } from "../core/dom.js";
import { change, slice } from "../core/store.js";
import { commit, discard, typing } from "../core/typing.js";
import { languageName } from "../inspector/twins.js";
import { continueList } from "./markup.js";
import { bookName, bookProblems, pagesPane } from "./pages.js";
import { textTarget, typeText } from "./saving.js";
import { revealLine, textEditor } from "./text.js";
import { runShortcut, toolbar } from "./toolbar.js";

/** @import { PlaceView, ProblemView } from "../messages.js" */

/** While the typed text clashes with the file, the one that the user has asked to see in place of the file's. */
const clash = slice("clash", { mine: /** @type {string | null} */ (null) });

const byLine = memo((/** @type {ProblemView[] | undefined} */ problems, /** @type {string} */ book) => {
  const lines = (problems ?? [])
    .toReversed()
    .flatMap((problem) =>
      problem.spots.flatMap((spot) =>
        bookName(spot) === book && spot.line ? [/** @type {const} */ ([spot.line, problem])] : [],
      ),
    );
  return new Map(lines);
});

/** @param {KeyboardEvent & { target: HTMLTextAreaElement }} event */
function onkeydown(event) {
  if (event.isComposing || event.target.readOnly) return;
  if (runShortcut(event) || (keyName(event) === "Enter" && continueList(event.target))) event.preventDefault();
}

/** @type {(key: string, text: string, showsTheirs: boolean) => ReturnType<typeof h>} */
function clashBar(key, text, showsTheirs) {
  /** @type {(label: string, mine: string | null) => ReturnType<typeof h>} */
  const version = (label, mine) =>
    h("button", { "aria-pressed": showsTheirs === (mine === null), onclick: () => change(clash, { mine }) }, label);
  return h(
    "div",
    { id: "book-clash", class: "bar" },
    h("p", {}, "Another program has saved this text. Yours is not saved."),
    h(
      "div",
      { class: "group", role: "group", "aria-label": "Version" },
      version("Theirs", null),
      version("Yours", text),
    ),
    h("button", { onclick: () => commit(key) }, "Save mine…"),
    h("button", { onclick: () => discard(key) }, "Discard mine"),
  );
}

/** @param {PlaceView} shown */
function languageBar({ book, place }) {
  if (!book || book.languages.length < 2) return null;
  const buttons = book.languages.map((code, index) => {
    const language = index ? code : "";
    const facts = { "aria-pressed": language === (place.language ?? ""), onclick: () => go({ language }) };
    return h("button", facts, languageName(code));
  });
  return h(
    "div",
    { id: "book-languages", class: "bar" },
    h("div", { class: "group", role: "group", "aria-label": "Language of the text" }, buttons),
    book.isUntranslated && h("p", { class: "note" }, "Not translated yet. Type over this copy."),
  );
}

/** The first mistake, or else the first warning. @param {Map<number, ProblemView>} problems */
function lineNote(problems) {
  const [line, problem] = [...problems].at(-1) ?? [];
  if (!line || !problem) return null;
  const link = h("button", { class: "link", onclick: () => revealLine(line) }, `Line ${line}`);
  return h("p", { id: "book-problem", class: problem.severity }, link, " ", sentence(problem.message));
}

/** @param {PlaceView} shown */
export function rulebookPane(shown) {
  const [{ key, value }, { place }] = [textTarget(shown), shown];
  const typed = typing.texts[key];
  const clashes = Boolean(typed?.failure && !typed.mayPass && ![typed.was, typed.text].includes(value));
  const showsTheirs = clashes && clash.mine !== typed.text;
  const problems = byLine(bookProblems(place), bookName(place));
  const props = {
    key,
    "data-typing": key,
    readonly: showsTheirs,
    oninput: (/** @type {{ target: HTMLTextAreaElement }} */ { target }) => typeText(target.value),
    onkeydown,
  };
  return h(
    "div",
    { id: "book" },
    h(
      "section",
      { id: "book-writing", "aria-label": "Text" },
      toolbar(showsTheirs),
      languageBar(shown),
      clashes && clashBar(key, typed.text, showsTheirs),
      textEditor(typed && !showsTheirs ? typed.text : value, problems, props),
      lineNote(problems),
    ),
    pagesPane(place),
  );
}
