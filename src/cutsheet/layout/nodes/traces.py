"""The `traces` node: lines that join the edges of a flat-topped hex."""

import math
import re
from dataclasses import replace
from typing import Any

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import HEX_ASPECT, Path, Point, Rect, arc, one_path, polar, polyline
from cutsheet.core.scene import Item, Shape, Stroke
from cutsheet.core.units import MAX_BLEED
from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import Need, key, required
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.nodes import NodeView
from cutsheet.definition.types import DISTANCE, FLAG, Type
from cutsheet.definition.values import as_text
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.shared_keys import Stroked

EDGES = ("n", "ne", "se", "s", "sw", "nw")
_CASING = Need(lambda node: node.has("casing"), "the node has no `casing`", "give `casing` a colour")


def edge_groups(value: Any) -> tuple[tuple[int, ...], ...]:
    """The traces of a hex: groups of joined edges, numbered clockwise from 0 at the top."""
    groups = value if isinstance(value, list | tuple) else re.split(r"[\s,;]+", as_text(value).strip())
    if groups and isinstance(value, list | tuple) and all(isinstance(edge, int) for edge in groups):
        groups = [groups]
    numbered = {name: index for index, edge in enumerate(EDGES) for name in (edge, str(index))}
    found = []
    for group in groups:
        names = [as_text(e) for e in group] if isinstance(group, list | tuple) else as_text(group).lower().split("-")
        if names == [""]:
            continue
        if not names or not numbered.keys() >= set(names):
            remedy = f"join edges with '-', as in 'n-s ne-se-sw'; they are {', '.join(EDGES)}, or 0 to 5"
            raise error(f"{quoted(as_text(group))} is not a group of edges", remedy=remedy)
        found.append(tuple(sorted({numbered[name] for name in names})))
    return tuple(found)


class TracesNode(Stroked):
    kind = "traces"

    traces = required(
        Type("edge groups", edge_groups),
        "Lines that join the middles of a hex's edges, such as `n-s ne-se-sw`. Edges are n, ne, se, s, sw, nw, "
        "or 0 to 5. Each line meets its edge squarely and runs on into the bleed.",
        shown=usual("Traces"),
    )
    stroke_width = key(DISTANCE, "The width of the lines.", 2.0, shown=usual("Line width", "paint"))
    curve = key(FLAG, "Joins two edges by an arc, and not through the centre.", True, shown=usual("Curved"))
    casing = key(
        COLOR,
        "The colour of a border to each line, which shows where one crosses another.",
        shown=rare("Border colour", "paint"),
    )
    casing_width = key(
        DISTANCE, "The width of that border.", 0.6, needs=[_CASING], shown=rare("Border width", "paint", step=0.1)
    )

    @classmethod
    def draws_line(cls, node: NodeView) -> bool:
        return True

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        box = box.fitted(HEX_ASPECT)
        overrun = MAX_BLEED if box.contains(canvas.outline.box().fitted(HEX_ASPECT), 0.01) else 0.0
        line = self.pen() if "join" in self else replace(self.pen(), join="round")
        pens = [line]
        if self.casing:
            pens.insert(0, Stroke(self.casing, line.width + 2 * self.casing_width, (), line.cap, line.join))
        paths = [_trace_path(group, box.center, box.height, overrun, self.curve) for group in self.traces]
        return [Shape(path, None, pen, self.node.pos) for path in paths for pen in pens]


def _trace_path(edges: tuple[int, ...], center: Point, across_flats: float, overrun: float, curve: bool) -> Path:
    """Lines that cross each edge squarely at its middle and run `overrun` beyond it."""
    apothem = across_flats / 2
    outer = [polar(center, apothem + overrun, 60 * edge) for edge in edges]
    if len(edges) == 1:
        return polyline([outer[0], center])
    if len(edges) > 2:  # spokes, drawn in pairs so that they join at the centre
        return one_path(polyline([end, center, outer[index - 1]]) for index, end in enumerate(outer))
    first, second = edges
    if not curve or second - first == 3:
        return polyline([outer[0], center, outer[1]])
    if second - first > 3:
        first, second, outer = second, first + 6, outer[::-1]
    # The arc's centre is where the two edges' own lines meet, so it is square to both.
    half = 30 * (second - first)
    pivot = polar(center, apothem / math.cos(math.radians(half)), 60 * first + half)
    radius = apothem * math.tan(math.radians(half))
    bend = arc(pivot, radius, radius, 60 * first - 90, -(180 - 2 * half))
    return (*polyline([outer[0], polar(center, apothem, 60 * first)]), *bend, ("L", *outer[1]))
