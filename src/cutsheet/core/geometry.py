"""Rectangles, transforms and paths, in millimetres. x runs right, y runs down, angles run clockwise."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

HEX_ASPECT = 2 / math.sqrt(3)  # the width of a flat-topped hexagon over its height

Point = tuple[float, float]
Line = tuple[Point, Point]  # straight, from its start to its end
Interval = tuple[float, float]  # from low to high

# A path is a tuple of segments. A segment's length tells its kind, after its leading letter:
# ("M", x, y), ("L", x, y), ("C", x1, y1, x2, y2, x, y) or ("Z",).
Segment = tuple[str, *tuple[float, ...]]
Path = tuple[Segment, ...]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        x, y, width, height = self
        return (x, y), (x + width, y), (x + width, y + height), (x, y + height)

    def grown(self, by: float) -> Rect:
        x, y, width, height = self
        return Rect(x - by, y - by, width + 2 * by, height + 2 * by)

    def contains(self, other: Rect, slack: float = 1e-6) -> bool:
        x, y, width, height = other
        return (
            x >= self.x - slack
            and y >= self.y - slack
            and x + width <= self.x + self.width + slack
            and y + height <= self.y + self.height + slack
        )

    def holds(self, point: Point) -> bool:
        """A point on its edge counts."""
        return self.x <= point[0] <= self.x + self.width and self.y <= point[1] <= self.y + self.height

    def intersection(self, other: Rect) -> Rect | None:
        """None unless they share some area."""
        left, top = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - left, min(self.bottom, other.bottom) - top
        return Rect(left, top, width, height) if width > 0 and height > 0 else None

    def overlaps(self, other: Rect) -> bool:
        x, y, width, height = self
        return y < other.y + other.height and other.y < y + height and x < other.x + other.width and other.x < x + width

    def moved(self, matrix: Matrix) -> Rect:
        """The box round it, once it is transformed."""
        if matrix is IDENTITY:
            return self
        (a, b, c, d, e, f), (x, y, width, height) = matrix, self  # spelled out, since all that is drawn comes here
        right, bottom = x + width, y + height
        xs = a * x + c * y + e, a * right + c * y + e, a * right + c * bottom + e, a * x + c * bottom + e
        ys = b * x + d * y + f, b * right + d * y + f, b * right + d * bottom + f, b * x + d * bottom + f
        left, top = min(xs), min(ys)
        return Rect(left, top, max(xs) - left, max(ys) - top)

    def centered(self, width: float, height: float) -> Rect:
        """A rectangle of that size about this one's centre."""
        return Rect(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def fitted(self, aspect: float) -> Rect:
        """The largest centred rectangle inside this one whose width is `aspect` times its height."""
        width = min(self.width, self.height * aspect)
        return self.centered(width, width / aspect)


class Matrix(NamedTuple):
    """An affine transform, in PDF's and SVG's order: x' = a x + c y + e, y' = b x + d y + f."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def apply(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, outer: Matrix) -> Matrix:
        """This transform, followed by `outer`."""
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        return Matrix(a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u)

    def inverse(self) -> Matrix:
        a, b, c, d, e, f = self
        det = a * d - b * c
        return Matrix(d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det)

    @property
    def magnification(self) -> float:
        return math.sqrt(abs(self.a * self.d - self.b * self.c))

    @property
    def stretch(self) -> float:
        """The most by which it moves a point along either axis, for a unit along both."""
        return max(abs(self.a) + abs(self.c), abs(self.b) + abs(self.d))


IDENTITY = Matrix()


def translate(x: float, y: float) -> Matrix:
    return Matrix(e=x, f=y)


def scale(x: float, y: float | None = None, about: Point = (0.0, 0.0)) -> Matrix:
    y = x if y is None else y
    return Matrix(x, 0.0, 0.0, y, about[0] * (1 - x), about[1] * (1 - y))


def rotate(degrees: float, about: Point = (0.0, 0.0)) -> Matrix:
    cos, sin = round(math.cos(math.radians(degrees)), 15), round(math.sin(math.radians(degrees)), 15)
    x, y = about
    return Matrix(cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos)


def turned_over(width: float) -> Matrix:
    """Between the front and the back of something that wide, either way: it is turned like a page."""
    return scale(-1, 1, about=(width / 2, 0))


def along(edge: Line) -> Matrix:
    """Coordinates in which the edge runs right from the origin. A clockwise polygon's inside is then below it."""
    (x0, y0), (x1, y1) = edge
    cos, sin = (x1 - x0) / math.dist(*edge), (y1 - y0) / math.dist(*edge)
    return Matrix(cos, sin, -sin, cos, x0, y0)


def polar(center: Point, radius: float, degrees: float) -> Point:
    """The point at a compass bearing from `center`: 0 is up, 90 is right."""
    angle = math.radians(degrees)
    return center[0] + radius * math.sin(angle), center[1] - radius * math.cos(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def heading(start: Point, end: Point) -> float:
    """In degrees: 0 is right, 90 is down."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def bounds(points: Iterable[Point]) -> Rect:
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    return Rect(left, top, max(xs) - left, max(ys) - top)


def enclosing(boxes: Iterable[Rect]) -> Rect:
    return bounds(point for x, y, width, height in boxes for point in ((x, y), (x + width, y + height)))


def path_box(path: Path) -> Rect:
    return bounds(point for line in flatten(path) for point in line)


@lru_cache(maxsize=4096)
def hull_box(path: Path) -> Rect:
    """The box round its control points, which is quick to find and holds all of it."""
    numbers = [number for segment in path for number in segment[1:]]
    xs, ys = numbers[::2], numbers[1::2]
    left, top = min(xs), min(ys)
    return Rect(left, top, max(xs) - left, max(ys) - top)


def edges(corners: Sequence[Point]) -> list[Line]:
    """Each side of a polygon, from its start to its end."""
    return list(zip(corners, [*corners[1:], *corners[:1]], strict=True))


def without(interval: Interval, taken: Iterable[Interval]) -> list[Interval]:
    """The stretches of `interval` that are not taken."""
    start, end = interval
    left = []
    for low, high in sorted(taken):
        if min(low, end) > start:
            left.append((start, min(low, end)))
        start = max(start, high)
    return [*left, (start, end)] if end > start else left


def one_path(paths: Iterable[Path]) -> Path:
    return tuple(chain.from_iterable(paths))


def polyline(points: Sequence[Point]) -> Path:
    return tuple(("L" if index else "M", x, y) for index, (x, y) in enumerate(points))


def polygon(points: Sequence[Point]) -> Path:
    return (*polyline(points), ("Z",))


def arc(center: Point, rx: float, ry: float, start: float, sweep: float) -> Path:
    """Curves along an ellipse from compass bearing `start`. The pen must already be there."""
    steps = max(1, math.ceil(abs(sweep) / 90 - 1e-9))
    step = math.radians(sweep) / steps
    handle = 4 / 3 * math.tan(step / 4)
    x, y = center
    curves: list[Segment] = []
    for index in range(steps):
        angle = math.radians(start) + index * step
        s0, c0, s1, c1 = math.sin(angle), math.cos(angle), math.sin(angle + step), math.cos(angle + step)
        first = x + rx * (s0 + handle * c0), y - ry * (c0 - handle * s0)
        second = x + rx * (s1 - handle * c1), y - ry * (c1 + handle * s1)
        curves.append(("C", *first, *second, x + rx * s1, y - ry * c1))
    return tuple(curves)


def ellipse(box: Rect, clockwise: bool = True) -> Path:
    """An anticlockwise ellipse inside a clockwise path is a hole."""
    sweep = 360 if clockwise else -360
    return (("M", box.center[0], box.y), *arc(box.center, box.width / 2, box.height / 2, 0, sweep), ("Z",))


@lru_cache(maxsize=1024)  # the cards of a deck mostly have the same
def rectangle(box: Rect, radius: float = 0.0) -> Path:
    radius = min(radius, box.width / 2, box.height / 2)
    if radius <= 0:
        return polygon(box.corners)
    path: list[Segment] = []
    for index, center in enumerate(box.grown(-radius).corners):
        start = 270 + 90 * index
        path += [("L" if index else "M", *polar(center, radius, start)), *arc(center, radius, radius, start, 90)]
    return (*path, ("Z",))


def hexagon(center: Point, across_flats: float) -> tuple[Point, ...]:
    """The corners of a flat-topped hexagon, clockwise from the top edge's left end."""
    return tuple(polar(center, across_flats / math.sqrt(3), 60 * corner - 30) for corner in range(6))


def transformed(path: Path, matrix: Matrix) -> Path:
    a, b, c, d, e, f = matrix
    moved: list[Segment] = []
    for segment in path:  # spelled out, since the outline of every haloed letter comes through here
        match segment:
            case (letter, x, y):
                segment = (letter, a * x + c * y + e, b * x + d * y + f)
            case (letter, x1, y1, x2, y2, x, y):
                x1, y1 = a * x1 + c * y1 + e, b * x1 + d * y1 + f
                x2, y2 = a * x2 + c * y2 + e, b * x2 + d * y2 + f
                segment = (letter, x1, y1, x2, y2, a * x + c * y + e, b * x + d * y + f)
        moved.append(segment)
    return tuple(moved)


def rounded(path: Path, places: int) -> Path:
    return tuple((segment[0], *(round(number, places) + 0.0 for number in segment[1:])) for segment in path)


def segment_points(segment: Segment) -> list[Point]:
    numbers = segment[1:]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def segment_ends(path: Path) -> list[Point]:
    """The points that it passes through."""
    numbers: list[Sequence[float]] = [segment[1:] for segment in path if segment[0] != "Z"]
    return [(each[-2], each[-1]) for each in numbers]


def subpaths(path: Path) -> list[Path]:
    """Each starts with a move. As in SVG and PDF, what is drawn after a closing is a new one from the same point."""
    parts: list[list[Segment]] = []
    for segment in path:
        if segment[0] == "M":
            parts.append([segment])
        elif parts[-1][-1][0] != "Z":
            parts[-1].append(segment)
        elif segment[0] != "Z":
            parts.append([parts[-1][0], segment])
    return list(map(tuple, parts))


def flatten(path: Path, steps: int = 12, tolerance: float = 0.0) -> list[list[Point]]:
    """Each subpath as points, with `steps` straight lines to a curve, or fewer if those stay within `tolerance`."""
    lines: list[list[Point]] = []
    previous = ""
    for segment in path:
        letter = segment[0]
        if letter == "M":
            lines.append([])
        elif previous == "Z" and letter != "Z":
            lines.append(lines[-1][:1])
        if letter == "C":
            lines[-1] += _along_curve(lines[-1][-1], segment, steps, tolerance)
        elif letter != "Z":
            x, y = segment[1:]
            lines[-1].append((x, y))
        previous = letter
    return lines


def polylines(path: Path, steps: int = 12) -> list[list[Point]]:
    """Each subpath that draws anything, as a pen follows it. One that is closed ends with its first point."""
    closed = (part if part[-1][0] != "Z" else (*part[:-1], ("L", *part[0][1:])) for part in subpaths(path))
    return [flatten(part, steps)[0] for part in closed if len(part) > 1]


def _along_curve(start: Point, curve: Segment, steps: int, tolerance: float) -> list[Point]:
    (x0, y0), (x1, y1, x2, y2, x3, y3) = start, curve[1:]
    if tolerance:  # by Wang's bound, from how sharply the control points bend
        bend = max(math.hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2), math.hypot(x1 - 2 * x2 + x3, y1 - 2 * y2 + y3))
        steps = min(steps, max(1, math.ceil(math.sqrt(0.75 * bend / tolerance))))
    return [(a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3) for a, b, c, d in _weights(steps)]


@lru_cache(maxsize=128)
def _weights(steps: int) -> list[tuple[float, float, float, float]]:
    """Of a curve's four control points, after each of its steps."""
    shares = (step / steps for step in range(1, steps + 1))
    return [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares]
