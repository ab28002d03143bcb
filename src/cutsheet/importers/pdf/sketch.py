"""The straight lines, boxes and directions of writing among the things that a page draws."""

import ctypes
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from pypdfium2 import raw

from cutsheet.core.geometry import Matrix, Point, Rect, bounds
from cutsheet.core.units import PT
from cutsheet.pictures.pdf.page import SourcePage

SMALLEST = 9.5  # side of a card
_HAIRLINE = 0.75  # anything wider is a border, and part of the card
_STRAIGHT = 0.05
_DASH_GAP = 1.6
_MAX_SEGMENTS = 2000  # of a path that could be marks or outlines
_SHAPE_POINTS = 26  # of a circle or a hexagon, as programs draw them
_MAX_OBJECTS = 100_000


class StraightLine(NamedTuple):
    """Upright or level. `at` is its place across its own direction."""

    at: float
    start: float
    end: float
    width: float = 0.0
    is_side: bool = False  # of a box

    @property
    def length(self) -> float:
        return self.end - self.start


class Box(NamedTuple):
    rect: Rect
    is_outline: bool = False
    radius: float = 0.0
    is_rectangle: bool = True  # or else it is the box round a plain shape
    is_picture: bool = False


class Writing(NamedTuple):
    """Text, or an image, and how far it is turned clockwise."""

    box: Rect
    turn: int


@dataclass
class Sketch:
    upright: list[StraightLine] = field(default_factory=list)
    level: list[StraightLine] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    texts: list[Writing] = field(default_factory=list)
    images: list[Writing] = field(default_factory=list)


def sketch_of(page: SourcePage, with_paths: bool = True) -> Sketch:
    reader = _Reader(with_paths)
    with page.opened() as handle:
        reader.read(raw.FPDFPage_GetObject(handle, 0), Matrix(PT, 0, 0, -PT, 0, page.height), page.box)
    sketch = reader.sketch
    sketch.upright, sketch.level = joined(sketch.upright), joined(sketch.level)
    return sketch


def words_in(page: SourcePage, boxes: Sequence[Rect]) -> list[list[str]]:
    return [text.casefold().split() for text in page.text_in(boxes)]


def clusters(values: Iterable[float], tolerance: float) -> list[list[float]]:
    """In order. Each spans no more than `tolerance`."""
    found: list[list[float]] = []
    for value in sorted(values):
        if found and value - found[-1][0] <= tolerance:
            found[-1].append(value)
        else:
            found.append([value])
    return found


def joined(lines: list[StraightLine], tolerance: float = 0.1) -> list[StraightLine]:
    """Dashes, and lines that carry on from one another, as one. Sides of boxes are not joined to other lines."""
    track = {at: n for n, near in enumerate(clusters((line.at for line in lines), tolerance)) for at in near}
    whole: list[StraightLine] = []
    for line in sorted(lines, key=lambda line: (track[line.at], line.is_side, line.start)):
        last = whole[-1] if whole else None
        if (
            last
            and (track[last.at], last.is_side) == (track[line.at], line.is_side)
            and line.start < last.end + _DASH_GAP
        ):
            at = line.at if line.length > last.length else last.at
            whole[-1] = StraightLine(at, last.start, max(last.end, line.end), max(last.width, line.width), line.is_side)
        else:
            whole.append(line)
    return [line for line in whole if line.length >= 1]


class _Subpath(NamedTuple):
    points: list[Point]
    straight: list[tuple[Point, Point]]


