"""The six solids that dice are, and how each unfolds flat."""

from __future__ import annotations

import math
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Point, rotate, translate

Vector = tuple[float, ...]
_PHI = (1 + math.sqrt(5)) / 2

# For each solid, how far its net is turned, and each face's parent in the unfolding, by its place in `_hull`; the
# root is its own. Of the unfoldings that leave room for tabs, these were picked for their small bounding boxes.
_NETS = {
    4: (120, (1, 1, 0, 1)),
    6: (90, (4, 3, 4, 3, 3, 1)),
    8: (30, (0, 0, 0, 2, 5, 1, 4, 3)),
    10: (78, (2, 9, 9, 1, 0, 7, 8, 9, 2, 9)),
    12: (108, (1, 2, 2, 10, 2, 1, 1, 6, 10, 1, 4, 6)),
    20: (0, (5, 6, 8, 16, 1, 7, 7, 11, 13, 14, 6, 14, 11, 15, 14, 14, 13, 10, 16, 15)),
}


class Facet(NamedTuple):
    """A face of a solid whose longest edge is 1."""

    vertices: tuple[int, ...]  # clockwise, seen from outside
    corners: tuple[Point, ...]  # of the face drawn upright about its incentre
    to_net: Matrix
    depth: int  # folds between it and the root


def _cyclic(*points: Vector) -> list[Vector]:
    return [(p[i], p[(i + 1) % 3], p[(i + 2) % 3]) for p in points for i in range(3)]


def _vertices(sides: int) -> list[Vector]:
    cube: list[Vector] = list(product((-1.0, 1.0), repeat=3))
    signs = list(product((-1, 1), repeat=2))
    if sides == 10:  # a zigzag belt, at the height that makes each kite flat, and two poles
        rise = (1 - math.cos(math.pi / 5)) / (1 + math.cos(math.pi / 5))
        belt = [(math.cos(i * math.pi / 5), math.sin(i * math.pi / 5), rise * (-1) ** i) for i in range(10)]
        return [*belt, (0, 0, 1), (0, 0, -1)]
    return {
        4: [v for v in cube if math.prod(v) > 0],
        6: cube,
        8: _cyclic((1, 0, 0), (-1, 0, 0)),
        12: cube + _cyclic(*((0, a / _PHI, b * _PHI) for a, b in signs)),
        20: _cyclic(*((0, a, b * _PHI) for a, b in signs)),
    }[sides]


def _minus(a: Vector, b: Vector) -> Vector:
    return tuple(x - y for x, y in zip(a, b, strict=True))


def _dot(a: Vector, b: Vector) -> float:
    return sum(x * y for x, y in zip(a, b, strict=True))


def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _unit(a: Vector) -> Vector:
    return tuple(x / math.hypot(*a) for x in a)


def _hull(points: list[Vector]) -> list[tuple[tuple[int, ...], Vector]]:
    """Each face's vertices and outward normal."""
    faces = {}
    for a, b, c in combinations(points, 3):
        normal = _unit(_cross(_minus(b, a), _minus(c, a)))
        normal = normal if _dot(normal, a) > 0 else _minus((0, 0, 0), normal)
        heights = [_dot(normal, _minus(point, a)) for point in points]
        if max(heights) < 1e-9:
            faces[tuple(index for index, height in enumerate(heights) if height > -1e-9)] = normal
    return sorted(faces.items())


def _upright(points: list[Vector], face: tuple[int, ...], normal: Vector, square: bool) -> dict[int, Point]:
    """A face's corners about the point where the insphere touches it, clockwise. Its last vertex, which is a kite's
    pole, is at the top; a square stands on an edge."""
    offsets = {index: _minus(points[index], tuple(n * _dot(normal, points[index]) for n in normal)) for index in face}
    up = _unit(offsets[face[-1]])
    turn = rotate(45 if square else 0)
    flat = {
        index: turn.apply((_dot(offset, _cross(up, normal)), -_dot(offset, up))) for index, offset in offsets.items()
    }
    return dict(sorted(flat.items(), key=lambda item: (math.atan2(item[1][0], -item[1][1]) + 1e-6) % math.tau))


def _hinge(source: tuple[Point, Point], target: tuple[Point, Point]) -> Matrix:
    """The turn and shift that lays one edge on another."""
    angles = [math.degrees(math.atan2(b[1] - a[1], b[0] - a[0])) for a, b in (source, target)]
    return translate(-source[0][0], -source[0][1]).then(rotate(angles[1] - angles[0])).then(translate(*target[0]))


@cache
def unfold(sides: int) -> tuple[Facet, ...]:
    """The faces in the order of their numbers: the first is opposite the last, and so on inwards."""
    points, (turn, parents) = _vertices(sides), _NETS[sides]
    hull = _hull(points)
    flats = [_upright(points, face, normal, sides == 6) for face, normal in hull]
    ring = list(flats[0].values())
    longest = max(map(math.dist, ring, ring[1:] + ring[:1]))
    flats = [{index: (x / longest, y / longest) for index, (x, y) in flat.items()} for flat in flats]

    def place(face: int) -> tuple[Matrix, int]:
        if (parent := parents[face]) == face:
            return rotate(turn), 0
        outer, depth = place(parent)
        a, b = sorted(flats[face].keys() & flats[parent].keys())
        return _hinge((flats[face][a], flats[face][b]), (flats[parent][a], flats[parent][b])).then(outer), depth + 1

    low, high = list[int](), list[int]()
    for face, (_, normal) in enumerate(hull):
        if face not in low + high:
            pair = [face, *(other for other, (_, n) in enumerate(hull) if _dot(n, normal) < -0.999)]
            first, *opposite = reversed(pair) if len(low) % 2 else pair  # spreads high and low numbers
            low, high = [*low, first], opposite + high
    return tuple(Facet(tuple(flats[face]), tuple(flats[face].values()), *place(face)) for face in low + high)
