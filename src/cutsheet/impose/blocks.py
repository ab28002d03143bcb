"""Step and repeat: lays a batch of one dieline in a block, and gives each copy its slot and its bleed.

Every way of packing makes its sheets of blocks.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Path, Point, Rect, edges, polygon, rectangle, rotate, translate
from cutsheet.core.outline import Outline, Packing
from cutsheet.core.units import BLEED
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.forme import Slot
from cutsheet.impose.lattice import SLACK, Lattice, Spot, lattices, spread_rows
from cutsheet.impose.nesting import nest
from cutsheet.impose.printable_area import PrintableArea, overlap

TRACE = 0.2  # the width of the line drawn round a piece
_TRACE_GAP = 1.2  # between pieces that each have such a line
_CLEARANCE = 1.5  # round a block of pieces, for its marks
_APRON = 1.5  # of bare paper round a block's bleed, to carry its marks once it is cut from the sheet
_ROOM_FOR_MARKS = 2.0  # shared cuts are marked only at their ends, so these keep out of the margin
LEAST_BLEED = 1.5  # what automatic bleed never goes under
_BLEED_STEP = 0.025
_SMALLEST_HOLE = 10.0  # the side of a square worth using inside a ring


@dataclass(frozen=True)
class Batch:
    """A number of copies of one dieline, all with the same bleed."""

    dieline: Dieline
    count: int
    bleed: float
    honeycomb: bool = False
    shared: bool = False  # whether neighbours touch, so that one cut serves both

    @cached_property
    def packing(self) -> Packing:
        return Packing.GRID if self.dieline.window else self.dieline.outline.packing

    @cached_property
    def narrowest(self) -> float:
        return min(self.dieline.footprint[2:])

    @cached_property
    def footprint_area(self) -> float:
        return self.dieline.footprint.width * self.dieline.footprint.height

    @cached_property
    def lattices(self) -> list[Lattice]:
        """The patterns that it can lie in, whatever the room, tidiest first."""
        return lattices(self.dieline, self.packing, self.gap, self.touching)

    @cached_property
    def straight(self) -> bool:
        return bool(self.dieline.corners) and not (self.honeycomb and self.packing is Packing.HEX_LATTICE)

    @cached_property
    def touching(self) -> bool:
        """Whether these are hexes laid corner to corner."""
        return self.straight and self.packing is Packing.HEX_LATTICE

    @cached_property
    def nested(self) -> bool:
        return self.packing is Packing.NESTED

    @property
    def gap(self) -> float:
        if self.shared:
            return 0.0
        return 2 * self.bleed if self.straight else max(2 * self.bleed, _TRACE_GAP)

    @cached_property
    def clearance(self) -> float:
        """How far bleed and marks reach past the footprint. Bleed reaches furthest at sharp corners."""
        trim, bled = self.dieline.outline.box(), self.dieline.outline.box(self.bleed)
        return max(-bled.x, -bled.y, bled.right - trim.right, bled.bottom - trim.bottom, _CLEARANCE)

    @property
    def divider_clearance(self) -> float:
        """How far from its pieces a cut that divides the sheet must keep."""
        return self.clearance + _APRON if self.straight else self.clearance

    def usable(self, cuts: Rect, ink: Rect) -> Rect:
        """Where its footprints may lie."""
        line = 0.0 if self.straight else TRACE
        inset = _ROOM_FOR_MARKS if self.shared else line
        return overlap(cuts.grown(-inset), ink.grown(-self.clearance))


@lru_cache(maxsize=4096)
def arrange(batch: Batch, width: float, height: float, most: int, turned: bool = False) -> tuple[Spot, ...]:
    """As many as fit, up to `most`, from the top left. Where both ways hold as many they are upright, or `turned`."""
    if min(width, height) + SLACK < batch.narrowest:
        return ()
    choices = _filling(batch, width)
    best = max(reversed(choices) if turned else choices, key=lambda one: min(most, one.capacity(width, height)))
    spots = tuple(islice(best.spots(width), min(most, best.capacity(width, height))))
    if 0 < len(spots) < most and batch.nested:
        return max(spots, nest(batch.dieline.outline, batch.gap, width, height, most), key=len)
    return spots


def capacity(batch: Batch, width: float, height: float, most: int) -> int:
    """How many spots `arrange` would give, without making them."""
    if min(width, height) + SLACK < batch.narrowest:
        return 0
    if batch.nested:
        return len(arrange(batch, width, height, most))
    return min(most, max([lattice.capacity(width, height) for lattice in _filling(batch, width)]))


def _filling(batch: Batch, width: float) -> list[Lattice]:
    if batch.packing is Packing.STAGGERED_ROWS:
        return [batch.lattices[0], *spread_rows(batch.lattices[0], width)]
    return batch.lattices


def slots(batch: Batch, spots: Sequence[Spot], origin: Point) -> list[Slot]:
    """The places of a block whose top left corner is at `origin`."""
    dieline, bleed, shift = batch.dieline, batch.bleed, translate(*origin)
    matrices = [placing(dieline, spot).then(shift) for spot in spots]
    if batch.touching:
        clips = _hex_bleeds(dieline.outline, bleed, matrices)
    elif batch.shared:
        clips = _outer_bleeds(dieline.box, bleed, matrices)
    else:
        clips = [dieline.bleed(bleed)] * len(spots)
    places = zip(matrices, clips, strict=True)
    return [Slot(dieline, matrix, bleed, clip, batch.straight, batch.shared) for matrix, clip in places]


def placing(dieline: Dieline, spot: Spot) -> Matrix:
    """From the piece's coordinates to its block's."""
    turn = rotate(spot.turn)
    turned = dieline.footprint.moved(turn)
    return turn.then(translate(spot.box.x - turned.x, spot.box.y - turned.y))


def _cells(matrices: Sequence[Matrix], across: float, down: float) -> list[tuple[int, int]]:
    """The column and row of each piece, in the coordinates of the first."""
    first = matrices[0].inverse()
    return [(round(m.e / across), round(m.f / down)) for m in (matrix.then(first) for matrix in matrices)]


def _outer_bleeds(box: Rect, bleed: float, matrices: Sequence[Matrix]) -> list[Path]:
    """The bleeds of rectangles that touch: each has it only on the sides where it has no neighbour."""
    cells = _cells(matrices, box.width, box.height)
    filled, clips = set(cells), []
    for x, y in cells:
        beside = (x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)
        left, top, right, bottom = (0.0 if cell in filled else bleed for cell in beside)
        clips.append(rectangle(Rect(-left, -top, left + box.width + right, top + box.height + bottom)))
    return clips


def _hex_bleeds(outline: Outline, bleed: float, matrices: Sequence[Matrix]) -> list[Path]:
    """The bleeds of hexes that touch: each stops half way to its neighbours."""
    across, down = outline.width / 2, outline.height / 2
    cells = _cells(matrices, across, down)
    filled, apart = set(cells), max(outline.box(bleed)[2:])
    steps = math.ceil(apart / min(across, down))
    reach = range(-steps, steps + 1)
    near = [(i, j) for i in reach for j in reach if 0 < math.hypot(i * across, j * down) < apart]
    return [
        _cell(outline, bleed, tuple((i * across, j * down) for i, j in near if (x + i, y + j) in filled))
        for x, y in cells
    ]


@lru_cache(maxsize=512)
def _cell(outline: Outline, bleed: float, neighbours: tuple[Point, ...]) -> Path:
    cx, cy = outline.box().center
    grown = 1 + 2 * bleed / min(outline.width, outline.height)
    corners = tuple(((x - cx) * grown, (y - cy) * grown) for x, y in outline.corners)
    for neighbour in neighbours:
        corners = tuple(_nearer_origin(corners, neighbour))
    return polygon([(cx + x, cy + y) for x, y in corners])


def _nearer_origin(corners: Sequence[Point], other: Point) -> Iterator[Point]:
    """The part of a convex polygon that is nearer to the origin than to `other`."""
    x, y = other
    for (x0, y0), (x1, y1) in edges(corners):
        start, end = (px * x + py * y - (x * x + y * y) / 2 for px, py in ((x0, y0), (x1, y1)))
        if start <= 0:
            yield x0, y0
        if start * end < 0:
            share = start / (start - end)
            yield x0 + share * (x1 - x0), y0 + share * (y1 - y0)


class Block(NamedTuple):
    """Copies of one dieline that lie together."""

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
    return batch if bleed == batch.bleed or batch.dieline.own_bleed is not None else replace(batch, bleed=bleed)


def most_bleed(works: Callable[[float], bool]) -> float:
    if works(BLEED):
        return BLEED
    low, high = round(LEAST_BLEED / _BLEED_STEP), round(BLEED / _BLEED_STEP)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if works(round(middle * _BLEED_STEP, 3)) else (low, middle)
    return round(low * _BLEED_STEP, 3)


def goes_in(box: Rect, room: Rect, slack: float = SLACK) -> bool:
    """Upright or turned."""
    return all(side <= most + slack for side, most in zip(sorted(box[2:]), sorted(room[2:]), strict=True))
