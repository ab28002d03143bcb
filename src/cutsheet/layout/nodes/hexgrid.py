"""The `hexgrid` node: flat-topped hexes in rings round a centre."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import required
from cutsheet.definition.types import whole_number
from cutsheet.diagnostics import error
from cutsheet.geometry import HEX_ASPECT, Point, Rect
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Repeater
from cutsheet.layout.painting import BOX_SHAPES
from cutsheet.scene import Item

# The step to the neighbour across each edge, clockwise from the top, in axial coordinates (q right, r down).
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class HexCell(NamedTuple):
    index: int  # type: ignore[assignment]
    ring: int
    step: int  # from 0 at the top of its ring, clockwise
    q: int
    r: int

    def center(self, pitch: float) -> Point:
        """From the grid's centre, where neighbours lie `pitch` apart."""
        return pitch * self.q * math.sqrt(3) / 2, pitch * (self.r + self.q / 2)


@cache
def hex_cells(rings: int) -> tuple[HexCell, ...]:
    """The centre, then ring after ring."""
    cells = [HexCell(0, 0, 0, 0, 0)]
    for ring in range(1, rings + 1):
        q, r = 0, -ring
        for step in range(6 * ring):
            cells.append(HexCell(len(cells), ring, step, q, r))
            dq, dr = NEIGHBOURS[(step // ring + 2) % 6]
            q, r = q + dq, r + dr
    return tuple(cells)


class HexgridNode(Repeater):
    kind = "hexgrid"

    hexgrid = required(
        whole_number(0, 40),
        "Flat-topped hexes in this many rings round a centre. Each has `cell.ring`, `cell.step` "
        "(from 0, clockwise from the top), `cell.index` (from 0), `cell.q` and `cell.r`.",
    )

    def cell_scopes(self, scope: Scope) -> list[Scope]:
        return [scope.within({"cell": cell._asdict()}) for cell in hex_cells(self.hexgrid)]

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        rings, gap = self.hexgrid, self.gap.of(box.width)
        by_width = (box.width + gap * HEX_ASPECT) / (rings * math.sqrt(3) + HEX_ASPECT)
        pitch = min((box.height + gap) / (2 * rings + 1), by_width)
        if pitch <= gap:
            raise error("there is no room for these hexes", remedy="give them more room, or a smaller `gap`")
        middle = box.centered((pitch - gap) * HEX_ASPECT, pitch - gap)
        offsets = (cell.center(pitch) for cell in hex_cells(rings))
        cells = [middle._replace(x=middle.x + x, y=middle.y + y) for x, y in offsets]
        return self.draw_cells(canvas, cells, BOX_SHAPES["hex"])
