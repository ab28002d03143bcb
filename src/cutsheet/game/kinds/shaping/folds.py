"""`folds`: straight lines to score on a flat piece."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Pos, error, quoted, suggest
from cutsheet.core.geometry import Path, Point, along, edges, one_path, polyline
from cutsheet.core.outline import Outline, contours
from cutsheet.core.units import Length
from cutsheet.definition.types import OFFSET, Type, list_of

_PLACES = list_of(OFFSET, 100, words=True)
_LINES = list_of(list_of(OFFSET, 4, 4, words=True), 100)
_HAIR = 0.01  # a line this near to the cut lies on it


class Folds(NamedTuple):
    x: tuple[Length, ...] = ()
    y: tuple[Length, ...] = ()
    lines: tuple[tuple[Length, ...], ...] = ()  # each from x y to x y
    across: tuple[Length, ...] = ()  # places along the piece's longer side

    def on(self, outline: Outline, pos: Pos) -> Path:
        """Each fold, where it runs through the piece."""
        width, height = outline.width, outline.height
        xs, ys = ((*self.x, *self.across), self.y) if width >= height else (self.x, (*self.y, *self.across))
        lines = [((x, 0.0), (x, height)) for x in dict.fromkeys(place_along(x, width) for x in xs)]
        lines += [((0.0, y), (width, y)) for y in dict.fromkeys(place_along(y, height) for y in ys)]
        lines += [((a.of(width), b.of(height)), (c.of(width), d.of(height))) for a, b, c, d in self.lines]
        path: Path = ()
        for start, end in lines:
            if not (stretches := _within(outline, start, end)):
                ends = " to ".join(f"{round(x, 2):g}mm {round(y, 2):g}mm" for x, y in (start, end))
                message = f"the fold from {ends} does not run through this piece, which is {outline.describe()}"
                raise error(message, pos, "measure it from the top left corner of the piece")
            path += stretches
        return path


def place_along(length: Length, whole: float) -> float:
    """A negative one is measured from the far edge."""
    return whole + length.of(whole) if length.value < 0 else length.of(whole)


def _within(outline: Outline, start: Point, end: Point) -> Path:
    if (length := math.dist(start, end)) < _HAIR:
        return ()
    frame, lines = along((start, end)), contours.polygons(outline.cut)
    level = [list(map(frame.inverse().apply, line)) for line in lines]
    crossings = {
        round(x0 + (y - y0) * (x1 - x0) / (y1 - y0), 1): x0 - y0 * (x1 - x0) / (y1 - y0)
        for line in level
        for (x0, y0), (x1, y1) in edges(line)
        for y in (-_HAIR, _HAIR)
        if (y0 > y) != (y1 > y)
    }
    kept: list[list[float]] = []
    for low, high in pairwise(sorted({0.0, length, *(x for x in crossings.values() if 0 < x < length)})):
        if all(contours.contains(level, ((low + high) / 2, y)) for y in (-_HAIR, _HAIR)):
            if kept and kept[-1][1] == low:
                low = kept.pop()[0]
            kept.append([low, high])
    stretches = (polyline([frame.apply((low, 0)), frame.apply((high, 0))]) for low, high in kept if high - low > _HAIR)
    return one_path(stretches)


def _folds(value: Any) -> Folds:
    if not isinstance(value, dict):
        return Folds(across=_PLACES.parse(value))
    if unknown := next((name for name in value if name not in ("x", "y", "lines")), None):
        raise error(f"unknown key {quoted(unknown)}", remedy=suggest(unknown, ("x", "y", "lines"), "keys"))
    return Folds(
        _PLACES.parse(value.get("x", [])), _PLACES.parse(value.get("y", [])), _LINES.parse(value.get("lines", []))
    )


_BY_AXIS = {"type": "object", "properties": {"x": {}, "y": {}, "lines": {}}, "additionalProperties": False}
FOLDS = Type("places, or `x`, `y` and `lines`", _folds, {"anyOf": [{"type": ["string", "array"]}, _BY_AXIS]})
