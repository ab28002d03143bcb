"""Keeps the halo of one letter from painting over another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, flatten, polygon, rectangle, transformed
from cutsheet.core.outline import contours
from cutsheet.core.scene import Art, Group, Item, Leaf, Shape, Stroke, Text
from cutsheet.core.visitor import groups, leaves, rewritten


class _Mark(NamedTuple):
    """A glyph or an icon."""

    box: Rect
    path: Path
    matrix: Matrix  # puts the path in place

    def polygons(self) -> Path:
        return tuple(segment for line in flatten(transformed(self.path, self.matrix), 4) for segment in polygon(line))


def halos_under(items: list[Item]) -> list[Item]:
    """The items with all halos painted first. Where that would change nothing, each halo stays with its letters, so
    that the piece's hash does not depend on it."""
    if all(
        item.role == "icon" if isinstance(item, Group) else isinstance(item, Text) and not item.stroke for item in items
    ):
        return items
    whole = Group(tuple(items))
    if not (any(group.role == "halo" for group in groups(whole)) or _paints_over(list(leaves(whole)))):
        return items
    paths: dict[Stroke, Path] = {}  # one for each pen, so that a translucent halo is even
    for path, stroke in _halos(whole, IDENTITY):
        paths[stroke] = paths.get(stroke, ()) + path
    pos = next(leaves(whole))[0].pos
    layer = Group(tuple(Shape(path, None, stroke, pos) for stroke, path in paths.items()), role="halo")
    return [layer, *rewritten(whole, _without_halo).items]


def _halo_of(item: Item) -> Stroke | None:
    """A stroke in the text's own colour only makes it bolder."""
    if isinstance(item, Text) and item.stroke and item.stroke.color != item.color:
        return item.stroke
    return None


def _halos(group: Group, outer: Matrix) -> Iterator[tuple[Path, Stroke]]:
    matrix = group.transform.then(outer)
    for item in group.items:
        if isinstance(item, Group):
            yield from _halos(item, matrix)
        elif isinstance(item, Text) and (halo := _halo_of(item)):
            yield transformed(item.outlines(), matrix), halo
        elif isinstance(item, Shape) and item.stroke:
            yield transformed(item.path, matrix), item.stroke


def _without_halo(item: Item) -> Item | None:
    if isinstance(item, Group):
        return None if item.role == "halo" else item
    return replace(item, stroke=None) if isinstance(item, Text) and _halo_of(item) else item


def _paints_over(painted: Sequence[tuple[Leaf, Matrix]]) -> bool:
    """Whether some halo reaches a letter or an icon that was painted before it."""
    if not any(_halo_of(leaf) for leaf, _ in painted):
        return False
    earlier: list[_Mark] = []
    for leaf, matrix in painted:
        marks = list(_marks(leaf, matrix))
        halo = _halo_of(leaf)
        if halo and any(_reaches(mark, halo.width / 2, earlier) for mark in marks):
            return True
        earlier = earlier[-400:] + marks  # the last few lines
    return False


def _reaches(mark: _Mark, distance: float, others: Sequence[_Mark]) -> bool:
    near = [other for other in others if mark.box.grown(distance).overlaps(other.box)]
    reach = contours.offset(mark.polygons(), distance) if near else ()
    return bool(reach) and any(contours.intersection(reach, other.polygons()) for other in near)


def _marks(leaf: Leaf, matrix: Matrix) -> Iterator[_Mark]:
    if isinstance(leaf, Art):
        yield _Mark(leaf.box.moved(matrix), rectangle(leaf.box), matrix)
    elif isinstance(leaf, Text):
        for glyph, at in leaf.glyphs():
            if (box := leaf.font.glyph_box(glyph)).width:
                at = at.then(matrix)
                yield _Mark(box.moved(at), leaf.font.outline(glyph), at)
