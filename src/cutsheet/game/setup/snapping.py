"""The places to which a virtual table pulls a square or hex tile that is dropped near them.

Each tile that the set-up lays out is one. A lone tile, or a patch on a regular grid, carries on over the free table.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from cutsheet.core.geometry import Point, Rect, heading, polar
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.game.setup.stacks import Stack
from cutsheet.game.setup.tabletop import Tabletop

_MOST_FREE_PLACES = 2000  # for each shape, and the nearest to what is laid
_SLACK = 1.5  # millimetres by which a tile may be off its grid, as it is when it was dragged there
_NEAR = 1.35  # in tiles, between the centres of neighbours. Squares that meet at a corner are further apart


class TileShape(NamedTuple):
    """Tiles of one shape fit together, whatever their component and however they are turned."""

    sides: int
    across: float  # from one edge to the opposite one


class _Spread(NamedTuple):
    """How a patch of tiles carries on."""

    bearings: tuple[float, ...]  # from a tile to its neighbours
    pitch: float
    box: Rect  # of one tile
    area: Rect  # the table, or the board that the patch lies on
    obstacles: Sequence[Rect]

    def around(self, place: Point) -> Iterator[Point]:
        for bearing in self.bearings:
            center = polar(place, self.pitch, bearing)
            box = Rect(*center, 0, 0).centered(self.box.width, self.box.height).grown(-_SLACK)
            if self.area.contains(box) and not any(map(box.overlaps, self.obstacles)):
                yield center


class _Places:
    """Finds those that lie within `reach` of a point, without looking at them all."""

    def __init__(self, reach: float) -> None:
        self.all: list[Point] = []
        self._reach, self._cells = reach, dict[tuple[int, int], list[Point]]()

    def add(self, place: Point) -> None:
        self.all.append(place)
        self._cells.setdefault(self._cell(place), []).append(place)

    def near(self, point: Point) -> list[Point]:
        column, row = self._cell(point)
        cells = product(range(column - 1, column + 2), range(row - 1, row + 2))
        return [at for cell in cells for at in self._cells.get(cell, ()) if math.dist(at, point) < self._reach]

    def _cell(self, point: Point) -> tuple[int, int]:
        return math.floor(point[0] / self._reach), math.floor(point[1] / self._reach)


def tile_shape(piece: Piece) -> TileShape | None:
    """None for a piece that does not snap."""
    if not piece.kind.adjoins or (sides := piece.outline.regular_sides) not in (4, 6):
        return None
    first, second, *_ = piece.outline.corners
    return TileShape(sides, round(math.dist(first, second) / math.tan(math.pi / sides), 2))


def snap_places(table: Tabletop) -> dict[TileShape, list[Point]]:
    """The centres, for each shape of which the set-up lays out a tile."""
    boards = [stack.box for stack in table.stacks if stack.component.kind.splits]
    by_shape = group_by((stack for stack in table.stacks if not stack.hand), lambda stack: tile_shape(stack.copies[0]))
    found = {shape: _places(shape, own, boards, table.surface) for shape, own in by_shape.items() if shape}
    return {shape: places for shape, places in found.items() if places}


def _places(shape: TileShape, stacks: Sequence[Stack], boards: Sequence[Rect], surface: Rect | None) -> list[Point]:
    if not surface:
        return []
    laid, supply = _laid_and_supply(stacks)
    places, spreads = _Places(shape.across * 0.9), list[tuple[list[Point], _Spread]]()
    for patch, pairs in _patches(list(laid), shape):
        for place in patch:
            places.add(place)
        tile = laid[patch[0]]
        bearings, under = _bearings(tile, shape), [board for board in boards if board.holds(tile.center)]
        is_lone = not pairs and not under and _is_single(tile)  # on a board, one tile does not tell the printed grid
        if pitch := shape.across if is_lone else _pitch(pairs, bearings, shape):
            area = min([surface, *under], key=lambda box: box.width * box.height)
            obstacles = [*supply, *(board for board in boards if board not in under)]
            spreads.append((patch, _Spread(bearings, pitch, tile.box, area, obstacles)))
    most = len(places.all) + _MOST_FREE_PLACES
    # Tiles with gaps between them may be on display, so they get only the room that those which touch have left.
    for _, alike in sorted(group_by(spreads, lambda each: each[1].pitch > shape.across + _SLACK).items()):
        _grow(places, alike, most)
    return places.all


def _laid_and_supply(stacks: Sequence[Stack]) -> tuple[dict[Point, Stack], list[Rect]]:
    """The tiles that are laid out, by their centres, and the room that is kept free round piles to draw from."""
    laid, supply = dict[Point, Stack](), list[Rect]()
    for entry, own in group_by(stacks, lambda stack: stack.entry).items():
        if entry and (entry.keys.arrange == "row" or [len(stack.copies) for stack in own] == [1]):
            laid |= {stack.center: stack for stack in own}
        elif entry:
            supply += [stack.box.grown(2 * _SLACK) for stack in own]
    return laid, supply


def _is_single(tile: Stack) -> bool:
    return bool(tile.entry and (tile.entry.keys.arrange != "row" or tile.entry.keys.count == 1))


def _patches(centers: Sequence[Point], shape: TileShape) -> Iterator[tuple[list[Point], list[tuple[Point, Point]]]]:
    """Each group of tiles that lie near one another, with its pairs of neighbours."""
    places, seen = _Places(shape.across * _NEAR), set[Point]()
    for center in centers:
        places.add(center)
    for first in centers:
        if first in seen:
            continue
        seen.add(first)
        patch, pairs = [first], list[tuple[Point, Point]]()
        for place in patch:
            near = [other for other in places.near(place) if other != place][: shape.sides + 1]  # more are a heap
            pairs += [(place, other) for other in near]
            patch += [other for other in near if other not in seen]
            seen.update(near)
        yield patch, pairs


def _bearings(tile: Stack, shape: TileShape) -> tuple[float, ...]:
    first = heading(*tile.copies[0].outline.corners[:2]) + tile.rotate  # an edge that runs to the right faces up
    return tuple(first + side * 360 / shape.sides for side in range(shape.sides))


def _pitch(pairs: Sequence[tuple[Point, Point]], bearings: Sequence[float], shape: TileShape) -> float | None:
    """None unless they all lie edge to edge, equally far apart. A single row with gaps is a display, and no grid."""
    if not pairs:
        return None
    pitch, ways = sum(math.dist(*pair) for pair in pairs) / len(pairs), set[float]()
    for place, other in pairs:
        off, bearing = min((math.dist(polar(place, pitch, bearing), other), bearing) for bearing in bearings)
        if off > _SLACK:
            return None
        ways.add(bearing)
    gap = pitch - shape.across
    return max(pitch, shape.across) if abs(gap) <= _SLACK or (gap > 0 and len(ways) > 2) else None


def _grow(places: _Places, spreads: Sequence[tuple[Sequence[Point], _Spread]], most: int) -> None:
    """All at one pace, so that each patch gets the room that is nearest to it."""
    edge = deque((place, spread) for patch, spread in spreads for place in patch)
    while edge and len(places.all) < most:
        place, spread = edge.popleft()
        for center in spread.around(place):
            if not places.near(center):
                places.add(center)
                edge.append((center, spread))
