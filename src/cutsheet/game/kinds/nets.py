"""Panels and flaps, joined edge to edge, as one piece to cut, fold and glue."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import (
    Line,
    Matrix,
    Path,
    Point,
    Rect,
    along,
    bounds,
    edges,
    heading,
    one_path,
    polygon,
    polyline,
    rectangle,
    transformed,
    translate,
)
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Face, Piece
from cutsheet.core.scene import Color, Group, Item, Shape, Text, clipped
from cutsheet.core.units import BLEED
from cutsheet.core.visitor import pruned
from cutsheet.game.kinds.kind import Component
from cutsheet.tables.data import Row
from cutsheet.text.labels import label

_WRAP = 0.8  # a panel's colour goes this far over the fold onto a flap, so that no white shows at the seam
_FLAP = Color(0.95, 0.95, 0.95)


class Panel(NamedTuple):
    face: Face
    matrix: Matrix  # from the face to the net
    corners: Sequence[Point]  # in the net, clockwise


class Flap(NamedTuple):
    corners: Sequence[Point]  # clockwise; the first two are the ends of its fold
    text: str = ""


class Net(NamedTuple):
    outline: Outline
    scene: Group
    folds: Path
    shift: Matrix  # from the panels' coordinates to the piece's
    slits: Path = ()

    def piece(self, component: Component, row: Row, faces: Iterable[Face], rules: Iterable[str]) -> Piece:
        """The piece of one row. `rules` are those that its faces read."""
        return Piece(
            component.name,
            row.id,
            row.count,
            component.kind,
            self.outline,
            self.scene,
            safe=row.safe if row.outline else component.safe,
            stock=component.stock,
            folds=self.folds,
            slits=self.slits,
            faces=tuple(faces),
            rules=component.rules.union(rules),
            pos=row.pos,
        )


def _same(a: Point, b: Point) -> bool:
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) < 1e-6


def _join(polygons: Sequence[Sequence[Point]]) -> tuple[list[Line], list[Line]]:
    """The edges round the outside, in order, and those that two polygons share."""
    outer: list[Line] = []
    shared = []
    for start, end in (edge for corners in polygons for edge in edges(corners)):
        if twin := next((e for e in outer if _same(e[0], end) and _same(e[1], start)), None):
            outer.remove(twin)
            shared.append(twin)
        else:
            outer.append((start, end))
    rim = [outer.pop(0)]
    while outer:
        rim.append(outer.pop(next(i for i, edge in enumerate(outer) if _same(edge[0], rim[-1][1]))))
    return rim, shared


def rim_gaps(polygons: Sequence[Sequence[Point]]) -> dict[Line, tuple[float, float]]:
    """Each outside edge, with the angle in degrees that is free of paper at its start and at its end."""
    rim = _join(polygons)[0]
    headings = [heading(*edge) for edge in rim]
    gaps = [(angle - headings[index - 1] + 180) % 360 for index, angle in enumerate(headings)]
    return {edge: (gaps[index], gaps[(index + 1) % len(rim)]) for index, edge in enumerate(rim)}


def wedge(edge: Line, angles: tuple[float, float], depth: float) -> list[Point]:
    """The trapezium that stands outside an edge with these base angles; a triangle if its sides meet sooner."""
    length = math.dist(*edge)
    lean = [1 / math.tan(math.radians(angle)) for angle in angles]
    depth = min(depth, 0.98 * length / sum(lean)) if sum(lean) > 0 else depth
    top = [(lean[0] * depth, -depth), (length - lean[1] * depth, -depth)]
    return [edge[1], edge[0], *map(along(edge).apply, top)]


def assemble(panels: Sequence[Panel], flaps: Sequence[Flap]) -> Net:
    rim, folds = _join([part.corners for parts in (panels, flaps) for part in parts])
    box = bounds(start for start, _ in rim)
    shift = translate(-box.x, -box.y)
    gaps = rim_gaps([panel.corners for panel in panels])
    bleed = Group(tuple(_bleed(panel, gaps) for panel in panels), role="bleed")
    faces = [clipped(p.face.scene, p.matrix, polygon(p.corners)) for p in panels]
    scene = Group((Group((bleed, *map(_flap, flaps), *faces), shift),), role="face")
    outline = Outline(polygon([start for start, _ in rim]))
    return Net(outline, scene, transformed(one_path(map(polyline, folds)), shift), shift)


def _bleed(panel: Panel, gaps: dict[Line, tuple[float, float]]) -> Group:
    """The panel's bleed. It reaches past its outside edges, halfway to its neighbours, and just past its folds."""
    clip = list(polygon(panel.corners))
    for edge in edges(panel.corners):
        before, after = gaps.get(edge, (180.0, 180.0))
        clip += polygon(wedge(edge, (before / 2, after / 2), 1.5 * BLEED if edge in gaps else 0.1))
    without_text = pruned(panel.face.scene, lambda item: isinstance(item, Text))
    return clipped(without_text, panel.matrix, tuple(clip))


def _flap(flap: Flap) -> Group:
    frame = along((flap.corners[0], flap.corners[1]))
    corners = [frame.inverse().apply(corner) for corner in flap.corners]
    box = bounds(corners)
    items: list[Item] = [Shape(rectangle(Rect(box.x, _WRAP, box.width, box.height)), _FLAP)]
    if flap.text:
        size = min(2.8, 0.7 * (box.height - _WRAP))
        x, y = sum(x for x, _ in corners[2:]) / len(corners[2:]), (box.height + _WRAP + 0.66 * size) / 2
        items.append(label(flap.text, x, y, size, align="center", color=Color(0.25, 0.25, 0.25)))
    return Group(tuple(items), frame, polygon(corners))
