// What the pointer, the keys and the buttons do to a map: they add, drag, join, name and remove places.

import { clamp, icon, newId } from "../core/common.js";
import { menu, toast } from "../core/dialogs.js";
import { h } from "../core/dom.js";
import { track } from "../core/pointer.js";
import { submit, submitOrJoin } from "../core/queue.js";
import { change } from "../core/store.js";
import { openCell } from "../table/editing.js";
import { revealTableCell } from "../table/pane.js";
import { sheet } from "../table/state.js";
import { minus } from "./geometry.js";
import { liftSelection } from "./ghosts.js";
import { ICONS } from "./icons.js";
import { choosePlaces, chosenPlaces, mapping, mapTool, openMaps, placeAt, workedMap } from "./places.js";
import { idsOf, scene } from "./scene.js";
import { snappedMove } from "./snapping.js";
import { shownFace, thenToCanvas } from "./state.js";
import { pixels, pointOf } from "./viewport.js";

/** @import { MenuItem, Near } from "../core/dialogs.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Gesture } from "./gestures.js" */
/** @import { Found } from "./places.js" */
/** @typedef {(press: PointerEvent, gesture: Gesture, end: (how: string) => void) => void} Follow */

const REACH = 4; // pixels from which another place's x or y attracts
const MOST_GUIDES = 60; // places; more would leave no spot free of them
const TOOLS = /** @type {const} */ ([
  ["place", "Add place", "Click on the board to add a place. Press Esc to stop."],
  ["route", "Add route", "Click two places to join them. Press Esc to stop."],
]);

/** @param {number} length */
const tenths = (length) => Math.round(length * 10) / 10;

/** @param {Found[]} found */
const rowsOf = (found) => found.map(({ place }) => place.row);

/** A table that is shut stays so, or the board would shrink under the pointer. @type {(table: string, row: string) => unknown} */
const showRow = (table, row) => table && sheet().columns.length && revealTableCell(table, row, "", false);

/** As far as keeps them all on the piece. @type {(found: Found[], by: Point) => Point} */
function keptOn(found, by) {
  const trim = shownFace()?.guides[0] ?? [0, 0, 0, 0];
  /** @param {number} axis */
  const kept = (axis) => {
    const lines = found.map(({ place }) => place.at[axis] - trim[axis]);
    return clamp(by[axis], -Math.min(...lines), trim[axis + 2] - Math.max(...lines));
  };
  return [kept(0), kept(1)];
}

/** @type {(held: Found, start: Point) => Gesture} */
function moving({ map, place }, start) {
  const found = chosenPlaces();
  const rows = rowsOf(found);
  const others = map.places.length > MOST_GUIDES ? [] : map.places.filter(({ row }) => !rows.includes(row));
  const guides = others.flatMap(({ at }) => [0, 1].map((axis) => ({ axis, at: at[axis] })));
  return (point, { shiftKey, altKey }) => {
    const wanted = minus(point, start);
    if (shiftKey) wanted[Math.abs(wanted[0]) < Math.abs(wanted[1]) ? 0 : 1] = 0;
    const snapped = snappedMove([...place.at, 0, 0], wanted, altKey ? [] : guides, pixels(REACH));
    const by = keptOn(found, snapped.by);
    const readout = `${place.name}: ${tenths(place.at[0] + by[0])}, ${tenths(place.at[1] + by[1])} mm`;
    const edit = /** @type {const} */ ({ edit: "MovePlaces", layer: map.layer, rows, by });
    return { ...(by.some(Boolean) && { edit }), guides: snapped.met, readout };
  };
}

/** @type {(press: PointerEvent, found: Found, follow: Follow) => void} */
function pressPlace(press, found, follow) {
  const { map, place } = found;
  const before = rowsOf(chosenPlaces().filter((each) => each.map.layer === map.layer));
  const isHeld = before.includes(place.row);
  if (!isHeld) choosePlaces(map.layer, press.shiftKey ? [...before, place.row] : [place.row]);
  const reason = [found, ...chosenPlaces()].map((each) => each.place.fixed).find(Boolean);
  /** @param {string} how */
  const end = (how) => {
    if (how === "drag" && reason) toast(reason, true);
    if (how !== "click") return;
    if (press.shiftKey && isHeld) choosePlaces(map.layer, before.toSpliced(before.indexOf(place.row), 1));
    if (press.shiftKey || !place.row) return;
    choosePlaces(map.layer, [place.row]);
    showRow(place.table, place.row);
  };
  follow(press, reason ? () => ({}) : moving(found, pointOf(press)), end);
}

/** @param {Point} point */
function addPlace(point) {
  const [{ layer }, row] = [workedMap(), newId()];
  submit(
    { edit: "AddPlace", layer, new: row, at: [Math.round(point[0]), Math.round(point[1])] },
    { label: "A new place" },
  );
  choosePlaces(layer, [row]);
  showRow(workedMap().table, row);
}

/** The first of its two places is the chosen one. @param {Found | undefined} found */
function takeEnd(found) {
  const [from] = chosenPlaces();
  if (found && !found.place.row) return toast(found.place.fixed, true);
  if (!found || found.place.row === from?.place.row) return change(mapping, { chosen: null });
  if (from?.map.layer !== found.map.layer) return choosePlaces(found.map.layer, [found.place.row]);
  const ends = /** @type {[string, string]} */ ([from.place.row, found.place.row]);
  submit({ edit: "JoinPlaces", layer: found.map.layer, new: newId(), ends }, { label: "A new route" });
  change(mapping, { chosen: null });
}

