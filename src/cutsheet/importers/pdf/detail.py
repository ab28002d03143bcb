"""Maps of what a page shows: its straight edges, its writing and other fine detail, and its solid ink."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from cutsheet.core.geometry import Rect
from cutsheet.importers.pdf.page_image import PageImage, slopes
from cutsheet.importers.pdf.sketch import Sketch

Map = NDArray[np.bool_]
Vector = NDArray[np.float32]

_STRAIGHT = 4  # pixels each way for which an edge must run, so as to be no stem of a letter
_LAYOUT = (14, 20)  # patches of a card whose amounts of detail are compared


def spread(marks: Map, reach: int, axes: Sequence[int] = (0, 1)) -> Map:
    """Each mark carried that many pixels each way."""
    for axis in axes:
        lines = np.moveaxis(marks, axis, 0)
        wider = lines.copy(order="K")
        for step in range(1, reach + 1):
            wider[step:] |= lines[:-step]
            wider[:-step] |= lines[step:]
        marks = np.moveaxis(wider, 0, axis)
    return marks


def thick(marks: Map, reach: int, axes: Sequence[int] = (0, 1)) -> Map:
    """Only the marks that are more than twice that many pixels across."""
    return spread(~spread(~marks, reach, axes), reach, axes)


class Detail:
    """Each map is indexed by row and column. A pair of maps is for upright cuts, and then for level ones."""

    def __init__(self, sheet: PageImage, sketch: Sketch) -> None:
        self.sheet, self.sketch, self.per_mm = sheet, sketch, sheet.per_mm / 2
        image, floor = sheet.image.reduce(2), 9 + 2 * sheet.paper[1]
        steps = [np.asarray(slopes(image, across)) > floor for across in (True, False)]
        self.ink: Map = np.asarray(sheet.ink.reduce(2)) > 0
        self.edges: Map = steps[0] | steps[1]
        self.straight = [thick(step, _STRAIGHT, [axis]) for axis, step in enumerate(steps)]
        upright = [Rect(line.at, line.start, 0, line.length) for line in sketch.upright]
        level = [Rect(line.start, line.at, line.length, 0) for line in sketch.level]
        for axis, lines in enumerate((upright, level)):  # dashes and marks are straight too, if they show
            self.straight[axis] |= self.covering(lines, 0.75) & spread(self.edges, 2)
        self.fine: Map = self.edges & ~spread(self.straight[0] | self.straight[1], 1)
        written = self.covering([text.box for text in sketch.texts])
        large = self.covering([text.box for text in sketch.texts if min(text.box[2:]) > 7])  # whose stems are straight
        self.text: Map = (spread(self.fine, 1) & written) | (self.edges & large)
        self.content: Map = self.fine | thick(self.ink, 3) | (self.edges & written)

    def window(self, box: Rect) -> tuple[slice, slice]:
        left, top, right, bottom = (max(0, round(e * self.per_mm)) for e in (box.x, box.y, box.right, box.bottom))
        return slice(top, bottom), slice(left, right)

    def covering(self, boxes: Sequence[Rect], margin: float = 0.0) -> Map:
        covered = np.zeros_like(self.ink)
        for box in boxes:
            covered[self.window(box.grown(margin))] = True
        return covered

    @cached_property
    def busy(self) -> Image.Image:
        """How much detail there is round each place."""
        return Image.fromarray(self.edges).convert("L").filter(ImageFilter.BoxBlur(2))

    def layout(self, cell: Rect) -> Vector:
        """Where a card has its detail, clear of its edge. The product of two of these is 1 for one layout, and about 0
        for layouts that have nothing to do with each other."""
        rows, columns = self.window(cell.grown(-min(2.5, min(cell[2:]) / 5)))
        part = self.busy.crop((columns.start, rows.start, columns.stop + 1, rows.stop + 1))
        amounts = np.sqrt(np.asarray(part.resize(_LAYOUT, Image.Resampling.BILINEAR), np.float32)).ravel()
        amounts -= amounts.mean()
        return (amounts / max(1.0, float(np.linalg.norm(amounts)))).astype(np.float32)

    def extent(self, marks: Map, box: Rect | None = None) -> Rect | None:
        """The box round the marks that lie in that part of the page."""
        window = self.window(box or self.sheet.page.box)
        rows, columns = (np.flatnonzero(marks[window].any(axis=axis)) + window[1 - axis].start for axis in (1, 0))
        if not len(rows):
            return None
        edges = columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0]
        return Rect(*(float(pixels / self.per_mm) for pixels in edges))

    def patches(self, marks: Map, gap: int = 1) -> list[Rect]:
        """The boxes round the parts that blank rows and columns, at least `gap` pixels wide, keep apart."""

        def parts(top: int, left: int, block: Map) -> Iterator[Rect]:
            rows, columns = (_runs(np.flatnonzero(block.any(axis=axis)), gap) for axis in (1, 0))
            for y0, y1 in rows:
                for x0, x1 in columns if len(rows) == 1 else [(0, block.shape[1])]:
                    if len(rows) == len(columns) == 1:
                        yield Rect(*(pixels / self.per_mm for pixels in (left + x0, top + y0, x1 - x0, y1 - y0)))
                    elif min(y1 - y0, x1 - x0) > 8 * self.per_mm:
                        yield from parts(top + y0, left + x0, block[y0:y1, x0:x1])

        return list(parts(0, 0, marks))


def _runs(places: NDArray[np.intp], gap: int) -> list[tuple[int, int]]:
    groups = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(group[0]), int(group[-1]) + 1) for group in groups if len(group)]
