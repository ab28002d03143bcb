"""The images that Tabletop Simulator wraps round its objects, as pages to draw at `DPI`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Rect, rectangle, rotate, scale, translate
from cutsheet.core.outline import Outline
from cutsheet.core.scene import WHITE, Group, Page, Shape
from cutsheet.core.units import INCH
from cutsheet.exports.vendors.order import Zone

DPI = 300
MAX_PIXELS = 4096
_COLUMNS, _ROWS = 10, 7
CARDS_A_SHEET = _COLUMNS * _ROWS - 1  # the last slot is the picture of a hidden card

PIXEL = INCH / DPI
_TILE_PIXELS = 512  # at least, along a tile's longer side, since players zoom in
_TOKEN_BORDER = 8  # transparent pixels round a token, without which the simulator cannot trace its edge


class NativeShape(NamedTuple):
    """The simulator's numbers for a shape that it has of its own."""

    card: int
    tile: int
    turn: float = 0.0  # brings a piece on to the simulator's own shape


NATIVE_SHAPES = {
    "rect": NativeShape(0, 0),
    "hex": NativeShape(3, 1),
    "pointy-hex": NativeShape(3, 1, 90),
    "circle": NativeShape(4, 2),
}


def is_token(outline: Outline) -> bool:
    """Whether a piece must be a custom token, which the simulator cuts out along its image's transparency."""
    return outline.name not in NATIVE_SHAPES


def image_size(outline: Outline) -> tuple[float, float]:
    """A hex gets a square image, since the simulator maps that on to its own hex whatever the image's proportions."""
    longest = max(outline.width, outline.height)
    return (outline.width, outline.height) if outline.rectangular or is_token(outline) else (longest, longest)


def sheet_grid(cards: int, width: float, height: float) -> tuple[int, int]:
    """The columns and rows, at least two of each, that leave the last slot free and give the largest cards."""
    grids = [(c, r) for c in range(2, _COLUMNS + 1) for r in range(2, _ROWS + 1) if c * r > cards]
    return min(grids, key=lambda g: (max(g[0] * width, g[1] * height, MAX_PIXELS * PIXEL), g[0] * g[1]))


def sheet_page(zones: Sequence[Zone], columns: int, rows: int) -> Page:
    """Slots are whole pixels, so that no card shows a sliver of its neighbour."""
    width, height = image_size(zones[0].outline)
    zoom = min(1.0, MAX_PIXELS * PIXEL / max(columns * width, rows * height))
    across, down = (max(1, math.floor(length * zoom / PIXEL + 1e-6)) * PIXEL for length in (width, height))
    cells = (Rect(slot % columns * across, slot // columns * down, across, down) for slot in range(len(zones)))
    faces = (_filling(zone, cell, is_token(zone.outline)) for zone, cell in zip(zones, cells, strict=True))
    return Page(columns * across, rows * down, Group(tuple(faces)))


def _filling(zone: Zone, cell: Rect, cut_out: bool) -> Group:
    """A face centred in a cell. Its background fills the cell, unless it is `cut_out` along its outline."""
    trim = cell.fitted(zone.outline.width / zone.outline.height)
    place = scale(trim.width / zone.outline.width).then(translate(trim.x, trim.y))
    # Clips are widened to whole pixels, so one that lay exactly on a pixel's edge could take the next.
    clip = rectangle(cell.grown(-PIXEL / 10))
    if cut_out:
        return Group((Shape(zone.outline.path(), WHITE), zone.scene), place, zone.outline.path())
    turn = rotate(NATIVE_SHAPES[zone.outline.name].turn, cell.center)
    return Group((Group((zone.scene,), place.then(turn)),), clip=clip)


def tile_page(zone: Zone, cut_out: bool) -> Page:
    """A piece that is `cut_out` lies on transparency, with a border of it all round."""
    width, height = zone.outline.box()[2:] if cut_out else image_size(zone.outline)
    longest, border = max(width, height) / PIXEL, _TOKEN_BORDER if cut_out else 0
    zoom = min(max(longest, _TILE_PIXELS), MAX_PIXELS - 2 * border) / longest
    across, down = (max(1, round(length * zoom / PIXEL)) * PIXEL for length in (width, height))
    cell = Rect(border * PIXEL, border * PIXEL, across, down)
    return Page(cell.right + cell.x, cell.bottom + cell.y, Group((_filling(zone, cell, cut_out),)))
