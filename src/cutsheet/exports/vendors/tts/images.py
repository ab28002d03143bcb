"""The images that Tabletop Simulator wraps round its objects, as pages to draw at `DPI`."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Rect, polygon, rectangle, rotate, scale, transformed, translate
from cutsheet.core.outline import Outline, contours
from cutsheet.core.scene import WHITE, Group, Page, Shape, clipped
from cutsheet.core.units import INCH
from cutsheet.exports.vendors.order import Zone

DPI = 300
_MAX_PIXELS = 4096
_COLUMNS, _ROWS = 10, 7
CARDS_A_SHEET = _COLUMNS * _ROWS - 1  # the last slot is the picture of a hidden card

_PIXEL = INCH / DPI
_TILE_PIXELS = 512  # at least, along a tile's longer side, since players zoom in
_TOKEN_BORDER = 8  # transparent pixels round a token, without which the simulator cannot trace its edge
_DIE_PIXELS = 2048  # each way
# A die's faces have their backgrounds carried on, to cover its rounded edges. The wide margins are painted
# first, so that none lies over the narrow margin of a neighbour.
_DIE_MARGINS = (38, 12)


class _NativeShape(NamedTuple):
    """The simulator's numbers for a shape that it has of its own."""

    card: int
    tile: int
    turn: float = 0.0  # brings a piece on to the simulator's own shape


