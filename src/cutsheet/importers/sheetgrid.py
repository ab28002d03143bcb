"""Whether an image is a sheet of many cards. Grids are proposed and checked as for a PDF, but its size is not known."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.cache import cached
from cutsheet.core.diagnostics import Pos
from cutsheet.core.geometry import Rect
from cutsheet.importers.cardsize import ImageSize
from cutsheet.importers.looks import fitted, picture_of
from cutsheet.pictures.library import PictureLibrary

if TYPE_CHECKING:
    from PIL.Image import Image

    from cutsheet.importers.pdf.check import PageReading
    from cutsheet.importers.pdf.grids import Grid

_PAGE = 280.0  # mm along its longer side, as a sheet is looked at
_LOOK = 600  # pixels along its longer side
_LEAST_COVERED = 0.15  # of a sheet by its cards; the pips of one card cover less
_NARROWEST = 120  # pixels across a card

Counts = tuple[int, int]  # columns and rows


class SeenGrid(NamedTuple):
    """`cells` are in fractions of the image. `has_margins` is whether paper lies round the cards."""

    counts: Counts
    cells: Sequence[Rect]
    has_margins: bool


def seen_grid(file: Path, image: ImageSize, library: PictureLibrary, given: Counts | None = None) -> SeenGrid:
    """The likeliest, which may be 1 x 1."""
    if not (given or image.vector) and max(image[:2]) < 4 * _NARROWEST:
        return SeenGrid((1, 1), [], False)
    key = ("sheet", picture_of(file, library).pixels_key, given)
    found = cached("PIL numpy pypdf pypdfium2", key, lambda: json.dumps(_best(file, image, library, given)).encode())
    (columns, rows), cells, has_margins = json.loads(found)
    return SeenGrid((columns, rows), [Rect(*cell) for cell in cells], has_margins)


def _best(file: Path, image: ImageSize, library: PictureLibrary, given: Counts | None) -> SeenGrid:
    from cutsheet.importers.pdf.check import check
    from cutsheet.importers.pdf.grids import Evidence
    from cutsheet.importers.pdf.reader import PageReader
    from cutsheet.importers.pdf.spacing import centred

    page = library.pages(file, Pos(file), _PAGE * min(1.0, image.width / image.height)).page(1)
    reader, look = PageReader(page, given), fitted(picture_of(file, library), _LOOK)
    detail, narrowest = reader.detail, 0 if image.vector else _NARROWEST * page.width / image.width
    has_rim = bool(detail.ink[~detail.covering([page.box], -_PAGE / 100)].mean() < 0.3)  # of paper, or of borders

    def is_possible(grid: Grid) -> bool:
        is_card = grid.is_even and grid.size[0] > max(narrowest, 0.55 * grid.size[1])
        is_large = len(grid.cells) * math.prod(grid.size) > _LEAST_COVERED * page.width * page.height
        is_placed = grid.evidence is not Evidence.SPACING and (has_rim or grid.extent.contains(page.box, 1))
        return is_placed and (grid.counts == given if given else is_card and is_large)

    def read(grid: Grid) -> PageReading:
        """Black places are empty, so it says nothing that they are alike and have no edges."""
        used = tuple(cell for cell in grid.cells if not _is_black(look, cell.grown(-grid.size[0] / 20)))
        if len(used) in (0, len(grid.cells)):
            return check(grid, detail)
        cards = check(replace(grid, cells=used), detail)
        return replace(check(grid, detail), filled=cards.filled, alike=cards.alike, edged=cards.edged)

    def worth(each: PageReading) -> tuple[bool, float]:
        """Pairs of cards are as alike as single ones. Margins have to show."""
        is_whole = each.grid.extent.contains(page.box, 1)
        return _is_sheet(each), each.edged + 2.5 * each.alike + 0.3 * math.log2(len(each.grid.cells)) + is_whole / 2

    spare = _with_black_places(page.box, look)
    best = max((read(grid) for grid in (*reader.spaced, *spare) if is_possible(grid)), key=worth, default=None)
    if not (best and (given or _is_sheet(best))):
        return SeenGrid((1, 1), [], has_rim and not given and min(reader.sheet.paper[0]) > 230)
    grid = best.grid
    fits = [side / pitch for side, pitch in zip(page.box[2:], grid.pitch, strict=True)]
    columns, rows = counts = given or (max(1, round(fits[0])), max(1, round(fits[1])))
    if is_filled := all(abs(fits[axis] / counts[axis] - 1) < 0.006 for axis in (0, 1) if grid.counts[axis] > 1):
        grid = centred(page.box, (page.width / columns, page.height / rows), counts)  # any gaps are the cards' borders
    cells = [Rect(*(length / side for length, side in zip(c, page.box[2:] * 2, strict=True))) for c in grid.cells]
    return SeenGrid(grid.counts, cells, not is_filled)


def _with_black_places(page: Rect, look: Image) -> list[Grid]:
    """A few cards on a black sheet repeat too little to propose their grid, so parts of a card's shape are tried."""
    from cutsheet.importers.pdf.grids import Evidence
    from cutsheet.importers.pdf.spacing import centred

    counts = ((columns, max(1, round(page.height / page.width * columns / 1.4))) for columns in range(2, 11))
    grids = (centred(page, (page.width / columns, page.height / rows), (columns, rows)) for columns, rows in counts)
    return [replace(grid, evidence=Evidence.PARTS) for grid in grids if any(_is_black(look, c) for c in grid.cells)]


def _is_black(look: Image, cell: Rect) -> bool:
    left, top, right, bottom = (round(edge * _LOOK / _PAGE) for edge in (cell.x, cell.y, cell.right, cell.bottom))
    return max(look.crop((left, top, right, bottom)).tobytes(), default=0) < 3


def _is_sheet(each: PageReading) -> bool:
    """Its cards are alike, or its cuts follow edges. One card may well have two halves, so just two need both."""
    is_alike, is_edged, count = each.alike > 0.55, each.edged > 0.9, len(each.filled)
    return each.passes and count > 1 and ((is_alike or is_edged) if count > 2 else (is_alike and is_edged))


def drawn_on(file: Path, grid: SeenGrid, library: PictureLibrary) -> bytes:
    """A PNG of the image, with the cuts of that grid."""
    from PIL import ImageDraw

    from cutsheet.render.png import encode_png

    look = fitted(picture_of(file, library), _LOOK)
    for cell in grid.cells:
        box = cell.x * look.width, cell.y * look.height, cell.right * look.width, cell.bottom * look.height
        ImageDraw.Draw(look).rectangle(box, outline="magenta", width=2)
    return encode_png(look)
