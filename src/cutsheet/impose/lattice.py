"""The regular patterns in which copies of one dieline can lie."""

import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from cutsheet.core.geometry import Rect
from cutsheet.core.outline import Packing
from cutsheet.impose.dieline import Dieline

SLACK = 1e-6  # lets an exact fit survive rounding
_ALONE = 1e6  # a pitch that leaves room for only one


class Spot(NamedTuple):
    turn: int  # degrees clockwise
    box: Rect  # of the turned footprint


class Lattice(NamedTuple):
    """Rows of footprints, `across` apart within a row and `down` from row to row. Every other row is indented.

    If it has a `drop`, every other piece is upside down, and those that are not lie that much lower."""

    turn: int
    width: float
    height: float
    across: float
    down: float
    indent: float = 0.0
    drop: float | None = None

    def columns(self, width: float) -> tuple[int, int]:
        """How many the first row holds, and the second."""
        even = math.floor((width - self.width + SLACK) / self.across) + 1
        odd = math.floor((width - self.width - self.indent + SLACK) / self.across) + 1 if self.indent else even
        return (even if even > 0 else 0), (odd if odd > 0 else 0)

    def capacity(self, width: float, height: float) -> int:
        rows = math.floor((height - self.height - (self.drop or 0.0) + SLACK) / self.down) + 1
        if rows <= 0:
            return 0
        even, odd = self.columns(width)
        return (rows + 1) // 2 * even + rows // 2 * odd

    def spots(self, width: float) -> Iterator[Spot]:
        columns = self.columns(width)
        for row in count():
            for column in range(columns[row % 2]):
                inverted = self.drop is not None and (row + column) % 2 == 1
                x = self.indent * (row % 2) + column * self.across
                y = row * self.down + (0.0 if inverted else self.drop or 0.0)
                yield Spot((self.turn + 180) % 360 if inverted else self.turn, Rect(x, y, self.width, self.height))

    def extents(self, pieces: int, width: float, height: float) -> Iterator[tuple[float, float]]:
        """Each width and height of a block of that many that fits, from the narrowest to the widest."""
        step, last = self.indent or self.across, 0
        for steps in range(math.floor((width - self.width + SLACK) / step) + 1):
            wide = self.width + steps * step
            even, odd = self.columns(wide)
            pairs, rest = divmod(pieces - 1, even + odd)
            rows = 2 * pairs + (2 if rest >= even else 1)
            tall = self.height + (self.drop or 0.0) + (rows - 1) * self.down
            if rows != last and tall <= height + SLACK:
                yield wide, tall
            if rows == 1:
                return
            last = rows


def lattices(dieline: Dieline, packing: Packing, gap: float, touching: bool) -> list[Lattice]:
    """Tidiest first, and upright before turned. Hexes that are `touching` lie corner to corner, whatever the gap."""
    width, height = dieline.footprint[2:]
    flat, pointy = (0, 90) if width > height else (90, 0)  # the turns that give a hex such a top
    long, short = max(width, height), min(width, height)
    if touching:
        # Every edge then lies on a line that enters no hex, and the triangles between them hold the bleed.
        return sorted(
            [
                Lattice(flat, long, short, long, short, long / 2),
                Lattice(pointy, short, long, 2 * short, long / 2, short),
            ]
        )
    spaced = dieline.footprint.grown(gap / 2) if packing is Packing.GRID else dieline.outline.box(gap / 2)
    across, down = spaced[2:]
    grids = [Lattice(0, width, height, across, down), Lattice(90, height, width, down, across)]
    if packing is Packing.HEX_LATTICE:
        pitch = short + gap
        step = pitch * math.sqrt(3) / 2
        combs = (
            Lattice(flat, long, short, 2 * step, pitch / 2, step),
            Lattice(pointy, short, long, pitch, step, pitch / 2),
        )
        return [*sorted(combs), *grids]
    if packing is Packing.TRIANGLE_LATTICE:
        # Each lies within a larger triangle, and those tile the plane. So a line along any edge enters no piece.
        rows = Lattice(0, width, height, (width + math.sqrt(3) * gap) / 2, height + 1.5 * gap, drop=gap / 2)
        return [rows, *(grid._replace(across=_ALONE, down=_ALONE) for grid in grids)]
    if packing is Packing.STAGGERED_ROWS:
        return [grids[0], Lattice(0, width, height, down, down * math.sqrt(3) / 2, down / 2)]
    return grids


def spread_rows(grid: Lattice, room: float) -> list[Lattice]:
    """Staggered rows of circles that span the full width, which lets them sink further into each other."""
    _, width, height, _, pitch, *_ = grid
    spare = room - width
    indents = [spare / n for n in range(max(1, math.ceil(spare / pitch)), math.floor(2 * spare / pitch) + 1)]
    return [
        Lattice(0, width, height, 2 * indent, max(pitch / 2, math.sqrt(max(0, pitch**2 - indent**2))), indent)
        for indent in indents
    ]
