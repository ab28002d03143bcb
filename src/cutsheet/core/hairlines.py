"""pdfium draws every line at least one pixel wide. A finer one is made paler here, so that it keeps its weight."""

import ctypes
import math
from collections.abc import Callable, Iterable
from typing import Any

from pypdfium2 import raw

from cutsheet.core.geometry import Rect

_WHITE = [255, 255, 255]
_LINE_LENGTH = 4  # pixels; a thin rectangle that is longer is a line


def lighten_hairlines(page: Any, per_point: float, has_patterns: bool) -> None:
    """Changes the page in memory, for drawing at `per_point` pixels to the point. pdfium reports a pattern as white,
    and a new colour would replace it. So in a file that `has_patterns`, white lines are left alone."""
    items = (raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page)))
    _Lightener(has_patterns).visit(items, per_point)


class _Lightener:
    def __init__(self, has_patterns: bool) -> None:
        self._has_patterns = has_patterns
        # pdfium answers through these.
        self._matrix, self._width = raw.FS_MATRIX(), ctypes.c_float()
        self._filled, self._stroked = ctypes.c_int(), ctypes.c_int()
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._edges = [ctypes.c_float() for _ in range(4)]

    def visit(self, items: Iterable[Any], zoom: float) -> None:
        bars: list[tuple[Any, Rect]] = []
        for item in items:
            kind = raw.FPDFPageObj_GetType(item)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                inner = [raw.FPDFFormObj_GetObject(item, n) for n in range(raw.FPDFFormObj_CountObjects(item))]
                self.visit(inner, zoom * self._stretch(item))
            elif kind == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPath_GetDrawMode(item, self._filled, self._stroked):
                if self._stroked.value:
                    raw.FPDFPageObj_GetStrokeWidth(item, self._width)
                    if 0 < (pixels := self._width.value * zoom * self._stretch(item)) < 1:
                        self._fade(item, raw.FPDFPageObj_GetStrokeColor, raw.FPDFPageObj_SetStrokeColor, pixels)
                elif raw.FPDFPath_CountSegments(item) in (4, 5) and (box := self._thin_box(item, zoom)):
                    bars.append((item, box))
        for index, (item, box) in enumerate(bars):
            # Bars side by side are the stripes of an area, which must stay solid.
            neighbours = bars[max(index - 1, 0) : index] + bars[index + 1 : index + 2]
            if not any(other.grown(1.5).contains(box) for _, other in neighbours):
                self._fade(item, raw.FPDFPageObj_GetFillColor, raw.FPDFPageObj_SetFillColor, min(box[2:]))

    def _stretch(self, item: Any) -> float:
        """As pdfium reckons it: the mean of the two axes."""
        raw.FPDFPageObj_GetMatrix(item, matrix := self._matrix)
        return (math.hypot(matrix.a, matrix.b) + math.hypot(matrix.c, matrix.d)) / 2

    def _thin_box(self, item: Any, zoom: float) -> Rect | None:
        """Its box in pixels, if that is a line."""
        raw.FPDFPageObj_GetBounds(item, *self._edges)
        left, bottom, right, top = (edge.value * zoom for edge in self._edges)
        thickness, length = sorted((right - left, top - bottom))
        return Rect(left, bottom, right - left, top - bottom) if 0 < thickness < 1 and length > _LINE_LENGTH else None

    def _fade(self, item: Any, read: Callable[..., int], write: Callable[..., int], share: float) -> None:
        if read(item, *self._channels):
            *color, alpha = (channel.value for channel in self._channels)
            if not (self._has_patterns and color == _WHITE):
                write(item, *color, math.ceil(alpha * share))
