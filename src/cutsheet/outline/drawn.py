"""An outline that a user has drawn."""

from __future__ import annotations

from functools import cached_property

from cutsheet.geometry import Matrix, Path, Rect, bounds
from cutsheet.outline import contours
from cutsheet.outline.base import Outline

_HALVINGS = 8


class Drawn(Outline):
    name = "drawn"
    noun = "shape"

    def __init__(self, cut: Path, size: tuple[float, float], artboard: Rect) -> None:
        super().__init__(cut, size)
        self.artboard: Rect = artboard
        self.ruler_cut = bool(self.corners) and self.convex and len(self.corners) <= 8

    @cached_property
    def breadth(self) -> float:
        """About the diameter of the largest circle in it."""
        fits, too_wide = 0.0, min(self.width, self.height)
        for _ in range(_HALVINGS):
            middle = (fits + too_wide) / 2
            fits, too_wide = (middle, too_wide) if self.path(-middle / 2) else (fits, middle)
        return fits

    def _flipped(self, flip: Matrix) -> Outline:
        artboard = bounds(map(flip.apply, self.artboard.corners))
        return Drawn(contours.mirrored(self.cut, flip), (self.width, self.height), artboard)
