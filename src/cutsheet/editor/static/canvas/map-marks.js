// Marks the chosen places. Until the true picture comes, it also draws places and routes where they are going.

import { h } from "../core/dom.js";
import { areAlike, minus } from "./geometry.js";
import { chosenPlaces, mapping, mapTool, sketchedMaps } from "./places.js";
import { canvas, isHere } from "./state.js";
import { pixels } from "./viewport.js";

/** @import { Child, Props } from "../core/dom.js" */
/** @import { FaceView, MapView, RouteView, SiteView } from "../messages.js" */
/** @import { Point } from "./geometry.js" */

const RING = 7; // pixels: the least radius of the ring round a chosen place
const FRINGE = 0.4; // millimetres round a line or a place that are wiped with it
const MOST_MOVED = 30;

/** An arc whose middle lies `bend` to the left. @type {(map: MapView, route: RouteView) => string} */
function course({ places }, { ends, bend }) {
  const [from, to] = ends.map((end) => places[end].at);
  const half = Math.hypot(...minus(to, from)) / 2;
  if (Math.abs(bend) < 0.01) return `M${from}L${to}`;
  const radius = (half ** 2 + bend ** 2) / (2 * Math.abs(bend));
  return `M${from}A${radius} ${radius} 0 ${+(Math.abs(bend) > half)} ${+(bend > 0)} ${to}`;
}

/** @type {(map: MapView, route: RouteView) => Point} */
function middleOf({ places }, { ends, bend }) {
  const [from, to] = ends.map((end) => places[end].at);
  const [across, down] = minus(to, from);
  const share = bend / (Math.hypot(across, down) || 1);
  return [from[0] + across / 2 + down * share, from[1] + down / 2 - across * share];
}

/** @param {SiteView} place */
const boxOf = ({ box: [x, y, width, height] }) => ({
  x: x - FRINGE,
  y: y - FRINGE,
  width: width + 2 * FRINGE,
  height: height + 2 * FRINGE,
});

/** @type {(map: MapView, rows: Set<string>) => RouteView[]} */
const routesOf = ({ places, routes }, rows) =>
  routes.filter(({ ends }) => ends.some((end) => rows.has(places[end].row)));

/** What has moved is wiped with the picture of the face without its map, or else veiled. @type {(old: MapView, rows: Set<string>, id: string, rest: Props | null) => Child} */
function wiped(old, rows, id, rest) {
  const shapes = [
    routesOf(old, rows).map((route) => {
      const width = Math.max(0, ...route.pens.map(([, each]) => each)) + 2 * FRINGE;
      const [cx, cy] = middleOf(old, route);
      return [
        h("path", { class: "true", d: course(old, route), stroke: "white", "stroke-width": width }),
        h("circle", { cx, cy, r: old.size / 4 + FRINGE, fill: "white" }), // where a label would be
      ];
    }),
    old.places.map((place) => rows.has(place.row) && h("rect", { ...boxOf(place), fill: "white" })),
  ];
  if (!rest) return h("g", { opacity: 0.75 }, shapes);
  const { x, y, width, height } = rest;
  return [
    h("mask", { id, maskUnits: "userSpaceOnUse", x, y, width, height }, shapes),
    h("image", { ...rest, mask: `url(#${id})` }),
  ];
}

/** @type {(map: MapView, route: RouteView) => Child} */
function routeLines(map, route) {
  const d = course(map, route);
  const lines = route.pens.map(([stroke, width]) => h("path", { class: "true", d, stroke, "stroke-width": width }));
  return h("g", { class: "route" }, lines.length ? lines : h("path", { class: "selected", d }));
}

/** @type {(now: MapView, old: MapView, number: number, face: FaceView, address: string) => Child} */
function changes(now, old, number, face, address) {
  const [before, known] = [
    new Map(old.places.map((place) => [place.row, place])),
    new Set(old.routes.map(({ row }) => row)),
  ];
  const differing = now.places.filter(({ row, at }) => row && !areAlike(at, before.get(row)?.at ?? [NaN, NaN]));
  const rows = new Set(differing.map(({ row }) => row));
  const routes = [...new Set([...routesOf(now, rows), ...now.routes.filter(({ row }) => !known.has(row))])];
  if (differing.length > MOST_MOVED || !(differing.length || routes.length)) return null;
  const [[x, y, width, height], { lifted }] = [face.shape.box, canvas];
  const image = { href: address, x, y, width, height, preserveAspectRatio: "none" };
  const isLifted = lifted?.picture === face.picture && lifted.layers === now.layer;
  /** A cutting from the picture. The places at the far ends of routes get theirs back too. @type {(place: SiteView, at: number) => Child} */
  const cutting = (place, at) => {
    const [was, id] = [before.get(place.row), `place-${number}-${at}`];
    if (!was) return h("circle", { class: "handle", cx: place.at[0], cy: place.at[1], r: now.size / 4 });
    const spot = h("circle", { cx: was.at[0], cy: was.at[1], r: now.size / 4 + FRINGE });
    const source = isLifted ? { ...image, href: lifted.alone } : image;
    return h(
      "g",
      { key: id, transform: `translate(${minus(place.at, was.at)})` },
      h("clipPath", { id }, isLifted ? h("rect", boxOf(was)) : spot),
      h("image", { ...source, "clip-path": `url(#${id})` }),
    );
  };
  const ends = routes.flatMap(({ ends }) => ends.map((end) => now.places[end]));
  return h(
    "g",
    { key: number, class: "map-changes" },
    wiped(old, rows, `wiped-${number}`, isLifted ? { ...image, href: lifted.rest } : null),
    routes.map((route) => routeLines(now, route)),
    [...new Set([...ends, ...differing])].slice(-MOST_MOVED).map(cutting),
  );
}

export function mapMarks() {
  const [maps, { painted }] = [sketchedMaps(), canvas];
  const pictured = painted && isHere(painted.place) ? painted : null;
  const chosen = chosenPlaces(maps);
  const rings = chosen.map(({ map, place: { at } }) => {
    const r = Math.max(map.size / 2, pixels(RING));
    return h("circle", { class: "selected place", cx: at[0], cy: at[1], r });
  });
  const from = mapTool() === "route" && mapping.pointer && chosen[0]?.place.at;
  return [
    maps.map((map, number) => {
      const old = pictured?.face.maps[number];
      return pictured && old?.layer === map.layer && changes(map, old, number, pictured.face, pictured.address);
    }),
    from && h("path", { class: "selected locked", d: `M${from}L${mapping.pointer}` }),
    rings,
  ];
}
