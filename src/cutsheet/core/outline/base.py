"""An outline of any shape. It works everything out from its path; a standard shape may know a closed formula."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Self

from cutsheet.core.geometry import (
    Matrix,
    Path,
    Point,
    Rect,
    edges,
    flatten,
    path_box,
    polygon,
    rounded,
    scale,
    transformed,
)
from cutsheet.core.outline import contours
from cutsheet.core.units import format_mm

_HALVINGS = 8  # in the search for a drawing's breadth
_RULER_SIDES = 8  # the most that are cut with a ruler
_LOPSIDED = 0.005  # the share of a drawing's area that its mirror image leaves uncovered


class Packing(Enum):
    """The pattern in which copies of an outline fill a sheet best."""

    GRID = auto()
    HEX_LATTICE = auto()
    TRIANGLE_LATTICE = auto()
    STAGGERED_ROWS = auto()
    NESTED = auto()


class Outline:
    """A cut line of one or more closed contours. Its bounding box, the trim, has its top left corner at the origin.

    Contours run clockwise, and holes anticlockwise, so the waste is always on the left. An `offset` moves the line
    outwards, or inwards if it is negative: the bleed and the safe zone are offsets. Outlines never change.
    """

    name: ClassVar[str] = "polygon"  # as users write it, and as templates see it in `piece.shape`
    noun: ClassVar[str] = ""  # what messages call it, if not by its name
    one_size: ClassVar[bool] = False  # whether one length gives its size
    rectangular: ClassVar[bool] = False  # whether it fills its box, but for rounded corners
    symmetric: ClassVar[tuple[bool, bool]] = (False, False)  # whether a flip across, and one down, leave it the same
    safe_inside: ClassVar[bool] = True  # whether the `safe` box lies within its safe zone, and not round it

    packing = Packing.NESTED
    file_name = ""  # of the drawing that it is from
    artboard: Rect | None = None  # where the page that it was drawn on lies
    radius = 0.0  # of rounded corners
    hole = 0.0  # the diameter of a round hole in its middle
    ruler_cut = False  # whether it is cut along `corners` with a knife and a ruler, and not with scissors

    def __init__(self, cut: Path, size: tuple[float, float] | None = None) -> None:
        """`cut` may lie anywhere and run either way, and a contour within another is a hole. A caller that gives the
        exact `size` promises that it is in order already."""
        self.cut = cut if size else contours.normalised(cut)
        self.width, self.height = size or contours.extent(self.cut)[2:]
        self._identity: object = self.cut  # what tells it from others of its class

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outline) and type(self) is type(other) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash((self.width, self.height))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.cut})"

    @property
    def size(self) -> tuple[float, ...]:
        """The lengths that give its size."""
        return (self.height,) if self.one_size else (self.width, self.height)

    @property
    def breadth(self) -> float:
        """How wide it is across its narrow way. A safe margin must be less than half of this."""
        return min(self.width, self.height)

    def describe(self) -> str:
        """Its size and shape, for messages."""
        return f"{' x '.join(map(format_mm, self.size))} {self.noun or self.name}"

    def facts(self, safe: float) -> dict[str, Any]:
        """What templates see of it in `piece`."""
        room = self.text_box(self.safe_box(safe), -safe)._asdict()
        return {
            "width": self.width,
            "height": self.height,
            "shape": self.name,
            "hole": self.hole,
            "room": room,
            "safe_inside": self.safe_inside,
            "cells": [],
        }

    @cached_property
    def mirrored(self) -> Outline:
        """The outline of its back."""
        return self.flipped(across=True, down=False)

    def is_mirror_of(self, picture_name: str) -> bool:
        """Whether it was drawn in the file of that name, and that picture now fits it only when mirrored."""
        return False

    def flipped(self, across: bool, down: bool) -> Outline:
        """Mirrored within its box: from left to right, from top to bottom, or both."""
        across, down = across and not self.symmetric[0], down and not self.symmetric[1]
        flip = scale(-1 if across else 1, -1 if down else 1, self.box().center)
        return self._flipped(flip) if across or down else self

    def _flipped(self, flip: Matrix) -> Outline:
        return Outline(contours.mirrored(self.cut, flip), (self.width, self.height))

    def path(self, offset: float = 0.0) -> Path:
        """The cut line at an offset. Outwards, this is the edge of the bleed."""
        return contours.offset(self.cut, offset) if offset else self.cut

    def parallel(self, offset: float) -> Path:
        """A line to draw beside the cut. Unlike the bleed, it follows rounded corners."""
        return self.path(offset)

    def box(self, offset: float = 0.0) -> Rect:
        """The bounding box of `path(offset)`."""
        return _box(self, offset) if offset else Rect(0.0, 0.0, self.width, self.height)

    def hull(self, offset: float = 0.0) -> list[Point]:
        """One polygon that holds all of `path(offset)`."""
        solids = [line for line in _flattened(self, offset) if contours.area(line) > 0]
        return solids[0] if len(solids) == 1 else list(self.box(offset).corners)

    def contains(self, point: Point, offset: float = 0.0) -> bool:
        """Whether the point lies within `path(offset)`."""
        return contours.contains(_flattened(self, offset), point)

    @cached_property
    def holes(self) -> list[list[Point]]:
        """The contour of each hole, as a polygon."""
        return [line for line in flatten(self.cut) if contours.area(line) < 0]

    @cached_property
    def convex(self) -> bool:
        lines = flatten(self.cut)
        return len(lines) == 1 and contours.is_convex(lines[0])

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise, if it is one contour of straight edges. Otherwise there are none."""
        lines = flatten(self.cut)
        return tuple(lines[0]) if len(lines) == 1 and all(segment[0] != "C" for segment in self.cut) else ()

    @property
    def regular_sides(self) -> int:
        """How many sides it has if it is a regular polygon, and else 0."""
        corners, count = self.corners, len(self.corners)
        if not count:
            return 0
        middle = sum(x for x, _ in corners) / count, sum(y for _, y in corners) / count
        sides, spokes = [math.dist(*edge) for edge in edges(corners)], [math.dist(middle, c) for c in corners]
        return count if all(max(lengths) - min(lengths) < 1e-6 for lengths in (sides, spokes)) else 0

    def inscribed_box(self, offset: float = 0.0) -> Rect:
        """A large upright rectangle within `path(offset)`."""
        return contours.inscribed_box(self.path(offset)) or self.box().centered(0, 0)

    def safe_box(self, safe: float) -> Rect:
        """What `in: safe` means, with that margin."""
        return self.inscribed_box(-safe) if self.safe_inside else self.box(-safe)

    def text_box(self, box: Rect, offset: float) -> Rect:
        """The part of the safe `box` where lines of text stay within `path(offset)`."""
        return self.inscribed_box(offset)

    def hole_boxes(self, clearance: float) -> list[Rect]:
        """A large upright rectangle in each hole, `clearance` from its edge. Other pieces can be printed there."""
        insides = (contours.offset(polygon(hole[::-1]), -clearance) for hole in self.holes)
        return [box for box in map(contours.inscribed_box, insides) if box]

    def scaled(self, by: float) -> Outline:
        """Lengths are rounded to a millionth of a millimetre, so that outlines that should be equal are."""
        return Outline(
            rounded(transformed(self.cut, scale(by)), 6), (round(self.width * by, 6), round(self.height * by, 6))
        )

    def with_radius(self, radius: float) -> Outline:
        """The same with its corners rounded, if it is a shape that a corner punch serves."""
        return self


