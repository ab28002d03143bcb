"""`--pack tight`: fits batches onto the fewest sheets. Each goes down in regular blocks, largest first, and smaller
ones take the gaps."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import NamedTuple

from cutsheet.core.geometry import Rect
from cutsheet.impose.blocks import (
    Batch,
    Block,
    arrange,
    capacity,
    first_block,
    most_bleed,
    with_bleed,
    with_widest_bleed,
)
from cutsheet.impose.lattice import SLACK, Spot
from cutsheet.impose.printable_area import PrintableArea, overlap

_FEW = 24
_MANY = 16  # with more batches, a search for more bleed is slow, and is made only if it can find this much:
_WORTH_A_SEARCH = 1.75
_SLIVER = 1.0  # a gap this narrow is forgotten


@dataclass(frozen=True, eq=False)
class Bin:
    """A sheet being filled. Sheets that are alike are one object, so that work on them is done once."""

    area: PrintableArea
    blocks: tuple[Block, ...]
    free: tuple[Rect, ...]  # the largest rectangles without ink; they overlap each other

    @cached_property
    def rooms(self) -> list[tuple[float, float, Rect]]:
        """Each free rectangle, after the shorter and the longer side of the part of it that cuts may lie in."""
        cuts = self.area.cuts
        sizes = [(overlap(free, cuts), free) for free in self.free]
        return [(w, h, free) if w < h else (h, w, free) for (_, _, w, h), free in sizes]

    @cached_property
    def spare(self) -> float:
        """The side of the largest free square."""
        return max([short for short, _, _ in self.rooms], default=0.0)


class Tactic(NamedTuple):
    eager: bool = False  # fill every gap, not only where that saves this batch a sheet
    turned: bool = False  # prefer pieces on their sides
    labelled: bool = True  # keep a band for the label where the first batch on a sheet leaves one


# From the tidiest sheets to the fullest.
_TACTICS = tuple(
    Tactic(eager, turned, labelled) for labelled in (True, False) for eager in (False, True) for turned in (False, True)
)


def fewest_sheets(batches: Sequence[Batch], area: PrintableArea) -> tuple[Tactic, list[Bin]]:
    """Of the tactics that need the fewest sheets, the tidiest. Every batch must fit the area."""
    tactic, bins = _TACTICS[0], _pack(batches, area, _TACTICS[0])
    if len(batches) < 2 or len(bins) < 2:
        return tactic, bins
    for other in _TACTICS[1:]:
        if len(fuller := _pack(batches, area, other, len(bins) - 1)) < len(bins):
            tactic, bins = other, fuller
    return tactic, bins


def with_most_bleed(batches: Sequence[Batch], area: PrintableArea, tactic: Tactic, bins: list[Bin]) -> list[Bin]:
    """The `bins` that the tactic gave, packed again with the most bleed that needs no more sheets."""

    @cache
    def limit(batch: Batch) -> float:
        return with_widest_bleed(batch, area).bleed

    @cache
    def up_to(bleed: float) -> list[Bin]:
        return _pack([with_bleed(batch, min(bleed, limit(batch))) for batch in batches], area, tactic, len(bins))

    if len(batches) > _MANY and len(up_to(_WORTH_A_SEARCH)) > len(bins):
        return bins
    bled = up_to(most_bleed(lambda bleed: len(up_to(bleed)) <= len(bins)))
    return bled if len(bled) <= len(bins) else bins


def _pack(batches: Sequence[Batch], area: PrintableArea, tactic: Tactic, most: float = math.inf) -> list[Bin]:
    """It gives up as soon as it has more than `most` sheets."""
    bins: list[Bin] = []
    for batch in sorted(batches, key=lambda batch: -batch.footprint_area):
        filled, placed = _fill_gaps(bins, batch, batch.count, tactic)
        if placed < batch.count:
            own_area, full = first_block(batch, area, tactic.turned, tactic.labelled)
            if not tactic.eager and placed:
                needed = max(0, batch.count - math.ceil((batch.count - placed) / len(full.spots)) * len(full.spots))
                if needed < placed:
                    filled, placed = _fill_gaps(bins, batch, needed, tactic)
            sheets, rest = divmod(batch.count - placed, len(full.spots))
            empty = Bin(own_area, (), (own_area.ink,))
            filled += [_added(empty, full)] * sheets if sheets else []
            filled += [_added(empty, full._replace(spots=full.spots[:rest]))] if rest else []
        bins = filled
        if len(bins) > most:
            break
    return bins


def _fill_gaps(bins: Sequence[Bin], batch: Batch, most: int, tactic: Tactic) -> tuple[list[Bin], int]:
    """The sheets with up to `most` more pieces in their gaps, and how many that came to."""
    filled, left = list(bins), most
    least = batch.narrowest - SLACK
    order = [index for index, sheet in enumerate(bins) if sheet.spare >= least]
    if not tactic.eager:  # the emptiest first, which leaves full sheets their straight cuts
        order.sort(key=lambda index: -bins[index].spare)
    full: set[Bin] = set()
    for index in order:
        while left and filled[index] not in full:
            if block := _best_gap(filled[index], batch, left, tactic):
                filled[index] = _added(filled[index], block)
                left -= len(block.spots)
            else:
                full.add(filled[index])
    return filled, most - left


def _best_gap(sheet: Bin, batch: Batch, most: int, tactic: Tactic) -> Block | None:
    """The block that holds most, and of those the one in the smallest gap."""
    narrow, long = batch.narrowest - SLACK, max(batch.dieline.footprint[2:]) - SLACK
    inked = narrow + 2 * batch.clearance
    frees = [free for short, tall, free in sheet.rooms if short >= narrow and tall >= long and min(free[2:]) >= inked]
    best, held = None, 0
    for gap in sorted([batch.usable(sheet.area.cuts, free) for free in frees], key=lambda gap: gap.width * gap.height):
        if held < most and (holds := capacity(batch, gap.width, gap.height, most)) > held:
            best, held = gap, holds
    return best and Block(batch, arrange(batch, best.width, best.height, most, tactic.turned), (best.x, best.y))


def _added(sheet: Bin, block: Block) -> Bin:
    free = sheet.free
    for taken in _inked(block):
        free = _without(free, taken, sheet.area.cuts)
    return Bin(sheet.area, (*sheet.blocks, block), (*free, *block.holes()))


def _without(free: Sequence[Rect], taken: Rect, cuts: Rect) -> tuple[Rect, ...]:
    """Each rectangle that `taken` enters gives way to those round it, but for any that another holds."""
    left, top, right, bottom = taken.x, taken.y, taken.right, taken.bottom
    pieces: dict[Rect, bool] = {}  # and whether each is new
    for rect in free:
        x, y, width, height = rect
        if x + width - left <= SLACK or right - x <= SLACK or y + height - top <= SLACK or bottom - y <= SLACK:
            pieces[rect] = False
            continue
        for rest in (
            Rect(x, y, width, top - y),
            Rect(x, y, left - x, height),
            Rect(right, y, x + width - right, height),
            Rect(x, bottom, width, y + height - bottom),
        ):
            if rest.width > _SLIVER and rest.height > _SLIVER and min(overlap(rest, cuts)[2:]) > _SLIVER:
                pieces.setdefault(rest, True)
    sides = [(x, y, x + width, y + height) for x, y, width, height in pieces]

    def is_in_another(x0: float, y0: float, x1: float, y1: float) -> bool:
        return len([a for a, b, c, d in sides if a <= x0 and b <= y0 and c >= x1 and d >= y1]) > 1

    both = zip(pieces.items(), sides, strict=True)
    return tuple(rect for (rect, is_new), own in both if not (is_new and is_in_another(*own)))


def _inked(block: Block) -> Iterator[Rect]:
    """Rectangles that cover a block and its bleed: its last row, and all the rest. A few nets are covered singly."""
    spots = block.spots
    groups: list[tuple[Spot, ...]]
    if block.batch.nested and len(spots) <= _FEW:
        groups = [(spot,) for spot in spots]
    else:
        groups = [tuple(group) for _, group in groupby(spots, lambda spot: spot.box.y == spots[-1].box.y)]
    for group in groups:
        yield Block(block.batch, group, block.origin).box.grown(block.batch.clearance)
