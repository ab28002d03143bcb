"""How high the table is built up under each thing that is put on it."""

import math
from collections import defaultdict
from itertools import product
from typing import NamedTuple

from cutsheet.core.geometry import Path, Rect, hull_box
from cutsheet.core.outline import contours

_CELL = 50.0  # millimetres, of the grid by which near things are found
_MOST_IN_A_CELL = 64  # the highest are kept
_TOUCH = 0.02  # the share of the smaller thing by which neighbours may overlap, and still lie side by side


class _Lying(NamedTuple):
    top: float
    box: Rect
    shape: Path


class Heights:
    def __init__(self) -> None:
        self._cells: dict[tuple[int, ...], list[_Lying]] = defaultdict(list)

    def put(self, shape: Path, thickness: float) -> float:
        """Lays something of that shape on whatever is there, and gives the height of its underside."""
        box = hull_box(shape)
        spans = ((box.x, box.right), (box.y, box.bottom))
        cells = list(product(*(range(math.floor(low / _CELL), math.floor(high / _CELL) + 1) for low, high in spans)))
        near = {id(other): other for cell in cells for other in self._cells[cell] if other.box.overlaps(box)}
        under = (other.top for other in sorted(near.values(), reverse=True) if _overlap(shape, other.shape))
        bottom = next(under, 0.0)
        lying = _Lying(bottom + thickness, box, shape)
        for cell in cells:
            self._cells[cell].append(lying)
            if len(self._cells[cell]) > _MOST_IN_A_CELL:
                self._cells[cell].remove(min(self._cells[cell]))
        return bottom


def _overlap(one: Path, other: Path) -> bool:
    common = contours.path_area(contours.intersection(one, other))
    return common > _TOUCH * min(contours.path_area(one), contours.path_area(other))
