"""The `places` node: a map of places, and of the routes between them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.geometry import Point, Rect
from cutsheet.core.scene import Group, Item
from cutsheet.core.units import Length, resolution
from cutsheet.core.visitor import extent
from cutsheet.definition import yamltree
from cutsheet.definition.expressions import MAX_STEPS, Scope
from cutsheet.definition.keys import Need, key, required
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.lookup import TABLES
from cutsheet.definition.nodes import Node
from cutsheet.definition.types import DISTANCE, NODES, Type, tree
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Seq, items_of
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Container, Expand, Overlay, loop_scopes
from cutsheet.layout.element import Element
from cutsheet.layout.nodes.shape import ShapeNode
from cutsheet.layout.nodes.text import TextNode
from cutsheet.layout.nodes.track import ROUTE_DEPTH, TrackNode
from cutsheet.layout.shared_keys import Stroked
from cutsheet.tables.named import table_of

if TYPE_CHECKING:
    from cutsheet.layout.network import Route, Site

MAX_ITEMS = 20_000  # places, and routes
_STEPS_EACH = 40  # that a face may take for a place or a route, besides those that any face may
_ROUTE_GAP, _BETWEEN_SPACES = 6.0, 1.0  # millimetres

LINE_KEYS = [
    *(name for name in Stroked.keys if name not in Element.keys),
    *("opacity", "blend", "shadow", "style", "if", "name", "hidden", "locked"),
]


def usual_nodes(written: Collection[str]) -> dict[str, Any]:
    """What a map with these keys draws in place of those that it lacks. A halo lets names be read on any ground."""
    dot = {"shape": "circle", "inset": "25%", "fill": "white", "stroke": "black", "stroke-width": "0.5mm"}
    name = {"text": "${place.name}", "at": "bottom", "anchor": "top", "y": "-15%"}
    halo = {} if "color" in written else {"color": "black", "stroke": "white"}
    nodes: dict[str, Any] = {"each": [dot, name | halo]}
    if "routes" in written:
        nodes["route"] = {"stroke": "dimgray", "stroke-width": "0.8mm"}
    return {key: value for key, value in nodes.items() if key not in written}


def _read_items(value: Any) -> Sequence[Mapping[str, Any]]:
    """From a list of mappings, or a mapping of them by their ids."""
    if isinstance(value, Mapping) and all(isinstance(entry, Mapping) for entry in value.values()):
        value = [{"id": name, **entry} for name, entry in value.items()]
    if value == "":
        return ()
    if not isinstance(value, list | tuple) or not all(isinstance(item, Mapping) for item in value):
        remedy = "give a table, such as ${tables.places}, or a list of mappings; name a file under `tables`"
        raise error(f"{quoted(as_text(value))} is not a list of rows", remedy=remedy)
    if len(value) > MAX_ITEMS:
        raise error(f"a list of {len(value):,} rows is too long for a map", remedy=f"keep it to {MAX_ITEMS:,}")
    return value


_ITEMS = Type("table, or list of mappings", _read_items, {"type": ["array", "object", "string"]})
_LINES = replace(tree("a line's keys", {"type": ["object", "array"]}), control="line")
_ROUTES = Need(lambda node: node.has("routes"), "the node has no `routes`", "add them")


class PlacesNode(Container):
    kind = "places"
    parts = ("route", "on-route")

    places = required(
        _ITEMS,
        "A map. Each row has an `id`, and an `x` and a `y` from the top left corner; a bare number is millimetres.",
        shown=usual("Places", tip="Places from a table, and the routes between them."),
    )
    routes = key(
        _ITEMS,
        "Each row has `from` and `to`, which are ids or names of places, and may have a `bend` to the left.",
        (),
        shown=usual("Routes", tip="The table of routes. Each leads from one place to another, and may have a bend."),
    )
    each = key(
        NODES,
        "What to draw on each place, with `item` as its row. Without it, a dot and its name.",
        shown=rare("Each place"),
    )
    route = key(
        _LINES,
        "The keys of each route's line, with `item` as its row. A list draws one line over another.",
        needs=[_ROUTES],
        shown=usual("Route line", tip="How each route is drawn."),
    )
    on_route = key(
        replace(NODES, control="marks"),
        "What to draw at the middle of each route. It also has `route.length`, `route.angle`, `route.upright`, "
        "`route.from` and `route.to`.",
        needs=[_ROUTES],
        shown=usual("On each route", tip="The layers that are drawn at the middle of each route."),
    )
    place_size = key(
        DISTANCE,
        "The side of the square that `each` and `on-route` are drawn in. Text may be wider.",
        10.0,
        shown=usual("Place size", "layout", tip="The size of the box that each place is drawn in."),
    )
    route_gap = key(
        DISTANCE,
        "Between the middles of routes that join the same two places. Without it, 6mm, or what their spaces need.",
        needs=[_ROUTES],
        shown=rare("Gap between double routes", "layout"),
    )

    _scope: Scope
    _expand: Expand

    @classmethod
    def spelled_out(cls, node: Map) -> Map:
        """Each `route` is a shape."""
        lacking = usual_nodes(node.entries)
        written = node.entries | {name: yamltree.from_python(value, node.pos) for name, value in lacking.items()}
        if route := written.get("route"):
            written["route"] = Seq(list(map(_as_shape, items_of(route))), route.pos, route.source)
        return replace(node, entries=written, key_pos=dict.fromkeys(lacking, node.pos) | node.key_pos)

    def make_children(self, canvas: Canvas, scope: Scope, expand: Expand) -> Sequence[Element]:
        """They are made as they are drawn, since a route's length depends on the box."""
        self._scope, self._expand = scope, expand
        count = len(self.places) + len(self.routes)
        scope.trace.max_steps = max(scope.trace.max_steps, MAX_STEPS + _STEPS_EACH * count)
        scope.trace.spend(count)
        return []

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        from cutsheet.layout.network import DrawnMap, entries, read_routes, read_sites, spread

        written = self.node.written.entries if self.node.written else {}
        places = entries(self.places, self.pos("places"), written.get("places"))
        listed = entries(self.routes, self.pos("routes"), written.get("routes"))
        left_out = entries(self._left_out() if listed else (), self.pos("places"), None)
        with resolution(canvas.dpi):
            sites = read_sites(places, box, canvas.is_on_piece, canvas.report)
            routes = read_routes(listed, sites, left_out, canvas.report)
        depths = [self._depth_of(node) for node in self.node.parts.get("on-route", ()) if _follows_route(node)]
        usual_gap = max([_ROUTE_GAP, *(depth + _BETWEEN_SPACES for depth in depths)])
        routes = spread(routes, usual_gap if self.route_gap is None else self.route_gap, side_by_side=bool(depths))
        canvas.maps.append(DrawnMap(self.origin, box, canvas.turn, sites, routes))
        return [*self._routes(canvas, box, routes), *self._sites(canvas, box, sites)]

    def _depth_of(self, track: Node) -> float:
        depth = track.settings.get("depth")
        return float(depth.value.of(self.place_size)) if depth and depth.fixed and depth.value else ROUTE_DEPTH

    def _left_out(self) -> list[Mapping[str, Any]]:
        """The rows of its tables that a filter has kept from it."""
        names, shown = sorted(set(map(table_of, self.places)) - {""}), set(map(id, self.places))
        rows = (row for name in names for row in self._scope.get(TABLES, {}, False, ((name,),)).get(name, ()))
        return [row for row in rows if id(row) not in shown]

    def _scopes(self, drawn: Sequence[Site] | Sequence[Route]) -> list[tuple[int, Scope]]:
        """With the index of each, in paint order. On a node that also has a `for`, `as` names that loop's item."""
        from cutsheet.layout.network import in_paint_order

        name = "item" if "for" in self.node.settings else self.as_
        scopes = list(loop_scopes(self._scope, name, [each.entry.item for each in drawn]))
        return [(index, scopes[index]) for index in in_paint_order(drawn)]

    def _routes(self, canvas: Canvas, box: Rect, routes: Sequence[Route]) -> list[Item]:
        """All lines come before anything on them, and each of several before the next, so that roads merge."""
        strokes = self.node.parts.get("route", ())
        lines: list[list[Item]] = [[] for _ in strokes]
        marks: list[Item] = []
        for index, scope in self._scopes(routes):
            route = routes[index]
            course = route.course._replace(margin=self.place_size / 2)
            scope, (middle, _) = scope.within({"route": _facts(route)}), course.at(0.5)
            for node, items in zip(strokes, lines, strict=True):
                for line in self._expand([node], scope):
                    if isinstance(line, ShapeNode):
                        line.course = course.path
                        items += (drawn := line.draw_in(canvas, self._square(middle)))
                        route.pens.extend([line.pen()] if drawn else [])
            children = self._expand(self.node.parts.get("on-route", ()), scope)
            for child in children:
                if isinstance(child, TrackNode):
                    child.course = course
            marks.append(self._centred(canvas, box, children, middle))
        return [*chain.from_iterable(lines), *marks]

    def _sites(self, canvas: Canvas, box: Rect, sites: list[Site]) -> list[Item]:
        items: list[Item] = []
        for index, scope in self._scopes(sites):
            site = sites[index]
            if site.point:
                facts = {"name": site.name, "x": site.point[0] - box.x, "y": site.point[1] - box.y}
                children = self._expand(self.node.children or (), scope.within({"place": facts}))
                items.append(drawn := self._centred(canvas, box, children, site.point))
                if whole := extent(drawn):
                    canvas.keep_whole(whole, str(as_text(site.name)))
                    sites[index] = site._replace(drawn=whole)
        return items

    def _square(self, center: Point) -> Rect:
        return Rect(*center, 0.0, 0.0).grown(self.place_size / 2)

    def _centred(self, canvas: Canvas, box: Rect, children: Sequence[Element], center: Point) -> Group:
        _unconfine(canvas, children, box)
        square = self._square(center)
        return Group(tuple(item for child in children for item in child.place(canvas, square)), role="place")


