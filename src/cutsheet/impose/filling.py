"""Cutouts to filled sheets, for one stock and one printable area."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice

from cutsheet.core.geometry import Point
from cutsheet.core.grouping import group_by
from cutsheet.core.outline import Packing
from cutsheet.impose.blocks import Batch, Block, first_block, slots, with_widest_bleed
from cutsheet.impose.cutouts import least_batch
from cutsheet.impose.cuts import Island, divided, find_cuts
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.easy import SheetContents, pack_easy
from cutsheet.impose.forme import Forme
from cutsheet.impose.imposition import Cutout, Filled
from cutsheet.impose.lots import Assortment, sorted_into_runs
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.printable_area import (
    PrintableArea,
)
from cutsheet.impose.tight import Bin, Tactic, fewest_sheets, with_most_bleed

_FURTHEST_SHIFT = 15.0  # a part-filled sheet is not centred, so that its offcut is large enough to use
_ENDLESS = 1_000_000  # more pieces than any sheet holds


def _least(fillings: Iterable["SheetFiller"]) -> int:
    return sum(filling.fewest for filling in fillings)


class SheetFiller:
    """Fills the sheets of one stock and one printable area, in the way that the options ask for.

    `cutouts` all fit the area, and each stands for all of its copies.
    """

    def __init__(self, cutouts: Sequence[Cutout], area: PrintableArea, options: PrintOptions) -> None:
        self._cutouts, self._area, self._options = cutouts, area, options
        self._automatic = options.bleed is None
        self.spent = 0  # by `sheets`, beyond the fewest, if it has kept decks apart
        self._queues: dict[Dieline, list[Cutout]] = defaultdict(list)
        for cutout in cutouts:
            self._queues[cutout.dieline] += [cutout] * cutout.piece.count
        self._batches = [least_batch(one, len(queue) * options.copies, options) for one, queue in self._queues.items()]

    @cached_property
    def _tightest(self) -> tuple[Tactic, list[Bin]]:
        return fewest_sheets(self._batches, self._area)

    @property
    def fewest(self) -> int:
        """How many sheets tight packing takes."""
        return len(self._tightest[1])

    def sheets(self, allowance: int) -> list[Filled]:
        """Easy packing may take `allowance` more than the fewest."""
        if self._options.slots == "fixed":
            return [sheet for batch in self._batches for sheet in self._fixed(batch)]
        if self._options.pack != "easy":
            return self._with_formes(self._tight())
        if all(cutout.part for cutout in self._cutouts):
            allowance = 0  # the parts of a box or a board are no easier to cut out for lying on more sheets
        *decks, rest = groups = self._decks_apart(allowance)
        spare = max(0, self.fewest + allowance - _least(groups)) if decks else allowance
        loads = [deck._easy(0) or deck._tight() for deck in decks]
        loads.append(rest._easy(spare) or (rest._easy(allowance) if spare < allowance else None) or rest._tight())
        self.spent = max(0, sum(map(len, loads)) - self.fewest) if decks else 0
        return [sheet for group, own in zip(groups, loads, strict=True) for sheet in group._with_formes(own)]

    def _decks_apart(self, allowance: int) -> list["SheetFiller"]:
        """Each deck of more than a sheet, and last the rest. Where that would take more than the allowance, cards of
        one size share their sheets, as those are cut alike. They never lie among other pieces."""
        components = group_by(self._cutouts, lambda cutout: cutout.piece.component)
        if len(components) == 1:
            return [self]
        cards = {name: some for name, some in components.items() if some[0].piece.kind.held_in_hand}
        single = replace(self._options, copies=1) if self._options.copies > 1 else self._options
        large = {name for name, some in cards.items() if SheetFiller(some, self._area, single).fewest > 1}
        if not large:
            return [self]
        sizes = {cutout.dieline for name in large for cutout in cards[name]}
        own = self._divided(lambda cutout: cutout.piece.component if cutout.piece.component in large else None)
        pooled = self._divided(lambda c: c.dieline if c.piece.component in cards and c.dieline in sizes else None)
        return own if _least(own) <= _least(pooled) + allowance else pooled

    def _divided(self, deck_of: Callable[[Cutout], object]) -> list["SheetFiller"]:
        """The cutouts of no deck come last."""
        groups = group_by(self._cutouts, deck_of)
        order = sorted(groups, key=lambda deck: deck is None)
        return [SheetFiller(groups[deck], self._area, self._options) for deck in order]

    def _easy(self, allowance: int) -> list[SheetContents] | None:
        def affordable(count: int) -> bool:
            return count - allowance <= least or count - allowance <= self.fewest

        # A bound that often spares the work of packing tightly, only to count the sheets.
        covered = sum(b.count * b.footprint_area for b in self._batches if b.dieline.outline.rectangular)
        least = max(1, math.ceil(covered / (self._area.cuts.width * self._area.cuts.height) - 1e-6))
        return pack_easy(
            sorted_into_runs(self._cutouts, self._area, self._options), self._area, affordable, self._automatic
        )

    def _tight(self) -> list[SheetContents]:
        tactic, bins = self._tightest
        bins = with_most_bleed(self._batches, self._area, tactic, bins) if self._automatic else bins
        queues = {dieline: iter(queue * self._options.copies) for dieline, queue in self._queues.items()}

        def taken(blocks: Sequence[Block]) -> list[Cutout]:
            return [cutout for block in blocks for cutout in islice(queues[block.batch.dieline], len(block.spots))]

        # A batch fills its own sheets before the gaps in others, so that it comes off the printer in order.
        firsts = [taken(one.blocks[:1]) for one in bins]
        loads = [
            SheetContents(b.area, b.blocks, (*own, *taken(b.blocks[1:]))) for b, own in zip(bins, firsts, strict=True)
        ]
        return min(loads, self._nested_together() or loads, key=len)

    def _nested_together(self) -> list[SheetContents] | None:
        """Tight packing nests only like with like, so an assortment of shapes may take fewer sheets in blocks."""
        if sum(batch.packing is Packing.NESTED for batch in self._batches) < 2:
            return None
        runs = sorted_into_runs(self._cutouts, self._area, self._options)
        if not any(isinstance(run, Assortment) for run in runs):
            return None
        return pack_easy(runs, self._area, lambda count: count < self.fewest, self._automatic)

    def _fixed(self, batch: Batch) -> Iterator[Filled]:
        """The places and the bleed are those of a full sheet, however few the pieces."""
        endless = replace(batch, count=_ENDLESS)
        area, full = first_block(with_widest_bleed(endless, self._area) if self._automatic else endless, self._area)
        shift, size = self._centring(area, [full]), len(full.spots)
        forme = cache(lambda count: self._forme([full._replace(spots=full.spots[:count])], shift))
        queue = self._queues[batch.dieline] * self._options.copies
        if self._options.pack == "easy":
            queue.sort(key=lambda cutout: cutout.back is None)
        for start in range(0, len(queue), size):
            yield forme(min(size, len(queue) - start)), tuple(queue[start : start + size])

    def _with_formes(self, loads: Sequence[SheetContents]) -> list[Filled]:
        formes: dict[int, Forme] = {}  # by the identity of their blocks, which sheets that lie alike have in common
        shifts: dict[object, Point] = {}
        for area, blocks, _ in sorted(loads, key=lambda load: -len(load.cutouts)):
            if id(blocks) not in formes:
                shift = self._centring(area, blocks)
                if len(blocks) == 1:  # a batch's last sheet lines up with its full ones, to be cut in one stack
                    shift = shifts.setdefault((blocks[0].batch, blocks[0].spots[0], area), shift)
                formes[id(blocks)] = self._forme(blocks, shift)
        return [(formes[id(load.blocks)], load.cutouts) for load in loads]

    def _forme(self, blocks: Sequence[Block], shift: Point) -> Forme:
        area, paper = self._area, self._options.paper.box
        blocks = [block._replace(origin=(block.origin[0] + shift[0], block.origin[1] + shift[1])) for block in blocks]
        islands = [Island(block.box.grown(block.batch.divider_clearance), slots(*block)) for block in blocks]
        placed = tuple(slot for island in islands for slot in island.slots)
        cutting = divided(islands, paper) if self._options.pack == "easy" else find_cuts(placed, paper)
        return Forme(placed, area.page, area.cuts, area.reflection, area.fold, cutting, self._options.marking)

    def _centring(self, own: PrintableArea, blocks: Sequence[Block]) -> Point:
        """How far to move everything right and down to centre it, without entering the label's band."""
        right = down = _FURTHEST_SHIFT
        for block in blocks:
            box = block.box
            whole, banded = (block.batch.usable(area.cuts, area.ink) for area in (self._area, own))
            right = min(right, (whole.right - box.right) / 2, banded.right - box.right)
            down = min(down, (whole.bottom - box.bottom) / 2, banded.bottom - box.bottom)
        return right, down
