"""The images that Tabletop Simulator wraps round its objects, as pages to draw at `DPI`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.geometry import Rect, rectangle, rotate, scale, translate
from cutsheet.outline import Outline
from cutsheet.scene import WHITE, Group, Page, Shape
from cutsheet.units import INCH
from cutsheet.vendors.order import Zone

DPI = 300
MAX_PIXELS = 4096
_COLUMNS, _ROWS = 10, 7
CARDS_A_SHEET = _COLUMNS * _ROWS - 1  # the last slot is the picture of a hidden card

_PIXEL = INCH / DPI
_TILE_PIXELS = 512  # at least, along a tile's longer side, since players zoom in
_DIE_PIXELS, _DIE_FACE = 2048, 614
# For faces 1 to 6, the centre in the D6 template and the turn there.
_DIE_SLOTS = ((333, 1714, 180), (333, 1024, 0), (1024, 1714, 0), (1024, 1024, 0), (1714, 1024, 0), (1714, 1714, 180))


class NativeShape(NamedTuple):
    """The simulator's numbers for a shape that it has of its own."""

    card: int
    tile: int


NATIVE_SHAPES = {"rect": NativeShape(0, 0), "hex": NativeShape(3, 1), "circle": NativeShape(4, 2)}


def is_token(outline: Outline) -> bool:
    """Whether a piece must be a custom token, which the simulator cuts out along its image's transparency."""
    return outline.name not in NATIVE_SHAPES


def sheet_grid(cards: int, width: float, height: float) -> tuple[int, int]:
    """The columns and rows, at least two of each, that leave the last slot free and give the largest cards."""
    grids = [(c, r) for c in range(2, _COLUMNS + 1) for r in range(2, _ROWS + 1) if c * r > cards]
    return min(grids, key=lambda g: (max(g[0] * width, g[1] * height, MAX_PIXELS * _PIXEL), g[0] * g[1]))


def sheet_page(zones: Sequence[Zone], columns: int, rows: int) -> Page:
    """Slots are whole pixels, so that no card shows a sliver of its neighbour."""
    width, height = zones[0].outline.box()[2:]
    zoom = min(1.0, MAX_PIXELS * _PIXEL / max(columns * width, rows * height))
    across, down = (max(1, math.floor(length * zoom / _PIXEL + 1e-6)) * _PIXEL for length in (width, height))
    cells = (Rect(slot % columns * across, slot // columns * down, across, down) for slot in range(len(zones)))
    faces = (_filling(zone, cell, bool(zone.outline.holes)) for zone, cell in zip(zones, cells, strict=True))
    return Page(columns * across, rows * down, Group(tuple(faces)))


def _filling(zone: Zone, cell: Rect, cut_out: bool) -> Group:
    """A face centred in a cell. Its background fills the cell, unless it is `cut_out` along its outline."""
    trim = cell.fitted(zone.outline.width / zone.outline.height)
    place = scale(trim.width / zone.outline.width).then(translate(trim.x, trim.y))
    # Clips are widened to whole pixels, so one that lay exactly on a pixel's edge could take the next.
    clip = rectangle(cell.grown(-_PIXEL / 10))
    if cut_out:
        return Group((Shape(zone.outline.path(), WHITE), zone.scene), place, zone.outline.path())
    return Group((Group((zone.scene,), place),), clip=clip)


def tile_page(zone: Zone) -> Page:
    """A hex gets a square image, since the simulator maps that on to its own hex."""
    outline, cut_out = zone.outline, is_token(zone.outline)
    width, height = outline.width, outline.height if outline.rectangular or cut_out else outline.width
    longest = max(width, height) / _PIXEL
    zoom = min(max(longest, _TILE_PIXELS), MAX_PIXELS) / longest
    across, down = (max(1, round(length * zoom / _PIXEL)) * _PIXEL for length in (width, height))
    return Page(across, down, Group((_filling(zone, Rect(0, 0, across, down), cut_out),)))


def die_page(zones: Sequence[Zone]) -> Page:
    """Each face's background fills its ninth of the image, which covers the die's rounded edges."""
    third, faces = _DIE_PIXELS / 3 * _PIXEL, []
    for zone, (x, y, turn) in zip(zones, _DIE_SLOTS, strict=True):
        left, top, edge = x * _PIXEL, y * _PIXEL, zone.outline.width
        sized = translate(-edge / 2, -edge / 2).then(scale(_DIE_FACE * _PIXEL / edge))
        cell = Rect(left // third * third, top // third * third, third, third)
        face = Group((zone.scene,), sized.then(rotate(turn)).then(translate(left, top)))
        faces.append(Group((face,), clip=rectangle(cell)))
    return Page(3 * third, 3 * third, Group(tuple(faces)))
