"""`shape: polyomino`: squares that are joined edge to edge."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from cutsheet.core.geometry import Matrix, Rect, one_path, polygon
from cutsheet.core.outline.base import Outline, Packing
from cutsheet.core.units import format_mm

Cell = tuple[int, int]  # column and row, from 0
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # along a cell's top, right, bottom and left, clockwise
_STARTS = ((0, 0), (1, 0), (1, 1), (0, 1))


class Polyomino(Outline):
    """The caller has checked that the cells hang together."""

    name = "polyomino"

    def __init__(self, cells: Collection[Cell], side: float) -> None:
        left, top = min(column for column, _ in cells), min(row for _, row in cells)
        self.cells = sorted(((column - left, row - top) for column, row in cells), key=lambda cell: cell[::-1])
        self.side = side
        columns, rows = (1 + max(cell[axis] for cell in self.cells) for axis in (0, 1))
        lines = (polygon([(x * side, y * side) for x, y in line]) for line in _contours(set(self.cells)))
        super().__init__(one_path(lines), (columns * side, rows * side))
        self._identity = self.cells, side
        if len(self.cells) == columns * rows:
            self.ruler_cut, self.packing = True, Packing.GRID

    @property
    def breadth(self) -> float:
        return self.side

    def describe(self) -> str:
        return f"{super().describe()} of {format_mm(self.side)} cells"

    def facts(self, safe: float) -> dict[str, Any]:
        boxes = (Rect(column * self.side, row * self.side, self.side, self.side) for column, row in self.cells)
        cells = [
            {"column": column + 1, "row": row + 1, **box._asdict()}
            for (column, row), box in zip(self.cells, boxes, strict=True)
        ]
        return super().facts(safe) | {"cells": cells}

    def _flipped(self, flip: Matrix) -> Outline:
        return Polyomino([(round(flip.a) * column, round(flip.d) * row) for column, row in self.cells], self.side)


def joined_to(first: Cell, cells: Collection[Cell]) -> set[Cell]:
    """The cells that can be reached from `first` across shared edges."""
    reached, waiting = {first}, [first]
    while waiting:
        column, row = waiting.pop()
        beside = ((column + dx, row + dy) for dx, dy in _STEPS)
        found = [cell for cell in beside if cell in cells and cell not in reached]
        reached.update(found)
        waiting += found
    return reached


def _contours(cells: Collection[Cell]) -> Iterator[list[Cell]]:
    """The corners of each closed line between cells and waste, with the cells on its right."""
    leaving: dict[Cell, set[int]] = defaultdict(set)  # the directions in which such a line leaves each grid point
    for column, row in cells:
        for direction, ((x, y), (dx, dy)) in enumerate(zip(_STARTS, _STEPS, strict=True)):
            if (column + dy, row - dx) not in cells:
                leaving[column + x, row + y].add(direction)
    for start in sorted(leaving, key=lambda point: point[::-1]):
        if not leaving[start]:
            continue
        point, heading, corners = start, min(leaving[start]), [start]
        while True:
            leaving[point].remove(heading)
            point = point[0] + _STEPS[heading][0], point[1] + _STEPS[heading][1]
            if point == start:
                break
            # Where two cells meet at a corner only, turning left keeps each stretch of waste to a contour of its own.
            onward = next(way % 4 for way in (heading - 1, heading, heading + 1) if way % 4 in leaving[point])
            if onward != heading:
                corners.append(point)
            heading = onward
        yield corners
