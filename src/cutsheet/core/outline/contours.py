"""Geometry of closed contours. A clockwise one is solid, and an anticlockwise one is a hole."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, pairwise

from cutsheet.core.geometry import (
    Interval,
    Line,
    Matrix,
    Path,
    Point,
    Rect,
    Segment,
    bounds,
    edges,
    flatten,
    one_path,
    path_box,
    polygon,
    segment_points,
    subpaths,
    transformed,
    translate,
    without,
)

Polygon = Sequence[Point]

_PER_MM = 10_000  # Clipper works in integers
_CURVE_STEPS = 90
_TOLERANCE = 0.005  # how far a polygon may stray from the curve that it stands for
_DETAILED = 200  # corners of one contour
_BANDS = 48  # into which a shape is sliced, to find room for a rectangle


def area(line: Polygon) -> float:
    """Negative for a hole."""
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges(line)) / 2


def distinct(line: Polygon) -> list[Point]:
    """Without corners that repeat the next one."""
    return [start for start, end in edges(line) if math.dist(start, end) > 1e-9]


def contains(lines: Iterable[Polygon], point: Point) -> bool:
    """By the non-zero winding rule, as shapes are filled."""
    return sum(winding(edges(line), point) for line in lines) != 0


def winding(sides: Iterable[Line], point: Point) -> int:
    x, y = point
    return sum(
        1 if y1 > y0 else -1
        for (x0, y0), (x1, y1) in sides
        if (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
    )


def is_convex(line: Polygon) -> bool:
    """Whether a clockwise polygon never turns left."""
    steps = [(x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in edges(distinct(line))]
    return all(ax * by - ay * bx > -1e-9 for (ax, ay), (bx, by) in edges(steps))


def normalised(path: Path) -> Path:
    """The path with its bounding box at the origin. A contour inside an odd number of others becomes a hole."""
    box = extent(path)
    return transformed(oriented(path), translate(-box.x, -box.y))


def extent(path: Path) -> Rect:
    """Its bounding box, which is true however large its curves are."""
    return bounds(point for line in polygons(path) for point in line)


def oriented(path: Path) -> Path:
    """The path with each contour closed, and anticlockwise if it lies inside an odd number of others."""
    lines = polygons(path)
    segments: list[Segment] = []
    for subpath, line in zip(subpaths(path), lines, strict=True):
        is_hole = sum(contains([other], line[0]) for other in lines if other is not line) % 2 == 1
        drawn = tuple(segment for segment in subpath if segment[0] != "Z")
        segments += [*(drawn if (area(line) < 0) == is_hole else backwards(drawn)), ("Z",)]
    return tuple(segments)


def mirrored(path: Path, flip: Matrix) -> Path:
    """Closed contours after a flip about one axis or both. Holes stay holes."""
    flipped = transformed(path, flip)
    if flip.a * flip.d > 0:
        return flipped
    return one_path((*backwards(subpath[:-1]), ("Z",)) for subpath in subpaths(flipped))


def polygons(path: Path) -> list[list[Point]]:
    """Its contours, as near to their curves as anyone can cut."""
    return flatten(path, _CURVE_STEPS, _TOLERANCE)


def backwards(subpath: Path) -> Path:
    """An open subpath, from its end to its start."""
    ends = [segment_points(segment)[-1] for segment in subpath]
    drawn: list[Segment] = [("M", *ends[-1])]
    for segment, start in zip(subpath[:0:-1], ends[-2::-1], strict=True):
        points = [*segment_points(segment)[-2::-1], start]
        drawn.append((segment[0], *(value for point in points for value in point)))
    return tuple(drawn)


def path_area(path: Path) -> float:
    return sum(map(area, polygons(path)))


@lru_cache(maxsize=256)
def offset(path: Path, distance: float, round_corners: bool = False) -> Path:
    """The shape grown by `distance`, or shrunk if that is negative, as polygons. Sharp corners are cut off."""
    import pyclipper

    offsetter = pyclipper.PyclipperOffset(miter_limit=1.5, arc_tolerance=_TOLERANCE * _PER_MM)
    join = pyclipper.JT_ROUND if round_corners else pyclipper.JT_MITER
    # Clipper's time grows with the square of the wrinkles, and an offset irons out those that are far smaller than it.
    lines = [_thinned(line, abs(distance) / 100) if len(line) > _DETAILED else line for line in polygons(path)]
    offsetter.AddPaths(_on_grid(lines), join, pyclipper.ET_CLOSEDPOLYGON)
    return _off_grid(offsetter.Execute(distance * _PER_MM))


def stroked(path: Path, width: float, cap: str, join: str, at_most: bool = False) -> Path:
    """What a pen surely paints along a path or, `at_most`, all that it may paint."""
    import pyclipper

    offsetter = pyclipper.PyclipperOffset(miter_limit=10, arc_tolerance=_TOLERANCE * _PER_MM)
    ends = {"butt": pyclipper.ET_OPENBUTT, "round": pyclipper.ET_OPENROUND, "square": pyclipper.ET_OPENSQUARE}
    corner = pyclipper.JT_MITER if at_most and join == "miter" else pyclipper.JT_ROUND
    for subpath, line in zip(subpaths(path), polygons(path), strict=True):
        is_closed = subpath[-1][0] == "Z"
        if at_most or join == "round" or (join == "miter" and not _doubles_back(line, is_closed)):
            end = pyclipper.ET_CLOSEDLINE if is_closed else ends["square" if at_most else cap]
            offsetter.AddPaths(_on_grid([line]), corner, end)
        else:  # its corners may be cut off
            sides = [side for side in _sides(line, is_closed) if math.dist(*side) > _TOLERANCE]
            offsetter.AddPaths(_on_grid(sides), corner, pyclipper.ET_OPENBUTT)
    return _off_grid(offsetter.Execute(width / 2 * _PER_MM))


def _doubles_back(line: Polygon, is_closed: bool) -> bool:
    """Whether any corner is too sharp to be sure of its mitre."""
    sides = [(start, end) for start, end in _sides(line, is_closed) if start != end]
    headings = [math.atan2(y1 - y0, x1 - x0) for (x0, y0), (x1, y1) in sides]
    if is_closed:
        headings += headings[:1]
    return any(math.cos(a - b) < -0.85 for a, b in pairwise(headings))


def _sides(line: Polygon, is_closed: bool) -> list[Line]:
    return edges(line) if is_closed else list(pairwise(line))


@lru_cache(maxsize=1024)
def intersection(first: Path, second: Path) -> Path:
    """What two shapes have in common, as polygons."""
    return _combined("CT_INTERSECTION", first, second)


def difference(first: Path, second: Path) -> Path:
    return _combined("CT_DIFFERENCE", first, second)


def union(shapes: Iterable[Path]) -> Path:
    return filled(one_path(shapes))


def filled(path: Path, even_odd: bool = False) -> Path:
    """The shape that any path paints, whichever way its contours run and wherever they cross."""
    return _combined("CT_UNION", path, (), even_odd)


def simplified(shape: Path) -> Path:
    """Without the corners that hardly turn."""
    import pyclipper

    return _off_grid(filter(None, pyclipper.CleanPolygons(_on_grid(polygons(shape)), _TOLERANCE * _PER_MM)))


def _combined(operation: str, first: Path, second: Path, even_odd: bool = False) -> Path:
    import pyclipper

    clipper, added = pyclipper.Pyclipper(), False
    for path, role in ((first, pyclipper.PT_SUBJECT), (second, pyclipper.PT_CLIP)):
        with suppress(pyclipper.ClipperException):  # how it refuses a path that has no area
            added |= clipper.AddPaths(_on_grid(polygons(path)), role)
    rule = pyclipper.PFT_EVENODD if even_odd else pyclipper.PFT_NONZERO
    return _off_grid(clipper.Execute(getattr(pyclipper, operation), rule, rule)) if added else ()


def _thinned(line: Polygon, tolerance: float) -> list[Point]:
    """By Douglas and Peucker's method."""
    kept, waiting = {0}, [(0, len(line) // 2), (len(line) // 2, len(line))]
    while waiting:
        first, last = waiting.pop()
        kept.add(first)
        (x0, y0), (x1, y1) = line[first], line[last % len(line)]
        strays = [abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) for x, y in line[first:last]]
        if (worst := max(strays)) > tolerance * math.hypot(x1 - x0, y1 - y0):
            middle = first + strays.index(worst)
            waiting += [(first, middle), (middle, last)]
    return [line[index] for index in sorted(kept)]


def _on_grid(lines: Iterable[Polygon]) -> list[list[tuple[int, int]]]:
    return [[(round(x * _PER_MM), round(y * _PER_MM)) for x, y in line] for line in lines]


def _off_grid(lines: Iterable[Iterable[tuple[int, int]]]) -> Path:
    return one_path(polygon([(x / _PER_MM, y / _PER_MM) for x, y in line]) for line in lines)


@lru_cache(maxsize=256)
def inscribed_box(path: Path) -> Rect | None:
    """The roomiest upright rectangle in the shape whose top and bottom lie on its level edges or on an even ruling."""
    if not path:
        return None
    box, sides = path_box(path), [side for line in flatten(path) for side in edges(line)]
    level = [y0 for (x0, y0), (x1, y1) in sides if abs(y1 - y0) < 1e-9 and abs(x1 - x0) > box.width / _BANDS]
    ruling = [box.y + box.height * band / _BANDS for band in range(_BANDS + 1)]
    levels = sorted({round(y, 9) for y in (*ruling, *level[:_BANDS])})
    slices = [(_not_inside(sides, top, bottom), top, bottom) for top, bottom in pairwise(levels)]
    alike = (list(run) for _, run in groupby(slices, key=lambda band: without((box.x, box.right), band[0])))
    bands = [(run[0][0], run[0][1], run[-1][2]) for run in alike]
    found = []
    for first, (_, top, _) in enumerate(bands):
        free = [(box.x, box.right)]
        for taken, _, bottom in bands[first:]:
            free = [rest for interval in free for rest in without(interval, taken)]
            found += [Rect(left, top, right - left, bottom - top) for left, right in free]
    return max(found, key=_roominess, default=None)


def _roominess(rect: Rect) -> float:
    """Its area, less some of what a long, thin rectangle has beyond a squarer one. Words need width, so a tall one
    loses more. It is rounded, so that of equal rectangles every machine picks the first."""
    width, height = min(rect.width, 2 * rect.height), min(rect.height, rect.width)
    return round((2 * width * height + rect.width * rect.height) / 3, 4)


def _not_inside(sides: Sequence[Line], top: float, bottom: float) -> list[Interval]:
    """The stretches of a level band that are not wholly inside the shape: outside it, or crossed by its edge."""
    middle, crossings, crossed = (top + bottom) / 2, [], []
    for (x0, y0), (x1, y1) in sides:
        if max(y0, y1) > top + 1e-9 and min(y0, y1) < bottom - 1e-9:
            slope = (x1 - x0) / (y1 - y0) if y0 != y1 else 0.0
            xs = [x + (min(max(y, top), bottom) - y) * slope for x, y in ((x0, y0), (x1, y1))]
            crossed.append((min(xs), max(xs)))
            if (y0 > middle) != (y1 > middle):
                crossings.append(x0 + (middle - y0) * slope)
    limits = [-math.inf, *sorted(crossings), math.inf]
    return [*zip(limits[::2], limits[1::2], strict=True), *crossed]
