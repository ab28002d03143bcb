"""A stretch of a cut line, with the strip of waste beside it. Made bleed is painted in these strips."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cutsheet.geometry import Point, edges, polar


class Edge(NamedTuple):
    """`at(share, out)` is the point that share of the way along it, and `out` millimetres into the waste."""

    length: float
    at: Callable[[float, float], Point]
    reach: float  # the width of the strip
    # The far corners of the strip, where it meets its neighbours'. An edge that is a whole circle has none.
    corners: tuple[Point, Point] | None = None


def straight_edges(near: Sequence[Point], far: Sequence[Point], reach: float) -> list[Edge]:
    """The sides of the polygon `near`, whose strips end at the matching corners of `far`."""
    return [straight_edge(*side, reach, corners) for side, corners in zip(edges(near), edges(far), strict=True)]


def straight_edge(start: Point, end: Point, reach: float, corners: tuple[Point, Point]) -> Edge:
    (x, y), dx, dy, length = start, end[0] - start[0], end[1] - start[1], math.dist(start, end)

    def at(share: float, out: float) -> Point:
        return x + dx * share + dy / length * out, y + dy * share - dx / length * out

    return Edge(length, at, reach, corners)


def round_edge(center: Point, radius: float, reach: float, is_hole: bool = False) -> Edge:
    def at(share: float, out: float) -> Point:
        return polar(center, radius - out if is_hole else radius + out, 360 * share)

    return Edge(math.tau * radius, at, reach)


def mitred_corners(line: Sequence[Point], reach: float) -> list[Point]:
    """Where the sides of a polygon meet once each has moved `reach` to its left. A needle's tip is cut short."""
    normals = [((b[1] - a[1]) / math.dist(a, b), (a[0] - b[0]) / math.dist(a, b)) for a, b in edges(line)]
    corners = []
    for index, (x, y) in enumerate(line):
        (ax, ay), (bx, by) = normals[index - 1], normals[index]
        share = reach / max(1 + ax * bx + ay * by, 0.1)
        corners.append((x + (ax + bx) * share, y + (ay + by) * share))
    return corners
