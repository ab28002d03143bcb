"""Places a sheet's slugs (its label, caption and ruler) and its alignment targets along the edges of the page."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cutsheet.core.geometry import Interval, Point, Rect, bounds, without
from cutsheet.impose.dieline import extent
from cutsheet.impose.printable_area import BAND

_SPACING = 2.0  # between one slug and whatever comes next along the edge
_OUTERMOST = 0.5  # from the paper's edge

Polygon = Sequence[Point]


class Slugs(NamedTuple):
    lines: list[Rect | None]  # for each length asked for; upright ones are to be read sideways
    targets: list[Rect]


class _Stretch(NamedTuple):
    """A free length of the band along one edge, which lies at `at`."""

    upright: bool
    at: float
    start: float
    end: float

    def slug(self, start: float, length: float) -> Rect:
        return Rect(self.at, start, BAND, length) if self.upright else Rect(start, self.at, length, BAND)


def place_slugs(
    page: Rect, margin: float, avoided: Sequence[Sequence[Sequence[Polygon]]], choices: Sequence[Sequence[float]]
) -> Slugs:
    """Places for the first choice of lengths that fits. A slug that fits nowhere is left out.

    `avoided` lists attempts, from the strictest to the most lenient. In each, the slugs are tried at the edge of the
    printable area first, and then a millimetre further into the margin at a time. An attempt has one or more lists of
    obstacles, and succeeds as soon as the slugs are clear of any one list.
    """
    best = Slugs([None] * len(choices[0]), [])
    middle = page.grown(-margin - BAND)  # what lies within this is in no slug's way
    for attempt in avoided:
        sets = [[each for each in obstacles if each and not middle.contains(bounds(each))] for obstacles in attempt]
        stretches: dict[tuple[float, int], list[_Stretch]] = {}
        for inset, lengths, index in product(_insets(margin), choices, range(len(sets))):
            if (inset, index) not in stretches:
                stretches[inset, index] = list(_stretches(page.grown(-inset), sets[index]))
            free = stretches[inset, index].copy()
            lines = [_take(free, length) for length in lengths]
            if lines.count(None) < best.lines.count(None):
                best = Slugs(lines, _targets(free, page))
            if None not in lines:
                return best
    return best


def _insets(margin: float) -> list[float]:
    return [margin, *(margin - step for step in range(1, math.floor(min(margin - _OUTERMOST, 30)) + 1))]


def _stretches(area: Rect, obstacles: Sequence[Polygon]) -> Iterator[_Stretch]:
    """Along the top, bottom, left and right edges."""
    swapped = [[(y, x) for x, y in obstacle] for obstacle in obstacles]
    sides = area.y + BAND + _SPACING, area.bottom - BAND - _SPACING
    for upright, at in ((False, area.y), (False, area.bottom - BAND), (True, area.x), (True, area.right - BAND)):
        taken = _taken(swapped if upright else obstacles, at)
        for start, end in without(sides if upright else (area.x, area.right), taken):
            yield _Stretch(upright, at, start, end)


def _taken(obstacles: Sequence[Polygon], at: float) -> list[Interval]:
    spans = (extent(obstacle, at + 1e-3, at + BAND - 1e-3) for obstacle in obstacles)
    return [(span[0] - _SPACING / 2, span[1] + _SPACING / 2) for span in spans if span]


def _take(free: list[_Stretch], length: float) -> Rect | None:
    for index, stretch in enumerate(free):
        if stretch.end - stretch.start >= length:
            free[index] = stretch._replace(start=stretch.start + length + _SPACING)
            return stretch.slug(stretch.start, length)
    return None


def _targets(free: Sequence[_Stretch], page: Rect) -> list[Rect]:
    """The free squares nearest to the corners: the further apart they are, the better they show a skew."""
    ends = [s.slug(start, BAND) for s in free if s.end - s.start >= BAND for start in (s.start, s.end - BAND)]
    targets: list[Rect] = []
    for corner in page.corners:
        apart = [end for end in ends if all(math.dist(end.center, t.center) > 10 * BAND for t in targets)]
        targets += sorted(apart, key=lambda end: math.dist(end.center, corner))[:1]
    return targets
