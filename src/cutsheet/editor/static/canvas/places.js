// The places of the face's maps: where they lie once the queued edits are made, and which of them are chosen.

import { design, here, select } from "../core/design.js";
import { memo } from "../core/dom.js";
import { pendingEdits, queue } from "../core/queue.js";
import { change, slice, watch } from "../core/store.js";
import { minus } from "./geometry.js";
import { layersAt } from "./picking.js";
import { isAmong, isDrawn, isLocked, scene, selected } from "./scene.js";
import { canvas, isSameFace, shownFace } from "./state.js";
import { pixels } from "./viewport.js";

/** @import { Edit, MapView, SiteView } from "../messages.js" */
/** @import { Point } from "./geometry.js" */
/** @typedef {{ map: MapView, place: SiteView }} Found */

const LEAST_REACH = 7; // pixels from a place's centre at which it is hit

export const mapping = slice("mapping", {
  /** @type {"" | "place" | "route"} what a click on the canvas adds */
  tool: "",
  /** @type {{ layer: string, rows: string[], selection: string[] } | null} it holds until layers are selected */
  chosen: null,
  /** @type {Point | null} while a route is being drawn */
  pointer: null,
});

/** @type {(map: MapView, edit: Edit | undefined) => MapView} */
function withEdit(map, edit) {
  if (!edit || !("layer" in edit) || edit.layer !== map.layer) return map;
  const { places, routes, table } = map;
  if (edit.edit === "MovePlaces") {
    /** @type {(place: SiteView) => SiteView} */
    const moved = (place) => ({ ...place, at: [place.at[0] + edit.by[0], place.at[1] + edit.by[1]] });
    return { ...map, places: places.map((place) => (edit.rows.includes(place.row) ? moved(place) : place)) };
  }
  if (edit.edit === "AddPlace")
    return {
      ...map,
      places: [...places, { table, row: edit.new, name: "", at: edit.at, box: [0, 0, 0, 0], fixed: "" }],
    };
  if (edit.edit !== "JoinPlaces") return map;
  const [from, to] = edit.ends.map((end) => places.findIndex(({ row }) => row === end));
  if (Math.min(from, to) < 0) return map;
  return { ...map, routes: [...routes, { table: "", row: edit.new, ends: [from, to], bend: 0, pens: [], detail: "" }] };
}

const expected = memo((/** @type {MapView[] | undefined} */ maps, /** @type {unknown[]} */ ..._causes) => {
  const edits = pendingEdits().flatMap(({ edit, place }) => (isSameFace(place, here()) ? edit : []));
  return (maps ?? []).map((map) => edits.reduce(withEdit, map));
});

export const maps = () => expected(shownFace()?.maps, queue.entries, design.held);

/** With the drag that is under way. */
export const sketchedMaps = () => maps().map((map) => withEdit(map, canvas.sketch?.edit));

/** Those that are neither hidden nor locked, the uppermost first. */
export const openMaps = () =>
  maps()
    .filter((map) => {
      const layer = scene().get(map.layer);
      return layer && isDrawn(layer) && !isLocked(layer);
    })
    .reverse();

export const mapTool = () => (openMaps().length ? mapping.tool : "");

/** The one that a new place goes on. */
export const workedMap = () =>
  openMaps().find(({ layer }) => layer === mapping.chosen?.layer || design.selection.includes(layer)) ?? openMaps()[0];

/** @returns {Found[]} */
export function chosenPlaces(among = maps()) {
  const { layer, rows = [], selection } = mapping.chosen ?? {};
  const own = selection === design.selection ? among.filter((map) => map.layer === layer) : [];
  return own.flatMap((map) =>
    map.places.flatMap((place) => (place.row && rows.includes(place.row) ? { map, place } : [])),
  );
}

/** @type {(layer: string, rows: string[]) => void} */
export function choosePlaces(layer, rows) {
  select([]);
  change(mapping, { chosen: { layer, rows, selection: design.selection } });
}

/** While layers within a map are selected, a press is for those. @param {MapView} map */
const isBeingDesigned = ({ layer }) => selected().some(({ parent }) => isAmong(parent, [layer]));

/** The place whose middle or whose label is there, unless another layer covers it. @type {(point: Point) => Found | undefined} */
export function placeAt(point) {
  const [order, [top]] = [[...scene().keys()], layersAt(point)];
  /** @param {SiteView} place */
  const distance = ({ at }) => Math.hypot(...minus(at, point));
  /** @param {SiteView} place */
  const holds = ({ box: [x, y, width, height] }) =>
    x <= point[0] && point[0] <= x + width && y <= point[1] && point[1] <= y + height;
  for (const map of openMaps()) {
    const isCovered =
      top && !top.veils && !isAmong(top, [map.layer]) && order.indexOf(top.id) > order.indexOf(map.layer);
    if (!mapTool() && (isCovered || isBeingDesigned(map))) continue;
    const reach = Math.max(map.size / 4, pixels(LEAST_REACH));
    const near = map.places.filter((place) => distance(place) <= reach || holds(place));
    if (near.length) return { map, place: near.toSorted((one, other) => distance(one) - distance(other))[0] };
  }
  return undefined;
}

watch(
  () => `${here().component} ${here().side}`,
  () => (mapping.tool || mapping.chosen) && change(mapping, { tool: "", chosen: null }),
);
