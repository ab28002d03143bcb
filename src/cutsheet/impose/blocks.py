"""A block: copies of one dieline that lie together. This is what every way of packing makes sheets of."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from cutsheet.core.geometry import Point, Rect, rotate
from cutsheet.core.units import BLEED
from cutsheet.impose.lattice import Spot
from cutsheet.impose.printable_area import PrintableArea
from cutsheet.impose.step_repeat import Batch, arrange, capacity

LEAST_BLEED = 1.5  # what automatic bleed never goes under
_BLEED_STEP = 0.025
_SMALLEST_HOLE = 10.0  # the side of a square worth using inside a ring


class Block(NamedTuple):
    batch: Batch
    spots: tuple[Spot, ...]
    origin: Point

    @property
    def box(self) -> Rect:
        boxes = [spot.box for spot in self.spots]
        left, right = min([box[0] for box in boxes]), max([box[0] + box[2] for box in boxes])
        top, bottom = min([box[1] for box in boxes]), max([box[1] + box[3] for box in boxes])
        return Rect(self.origin[0] + left, self.origin[1] + top, right - left, bottom - top)

    def holes(self) -> Iterator[Rect]:
        """Room for other pieces, and their bleed, inside its pieces' holes."""
        dieline, (left, top) = self.batch.dieline, self.origin
        boxes = () if dieline.window else dieline.outline.hole_boxes(self.batch.clearance)
        for box, spot in product([box for box in boxes if min(box[2:]) > _SMALLEST_HOLE], self.spots):
            # Measured from the piece's centre, so that equal holes stay exactly equal and are filled in order.
            off_center = [round(own - whole, 9) for own, whole in zip(box.center, dieline.box.center, strict=True)]
            right, down = rotate(spot.turn).apply((off_center[0], off_center[1]))
            footprint = spot.box._replace(x=left + spot.box.x + right, y=top + spot.box.y + down)
            size = (box.height, box.width) if spot.turn % 180 else (box.width, box.height)
            yield footprint.centered(*size)


def sheet_capacity(batch: Batch, area: PrintableArea, labelled: bool = True) -> tuple[int, PrintableArea]:
    """How much of a batch an empty sheet holds, and the area used. That leaves a band for the label if it can."""

    def holds(choice: PrintableArea) -> int:
        return capacity(batch, *batch.usable(choice.cuts, choice.ink)[2:], batch.count)

    most = holds(area)
    if not labelled:
        return most, area
    for banded in area.banded():
        if (count := holds(banded)) >= most:
            return count, banded
    return most, area


def first_block(
    batch: Batch, area: PrintableArea, turned: bool = False, labelled: bool = True
) -> tuple[PrintableArea, Block]:
    """As much of a batch as an empty sheet holds, and the area used."""
    _, area = sheet_capacity(batch, area, labelled)
    x, y, width, height = batch.usable(area.cuts, area.ink)
    return area, Block(batch, arrange(batch, width, height, batch.count, turned), (x, y))


def with_widest_bleed(batch: Batch, area: PrintableArea) -> Batch:
    """The batch with as much bleed as it can have before a full sheet loses a piece or the room for its label."""

    def worth(bleed: float) -> tuple[int, bool]:
        count, chosen = sheet_capacity(with_bleed(batch, bleed), area)
        return count, chosen != area

    best = worth(LEAST_BLEED)
    _, labelled = best
    return with_bleed(batch, most_bleed(lambda bleed: worth(bleed) >= best)) if labelled else batch


def with_bleed(batch: Batch, bleed: float) -> Batch:
    """Nested pieces get either the full bleed or the least, as trying those between is slow."""
    bleed = LEAST_BLEED if batch.nested and bleed < BLEED else bleed
    return batch if bleed == batch.bleed else replace(batch, bleed=bleed)


def most_bleed(works: Callable[[float], bool]) -> float:
    if works(BLEED):
        return BLEED
    low, high = round(LEAST_BLEED / _BLEED_STEP), round(BLEED / _BLEED_STEP)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if works(round(middle * _BLEED_STEP, 3)) else (low, middle)
    return round(low * _BLEED_STEP, 3)
