"""`shape: rect`, with square or rounded corners."""

from __future__ import annotations

from functools import cached_property
from typing import Self

from cutsheet.core.geometry import Path, Point, Rect, rectangle
from cutsheet.core.outline.base import Outline, Packing, StandardShape
from cutsheet.core.units import format_mm

PUNCHED_CORNER = 5.0  # corners up to this radius are left to a corner punch; larger ones need a line to follow


class Rectangle(StandardShape):
    name = "rect"
    one_size = False
    rectangular = True
    symmetric = (True, True)
    safe_inside = False
    packing = Packing.GRID

    def __init__(self, width: float, height: float, radius: float = 0.0) -> None:
        super().__init__(rectangle(Rect(0.0, 0.0, width, height), radius), (width, height))
        self.radius = radius
        self.ruler_cut = radius <= PUNCHED_CORNER

    @classmethod
    def sized(cls, width: float, height: float, hole: float, radius: float) -> Self:
        return cls(width, height, min(radius, width / 2, height / 2))

    def describe(self) -> str:
        return f"{format_mm(self.width)} x {format_mm(self.height)}"

    def path(self, offset: float = 0.0) -> Path:
        """Bleed has square corners, so that it serves whether or not the user rounds them."""
        return rectangle(self.box(offset), self.radius + offset if offset <= 0 else 0.0)

    def parallel(self, offset: float) -> Path:
        return rectangle(self.box(offset), self.radius + offset if self.radius else 0.0)

    def box(self, offset: float = 0.0) -> Rect:
        return Rect(0.0, 0.0, self.width, self.height).grown(offset)

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """As they are before they are rounded."""
        return self.box().corners

    def text_box(self, box: Rect, offset: float) -> Rect:
        return box

    def scaled(self, by: float) -> Outline:
        return Rectangle(round(self.width * by, 6), round(self.height * by, 6), self.radius * by)

    def with_radius(self, radius: float) -> Outline:
        return Rectangle(self.width, self.height, radius)
