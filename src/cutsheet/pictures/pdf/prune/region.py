"""The area in which marks can show."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import pyclipper

from cutsheet.core.geometry import IDENTITY, Matrix, Point, edges, scale

Box = tuple[float, float, float, float]  # least x and y, greatest x and y. Unlike a Rect, it may be a line or a point
Polygon = list[Point]
Fence = list[list[tuple[int, int]]]  # a clip's outlines on the page

EVERYWHERE: Box = (-1e9, -1e9, 1e9, 1e9)
FENCE_SLACK = 0.1  # mm by which a fence may be off the clip's curves
_PER_MM = 1000
_FAR = 1e12
_CORNER = 1.5  # mm


def box_of(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def union(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def corners(box: Box) -> Polygon:
    return [(box[0], box[1]), (box[2], box[1]), (box[2], box[3]), (box[0], box[3])]


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def moved(box: Box, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    if b or c:
        return box_of(map(matrix.apply, corners(box)))
    left, bottom, right, top = box[0] * a + e, box[1] * d + f, box[2] * a + e, box[3] * d + f
    return min(left, right), min(bottom, top), max(left, right), max(bottom, top)


def stated(numbers: Sequence[float]) -> Box:
    """A PDF's rectangle, which may name any two opposite corners."""
    return box_of([(numbers[0], numbers[1]), (numbers[2], numbers[3])])


class ClipRegion:
    """What lies in any of some convex polygons, and inside all the fences. `to_page` leads to millimetres."""

    def __init__(self, pieces: Iterable[Polygon], to_page: Matrix = IDENTITY, fences: tuple[Fence, ...] = ()) -> None:
        self.pieces = [piece for piece in pieces if len(piece) > 2]
        self.to_page, self.fences = to_page, fences
        self.box = union(map(box_of, self.pieces)) if self.pieces else (math.inf, math.inf, -math.inf, -math.inf)

    def __bool__(self) -> bool:
        return bool(self.pieces)

    def under(self, matrix: Matrix) -> ClipRegion:
        """The same area, in the coordinates that hold after `matrix cm`."""
        if matrix == IDENTITY:
            return self
        if not matrix.magnification:
            return ClipRegion([])
        back = matrix.inverse().apply
        return ClipRegion([list(map(back, piece)) for piece in self.pieces], matrix.then(self.to_page), self.fences)

    def cut(self, box: Box) -> ClipRegion:
        pieces = self.pieces
        for axis, limit, way in ((0, box[0], 1), (1, box[1], 1), (0, box[2], -1), (1, box[3], -1)):
            pieces = [_cut(piece, axis, limit, way) for piece in pieces if piece]
        return ClipRegion(pieces, self.to_page, self.fences)

    def fenced(self, outlines: list[Polygon], even_odd: bool) -> ClipRegion:
        on_page = [_whole(map(self.to_page.apply, outline)) for outline in outlines]
        fence = pyclipper.SimplifyPolygons(on_page, pyclipper.PFT_EVENODD if even_odd else pyclipper.PFT_NONZERO)
        return ClipRegion(self.pieces, self.to_page, (*self.fences, fence))

    def without_slight_fences(self) -> ClipRegion:
        """Without those that hide no more of it than rounded corners do."""
        pieces = self._on_page()
        hiding = (f for f in self.fences if _combined(pieces, _widened(f, _CORNER), pyclipper.CT_DIFFERENCE))
        return ClipRegion(self.pieces, self.to_page, tuple(hiding))

    def outlines(self) -> list[Polygon]:
        """Of what the fences leave. Each hole follows the outline round it, and runs the other way."""
        if not self.fences:
            return self.pieces
        left, back = self._on_page(), scale(1 / _PER_MM).then(self.to_page.inverse())
        for fence in self.fences:
            left = _combined(left, _widened(fence, FENCE_SLACK), pyclipper.CT_INTERSECTION)
        return [list(map(back.apply, line)) for line in sorted(left, key=lambda line: -abs(pyclipper.Area(line)))]

    def touches(self, box: Box) -> bool:
        left, bottom, right, top = self.box
        if box[0] > right or box[2] < left or box[1] > top or box[3] < bottom:
            return False
        reaches = self._is_box or any(
            all(a * box[2 if a > 0 else 0] + b * box[3 if b > 0 else 1] >= c for a, b, c in sides)
            for sides in self._sides
        )
        return reaches and all(self._leaves_any(box, fence, pyclipper.CT_INTERSECTION) for fence in self.fences)

    def holds(self, box: Box) -> bool:
        return self.spans(box) and not any(self._leaves_any(box, f, pyclipper.CT_DIFFERENCE) for f in self.fences)

    def spans(self, box: Box) -> bool:
        """Whether it would hold the box if it had no fences."""
        return any(
            all(a * box[0 if a > 0 else 2] + b * box[1 if b > 0 else 3] >= c for a, b, c in sides)
            for sides in self._sides
        )

    @cached_property
    def _is_box(self) -> bool:
        return [len(sides) for sides in self._sides] == [4]

    @cached_property
    def _sides(self) -> list[list[tuple[float, float, float]]]:
        return [_sides(piece) for piece in self.pieces]

    def _leaves_any(self, box: Box, fence: Fence, operation: int) -> bool:
        return bool(_combined([_whole(corners(grown(moved(box, self.to_page), FENCE_SLACK)))], fence, operation))

    def _on_page(self) -> Fence:
        return [_whole(map(self.to_page.apply, piece)) for piece in self.pieces]


def _combined(subject: Fence, clip: Fence, operation: int) -> Fence:
    clipper = pyclipper.Pyclipper()
    try:
        clipper.AddPaths(subject, pyclipper.PT_SUBJECT)
        clipper.AddPaths(clip, pyclipper.PT_CLIP)
    except pyclipper.ClipperException:  # one has no area, yet a viewer may show a line of pixels
        return subject
    return list(clipper.Execute(operation, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO))


def _widened(fence: Fence, millimetres: float) -> Fence:
    offsetter = pyclipper.PyclipperOffset()
    offsetter.AddPaths(fence, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    return list(offsetter.Execute(millimetres * _PER_MM))


def _whole(points: Iterable[Point]) -> list[tuple[int, int]]:
    return [(round(max(-_FAR, min(x * _PER_MM, _FAR))), round(max(-_FAR, min(y * _PER_MM, _FAR)))) for x, y in points]


def _sides(piece: Polygon) -> list[tuple[float, float, float]]:
    """Each as a, b and c, where a x + b y >= c on the inside."""
    left, bottom, right, top = box_of(piece)
    sides = [(1.0, 0.0, left), (0.0, 1.0, bottom), (-1.0, 0.0, -right), (0.0, -1.0, -top)]
    least = 1e-7 * max(right - left, top - bottom)
    for (x, y), (next_x, next_y) in edges(piece):
        a, b = y - next_y, next_x - x
        if min(abs(a), abs(b)) > least:
            along = [a * corner[0] + b * corner[1] for corner in piece]
            sides += [(a, b, min(along)), (-a, -b, -max(along))]
    return sides


def _cut(piece: Polygon, axis: int, limit: float, way: int) -> Polygon:
    """The part on one side of an upright or level line, after Sutherland and Hodgman."""
    kept = []
    for start, end in edges(piece):
        before, after = (start[axis] - limit) * way, (end[axis] - limit) * way
        if before >= 0:
            kept.append(start)
        if before * after < 0:
            other = start[1 - axis] + (end[1 - axis] - start[1 - axis]) * before / (before - after)
            kept.append((other, limit) if axis else (limit, other))
    return kept
