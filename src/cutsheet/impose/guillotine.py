"""A sheet that is filled with blocks so that straight cuts, each right across what is left, can part them all."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Point, Rect, bounds
from cutsheet.impose.blocks import Block
from cutsheet.impose.lattice import SLACK, Spot
from cutsheet.impose.lots import Lot
from cutsheet.impose.printable_area import PrintableArea, overlap

_SLIVER = 4.0  # a space this narrow is forgotten
_BEYOND = 100.0  # the first space runs past the paper, as a block needs no room to be parted from the margin


class _Space(NamedTuple):
    """Free paper. The L beside a block can be cut in two ways, so it is four spaces, which overlap. To take one is to
    choose the cut: the others of its `family` go, and `rest` is what the cut leaves."""

    area: float  # this and `narrow` are of the part that cuts may lie in
    narrow: float
    box: Rect
    family: object
    rest: Rect | None = None
    in_hole: bool = False  # which no straight cut can reach


class GuillotineSheet:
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
        taken = bounds(corner for block in blocks for corner in block.box.corners).grown(lot.batch.divider_clearance)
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
