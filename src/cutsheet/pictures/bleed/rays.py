"""The lines along which each colour of an edge is carried outwards."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cutsheet.core.geometry import Line, Path, Point, Rect, between, edges, flatten
from cutsheet.core.units import MAX_BLEED

OVERLAP = 0.1  # made bleed starts this far under the art, so that no hairline shows between them
_INSIDE = 1.8  # samples from the edge at which its colour is taken, clear of the half-covered pixels
_FAN = 6.0  # degrees between the rays round a corner


class Ray(NamedTuple):
    """The colour at `source` fills the room from this ray to the next."""

    start: Point
    end: Point
    source: Point

    def within(self, depth: float) -> Point:
        """The point on its line that is so far inside the edge."""
        return between(self.start, self.end, (OVERLAP - depth) / math.dist(self.start, self.end))


@dataclass(frozen=True, eq=False)
class Edge:
    """The rays along a side or round a contour. Pieces of one size share it, so it is a cheap key for a cache."""

    rays: Sequence[Ray]


@lru_cache(maxsize=16)  # the cards of a deck have one size
def box_rays(box: Rect, far: Rect, per_mm: float) -> list[Edge]:
    """From each side of `box` that `far` lies beyond, with the corners between such sides."""
    gaps = (box.y - far.y, far.right - box.right, far.bottom - box.bottom, box.x - far.x)
    rows = []
    for index, (side, gap) in enumerate(zip(edges(box.corners), gaps, strict=True)):
        if gap > 1e-6:
            normal, following = _normal(side), (index + 1) % 4
            row = [_ray(point, normal, gap, source) for point, source in _along(side, per_mm)]
            if gaps[following] > 1e-6:  # on round the corner, and a little under the next side's first stripe
                onwards = _normal(edges(box.corners)[following])
                lapped = _moved(side[1], normal, -2 * OVERLAP)
                row.append(row[-1]._replace(end=far.corners[following]))
                row.append(_ray(lapped, onwards, gaps[following], row[-1].source))
            rows.append(Edge(row))
    return rows


@lru_cache(maxsize=64)
def outline_rays(cut: Path, is_convex: bool, per_mm: float) -> list[Edge]:
    """Square to the cut, round each contour. A ray ends where another part of the cut is nearer than its own, so rays
    do not cross, in a notch or in a hole, and every point of the waste gets the colour of the nearest edge."""
    contours = [[side for side in edges(line) if math.dist(*side) > 1e-6] for line in flatten(cut, 48, 0.002)]
    every = [] if is_convex else [side for contour in contours for side in contour]
    rows = []
    for contour in filter(None, contours):
        row: list[Ray] = []
        for side, following in zip(contour, [*contour[1:], contour[0]], strict=True):
            normal = _normal(side)
            near = [other for other in every if other is not side and _within_reach(side, other)]
            ahead = [other for other in near if max(_height(end, side[0], normal) for end in other) > OVERLAP]
            row += [_ray(at, normal, _reach(at, normal, ahead), source) for at, source in _along(side, per_mm)]
            corner, source = side[1], row[-1].source
            row += [_ray(corner, way, _reach(corner, way, near), source) for way in _fan(normal, _normal(following))]
        rows.append(Edge([*row, *row[:2]]))  # it laps its own start
    return rows


def _along(side: Line, per_mm: float) -> Iterator[tuple[Point, Point]]:
    """Points from one end of a side to the other, each with where to take the colour that follows it."""
    length, normal, inside = math.dist(*side), _normal(side), _INSIDE / per_mm
    steps, clear = max(1, round(length * per_mm)), min(0.5, inside / length)
    for step in range(steps + 1):
        share, middle = step / steps, min(max((min(step, steps - 1) + 0.5) / steps, clear), 1 - clear)
        yield between(*side, share), _moved(between(*side, middle), normal, -inside)


def _fan(first: Point, last: Point) -> Iterator[Point]:
    """The directions between two normals, if the corner between them points outwards."""
    turn = math.atan2(first[0] * last[1] - first[1] * last[0], first[0] * last[0] + first[1] * last[1])
    steps, start = math.ceil(math.degrees(turn) / _FAN), math.atan2(first[1], first[0])
    return ((math.cos(start + turn * n / steps), math.sin(start + turn * n / steps)) for n in range(1, steps))


def _reach(point: Point, way: Point, others: Sequence[Line]) -> float:
    """The radius of the largest circle that touches the cut at `point`, and laps other sides by OVERLAP at most."""
    reach = 1.5 * MAX_BLEED  # far enough for the mitre of a square corner
    (x, y), (wx, wy) = point, way
    for (ax, ay), (bx, by) in others:
        for dx, dy in ((ax - x, ay - y), (bx - x, by - y)):
            if (ahead := dx * wx + dy * wy - OVERLAP) > 0:
                reach = min(reach, (dx * dx + dy * dy - OVERLAP**2) / (2 * ahead))
        length = math.hypot(bx - ax, by - ay)
        tx, ty = (bx - ax) / length, (by - ay) / length
        if (closing := 1 - (wx * ty - wy * tx)) > 1e-9:
            radius = ((x - ax) * ty - (y - ay) * tx + OVERLAP) / closing
            if (
                OVERLAP / 2 <= radius < reach
                and 0 <= (x + radius * wx - ax) * tx + (y + radius * wy - ay) * ty <= length
            ):
                reach = radius
    return reach


def _within_reach(side: Line, other: Line) -> bool:
    return math.dist(side[0], other[0]) < math.dist(*side) + math.dist(*other) + 3 * MAX_BLEED


def _normal(side: Line) -> Point:
    """Towards the waste, which is on the left."""
    (x0, y0), (x1, y1) = side
    length = math.dist(*side)
    return (y1 - y0) / length, (x0 - x1) / length


def _height(point: Point, origin: Point, normal: Point) -> float:
    return (point[0] - origin[0]) * normal[0] + (point[1] - origin[1]) * normal[1]


def _moved(point: Point, way: Point, by: float) -> Point:
    return point[0] + way[0] * by, point[1] + way[1] * by


def _ray(point: Point, way: Point, reach: float, source: Point) -> Ray:
    return Ray(_moved(point, way, -OVERLAP), _moved(point, way, reach), source)
