"""Step and repeat: fills a rectangle with one dieline, in a grid, in staggered rows or in a lattice of hexes."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count, islice
from typing import NamedTuple

from cutsheet.geometry import Matrix, Path, Point, Rect, edges, hexagon, polygon, rotate, translate
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.imposition import Slot, moved
from cutsheet.impose.nesting import Spot, nest
from cutsheet.impose.printable_area import common
from cutsheet.outline import Outline, Packing

SLACK = 1e-6  # lets an exact fit survive rounding
TRACE = 0.2  # the width of the line drawn round a piece
_TRACE_GAP = 1.2  # between pieces that each have such a line
_CLEARANCE = 1.5  # round a block of pieces, for its marks


@dataclass(frozen=True)
class Batch:
    """A number of copies of one dieline, all with the same bleed."""

    dieline: Dieline
    count: int
    bleed: float
    honeycomb: bool = False

    @property
    def packing(self) -> Packing:
        return Packing.GRID if self.dieline.window else self.dieline.outline.packing

    @cached_property
    def straight(self) -> bool:
        return bool(self.dieline.corners) and not (self.honeycomb and self.packing is Packing.HEX_LATTICE)

    @cached_property
    def touching(self) -> bool:
        """Whether these are hexes laid corner to corner."""
        return self.straight and self.packing is Packing.HEX_LATTICE

    @property
    def nested(self) -> bool:
        return self.packing is Packing.NESTED

    @property
    def gap(self) -> float:
        return 2 * self.bleed if self.straight else max(2 * self.bleed, _TRACE_GAP)

    @cached_property
    def clearance(self) -> float:
        """How far bleed and marks reach past the footprint. Bleed reaches furthest at sharp corners."""
        trim, bled = self.dieline.outline.box(), self.dieline.outline.box(self.bleed)
        return max(-bled.x, -bled.y, bled.right - trim.right, bled.bottom - trim.bottom, _CLEARANCE)

    def usable(self, cuts: Rect, ink: Rect) -> Rect:
        """Where its footprints may lie."""
        return common(cuts if self.straight else cuts.grown(-TRACE), ink.grown(-self.clearance))


class _Lattice(NamedTuple):
    """Rows of footprints, `across` apart within a row and `down` from row to row. Every other row is indented."""

    turn: int
    width: float
    height: float
    across: float
    down: float
    indent: float = 0.0

    def capacity(self, width: float, height: float) -> int:
        rows = _fitting(height - self.height, self.down)
        even, odd = (_fitting(width - self.width - indent, self.across) for indent in (0, self.indent))
        return (rows + 1) // 2 * even + rows // 2 * odd

    def spots(self, width: float) -> Iterator[Spot]:
        for row in count():
            indent = self.indent * (row % 2)
            for column in range(_fitting(width - self.width - indent, self.across)):
                yield Spot(self.turn, Rect(indent + column * self.across, row * self.down, self.width, self.height))


def _fitting(room: float, pitch: float) -> int:
    return max(0, math.floor((room + SLACK) / pitch) + 1)


@lru_cache(maxsize=4096)
def arrange(batch: Batch, width: float, height: float, most: int, turned: bool = False) -> tuple[Spot, ...]:
    """As many as fit, up to `most`, from the top left. Where both ways hold as many they are upright, or `turned`."""
    if min(width, height) + SLACK < min(batch.dieline.footprint[2:]):
        return ()
    lattices = _lattices(batch, width)
    best = max(reversed(lattices) if turned else lattices, key=lambda one: min(most, one.capacity(width, height)))
    spots = tuple(islice(best.spots(width), min(most, best.capacity(width, height))))
    if 0 < len(spots) < most and batch.nested:
        return max(spots, nest(batch.dieline.outline, batch.gap, width, height, most), key=len)
    return spots


def _lattices(batch: Batch, room: float) -> list[_Lattice]:
    width, height = batch.dieline.footprint[2:]
    packing, gap = batch.packing, batch.gap
    if batch.touching:
        # Every edge then lies on a line that enters no hex, and the triangles between them hold the bleed.
        return [
            _Lattice(0, width, height, width, height, width / 2),
            _Lattice(90, height, width, 2 * height, width / 2, height),
        ]
    spaced = batch.dieline.footprint.grown(gap / 2) if packing is Packing.GRID else batch.dieline.outline.box(gap / 2)
    across, pitch = spaced[2:]
    grids = [_Lattice(0, width, height, across, pitch), _Lattice(90, height, width, pitch, across)]
    if packing is Packing.HEX_LATTICE:
        step = pitch * math.sqrt(3) / 2
        return [
            _Lattice(0, width, height, 2 * step, pitch / 2, step),
            _Lattice(90, height, width, pitch, step, pitch / 2),
            *grids,
        ]
    if packing is Packing.STAGGERED_ROWS:
        # Spreading staggered rows to the full width lets them sink further into each other.
        spare = room - width
        indents = [spare / n for n in range(max(1, math.ceil(spare / pitch)), math.floor(2 * spare / pitch) + 1)]
        sunk = [(indent, max(pitch / 2, math.sqrt(max(0, pitch**2 - indent**2)))) for indent in indents]
        return [grids[0], *(_Lattice(0, width, height, 2 * indent, down, indent) for indent, down in sunk)]
    return grids


def slots(batch: Batch, spots: Sequence[Spot], origin: Point) -> list[Slot]:
    """The places of a block whose top left corner is at `origin`."""
    dieline, bleed = batch.dieline, batch.bleed
    matrices = [_placing(dieline, spot).then(translate(*origin)) for spot in spots]
    clips = _shared_bleeds(dieline.outline, bleed, matrices) if batch.touching else [dieline.bleed(bleed)] * len(spots)
    return [Slot(dieline, matrix, bleed, clip, batch.straight) for matrix, clip in zip(matrices, clips, strict=True)]


def _placing(dieline: Dieline, spot: Spot) -> Matrix:
    """From the piece's coordinates to its block's."""
    turn = rotate(spot.turn)
    turned = moved(dieline.footprint, turn)
    return turn.then(translate(spot.box.x - turned.x, spot.box.y - turned.y))


def _shared_bleeds(outline: Outline, bleed: float, matrices: Sequence[Matrix]) -> list[Path]:
    """The bleeds of hexes that touch: each stops half way to its neighbours."""
    across, down, first = outline.width / 2, outline.height, matrices[0].inverse()
    cells = [(round(m.e / across), round(m.f / down)) for m in (matrix.then(first) for matrix in matrices)]
    filled, apart = set(cells), outline.box(bleed).width
    reach = range(-math.ceil(apart / across), math.ceil(apart / across) + 1)
    near = [(i, j) for i in reach for j in reach if 0 < math.hypot(i * across, j * down) < apart]
    return [
        _cell(outline, bleed, tuple((i * across, j * down) for i, j in near if (x + i, y + j) in filled))
        for x, y in cells
    ]


@lru_cache(maxsize=512)
def _cell(outline: Outline, bleed: float, neighbours: tuple[Point, ...]) -> Path:
    cx, cy = outline.box().center
    corners = hexagon((0, 0), outline.height + 2 * bleed)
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
