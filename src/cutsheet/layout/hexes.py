"""Flat-topped hexes: the cells of a grid, and the traces that join a hex's edges."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

from cutsheet.geometry import Path, Point, arc, polar, polyline

# The step to the neighbour across each edge, clockwise from the top, in axial coordinates (q right, r down).
NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Cell(NamedTuple):
    index: int  # type: ignore[assignment]
    ring: int
    step: int  # from 0 at the top of its ring, clockwise
    q: int
    r: int

    def center(self, pitch: float) -> Point:
        """From the grid's centre, where neighbours lie `pitch` apart."""
        return pitch * self.q * math.sqrt(3) / 2, pitch * (self.r + self.q / 2)


@cache
def hex_cells(rings: int) -> tuple[Cell, ...]:
    """The centre, then ring after ring."""
    cells = [Cell(0, 0, 0, 0, 0)]
    for ring in range(1, rings + 1):
        q, r = 0, -ring
        for step in range(6 * ring):
            cells.append(Cell(len(cells), ring, step, q, r))
            dq, dr = NEIGHBOURS[(step // ring + 2) % 6]
            q, r = q + dq, r + dr
    return tuple(cells)


def trace_path(edges: tuple[int, ...], center: Point, across_flats: float, overrun: float, curve: bool) -> Path:
    """Lines that cross each edge squarely at its middle and run `overrun` beyond it."""
    apothem = across_flats / 2
    outer = [polar(center, apothem + overrun, 60 * edge) for edge in edges]
    if len(edges) != 2:  # spokes, drawn in pairs so that they join at the centre
        return tuple(
            s for index, end in enumerate(outer) for s in polyline([end, center, outer[index - 1]][: 1 + len(edges)])
        )
    first, second = edges
    if not curve or second - first == 3:
        return polyline([outer[0], center, outer[1]])
    if second - first > 3:
        first, second, outer = second, first + 6, outer[::-1]
    # The arc's centre is where the two edges' own lines meet, so it is square to both.
    half = 30 * (second - first)
    pivot = polar(center, apothem / math.cos(math.radians(half)), 60 * first + half)
    radius = apothem * math.tan(math.radians(half))
    bend = arc(pivot, radius, radius, 60 * first - 90, -(180 - 2 * half))
    return (*polyline([outer[0], polar(center, apothem, 60 * first)]), *bend, ("L", *outer[1]))
