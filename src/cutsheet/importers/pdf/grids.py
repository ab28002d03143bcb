"""Proposes cards that would explain a page's marks, lines and boxes, or would divide a block of them."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import pairwise, product
from statistics import fmean, median
from typing import NamedTuple

from cutsheet.core.geometry import Interval, Point, Rect, enclosing
from cutsheet.core.grouping import group_by
from cutsheet.importers.pdf.sketch import SMALLEST, Box, Sketch, StraightLine, clusters

_ALIKE = 0.6  # lengths that differ by no more are taken for one
_MAX_COMBS = 12  # tried in each direction
_MAX_CELLS = 600
_CORNER = 5.0  # by so much a rounded card's side stops short
_LONG = 15.0  # an edge of a card, and not of a letter
_NARROWEST = 20.0
_MOST_BLEED = 6.5
_MOST_LINES = 150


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
        return enclosing(self.cells)

    def resized(self, size: Point) -> Grid:
        """Each cell about its middle, and still the same way up."""
        short, long = size
        cells = (c.centered(short, long) if c.width <= c.height else c.centered(long, short) for c in self.cells)
        return Grid(tuple(cells), self.evidence, self.radius if same_size(size, self.size) else 0.0)


def same_size(one: Point, other: Point, tolerance: float = _ALIKE) -> bool:
    return all(abs(a - b) <= tolerance for a, b in zip(sorted(one), sorted(other), strict=True))


def overlap(one: Rect, other: Rect) -> bool:
    return one.grown(-_ALIKE).intersection(other.grown(-_ALIKE)) is not None


def crossed(across: Sequence[Interval], down: Sequence[Interval], evidence: Evidence) -> Grid:
    cells = (Rect(left, top, right - left, bottom - top) for (top, bottom), (left, right) in product(down, across))
    return Grid(tuple(cells), evidence)


def from_boxes(boxes: Sequence[Box]) -> Iterator[Grid]:
    """One grid for each size of box, whichever way up they lie."""
    distinct = {(*(round(side, 2) for side in box.rect), box.is_outline): box for box in boxes}.values()
    firsts = [
        {length: near[0] for near in clusters((pick(box.rect[2:]) for box in distinct), _ALIKE) for length in near}
        for pick in (min, max)
    ]
    by_size = group_by(distinct, lambda box: (firsts[0][min(box.rect[2:])], firsts[1][max(box.rect[2:])]))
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
    spaces = [(a, b) for a, b in pairwise(map(fmean, clusters(places, _ALIKE))) if b - a >= SMALLEST]
    if not spaces:
        return []
    widths = max(clusters((b - a for a, b in spaces), 1.5 * _ALIKE), key=sum)
    half = fmean(widths) / 2
    return [((a + b) / 2 - half, (a + b) / 2 + half) for a, b in spaces if b - a in widths]


def block_of(sketch: Sketch, page: Rect) -> Rect | None:
    """The box of the outermost long edges that meet others, which a rule under a heading does not."""
    upright, level = (
        [line for line in lines if line.length >= _LONG and 1.5 < line.at < limit - 1.5]
        for lines, limit in ((sketch.upright, page.width), (sketch.level, page.height))
    )

    def meeting(lines: list[StraightLine], others: list[StraightLine]) -> list[float]:
        def meets(line: StraightLine, other: StraightLine) -> bool:
            return other.start - 5 < line.at < other.end + 5 and line.start - 5 < other.at < line.end + 5

        return [line.at for line in lines if any(meets(line, other) for other in others)]

    xs, ys = meeting(upright, level), meeting(level, upright)
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs and ys else None


def divisions(block: Rect, sketch: Sketch) -> Iterator[Grid]:
    """The ways to divide it that its edges bear out. Cards that touch may have no line between them, but they
    repeat."""
    across = _ways(block.x, block.right, sketch.upright, block.y, block.bottom)
    down = _ways(block.y, block.bottom, sketch.level, block.x, block.right)
    return (crossed(xs, ys, Evidence.EDGES) for xs, ys in product(across, down))


def multiples(block: Rect, size: Point) -> Iterator[Grid]:
    """The block as cards of a known size that touch, if it is a whole number of them either way up."""
    for way in (size, size[::-1]):
        counts = [round(length / side) for length, side in zip(block[2:], way, strict=True)]
        whole = block.centered(counts[0] * way[0], counts[1] * way[1])
        if all(counts) and block.contains(whole, _ALIKE) and whole.contains(block, _ALIKE):
            yield crossed(spans(whole.x, counts[0], way[0]), spans(whole.y, counts[1], way[1]), Evidence.EDGES)


def spans(start: float, count: int, size: float, gap: float = 0.0) -> list[Interval]:
    return [(start + n * (size + gap), start + n * (size + gap) + size) for n in range(count)]


def _ways(low: float, high: float, lines: Sequence[StraightLine], start: float, end: float) -> list[list[Interval]]:
    whole = high - low
    profile = _Profile([line for line in lines if low - 1 < line.at < high + 1], start, end)
    pitches = profile.pitches(low + 1, high - 1)
    best = max(pitches.values(), default=0.0)
    ways = [spans(low, 1, whole)] * (whole >= _NARROWEST)
    for count in range(2, int(whole / _NARROWEST) + 1):
        is_cut = min(profile.at(low + n * whole / count) for n in range(1, count)) > 0.3 * (end - start)
        if is_cut or profile.repeats(whole / count, low + 1, high - 1) > max(0.5, 0.8 * best):
            ways.append(spans(low, count, whole / count))
    for pitch in sorted(pitch for pitch, score in pitches.items() if score > max(0.5, 0.8 * best))[:4]:
        count = int((whole + _ALIKE) / pitch)
        spare = whole - count * pitch
        if _ALIKE < spare <= 2 * _MOST_BLEED and count > 1:  # bleed round the block
            ways.append(spans(low + spare / 2, count, pitch))
        elif spare > pitch / 2:  # gaps between the cards
            ways.append(spans(low, count + 1, spare, pitch - spare))
    return ways


class _Profile:
    """How much edge there is at each place across a block."""

    def __init__(self, lines: Sequence[StraightLine], start: float, end: float) -> None:
        lengths: dict[float, float] = {}
        for line in lines:
            if (length := min(line.end, end) - max(line.start, start)) >= 4:
                lengths[line.at] = lengths.get(line.at, 0) + length
        merged = [
            (max(near, key=lengths.__getitem__), sum(map(lengths.__getitem__, near))) for near in clusters(lengths, 0.3)
        ]
        self._edges = sorted(sorted(merged, key=lambda edge: -edge[1])[:_MOST_LINES])
        self._places = [place for place, _ in self._edges]

    def at(self, place: float) -> float:
        near = self._edges[bisect_left(self._places, place - 0.3) : bisect_right(self._places, place + 0.3)]
        return sum(length for _, length in near)

    def repeats(self, pitch: float, low: float, high: float) -> float:
        """The share of the edges between `low` and `high` that come again that far on."""
        inner = [(place, length) for place, length in self._edges if low < place < high]
        firsts = [(place, length) for place, length in inner if place + pitch < high]
        total = sum(length for _, length in firsts) + sum(length for place, length in inner if place - pitch > low)
        return 2 * sum(min(length, self.at(place + pitch)) for place, length in firsts) / total if total else 0.0

    def pitches(self, low: float, high: float) -> dict[float, float]:
        """The distances between strong edges, and how well all edges repeat at each."""
        strong = [place for place, _ in sorted(self._edges, key=lambda edge: -edge[1])[:24] if low < place < high]
        apart = (b - a for a in strong for b in strong if b - a >= _NARROWEST)
        pitches = (pitch for pitch in map(fmean, clusters(apart, 0.3)) if pitch < 0.6 * (high - low))
        return {pitch: self.repeats(pitch, low, high) for pitch in pitches}
