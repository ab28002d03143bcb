"""Tiles, and the grids that they lie on. Edges are numbered clockwise from 0 at the top."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations

from cutsheet.layout.nodes.hexgrid import NEIGHBOURS, hex_cells

Place = tuple[int, int]
Neighbours = tuple[tuple[int | None, ...], ...]  # for each cell, the cell across each edge

# The step across each edge, by the number of sides. Hexes use axial coordinates.
STEPS: dict[int, tuple[Place, ...]] = {
    4: ((0, -1), (1, 0), (0, 1), (-1, 0)),
    6: NEIGHBOURS,
}


class Tile:
    """What a tile joins, however it is turned.

    A set of turns is a bit mask: bit t stands for t edges clockwise.
    `exits[edge]` holds each edge that it can be joined to, with the turns that do so.
    """

    def __init__(self, groups: Sequence[Sequence[int]], sides: int) -> None:
        joined = {pair for group in _merged(groups) for pair in permutations(group, 2)}

        def turns(entry: int, out: int) -> int:
            return sum(1 << t for t in range(sides) if ((entry - t) % sides, (out - t) % sides) in joined)

        self.exits = tuple(
            tuple((out, mask) for out in range(sides) if (mask := turns(entry, out))) for entry in range(sides)
        )


def _merged(groups: Sequence[Sequence[int]]) -> list[set[int]]:
    """Traces that share an edge touch there, so they are one."""
    merged: list[set[int]] = []
    for edges in map(set, groups):
        touching = [other for other in merged if other & edges]
        merged = [*(other for other in merged if not other & edges), edges.union(*touching)]
    return merged


def hex_ring(ring: int) -> list[Place]:
    """The places of one ring, clockwise from the top, as a `hexgrid` node counts them."""
    return [(cell.q, cell.r) for cell in hex_cells(ring) if cell.ring == ring]


def neighbours(places: Sequence[Place], sides: int) -> Neighbours:
    cells = {place: cell for cell, place in enumerate(places)}
    return tuple(tuple(cells.get((x + dx, y + dy)) for dx, dy in STEPS[sides]) for x, y in places)
