"""The way that a route takes from one place to another."""

import math
from typing import NamedTuple

from cutsheet.core.geometry import Path, Point, arc, between, heading, polar, polyline

_STRAIGHT = 0.01  # millimetres of bend


class Course(NamedTuple):
    """An arc of a circle, whose middle lies `bend` to the left of the straight line. `margin` is the length at each
    end that lies under a place."""

    start: Point
    end: Point
    bend: float = 0.0
    margin: float = 0.0

    @property
    def angle(self) -> float:
        """At its middle, in degrees: 0 is right, and 90 is down."""
        return heading(self.start, self.end)

    @property
    def length(self) -> float:
        return self._radius * math.radians(self._sweep) if self._sweep else math.dist(self.start, self.end)

    @property
    def path(self) -> Path:
        if not (sweep := self._sweep):
            return polyline([self.start, self.end])
        radius, start = abs(self._radius), self.angle - sweep / 2 + (180 if sweep < 0 else 0)
        return ("M", *self.start), *arc(self._center, radius, radius, start, sweep)

    def at(self, share: float) -> tuple[Point, float]:
        """The point that far along it, and its angle there."""
        if not self._sweep:
            return between(self.start, self.end, share), self.angle
        angle = self.angle + self._sweep * (share - 0.5)
        return polar(self._center, self._radius, angle), angle

    def moved_left(self, by: float) -> "Course":
        return self._replace(start=polar(self.start, by, self.angle), end=polar(self.end, by, self.angle))

    @property
    def _sweep(self) -> float:
        """The degrees by which it turns right."""
        if abs(self.bend) < _STRAIGHT:
            return 0.0
        return 4 * math.degrees(math.atan2(2 * self.bend, math.dist(self.start, self.end)))

    @property
    def _radius(self) -> float:
        """It has the sign of `bend`."""
        return (math.dist(self.start, self.end) ** 2 / 4 + self.bend**2) / (2 * self.bend)

    @property
    def _center(self) -> Point:
        return polar(between(self.start, self.end, 0.5), self.bend - self._radius, self.angle)
