"""How the things in one part of a board lie on each other: whose order counts, and which are hidden there."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from cutsheet.core.geometry import Matrix, Rect, bounds, flatten, transformed
from cutsheet.core.scene import Item, Shape, is_opaque
from cutsheet.core.visitor import extent, leaves
from cutsheet.impose.dieline import clipped
from cutsheet.visibility.marks import Mark

PROBE = 0.4871393  # a share of a part's size, which no round number falls on
_CELL = 2.0  # things are taken to lie apart if they share no square of this size
_FRINGE = 0.2  # millimetres; what ends closer to the edge of its cover may tint the pixels there
CURVE_STEPS, STRAY = 256, 0.02  # how closely a curve is followed, in millimetres


class Pile:
    """What is painted in one window. Each thing lies one level above the highest that it covers."""

    def __init__(self) -> None:
        self._codes: list[tuple[int, bytes]] = []
        self._levels: dict[tuple[int, ...], int] = {}  # by square
        self._floor = self._top = 0

    def add(self, code: bytes, box: Rect | None) -> None:
        """Without a box, it is taken to cover everything."""
        if box is None:
            level = self._floor = self._top + 1
        else:
            spans = ((box.x, box.right), (box.y, box.bottom))
            cells = list(product(*(range(int(a / _CELL + PROBE), int(b / _CELL + PROBE) + 1) for a, b in spans)))
            level = 1 + max(self._floor, *(self._levels.get(cell, 0) for cell in cells))
            self._levels |= dict.fromkeys(cells, level)
        self._top = max(self._top, level)
        self._codes.append((level, code))

    def code(self) -> bytes:
        return b"".join([code for _, code in sorted(self._codes)])


def is_solid(item: Item) -> bool:
    return isinstance(item, Shape) and item.fill is not None and is_opaque(item.fill)


def is_covered(mark: Mark, window: Rect, covers: Sequence[Mark]) -> bool:
    """Whether all that it paints in the window plainly lies under those solid shapes."""
    near = [cover for cover in covers if cover.box and mark.box and cover.box.overlaps(mark.box)]
    return bool(near) and all(any(cover.fills(box.grown(_FRINGE)) for cover in near) for box in _boxes(mark, window))


def _boxes(mark: Mark, window: Rect) -> Iterator[Rect]:
    """Together they hold all that it paints in the window."""
    for leaf, matrix in leaves(mark.item, mark.matrix, enter=lambda _: True):
        if isinstance(leaf, Shape) and leaf.stroke and not leaf.fill:
            pen, has_corners = leaf.stroke, len(leaf.path) > 2
            widths = pen.reach if has_corners and pen.join == "miter" else pen.width / 2
            reach = widths * widening(matrix) * (math.sqrt(2) if pen.cap == "square" else 1) + STRAY
            for points in flatten(transformed(leaf.path, matrix), CURVE_STEPS, STRAY):
                closing = points[:1] if len(points) == 1 or any(step[0] == "Z" for step in leaf.path) else []
                lines = (clipped(line, window.grown(reach)) for line in pairwise([*points, *closing]))
                yield from filter(None, (bounds(line).grown(reach).intersection(window) for line in lines if line))
        elif (box := extent(leaf)) and (shown := box.moved(matrix).intersection(window)):
            yield shown


def widening(matrix: Matrix) -> float:
    """The most by which it lengthens anything."""
    a, b, c, d = matrix[:4]
    return (math.hypot(a + d, b - c) + math.hypot(a - d, b + c)) / 2
