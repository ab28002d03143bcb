"""`--pack easy`: spends a little paper to save work.

It tries a few ways to deal lots out onto sheets. Of those that are within the allowance of paper, it takes the one that
keeps components together best, then has the fewest two-sided sheets, and then the fewest sheets.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import NamedTuple

from cutsheet.core.geometry import Point, Rect, enclosing
from cutsheet.impose.blocks import Block, first_block, most_bleed, sheet_capacity, with_widest_bleed
from cutsheet.impose.imposition import Cutout
from cutsheet.impose.lattice import SLACK, Spot
from cutsheet.impose.lots import Assortment, Lot, sheetfuls
from cutsheet.impose.printable_area import PrintableArea, overlap

_SLIVER = 4.0  # a space this narrow is forgotten
_BEYOND = 100.0  # the first space runs past the paper, as a block needs no room to be parted from the margin
_MANY_RUNS = 30  # with more than this, only the tactics that pack closely are worth their time
_EFFORT = 1500  # the lots that are dealt in closer tries, for each order of dealing
# Those tries: whether sheets keep a band for the label, and the share of them that is opened before lots are split.
_CLOSER = ((True, 1), (True, 0.9), (True, 0.7), (True, 0), (False, 1), (False, 0))


class _Space(NamedTuple):
    """Free paper. The L beside a block can be cut in two ways, so it is four spaces, which overlap. To take one is to
    choose the cut: the others of its `family` go, and `rest` is what the cut leaves."""

    area: float  # this and `narrow` are of the part that cuts may lie in
    narrow: float
    box: Rect
    family: object
    rest: Rect | None = None
    in_hole: bool = False  # which no straight cut can reach


class _GuillotineSheet:
    """A sheet that is filled with blocks so that straight cuts, each right across what is left, can part them all."""

    def __init__(self, area: PrintableArea, snug: bool) -> None:
        self.area, self._snug = area, snug
        self.lots: list[Lot] = []
        self.blocks: list[Block] = []
        self.components: set[str] = set()
        self.backed = False
        self._spaces = [_Space(math.inf, math.inf, area.cuts.grown(_BEYOND), object())]  # smallest first

    @property
    def spare(self) -> float:
        """The area of its largest space."""
        return self._spaces[-1].area if self._spaces else 0.0

    def add(self, lot: Lot) -> bool:
        """Puts the whole lot in the smallest space that holds it, if there is one."""
        for space, room in self._rooms(lot, lot.least_area):
            if spots := lot.spots_for_all(room.width, room.height, self._snug):
                self._take(space, lot, spots, (room.x, room.y))
                return True
        return False

    def add_some(self, lot: Lot) -> Lot:
        """Puts as many as it can in one space, and returns the rest."""
        ways = [(lot.spots_for_most(room.width, room.height), space, room) for space, room in self._rooms(lot, 0.0)]
        if not (ways := [way for way in ways if way[0]]):
            return lot
        spots, space, room = max(ways, key=lambda way: len(way[0]))
        some, rest = lot.split(len(spots))
        self._take(space, some, spots, (room.x, room.y))
        return rest

    def start_with(self, lot: Lot, full: Block) -> None:
        """Puts the lot where a full sheet of its batch has its first pieces."""
        self._take(self._spaces[0], lot, full.spots[: len(lot.cutouts)], full.origin)

    def _rooms(self, lot: Lot, least_area: float) -> Iterator[tuple[_Space, Rect]]:
        """The spaces worth trying, and where in each the lot's footprints may lie."""
        batch, inset = lot.batch, lot.batch.divider_clearance
        narrowest, boxed = batch.narrowest - SLACK, batch.narrowest + 2 * inset - SLACK
        for space in self._spaces:
            if (
                space.area >= least_area
                and space.narrow >= narrowest
                and min(space.box[2:]) >= boxed
                and not (space.in_hole and batch.straight)
            ):
                yield space, overlap(batch.usable(self.area.cuts, self.area.ink), space.box.grown(-inset))

    def _take(self, space: _Space, lot: Lot, spots: Sequence[Spot], origin: Point) -> None:
        blocks = lot.blocks(spots, origin)
        self.lots.append(lot)
        self.blocks += blocks
        self.components |= lot.components
        self.backed |= lot.backed
        self._spaces = [other for other in self._spaces if other.family is not space.family]
        if space.rest:
            self._offer(space.rest, object(), in_hole=space.in_hole)
        taken = enclosing(block.box for block in blocks).grown(lot.batch.divider_clearance)
        box, family = space.box, object()
        right = Rect(taken.right, box.y, box.right - taken.right, box.height)
        below = Rect(box.x, taken.bottom, box.width, box.bottom - taken.bottom)
        beside, under = right._replace(height=taken.bottom - box.y), below._replace(width=taken.right - box.x)
        for free, rest in ((beside, below), (below, beside), (under, right), (right, under)):
            self._offer(free, family, rest, space.in_hole)
        if not lot.batch.straight:
            for hole in (hole for block in blocks for hole in block.holes()):
                self._offer(hole, object(), in_hole=True)
        self._spaces.sort(key=lambda space: space.area)

    def _offer(self, box: Rect, family: object, rest: Rect | None = None, in_hole: bool = False) -> None:
        _, _, width, height = overlap(box, self.area.cuts)
        if width > _SLIVER and height > _SLIVER:
            self._spaces.append(_Space(width * height, min(width, height), box, family, rest, in_hole))