class _Reader:
    def __init__(self, with_paths: bool) -> None:
        self.sketch, self._with_paths = Sketch(), with_paths
        self._left = _MAX_OBJECTS

    def read(self, thing: Any, outer: Matrix, window: Rect) -> None:
        """`outer` takes the space that the thing stands in to the page, and nothing shows beyond `window`."""
        self._left -= 1
        edges, kind = [ctypes.c_float() for _ in range(4)], raw.FPDFPageObj_GetType(thing)
        if kind == raw.FPDF_PAGEOBJ_PATH and not self._with_paths:
            return
        if self._left < 0 or not raw.FPDFPageObj_GetBounds(thing, *edges):
            return
        left, bottom, right, top = (edge.value for edge in edges)
        box = Rect(left, bottom, right - left, top - bottom).moved(outer)
        own = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(thing, own)
        matrix = Matrix(own.a, own.b, own.c, own.d, own.e, own.f).then(outer)
        is_large = min(box.width, box.height) >= SMALLEST
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            self.sketch.texts.append(Writing(box, _turn(matrix)))
            return
        clipped = self._clipped(thing, outer, window) if is_large else window
        if clipped is None:
            return
        if kind == raw.FPDF_PAGEOBJ_FORM:
            for index in range(raw.FPDFFormObj_CountObjects(thing)):
                self.read(raw.FPDFFormObj_GetObject(thing, index), matrix, clipped)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            self._path(thing, matrix, box, clipped)
        elif is_large and (shown := box.intersection(clipped)):
            self.sketch.boxes.append(Box(shown, is_picture=kind == raw.FPDF_PAGEOBJ_IMAGE))
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                self.sketch.images.append(Writing(shown, _turn(matrix)))

    def _clipped(self, thing: Any, outer: Matrix, window: Rect | None) -> Rect | None:
        clip = raw.FPDFPageObj_GetClipPath(thing)
        for path in range(raw.FPDFClipPath_CountPaths(clip) if clip else 0):
            count = min(raw.FPDFClipPath_CountPathSegments(clip, path), _MAX_SEGMENTS)
            parts = list(_subpaths((raw.FPDFClipPath_GetPathSegment(clip, path, n) for n in range(count)), outer))
            if parts and window:
                window = window.intersection(bounds(point for part in parts for point in part.points))
        return window

    def _path(self, path: Any, matrix: Matrix, box: Rect, window: Rect) -> None:
        fills, strokes, pen = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
        raw.FPDFPath_GetDrawMode(path, fills, strokes)
        count = raw.FPDFPath_CountSegments(path)
        if count > _MAX_SEGMENTS or _is_ornament(box, count, bool(strokes.value)):
            return
        raw.FPDFPageObj_GetStrokeWidth(path, pen)
        width = pen.value * matrix.magnification * bool(strokes.value)
        is_hairline = bool(strokes.value) and width <= _HAIRLINE
        for part in _subpaths((raw.FPDFPath_GetPathSegment(path, n) for n in range(count)), matrix):
            rect, radius = bounds(part.points), _radius(part)
            if radius is not None and (shown := rect.grown(0 if is_hairline else width / 2).intersection(window)):
                self.sketch.boxes.append(Box(shown, is_hairline, radius))
            elif len(part.points) <= _SHAPE_POINTS and min(rect[2:]) >= SMALLEST and window.contains(rect, 1.0):
                self.sketch.boxes.append(Box(rect.grown(0 if is_hairline else width / 2), is_hairline, 0.0, False))
            if is_hairline:
                for start, end in part.straight:
                    self._line(bounds([start, end]), width, radius is not None, window)
            elif fills.value and min(rect.width, rect.height) <= _HAIRLINE:
                thickness = min(rect.width, rect.height)
                size = (rect.width, 0) if rect.width > rect.height else (0, rect.height)
                self._line(rect.centered(*size), thickness, False, window)

    def _line(self, line: Rect, width: float, is_side: bool, window: Rect) -> None:
        if not (shown := line.grown(_STRAIGHT).intersection(window.grown(_STRAIGHT))):
            return
        if line.width < _STRAIGHT < line.height:
            self.sketch.upright.append(StraightLine(line.x, shown.y, shown.bottom, width, is_side))
        elif line.height < _STRAIGHT < line.width:
            self.sketch.level.append(StraightLine(line.y, shown.x, shown.right, width, is_side))


def _is_ornament(box: Rect, segments: int, is_stroked: bool) -> bool:
    """Whether a path is too small for a card, and too intricate for a mark."""
    short, long = sorted(box[2:])
    return segments > 14 and _HAIRLINE < short < SMALLEST and (long < SMALLEST or not is_stroked)


def _turn(matrix: Matrix) -> int:
    return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) * 90 % 360


def _subpaths(segments: Iterable[Any], matrix: Matrix) -> Iterator[_Subpath]:
    x, y, part = ctypes.c_float(), ctypes.c_float(), _Subpath([], [])
    curved = 0  # points, of which each curve has three
    for segment in segments:
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = matrix.apply((x.value, y.value)), raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO and part.points:
            yield part
            part = _Subpath([], [])
        elif kind == raw.FPDF_SEGMENT_LINETO and part.points:
            part.straight.append((part.points[-1], point))
        elif kind == raw.FPDF_SEGMENT_BEZIERTO:
            curved, curve = curved + 1, [*part.points[-3:], point]
            if curved % 3 == 0 and min(bounds(curve)[2:]) < _STRAIGHT:  # some programs write every line as a curve
                part.straight.append((curve[0], point))
        part.points.append(point)
    if part.points:
        yield part


def _radius(part: _Subpath) -> float | None:
    """Of its corners, if it is a rectangle that could be a card."""
    box = bounds(part.points)
    if min(box.width, box.height) < SMALLEST:
        return None
    straight, shortfalls = [*part.straight, (part.points[-1], part.points[0])], []
    for index, (start, end) in enumerate(pairwise([*box.corners, box.corners[0]])):
        along, across = index % 2, 1 - index % 2
        on_side = (ends for ends in straight if all(abs(point[across] - start[across]) < _STRAIGHT for point in ends))
        shortfalls.append(math.dist(start, end) - sum(abs(b[along] - a[along]) for a, b in on_side))
    radius = max(0.0, *shortfalls) / 2
    return radius if radius < min(box.width, box.height) / 4 else None
