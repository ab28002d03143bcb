"""The things that a face paints, and quick tests of them. Those spare nearly every face the work of `regions`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from operator import is_
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, hull_box, one_path
from cutsheet.core.outline import contours
from cutsheet.core.scene import (
    Art,
    Color,
    Composite,
    Gradient,
    Group,
    Item,
    Leaf,
    Paint,
    Shape,
    SoftShadow,
    Text,
    is_opaque,
)
from cutsheet.core.visitor import leaves
from cutsheet.visibility import regions
from cutsheet.visibility.flat_path import FlatPath
from cutsheet.visibility.letters import line_box
from cutsheet.visibility.window import EVERYWHERE

_BLOCKS = re.compile("[\u2580-\u25ff\u2b1b]")  # the letters that people black out words with
_THIN = 0.5  # millimetres; a line that is no wider hides nothing
_PEN_REACH = 0.75  # line widths from its path within which a line hides anything, even at a square cap


class Mark(NamedTuple):
    """A shape, a text or a picture, with what the groups round it do to it. Made bleed and a code are each one mark."""

    item: Item
    box: Rect | None  # on the face, within the boxes of its clips; for a text it is only rough, and is not clipped
    matrix: Matrix
    within: tuple[tuple[Group, Matrix], ...]  # the groups that clip or are layers, with the transforms of their items
    roles: tuple[str, ...]  # of all the groups, the outermost first
    opacity: float
    on_paper: bool  # whether it belongs to a face, which starts white
    place: Group | None = None  # that of a map which it belongs to

    @property
    def is_bleed(self) -> bool:
        return isinstance(self.item, Group) and self.item.role == "bleed"

    @property
    def is_echo(self) -> bool:
        """Whether it only repeats another mark."""
        return "shadow" in self.roles or "halo" in self.roles or self.is_bleed

    def can_hide(self) -> bool:
        """False if it is too thin or too faint to hide anything."""
        item = self.item
        if isinstance(item, Text):
            return bool(_BLOCKS.search(item.text)) and is_opaque(item.color)
        if not isinstance(item, Shape):
            return not (isinstance(item, Art) and isinstance(item.picture, SoftShadow))
        if item.fill and item.fill.alpha == 1:
            return True
        pen = item.stroke
        return bool(pen and pen.color.alpha == 1 and not pen.dash and pen.width * self.matrix.magnification > _THIN)

    def may_reach(self, point: Point) -> bool:
        return self.box is not None and self.box.holds(point)

    def may_hide(self, point: Point) -> bool:
        """False only if it surely does not."""
        item = self.item
        if not (self.may_reach(point) and self.lets_through(point)):
            return False
        if isinstance(item, Group):
            return True
        point = _back(self.matrix).apply(point)
        if isinstance(item, Shape):
            if item.fill and item.fill.alpha == 1 and _contains(item.path, point):
                return True
            return bool(item.stroke and FlatPath.of(item.path).passes_within(_PEN_REACH * item.stroke.width, point))
        if isinstance(item, Text):
            return _contains(item.outlines(), point)
        if isinstance(item.picture, Composite) or regions.is_photograph(item):
            return True
        from cutsheet.visibility.probe import parts_between

        spot = item.to_fractions.apply(point)
        return any(part.holds(spot) for part in parts_between(item.picture, False, 1.0, 1.0))

    def lets_through(self, point: Point) -> bool:
        """Whether the clips round it do."""
        return all(group.clip is None or _contains(group.clip, _back(at).apply(point)) for group, at in self.within)

    def is_whole_in(self, box: Rect) -> bool:
        """Whether its clips and masks plainly take nothing from the box."""
        return all(
            not group.mask and (group.clip is None or _surrounds(group.clip, at, box)) for group, at in self.within
        )

    def fills(self, box: Rect) -> bool:
        """Whether it plainly lies under all of the box."""
        item = self.item
        if not (self.box and self.box.contains(box)):
            return False
        if isinstance(item, Art):
            return item.box.contains(box.moved(_back(self.matrix))) and self.is_whole_in(box)
        is_filled = isinstance(item, Shape) and item.fill and _surrounds(item.path, self.matrix, box)
        return bool(is_filled) and self.is_whole_in(box)

    def hides(self, box: Rect, other: Mark) -> bool:
        """Whether it plainly hides another mark in all of the box."""
        item = self.item
        if not (isinstance(item, Shape) and item.fill and is_opaque(item.fill) and self.fills(box)):
            return False
        return not any(group.is_layer for group, _ in self._apart_from(other))

    def frames(self, box: Rect) -> bool:
        """Whether it is a line that plainly runs round the box without touching it."""
        item = self.item
        if not isinstance(item, Shape) or item.fill or not item.stroke or item.path[-1][0] != "Z":
            return False
        return _surrounds(item.path, self.matrix, box.grown(item.stroke.width * self.matrix.magnification / 2))

    def by_paint(self) -> list[Mark]:
        """Its fill and its stroke apart. Where a gradient is one solid colour, that follows it as a fill of its own."""
        shape = self.item
        if not isinstance(shape, Shape) or not shape.fill or (isinstance(shape.fill, Color) and not shape.stroke):
            return [self]
        parts = [Shape(shape.path, shape.fill)]
        parts += [Shape(regions.in_color(shape, color), color) for color in _solid_stops(shape.fill)]
        if shape.stroke:
            parts.append(Shape(shape.path, None, shape.stroke))
        return [self._replace(item=part) for part in parts if part.path] or [self]

    def reach(self) -> Path:
        """The region in which it may paint."""
        return regions.reach(self.item, self.matrix, self.within)

    def solid_over(self, other: Mark) -> Path:
        """The region in which it hides another mark. A layer that they share does not weaken it."""
        return regions.solid(self.item, self.matrix, self._apart_from(other))

    def uncovered(self, region: Path, covers: Sequence[Mark]) -> Path:
        """What the covers leave of a region of it. A picture has to be drawn, so it is only asked if it may matter."""
        if drawn := [cover.solid_over(self) for cover in covers if not isinstance(cover.item, Art)]:
            region = contours.difference(region, one_path(drawn))
        for cover in covers:
            if region and isinstance(cover.item, Art) and cover.box and cover.box.overlaps(hull_box(region)):
                region = contours.difference(region, cover.solid_over(self))
        return region

    def _apart_from(self, other: Mark) -> list[tuple[Group, Matrix]]:
        return [step for step in self.within if step not in other.within]


@lru_cache(maxsize=1024)  # layout, the sheets and the words for players each ask
def marks_of(scene: Group) -> Sequence[Mark]:
    """In painting order."""
    return list(_marks_in(scene, Mark(scene, None, IDENTITY, (), (), 1.0, False), EVERYWHERE.box))


def _marks_in(group: Group, outer: Mark, limit: Rect | None) -> Iterator[Mark]:
    matrix = outer.matrix if group.transform is IDENTITY else group.transform.then(outer.matrix)
    within = (*outer.within, (group, matrix)) if group.clip is not None or group.is_layer else outer.within
    roles, opacity = (*outer.roles, group.role), outer.opacity * group.opacity
    on_paper = outer.on_paper or group.outline is not None
    place = group if group.role == "place" else outer.place
    if limit and group.clip is not None:
        limit = limit.intersection(hull_box(group.clip).moved(matrix)) if group.clip else None
    for item in group.items:
        if isinstance(item, Group) and _is_entered(item):
            yield from _marks_in(item, Mark(item, None, matrix, within, roles, opacity, on_paper, place), limit)
            continue
        box = _own_box(item)
        box = box and box.moved(matrix)
        if box and within and not isinstance(item, Text):
            box = limit and limit.intersection(box)
        yield Mark(item, box, matrix, within, roles, opacity, on_paper, place)


def originals(scene: Group) -> Iterator[tuple[Leaf, Mark]]:
    """Each shape, text and picture that is no echo of another, with the mark that it is or belongs to."""
    for mark in marks_of(scene):
        if mark.is_echo:
            continue
        if not isinstance(mark.item, Group):
            yield mark.item, mark
        elif mark.item.role == "code":
            yield from ((leaf, mark) for leaf, _ in leaves(mark.item))


def without_backed(covers: list[Mark]) -> list[Mark]:
    """Less those that are clipped to an opaque shape among them, as a `piece` node's face is to its paper. They can
    hide nothing that the shape does not."""
    backings = {
        (id(shape.path), cover.matrix, cover.within)
        for cover in covers
        if isinstance(shape := cover.item, Shape) and shape.fill and is_opaque(shape.fill)
    }

    def is_backed(cover: Mark) -> bool:
        steps = enumerate(cover.within)
        return any((id(group.clip), at, cover.within[:depth]) in backings for depth, (group, at) in steps)

    return [cover for cover in covers if not is_backed(cover)] if backings else covers


def with_items(scene: Group, items: Iterable[Item | None]) -> Group:
    """With one of these in the place of each of its marks. A group that is unchanged stays the same object."""
    rest = iter(items)
    new = [
        with_items(item, rest) if isinstance(item, Group) and _is_entered(item) else next(rest) for item in scene.items
    ]
    return scene if all(map(is_, new, scene.items)) else replace(scene, items=tuple(filter(None, new)))


def _is_entered(group: Group) -> bool:
    return group.role not in ("bleed", "code") and (group.transform is IDENTITY or group.transform.magnification > 0)


def _own_box(item: Item) -> Rect | None:
    if isinstance(item, Text):
        return line_box(item).grown(item.stroke.reach) if item.stroke else line_box(item)
    return regions.box_round(item)


def color_of(item: Item) -> str:
    """As `#rrggbb`, of a shape, a text or a shadow that has only one, whatever its opacity. Else nothing."""
    if isinstance(item, Art):
        return _hex(item.picture.color) if isinstance(item.picture, SoftShadow) else ""
    if isinstance(item, Group):
        return ""
    paint = item.color if isinstance(item, Text) else item.fill
    if not item.stroke or not item.stroke.color.alpha:
        return _hex(paint)
    line = _hex(item.stroke.color)
    return line if not paint or not paint.alpha or _hex(paint) == line else ""


def colors_in(shape: Shape) -> set[str]:
    """Those of its fill and its stroke that are the same over some area."""
    paints = shape.fill, shape.stroke and shape.stroke.color, *_solid_stops(shape.fill)
    return {_hex(paint) for paint in paints if isinstance(paint, Color)}


def _solid_stops(paint: Paint | None) -> list[Color]:
    """The opaque colours that a gradient keeps for a stretch: before its first stop, after its last, or between two."""
    if not isinstance(paint, Gradient):
        return []
    colors = [color for _, color in paint.stops]
    kept = colors[0], colors[-1], *(first for first, second in pairwise(colors) if first == second)
    return [color for color in dict.fromkeys(kept) if color.alpha == 1]


@lru_cache(maxsize=1024)
def _hex(paint: Paint | None) -> str:
    return paint.hex if isinstance(paint, Color) else ""


def _back(matrix: Matrix) -> Matrix:
    return matrix if matrix is IDENTITY else matrix.inverse()


def _surrounds(path: Path, matrix: Matrix, box: Rect) -> bool:
    return bool(path) and FlatPath.of(path).surrounds(box.moved(_back(matrix)))


def _contains(path: Path, point: Point) -> bool:
    return bool(path) and FlatPath.of(path).contains(point)
