"""A dieline: the lines to cut and fold for one piece, without its art. Equal dielines are packed together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from cutsheet.core.geometry import Interval, Line, Path, Point, Rect, between, flatten, one_path, polyline, rectangle
from cutsheet.core.outline import Outline, Packing
from cutsheet.core.outline.contours import intersection

CAPTION = 5.0  # the strip of waste that names a part


@dataclass(frozen=True)
class Dieline:
    """In the piece's own coordinates. `window` is the part of a split board or net that this is."""

    outline: Outline
    window: Rect | None = None
    folds: Path = ()
    slits: Path = ()
    captioned: tuple[bool, bool] | None = None  # left and above, for a part whose window does not tell
    own_bleed: float | None = None  # which neither the options nor spare room change

    def __hash__(self) -> int:
        return hash((self.outline, self.window))

    @cached_property
    def box(self) -> Rect:
        return self.window or self.outline.box()

    @cached_property
    def footprint(self) -> Rect:
        """The room that it takes. A part has a caption beside the edge that is laid on the part before."""
        x, y, width, height = self.box
        left, above = self.captioned or (x, y)
        if left:
            return Rect(x - CAPTION, y, width + CAPTION, height)
        return Rect(x, y - CAPTION, width, height + CAPTION) if above else self.box

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise, if a knife and a ruler can cut it out; else none."""
        if not self.outline.ruler_cut or self.outline.packing is Packing.NESTED:
            return ()
        if self.window:
            return self.window.corners if self.outline.rectangular else ()
        return self.outline.corners

    def bleed(self, width: float) -> Path:
        """What art is clipped to."""
        if self.outline.rectangular:
            return rectangle(self.box.grown(width))
        return self._windowed(self.outline.path(width), width)

    def line(self, offset: float = 0.0) -> Path:
        """The cut line, moved outwards."""
        return self._windowed(self.outline.parallel(offset), offset)

    @cached_property
    def scores(self) -> Path:
        """Its folds. A part has only the stretches that lie on it."""
        return stretches(self.folds, self.window) if self.window else self.folds

    def hull(self, offset: float = 0.0) -> Sequence[Point]:
        """A polygon that holds it, moved outwards."""
        return self.box.grown(offset).corners if self.window or self.outline.rectangular else self.outline.hull(offset)

    def _windowed(self, path: Path, offset: float) -> Path:
        return intersection(path, rectangle(self.window.grown(offset))) if self.window else path


def straight_lines(path: Path) -> list[Line]:
    return [line for points in flatten(path) for line in pairwise(points)]


def stretches(path: Path, box: Rect) -> Path:
    """What lies in a box of a path of straight lines."""
    return one_path(polyline(clipped(line, box) or ()) for line in straight_lines(path))


def extent(corners: Sequence[Point], top: float, bottom: float) -> Interval | None:
    """The least and the greatest x of a polygon between two heights, if it reaches there."""
    xs = []
    x0, y0 = corners[-1]
    for x1, y1 in corners:
        if top <= y0 <= bottom:
            xs.append(x0)
        if (y0 < top) != (y1 < top):
            xs.append(x0 + (top - y0) * (x1 - x0) / (y1 - y0))
        if (y0 < bottom) != (y1 < bottom):
            xs.append(x0 + (bottom - y0) * (x1 - x0) / (y1 - y0))
        x0, y0 = x1, y1
    return (min(xs), max(xs)) if xs else None


def within(line: Line, box: Rect) -> Interval | None:
    """The shares of its length at which a line enters and leaves a box."""
    enters, leaves = 0.0, 1.0
    for start, end, low, size in zip(*line, box[:2], box[2:], strict=True):
        if abs(end - start) > 1e-9:
            first, last = sorted((edge - start) / (end - start) for edge in (low, low + size))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low - 1e-6 <= start <= low + size + 1e-6:
            return None
    return (enters, leaves) if enters < leaves else None


def clipped(line: Line, box: Rect) -> Line | None:
    """The stretch of a line that lies in a box."""
    (x0, y0), (x1, y1), (left, top, width, height) = *line, box
    if left <= min(x0, x1) and max(x0, x1) <= left + width and top <= min(y0, y1) and max(y0, y1) <= top + height:
        return line
    if not (shares := within(line, box)):
        return None
    return between(*line, shares[0]), between(*line, shares[1])
