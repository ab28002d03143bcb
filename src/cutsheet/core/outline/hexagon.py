"""`shape: hex`: a flat-topped hexagon, sized from flat to flat."""

from __future__ import annotations

import math
from typing import Self

from cutsheet.core.geometry import HEX_ASPECT, Path, Rect, hexagon, polygon
from cutsheet.core.outline.base import Packing, StandardShape


class Hexagon(StandardShape):
    name = "hex"
    symmetric = (True, True)
    safe_inside = False
    packing = Packing.HEX_LATTICE
    ruler_cut = True

    def __init__(self, across_flats: float) -> None:
        trim = Rect(0.0, 0.0, across_flats * HEX_ASPECT, across_flats)
        super().__init__(polygon(hexagon(trim.center, across_flats)), trim[2:])

    @classmethod
    def sized(cls, width: float, height: float, hole: float, radius: float) -> Self:
        return cls(height)

    def path(self, offset: float = 0.0) -> Path:
        box = self.box(offset)
        return polygon(hexagon(box.center, box.height))

    def box(self, offset: float = 0.0) -> Rect:
        across_flats = self.height + 2 * offset
        return Rect(0.0, 0.0, self.width, self.height).centered(across_flats * HEX_ASPECT, across_flats)

    def text_box(self, box: Rect, offset: float) -> Rect:
        """The largest square."""
        side = box.height * (math.sqrt(3) - 1)
        return box.centered(side, side)
