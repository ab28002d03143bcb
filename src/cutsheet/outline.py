"""The line that a piece is cut along, and the lines that run parallel to it: bleed outside, safe zone inside."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from cutsheet.geometry import Path, Point, Rect, bounds, edges, ellipse, flatten, hexagon, polygon, rectangle

HEX_ASPECT = 2 / math.sqrt(3)

OutlineShape = Literal["rect", "hex", "circle", "ring", "polygon"]


@dataclass(frozen=True, slots=True)
class Outline:
    """A cut line whose bounding box, the trim, has its top left corner at the origin."""

    shape: OutlineShape
    width: float
    height: float  # a hex is flat-topped, so this is its size, flat to flat
    hole: float = 0.0  # a ring's inner diameter
    radius: float = 0.0  # a rect's corners
    points: tuple[Point, ...] = ()  # a polygon's corners, clockwise

    @staticmethod
    def hex(across_flats: float) -> Outline:
        return Outline("hex", across_flats * HEX_ASPECT, across_flats)

    def box(self, offset: float = 0.0) -> Rect:
        """The bounding box of `path(offset)`."""
        trim = Rect(0.0, 0.0, self.width, self.height)
        if self.shape == "hex":
            return trim.centered((self.height + 2 * offset) * HEX_ASPECT, self.height + 2 * offset)
        if self.shape == "polygon" and offset:
            lines = _offset_polygon(self.points, offset)
            return bounds(p for line in lines for p in line) if lines else trim.centered(0, 0)
        return trim.grown(offset)

    def path(self, offset: float = 0.0) -> Path:
        """The cut line moved outwards by `offset`, or inwards if that is negative."""
        if self.shape == "polygon":
            lines = _offset_polygon(self.points, offset) if offset else (self.points,)
            return tuple(segment for line in lines for segment in polygon(line))
        box = self.box(offset)
        if self.shape == "rect":
            # Bleed keeps square corners, so that it serves whether or not the user rounds them.
            return rectangle(box, self.radius + offset if offset <= 0 else 0.0)
        if self.shape == "hex":
            return polygon(hexagon(box.center, box.height))
        hole = self.hole - 2 * offset
        if self.shape == "ring" and hole > 0:
            return ellipse(box) + ellipse(box.centered(hole, hole), clockwise=False)
        return ellipse(box)

    def contains(self, point: Point, offset: float = 0.0) -> bool:
        """Whether the point lies within `path(offset)`."""
        x, y = point
        crossings = sum(
            (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            for line in _flattened(self, offset)
            for (x0, y0), (x1, y1) in edges(line)
        )
        return crossings % 2 == 1


@lru_cache(maxsize=256)
def _flattened(outline: Outline, offset: float) -> list[list[Point]]:
    return flatten(outline.path(offset))


@lru_cache(maxsize=256)
def _offset_polygon(points: tuple[Point, ...], offset: float) -> tuple[tuple[Point, ...], ...]:
    import pyclipper

    per_mm = 10_000  # Clipper works in integers
    offsetter = pyclipper.PyclipperOffset(miter_limit=1.5)
    grid = [(round(x * per_mm), round(y * per_mm)) for x, y in points]
    offsetter.AddPath(grid, pyclipper.JT_MITER, pyclipper.ET_CLOSEDPOLYGON)
    return tuple(tuple((x / per_mm, y / per_mm) for x, y in line) for line in offsetter.Execute(offset * per_mm))
