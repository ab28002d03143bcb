"""The `hexgrid` node: flat-topped hexes in rings round a centre, or in columns that fill a rectangle."""

import math
import re
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import error, quoted
from cutsheet.core.geometry import HEX_ASPECT, Point, Rect
from cutsheet.core.scene import Item
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import Type, text_of, whole_number
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Repeater
from cutsheet.layout.painting import BOX_SHAPES

# The step to the neighbour across each edge, clockwise from the top, in axial coordinates (q right, r down).
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class HexCell(NamedTuple):
    index: int  # type: ignore[assignment]
    ring: int
    step: int  # from 0 at the top of its ring, clockwise
    q: int
    r: int


class MapCell(NamedTuple):
    index: int  # type: ignore[assignment]
    column: int  # from 1
    row: int
    q: int
    r: int


class HexLayout(NamedTuple):
    """The cells, with lengths in units of the distance between neighbours."""

    cells: tuple[HexCell, ...] | tuple[MapCell, ...]
    across: float  # from the first centre to the last
    down: float
    middle: Point = (0.0, 0.0)  # from the cell whose q and r are 0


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


def map_cells(columns: int, rows: int) -> tuple[MapCell, ...]:
    """Row by row. Every second column lies half a cell lower."""
    places = ((column, row) for row in range(rows) for column in range(columns))
    return tuple(MapCell(index, x + 1, y + 1, x, y - x // 2) for index, (x, y) in enumerate(places))


def _layout(value: Any) -> HexLayout:
    sides = re.split("[x×]", " x ".join(map(text_of, value)) if isinstance(value, list) else text_of(value).lower())
    if len(sides) == 1:
        rings = _RINGS.parse(value)
        return HexLayout(hex_cells(rings), rings * math.sqrt(3), 2 * rings)
    if len(sides) > 2:
        raise error(f"{quoted(value)} is not a grid", remedy="give a number of rings, or columns x rows, such as 8 x 6")
    columns, rows = map(_SIDE.parse, sides)
    across, down = (columns - 1) * math.sqrt(3) / 2, rows - 0.5 if columns > 1 else rows - 1
    return HexLayout(map_cells(columns, rows), across, down, (across / 2, down / 2))


_RINGS, _SIDE = whole_number(0, 40), whole_number(1, 70)
_LAYOUT = Type("rings, or `columns x rows`", _layout, {"anyOf": [_RINGS.json, {"type": "string", "pattern": "[xX×]"}]})


class HexgridNode(Repeater):
    kind = "hexgrid"

    hexgrid = required(
        _LAYOUT,
        "Flat-topped hexes: this many rings round a centre, or a map such as `8 x 6`. Each has `cell.index` (from 0), "
        "`cell.q` and `cell.r`. In rings it also has `cell.ring` and `cell.step` (from 0, clockwise from the top), "
        "and on a map `cell.column` and `cell.row` (from 1).",
        shown=usual("Hex grid", tip="Hexes: so many rings round a centre, or a map such as 8 x 6."),
    )

    def cell_scopes(self, scope: Scope) -> list[Scope]:
        return [scope.within({"cell": cell._asdict()}) for cell in self.hexgrid.cells]

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        layout, gap = self.hexgrid, self.gap.of(box.width)
        by_width = (box.width + gap * HEX_ASPECT) / (layout.across + HEX_ASPECT)
        pitch = min((box.height + gap) / (layout.down + 1), by_width)
        if pitch <= gap:
            raise error("there is no room for these hexes", remedy="give them more room, or a smaller `gap`")
        middle = box.centered((pitch - gap) * HEX_ASPECT, pitch - gap)
        left, top = (pitch * length for length in layout.middle)
        offsets = (
            (pitch * cell.q * math.sqrt(3) / 2 - left, pitch * (cell.r + cell.q / 2) - top) for cell in layout.cells
        )
        cells = [middle._replace(x=middle.x + x, y=middle.y + y) for x, y in offsets]
        return self.draw_cells(canvas, cells, BOX_SHAPES["hex"])
