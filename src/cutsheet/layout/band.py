"""The spaces of a track that follows an edge of any shape."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from cutsheet.core.geometry import Line, Path, Point, Rect, between, bounds, edges, heading, polygon, rotate
from cutsheet.core.outline import contours

_SHARP = 25.0  # degrees of turn that make a corner
_UNEVEN = 2.0  # the ratio between spaces' lengths that is too much to pay for a space on each corner
_HAIR = 0.01  # millimetres
_SLIVER = 1.0  # square millimetres


class Space(NamedTuple):
    """`box` lies within its `corners` once it is turned by `angle` about its own centre."""

    corners: list[Point]
    box: Rect
    angle: float


class _Loop:
    """A clockwise polygon. A place on it is its distance from the first corner."""

    def __init__(self, corners: Sequence[Point]) -> None:
        self.sides = edges(contours.distinct(corners))
        *self.starts, self.length = accumulate((math.dist(*side) for side in self.sides), initial=0.0)

    def side_at(self, place: float) -> int:
        return bisect_right(self.starts, place % self.length) - 1

    def at(self, place: float) -> Point:
        side = self.sides[index := self.side_at(place)]
        return between(*side, (place % self.length - self.starts[index]) / math.dist(*side))

    def nearest(self, point: Point) -> float:
        def foot(start: float, side: Line) -> tuple[float, float]:
            ((x0, y0), (x1, y1)), length = side, math.dist(*side)
            along = min(max(((point[0] - x0) * (x1 - x0) + (point[1] - y0) * (y1 - y0)) / length, 0.0), length)
            return round(math.dist(point, between(*side, along / length)), 9), start + along

        return min(map(foot, self.starts, self.sides))[1]

    def beside(self, one: Point, other: Point, is_all: bool) -> list[Point]:
        """The stretch from nearest the one to nearest the other. If those are the same, it is none of it or all."""
        start, end = self.nearest(one), self.nearest(other)
        if is_all and math.dist(self.at(start), self.at(end)) < _HAIR:
            end = start - _HAIR
        first, length = self.side_at(start), (end - start + 1e-6) % self.length
        points = [self.at(start)]
        for index in (*range(first + 1, len(self.sides)), *range(first + 1)):
            if (self.starts[index] - start) % self.length > length:
                break
            points.append(self.sides[index][0])
        return [*points, self.at(end)]

    def corners(self) -> list[tuple[float, float]]:
        """The place of each sharp one, and by how many degrees it turns."""
        headings = [heading(*side) for side in self.sides]
        turns = (abs((headings[index] - headings[index - 1] + 180) % 360 - 180) for index in range(len(headings)))
        return [(place, turn) for place, turn in zip(self.starts, turns, strict=True) if turn > _SHARP]


def square_depth(shape: Path, count: int, gap: float) -> float:
    """The depth at which that many spaces round it are about square."""
    return (sum(_Loop(line).length for line in _solids(shape)) - count * gap) / (count + math.pi)


def spaces_round(shape: Path, count: int, depth: float, gap: float, from_left: bool) -> list[Space]:
    """Clockwise from its top, or its top left, just within its outer edge. There are none if they do not all fit in
    one loop."""
    if depth <= 0 or len(solids := _solids(shape)) != 1:
        return []
    whole = polygon(solids[0])
    inside = contours.offset(whole, -depth)
    holes_in_the_way = contours.difference(contours.difference(whole, shape), contours.offset(inside, 0.1))
    if len(_solids(inside)) != 1 or contours.path_area(holes_in_the_way) > _SLIVER:
        return []
    outer, inner = _Loop(solids[0]), _Loop(_solids(inside)[0])
    middle = _Loop(max(_solids(contours.offset(whole, -depth / 2)), key=contours.area))
    cuts, spaces = _cuts(middle, count, depth, from_left), []
    for start, end in zip(cuts, [*cuts[1:], cuts[0] + middle.length], strict=True):
        if end - start <= gap:
            return []
        first, last = middle.at(start + gap / 2), middle.at(end - gap / 2)
        out, back = (loop.beside(first, last, is_all=count == 1) for loop in (outer, inner))
        corners = contours.distinct([first, *out, last, *back[::-1]])
        place = (start + end) / 2
        angles = heading(first, last), heading(*middle.sides[middle.side_at(place)])
        spaces.append(_with_box(corners, middle.at(place), angles, end - start - gap, depth))
    return spaces


def _solids(shape: Path) -> list[list[Point]]:
    return [line for line in contours.polygons(shape) if contours.area(line) > _SLIVER]


def _cuts(middle: _Loop, count: int, depth: float, from_left: bool) -> list[float]:
    """Where each space begins. The first lies on the highest corner, or else at the top."""
    corners, pitch = middle.corners(), middle.length / count
    if corners:
        first = min(corners, key=lambda corner: [round(value, 2) for value in middle.at(corner[0])[::-1]])[0]
        corners = sorted((first + (place - first) % middle.length, turn) for place, turn in corners)
        if cuts := _cuts_between(corners, middle.length, count, depth):
            return [cuts[-1] - middle.length, *cuts[:-1]]
    else:
        box = bounds(start for start, _ in middle.sides)
        first = middle.nearest((box.x if from_left else box.center[0], box.y))
    return [first + (index - 0.5) * pitch for index in range(count)]


def _cuts_between(corners: Sequence[tuple[float, float]], length: float, count: int, depth: float) -> list[float]:
    """Those that put a space on each corner, or none if that would make the spaces too unlike."""
    if len(corners) > count:
        return []
    places = [place for place, _ in corners]
    sides = [round(end - start, 2) for start, end in zip(places, [*places[1:], places[0] + length], strict=True)]
    steps, half = [1] * len(sides), (len(sides) + 1) // 2
    by_opposites = sorted(range(len(sides)), key=lambda index: index % half)
    for _ in range(count - len(sides)):
        steps[max(by_opposites, key=lambda index: round(sides[index] / (steps[index] + 0.5), 1))] += 1
    arms = [depth / 2 * math.tan(math.radians(turn) / 2) for _, turn in corners]  # the least that clears the corner
    cuts: list[float] = []
    lengths = []
    for place, side, number, own_arms in zip(
        places, sides, steps, zip(arms, [*arms[1:], arms[0]], strict=True), strict=True
    ):
        before, after = (max(side / number / 2, arm) for arm in own_arms)
        step = (side - before - after) / (number - 1) if number > 1 else side
        cuts += [place + before + index * step for index in range(number)] if number > 1 else [place + side / 2]
        lengths.append(step)
    return cuts if max(lengths) <= _UNEVEN * min(lengths) else []


def _with_box(corners: list[Point], center: Point, angles: Sequence[float], length: float, depth: float) -> Space:
    """With a roomy box that lies along one of the angles, and is as nearly upright as that allows."""

    def tried() -> Iterator[Space]:
        for angle in (round(angle, 2) for angle in angles):
            quarters = math.floor((angle + 45) / 90)
            tilt = angle - 90 * quarters
            level = list(map(rotate(-tilt, center).apply, corners))
            for along in (length, (length + depth) / 2, depth, length * 0.8):
                width, height = (depth, along) if quarters % 2 else (along, depth)
                seen = [(2 * (x - center[0]) / width, 2 * (y - center[1]) / height) for x, y in level]
                share = min(map(_clearance, edges(seen)))
                yield Space(corners, Rect(*center, 0, 0).centered(width * share, height * share), tilt)

    return max(tried(), key=lambda space: round(space.box.width * space.box.height * min(space.box[2:]), 1))


def _clearance(side: Line) -> float:
    """Half the side of the largest upright square about the origin that it does not enter."""
    (x0, y0), (x1, y1) = side
    diagonals = ((x0 - y0, x1 - y1), (x0 + y0, x1 + y1))
    crossings = [between(*side, start / (start - end)) for start, end in diagonals if start * end < 0]
    return min(max(abs(x), abs(y)) for x, y in (*side, *crossings))
