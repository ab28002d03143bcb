"""Tells whether a face has one flat colour all along its edge. Two such faces can share a cut, since the edge of
each serves as the other's bleed."""

from __future__ import annotations

from collections.abc import Iterator

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, bounds, path_box, segment_points, transformed
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape
from cutsheet.core.visitor import extent
from cutsheet.impose.printable_area import overlap

_HAIR = 0.01


def edge_color(face: Group, trim: Rect, depth: float) -> Color | None:
    """The colour of everything within `depth` of the trim's edge. In any doubt there is none."""
    core = trim.grown(_HAIR - depth)
    found: Color | None = WHITE
    for item, matrix in _painted(face, IDENTITY):
        own = _inked(item)
        box = own.moved(matrix) if own else None
        if box and not core.contains(box) and min(overlap(box, trim)[2:]) > _HAIR:
            found = _cover(item, matrix, trim, core) if isinstance(item, Shape) else None
    return found


def _painted(item: Item, matrix: Matrix) -> Iterator[tuple[Item, Matrix]]:
    """The leaves that are painted just as they stand, and any group that is clipped, faded or blended."""
    if isinstance(item, Group) and item.clip is None and not item.is_layer:
        for child in item.items:
            yield from _painted(child, item.transform.then(matrix))
    else:
        yield item, matrix


def _inked(item: Item) -> Rect | None:
    """Closer than `extent` for a shape, since the tip of a sharp corner in the edge does no harm."""
    if isinstance(item, Shape) and item.path:
        return path_box(item.path).grown(item.stroke.width / 2 if item.stroke else 0.0)
    return extent(item)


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