class SheetContents(NamedTuple):
    """What one sheet holds."""

    area: PrintableArea
    blocks: tuple[Block, ...]
    cutouts: tuple[Cutout, ...]


class _Tactic(NamedTuple):
    snug: bool  # blocks take the least room, and not the fewest cuts
    backs_first: bool
    by_component: bool
    labelled: bool = True
    split_from: float = math.inf  # once there are this many sheets, a lot may be split to fill their gaps


def pack_easy(
    runs: Sequence[Lot], area: PrintableArea, affordable: Callable[[int], bool], automatic: bool
) -> list[SheetContents] | None:
    """None if every way takes more sheets than are `affordable`. An `automatic` bleed grows on each sheet."""
    packer = _LotPacker(runs, area)
    tries = packer.tries()
    wanted = len(min((sheets for _, sheets in tries), key=_work))
    if not affordable(wanted):
        tries += packer.closer_tries(next(count for count in range(wanted, -1, -1) if affordable(count)))
    for tactic, sheets in sorted(tries, key=lambda attempt: _work(attempt[1])):
        if affordable(len(sheets)):
            return packer.loads(sheets, tactic, automatic)
    return None


def _work(sheets: Sequence[_GuillotineSheet]) -> tuple[int, int, int]:
    return sum(len(sheet.components) for sheet in sheets), sum(sheet.backed for sheet in sheets), len(sheets)


