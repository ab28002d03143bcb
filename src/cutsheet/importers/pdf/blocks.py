"""Proposes cards by dividing a block of them. Cards that touch may have no line between them, but they repeat."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean

from cutsheet.core.geometry import Interval, Point, Rect
from cutsheet.importers.pdf.grids import ALIKE, Evidence, Grid, crossed
from cutsheet.importers.pdf.sketch import Sketch, StraightLine, clusters

_LONG = 15.0  # an edge of a card, and not of a letter
_NARROWEST = 20.0
_MOST_BLEED = 6.5
_MOST_LINES = 150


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
    """The ways to divide it that its edges bear out."""
    across = _ways(block.x, block.right, sketch.upright, block.y, block.bottom)
    down = _ways(block.y, block.bottom, sketch.level, block.x, block.right)
    return (crossed(xs, ys, Evidence.EDGES) for xs, ys in product(across, down))


def multiples(block: Rect, size: Point) -> Iterator[Grid]:
    """The block as cards of a known size that touch, if it is a whole number of them either way up."""
    for way in (size, size[::-1]):
        counts = [round(length / side) for length, side in zip(block[2:], way, strict=True)]
        whole = block.centered(counts[0] * way[0], counts[1] * way[1])
        if all(counts) and block.contains(whole, ALIKE) and whole.contains(block, ALIKE):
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
        count = int((whole + ALIKE) / pitch)
        spare = whole - count * pitch
        if ALIKE < spare <= 2 * _MOST_BLEED and count > 1:  # bleed round the block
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
