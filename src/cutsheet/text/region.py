"""The room that lines have in a box when shapes stand in it, or when they must keep inside one."""

import math
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from cutsheet.core.geometry import Interval, Line, Point, edges, without

_STRIPES = 24  # into which a contour's sides are sorted, from the top down


class Contour:
    """Polygons, asked which stretches of a level band they take up. One that is not `filled` is only its line."""

    def __init__(self, lines: Iterable[Sequence[Point]], filled: bool = True, reach: float = 0.0) -> None:
        """`reach` widens it all round, as a stroke does."""
        sides = [side for line in lines for side in (edges(line) if filled else edges(line)[:-1])]
        self._filled, self._reach = filled, reach
        ys = [y for side in sides for _, y in side]
        self.top, self.bottom = min(ys, default=0.0) - reach, max(ys, default=0.0) + reach
        self._stripes: list[list[Line]] = [[] for _ in range(_STRIPES)]  # the sides that reach into each
        for side in sides:
            first, last = sorted(self._stripe(y) for _, y in side)
            for stripe in self._stripes[first : last + 1]:
                stripe.append(side)

    def touched(self, top: float, bottom: float) -> list[Interval]:
        """Where any of the band's height is within it."""
        if bottom <= self.top or top >= self.bottom:
            return []
        reach = self._reach
        inside = self._inside((top + bottom) / 2) if self._filled else []
        return [(low - reach, high + reach) for low, high in (*self._crossed(top - reach, bottom + reach), *inside)]

    def filled(self, top: float, bottom: float) -> list[Interval]:
        """Where all of the band's height is within it."""
        crossed = self._crossed(top, bottom)
        return [free for stretch in self._inside((top + bottom) / 2) for free in without(stretch, crossed)]

    def _stripe(self, y: float) -> int:
        return min(max(int((y - self.top) / (self.bottom - self.top or 1.0) * _STRIPES), 0), _STRIPES - 1)

    def _crossed(self, top: float, bottom: float) -> list[Interval]:
        crossed = []
        for (x0, y0), (x1, y1) in chain(*self._stripes[self._stripe(top) : self._stripe(bottom) + 1]):
            if (y0 > top or y1 > top) and (y0 < bottom or y1 < bottom):
                if x0 != x1 and y0 != y1:  # only its part within the band counts
                    slope = (x1 - x0) / (y1 - y0)
                    x0, x1 = (
                        x0 + (min(max(y0, top), bottom) - y0) * slope,
                        x1 + (min(max(y1, top), bottom) - y1) * slope,
                    )
                crossed.append((x0, x1) if x0 < x1 else (x1, x0))
        return crossed

    def _inside(self, y: float) -> list[Interval]:
        """By the non-zero winding rule, as shapes are filled."""
        crossings = sorted(
            (x0 + (y - y0) * (x1 - x0) / (y1 - y0), 1 if y1 > y0 else -1)
            for (x0, y0), (x1, y1) in self._stripes[self._stripe(y)]
            if (y0 > y) != (y1 > y)
        )
        stretches, winding, start = [], 0, 0.0
        for x, step in crossings:
            start = start if winding else x
            winding += step
            if not winding:
                stretches.append((start, x))
        return stretches


class Obstacle(NamedTuple):
    """Something that was painted, and the clips that it was seen through."""

    contour: Contour
    clips: tuple[Contour, ...] = ()

    def touched(self, top: float, bottom: float) -> list[Interval]:
        stretches = self.contour.touched(top, bottom)
        for clip in self.clips if stretches else ():
            hidden = without((-math.inf, math.inf), clip.touched(top, bottom))
            stretches = [seen for stretch in stretches for seen in without(stretch, hidden)]
        return stretches


class Region:
    """Lines keep `gap` away from `obstacles`, and stay `within` a contour. It is asked, and answers, from `origin`."""

    def __init__(
        self, origin: Point, width: float, obstacles: Sequence[Obstacle], gap: float, within: Contour | None
    ) -> None:
        self._x, self._y = origin
        self._width, self._obstacles, self._gap, self._within = width, obstacles, gap, within
        self._found: dict[Interval, Interval] = {}
        lowest = within.bottom if within else max((each.contour.bottom + gap for each in obstacles), default=0.0)
        self.bottom = lowest - self._y  # below this, the room no longer changes

    def is_clear(self, top: float, bottom: float) -> bool:
        """Whether nothing at all stands at these heights."""
        top, bottom = top + self._y - self._gap, bottom + self._y + self._gap
        return not (self._within or any(o.contour.top < bottom and top < o.contour.bottom for o in self._obstacles))

    def widest(self, top: float, bottom: float) -> Interval:
        """The widest free stretch of a level band. Of two that are alike, it is the left one."""
        band = round(top, 4), round(bottom, 4)
        if band not in self._found:
            gap, x, across = self._gap, self._x, (self._x, self._x + self._width)
            top, bottom = band[0] + self._y, band[1] + self._y
            taken = [(a - gap, b + gap) for each in self._obstacles for a, b in each.touched(top - gap, bottom + gap)]
            if self._within:
                taken += without(across, self._within.filled(top, bottom))
            free = [(left - x, right - x) for left, right in without(across, taken)]
            self._found[band] = max(free, key=lambda stretch: round(stretch[1] - stretch[0], 3), default=(0.0, 0.0))
        return self._found[band]
