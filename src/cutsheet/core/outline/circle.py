"""`shape: circle` and `ring`."""

from __future__ import annotations

import math
from typing import Self

from cutsheet.core.geometry import Path, Point, Rect, ellipse
from cutsheet.core.outline.base import Packing, StandardShape
from cutsheet.core.units import format_mm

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


class Ring(Circle):
    """A circle with a round hole in its middle."""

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
