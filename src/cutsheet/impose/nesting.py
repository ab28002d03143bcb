"""Interlocks copies of an irregular outline, such as a die's net, by dropping each as far as it will go."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice
from operator import sub
from typing import NamedTuple

from cutsheet.geometry import Rect, bounds, rotate
from cutsheet.impose.dieline import extent
from cutsheet.outline import Outline

_COLUMNS = 64  # across an outline's longer side: finer packs a little tighter, and takes longer
_FINEST = 0.75  # the least width of a column

# Which quarter turns each successive copy may take. No one order is best for every outline.
_ANY = (0, 1, 2, 3)
_TURN_ORDERS = (*(((q,),) for q in _ANY), *(((q,), ((q + 2) % 4,)) for q in _ANY), ((0, 2),), ((1, 3),), (_ANY,))


class Spot(NamedTuple):
    turn: int  # degrees clockwise
    box: Rect  # of the turned footprint


class _Profile(NamedTuple):
    """A turned outline with half the gap round it, as the top and bottom of each column that it covers."""

    width: float
    height: float
    first: int  # its first column, counted from the outline's left edge
    tops: list[float]
    bottoms: list[float]


def nest(outline: Outline, gap: float, width: float, height: float, most: int) -> tuple[Spot, ...]:
    """The most copies found to fit, filling either from the top or from the left."""
    down = _Nester.of(outline, gap, sideways=False).fill(width, height, most)
    if len(down) == most:
        return tuple(down)
    across = _Nester.of(outline, gap, sideways=True).fill(height, width, most)
    swapped = [Spot(turn, Rect(y, x, tall, wide)) for turn, (x, y, wide, tall) in across]
    return tuple(swapped if len(swapped) > len(down) else down)


class _Nester:
    """Fills from the top. A `sideways` one works with x and y swapped."""

    def __init__(self, outline: Outline, gap: float, sideways: bool) -> None:
        self.step = max(outline.width / _COLUMNS, outline.height / _COLUMNS, _FINEST)
        self.profiles = [self._profile(outline, gap, quarter, sideways) for quarter in _ANY]
        self.drops = [[_drops(placed, following) for following in self.profiles] for placed in self.profiles]

    @staticmethod
    @lru_cache(maxsize=64)
    def of(outline: Outline, gap: float, sideways: bool) -> _Nester:
        return _Nester(outline, gap, sideways)

    def _profile(self, outline: Outline, gap: float, quarter: int, sideways: bool) -> _Profile:
        turn, order = rotate(90 * quarter), -1 if sideways else 1
        box = bounds((x, y) for x, y in (turn.apply(point)[::order] for point in outline.box().corners))
        edge = outline.hull(gap / 2)
        swapped = [(y - box.y, x - box.x) for x, y in (turn.apply(point)[::order] for point in edge)]
        reach = bounds(swapped)
        columns = range(math.floor(reach.y / self.step), math.ceil(reach.bottom / self.step))
        spans = [extent(swapped, c * self.step, (c + 1) * self.step) or (math.inf, -math.inf) for c in columns]
        return _Profile(box.width, box.height, columns.start, [s[0] for s in spans], [s[1] for s in spans])

    def fill(self, width: float, height: float, most: int) -> list[Spot]:
        return max((self._fill(order, width, height, most) for order in _TURN_ORDERS), key=len)

    def _fill(self, order: Sequence[Sequence[int]], width: float, height: float, most: int) -> list[Spot]:
        # For each turn and each column that its left edge may take, the highest place that is still free.
        floors = {
            quarter: [0.0] * (math.floor((width - self.profiles[quarter].width) / self.step) + 1)
            for quarters in order
            for quarter in quarters
        }
        spots = []
        for quarters in islice(cycle(order), most):
            tops = [(min(floors[q]), q) for q in quarters if floors[q]]
            fitting = [(top, q) for top, q in tops if top + self.profiles[q].height <= height]
            if not fitting:
                break
            top, quarter = min(fitting, key=lambda choice: choice[0] + self.profiles[choice[1]].height / 2)
            column, profile = floors[quarter].index(top), self.profiles[quarter]
            spots.append(Spot(90 * quarter, Rect(column * self.step, top, profile.width, profile.height)))
            for following, floor in floors.items():
                first, drops = self.drops[quarter][following]
                start = max(0, column + first)
                pairs = zip(floor[start : start + len(drops)], drops[start - column - first :], strict=False)
                raised = [top + drop if top + drop > old else old for old, drop in pairs]
                floor[start : start + len(raised)] = raised
        return spots


def _drops(placed: _Profile, following: _Profile) -> tuple[int, list[float]]:
    """How far below one outline the next must lie, for each shift in columns from the first at which they meet."""
    shifts = range(1 - len(following.tops), len(placed.bottoms))
    drops = [max(map(sub, placed.bottoms[max(0, s) :], following.tops[max(0, -s) :])) for s in shifts]
    return shifts.start + placed.first - following.first, drops
