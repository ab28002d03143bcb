"""Interlocks irregular outlines, such as a die's net or polyominoes, by dropping each as far as it will go."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, cycle, islice
from operator import sub
from typing import NamedTuple

from cutsheet.core.geometry import Rect, bounds, edges, rotate
from cutsheet.core.outline import Outline
from cutsheet.impose.lattice import Spot

_COLUMNS = 64  # across an outline's longer side: finer packs a little tighter, and takes longer
_FINEST = 0.75  # the least width of a column
_COLUMNS_ASSORTED = 40  # across the largest of several outlines
_TIDINESS = 1.2  # from 0 to 2: how much hidden waste counts, against lying high on the sheet

# Which quarter turns each successive copy may take. No one order is best for every outline.
_ANY = (0, 1, 2, 3)
_TURN_ORDERS = (*(((q,),) for q in _ANY), *(((q,), ((q + 2) % 4,)) for q in _ANY), ((0, 2),), ((1, 3),), (_ANY,))


class _Profile(NamedTuple):
    """A turned outline with half the gap round it, as the top and bottom of each column that it covers."""

    width: float
    height: float
    first: int  # its first column, counted from the outline's left edge
    tops: list[float]
    bottoms: list[float]


def nest(outline: Outline, gap: float, width: float, height: float, most: int) -> tuple[Spot, ...]:
    """The most copies found to fit, filling either from the top or from the left."""
    down = _Nester(outline, gap, sideways=False).fill(width, height, most)
    if len(down) == most:
        return tuple(down)
    across = _Nester(outline, gap, sideways=True).fill(height, width, most)
    swapped = [Spot(turn, Rect(y, x, tall, wide)) for turn, (x, y, wide, tall) in across]
    return tuple(swapped if len(swapped) > len(down) else down)


@lru_cache(maxsize=256)
def nest_assorted(outlines: tuple[Outline, ...], gap: float, width: float, height: float) -> tuple[Spot, ...]:
    """A spot for each outline in turn, until one does not fit. Each goes where it lies highest and hides the least
    waste behind it."""
    step = max(max(max(each.width, each.height) for each in outlines) / _COLUMNS_ASSORTED, _FINEST)
    turns = {outline: [_profile(outline, gap, quarter, False, step) for quarter in _ANY] for outline in set(outlines)}
    lead = -min(profile.first for profiles in turns.values() for profile in profiles)  # columns left of the block
    ceiling = min(min(profile.tops) for profiles in turns.values() for profile in profiles)
    skyline = [ceiling] * (math.ceil(width / step) + 2 * lead + 2)
    spots = []
    for outline in outlines:
        sums, choices = [0.0, *accumulate(skyline)], []
        for quarter, (wide, tall, first, tops, bottoms) in enumerate(turns[outline]):
            across, own = len(tops), (sum(tops) + sum(bottoms)) / len(tops)
            for column in range(math.floor((width - wide) / step) + 1):
                start = lead + column + first
                top = max(0.0, *map(sub, skyline[start : start + across], tops))
                if top + tall <= height:
                    cost = 2 * top + own - _TIDINESS * (sums[start + across] - sums[start]) / across
                    choices.append((cost, column, quarter, top))
        if not choices:
            break
        _, column, quarter, top = min(choices)
        wide, tall, first, _, bottoms = turns[outline][quarter]
        start = lead + column + first
        skyline[start : start + len(bottoms)] = [top + bottom for bottom in bottoms]
        spots.append(Spot(90 * quarter, Rect(column * step, top, wide, tall)))
    return tuple(spots)


@lru_cache(maxsize=4096)
def _profile(outline: Outline, gap: float, quarter: int, sideways: bool, step: float) -> _Profile:
    turn, order = rotate(90 * quarter), -1 if sideways else 1
    box = bounds((x, y) for x, y in (turn.apply(point)[::order] for point in outline.box().corners))
    corners = [((x - box.x) / step, y - box.y) for x, y in (turn.apply(p)[::order] for p in outline.hull(gap / 2))]
    reach = bounds(corners)
    first = math.floor(reach.x)
    heights: list[list[float]] = [[] for _ in range(first, math.ceil(reach.right))]
    for (x0, y0), (x1, y1) in edges(corners):
        heights[min(math.floor(x0) - first, len(heights) - 1)].append(y0)
        if x0 == x1:
            continue
        for line in range(math.ceil(min(x0, x1)), math.floor(max(x0, x1)) + 1):
            for column in heights[max(0, line - first - 1) : line - first + 1]:  # on either side of the line
                column.append(y0 + (line - x0) * (y1 - y0) / (x1 - x0))
    return _Profile(box.width, box.height, first, list(map(min, heights)), list(map(max, heights)))


@lru_cache(maxsize=64)  # an outline is tried in many spaces
class _Nester:
    """Fills from the top. A `sideways` one works with x and y swapped."""

    def __init__(self, outline: Outline, gap: float, sideways: bool) -> None:
        self.step = max(outline.width / _COLUMNS, outline.height / _COLUMNS, _FINEST)
        self.profiles = [_profile(outline, gap, quarter, sideways, self.step) for quarter in _ANY]
        self.drops = [[_drops(placed, following) for following in self.profiles] for placed in self.profiles]

    def fill(self, width: float, height: float, most: int) -> list[Spot]:
        best: list[Spot] = []
        for order in _TURN_ORDERS:
            best = max(best, self._fill(order, width, height, most), key=len)
            if len(best) == most:
                break
        return best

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
