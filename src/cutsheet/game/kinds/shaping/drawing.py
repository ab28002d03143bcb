"""`shape: meeple.svg`: a drawing's silhouette, at the size of a piece."""

from __future__ import annotations

import math
from pathlib import Path as File

from cutsheet.core.diagnostics import Pos, Report, error
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Rect, rounded, scale, transformed, translate
from cutsheet.core.outline import Drawn, contours
from cutsheet.core.outline.faults import thin_place
from cutsheet.core.units import MAX_LENGTH, format_mm
from cutsheet.game.kinds.shaping.figures import read_figures
from cutsheet.game.kinds.shaping.silhouette import place_in, trace

LEAST_WIDTH = 1.0  # a thinner strip of card tears when it is cut
_STRETCH = 0.02  # by which the two sides of a `size` may differ from the drawing's proportions
_PLACES = 4


class ShapeDrawing:
    """One file, or the `part` of it with that id. It is named at `pos`."""

    def __init__(self, file: File, part: str, pos: Pos, workspace: Workspace, report: Report) -> None:
        self._name = file.name
        self._drawn = read_figures(file, part, pos, workspace)
        self._silhouette = trace(self._drawn, Pos(file), report)
        self._box = contours.extent(self._silhouette.path)

    def outline(self, size: tuple[float, float] | None, size_pos: Pos) -> Drawn:
        """One length is its longer side. Without any, it has the size that it was drawn at."""
        box, page = self._box, self._drawn.page
        width, height = (round(side, _PLACES) for side in self._size(size, size_pos))
        fit = translate(-box.x, -box.y).then(scale(width / box.width, height / box.height))
        cut, trim = rounded(transformed(self._silhouette.path, fit), _PLACES), Rect(0, 0, width, height)
        if point := thin_place(cut, LEAST_WIDTH):
            message = (
                f"this outline is too thin to cut, {place_in(point, trim)}: at a size of"
                f" {format_mm(max(width, height))} it is less than {format_mm(LEAST_WIDTH)} wide there"
            )
            pos = self._silhouette.pos_of(fit.inverse().apply(point))
            raise error(message, pos, "draw that part thicker, or give the piece a larger `size`")
        artboard = page.moved(self._silhouette.matrix.then(fit)) if page else trim
        return Drawn(cut, (width, height), Rect(*(round(length, _PLACES) + 0.0 for length in artboard)), self._name)

    def _size(self, size: tuple[float, float] | None, pos: Pos) -> tuple[float, float]:
        box, unit = self._box, self._drawn.unit
        longer = max(box.width, box.height)
        if size:
            zoom = max(size) / longer
        else:
            zoom = (unit or math.inf) / self._silhouette.matrix.a
            if longer * zoom > MAX_LENGTH:
                remedy = "give its longer side, such as size: 25mm"
                raise error(f"{self._name} does not say how large it is", pos, remedy)
        own = box.width * zoom, box.height * zoom
        if not size or size[0] == size[1]:
            return own
        if abs(size[0] / size[1] * box.height / box.width - 1) > _STRETCH:
            message = f"this size would distort {self._name}, which comes to {' x '.join(map(format_mm, own))}"
            raise error(message, pos, f"give its longer side alone, as in size: {format_mm(max(size))}")
        return size
