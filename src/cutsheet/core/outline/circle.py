"""`shape: circle`."""

from __future__ import annotations

import math
from typing import Self

from cutsheet.core.geometry import Path, Point, Rect, ellipse
from cutsheet.core.outline.base import Packing, StandardShape

_SAG = 0.0013  # how far a flattened circle's sides fall inside it, as a share of its diameter


class Circle(StandardShape):
    name = "circle"
    symmetric = (True, True)
    safe_inside = False
    packing = Packing.STAGGERED_ROWS

    def __init__(self, diameter: float) -> None:
        self.width = self.height = diameter
        super().__init__(self.path(), (diameter, diameter))

    @classmethod
    def sized(cls, width: float, height: float, hole: float, radius: float) -> Self:
        return cls(height)

    def path(self, offset: float = 0.0) -> Path:
        return ellipse(self.box(offset))

    def box(self, offset: float = 0.0) -> Rect:
        return Rect(0.0, 0.0, self.width, self.height).grown(offset)

    def hull(self, offset: float = 0.0) -> list[Point]:
        return super().hull(offset + _SAG * self.box(offset).width)

    def text_box(self, box: Rect, offset: float) -> Rect:
        """The largest square."""
        side = box.height * math.sqrt(0.5)
        return box.centered(side, side)
