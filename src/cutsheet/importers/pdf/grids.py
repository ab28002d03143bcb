"""Proposes cards that would explain a page's marks, lines and boxes."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import pairwise, product
from statistics import fmean, median
from typing import NamedTuple

from cutsheet.core.geometry import Interval, Point, Rect, bounds
from cutsheet.importers.pdf.sketch import SMALLEST, Box, Sketch, StraightLine, clusters

ALIKE = 0.6  # lengths that differ by no more are taken for one
_MAX_COMBS = 12  # tried in each direction
_MAX_CELLS = 600
_CORNER = 5.0  # by so much a rounded card's side stops short


class Evidence(Enum):
    """What the cards were found by, in the words of the summary."""

    KEYS = "the keys given"
    TRIM = "trim boxes"
    PAGE = "the size of the pages"
    MARKS = "crop marks"
    OUTLINES = "outlines"
    EDGES = "edges"
    OTHER_PAGES = "the other pages"
    GUESS = "a guess"


STATED = (Evidence.KEYS, Evidence.TRIM, Evidence.MARKS)  # the file or the user says where to cut


class Grid(NamedTuple):
    """The places for cards on one page. Some may be empty."""

    cells: tuple[Rect, ...]
    evidence: Evidence
    radius: float = 0.0  # of their corners

    @property
    def size(self) -> Point:
        """Of the first, shorter side first."""
        return min(self.cells[0][2:]), max(self.cells[0][2:])

    @property
    def shape(self) -> tuple[int, int]:
        """Columns and rows."""
        xs, ys = zip(*(cell.center for cell in self.cells), strict=True)
        return len(clusters(xs, self.size[0] / 2)), len(clusters(ys, self.size[0] / 2))

    @property
    def extent(self) -> Rect:
        return bounds(corner for cell in self.cells for corner in cell.corners)

    def resized(self, size: Point) -> Grid:
        """Each cell about its middle, and still the same way up."""
        short, long = size
        cells = (c.centered(short, long) if c.width <= c.height else c.centered(long, short) for c in self.cells)
        return Grid(tuple(cells), self.evidence, self.radius if same_size(size, self.size) else 0.0)


def same_size(one: Point, other: Point, tolerance: float = ALIKE) -> bool:
    return all(abs(a - b) <= tolerance for a, b in zip(sorted(one), sorted(other), strict=True))


def overlap(one: Rect, other: Rect) -> bool:
    return one.grown(-ALIKE).intersection(other.grown(-ALIKE)) is not None


def crossed(across: Sequence[Interval], down: Sequence[Interval], evidence: Evidence) -> Grid:
    cells = (Rect(left, top, right - left, bottom - top) for (top, bottom), (left, right) in product(down, across))
    return Grid(tuple(cells), evidence)


def from_boxes(boxes: Sequence[Box]) -> Iterator[Grid]:
    """One grid for each size of box, whichever way up they lie."""
    by_size: dict[tuple[float, ...], list[Box]] = defaultdict(list)
    distinct = {(*(round(side, 2) for side in box.rect), box.is_outline): box for box in boxes}.values()
    firsts = [
        {length: near[0] for near in clusters((pick(box.rect[2:]) for box in distinct), ALIKE) for length in near}
        for pick in (min, max)
    ]
    for box in distinct:
        by_size[firsts[0][min(box.rect[2:])], firsts[1][max(box.rect[2:])]].append(box)
    for (short, _), alike in by_size.items():
        kept: list[Box] = []
        # A fill is the card's true size, where an outline may be drawn just inside or outside it.
        alike.sort(key=lambda box: (box.is_outline, round(box.rect.width + box.rect.height, 1) * box.is_outline))
        for box in alike[: 2 * _MAX_CELLS] if short >= SMALLEST else ():
            if not any(overlap(box.rect, other.rect) for other in kept):
                kept.append(box)
        if kept:
            evidence = Evidence.OUTLINES if any(box.is_outline for box in alike) else Evidence.EDGES
            size = median(min(box.rect[2:]) for box in kept), median(max(box.rect[2:]) for box in kept)
            yield Grid(tuple(box.rect for box in kept), evidence, max(box.radius for box in alike)).resized(size)


class _Comb(NamedTuple):
    """Parallel lines that start or end together, such as the marks along the top of a page."""

    lines: list[StraightLine]
    spans: list[Interval]  # between neighbours, where those are a card apart

    def beyond(self, other: _Comb) -> float:
        """How far its lines reach past the outermost of the other direction."""
        start, end = median(line.start for line in self.lines), median(line.end for line in self.lines)
        return max(other.spans[0][0] - start, end - other.spans[-1][1])

    def bounds_cards_of(self, other: _Comb) -> bool:
        """Whether its lines are long enough to be the sides of cards."""
        return median(line.length for line in self.lines) > 0.6 * (other.spans[0][1] - other.spans[0][0])


def from_lines(sketch: Sketch, plain: Evidence, is_bare: Callable[[Point], bool]) -> Iterator[Grid]:
    """Lines that stick out past the cards are crop marks, if their tips `is_bare`. Others are `plain` evidence."""

    def are_marks(comb: _Comb, other: _Comb, order: int) -> bool:
        def is_free(line: StraightLine) -> bool:
            low, high = other.spans[0][0], other.spans[-1][1]
            tips = [line.start + 0.4] * (line.start < low - 0.8) + [line.end - 0.4] * (line.end > high + 0.8)
            beside = ([(line.at + aside, tip)[::order] for aside in (-1.5, -0.8, 0.8, 1.5)] for tip in tips)
            return not line.is_side and any(all(is_bare((x, y)) for x, y in points) for points in beside)

        return sum(map(is_free, comb.lines)) > len(comb.lines) / 2

    for across, down in product(_combs(sketch.upright), _combs(sketch.level)):
        if (
            min(across.beyond(down), down.beyond(across)) > -_CORNER
            and len(across.spans) * len(down.spans) <= _MAX_CELLS
        ):
            if are_marks(across, down, 1) and are_marks(down, across, -1):
                yield crossed(across.spans, down.spans, Evidence.MARKS)
            elif across.bounds_cards_of(down) and down.bounds_cards_of(across):
                yield crossed(across.spans, down.spans, plain)


def _combs(lines: Sequence[StraightLine]) -> list[_Comb]:
    starts, ends = (
        {tip: near[0] for near in clusters(tips, 2 * ALIKE) for tip in near}
        for tips in ([line.start for line in lines], [line.end for line in lines])
    )
    groups: dict[object, list[StraightLine]] = defaultdict(list)
    for line in lines:
        start, end = starts[line.start], ends[line.end]
        for key in ((start, None), (None, end), (start, end)):
            groups[key, line.is_side].append(line)
    combs: dict[object, _Comb] = {}
    for group in groups.values():
        if spans := _spans([line.at for line in group]):
            comb = _Comb(group, spans)
            reach = max(line.end for line in group) - min(line.start for line in group)
            tip = min(line.start for line in group), reach
            combs.setdefault((tuple(round(edge) for span in spans for edge in span), tuple(map(round, tip))), comb)

    def worth(comb: _Comb) -> float:
        """Marks are outermost, and regular: they have few lines that bound no card."""
        covered = sum(end - start for start, end in comb.spans)
        return covered * math.pow(min(1.0, 2 * len(comb.spans) / len(comb.lines)), 0.25)

    best = sorted(combs.values(), key=worth, reverse=True)
    outermost = sorted(combs.values(), key=lambda comb: median(line.start for line in comb.lines))
    return list({id(comb): comb for comb in (*best[:_MAX_COMBS], *outermost[:4], *outermost[-4:])}.values())


def _spans(places: Sequence[float]) -> list[Interval]:
    """The spaces between neighbours that are of the one width which covers the most."""
    spaces = [(a, b) for a, b in pairwise(map(fmean, clusters(places, ALIKE))) if b - a >= SMALLEST]
    if not spaces:
        return []
    widths = max(clusters((b - a for a, b in spaces), 1.5 * ALIKE), key=sum)
    half = fmean(widths) / 2
    return [((a + b) / 2 - half, (a + b) / 2 + half) for a, b in spaces if b - a in widths]