class StandardShape(Outline, ABC):
    """A shape that a user can name in a component's `shape`."""

    one_size = True
    takes_hole: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def sized(cls, width: float, height: float, hole: float, radius: float) -> Self:
        """The outline that those keys describe. The caller has checked them against `one_size` and `takes_hole`."""


@lru_cache(maxsize=1024)
def _box(outline: Outline, offset: float) -> Rect:
    return path_box(path) if (path := outline.path(offset)) else outline.box().centered(0, 0)


@lru_cache(maxsize=256)
def _flattened(outline: Outline, offset: float) -> list[list[Point]]:
    return flatten(outline.path(offset))


class Drawn(Outline):
    """An outline that a user has drawn."""

    name = "drawn"
    noun = "shape"

    def __init__(
        self, cut: Path, size: tuple[float, float], artboard: Rect, file_name: str, turned: bool = False
    ) -> None:
        """It is `turned` if it is the drawing as seen from behind."""
        super().__init__(cut, size)
        self.artboard: Rect = artboard
        self.ruler_cut = bool(self.corners) and self.convex and len(self.corners) <= _RULER_SIDES
        self.file_name, self._turned = file_name, turned
        self._identity = cut, artboard, file_name, turned

    def is_mirror_of(self, picture_name: str) -> bool:
        if not self._turned or picture_name != self.file_name:
            return False
        uncovered = contours.difference(self.cut, self.mirrored.cut)
        return contours.path_area(uncovered) > _LOPSIDED * contours.path_area(self.cut)

    @cached_property
    def breadth(self) -> float:
        """About the diameter of the largest circle in it."""
        fits, too_wide = 0.0, min(self.width, self.height)
        for _ in range(_HALVINGS):
            middle = (fits + too_wide) / 2
            fits, too_wide = (middle, too_wide) if self.path(-middle / 2) else (fits, middle)
        return fits

    def _flipped(self, flip: Matrix) -> Outline:
        cut, turned = contours.mirrored(self.cut, flip), self._turned != (flip.a < 0)
        return Drawn(cut, (self.width, self.height), self.artboard.moved(flip), self.file_name, turned)
