"""The shapes that a name and a size are enough for: rectangles, circles, rings and regular polygons."""

import math
from functools import cached_property
from typing import ClassVar, Self

from cutsheet.core.geometry import HEX_ASPECT, Path, Point, Rect, bounds, ellipse, hexagon, polar, polygon, rectangle
from cutsheet.core.outline.base import Outline, Packing, StandardShape
from cutsheet.core.units import format_mm

PUNCHED_CORNER = 5.0  # corners up to this radius are left to a corner punch; larger ones need a line to follow
_SAG = 0.0013  # how far a flattened circle's sides fall inside it, as a share of its diameter


class Rectangle(StandardShape):
    """With square or rounded corners."""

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


class _RegularPolygon(StandardShape):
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


class Triangle(_RegularPolygon):
    """It stands on its base."""

    name = "triangle"
    sides = 3
    first_corner = 0.0
    symmetric = (True, False)
    packing = Packing.TRIANGLE_LATTICE


class _NearlyRound(_RegularPolygon):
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
