// The user's eyes and aim. It reads only what is drawn, at the very moment of each event, before the editor hears of it.
// An event that misses what it was aimed at, since the page has shifted meanwhile, is swallowed.

(() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const words = (selector) => document.querySelector(selector)?.textContent ?? "";
  const tagOf = (row) => row?.querySelector("[data-column=ref]")?.textContent ?? "";
  const nameOf = (line) => line.getAttribute("aria-label");
  const cellsOf = (row) => all("[role=gridcell]", row).map((cell) => [cell.dataset.column, cell.textContent]);
  let [aim, events] = ["", []];

  function look() {
    const [rows, cursor] = [all("#grid [data-row]"), document.getElementById("cursor-cell")];
    const counter = Object.keys(sessionStorage).find((key) => key.startsWith("edits "));
    return {
      edits: Number(sessionStorage.getItem(counter)),
      status: words("#status"),
      title: words("#title"),
      rows: rows.map(tagOf),
      cells: rows.filter((row) => !row.matches(".spare")).map((row) => Object.fromEntries(cellsOf(row))),
      highlighted: rows.filter((row) => row.querySelector("[aria-selected=true]")).map(tagOf),
      cursor: cursor && {
        at: rows.indexOf(cursor.parentElement),
        row: tagOf(cursor.parentElement),
        column: cursor.dataset.column,
        text: cursor.textContent,
      },
      layers: all("#layers [data-layer]").map(nameOf),
      topLayers: all("#layers [aria-level='1']").map(nameOf),
      selected: all("#layers [aria-selected=true]").map(nameOf),
      subject: words("#inspector .subject h2"),
      document: document.getElementById("document")?.value ?? null,
      unsaved: all("#unsaved li > div").map((entry) => entry.textContent),
    };
  }

  function note(event) {
    const { type, target } = event;
    if (!aim || (type === "pointermove" && !event.buttons)) return;
    if (type === "keydown" && ["Control", "Shift", "Alt"].includes(event.key)) return;
    if (!["input", "pointermove"].includes(type) && !target.closest(aim)) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    const under = {
      row: tagOf(target.closest("[data-row]")),
      layer: target.closest("[data-layer]")?.getAttribute("aria-label"),
      pressed: target.closest("[aria-pressed]")?.getAttribute("aria-pressed"),
      entry: target.closest("#unsaved li")?.firstChild.textContent,
    };
    if (!["mousedown", "dblclick"].includes(type)) events.push({ type, value: target.value, under, ...look() });
  }

  const types = "pointerdown mousedown pointermove click dblclick keydown beforeinput input paste";
  for (const type of types.split(" ")) addEventListener(type, note, true);

  window.user = {
    look,
    /** Gives what has been seen since the last aim. */
    take() {
      const seen = events;
      [aim, events] = ["", []];
      return seen;
    },
    aimKeys(selector) {
      aim = selector;
      return Boolean(document.activeElement?.closest(selector));
    },
    /** At one of those that match, and at a point of it that nothing covers. The numbers are from 0 to 1. */
    aimPointer([selector, which, across, down]) {
      const found = all(selector);
      const element = found[Math.floor(which * found.length)];
      if (!element) return null;
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { left, top, width, height } = element.getBoundingClientRect();
      const point = [left + across * width, top + down * height];
      aim = selector.startsWith("#canvas") ? "#canvas" : selector;
      return document.elementFromPoint(...point)?.closest(aim) ? point : null;
    },
  };
})();
