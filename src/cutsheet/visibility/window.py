"""The part of the plane in which something shows."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, polygon, rectangle, transformed
from cutsheet.core.outline import contours
from cutsheet.visibility.flat_path import FlatPath

_FAR = 1e7  # past anything that is drawn, and well within Clipper's integers
_SPECK = 0.01  # an area that is lost in rounding


class Window(NamedTuple):
    """All of `box`, or only as much of it as `shape` fills. Its units should be about as fine as millimetres."""

    box: Rect
    shape: Path | None = None

    @staticmethod
    def of(path: Path) -> Window | None:
        """What a clip leaves. None if that is nothing."""
        if not path:
            return None
        flat = FlatPath.of(path)
        if not flat.box.width * flat.box.height:
            return None
        return Window(flat.box, None if flat.is_box else path) if EVERYWHERE.box.contains(flat.box) else EVERYWHERE

    @staticmethod
    def union(windows: Iterable[Window]) -> Window | None:
        return Window.of(contours.union(contours.filled(window.path) for window in windows))

    @property
    def path(self) -> Path:
        return self.shape or rectangle(self.box)

    def moved(self, matrix: Matrix) -> Window | None:
        if matrix == IDENTITY or self == EVERYWHERE:
            return self
        if self.shape is None and _is_square(matrix):
            return EVERYWHERE.intersection(Window(self.box.moved(matrix)))
        return Window.of(transformed(self.path, matrix))

    def intersection(self, other: Window | None) -> Window | None:
        if other is None or (box := self.box.intersection(other.box)) is None:
            return None
        for outer, inner in ((self, other), (other, self)):
            if outer.shape is None and outer.box.contains(inner.box):
                return inner
        return Window.of(contours.intersection(self.path, other.path)) if self.shape or other.shape else Window(box)

    def contains(self, point: Point) -> bool:
        """A point on the edge of its box is outside."""
        (x, y), (left, top, width, height) = point, self.box
        if not (1e-6 < x - left < width - 1e-6 and 1e-6 < y - top < height - 1e-6):
            return False
        return self.shape is None or FlatPath.of(self.shape).contains(point)

    def meets(self, box: Rect, matrix: Matrix = IDENTITY) -> bool:
        """Whether any of a box shows, once it is transformed. To touch the edge is not enough."""
        around = box.moved(matrix)
        if not self.box.grown(-1e-6).overlaps(around):
            return False
        if self.shape is None:
            if _is_square(matrix) or self.box.contains(around):
                return True
        else:
            flat = FlatPath.of(self.shape)
            if (flat.middle and flat.middle.overlaps(around)) or flat.contains(around.center):
                return True
            if not flat.sides_near(around.grown(0.002)):
                return False
        if not EVERYWHERE.box.contains(around):
            return True
        corners = [matrix.apply(corner) for corner in box.grown(0.001 / matrix.magnification).corners]
        return bool(contours.intersection(self.path, polygon(corners)))

    def surrounds(self, box: Rect) -> bool:
        """Whether it is plain that all of the box shows. This is quicker than `holds`, but may say no in error."""
        return FlatPath.of(self.shape).surrounds(box) if self.shape else self.box.contains(box)

    def holds(self, other: Window) -> bool:
        return self.box.contains(other.box, 0.01) and (self.shape is None or _is_within(other.path, self.shape))

    def grown(self, by: float) -> Window:
        if self.shape is None:
            return Window(self.box.grown(by))
        return Window.of(contours.offset(contours.filled(self.shape), by, round_corners=True)) or self


EVERYWHERE = Window(Rect(0, 0, 0, 0).grown(_FAR))


def _is_square(matrix: Matrix) -> bool:
    """Whether it turns boxes into boxes."""
    return matrix.b == matrix.c == 0 or matrix.a == matrix.d == 0


@lru_cache(maxsize=1024)
def _is_within(inner: Path, outer: Path) -> bool:
    return contours.path_area(contours.difference(inner, outer)) < _SPECK
