"""Finds the boxes on a face that overlap another box, without trying them all."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product

from cutsheet.core.geometry import Rect

_BOXES_A_CELL = 16
_FEW = 100  # boxes, which are quicker to try than to file


class Nearby:
    """Boxes, filed by the cells of a grid over `area`. Whatever lies beyond it is filed at its edge."""

    def __init__(self, boxes: Sequence[Rect | None], area: Rect) -> None:
        self._boxes, self._area = boxes, area
        self._across = math.isqrt(len(boxes) // _BOXES_A_CELL) + 1 if len(boxes) > _FEW else 1
        self._cells: dict[tuple[int, int], list[int]] = {}
        for index, box in enumerate(boxes) if self._across > 1 else ():
            for cell in self._cells_of(box) if box else ():
                self._cells.setdefault(cell, []).append(index)

    def overlapping(self, box: Rect, first: int = 0) -> list[int]:
        """Their places among the boxes, in order, from `first` on."""
        if self._across == 1:
            near: Sequence[int] = range(first, len(self._boxes))
        else:
            near = sorted({i for cell in self._cells_of(box) for i in self._cells.get(cell, ()) if i >= first})
        boxes, (x, y, width, height) = self._boxes, box  # spelled out, since all that is drawn comes here
        right, bottom = x + width, y + height
        return [
            i
            for i in near
            if (b := boxes[i]) and y < b[1] + b[3] and b[1] < bottom and x < b[0] + b[2] and b[0] < right
        ]

    def _cells_of(self, box: Rect) -> Iterator[tuple[int, int]]:
        def span(low: float, high: float, length: float) -> range:
            first, last = (min(max(int(at / length * self._across), 0), self._across - 1) for at in (low, high))
            return range(first, last + 1)

        x, y, width, height = self._area
        return product(span(box.x - x, box.right - x, width), span(box.y - y, box.bottom - y, height))
