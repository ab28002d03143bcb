"""Fits batches onto few sheets. Each goes down in regular blocks, largest first, and smaller ones take the gaps."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from typing import NamedTuple

from cutsheet.geometry import Point, Rect, bounds, rotate
from cutsheet.impose.nesting import Spot
from cutsheet.impose.printable_area import PrintableArea, common
from cutsheet.impose.step_repeat import SLACK, Batch, arrange

_FEW = 24
_SMALLEST_HOLE = 10.0  # the side of a square worth using inside a ring


class Block(NamedTuple):
    batch: Batch
    spots: tuple[Spot, ...]
    origin: Point

    @property
    def box(self) -> Rect:
        x, y, width, height = bounds(corner for spot in self.spots for corner in spot.box.corners)
        return Rect(self.origin[0] + x, self.origin[1] + y, width, height)


@dataclass(frozen=True, eq=False)
class Bin:
    """A sheet being filled. Sheets that are alike are one object, so that work on them is done once."""

    area: PrintableArea
    blocks: tuple[Block, ...]
    free: tuple[Rect, ...]  # the largest rectangles without ink; they overlap each other

    @cached_property
    def spare(self) -> float:
        """The side of the largest free square."""
        return max((min(common(free, self.area.cuts)[2:]) for free in self.free), default=0.0)


class Tactic(NamedTuple):
    eager: bool = False  # fill every gap, not only where that saves this batch a sheet
    turned: bool = False  # prefer pieces on their sides
    labelled: bool = True  # keep a band for the label where the first batch on a sheet leaves one


# From the tidiest sheets to the fullest.
TACTICS = tuple(
    Tactic(eager, turned, labelled) for labelled in (True, False) for eager in (False, True) for turned in (False, True)
)


def first_block(batch: Batch, area: PrintableArea, tactic: Tactic = TACTICS[0]) -> tuple[PrintableArea, Block]:
    """As much of a batch as an empty sheet holds, and the area used. That leaves a band for the label if it can."""
    most = _block(batch, batch.usable(area.cuts, area.ink), batch.count, tactic)
    for banded in area.banded() if tactic.labelled else ():
        block = _block(batch, batch.usable(banded.cuts, banded.ink), batch.count, tactic)
        if len(block.spots) >= len(most.spots):
            return banded, block
    return area, most


def pack(batches: Sequence[Batch], area: PrintableArea, tactic: Tactic) -> list[Bin]:
    """Every batch must fit the area."""
    bins: list[Bin] = []
    for batch in sorted(batches, key=lambda b: -b.dieline.footprint.width * b.dieline.footprint.height):
        own_area, full = first_block(batch, area, tactic)
        filled, placed = _fill_gaps(bins, batch, batch.count, tactic)
        if not tactic.eager and placed:
            needed = max(0, batch.count - math.ceil((batch.count - placed) / len(full.spots)) * len(full.spots))
            if needed < placed:
                filled, placed = _fill_gaps(bins, batch, needed, tactic)
        sheets, rest = divmod(batch.count - placed, len(full.spots))
        empty = Bin(own_area, (), (own_area.ink,))
        bins = filled + ([_added(empty, full)] * sheets if sheets else [])
        if rest:
            bins.append(_added(empty, full._replace(spots=full.spots[:rest])))
    return bins


def _block(batch: Batch, space: Rect, most: int, tactic: Tactic) -> Block:
    return Block(batch, arrange(batch, space.width, space.height, most, tactic.turned), (space.x, space.y))


def _fill_gaps(bins: Sequence[Bin], batch: Batch, most: int, tactic: Tactic) -> tuple[list[Bin], int]:
    """The sheets with up to `most` more pieces in their gaps, and how many that came to."""
    filled, left = list(bins), most
    least = min(batch.dieline.footprint[2:]) - SLACK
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
    least = min(batch.dieline.footprint[2:])
    gaps = [batch.usable(sheet.area.cuts, free) for free in sheet.free if min(free[2:]) > least]
    blocks = (_block(batch, gap, most, tactic) for gap in sorted(gaps, key=lambda gap: gap.width * gap.height))
    return max((block for block in blocks if block.spots), key=lambda block: len(block.spots), default=None)


def _added(sheet: Bin, block: Block) -> Bin:
    free = sheet.free
    for taken in _inked(block):
        pieces = list(dict.fromkeys(rest for rect in free for rest in _around(rect, taken)))
        pieces = [rect for rect in pieces if min(common(rect, sheet.area.cuts)[2:]) > 1]
        free = tuple(rect for rect in pieces if not any(o is not rect and o.contains(rect, 0) for o in pieces))
    return replace(sheet, blocks=(*sheet.blocks, block), free=(*free, *_holes(block)))


def _inked(block: Block) -> Iterator[Rect]:
    """Rectangles that cover a block and its bleed: its last row, and all the rest. A few nets are covered singly."""
    (left, top), spots = block.origin, block.spots
    if block.batch.nested and len(spots) <= _FEW:
        groups = [[spot] for spot in spots]
    else:
        groups = [list(group) for _, group in groupby(spots, lambda spot: spot.box.y == spots[-1].box.y)]
    for group in groups:
        x, y, width, height = bounds(p for s in group for p in (s.box[:2], (s.box.right, s.box.bottom)))
        yield Rect(left + x, top + y, width, height).grown(block.batch.clearance)


def _holes(block: Block) -> Iterator[Rect]:
    """Room for other pieces inside the block's holes."""
    dieline, (left, top) = block.batch.dieline, block.origin
    boxes = () if dieline.window else dieline.outline.hole_boxes(block.batch.clearance)
    for box, spot in product([box for box in boxes if min(box[2:]) > _SMALLEST_HOLE], block.spots):
        # Measured from the piece's centre, so that equal holes stay exactly equal and are filled in order.
        off_center = [round(own - whole, 9) for own, whole in zip(box.center, dieline.box.center, strict=True)]
        right, down = rotate(spot.turn).apply((off_center[0], off_center[1]))
        footprint = spot.box._replace(x=left + spot.box.x + right, y=top + spot.box.y + down)
        yield footprint.centered(*(box[:1:-1] if spot.turn % 180 else box[2:]))


def _around(free: Rect, taken: Rect) -> list[Rect]:
    if min(common(free, taken)[2:]) <= SLACK:
        return [free]
    return [
        Rect(free.x, free.y, free.width, taken.y - free.y),
        Rect(free.x, free.y, taken.x - free.x, free.height),
        Rect(taken.right, free.y, free.right - taken.right, free.height),
        Rect(free.x, taken.bottom, free.width, free.bottom - taken.bottom),
    ]
