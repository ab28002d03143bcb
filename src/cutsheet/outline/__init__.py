"""The lines that pieces are cut along. `Outline` is any closed path, and the standard shapes are ways to make one."""

from __future__ import annotations

from cutsheet.outline.base import Outline, Packing, StandardShape
from cutsheet.outline.circle import Circle
from cutsheet.outline.hexagon import Hexagon
from cutsheet.outline.rectangle import Rectangle
from cutsheet.outline.ring import Ring

__all__ = ["SHAPES", "Circle", "Hexagon", "Outline", "Packing", "Rectangle", "Ring", "StandardShape"]

# What a component's `shape` may be.
_ALL: tuple[type[StandardShape], ...] = (Rectangle, Hexagon, Circle, Ring)
SHAPES = {shape.name: shape for shape in _ALL}
