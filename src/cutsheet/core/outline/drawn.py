"""An outline that a user has drawn."""

from __future__ import annotations

from functools import cached_property

from cutsheet.core.geometry import Matrix, Path, Rect
from cutsheet.core.outline import contours
from cutsheet.core.outline.base import Outline

_HALVINGS = 8
_RULER_SIDES = 8
_LOPSIDED = 0.005  # the share of its area that its mirror image leaves uncovered


class Drawn(Outline):
    name = "drawn"
    noun = "shape"

    def __init__(
        self, cut: Path, size: tuple[float, float], artboard: Rect, file_name: str, turned: bool = False
    ) -> None:
        """It is `turned` if it is the drawing as seen from behind."""
        super().__init__(cut, size)
        self.artboard: Rect = artboard
        self.ruler_cut = bool(self.corners) and self.convex and len(self.corners) <= _RULER_SIDES
        self.file_name, self._turned = file_name, turned
        self._identity = cut, artboard, file_name, turned

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Drawn) and self._identity == other._identity

    __hash__ = Outline.__hash__

    def is_mirror_of(self, picture_name: str) -> bool:
        if not self._turned or picture_name != self.file_name:
            return False
        uncovered = contours.difference(self.cut, self.mirrored.cut)
        return contours.path_area(uncovered) > _LOPSIDED * contours.path_area(self.cut)

    @cached_property
    def breadth(self) -> float:
        """About the diameter of the largest circle in it."""
        fits, too_wide = 0.0, min(self.width, self.height)
        for _ in range(_HALVINGS):
            middle = (fits + too_wide) / 2
            fits, too_wide = (middle, too_wide) if self.path(-middle / 2) else (fits, middle)
        return fits

    def _flipped(self, flip: Matrix) -> Outline:
        cut, turned = contours.mirrored(self.cut, flip), self._turned != (flip.a < 0)
        return Drawn(cut, (self.width, self.height), self.artboard.moved(flip), self.file_name, turned)
