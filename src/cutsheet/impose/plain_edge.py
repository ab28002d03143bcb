"""Tells whether a face has one flat colour all along its edge. Two such faces can share a cut, since the edge of
each serves as the other's bleed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cutsheet.geometry import IDENTITY, Matrix, Path, Rect, bounds, path_box, segment_points, transformed
from cutsheet.impose.forme import moved
from cutsheet.impose.printable_area import common
from cutsheet.scene import WHITE, Color, Group, Item, Leaf, Shape, Text
from cutsheet.visitor import leaves

_PLAIN = Group(())
_HAIR = 0.01


def edge_color(face: Group, trim: Rect, depth: float) -> Color | None:
    """The colour of everything within `depth` of the trim's edge. In any doubt there is none."""
    core = trim.grown(_HAIR - depth)
    found: Color | None = WHITE
    for leaf, matrix, as_drawn in _painted(face, IDENTITY, core):
        box = moved(_ink_box(leaf), matrix)
        if not core.contains(box) and min(common(box, trim)[2:]) > _HAIR:
            found = _cover(leaf, matrix, trim, core) if as_drawn and isinstance(leaf, Shape) else None
    return found


def _painted(item: Item, matrix: Matrix, core: Rect) -> Iterator[tuple[Leaf, Matrix, bool]]:
    """What may reach the edge, and whether it is painted just as it stands: not clipped, faded or blended."""
    if not isinstance(item, Group):
        yield item, matrix, True
    elif replace(item, items=(), transform=IDENTITY, role="") == _PLAIN:
        for child in item.items:
            yield from _painted(child, item.transform.then(matrix), core)
    elif not (item.clip and core.contains(moved(path_box(item.clip), item.transform.then(matrix)))):
        yield from ((leaf, placed, False) for leaf, placed in leaves(item, matrix))


def _ink_box(leaf: Leaf) -> Rect:
    if isinstance(leaf, Text):
        corners = [at.apply(p) for glyph, at in leaf.glyphs() for p in leaf.font.glyph_box(glyph).corners]
        box = bounds(corners or [(leaf.x, leaf.y)])
    elif isinstance(leaf, Shape):
        box = path_box(leaf.path) if leaf.path else Rect(0.0, 0.0, 0.0, 0.0)
    else:
        return leaf.box
    return box.grown(leaf.stroke.width / 2) if leaf.stroke else box


def _cover(shape: Shape, matrix: Matrix, trim: Rect, core: Rect) -> Color | None:
    """The colour of a background or a border that hides all of the edge."""
    if not (box := _as_rectangle(transformed(shape.path, matrix))):
        return None
    paint, half = shape.fill, shape.stroke.width / 2 * matrix.magnification if shape.stroke else 0.0
    if not box.grown(-half).contains(trim, _HAIR):
        is_border = box.grown(half).contains(trim, _HAIR) and core.contains(box.grown(-half))
        paint = shape.stroke.color if is_border and shape.stroke and not shape.stroke.dash else None
    return paint if isinstance(paint, Color) and paint.alpha == 1 else None


def _as_rectangle(path: Path) -> Rect | None:
    points = {(round(x, 6), round(y, 6)) for segment in path for x, y in segment_points(segment)}
    upright = len(points) == 4 and all(len(set(values)) == 2 for values in zip(*points, strict=True))
    return bounds(points) if upright else None
