"""Where a join may cross a net, or a strip of one. Joins here run down the page: transpose a net for the others."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from cutsheet.core.geometry import Interval, Line, Point, Rect, bounds, edges, flatten, polygon, rectangle
from cutsheet.core.outline.contours import intersection
from cutsheet.impose.dieline import CAPTION, clipped
from cutsheet.impose.imposition import OVERLAP
from cutsheet.impose.lattice import SLACK
from cutsheet.impose.seams import Axis, SeamObstacle

Aim = Literal["even", "early", "late"]  # where joins go, when the parts have room to spare

LEAST_PART = 20.0  # of a part that shows, from one join to the next
_CLEAR = 5.0  # from a join, and from the end of its flap, to any fold, slit or corner
_SHORTEST_JOIN = 14.0
_BESIDE = (0.5, 2.6)  # from an obstacle: just clear of it, and well clear


@dataclass(frozen=True, eq=False)
class Blank:
    """A shape to cut out and fold. `creases` are its folds and slits, and joins keep off its `obstacles`."""

    corners: tuple[Point, ...]
    creases: tuple[Line, ...]
    obstacles: tuple[SeamObstacle, ...]

    @cached_property
    def box(self) -> Rect:
        return bounds(self.corners)

    @cached_property
    def transposed(self) -> "Blank":
        return Blank(
            tuple((y, x) for x, y in reversed(self.corners)),
            tuple(((y0, x0), (y1, x1)) for (x0, y0), (x1, y1) in self.creases),
            tuple(SeamObstacle(transposed(box), harm) for box, harm in self.obstacles),
        )

    def strip(self, start: float, end: float) -> "Blank":
        """What lies between two joins, with the flap on the second."""
        band = Rect(start, self.box.y - 1, end + OVERLAP - start, self.box.height + 2)
        (corners,) = flatten(intersection(polygon(self.corners), rectangle(band)))
        creases = filter(None, (clipped(crease, band) for crease in self.creases))
        shown = band._replace(width=end - start)
        obstacles = (SeamObstacle(part, harm) for box, harm in self.obstacles if (part := box.intersection(shown)))
        return Blank(tuple(corners), tuple(creases), tuple(obstacles))

    def crossings(self, x: float) -> list[float]:
        """The heights at which a join there meets the cut line, from the top."""
        sides = (side for side in edges(self.corners) if (side[0][0] > x) != (side[1][0] > x))
        return sorted(y0 + (x - x0) * (y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in sides)

    @cached_property
    def axis(self) -> Axis:
        """A join does the more harm, the further it runs through a thing."""
        spans = ((box.x, box.right, harm * math.ceil(box.height)) for box, harm in self.obstacles)
        return Axis(self.box.right, (), spans)

    @cached_property
    def _beside_obstacles(self) -> list[float]:
        return sorted({x for box, _ in self.obstacles for gap in _BESIDE for x in (box.x - gap, box.right + gap)})

    @cached_property
    def _clear(self) -> list[Interval]:
        """Where a join may lie. One that crosses the shape just once leaves each side of it in one piece."""
        found = []
        for before, after in pairwise(sorted({x for points in (self.corners, *self.creases) for x, _ in points})):
            first = max(before + _CLEAR, self.box.x + LEAST_PART)
            last = min(after - _CLEAR - OVERLAP, self.box.right - LEAST_PART)
            if first <= last and len(ends := self.crossings(first)) == 2 and ends[1] - ends[0] >= _SHORTEST_JOIN:
                found.append((first, last))
        return found

    def _within(self, low: float, high: float) -> Iterator[Interval]:
        spans = ((max(first, low), min(last, high)) for first, last in self._clear)
        return (span for span in spans if span[0] <= span[1] + SLACK / 2)

    def joins(self, room: float, aim: Aim, spare_text: bool) -> tuple[float, ...] | None:
        """Where each of the fewest parts starts, and the last one ends, if none is to be wider than `room` with its
        flap and its caption. None if the folds leave no way."""
        left, right = self.box.x, self.box.right
        if (earliest := self._earliest(room)) is None:
            return None
        joins = [left]
        for done, low in enumerate(earliest):
            start = joins[-1]
            furthest = start + room - OVERLAP - (CAPTION if done else 0.0)
            even = start + (right - start) / (len(earliest) - done + 1)
            wanted = {"even": even, "early": low, "late": furthest}[aim]
            spans = list(self._within(max(low, start + LEAST_PART), furthest))
            if not spans:
                return None
            joins.append(self._best(spans, wanted, spare_text))
        return *joins, right

    def _earliest(self, room: float) -> list[float] | None:
        """The first place for each join that leaves the parts after it small enough."""
        found: list[float] = []
        end = self.box.right
        while end - self.box.x > room + SLACK / 2:
            last = found[0] - LEAST_PART if found else math.inf
            if not (span := next(self._within(end + CAPTION - room, last), None)):
                return None
            found.insert(0, span[0])
            end = span[0] + OVERLAP
        return found

    def _best(self, spans: Sequence[Interval], wanted: float, spare_text: bool) -> float:
        places = [min(max(wanted, first), last) for first, last in spans]
        if not spare_text:
            return min(places, key=lambda x: abs(x - wanted))
        beside = self._beside_obstacles
        for first, last in spans:
            places += [first, last, *beside[bisect(beside, first) : bisect(beside, last)]]
        return min(places, key=lambda x: (self.axis.harm(x), abs(x - wanted)))


def transposed(box: Rect) -> Rect:
    return Rect(box.y, box.x, box.height, box.width)
