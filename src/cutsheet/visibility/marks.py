"""The things that a face paints, and quick tests of them. Those spare nearly every face the work of `regions.py`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from operator import is_
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, edges, hull_box
from cutsheet.core.outline import contours
from cutsheet.core.scene import (
    Art,
    Color,
    Composite,
    Gradient,
    Group,
    Item,
    Paint,
    RasterPicture,
    Shape,
    SoftShadow,
    Text,
    is_opaque,
)
from cutsheet.core.visitor import extent
from cutsheet.visibility import regions
from cutsheet.visibility.letters import line_box

_BLOCKS = re.compile("[\u2580-\u25ff\u2b1b]")  # the letters that people black out words with
_THIN = 0.5  # millimetres; a line that is no wider hides nothing


class Mark(NamedTuple):
    """Made bleed and a code are each one mark."""

    item: Item
    matrix: Matrix
    box: Rect | None  # on the face; only rough for text
    within: tuple[tuple[Group, Matrix], ...]  # the groups round it that clip or are layers
    roles: tuple[str, ...]  # of the groups round it
    on_paper: bool

    @property
    def is_bleed(self) -> bool:
        return isinstance(self.item, Group) and self.item.role == "bleed"

    @property
    def is_echo(self) -> bool:
        """Whether it only repeats another mark."""
        return "shadow" in self.roles or "halo" in self.roles or self.is_bleed

    def may_be_solid(self) -> bool:
        if isinstance(item := self.item, Shape):
            pen = item.stroke
            is_wide = pen and pen.color.alpha == 1 and pen.width * self.matrix.magnification > _THIN and not pen.dash
            return bool(is_wide or (item.fill and item.fill.alpha == 1))
        if isinstance(item, Text):
            return is_opaque(item.color) and bool(_BLOCKS.search(item.text))
        return not (isinstance(item, Art) and isinstance(item.picture, SoftShadow))

    def may_hide(self, point: Point) -> bool:
        x, y = point
        if not (box := self.box) or not (box.x <= x <= box.x + box.width and box.y <= y <= box.y + box.height):
            return False
        if not self.lets_through(point):
            return False
        if isinstance(item := self.item, Group):
            return True
        point = _back(point, self.matrix)
        if isinstance(item, Shape):
            if item.fill and item.fill.alpha == 1 and _contains(item.path, point):
                return True
            return item.stroke is not None and _is_near(item.path, point, item.stroke.width)
        if isinstance(item, Text):
            return _contains(item.outlines(), point)
        if isinstance(item.picture, Composite) or (isinstance(item.picture, RasterPicture) and item.picture.lossy):
            return True
        from cutsheet.visibility.probe import parts_between

        spot = Rect(*item.to_fractions.apply(point), 0, 0)
        return any(part.contains(spot) for part in parts_between(item.picture, False, 1.0, 1.0))

    def lets_through(self, point: Point) -> bool:
        """Whether the clips round it do."""
        return all(group.clip is None or _contains(group.clip, _back(point, at)) for group, at in self.within)

    def fills(self, box: Rect) -> bool:
        """Whether it plainly lies under all of the box."""
        if isinstance(item := self.item, Art):
            is_under = item.box.contains(_box_back(box, self.matrix))
        else:
            is_under = isinstance(item, Shape) and bool(item.fill) and surrounds(item.path, box, self.matrix)
        return is_under and all(not g.mask and (g.clip is None or surrounds(g.clip, box, at)) for g, at in self.within)

    def hides(self, box: Rect, other: Mark) -> bool:
        """Whether it plainly hides another mark in all of the box."""
        is_solid = isinstance(item := self.item, Shape) and item.fill and is_opaque(item.fill)
        if not is_solid or not (self.box and self.box.contains(box)):
            return False
        return not any(step[0].is_layer and step not in other.within for step in self.within) and self.fills(box)

    def frames(self, box: Rect) -> bool:
        """Whether it is a line that plainly runs round the box without touching it."""
        if not isinstance(item := self.item, Shape) or item.fill or not item.stroke or item.path[-1][0] != "Z":
            return False
        return surrounds(item.path, box.grown(item.stroke.width * self.matrix.magnification / 2), self.matrix)

    def fill_and_stroke(self) -> list[Mark]:
        """Each of one paint. Where a gradient is one solid colour, that part follows it as a fill of its own."""
        if not isinstance(shape := self.item, Shape) or not shape.fill:
            return [self]
        fills = [replace(shape, stroke=None) if shape.stroke else shape]
        fills += [Shape(regions.in_color(shape, color), color) for color in _solid_stops(shape.fill)]
        parts = [*fills, replace(shape, fill=None)] if shape.stroke else fills
        return [self._replace(item=part) for part in parts if part.path] or [self]

    def reach(self) -> Path:
        return regions.reach(self.item, self.matrix, self.within)

    def hidden_by(self, covers: Sequence[Mark]) -> Path:
        """A layer that they share with it does not weaken them."""
        return contours.union(
            regions.solid(cover.item, cover.matrix, [step for step in cover.within if step not in self.within])
            for cover in covers
        )


def marks_of(scene: Group) -> list[Mark]:
    """In painting order."""
    found: list[Mark] = []

    def gather(group: Group, outer: Mark) -> None:
        matrix = outer.matrix if group.transform is IDENTITY else group.transform.then(outer.matrix)
        within = (*outer.within, (group, matrix)) if group.clip is not None or group.is_layer else outer.within
        roles, on_paper = (*outer.roles, group.role), outer.on_paper or group.outline is not None
        for item in group.items:
            if isinstance(item, Group) and _is_entered(item):
                gather(item, Mark(item, matrix, None, within, roles, on_paper))
            else:
                found.append(Mark(item, matrix, (box := _box(item)) and box.moved(matrix), within, roles, on_paper))

    gather(scene, Mark(scene, IDENTITY, None, (), (), False))
    return found


def with_items(scene: Group, items: Iterable[Item | None]) -> Group:
    """With one of these in the place of each of its marks. A group that is unchanged stays the same object."""
    rest = iter(items)
    new = [
        with_items(item, rest) if isinstance(item, Group) and _is_entered(item) else next(rest) for item in scene.items
    ]
    return scene if all(map(is_, new, scene.items)) else replace(scene, items=tuple(filter(None, new)))


def _is_entered(group: Group) -> bool:
    return group.role not in ("bleed", "code") and (group.transform is IDENTITY or group.transform.magnification > 0)


def color_of(item: Item) -> str:
    """Of a shape, a text or a shadow that has only one, whatever its opacity. Else nothing."""
    if isinstance(item, Art):
        return _hex(item.picture.color) if isinstance(item.picture, SoftShadow) else ""
    if isinstance(item, Group):
        return ""
    paint = item.color if isinstance(item, Text) else item.fill
    if not item.stroke or not item.stroke.color.alpha:
        return _hex(paint)
    line = _hex(item.stroke.color)
    return line if not paint or not paint.alpha or _hex(paint) == line else ""


def colors_in(item: Item) -> tuple[str, ...]:
    """Of a shape's fill and its stroke."""
    if not isinstance(item, Shape):
        return ()
    return _hex(item.fill), _hex(item.stroke and item.stroke.color), *map(_hex, _solid_stops(item.fill))


