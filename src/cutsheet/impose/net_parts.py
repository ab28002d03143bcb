"""The parts of a box's net that is too large for the paper.

A net is cut into strips, and each strip into parts at joins of its own. Strips are lettered, and their parts numbered.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import chain, pairwise, product
from operator import itemgetter
from typing import NamedTuple, get_args

from cutsheet.core.geometry import IDENTITY, Interval, Rect
from cutsheet.core.piece import Piece
from cutsheet.impose.blocks import Batch
from cutsheet.impose.dieline import CAPTION, Dieline, extent, straight_lines, stretches
from cutsheet.impose.imposition import OVERLAP, Neighbours, Part
from cutsheet.impose.lattice import SLACK
from cutsheet.impose.net_joins import LEAST_PART, Aim, Blank, transposed
from cutsheet.impose.printable_area import PrintableArea
from cutsheet.impose.seams import TEXT, SeamObstacle, obstacles_in
from cutsheet.impose.tight import fewest_sheets

_MORE_PARTS = 1.5  # times the fewest parts: no sheet that is saved is worth more gluing than that
_MOST_PACKED = 2000  # parts in all the ways that are tried on sheets
_TITLE = 10**4 * TEXT  # the harm of a join through it
_LIKE_TITLE = 0.75  # of the largest type
_SMALLEST_TITLE = 7.0
_TACTICS: list[tuple[Aim, bool]] = list(product(get_args(Aim), (True, False)))


class _Strip(NamedTuple):
    """It lies level, and is cut into parts from left to right."""

    joins: tuple[float, ...]
    windows: tuple[Rect, ...]
    harm: int  # that its joins do

    @classmethod
    def cut(cls, blank: Blank, joins: tuple[float, ...]) -> "_Strip":
        windows = []
        for start, end in pairwise(joins):
            end = min(end + OVERLAP, joins[-1])
            top, bottom = extent(blank.transposed.corners, start, end) or (0.0, 0.0)
            windows.append(Rect(start, top, end - start, bottom - top))
        return cls(joins, tuple(windows), sum(map(blank.axis.harm, joins[1:-1])))


@dataclass(frozen=True)
class _Way:
    """One way to split a net. `joins` part the strips, which lie side by side in `blank`."""

    whole: Dieline
    blank: Blank
    is_transposed: bool
    joins: tuple[float, ...]
    strips: tuple[_Strip, ...]

    @cached_property
    def parts(self) -> list[tuple[Part, Dieline]]:
        found = []
        for letter, strip in enumerate(self.strips):
            for number, window in enumerate(strip.windows):
                before, after = (self._across(letter, number, step) for step in (-1, 1))
                last, next_ = (_labels(letter, [number + step], len(strip.joins) - 1) for step in (-1, 1))
                # A part has one caption, beside the edge that is laid first.
                laid = bool(before and not last), bool(last)
                if self.is_transposed:
                    around, laid = Neighbours(last, before, next_, after), laid[::-1]
                else:
                    around, window = Neighbours(before, last, after, next_), transposed(window)
                part = Part(letter, number, len(self.strips), len(strip.joins) - 1, window, around)
                slits = stretches(self.whole.slits, window)
                found.append((part, replace(self.whole, window=window, slits=slits, captioned=laid)))
        return found

    def _across(self, letter: int, number: int, step: int) -> tuple[str, ...]:
        """The parts of the strip before, or of the one after, that a part meets."""
        if not 0 <= letter + step < len(self.strips):
            return ()
        own, others = self.strips[letter].joins[number : number + 2], self.strips[letter + step].joins
        top, bottom = self.blank.crossings(self.joins[letter + max(step, 0)])
        met = [n for n, other in enumerate(pairwise(others)) if _overlap((own[0], own[1]), other, (top, bottom))]
        return _labels(letter + step, met, len(others) - 1)

    @cached_property
    def sizes(self) -> list[list[float]]:
        """The shorter and the longer side of each part."""
        return [sorted(window[2:]) for strip in self.strips for window in strip.windows]

    @cached_property
    def harm(self) -> int:
        return sum(map(self.blank.axis.harm, self.joins[1:-1])) + sum(strip.harm for strip in self.strips)


class _Rank(NamedTuple):
    """Less is better."""

    slivers: int
    sheets: int  # and one more if a join crosses the title, as it is worth a sheet to keep that whole
    harm: int
    parts: int
    is_bare: bool  # whether it leaves no band for the sheets' labels
    smallness: int  # of the smallest part


def _overlap(*spans: Interval) -> bool:
    return min(high for _, high in spans) - max(low for low, _ in spans) > 0.01


def _labels(letter: int, numbers: Sequence[int], count: int) -> tuple[str, ...]:
    return tuple(Part(letter, number, 0, 0, Rect(0, 0, 0, 0)).label for number in numbers if 0 <= number < count)


def net_parts(piece: Piece, batch: Batch, area: PrintableArea) -> list[tuple[Part, Dieline]]:
    """The parts of a batch's net, in the way that takes the fewest sheets, and of those the way that does least harm
    to its text and pictures. There are none if the folds leave no way."""
    obstacles = list(obstacles_in(piece.front, IDENTITY))
    if "front" in piece.named_faces:  # the largest type on a lid is its title
        largest = max((min(box[2:]) for box, harm in obstacles if harm == TEXT), default=0.0)
        least = max(_LIKE_TITLE * largest, _SMALLEST_TITLE)
        is_title = [harm == TEXT and min(box[2:]) > least for box, harm in obstacles]
        obstacles = [each._replace(harm=_TITLE) if big else each for each, big in zip(obstacles, is_title, strict=True)]
    return _best_parts(batch, tuple(obstacles), area)


@lru_cache(maxsize=64)
def _best_parts(batch: Batch, obstacles: tuple[SeamObstacle, ...], area: PrintableArea) -> list[tuple[Part, Dieline]]:
    whole = batch.dieline
    blank = Blank(whole.outline.corners, tuple(straight_lines(whole.folds + whole.slits)), obstacles)
    sample = replace(batch, dieline=replace(whole, window=whole.outline.box()))
    gap, room = 2 * sample.clearance, sample.usable(area.cuts, area.ink)
    hopes = []
    for choice in (area.banded()[0], area):
        short, long = sorted(sample.usable(choice.cuts, choice.ink)[2:])
        for way in _ways(whole, blank, short, long, gap):
            narrow = [side for side, _ in way.sizes]
            slivers, sheets = sum(side < LEAST_PART for side in narrow), _least_sheets(way, batch.count, room, gap)
            sheets += way.harm >= _TITLE
            hopes.append(
                (_Rank(slivers, sheets, way.harm // TEXT, len(narrow), choice is area, -round(min(narrow))), way)
            )
    if not hopes:
        return []
    most = _MORE_PARTS * min((hope.slivers, hope.parts) for hope, _ in hopes)[1] + 1
    tried: list[tuple[_Rank, _Way]] = []
    for hope, way in sorted((each for each in hopes if each[0].parts <= most), key=itemgetter(0)):
        if tried and (hope >= min(rank for rank, _ in tried) or sum(rank.parts for rank, _ in tried) > _MOST_PACKED):
            break
        _, bins = fewest_sheets([replace(batch, dieline=dieline) for _, dieline in way.parts], area)
        tried.append((hope._replace(sheets=len(bins) + (way.harm >= _TITLE)), way))
    return min(tried, key=itemgetter(0))[1].parts


def _ways(whole: Dieline, net: Blank, short: float, long: float, gap: float) -> Iterator[_Way]:
    """Strips and parts are tried as large as a sheet's sides, and as large as lie two to a side."""
    halves = (long - gap) / 2, (short - gap) / 2

    @cache
    def strips(blank: Blank, start: float, end: float) -> list[_Strip | None]:
        """One strip, as each tactic cuts it."""
        strip = blank.strip(start, end).transposed
        is_narrow = strip.box.height + (CAPTION if start > blank.box.x else 0.0) <= short + SLACK / 2
        rooms = [room if is_narrow else min(room, short) for room in (long, short, halves[0])]
        found = {room: [strip.joins(room, *tactic) for tactic in _TACTICS] for room in dict.fromkeys(rooms)}
        cut = {joins: _Strip.cut(strip, joins) for joins in set(chain(*found.values())) if joins}
        return [cut[joins] if joins else None for room in rooms for joins in found[room]]

    for blank in (net, net.transposed):
        divisions = (blank.joins(room, *tactic) for room in (long, short, *halves) for tactic in _TACTICS)
        for joins in dict.fromkeys(filter(None, divisions)):
            for cut in dict.fromkeys(zip(*(strips(blank, *span) for span in pairwise(joins)), strict=True)):
                if all(cut):
                    yield _Way(whole, blank, blank is not net, joins, cut)


def _least_sheets(way: _Way, copies: int, room: Rect, gap: float) -> int:
    """A bound from below, after Fekete and Schepers: a side that leaves too little of the sheet to use takes it all."""
    short, long = (side + gap for side in sorted(room[2:]))
    sizes = [(narrow + gap, wide + gap) for narrow, wide in way.sizes]
    least = min(narrow for narrow, _ in sizes)

    def share(side: float, whole: float) -> float:
        return math.inf if side > whole + 0.01 else 1.0 if whole - side < least else side / whole

    def covered(one: float, other: float) -> float:
        return min(share(one, short) * share(other, long), share(other, short) * share(one, long))

    alone = sum(
        narrow > short / 2 and wide > long / 2 and (narrow > long / 2 or wide > short) for narrow, wide in sizes
    )
    return max(copies * alone, math.ceil(copies * sum(covered(*size) for size in sizes) - 1e-6))
