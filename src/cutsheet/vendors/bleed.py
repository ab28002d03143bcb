"""Finds what reaches a piece's cut and then ends within the bleed, where a drifting cut would show its edge.

Geometry names the suspects: items with an edge that runs along the cut. Only then is the face drawn, to see whether
that edge shows, since it may be transparent, hidden, or the colour of what lies beneath.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from cutsheet.geometry import Matrix, Path, Point, Rect, bounds, flatten, rectangle, transformed, translate
from cutsheet.outline import Outline
from cutsheet.render.pdf import write_pdf
from cutsheet.render.png import rasterize
from cutsheet.scene import Art, Group, Page, Shape, leaves
from cutsheet.units import INCH
from cutsheet.vendors.order import Zone

_NEAR = 0.3  # millimetres: an edge this close to the cut, or to the end of the bleed, is on it
_RUN = 5.0  # an edge must follow the cut this far; shorter ones belong to things that cross it
_STEP = 1.25  # between probes, on all but large boards
_MOST_PROBES = 400
_DPI = 150
_VISIBLE = 20  # a difference in a channel, of 255


class _Probe(NamedTuple):
    """A point on the cut, the way out from it, and the length of cut that it stands for."""

    x: float
    y: float
    dx: float
    dy: float
    length: float

    def at(self, depth: float) -> Point:
        return self.x + self.dx * depth, self.y + self.dy * depth


Edge = tuple[tuple[Point, Point], ...]  # pairs of points, just inside and just outside an item


def short_of_bleed(zone: Zone) -> list[Shape | Art]:
    if zone.bleed <= 2 * _NEAR:
        return []
    extended = set(_extended_pictures(zone.scene))
    suspects: list[tuple[Shape | Art, Edge]] = []
    for item, matrix in leaves(zone.scene):
        if isinstance(item, Shape) and item.path and (item.fill or item.stroke):
            form = item.path, item.fill is not None, item.stroke.width if item.stroke else 0.0
        elif isinstance(item, Art) and item.picture not in extended:
            form = rectangle(item.box), True, 0.0
        else:
            continue
        suspects += [(item, edge) for edge in _edges(*form, matrix, zone.outline, zone.bleed)]
    return _showing(suspects, zone) if suspects else []


@lru_cache(maxsize=4096)
def path_box(path: Path) -> Rect:
    return bounds(point for line in flatten(path, 4) for point in line)


def _extended_pictures(group: Group) -> Iterator[object]:
    for item in group.items:
        if isinstance(item, Group) and item.role == "bleed":
            yield from (leaf.picture for leaf, _ in leaves(Group(item.items)) if isinstance(leaf, Art))
        elif isinstance(item, Group):
            yield from _extended_pictures(item)


@lru_cache(maxsize=4096)
def _edges(path: Path, filled: bool, pen: float, matrix: Matrix, outline: Outline, bleed: float) -> list[Edge]:
    """The stretches along which a path, filled or stroked `pen` wide, ends at an even depth in the bleed."""
    reach = pen * matrix.magnification / 2
    box = bounds(map(matrix.apply, path_box(path).corners)).grown(reach)
    if outline.shape in ("rect", "hex", "circle") and all(outline.contains(c, -_NEAR) for c in box.corners):
        return []
    lines = flatten(transformed(path, matrix))
    closed = [segment[0] == "Z" for segment, after in pairwise((*path, ("M",))) if after[0] == "M"]
    strokes = [pair for line, shut in zip(lines, closed, strict=True) for pair in pairwise(line + line[:shut])]

    def covers(point: Point) -> bool:
        if not (box.x <= point[0] <= box.right and box.y <= point[1] <= box.bottom):
            return False
        return (filled and _winds(lines, point)) or (reach > 0 and any(_apart(point, *s) <= reach for s in strokes))

    def end(probe: _Probe) -> float | None:
        inner, outer = -_NEAR, bleed - _NEAR
        if not covers(probe.at(inner)) or covers(probe.at(outer)):
            return None
        while outer - inner > 0.1:
            middle = (inner + outer) / 2
            inner, outer = (middle, outer) if covers(probe.at(middle)) else (inner, middle)
        return outer

    runs = ((depth, list(run)) for depth, run in groupby(_probes(outline), end) if depth is not None)
    return [
        tuple((probe.at(depth - _NEAR), probe.at(depth + _NEAR)) for probe in run)
        for depth, run in runs
        if sum(probe.length for probe in run) >= _RUN
    ]


@lru_cache(maxsize=64)
def _probes(outline: Outline) -> list[_Probe]:
    """Cut lines run clockwise, and a hole's the other way, so the way out is always to the left."""
    sides = [
        (a, b) for line in flatten(outline.path(), 6) for a, b in pairwise([*line, line[0]]) if math.dist(a, b) > 1e-6
    ]
    step = max(_STEP, sum(math.dist(a, b) for a, b in sides) / _MOST_PROBES)
    probes = []
    for (x0, y0), (x1, y1) in sides:
        length = math.hypot(x1 - x0, y1 - y0)
        count = math.ceil(length / step)
        for share in ((index + 0.5) / count for index in range(count)):
            x, y = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            probes.append(_Probe(x, y, (y1 - y0) / length, (x0 - x1) / length, length / count))
    return probes


def _winds(lines: list[list[Point]], point: Point) -> bool:
    x, y = point
    crossings = (
        1 if y1 > y0 else -1
        for line in lines
        for (x0, y0), (x1, y1) in pairwise([*line, line[0]])
        if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
    )
    return sum(crossings) != 0


def _apart(point: Point, start: Point, end: Point) -> float:
    """The distance to a straight line, which has square ends."""
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    return abs(x * dy - y * dx) / length if length and 0 <= x * dx + y * dy <= length**2 else math.inf


def _showing(suspects: list[tuple[Shape | Art, Edge]], zone: Zone) -> list[Shape | Art]:
    box = zone.outline.box(zone.bleed).grown(2 * _NEAR)
    dpi = min(_DPI, 4000 * INCH / max(box.width, box.height))
    page = Page(box.width, box.height, Group((zone.scene,), translate(-box.x, -box.y)))
    image = next(rasterize(write_pdf([page], dpi=dpi), dpi=dpi))

    def color(point: Point) -> bytes:
        x, y = int((point[0] - box.x) / box.width * image.width), int((point[1] - box.y) / box.height * image.height)
        return image.crop((x, y, x + 1, y + 1)).tobytes()

    def shows(edge: Edge) -> bool:
        steps = [max(abs(a - b) for a, b in zip(color(inner), color(outer), strict=True)) for inner, outer in edge]
        return sum(step > _VISIBLE for step in steps) > len(edge) / 2

    return list({id(item): item for item, edge in suspects if shows(edge)}.values())
