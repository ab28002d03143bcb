"""The images that Tabletop Simulator wraps round its objects, as pages to draw at `DPI`."""

from __future__ import annotations

import math
from collections.abc import Sequence

from cutsheet.geometry import Rect, rectangle, rotate, scale, translate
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
    return Page(columns * across, rows * down, Group(tuple(map(_filling, zones, cells))))


def _filling(zone: Zone, cell: Rect) -> Group:
    """A face centred in a cell, which it spans but for rounding, and which its background fills."""
    trim = cell.fitted(zone.outline.width / zone.outline.height)
    place = scale(trim.width / zone.outline.width).then(translate(trim.x, trim.y))
    # Clips are widened to whole pixels, so one that lay exactly on a pixel's edge could take the next.
    clip = rectangle(cell.grown(-_PIXEL / 10))
    if zone.outline.shape == "ring":
        return Group((Shape(zone.outline.path(), WHITE), zone.scene), place, zone.outline.path())
    return Group((Group((zone.scene,), place),), clip=clip)


def tile_page(zone: Zone) -> Page:
    """A hex gets a square image, since the simulator maps that on to its own hex."""
    width, height = zone.outline.width, zone.outline.width if zone.outline.shape == "hex" else zone.outline.height
    longest = max(width, height) / _PIXEL
    zoom = min(max(longest, _TILE_PIXELS), MAX_PIXELS) / longest
    across, down = (max(1, round(length * zoom / _PIXEL)) * _PIXEL for length in (width, height))
    return Page(across, down, Group((_filling(zone, Rect(0, 0, across, down)),)))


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
