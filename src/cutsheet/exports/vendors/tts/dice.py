"""Tabletop Simulator's six custom dice: where each face lies in a die's image, and how the die lies when it shows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Matrix, Path, Rect, polygon, rotate, scale, transformed, translate
from cutsheet.core.outline import contours
from cutsheet.core.scene import Group, Page
from cutsheet.exports.vendors.order import Zone
from cutsheet.exports.vendors.tts.images import PIXEL

_SIZE = 2048  # pixels, each way
# A face's background is carried on past its edge, to cover the die's rounded edges. The wide margins are painted
# first, so that none lies over the narrow margin of a neighbour.
_MARGINS = (38, 12)


class FaceBox(NamedTuple):
    """The box of a face in the image, in pixels. A face that points down is turned by 180."""

    box: Rect
    turn: float


class DieTemplate(NamedTuple):
    type: int  # the simulator's number for this die
    slots: dict[int, FaceBox]  # by the face's number
    rotations: tuple[tuple[int, int, int], ...]  # for faces 1, 2 and so on: the turn about x, y and z that shows it


def _row(width: int, top: int, bottom: int, turn: float, centres: dict[int, int]) -> dict[int, FaceBox]:
    """`centres` gives the x of each face's middle."""
    return {face: FaceBox(Rect(x - width / 2, top, width, bottom - top), turn) for face, x in centres.items()}


# Measured on the simulator's template images, to about 15 pixels.
TEMPLATES = {
    4: DieTemplate(
        0,
        # Each triangle goes by the number that it lacks. Their heights in the image are not measured, but centred.
        _row(904, 121, 904, 0, {4: 512})
        | _row(904, 121, 904, 180, {2: 1536})
        | _row(904, 1145, 1928, 0, {1: 512, 3: 1536}),
        ((18, -241, -120), (-90, -60, 0), (18, -121, 0), (18, 0, -240)),
    ),
    6: DieTemplate(
        1,
        _row(614, 717, 1331, 0, {2: 333, 4: 1024, 5: 1714})
        | _row(614, 1407, 2021, 0, {3: 1024})
        | _row(614, 1407, 2021, 180, {1: 333, 6: 1714}),
        ((-90, 0, 0), (0, 0, 0), (0, 0, -90), (0, 0, 90), (0, 0, -180), (90, 0, 0)),
    ),
    8: DieTemplate(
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
    10: DieTemplate(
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
    12: DieTemplate(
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
    20: DieTemplate(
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
    slots = TEMPLATES[len(zones)].slots
    paint = _thirds if len(zones) == len(_D4_EDGES) else _whole
    faces = [face for margin in _MARGINS for number in slots for face in paint(zones, number, slots[number], margin)]
    return Page(_SIZE * PIXEL, _SIZE * PIXEL, Group(tuple(faces), scale(PIXEL)))


def _whole(zones: Sequence[Zone], number: int, slot: FaceBox, margin: float) -> Iterator[Group]:
    """A face fills its slot. The simulator's slots are a little out of proportion, which wrapping the die undoes."""
    zone = zones[number - 1]
    place = scale(slot.box.width / zone.outline.width, slot.box.height / zone.outline.height).then(_into(slot))
    yield _clipped(zone, place, contours.offset(transformed(zone.outline.path(), place), margin))


def _thirds(zones: Sequence[Zone], lacking: int, slot: FaceBox, margin: float) -> Iterator[Group]:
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
        yield _clipped(zone, centred.then(translate(width / 2, height - room)).then(turn), clip)


def _into(slot: FaceBox) -> Matrix:
    return translate(slot.box.x, slot.box.y).then(rotate(slot.turn, slot.box.center))


def _clipped(zone: Zone, place: Matrix, clip: Path) -> Group:
    return Group((Group((zone.scene,), place),), clip=clip)