def _follows_route(node: Node) -> bool:
    direction = node.settings.get("direction")
    return node.kind == TrackNode.kind and direction is not None and direction.value == "route"


def _unconfine(canvas: Canvas, children: Sequence[Element], box: Rect) -> None:
    """Centres them, and lets words take the room that they need, unless they are to shrink into the square."""
    for child in children:
        if child.in_ is not None:
            continue
        sides = {"top": child.below, "bottom": child.above, "left": child.right_of, "right": child.left_of}
        child.at = child.at or next((side for side, target in sides.items() if target is not None), "center")
        if isinstance(child, Overlay) and not (child.width or child.height):
            _unconfine(canvas, child.children, box)
        elif child.holds_lines and not (isinstance(child, TextNode) and child.can_shrink):
            _give_natural_size(canvas, child, box)


def _give_natural_size(canvas: Canvas, child: Element, box: Rect) -> None:
    if all(length is None or length.unit == "mm" for length in (child.width, child.height)):
        wide, tall = child.size_in(canvas, box.width, box.height)
        child.width, child.height = (None if length is None else Length(length) for length in (wide, tall))


def _facts(route: Route) -> dict[str, Any]:
    angle = route.course.angle
    ends = {"from": route.start.entry.item, "to": route.end.entry.item}
    return {"length": route.course.length, "angle": angle, "upright": (angle + 90) % 180 - 90, **ends}


def _as_shape(line: yamltree.Node) -> yamltree.Node:
    if not isinstance(line, Map):
        raise error("`route` takes a line's keys", line.pos, "write {stroke: brown, stroke-width: 1mm}")
    for name in line.entries:
        if name not in LINE_KEYS:
            hint = "did you mean 'stroke'?" if name in ("color", "colour", "fill") else suggest(name, LINE_KEYS, "keys")
            hint = "did you mean 'stroke-width'?" if name == "width" else hint
            raise error(f"unknown key {quoted(name)} in `route`", line.key_pos[name], hint)
    kind = {"shape": yamltree.from_python("line", line.pos)}
    return replace(line, entries=kind | line.entries, key_pos={"shape": line.pos} | line.key_pos)