/** A route is drawn by two clicks, or by a drag. @param {PointerEvent} press */
function pressToJoin(press) {
  let point = pointOf(press);
  takeEnd(placeAt(point));
  change(mapping, { pointer: point });
  /** @param {PointerEvent} event */
  const move = (event) => {
    point = pointOf(event);
    change(mapping, { pointer: point });
  };
  track(press, move, (how) => {
    const [[from], end] = [chosenPlaces(), placeAt(point)];
    if (how === "drag" && from && end?.place.row !== from.place.row) takeEnd(end);
  });
}

/** Gives false if the press is not for a map. @type {(press: PointerEvent, follow: Follow) => boolean} */
export function pressMap(press, follow) {
  const [tool, point] = [mapTool(), pointOf(press)];
  const found = press.altKey && !tool ? undefined : placeAt(point);
  if (tool === "route") pressToJoin(press);
  else if (found) pressPlace(press, found, follow);
  else if (tool === "place") addPlace(point);
  return Boolean(tool || found);
}

/** For a drag of places: the face without their map, and the places without the routes. Gives false for any other. */
export function liftPlaces() {
  const [place] = chosenPlaces();
  const layer = place && scene().get(place.map.layer);
  if (layer) liftSelection(layer.id, `${idsOf(layer.children)}` || layer.id);
  return Boolean(layer);
}

/** Gives whether the pointer is the map's. @param {Point} point */
export function hoverMap(point) {
  if (mapTool() === "route" && chosenPlaces().length) change(mapping, { pointer: point });
  return Boolean(mapTool() || placeAt(point));
}

/** Opens the cell that has its name. @param {Found} found */
export async function renamePlace({ place }) {
  if (!place.row) return toast(place.fixed, true);
  if (!(await revealTableCell(place.table, place.row, "", false))) return;
  const column = ["name", "title", "id"].find((each) => sheet().columns.some(({ name }) => name === each));
  if (await revealTableCell(place.table, place.row, column)) openCell();
}

function removePlaces() {
  const found = chosenPlaces();
  submit({ edit: "RemovePlaces", layer: found[0].map.layer, rows: rowsOf(found) }, { label: "The removal of a place" });
  change(mapping, { chosen: null });
}

/** @type {(direction: Point, length: number) => void} */
export function nudgePlaces([across, down], length) {
  const found = chosenPlaces();
  const [{ layer }, rows, by] = [found[0].map, rowsOf(found), keptOn(found, [across * length, down * length])];
  const reason = found.map(({ place }) => place.fixed).find(Boolean);
  if (reason) return void toast(reason, true);
  if (!by.some(Boolean)) return;
  submitOrJoin({ edit: "MovePlaces", layer, rows, by }, (waiting) =>
    waiting.edit === "MovePlaces" && `${waiting.rows}` === `${rows}`
      ? { ...waiting, by: [waiting.by[0] + by[0], waiting.by[1] + by[1]] }
      : undefined,
  );
}

/** @type {(name: string) => (() => unknown) | undefined} */
export function mapKey(name) {
  const [found] = chosenPlaces();
  if (name === "Escape" && (found || mapTool())) return () => change(mapping, { tool: "", chosen: null });
  if (found && (name === "Delete" || name === "Backspace")) return removePlaces;
  return found && (name === "Enter" || name === "F2") ? () => renamePlace(found) : undefined;
}

/** @type {(near: Near, found: Found) => void} */
export function placeMenu(near, found) {
  const { map, place } = found;
  if (!place.row) return void toast(place.fixed, true);
  choosePlaces(map.layer, [place.row]);
  /** @type {MenuItem[]} */
  const routes = map.routes.flatMap(({ table, row, ends, detail }) => {
    const [from, to] = ends.map((end) => map.places[end]);
    const label = `Remove the route to ${(from === place ? to : from).name}${detail && ` (${detail})`}`;
    const run = () => submit({ edit: "RemoveRows", table, rows: [row] }, { label: "The removal of a route" });
    return table && [from, to].includes(place) ? { label, run } : [];
  });
  menu(near, [
    place.name || "Place",
    { label: "Rename", hint: "Enter", run: () => renamePlace(found) },
    { label: "Add a route from here", run: () => change(mapping, { tool: "route", pointer: null }) },
    { label: "Delete", hint: "Del", run: removePlaces },
    ...(routes.length ? ["Routes", ...routes] : []),
  ]);
}

export function mapBar() {
  /** @param {(typeof TOOLS)[number]} tool */
  const button = ([tool, label]) => {
    const isOn = mapTool() === tool;
    const onclick = thenToCanvas(() => change(mapping, { tool: isOn ? "" : tool, chosen: null, pointer: null }));
    const props = {
      id: `add-${tool}`,
      class: "tool",
      title: label,
      "aria-label": label,
      "aria-pressed": isOn,
      onclick,
    };
    return h("button", props, icon(ICONS[tool]), h("span", {}, label));
  };
  const props = { id: "map-tools", class: "tools", role: "group", "aria-label": "Map" };
  return openMaps().length > 0 && h("div", props, TOOLS.map(button));
}

export const mapHint = () =>
  mapTool() && h("p", { id: "map-hint", role: "status" }, TOOLS.find(([tool]) => tool === mapTool())?.[2]);