class _LotPacker:
    def __init__(self, runs: Sequence[Lot], area: PrintableArea) -> None:
        self._area, self._snug = area, (False, True) if len(runs) <= _MANY_RUNS else (True,)
        self._lots = {way: [lot for run in runs for lot in sheetfuls(run, area, way)] for way in (True, False)}
        plain = [run.batch for run in runs if not isinstance(run, Assortment)]
        # The runs that take several sheets. All of those line up, so that they can be cut in one stack.
        self._long = {
            batch: first_block(batch, area) for batch in plain if sheet_capacity(batch, area)[0] < batch.count
        }
        sizes = [[len(lot.cutouts) for lot in lots] for lots in self._lots.values()]
        self._ways_to_break = (True, False) if sizes[0] != sizes[1] else (False,)
        self._orders = (True, False) if len({lot.backed for lot in self._lots[False]}) > 1 else (False,)

    def tries(self) -> list[tuple[_Tactic, list[_GuillotineSheet]]]:
        """The ways that split no lot, tidiest first."""
        tactics = (_Tactic(*choice) for choice in product(self._snug, self._orders, self._ways_to_break))
        return [(tactic, self._deal(tactic)) for tactic in tactics]

    def closer_tries(self, most: int) -> list[tuple[_Tactic, list[_GuillotineSheet]]]:
        """The first ways that take at most so many sheets, as more and more lots are split."""
        for labelled, share in _CLOSER[: max(1, _EFFORT // len(self._lots[False]))]:
            tactics = (_Tactic(*way, False, labelled, share * most) for way in product(self._snug, self._orders))
            tries = ((tactic, self._deal(tactic, most)) for tactic in tactics)
            if found := [(tactic, sheets) for tactic, sheets in tries if len(sheets) <= most]:
                return found
        return []

    def _deal(self, tactic: _Tactic, most: float = math.inf) -> list[_GuillotineSheet]:
        """It gives up as soon as it has more than `most` sheets."""

        def order(lot: Lot) -> tuple[bool, float]:
            return tactic.backs_first and not lot.backed, -lot.batch.footprint_area

        sheets: list[_GuillotineSheet] = []
        for lot in sorted(self._lots[tactic.by_component], key=order):
            may_split = len(sheets) >= tactic.split_from
            if may_split or not self._is_full(lot):
                # While there is paper to spare, it is better spent than a one-sided sheet.
                is_apart = lot.backed and len(sheets) < tactic.split_from < math.inf
                choice = [sheet for sheet in sheets if sheet.backed] if is_apart else sheets
                if any(sheet.add(lot) for sheet in _sheets_with_room(choice, lot, lot.least_area, tactic.snug)):
                    continue
                lot = _scattered(sheets, lot) if may_split else lot
            while lot.cutouts:
                sheet, lot = self._opened(lot, tactic)
                sheets.append(sheet)
            if len(sheets) > most:
                break
        return sheets

    def _is_full(self, lot: Lot) -> bool:
        return lot.batch in self._long and len(lot.cutouts) == len(self._long[lot.batch][1].spots)

    def _opened(self, lot: Lot, tactic: _Tactic) -> tuple[_GuillotineSheet, Lot]:
        """A new sheet with the lot on it. Only what is left of an assortment may fail to fit, and is returned."""
        _, nothing = lot.split(len(lot.cutouts))
        if lot.batch in self._long and not isinstance(lot, Assortment):
            area, full = self._long[lot.batch]
            sheet = _GuillotineSheet(area if tactic.labelled else self._area, tactic.snug)
            sheet.start_with(lot, full)
            return sheet, nothing
        for area in (*(self._area.banded() if tactic.labelled else ()), self._area):
            if (sheet := _GuillotineSheet(area, tactic.snug)).add(lot):
                return sheet, nothing
        return sheet, sheet.add_some(lot)

    def loads(self, sheets: Sequence[_GuillotineSheet], tactic: _Tactic, automatic: bool) -> list[SheetContents]:
        """Sheets that lie alike are worked on once."""
        laid: dict[object, tuple[PrintableArea, tuple[Block, ...]]] = {}
        loads = []
        for sheet in sheets:
            key = sheet.area, tuple(lot.pattern for lot in sheet.lots)
            if key not in laid:
                laid[key] = self._bled(sheet, tactic) if automatic else (sheet.area, tuple(sheet.blocks))
            loads.append(SheetContents(*laid[key], tuple(cutout for lot in sheet.lots for cutout in lot.cutouts)))
        return loads

    def _bled(self, sheet: _GuillotineSheet, tactic: _Tactic) -> tuple[PrintableArea, tuple[Block, ...]]:
        """The sheet with as much bleed as leaves it all of its pieces, and the band for its label."""
        first, *others = sheet.lots
        if not others and first.batch in self._long and not isinstance(first, Assortment):
            area, full = first_block(with_widest_bleed(first.batch, self._area), self._area)
            return area, (full._replace(spots=full.spots[: len(first.cutouts)]),)
        best = sheet

        def fits(bleed: float) -> bool:
            nonlocal best
            again = _GuillotineSheet(sheet.area, tactic.snug)
            if found := all(again.add(lot.with_bleed(bleed)) for lot in sheet.lots):
                best = again
            return found

        if sheet.area != self._area:
            most_bleed(fits)
        return best.area, tuple(best.blocks)


def _sheets_with_room(sheets: Sequence[_GuillotineSheet], lot: Lot, area: float, snug: bool) -> list[_GuillotineSheet]:
    """The sheets with a space that large: first those that have the lot's component, then those with as many sides."""

    def rank(sheet: _GuillotineSheet) -> tuple[bool, bool, float]:
        strange = sheet.components.isdisjoint(lot.components)
        return strange, sheet.backed != lot.backed, sheet.spare if snug else -sheet.spare

    return sorted([sheet for sheet in sheets if sheet.spare >= area], key=rank)


def _scattered(sheets: Sequence[_GuillotineSheet], lot: Lot) -> Lot:
    """Fills the sheets' gaps from the lot, and returns what is left of it."""
    if len(lot.components) > 1:  # whole components first
        left = [replace(lot, cutouts=tuple(some)) for _, some in groupby(lot.cutouts, lambda c: c.piece.component)]
        for sheet in _sheets_with_room(sheets, lot, lot.batch.footprint_area, snug=False):
            for count in range(len(left), 0, -1):
                if sheet.add(replace(lot, cutouts=tuple(cutout for part in left[:count] for cutout in part.cutouts))):
                    left = left[count:]
                    break
        lot = replace(lot, cutouts=tuple(cutout for part in left for cutout in part.cutouts))
    for sheet in _sheets_with_room(sheets, lot, lot.batch.footprint_area, snug=False):
        while lot.cutouts and len((rest := sheet.add_some(lot)).cutouts) < len(lot.cutouts):
            lot = rest
    return lot
