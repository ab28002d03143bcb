"""The lines that pieces are cut along. `Outline` is any closed path, and the standard shapes are ways to make one."""

from cutsheet.core.outline.base import Drawn, Outline, Packing, StandardShape
from cutsheet.core.outline.polyomino import Polyomino
from cutsheet.core.outline.standard import Circle, Hexagon, Octagon, PointyHexagon, Rectangle, Ring, Triangle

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

_ALL: tuple[type[StandardShape], ...] = (Rectangle, Hexagon, Circle, Ring, Triangle, Octagon, PointyHexagon)
SHAPES = {shape.name: shape for shape in _ALL}
