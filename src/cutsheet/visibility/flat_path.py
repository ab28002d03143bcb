"""Quick tests of points and boxes against a path, which need no polygon to be cut."""

from __future__ import annotations

import math
from functools import cached_property, lru_cache

from cutsheet.core.geometry import Line, Path, Point, Rect, bounds, edges
from cutsheet.core.outline import contours

_SIDES_A_BAND = 16
_MOST_BANDS = 32
_MIDDLES = (0.95, 0.85, 0.68, 0.5)  # shares of its box; the third fits in a circle


class FlatPath:
    """A path as closed polygons, filled by the non-zero winding rule."""

    def __init__(self, lines: list[list[Point]]) -> None:
        self.lines = lines
        self.sides = [side for line in lines for side in edges(line)]
        self.box = bounds(point for line in lines for point in line)
        self._last_band = min(len(self.sides) // _SIDES_A_BAND, _MOST_BANDS)

    @staticmethod
    @lru_cache(maxsize=2048)  # the cards of a deck mostly have the same paths
    def of(path: Path) -> FlatPath:
        """The path may not be empty."""
        return FlatPath(contours.polygons(path))

    @cached_property
    def area(self) -> float:
        return abs(sum(map(contours.area, self.lines)))

    @cached_property
    def perimeter(self) -> float:
        return sum(math.dist(*side) for side in self.sides)

    @cached_property
    def is_box(self) -> bool:
        """Whether it is an upright rectangle."""
        return 4 <= len(self.sides) <= 6 and self.area > self.box.width * self.box.height - 1e-6

    @cached_property
    def middle(self) -> Rect | None:
        """A large box within it, if one fits about its centre."""
        if self.is_box:
            return self.box
        boxes = (self.box.centered(share * self.box.width, share * self.box.height) for share in _MIDDLES)
        return next(filter(self._is_clear, boxes), None)

    def contains(self, point: Point) -> bool:
        return self.box.holds(point) and contours.winding(self._bands[self._band_at(point[1])], point) != 0

    def surrounds(self, box: Rect) -> bool:
        """Whether all of the box lies inside. It says no if a side comes near."""
        if not self.box.contains(box):
            return False
        return bool(self.middle and self.middle.contains(box)) or self._is_clear(box)

    def _is_clear(self, box: Rect) -> bool:
        return not self.sides_near(box) and self.contains(box.center)

    def sides_near(self, box: Rect) -> list[Line]:
        """Those whose own boxes overlap it."""
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        return [side for side, x0, y0, x1, y1 in self._boxed if x0 < right and left < x1 and y0 < bottom and top < y1]

    def passes_within(self, distance: float, point: Point) -> bool:
        """Whether any side does."""
        near = self.sides_near(Rect(*point, 0, 0).grown(distance))
        return any(_distance(point, *side) <= distance for side in near)

    def _band_at(self, y: float) -> int:
        return int((y - self.box.y) / (self.box.height or 1) * self._last_band)

    @cached_property
    def _bands(self) -> list[list[Line]]:
        """The sides that reach into each of some level bands, since only those level with a point count for it."""
        if not self._last_band:
            return [self.sides]
        bands: list[list[Line]] = [[] for _ in range(self._last_band + 2)]  # one spare, for rounding
        for side, _, top, _, bottom in self._boxed:
            for band in bands[self._band_at(top) : self._band_at(bottom) + 1]:
                band.append(side)
        return bands

    @cached_property
    def _boxed(self) -> list[tuple[Line, float, float, float, float]]:
        """Each side, with the left, top, right and bottom of its box."""
        return [(((a, b), (c, d)), min(a, c), min(b, d), max(a, c), max(b, d)) for (a, b), (c, d) in self.sides]


def _distance(point: Point, start: Point, end: Point) -> float:
    x, y, dx, dy = point[0] - start[0], point[1] - start[1], end[0] - start[0], end[1] - start[1]
    along = min(max((x * dx + y * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return math.hypot(x - along * dx, y - along * dy)
