"""`shape: ring`: a circle with a round hole in its middle."""

from __future__ import annotations

import math
from typing import Self

from cutsheet.core.geometry import Path, Rect, ellipse
from cutsheet.core.outline.circle import Circle
from cutsheet.core.units import format_mm


class Ring(Circle):
    name = "ring"
    takes_hole = True

    def __init__(self, diameter: float, hole: float) -> None:
        self.hole = hole
        super().__init__(diameter)

    @classmethod
    def sized(cls, width: float, height: float, hole: float, radius: float) -> Self:
        return cls(height, hole)

    @property
    def breadth(self) -> float:
        return (self.width - self.hole) / 2

    def describe(self) -> str:
        return f"{super().describe()} with a {format_mm(self.hole)} hole"

    def path(self, offset: float = 0.0) -> Path:
        box, hole = self.box(offset), self.hole - 2 * offset
        return ellipse(box) + (ellipse(box.centered(hole, hole), clockwise=False) if hole > 0 else ())

    def text_box(self, box: Rect, offset: float) -> Rect:
        """The whole ring, as its text is placed round the hole."""
        return box

    def hole_boxes(self, clearance: float) -> list[Rect]:
        side = (self.hole - 2 * clearance) / math.sqrt(2)
        return [self.box().centered(side, side)] if side > 0 else []
