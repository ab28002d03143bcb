"""Finds the boxes on a face that overlap another box, without trying them all."""

import math
from collections import defaultdict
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
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)
        if self._across > 1:
            for index, box in enumerate(boxes):
                for cell in self._cells_of(box) if box else ():
                    self._cells[cell].append(index)

    def overlapping(self, box: Rect, start: int = 0, end: int | None = None) -> list[int]:
        """Their indexes among the boxes, in order, from `start` to just before `end`."""
        boxes, end = self._boxes, len(self._boxes) if end is None else end
        if self._across == 1:
            near: Sequence[int] = range(start, end)
        else:
            near = sorted({i for cell in self._cells_of(box) for i in self._cells[cell] if start <= i < end})
        x, y, width, height = box  # spelled out, since all that is drawn comes here
        right, bottom = x + width, y + height
        return [
            i
            for i in near
            if (b := boxes[i]) and y < b[1] + b[3] and b[1] < bottom and x < b[0] + b[2] and b[0] < right
        ]

    def _cells_of(self, box: Rect) -> Iterator[tuple[int, int]]:
        x, y, width, height = self._area
        return product(self._span(box.x - x, box.width, width), self._span(box.y - y, box.height, height))

    def _span(self, start: float, length: float, whole: float) -> range:
        per_unit, last = self._across / whole, self._across - 1
        return range(min(max(int(start * per_unit), 0), last), min(max(int((start + length) * per_unit), 0), last) + 1)
