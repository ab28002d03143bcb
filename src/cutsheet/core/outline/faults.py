"""Finds what makes a line impossible to cut along, and where."""

import math
from collections.abc import Sequence

from cutsheet.core.geometry import Path, Point, between, bounds, edges, polygon
from cutsheet.core.outline import contours
from cutsheet.core.outline.contours import Polygon

_SLACK = 0.02  # millimetres
_TIP = 3.0  # a sharp point may be too thin for this many times the least width
_SAMPLES = 150


def crossing(line: Polygon, speck: float) -> Point | None:
    """A point at which a closed line crosses itself. Loops whose area is under `speck` do not count."""
    if abs(contours.path_area(contours.filled(polygon(line))) - abs(contours.area(line))) < speck:
        return None
    sides = sorted(edges(contours.distinct(line)), key=lambda side: min(side[0][0], side[1][0]))
    for index, (a, b) in enumerate(sides):
        for c, d in sides[index + 1 :]:
            if min(c[0], d[0]) > max(a[0], b[0]):
                break
            if b != c and d != a and (point := _meeting(a, b, c, d)):
                return point
    return next((point for point in line if line.count(point) > 1), line[0])


def _meeting(a: Point, b: Point, c: Point, d: Point) -> Point | None:
    (px, py), (qx, qy), (rx, ry) = (b[0] - a[0], b[1] - a[1]), (d[0] - c[0], d[1] - c[1]), (c[0] - a[0], c[1] - a[1])
    if abs(turn := px * qy - py * qx) < 1e-12:
        return None
    first, second = (rx * qy - ry * qx) / turn, (rx * py - ry * px) / turn
    return between(a, b, first) if 0 <= first <= 1 and 0 <= second <= 1 else None


def thin_place(shape: Path, least: float) -> Point | None:
    """A point in a neck, a wall or a long spike of a one-piece shape that is less than `least` wide."""
    reach, lines = least / 2 - _SLACK, contours.polygons(shape)
    core = contours.offset(shape, -reach, round_corners=True)
    parts = [line for line in contours.polygons(core) if contours.area(line) > 0]
    if len(parts) > 1:
        return _narrowest(parts)
    if parts and len(contours.polygons(core)) < len(lines):  # a hole has opened into another, or to the outside
        return _narrowest(lines)
    rest = contours.difference(shape, contours.offset(core, reach + 3 * _SLACK, round_corners=True))
    for line in contours.polygons(rest):
        if not parts or math.hypot(*bounds(line)[2:]) > _TIP * least:
            return _nearest_on(line, bounds(line).center)
    return None


def _narrowest(lines: Sequence[Polygon]) -> Point:
    """The middle of the least gap between any two of the lines."""
    step = 1 + sum(map(len, lines)) // _SAMPLES
    points = [(line, point) for line in lines for point in line[::step]]
    gaps = ((point, _nearest_on(other, point)) for line, point in points for other in lines if other is not line)
    return bounds(min(gaps, key=lambda gap: math.dist(*gap))).center


def _nearest_on(line: Polygon, point: Point) -> Point:
    def foot(start: Point, end: Point) -> Point:
        dx, dy = end[0] - start[0], end[1] - start[1]
        share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1.0)
        return between(start, end, min(max(share, 0.0), 1.0))

    return min((foot(*side) for side in edges(line)), key=lambda near: math.dist(near, point))
