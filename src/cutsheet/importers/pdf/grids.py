"""Places for cards on a page, and the proposals that its marks, lines and boxes give."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from itertools import pairwise, product
from statistics import fmean, median
from typing import NamedTuple

from cutsheet.core.geometry import Interval, Point, Rect, enclosing
from cutsheet.core.grouping import group_by
from cutsheet.definition.sizes import TRIMS, match_size
from cutsheet.importers.pdf.sketch import SMALLEST, Box, Sketch, StraightLine, clusters

CARD_SIZES = {name: trim for name, trim in TRIMS.items() if max(trim) < 145}
LARGEST = (155.0, 220.0)  # of a card
CARD_PAGE = (130.0, 185.0)  # a page that is no larger is likely to be one card
UNEVEN = 0.16  # of their size, by which cards that were drawn by hand may differ
_ALIKE = 0.6  # lengths that differ by no more are taken for one
_MAX_COMBS = 12  # tried in each direction
_MAX_CELLS = 600
_MAX_SIZES = 60  # of box on one page, from the largest
_CORNER = 5.0  # by so much a rounded card's side stops short


class Evidence(Enum):
    """What the cards were found by, in the words of the summary."""

    KEYS = "the keys given"
    TRIM = "trim boxes"
    PAGE = "the size of the pages"
    MARKS = "crop marks"
    OUTLINES = "outlines"
    PICTURES = "their pictures"
    EDGES = "edges"
    OTHER_PAGES = "the other pages"
    PARTS = "equal parts"
    SPACING = "their spacing"


STATED = (Evidence.KEYS, Evidence.TRIM, Evidence.MARKS)  # the file or the user says where to cut


@dataclass(frozen=True)
class Grid:
    """The places for cards on one page. Some may be empty."""

    cells: tuple[Rect, ...]
    evidence: Evidence
    radius: float = 0.0  # of their corners
    from_pixels: bool = False
    shape: str = "rect"

    @cached_property
    def size(self) -> Point:
        """The middle one, shorter side first."""
        return median(min(cell[2:]) for cell in self.cells), median(max(cell[2:]) for cell in self.cells)

    @cached_property
    def counts(self) -> tuple[int, int]:
        """Columns and rows."""
        xs, ys = zip(*(cell.center for cell in self.cells), strict=True)
        return len(clusters(xs, 0.6 * self.size[0])), len(clusters(ys, 0.6 * self.size[0]))

    @cached_property
    def is_even(self) -> bool:
        return all(same_size(cell[2:], self.size, 1.0) for cell in self.cells)

    @cached_property
    def pitch(self) -> Point:
        """From the first card to the next, across and down. With no next, the card's own side."""
        first = self.cells[0]
        steps = [[abs(cell[axis] - first[axis]) for cell in self.cells] for axis in (0, 1)]
        across, down = (
            min((step for step in each if step > side / 2), default=side)
            for each, side in zip(steps, first[2:], strict=True)
        )
        return across, down

    @property
    def gap(self) -> Point:
        return self.pitch[0] - self.cells[0].width, self.pitch[1] - self.cells[0].height

    @property
    def extent(self) -> Rect:
        return enclosing(self.cells)

    def agrees(self, other: Grid) -> bool:
        """Whether their cards are of one size, as nearly as can be told."""
        if self.is_even and other.is_even:
            return same_size(self.size, other.size, 1.0)
        return near_size(self.size, other.size)

    def describe(self) -> str:
        """How many places it has."""
        if len(self.cells) == 1:
            return "one"
        return "{} x {}".format(*self.counts) if math.prod(self.counts) == len(self.cells) else str(len(self.cells))

    def resized(self, size: Point) -> Grid:
        """Each cell about its middle, and still the same way up."""
        short, long = size
        cells = (c.centered(short, long) if c.width <= c.height else c.centered(long, short) for c in self.cells)
        return replace(self, cells=tuple(cells), radius=self.radius if same_size(size, self.size) else 0.0)

    def tidied(self) -> Grid:
        """Pixels are not exact, and an outline may run beside the cut. So a size that is nearly a usual one, or nearly
        square, is taken to be so."""
        short, long = self.size
        if not (self.is_even and (self.from_pixels or self.evidence is Evidence.OUTLINES)):
            return self
        if name := size_name(self.size, 0.25 if self.from_pixels else 0.4):
            return self.resized(CARD_SIZES[name])
        return self.resized(((short + long) / 2,) * 2) if long - short < 0.4 else self


def size_name(size: Point, tolerance: float = 0.8) -> str:
    """The nearest usual size of card, for a cut that was measured to within `tolerance`."""
    match = match_size(size, CARD_SIZES, bleeds=[0.0], within=tolerance)
    return match.name if match else ""


def within(size: Point, limit: Point) -> bool:
    return min(size) <= limit[0] and max(size) <= limit[1]


def is_oversize(page: Point) -> bool:
    """Larger than A3, as a picture of a sheet is when it was saved with no resolution."""
    return max(page) > 440


def near_size(one: Point, other: Point) -> bool:
    return all(abs(a - b) <= UNEVEN * b for a, b in zip(sorted(one), sorted(other), strict=True))


def same_size(one: Point, other: Point, tolerance: float = _ALIKE) -> bool:
    return all(abs(a - b) <= tolerance for a, b in zip(sorted(one), sorted(other), strict=True))


def overlap(one: Rect, other: Rect, by: float = _ALIKE) -> bool:
    return one.grown(-by).overlaps(other.grown(-by))


