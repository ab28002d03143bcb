"""How far a shape or a picture hides what lies under it at a point. It works from geometry, and draws no face."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from cutsheet.geometry import IDENTITY, Matrix, Path, Point, flatten
from cutsheet.outline.contours import contains
from cutsheet.scene import CLEAR, Art, Color, Gradient, Group, Leaf, Mask, Paint, Shape
from cutsheet.visitor import is_original, leaves


class Mark(NamedTuple):
    """Something that is painted. `within` has the groups round it, each with the transform of its items."""

    leaf: Leaf
    matrix: Matrix
    within: tuple[tuple[Group, Matrix], ...]

    def opacity_at(self, point: Point) -> float:
        """What blends hides nothing."""
        opacity = _color_at(self.leaf, self.matrix.inverse().apply(point)).alpha
        for group, matrix in self.within if opacity else ():
            inner = matrix.inverse().apply(point)
            if group.blend != "normal" or (group.clip is not None and not contains(_lines(group.clip), inner)):
                return 0.0
            opacity *= group.opacity * (_mask_at(group.mask, inner) if group.mask else 1.0)
        return opacity


def marks(group: Group, matrix: Matrix = IDENTITY, within: tuple[tuple[Group, Matrix], ...] = ()) -> Iterator[Mark]:
    """In painting order, without made bleed, shadows and halos."""
    for item in group.items:
        if not isinstance(item, Group):
            yield Mark(item, matrix, within)
        elif is_original(item) and item.role != "halo" and item.transform.magnification:
            inner = matrix if item.transform is IDENTITY else item.transform.then(matrix)
            yield from marks(item, inner, (*within, (item, inner)))


def _mask_at(mask: Mask, point: Point) -> float:
    colors = [_color_at(leaf, matrix.inverse().apply(point)) for leaf, matrix in leaves(mask.content)]
    return max((color.alpha * (color.luma if mask.by_brightness else 1) for color in colors), default=0.0)


def _color_at(leaf: Leaf, point: Point) -> Color:
    x, y = point
    if isinstance(leaf, Art) and leaf.box.x <= x <= leaf.box.right and leaf.box.y <= y <= leaf.box.bottom:
        from cutsheet.render.probe import color_at

        whole = leaf.uncropped
        return color_at(leaf.picture, (x - whole.x) / whole.width, (y - whole.y) / whole.height)
    if isinstance(leaf, Shape):
        pen = leaf.stroke
        if pen and not any(pen.dash) and _is_near(leaf.path, point, pen.width / 2):
            return _paint_at(pen.color, point)
        if leaf.fill and contains(_lines(leaf.path), point):
            return _paint_at(leaf.fill, point)
    return CLEAR


def _paint_at(paint: Paint, point: Point) -> Color:
    return paint.color_at(point) if isinstance(paint, Gradient) else paint


@lru_cache(maxsize=256)
def _lines(path: Path) -> list[list[Point]]:
    """Each subpath as points. A closed one ends where it began."""
    closed = [segment[0] == "Z" for segment, after in pairwise((*path, ("M",))) if after[0] == "M"]
    return [line + line[:shut] for line, shut in zip(flatten(path, 6), closed, strict=False)]


def _is_near(path: Path, point: Point, reach: float) -> bool:
    for start, end in (side for line in _lines(path) for side in pairwise(line)):
        x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
        along = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1.0), 0.0), 1.0)
        if math.hypot(x - along * dx, y - along * dy) <= reach:
            return True
    return False
