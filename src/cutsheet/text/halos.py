"""Keeps the halo of one letter from painting over another."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, flatten, polygon, rectangle, transformed
from cutsheet.core.outline import contours
from cutsheet.core.scene import Art, Group, Item, Leaf, Shape, Stroke, Text
from cutsheet.core.visitor import groups, leaves, rewritten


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
    earlier: list[tuple[Rect, Path, Matrix]] = []
    for leaf, matrix in painted:
        marks = list(_marks(leaf, matrix))
        for box, path, at in marks if (halo := _halo_of(leaf)) else ():
            assert halo
            near = [mark for mark in earlier if box.grown(halo.width / 2).overlaps(mark[0])]
            reach = contours.offset(_coarse(path, at), halo.width / 2) if near else ()
            if reach and any(contours.intersection(reach, _coarse(other, place)) for _, other, place in near):
                return True
        earlier = earlier[-400:] + marks  # the last few lines
    return False


def _marks(leaf: Leaf, matrix: Matrix) -> Iterator[tuple[Rect, Path, Matrix]]:
    """Each glyph or icon: the box round it, its path, and the transform that puts that in place."""
    if isinstance(leaf, Art):
        yield leaf.box.moved(matrix), rectangle(leaf.box), matrix
    elif isinstance(leaf, Text):
        for glyph, at in leaf.glyphs():
            if (box := leaf.font.glyph_box(glyph)).width:
                at = at.then(matrix)
                yield box.moved(at), leaf.font.outline(glyph), at


def _coarse(path: Path, matrix: Matrix) -> Path:
    return tuple(segment for line in flatten(transformed(path, matrix), 4) for segment in polygon(line))
