"""A dieline: the lines to cut and fold for one piece, without its art. Equal dielines are packed together."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from cutsheet.geometry import Interval, Path, Point, Rect, edges, rectangle
from cutsheet.outline import Outline
from cutsheet.outline.contours import intersection

CAPTION = 5.0  # the strip of waste that names a part of a board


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
        if not self.outline.ruler_cut:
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

    def hull(self, offset: float = 0.0) -> Sequence[Point]:
        """A polygon that holds it, moved outwards."""
        return self.box.grown(offset).corners if self.window or self.outline.rectangular else self.outline.hull(offset)

    def _windowed(self, path: Path, offset: float) -> Path:
        return intersection(path, rectangle(self.window.grown(offset))) if self.window else path


def extent(corners: Sequence[Point], top: float, bottom: float) -> Interval | None:
    """The least and the greatest x of a polygon between two heights, if it reaches there."""
    xs = []
    for (x0, y0), (x1, y1) in edges(corners):
        if top <= y0 <= bottom:
            xs.append(x0)
        xs += [x0 + (y - y0) * (x1 - x0) / (y1 - y0) for y in (top, bottom) if (y0 < y) != (y1 < y)]
    return (min(xs), max(xs)) if xs else None