def spans(start: float, count: int, size: float, gap: float = 0.0) -> list[Interval]:
    return [(start + n * (size + gap), start + n * (size + gap) + size) for n in range(count)]


def crossed(across: Sequence[Interval], down: Sequence[Interval], evidence: Evidence) -> Grid:
    cells = (Rect(left, top, right - left, bottom - top) for (top, bottom), (left, right) in product(down, across))
    return Grid(tuple(cells), evidence)


def from_boxes(boxes: Sequence[Box]) -> Iterator[Grid]:
    """One grid for each size of box, whichever way up they lie, and one for each run of sizes that are nearly alike."""
    distinct = {(*(round(side, 2) for side in box.rect), box.is_outline): box for box in boxes}.values()
    firsts = [
        {length: near[0] for near in clusters((pick(box.rect[2:]) for box in distinct), _ALIKE) for length in near}
        for pick in (min, max)
    ]
    by_size = group_by(distinct, lambda b: (firsts[0][min(b.rect[2:])], firsts[1][max(b.rect[2:])], b.is_rectangle))
    # A fill is the card's true size, where an outline may be drawn just inside or outside it.
    groups = [
        sorted(alike, key=lambda box: (box.is_outline, round(box.rect.width + box.rect.height, 1) * box.is_outline))
        for (short, _, _), alike in sorted(by_size.items(), reverse=True)[:_MAX_SIZES]
        if short >= SMALLEST
    ]
    grids = [grid.resized(_shared_size(grid)) for grid in map(_apart, groups)]
    yield from grids
    taken: set[int] = set()
    for index, grid in enumerate(grids):
        near = [n for n, other in enumerate(grids) if n not in taken and near_size(other.size, grid.size)]
        if index not in taken and len(near) > 1:
            taken.update(near)
            uneven = _apart([box for n in near for box in groups[n]])
            if len(uneven.cells) > max(len(grids[n].cells) for n in near):
                yield uneven


def _shared_size(grid: Grid) -> Point:
    """Thick borders may overlap, and then neighbours share them."""
    return (min(grid.pitch), max(grid.pitch)) if -1.3 < min(grid.gap) <= max(grid.gap) < -0.3 else grid.size


def _apart(boxes: Sequence[Box]) -> Grid:
    """Each that lies clear of those before it. The boxes round shapes may overlap where the shapes do not."""
    kept: list[Box] = []
    for box in boxes[: 2 * _MAX_CELLS]:
        slack = _ALIKE if box.is_rectangle else min(box.rect[2:]) / 5
        if not any(overlap(box.rect, other.rect, slack) for other in kept):
            kept.append(box)
    evidence = Evidence.OUTLINES if any(box.is_outline for box in boxes) else Evidence.EDGES
    if evidence is Evidence.EDGES and all(box.is_picture for box in kept):
        evidence = Evidence.PICTURES
    shape = "rect" if kept[0].is_rectangle else ""
    return Grid(tuple(box.rect for box in kept), evidence, max(box.radius for box in boxes), shape=shape)


def folded(grid: Grid, sketch: Sketch) -> Grid | None:
    """The halves of its cells, if a line that sticks out past them runs through their middles, as a fold's does."""
    cell, block = grid.cells[0], grid.extent
    for axis, lines in enumerate((sketch.upright, sketch.level)):
        is_folded = any(abs(line.at - block.center[axis]) < 0.5 and line.start < block[1 - axis] - 1 for line in lines)
        if is_folded and grid.counts[axis] == 1 and grid.shape == "rect" and not size_name(cell[2:]):
            halves = [(c.width / 2, c.height) if axis == 0 else (c.width, c.height / 2) for c in grid.cells]
            cells = [
                Rect(x, y, *half)
                for c, half in zip(grid.cells, halves, strict=True)
                for x, y in ((c.x, c.y), (c.right - half[0], c.bottom - half[1]))
            ]
            return replace(grid, cells=tuple(cells), radius=0.0)
    return None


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
        {tip: near[0] for near in clusters(tips, 2 * _ALIKE) for tip in near}
        for tips in ([line.start for line in lines], [line.end for line in lines])
    )
    groups: dict[object, list[StraightLine]] = defaultdict(list)
    for line in lines:
        start, end = starts[line.start], ends[line.end]
        for key in ((start, None), (None, end), (start, end)):
            groups[key, line.is_side].append(line)
    combs: dict[object, _Comb] = {}
    for group in groups.values():
        for spans in _spans([line.at for line in group]):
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


def _spans(places: Sequence[float]) -> Iterator[list[Interval]]:
    """The spaces between neighbours that are of the one width which covers the most, then those near it too, and
    then those of a table whose rows have grown to fit."""
    spaces = [(a, b) for a, b in pairwise(map(fmean, clusters(places, _ALIKE))) if b - a >= SMALLEST]
    if not spaces:
        return
    widths = max(clusters((b - a for a, b in spaces), 1.5 * _ALIKE), key=sum)
    half = fmean(widths) / 2
    yield [((a + b) / 2 - half, (a + b) / 2 + half) for a, b in spaces if b - a in widths]
    if len(near := [(a, b) for a, b in spaces if abs(b - a - 2 * half) <= UNEVEN * 2 * half]) > len(widths):
        yield near
    if len(wide := [(a, b) for a, b in spaces if 0.4 < (b - a) / (2 * half) < 2.5]) > len(near):
        yield wide
