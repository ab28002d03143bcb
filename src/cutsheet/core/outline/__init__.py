"""The lines that pieces are cut along. `Outline` is any closed path, and the standard shapes are ways to make one."""

from __future__ import annotations

from cutsheet.core.outline.base import Outline, Packing, StandardShape
from cutsheet.core.outline.circle import Circle, Ring
from cutsheet.core.outline.drawn import Drawn
from cutsheet.core.outline.polyomino import Polyomino
from cutsheet.core.outline.rectangle import Rectangle
from cutsheet.core.outline.regular import Hexagon, Octagon, PointyHexagon, Triangle

__all__ = [
    "SHAPES",
    "Circle",
    "Drawn",
    "Hexagon",
    "Octagon",
    "Outline",
    "Packing",
    "PointyHexagon",
    "Polyomino",
    "Rectangle",
    "Ring",
    "StandardShape",
    "Triangle",
]

# The shapes that a name and a size are enough for.
_ALL: tuple[type[StandardShape], ...] = (Rectangle, Hexagon, Circle, Ring, Triangle, Octagon, PointyHexagon)
SHAPES = {shape.name: shape for shape in _ALL}
