"""Paths, and the parts of them that reach a region."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, bounds, hull_box, segment_points, transformed
from cutsheet.pictures.pdf.prune.region import ClipRegion
from cutsheet.render.pdf.syntax import written

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_SQUARE_CAP, _MITER_JOIN = 2, 0


class StrokeState(NamedTuple):
    width: float = 1.0
    cap: float = 0
    join: float = _MITER_JOIN
    miter: float = 10.0
    is_dashed: bool = False

    @property
    def reach(self) -> float:
        """From its path, across or down, except at a mitred corner."""
        return abs(self.width) / 2 * (math.sqrt(2) if self.cap == _SQUARE_CAP else 1)

    @property
    def farthest(self) -> float:
        return max(self.reach, abs(self.width) / 2 * self.miter) if self.join == _MITER_JOIN else self.reach


NO_PEN = StrokeState(0.0)


class Subpath(NamedTuple):
    segments: Path
    box: Rect

    @staticmethod
    def of(segments: Path) -> Subpath:
        return Subpath(segments, hull_box(segments))

    @property
    def is_box(self) -> bool:
        ends = {segment[1:] for segment in self.segments if segment[0] != "Z"}
        is_straight = all(segment[0] != "C" for segment in self.segments)
        return is_straight and are_corners(ends)


def are_corners(points: Iterable[Sequence[float]]) -> bool:
    """Whether they are the four corners of an upright box."""
    distinct = set(points)
    return len(distinct) == 4 and all(len(set(axis)) == 2 for axis in zip(*distinct, strict=True))


def reaching(subpaths: Sequence[Subpath], region: ClipRegion, pen: StrokeState = NO_PEN) -> list[Subpath]:
    """A path that paints the region as the whole one does. A closed subpath winds round nothing outside its box."""
    kept, far = [], pen.farthest
    for subpath in subpaths:
        if not region.touches(subpath.box.grown(far)):
            continue
        if far > pen.reach and not any(map(region.touches, _stroked(subpath, pen))):
            continue
        near = region.box.grown(far + 1 / math.hypot(*region.to_page[:4]))  # and up to a millimetre more
        kept.append(subpath if pen.is_dashed or near.contains(subpath.box) else _shortened(subpath, near))
    return kept


def joined(subpaths: Sequence[Subpath], matrix: Matrix = IDENTITY) -> Path:
    path = tuple(segment for subpath in subpaths for segment in subpath.segments)
    return path if matrix == IDENTITY else transformed(path, matrix)


def operators(path: Path) -> str:
    return " ".join([written(*numbers, _OPERATORS[str(letter)]) for letter, *numbers in path])


def _stroked(subpath: Subpath, pen: StrokeState) -> Iterator[Rect]:
    """Boxes that cover its stroke: one for the line, and one for the tip of each mitre."""
    yield subpath.box.grown(pen.reach)
    joints = {segment[1:][-2:] for segment in subpath.segments}
    points = [point for segment in subpath.segments for point in segment_points(segment)]
    points = [point for index, point in enumerate(points) if point != points[index - 1]]
    for index, after in enumerate(points):
        before, (x, y) = points[index - 2], points[index - 1]
        headings = [math.atan2(y - point[1], x - point[0]) for point in (before, after)]
        sine = abs(math.sin((headings[0] - headings[1]) / 2))  # of half the corner's angle
        across, down = sum(map(math.cos, headings)), sum(map(math.sin, headings))
        if (x, y) in joints and sine * pen.miter >= 0.99 and (length := math.hypot(across, down)):
            tip = abs(pen.width) / 2 / sine / length
            yield bounds([(x, y), (x + across * tip, y + down * tip)]).grown(0 if sine > 0.7 else pen.reach)


def _shortened(subpath: Subpath, box: Rect) -> Subpath:
    """Each stretch that stays beyond one side of the box becomes a straight line, which changes nothing inside it."""
    kept, shared = [subpath.segments[0]], set[str]()
    for segment in subpath.segments[1:]:
        points = segment_points(segment)
        beyond = _sides_passed(bounds([segment_points(kept[-1])[-1], *points]), box) if points else set()
        if shared & beyond:
            kept[-1], shared = ("L", *points[-1]), shared & beyond
        else:
            kept.append(("L", *points[-1]) if beyond else segment)
            shared = beyond
    return Subpath.of(tuple(kept))


def _sides_passed(thing: Rect, box: Rect) -> set[str]:
    """Those of the box that the thing lies wholly beyond."""
    gaps = {
        "left": box.x - thing.right,
        "top": box.y - thing.bottom,
        "right": thing.x - box.right,
        "bottom": thing.y - box.bottom,
    }
    return {side for side, gap in gaps.items() if gap > 0}
