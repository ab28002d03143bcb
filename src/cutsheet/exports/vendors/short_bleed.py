"""Finds what reaches a piece's cut and then ends within the bleed, where a drifting cut would show its edge.

Geometry names the suspects: items with an edge that runs along the cut. Only then is the face drawn, to see whether
that edge shows, since it may be transparent, hidden, or the colour of what lies beneath.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.geometry import (
    Matrix,
    Path,
    Point,
    along,
    edges,
    flatten,
    path_box,
    polylines,
    rectangle,
    transformed,
)
from cutsheet.core.outline import Outline
from cutsheet.core.outline.contours import contains
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Art, Group, Page, Shape
from cutsheet.core.units import INCH
from cutsheet.core.visitor import groups, leaves, pruned
from cutsheet.exports.vendors.order import Zone
from cutsheet.render.pdf.writer import write_pdf

if TYPE_CHECKING:
    from PIL.Image import Image

_NEAR = 0.3  # millimetres: an edge this close to the cut, or to the end of the bleed, is on it
_RUN = 5.0  # an edge that does not merely cross the cut must follow it this far ...
_EVEN = 0.12  # ... and keep its distance from the cut to within this
_STEP = 1.25  # between probes, on all but large boards
_MOST_PROBES = 400
_DPI, _MOST_PIXELS = 150, 4000  # along a side
_VISIBLE = 20  # a difference in a channel, of 255


class _Probe(NamedTuple):
    """A point on the cut, and the length of cut that it stands for."""

    side: Matrix  # as `along` gives it
    offset: float  # from the start of that side
    length: float

    def at(self, depth: float) -> Point:
        """Cut lines run clockwise, and a hole's the other way, so the way out is always to the left."""
        return self.side.apply((self.offset, -depth))


_Edge = tuple[tuple[Point, Point], ...]  # pairs of points, just inside and just outside an item


def short_of_bleed(zone: Zone) -> list[Shape | Art]:
    if zone.bleed <= 2 * _NEAR:
        return []
    extended = set(_extended(zone.scene))
    suspects: list[tuple[Shape | Art, _Edge]] = []
    for item, matrix in leaves(zone.scene):
        if isinstance(item, Shape) and item.path and (item.fill or item.stroke):
            form = item.path, item.fill is not None, item.stroke.width if item.stroke else 0.0
        elif isinstance(item, Art) and item not in extended:
            form = rectangle(item.box), True, 0.0
        else:
            continue
        suspects += [(item, edge) for edge in _edges_in_bleed(*form, matrix, zone.outline, zone.bleed)]
    return _showing(suspects, zone) if suspects else []


def _extended(scene: Group) -> Iterator[object]:
    """Art whose bleed was made, and is painted just before it, or else is the last of its face."""
    for group in groups(scene):
        for bleed, item in (*pairwise(group.items), *pairwise(reversed(group.items[-2:]))):
            if isinstance(bleed, Group) and bleed.role == "bleed":
                yield from (leaf for leaf, _ in leaves(item))


@lru_cache(maxsize=4096)
def _edges_in_bleed(
    path: Path, filled: bool, pen: float, matrix: Matrix, outline: Outline, bleed: float
) -> list[_Edge]:
    """The stretches along which a path, filled or stroked `pen` wide, ends at an even depth in the bleed."""
    reach = pen * matrix.magnification / 2
    box = path_box(path).moved(matrix).grown(reach)
    if outline.convex and all(outline.contains(c, -_NEAR) for c in box.corners):
        return []
    lines = polylines(transformed(path, matrix))
    strokes = [pair for line in lines for pair in pairwise(line)]

    def covers(point: Point) -> bool:
        if not box.holds(point):
            return False
        if filled and contains(lines, point):
            return True
        return reach > 0 and any(_distance_to_line(point, *stroke) <= reach for stroke in strokes)

    def end(probe: _Probe) -> float | None:
        inner, outer = -_NEAR, bleed - _NEAR
        if not covers(probe.at(inner)) or covers(probe.at(outer)):
            return None
        while outer - inner > _EVEN / 3:
            middle = (inner + outer) / 2
            inner, outer = (middle, outer) if covers(probe.at(middle)) else (inner, middle)
        return outer

    runs: list[tuple[float | None, list[_Probe]]] = []
    for probe in _probes(outline):
        depth, level = end(probe), runs[-1][0] if runs else None
        if depth is None or level is None or abs(depth - level) > _EVEN:
            runs.append((depth, []))
        runs[-1][1].append(probe)
    return [
        tuple((probe.at(depth - _NEAR), probe.at(depth + _NEAR)) for probe in run)
        for depth, run in runs
        if depth is not None and sum(probe.length for probe in run) >= _RUN
    ]


@lru_cache(maxsize=64)
def _probes(outline: Outline) -> list[_Probe]:
    sides = [(a, b) for line in flatten(outline.path()) for a, b in edges(line) if math.dist(a, b) > 1e-6]
    step = max(_STEP, sum(math.dist(a, b) for a, b in sides) / _MOST_PROBES)
    probes = []
    for side in sides:
        count = math.ceil(math.dist(*side) / step)
        length = math.dist(*side) / count
        probes += [_Probe(along(side), (index + 0.5) * length, length) for index in range(count)]
    return probes


def _distance_to_line(point: Point, start: Point, end: Point) -> float:
    """The line has square ends."""
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    return abs(x * dy - y * dx) / length if length and 0 <= x * dx + y * dy <= length**2 else math.inf


def _showing(suspects: list[tuple[Shape | Art, _Edge]], zone: Zone) -> list[Shape | Art]:
    """An edge shows if the colour changes across it, and it is the item that colours the inner side."""
    box = zone.outline.box(zone.bleed).grown(2 * _NEAR)
    dpi = min(_DPI, _MOST_PIXELS * INCH / max(box.width, box.height))

    def drawn(scene: Group) -> Image:
        return next(rasterize(write_pdf([Page.showing(scene, box)], dpi=dpi), dpi=dpi))

    def colors(image: Image, points: Iterable[Point]) -> list[bytes]:
        across, down = image.width / box.width, image.height / box.height
        pixels = ((int((x - box.x) * across), int((y - box.y) * down)) for x, y in points)
        return [image.crop((x, y, x + 1, y + 1)).tobytes() for x, y in pixels]

    whole, showing = drawn(zone.scene), []
    for item, edge in suspects:
        inner, outer = zip(*edge, strict=True)
        seen = colors(whole, inner)
        stepped = item not in showing and _mostly_differ(seen, colors(whole, outer))
        if stepped and _mostly_differ(seen, colors(drawn(_without(zone.scene, item)), inner)):
            showing.append(item)
    return showing


def _mostly_differ(these: list[bytes], those: list[bytes]) -> bool:
    steps = [max(abs(a - b) for a, b in zip(*pair, strict=True)) for pair in zip(these, those, strict=True)]
    return sum(step > _VISIBLE for step in steps) > len(steps) / 2


def _without(group: Group, unwanted: Shape | Art) -> Group:
    """The scene without an item. Equal items go too, since one could hide another."""
    return pruned(group, lambda item: item == unwanted)
