"""Paths, and the parts of them that reach a region."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cutsheet.core.geometry import Matrix, Point, flatten
from cutsheet.pictures.pdf.prune.region import FENCE_SLACK, Box, ClipRegion, Polygon, box_of, corners, grown
from cutsheet.render.pdf.syntax import written

Step = tuple[str, Sequence[float]]  # m, l, c, re or h


class StrokeState(NamedTuple):
    width: float = 1.0
    cap: float = 0
    join: float = 0
    miter: float = 10.0
    is_dashed: bool = False

    @property
    def reach(self) -> float:
        """From its path, across or down, except at a mitred corner."""
        return abs(self.width) / 2 * (math.sqrt(2) if self.cap == 2 else 1)

    @property
    def farthest(self) -> float:
        return max(self.reach, abs(self.width) / 2 * self.miter * (self.join == 0))


NO_PEN = StrokeState(0.0)


class Subpath(NamedTuple):
    steps: list[Step]
    box: Box

    @staticmethod
    def of(steps: list[Step]) -> Subpath:
        numbers = [number for _, operands in _without_re(steps) for number in operands]
        xs, ys = numbers[::2], numbers[1::2]
        return Subpath(steps, (min(xs), min(ys), max(xs), max(ys)))


def reaching(subpaths: Sequence[Subpath], region: ClipRegion, pen: StrokeState = NO_PEN) -> list[Subpath]:
    """A path that paints the region as the whole one does. A closed subpath winds round nothing outside its box."""
    kept, far = [], pen.farthest
    for subpath in subpaths:
        if not region.touches(grown(subpath.box, far) if far else subpath.box):
            continue
        if far > pen.reach and not any(map(region.touches, _stroked(subpath, pen))):
            continue
        is_whole = pen.is_dashed or subpath.steps[0][0] == "re" or region.spans(subpath.box)
        kept.append(subpath if is_whole else _shortened(subpath, grown(region.box, far + 1 / _scale(region))))
    return kept


def spell(subpaths: Sequence[Subpath], matrix: Matrix | None = None) -> str:
    steps = [step for subpath in subpaths for step in (_without_re(subpath.steps) if matrix else subpath.steps)]
    if matrix:
        steps = [(verb, [n for point in _points(numbers) for n in matrix.apply(point)]) for verb, numbers in steps]
    return " ".join([written(*numbers, verb) for verb, numbers in steps])


def outlines(subpaths: Sequence[Subpath], region: ClipRegion) -> list[Polygon]:
    letters = {"m": "M", "l": "L", "c": "C", "h": "Z"}
    path: Any = tuple((letters[verb], *numbers) for subpath in subpaths for verb, numbers in _without_re(subpath.steps))
    return flatten(path, tolerance=FENCE_SLACK / 2 / _scale(region))


def is_box(subpaths: Sequence[Subpath]) -> bool:
    (steps, box), *others = subpaths
    points = {tuple(numbers) for _, numbers in _without_re(steps) if numbers}
    return not others and points == set(corners(box))


def _scale(region: ClipRegion) -> float:
    """At most how many millimetres a unit is."""
    return math.hypot(*region.to_page[:4])


def _points(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _without_re(steps: list[Step]) -> list[Step]:
    if steps[0][0] != "re":
        return steps
    x, y, width, height = steps[0][1]
    return [("m", (x, y)), ("l", (x + width, y)), ("l", (x + width, y + height)), ("l", (x, y + height)), ("h", ())]


def _stroked(subpath: Subpath, pen: StrokeState) -> Iterator[Box]:
    """Boxes that cover its stroke: one for the line, and one for the tip of each mitre."""
    yield grown(subpath.box, pen.reach)
    steps = _without_re(subpath.steps)
    joints = {tuple(numbers[-2:]) for _, numbers in steps}
    points = [point for _, numbers in steps for point in _points(numbers)]
    points = [point for index, point in enumerate(points) if point != points[index - 1]]
    for index, after in enumerate(points):
        before, (x, y) = points[index - 2], points[index - 1]
        ways = [math.atan2(y - point[1], x - point[0]) for point in (before, after)]
        sine = abs(math.sin((ways[0] - ways[1]) / 2))
        across, down = sum(map(math.cos, ways)), sum(map(math.sin, ways))
        if (x, y) in joints and sine * pen.miter >= 0.99 and (length := math.hypot(across, down)):
            tip = abs(pen.width) / 2 / sine / length
            yield grown(box_of([(x, y), (x + across * tip, y + down * tip)]), 0 if sine > 0.7 else pen.reach)


def _shortened(subpath: Subpath, box: Box) -> Subpath:
    """Each stretch that stays beyond one side of the box becomes a straight line, which changes nothing inside it."""
    steps, shared = subpath.steps[:1], 0
    for verb, numbers in subpath.steps[1:]:
        left, bottom, right, top = box_of(_points([*steps[-1][1][-2:], *numbers]))
        beyond = (right < box[0]) | (top < box[1]) << 1 | (left > box[2]) << 2 | (bottom > box[3]) << 3
        if verb == "h" or not beyond:
            steps.append((verb, numbers))
            shared = 0
        elif shared & beyond:
            steps[-1], shared = ("l", numbers[-2:]), shared & beyond
        else:
            steps.append(("l", numbers[-2:]))
            shared = beyond
    return Subpath.of(steps)
