"""What is doubtful about the places in which cards were found, as warnings that name their keys."""

from __future__ import annotations

from collections.abc import Sequence

from cutsheet.core.geometry import Point
from cutsheet.core.units import INCH, format_mm
from cutsheet.importers.pdf.detect import Choice, Detector, is_sure, size_name
from cutsheet.importers.pdf.grids import Evidence, Grid
from cutsheet.importers.pdf.request import DeckRequest, Doubts, describe_size, page_key, page_list

_THIN_BLEEDS = (2.0, INCH / 16, 1.5, 1.0, 2.5)  # too rare to be cut off without asking


class GridDoubts:
    """Gathers them page by page, so that each kind gives one warning."""

    def __init__(self, request: DeckRequest, doubts: Doubts) -> None:
        self._request, self._doubts = request, doubts
        self._left_out: list[int] = []
        self._crowded: list[int] = []
        self._unaligned: list[int] = []
        self._other_size: tuple[Point, str] | None = None

    def note(self, detector: Detector, choice: Choice | None) -> None:
        number = detector.page.number
        if choice is None:
            self._left_out.append(number)
            return
        grid, sheet, from_pixels = choice
        if grid.evidence is Evidence.OTHER_PAGES and from_pixels:
            self._unaligned.append(number)
        if grid.evidence is not Evidence.TRIM and not self._request.grid and sheet.left_over(grid.cells):
            self._crowded.append(number)
        if not (self._other_size or is_sure(grid)):
            self._other_size = _other_reading(grid, detector)

    def tell(self, usual: Grid, kept: Sequence[int]) -> None:
        """`usual` is the grid that most cards lie in, and `kept` are the pages that are used."""
        add, give = self._doubts.add, self._doubts.give
        grid = give("data.grid", "{}x{}".format(*usual.shape))
        if self._left_out:
            remedy = f"if that is right, {give('data.pages', page_key(kept))}; if not, {grid}"
            add(f"no cards like the others were found on {page_list(self._left_out)}, so that is left out", remedy)
        if self._crowded:
            remedy = f"if it is not wanted, {grid}; if it is, print that page from the PDF itself"
            add(f"something beside the cards on {page_list(self._crowded)} is left out", remedy)
        if self._unaligned:
            scan = f"the scan of {page_list(self._unaligned)}"
            remedy = f"if `cutsheet preview` shows them off centre, {give('data.margin', '10mm 16mm')}"
            add(f"{scan} shows no edges, so its cards are taken to lie as on the others", remedy)
        self._tell_of_size(usual, grid)

    def _tell_of_size(self, usual: Grid, give_grid: str) -> None:
        request, add, size = self._request, self._doubts.add, describe_size(usual.cells[0][2:])
        taken, settle = f"the cards are taken to be {size}", self._doubts.give("size", size)
        if usual.evidence is Evidence.GUESS:
            if not (request.size and request.grid):
                remedy = f"if that is right, {settle} and {give_grid}; if not, give `margin` and `gap` too"
                add(f"{taken}, though nothing shows where they end", remedy)
        elif request.size or request.bleed is not None or is_sure(usual):
            return
        elif self._other_size:
            other, why = describe_size(self._other_size[0]), self._other_size[1]
            remedy = f"if they are, {self._doubts.give('size', other)}; if not, {settle}"
            add(f"{taken}, but {why}, so they may be {other}", remedy)
        elif len(usual.cells) == 1 and usual.evidence is not Evidence.PAGE and not request.grid:
            add(f"{taken}, one to a page, which is no usual size", f"if that is right, {settle}")


def _other_reading(grid: Grid, detector: Detector) -> tuple[Point, str] | None:
    """Another size that cards of an unusual one may really have, and why."""
    first = grid.cells[0]
    for box in detector.sketch.boxes:
        margins = (
            box.rect.x - first.x,
            box.rect.y - first.y,
            first.right - box.rect.right,
            first.bottom - box.rect.bottom,
        )
        if box.is_outline and 2.9 < min(margins) <= max(margins) < 3.3 and grid.evidence is not Evidence.OUTLINES:
            return box.rect[2:], "each has a line inside it where a cut would leave bleed"
    steps = [[abs(cell[axis] - first[axis]) for cell in grid.cells] for axis in (0, 1)]
    across, down = (min((step for step in each if step > 5), default=0.0) for each in steps)
    if size_name((across, down), 0.15) and abs(across - first.width - down + first.height) < 0.5:
        return (across, down), "they may have white borders that touch"
    for bleed in _THIN_BLEEDS:
        if size_name((grid.size[0] - 2 * bleed, grid.size[1] - 2 * bleed), 0.15):
            return first.grown(-bleed)[2:], f"that is a usual size with {format_mm(round(bleed, 1))} of bleed"
    return None
