// The rulebook's pages as they will print. They follow its saved text, and the last good ones stay during a mistake.

import { clamp, icon, plural } from "../core/common.js";
import { call, fileAddress } from "../core/connection.js";
import { design, hasErrors } from "../core/design.js";
import { h } from "../core/dom.js";
import { queue } from "../core/queue.js";
import { change, slice, watch } from "../core/store.js";
import { view } from "../core/view.js";
import { chosen } from "../printing/choices.js";

/** @import { PagesView, Place } from "../messages.js" */
/** @typedef {{ latest: PagesView, paper: string, good?: PagesView }} Book */

const ZOOMS = [1, 1.5, 2, 3];
const WIDTH_STEP = 200; // pixels, so that the browser's cache serves again

const books = slice(
  "books",
  { byName: /** @type {Record<string, Book>} */ ({}), isSetting: false, failure: "", zoom: 0, width: 0 },
  ["zoom"],
);

/** Each language of a rulebook has its own text and pages. @param {Place} place */
export const bookName = ({ component = "", language }) => (language ? `${component}/${language}` : component);

/** @param {Place} place */
export const bookProblems = (place) => books.byName[bookName(place)]?.latest.problems;

/** The rulebook whose pages are out of date, with the version that it is at. Edits go first. */
function due() {
  const { shown, version } = design.held?.view ?? {};
  const { component = "", language = "" } = shown?.place ?? {};
  const isOpen = view.name === "design" && typeof shown?.document === "string" && !queue.entries.length;
  const [book, paper = ""] = [books.byName[bookName({ component, language })], chosen.printing.options.paper];
  const isFresh = book && book.latest.version === version && book.paper === paper;
  return isOpen && !isFresh ? JSON.stringify([component, language, paper, version]) : "";
}

/** One request at a time, and each for the newest text. */
async function setPages() {
  if (books.isSetting) return;
  for (let asked = ""; due() && due() !== asked; ) {
    asked = due();
    const [component, language, paper] = JSON.parse(asked);
    const name = bookName({ component, language });
    change(books, { isSetting: true });
    try {
      const latest = await call("book_pages", { component, language, paper });
      const book = { latest, paper, good: latest.book ? latest : books.byName[name]?.good };
      if (latest.version) change(books, { failure: "", byName: { ...books.byName, [name]: book } });
    } catch (failure) {
      change(books, { failure: /** @type {Error} */ (failure).message });
    }
    change(books, { isSetting: false });
  }
}

watch(due, (wanted) => wanted && setPages());

const resizes = new ResizeObserver(([{ contentRect }]) => {
  if (contentRect.width) change(books, { width: contentRect.width });
});

/** @param {Book | undefined} book */
function status(book) {
  if (books.failure) return books.failure;
  if (book && hasErrors(book.latest.problems))
    return book.good ? "The last pages that worked" : "Mend the mistake to see the pages";
  return book?.good ? plural(book.good.pages, "page") : "Setting the pages…";
}

/** @param {PagesView} pages */
function pictures({ book = "", pages = 0, size = [1, 1] }) {
  const wanted = books.width * ZOOMS[books.zoom] * Math.max(devicePixelRatio, 1.5);
  const width = clamp(Math.ceil(wanted / WIDTH_STEP) * WIDTH_STEP, WIDTH_STEP, 3000);
  const style = { "aspect-ratio": `${size[0]} / ${size[1]}`, width: `${100 * ZOOMS[books.zoom]}%` };
  return Array.from({ length: pages }, (_, index) =>
    h("img", {
      loading: "lazy",
      src: fileAddress("book_page", { book, index, width }),
      alt: `Page ${index + 1}`,
      style,
    }),
  );
}

/** @param {Place} place */
export function pagesPane(place) {
  const book = books.byName[bookName(place)];
  /** @type {(label: string, path: string, step: number) => ReturnType<typeof h>} */
  const zoomButton = (label, path, step) => {
    const onclick = () => change(books, { zoom: clamp(books.zoom + step, 0, ZOOMS.length - 1) });
    const facts = { "aria-label": label, title: label, "aria-disabled": !ZOOMS[books.zoom + step] };
    return h("button", { class: "quiet", ...facts, onclick }, icon(path));
  };
  /** @param {Element} node */
  const mounted = (node) => {
    resizes.disconnect();
    resizes.observe(node);
  };
  const isOld = Boolean(books.failure || (book && hasErrors(book.latest.problems)));
  return h(
    "section",
    { id: "book-preview", class: [isOld && "old"], "aria-label": "Pages", "aria-busy": books.isSetting },
    h(
      "div",
      { class: "bar" },
      h("p", { id: "book-status", class: "note" }, status(book)),
      zoomButton("Zoom out", "M3.5 8h9", -1),
      zoomButton("Zoom in", "M3.5 8h9M8 3.5v9", 1),
    ),
    h(
      "div",
      { key: bookName(place), id: "book-pages", tabindex: 0, mounted },
      book?.good && books.width > 0 && pictures(book.good),
    ),
  );
}
