"""A dieline: the lines to cut and fold for one piece, without its art. Equal dielines are packed together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from cutsheet.geometry import Path, Point, Rect, edges, flatten, hexagon, polygon, rectangle
from cutsheet.outline import Outline

PUNCHED_CORNER = 5.0  # corners up to this radius are left to a corner punch; larger ones need a line to follow
CAPTION = 5.0  # the strip of waste that names a part of a board
_PER_MM = 10_000  # Clipper works in integers

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Dieline:
    """In the piece's own coordinates. `window` is the part of a split board that this is."""

    outline: Outline
    window: Rect | None = None
    folds: Path = ()
    slits: Path = ()

    @property
    def box(self) -> Rect:
        return self.window or self.outline.box()

    @property
    def footprint(self) -> Rect:
        """The room that it takes. A part of a board has a caption beside the edge that is laid on the part before."""
        x, y, width, height = self.box
        if x:
            return Rect(x - CAPTION, y, width + CAPTION, height)
        return Rect(x, y - CAPTION, width, height + CAPTION) if y else self.box

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise, if a knife and a ruler can cut it out; else none."""
        outline = self.outline
        if outline.shape == "rect" and outline.radius <= PUNCHED_CORNER:
            return self.box.corners
        if outline.shape == "hex" and not self.window:
            return hexagon(self.box.center, outline.height)
        return ()

    def bleed(self, width: float) -> Path:
        """What art is clipped to."""
        if self.outline.shape == "rect":
            return rectangle(self.box.grown(width))  # square corners serve those who do not round them
        return self._windowed(self.outline.path(width), width)

    def line(self, offset: float = 0.0) -> Path:
        """The cut line, moved outwards. Unlike the bleed, it keeps rounded corners round."""
        outline = self.outline
        if outline.shape == "rect" and outline.radius:
            return self._windowed(rectangle(outline.box(offset), outline.radius + offset), offset)
        return self._windowed(outline.path(offset), offset)

    def _windowed(self, path: Path, offset: float) -> Path:
        return intersection(path, rectangle(self.window.grown(offset))) if self.window else path


@lru_cache(maxsize=1024)
def intersection(first: Path, second: Path) -> Path:
    """What two shapes have in common, as polygons."""
    import pyclipper

    clipper = pyclipper.Pyclipper()
    for path, role in ((first, pyclipper.PT_SUBJECT), (second, pyclipper.PT_CLIP)):
        lines = [[(round(x * _PER_MM), round(y * _PER_MM)) for x, y in line] for line in flatten(path, 90)]
        clipper.AddPaths(lines, role)
    common = clipper.Execute(pyclipper.CT_INTERSECTION, pyclipper.PFT_NONZERO, pyclipper.PFT_NONZERO)
    return tuple(s for line in common for s in polygon([(x / _PER_MM, y / _PER_MM) for x, y in line]))


def extent(corners: Sequence[Point], top: float, bottom: float) -> Interval | None:
    """The least and the greatest x of a polygon between two heights, if it reaches there."""
    xs = []
    for (x0, y0), (x1, y1) in edges(corners):
        if top <= y0 <= bottom:
            xs.append(x0)
        xs += [x0 + (y - y0) * (x1 - x0) / (y1 - y0) for y in (top, bottom) if (y0 < y) != (y1 < y)]
    return (min(xs), max(xs)) if xs else None


def without(span: Interval, taken: Iterable[Interval]) -> list[Interval]:
    """The stretches of `span` that are not taken."""
    start, end = span
    left = []
    for low, high in sorted(taken):
        if min(low, end) > start:
            left.append((start, min(low, end)))
        start = max(start, high)
    return [*left, (start, end)] if end > start else left