def _solid_stops(paint: Paint | None) -> list[Color]:
    """The opaque colours that a gradient keeps for a stretch: before its first stop, after its last, or between two."""
    if not isinstance(paint, Gradient):
        return []
    colors = [color for _, color in paint.stops]
    kept = colors[0], colors[-1], *(first for first, second in pairwise(colors) if first == second)
    return [color for color in dict.fromkeys(kept) if color.alpha == 1]


@lru_cache(maxsize=1024)
def _hex(paint: object) -> str:
    return paint.hex if isinstance(paint, Color) else ""


def _box(item: Item) -> Rect | None:
    if isinstance(item, Art):
        return item.box
    if isinstance(item, Group):
        return _extent(item)
    box = line_box(item) if isinstance(item, Text) else hull_box(item.path) if item.path else None
    return box.grown(item.stroke.reach) if box and item.stroke else box


_extent = lru_cache(maxsize=256)(extent)  # many faces share their made bleed


def _back(point: Point, matrix: Matrix) -> Point:
    return point if matrix is IDENTITY else matrix.inverse().apply(point)


def _box_back(box: Rect, matrix: Matrix) -> Rect:
    return box if matrix is IDENTITY else box.moved(matrix.inverse())


def surrounds(path: Path, box: Rect, matrix: Matrix) -> bool:
    """Whether the box lies inside a path, with none of its sides near."""
    x, y, width, height = box = _box_back(box, matrix)
    if not path or not (figure := _figure(path)).box.contains(box):
        return False
    if figure.is_box:
        return True
    right, bottom = x + width, y + height
    is_met = [1 for x0, y0, x1, y1 in figure.sides if x0 < right and x < x1 and y0 < bottom and y < y1]
    return not is_met and contours.winding(figure.steps, box.center) != 0


class _Figure(NamedTuple):
    box: Rect
    is_box: bool
    sides: list[tuple[float, float, float, float]]  # the box round each
    steps: list[tuple[Point, Point]]


@lru_cache(maxsize=2048)
def _figure(path: Path) -> _Figure:
    box, steps = hull_box(path), [side for line in contours.polygons(path) for side in edges(line)]
    sides = [(min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in steps]
    is_box = len(steps) == 4 and abs(contours.area([start for start, _ in steps])) > box.width * box.height - 1e-6
    return _Figure(box, is_box, sides, steps)


def _is_near(path: Path, point: Point, reach: float) -> bool:
    left, top, right, bottom = point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach
    return bool(
        [1 for x0, y0, x1, y1 in _figure(path).sides if x0 <= right and left <= x1 and y0 <= bottom and top <= y1]
    )


def _contains(path: Path, point: Point) -> bool:
    return bool(path) and contours.winding(_figure(path).steps, point) != 0
