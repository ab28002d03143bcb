"""`shape: hex`, `triangle`, `octagon` and `pointy-hex`: regular polygons that are cut with a ruler."""

from __future__ import annotations

import math
from typing import ClassVar, Self

from cutsheet.core.geometry import HEX_ASPECT, Path, Point, Rect, bounds, hexagon, polar, polygon
from cutsheet.core.outline.base import Packing, StandardShape


class RegularPolygon(StandardShape):
    """Its size is its width. An offset is the same polygon about the same centre, with its corners kept sharp."""

    sides: ClassVar[int]
    first_corner: ClassVar[float]  # its compass bearing from the centre

    ruler_cut = True

    def __init__(self, width: float) -> None:
        unit = bounds(self._corners((0.0, 0.0), 1.0))
        self._inradius = width / unit.width
        self._center = width / 2, -unit.y * self._inradius
        super().__init__(self.path(), (width, round(unit.height * self._inradius, 9)))

    @classmethod
    def sized(cls, width: float, height: float, hole: float, radius: float) -> Self:
        return cls(width)

    @property
    def size(self) -> tuple[float, ...]:
        return (self.width,)

    @property
    def breadth(self) -> float:
        return 2 * self._inradius

    def path(self, offset: float = 0.0) -> Path:
        return polygon(self._corners(self._center, max(self._inradius + offset, 0.0)))

    def _corners(self, center: Point, inradius: float) -> list[Point]:
        radius = inradius / math.cos(math.pi / self.sides)
        return [polar(center, radius, self.first_corner + 360 * index / self.sides) for index in range(self.sides)]


class Triangle(RegularPolygon):
    """It stands on its base."""

    name = "triangle"
    sides = 3
    first_corner = 0.0
    symmetric = (True, False)
    packing = Packing.TRIANGLE_LATTICE


class _NearlyRound(RegularPolygon):
    """One that is nearly a circle, and like a circle has a square for its content."""

    symmetric = (True, True)

    def inscribed_box(self, offset: float = 0.0) -> Rect:
        normals = (polar((0.0, 0.0), 1.0, self.first_corner + 360 * (k + 0.5) / self.sides) for k in range(self.sides))
        side = 2 * max(self._inradius + offset, 0.0) / max(abs(x) + abs(y) for x, y in normals)
        return self.box().centered(side, side)


class Octagon(_NearlyRound):
    name = "octagon"
    sides = 8
    first_corner = -22.5
    packing = Packing.GRID


class PointyHexagon(_NearlyRound):
    name = "pointy-hex"
    sides = 6
    first_corner = 0.0
    packing = Packing.HEX_LATTICE


class Hexagon(StandardShape):
    """Flat-topped, and sized from flat to flat."""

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
