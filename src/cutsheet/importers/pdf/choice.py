"""Ranks the readings of one page, and says whether the best is sure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Rect
from cutsheet.importers.pdf.check import PageReading, sample
from cutsheet.importers.pdf.frames import cuts
from cutsheet.importers.pdf.grids import (
    CARD_PAGE,
    LARGEST,
    STATED,
    Evidence,
    Grid,
    same_size,
    size_name,
    within,
)

_CLOSE = 0.7  # of worth, within which another reading is a rival


class PageVerdict(NamedTuple):
    best: PageReading
    worth: float
    rivals: list[PageReading]
    is_sure: bool


def judge(readings: Sequence[PageReading]) -> PageVerdict | None:
    """First which cards there are, and then where round them the cut runs."""
    if not readings:
        return None
    worths = [(worth_of(reading) - _doubt(reading, readings), reading) for reading in readings]
    worths.sort(key=lambda pair: -pair[0])
    worth, best = worths[0]
    same = [other for _, other in worths if _same_cards(other, best) and len(other.filled) == len(best.filled)]
    cut, *rivals = cuts(best, same)
    for other_worth, other in worths:
        is_close = other_worth > worth - _CLOSE and not (
            len(other.filled) < len(best.filled) and _outranks(best, other)
        )
        if is_close and not any(_same_cards(other, each) for each in (best, *rivals)):
            rivals.append(other)
    is_shown = any(each.is_shown for each in same) or _fills_evenly(cut, same)
    return PageVerdict(cut, worth, rivals, is_shown and not rivals and worth > 1.5 and within(cut.grid.size, LARGEST))


def _fills_evenly(reading: PageReading, same: Sequence[PageReading]) -> bool:
    """Whether these are equal parts of the page or of a picture, whose contents repeat at just that distance."""
    repeats = [other for other in same if other.grid.evidence is Evidence.SPACING and other.alike > 0.55]
    is_borne_out = any(same_size(other.grid.size, reading.grid.size, 1.0) for other in repeats)
    return reading.grid.evidence is Evidence.PARTS and len(reading.filled) > 3 and is_borne_out


def worth_of(reading: PageReading) -> float:
    """What speaks for it, less what speaks against. A plain sheet of cards comes to about 5."""
    against = 6 * reading.stray + 2 * reading.hollow + 40 * reading.crossed
    if reading.grid.evidence not in STATED:
        against += min(1.5, 15 * reading.spill)
    return _worth_of_cuts(reading) + _worth_of_size(reading.grid) + 2.5 * reading.alike - against


def _worth_of_cuts(reading: PageReading) -> float:
    grid = reading.grid
    if grid.evidence in STATED:
        return 3.0 if grid.from_pixels else 3.5
    if grid.evidence is Evidence.PAGE:
        return 2.0 if within(grid.size, CARD_PAGE) else 1.2
    if not grid.from_pixels:
        return reading.edged + (1.1 if grid.evidence is Evidence.OUTLINES else 1.0)
    return 1.8 * max(reading.edged, 0.7 * reading.inked) ** 2 - (0.2 if grid.evidence is Evidence.SPACING else 0.0)


def _worth_of_size(grid: Grid) -> float:
    short, long = grid.size
    if size_name(grid.size, 0.5):
        return 1.2 if grid.is_even else 0.9
    if not within(grid.size, LARGEST):
        return -3.5
    oddities = [long >= 135, long >= 1.9 * short, long > 3 * short, short < 25, not grid.is_even]
    return 0.6 - 0.3 * oddities.count(True)


def _doubt(reading: PageReading, others: Sequence[PageReading]) -> float:
    """What it loses if each of its cards is really several, or is a part of a card that the page draws."""

    def covers(other: PageReading) -> bool:
        return other.stray < reading.stray + 0.05 and other.spill < 0.04 and other.hollow < 0.5

    def divides(finer: PageReading) -> bool:
        is_apart = grid.from_pixels and finer.edged > 0.9 and min(finer.grid.gap) > 1.5
        least = max(0.35, (0.8 if reading.is_shown and not is_apart else 0.6) * reading.alike)
        is_alike = finer.alike > least or _outranks(finer, reading)
        is_plain = (finer.is_shown or not reading.is_shown) and not _is_part(finer, reading)
        return len(finer.filled) >= 1.5 * len(reading.filled) and covers(finer) and is_alike and is_plain

    grid = reading.grid
    if grid.evidence in STATED and size_name(grid.size):
        return 0.0
    if finer := [other for other in others if divides(other)]:
        if any(_outranks(other, reading) for other in finer):
            return 2.0
        is_set = grid.evidence is Evidence.OUTLINES and len(reading.filled) > 1
        is_apart = len(reading.filled) > 1 and reading.edged > 0.9 and max(grid.gap) > 3
        return (
            0.5
            if is_apart or (not grid.from_pixels and (is_set or max(len(other.filled) for other in finer) < 4))
            else 1.5
        )
    return 1.0 if any(covers(other) and _is_part(reading, other) for other in others) else 0.0


def _outranks(finer: PageReading, coarser: PageReading) -> bool:
    """Whether it is marked, or drawn at a usual size, where the other is not."""
    if finer.grid.from_pixels:
        return False
    is_usual = bool(size_name(finer.grid.size)) and not size_name(coarser.grid.size)
    is_marked = finer.grid.evidence in STATED and (coarser.grid.from_pixels or coarser.grid.evidence in STATED)
    return is_marked or (is_usual and (coarser.grid.from_pixels or coarser.grid.evidence is finer.grid.evidence))


def _is_part(finer: PageReading, coarser: PageReading) -> bool:
    """Whether it divides cards that each have a box of their own, by nothing but the look of the page."""
    is_drawn = not coarser.grid.from_pixels and within(coarser.grid.size, LARGEST)
    is_drawn = is_drawn and (len(coarser.filled) > 1 or len(finer.filled) < 4)
    return is_drawn and finer.grid.from_pixels and len(finer.filled) >= 1.5 * len(coarser.filled)


def _same_cards(one: PageReading, other: PageReading) -> bool:
    """Whether one's cards are those of the other, or some of them, though their cuts may lie further in or out."""
    fewer, more = sorted((one.filled, other.filled), key=len)

    def is_same(a: Rect, b: Rect) -> bool:
        shared = a.intersection(b)
        return shared is not None and math.prod(shared[2:]) > 0.56 * max(math.prod(a[2:]), math.prod(b[2:]))

    return all(any(is_same(cell, match) for match in more) for cell in sample(fewer, 8))