NATIVE_SHAPES = {
    "rect": _NativeShape(0, 0),
    "hex": _NativeShape(3, 1),
    "pointy-hex": _NativeShape(3, 1, 90),
    "circle": _NativeShape(4, 2),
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
    return min(grids, key=lambda g: (max(g[0] * width, g[1] * height, _MAX_PIXELS * _PIXEL), g[0] * g[1]))


def sheet_page(zones: Sequence[Zone], columns: int, rows: int) -> Page:
    """Slots are whole pixels, so that no card shows a sliver of its neighbour."""
    width, height = image_size(zones[0].outline)
    zoom = min(1.0, _MAX_PIXELS * _PIXEL / max(columns * width, rows * height))
    across, down = (max(1, math.floor(length * zoom / _PIXEL + 1e-6)) * _PIXEL for length in (width, height))
    cells = (Rect(slot % columns * across, slot // columns * down, across, down) for slot in range(len(zones)))
    faces = (_filling(zone, cell, is_token(zone.outline)) for zone, cell in zip(zones, cells, strict=True))
    return Page(columns * across, rows * down, Group(tuple(faces)))


def _filling(zone: Zone, cell: Rect, cut_out: bool) -> Group:
    """A face centred in a cell. Its background fills the cell, unless it is `cut_out` along its outline."""
    trim = cell.fitted(zone.outline.width / zone.outline.height)
    place = scale(trim.width / zone.outline.width).then(translate(trim.x, trim.y))
    # Clips are widened to whole pixels, so one that lay exactly on a pixel's edge could take the next.
    clip = rectangle(cell.grown(-_PIXEL / 10))
    if cut_out:
        return Group((Shape(zone.outline.path(), WHITE), zone.scene), place, zone.outline.path())
    turn = rotate(NATIVE_SHAPES[zone.outline.name].turn, cell.center)
    return clipped(zone.scene, place.then(turn), clip)


def tile_page(zone: Zone, cut_out: bool) -> Page:
    """A piece that is `cut_out` lies on transparency, with a border of it all round."""
    width, height = zone.outline.box()[2:] if cut_out else image_size(zone.outline)
    longest, border = max(width, height) / _PIXEL, _TOKEN_BORDER if cut_out else 0
    zoom = min(max(longest, _TILE_PIXELS), _MAX_PIXELS - 2 * border) / longest
    across, down = (max(1, round(length * zoom / _PIXEL)) * _PIXEL for length in (width, height))
    cell = Rect(border * _PIXEL, border * _PIXEL, across, down)
    return Page(cell.right + cell.x, cell.bottom + cell.y, Group((_filling(zone, cell, cut_out),)))


class _FaceBox(NamedTuple):
    """The box of a face in the image, in pixels. A face that points down is turned by 180."""

    box: Rect
    turn: float


class _DieTemplate(NamedTuple):
    """Where each face lies in a die's image, and how the die lies when it shows."""

    type: int  # the simulator's number for this die
    slots: dict[int, _FaceBox]  # by the face's number
    rotations: tuple[tuple[int, int, int], ...]  # for faces 1, 2 and so on: the turn about x, y and z that shows it


def _row(width: int, top: int, bottom: int, turn: float, centres: dict[int, int]) -> dict[int, _FaceBox]:
    """`centres` gives the x of each face's middle."""
    return {face: _FaceBox(Rect(x - width / 2, top, width, bottom - top), turn) for face, x in centres.items()}


# Measured on the simulator's template images, to about 15 pixels.
DICE = {
    4: _DieTemplate(
        0,
        # Each triangle goes by the number that it lacks. Their heights in the image are not measured, but centred.
        _row(904, 121, 904, 0, {4: 512})
        | _row(904, 121, 904, 180, {2: 1536})
        | _row(904, 1145, 1928, 0, {1: 512, 3: 1536}),
        ((18, -241, -120), (-90, -60, 0), (18, -121, 0), (18, 0, -240)),
    ),
    6: _DieTemplate(
        1,
        _row(614, 717, 1331, 0, {2: 333, 4: 1024, 5: 1714})
        | _row(614, 1407, 2021, 0, {3: 1024})
        | _row(614, 1407, 2021, 180, {1: 333, 6: 1714}),
        ((-90, 0, 0), (0, 0, 0), (0, 0, -90), (0, 0, 90), (0, 0, -180), (90, 0, 0)),
    ),
    8: _DieTemplate(
        2,
        _row(636, 704, 1288, 0, {7: 378, 2: 1166})
        | _row(636, 600, 1186, 180, {3: 774, 5: 1550})
        | _row(636, 1420, 2004, 0, {1: 378, 8: 1242})
        | _row(636, 1374, 1958, 180, {6: 806, 4: 1668}),
        (
            *((-33, 0, 90), (-33, 0, 180), (33, 180, -180), (33, 180, 90)),
            *((33, 180, -90), (33, 180, 0), (-33, 0, 0), (-33, 0, -90)),
        ),
    ),
    10: _DieTemplate(
        3,
        _row(482, 444, 1090, 0, {1: 288, 3: 878})
        | _row(482, 234, 876, 180, {9: 588, 2: 1182})
        | _row(482, 1322, 1968, 0, {7: 296, 5: 882, 6: 1484})
        | _row(482, 1100, 1746, 180, {8: 584, 10: 1172, 4: 1760}),
        (
            *((-38, 0, 234), (38, 180, -233), (-38, 0, 20), (38, 180, -17), (-38, 0, 90)),
            *((38, 180, -161), (-38, 0, 307), (38, 180, -304), (-38, 0, 163), (38, 180, -90)),
        ),
    ),
    12: _DieTemplate(
        4,
        _row(490, 618, 1087, 0, {2: 572, 11: 1164, 12: 1760})
        | _row(490, 237, 704, 180, {9: 284, 5: 868, 7: 1450})
        | _row(490, 1541, 2008, 0, {3: 564, 4: 1160, 1: 1756})
        | _row(490, 1167, 1633, 180, {6: 284, 10: 868, 8: 1452}),
        (
            *((27, 0, 72), (27, 0, 144), (27, 0, -72), (-27, 180, 180), (90, 180, 0), (27, 0, -144)),
            *((-27, 180, 36), (-90, 180, 0), (27, 0, 0), (-27, 180, 108), (-27, 108, -36), (-27, 36, -108)),
        ),
    ),
    20: _DieTemplate(
        5,
        _row(408, 156, 516, 0, {19: 540, 14: 1042, 13: 1552})
        | _row(408, 28, 384, 180, {7: 282, 6: 792, 8: 1296, 2: 1796})
        | _row(408, 736, 1096, 0, {16: 264, 17: 788, 18: 1308})
        | _row(408, 600, 956, 180, {9: 532, 3: 1052, 5: 1562})
        | _row(408, 1328, 1688, 0, {15: 266, 20: 788, 12: 1300, 11: 1800})
        | _row(408, 1192, 1552, 180, {4: 524, 1: 1048, 10: 1570}),
        (
            *((-11, 60, 17), (52, -60, -17), (-11, -180, 90), (-11, -180, 162), (-11, -60, 234)),
            *((-11, -180, 306), (52, -60, 55), (52, -60, 198), (52, -60, 127), (52, -180, -90)),
            *((308, 0, 90), (306, -240, -52), (-52, -240, 18), (307, 120, 233), (11, 120, -234)),
            *((11, 0, 54), (11, -120, -17), (11, 0, -90), (-52, -240, -198), (11, 0, -162)),
        ),
    ),
}

# A D4 is read along its bottom edges. For each triangle, the numbers at its edges, clockwise from the level one.
_D4_EDGES = {4: (2, 3, 1), 2: (3, 4, 1), 1: (2, 4, 3), 3: (2, 1, 4)}


def die_page(zones: Sequence[Zone]) -> Page:
    """The image of a die with those faces."""
    slots = DICE[len(zones)].slots
    paint = _thirds if len(zones) == len(_D4_EDGES) else _whole
    faces = [face for margin in _DIE_MARGINS for slot in slots.items() for face in paint(zones, *slot, margin)]
    return Page(_DIE_PIXELS * _PIXEL, _DIE_PIXELS * _PIXEL, Group(tuple(faces), scale(_PIXEL)))


def _whole(zones: Sequence[Zone], number: int, slot: _FaceBox, margin: float) -> Iterator[Group]:
    """A face fills its slot. The simulator's slots are a little out of proportion, which wrapping the die undoes."""
    zone = zones[number - 1]
    place = scale(slot.box.width / zone.outline.width, slot.box.height / zone.outline.height).then(_into(slot))
    yield clipped(zone.scene, place, contours.offset(transformed(zone.outline.path(), place), margin))


def _thirds(zones: Sequence[Zone], lacking: int, slot: _FaceBox, margin: float) -> Iterator[Group]:
    """A triangle of the D4 shows three faces. Each stands on one edge, as large as fits below the middle."""
    width, height = slot.box.width, slot.box.height
    middle, reach = (width / 2, height * 2 / 3), height / 3
    third = polygon([middle, (width, height), (0, height)])
    room = width * reach / (width + 4 * reach)  # the radius of the largest circle in a third
    for step, number in enumerate(_D4_EDGES[lacking]):
        zone, turn = zones[number - 1], rotate(120 * step, middle).then(_into(slot))
        face = zone.outline
        centred = translate(-face.width / 2, -face.height * 2 / 3).then(scale(room / (face.height / 3)))
        clip = transformed(third, scale(1 + margin / reach, about=middle).then(turn))
        yield clipped(zone.scene, centred.then(translate(width / 2, height - room)).then(turn), clip)


def _into(slot: _FaceBox) -> Matrix:
    return translate(slot.box.x, slot.box.y).then(rotate(slot.turn, slot.box.center))
