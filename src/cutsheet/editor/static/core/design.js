// The place that is open in the Design view, as the server last showed it, and what is selected there.

import { call, hasNews, tab, updated } from "./connection.js";
import { report } from "./dialogs.js";
import { memo } from "./dom.js";
import { follow } from "./link.js";
import { change, slice } from "./store.js";

/** @import { DesignView, DesignViewUpdate, LayerView, Place, PlaceView } from "../messages.js" */
/** @import { Held } from "./connection.js" */

export const design = slice(
  "design",
  {
    /** @type {Held<DesignView> | null} */
    held: null,
    /** @type {PlaceView | null} the last that could be read */
    shown: null,
    /** @type {Place} the one that the user has asked for; `shown.place` follows */
    wanted: {},
    /** @type {string[]} ids of layers */
    selection: [],
  },
  ["wanted", "selection"],
);

/** @param {{ severity: string }[]} problems */
export const hasErrors = (problems) => problems.some(({ severity }) => severity === "error");

/** The place on show, which is what a gesture is meant for. @returns {Place} */
export const here = () => design.shown?.place ?? design.wanted;

/** What a request says of the page, and the function that takes in the design of its reply. */
export function looking() {
  const { held, wanted } = design;
  /**
   * With `moved`, the server has chosen the place.
   * @param {DesignViewUpdate} update
   */
  const takeIn = (update, moved = false) => {
    const [now, latest] = [updated(held, update), design.held?.view];
    const { shown, problems, serial } = now.view;
    if (design.wanted !== wanted && !sameSpot(design.wanted, wanted)) return false;
    if (moved && shown) aim(shown.place);
    if (latest && serial < latest.serial) return !moved;
    change(design, { held: now, shown: shown ?? design.shown });
    // A half-written file may lack the place for a moment, so a version with a mistake does not move it.
    if (shown && (!hasErrors(problems) || !wanted.component)) aim(shown.place);
    return true;
  };
  return { look: { tab, place: wanted, have: held?.token ?? "" }, takeIn };
}

/** @type {(one: Place, other: Place) => boolean} */
const sameSpot = (one, other) =>
  /** @type {const} */ (["component", "side", "row", "table", "language"]).every(
    (key) => (one[key] ?? "") === (other[key] ?? ""),
  ) && Boolean(one.row);

/** @param {Place} place */
function aim(place) {
  const { component, side } = design.wanted;
  const isAnotherFace = place.component !== component || (place.side !== side && Boolean(side));
  change(design, { wanted: place, selection: isAnotherFace ? [] : design.selection });
}

/** @type {Promise<void> | null} */
let fetching = null;
let isAskedAgain = false;

/** Resolves once the wanted place is on show. Of several that are asked for at once, only the last is fetched. */
export function refresh() {
  isAskedAgain = true;
  fetching ??= (async () => {
    try {
      while (isAskedAgain) {
        isAskedAgain = false;
        const { look, takeIn } = looking();
        if (!takeIn(await call("design", look))) isAskedAgain = true;
      }
    } finally {
      fetching = null;
    }
  })();
  return fetching;
}

/** Opens another component, side, row, table or language. What is not named stays, as far as it can. @param {Place} place */
export function go(place) {
  const { component, side, row, index, table, language } = design.wanted;
  const keepsRow = !place.row && !place.piece && place.index === undefined;
  const staying =
    (place.component ?? component) === component
      ? { component, side, ...(keepsRow && { row }), index, table, language }
      : {};
  aim({ ...staying, ...place });
  return refresh().catch(report);
}

/** @type {() => Promise<unknown>} */
let ownEditsDone = async () => {};

/** The reply to an edit brings its news, so the loop waits for that. @param {() => Promise<unknown>} wait */
export function afterOwnEdits(wait) {
  ownEditsDone = wait;
}

export const followDesign = () =>
  follow(async (fresh) => {
    if (fresh && design.held) change(design, { held: { ...design.held, view: { ...design.held.view, serial: 0 } } });
    const version = design.held?.view.version ?? "";
    if (!fresh && !(await hasNews(version))) return;
    if (!fresh) await ownEditsDone();
    if (fresh || version === design.held?.view.version) await refresh();
  });

/** @typedef {{ layer: LayerView, parent: string, index: number, depth: number }} LayerSpot the face's id is empty */

const spotsOf = memo((/** @type {LayerView[] | undefined} */ layers) => {
  /** @type {Map<string, LayerSpot>} */
  const spots = new Map();
  /** @type {(children: LayerView[], parent: string, depth: number) => void} */
  const add = (children, parent, depth) => {
    for (const [index, layer] of children.entries()) {
      spots.set(layer.id, { layer, parent, index, depth });
      add(layer.children, layer.id, depth + 1);
    }
  };
  add(layers ?? [], "", 0);
  return spots;
});

/** Every layer by its id, in the order of painting. */
export const layerSpots = () => spotsOf(design.shown?.face?.layers);

/** Those that the face has. The selection may also name one that is still being made, or one that has gone. */
export const selectedLayers = () => design.selection.flatMap((id) => layerSpots().get(id)?.layer ?? []);

/** @param {string[]} selection */
export const select = (selection) => change(design, { selection });
