"""Cuts the cards from a PDF or from an image of many. An image is a page, which may first need a size."""

import math
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, error
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Point
from cutsheet.core.questions import Question, answer
from cutsheet.core.units import INCH
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.yamltree import Map
from cutsheet.importers.cardsize import ImageSize, readings, size_question, sizes_of
from cutsheet.importers.looks import SAME, contact_sheet, places_of, variety_of
from cutsheet.importers.pdf.component import pdf_rows
from cutsheet.importers.sheetgrid import Counts, SeenGrid, drawn_on, seen_grid
from cutsheet.layout.art import LEAST_DPI
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import IMAGE_SUFFIXES, PDF_SUFFIX
from cutsheet.tables.data import FinishedKeys
from cutsheet.tables.guesses import KeyLocation
from cutsheet.tables.page_keys import PageChoice


class SheetRequest(NamedTuple):
    """The file is named at `pos`. `size` and `bleed` are the component's."""

    path: Path
    pos: Pos
    keys: FinishedKeys
    size: Point | None
    bleed: float | None
    settings: KeyLocation


class _Page(NamedTuple):
    """Its `width`, and the `cut` and bleed of the cards on it, which are to be printed at `size`. `printed` names
    that size, if it was recognised."""

    width: float
    size: Point | None
    bleed: float | None
    cut: Point | None = None
    printed: str = ""
    is_filled: bool = False  # by its grid, with no margin


def sheet_rows(request: SheetRequest, workspace: Workspace, report: Report) -> tuple[list[Map], str, str]:
    """A row for each card, a sentence on what was found, and the cards' size if that is not as they were measured."""
    path, pos, keys, size, bleed, settings = request
    if path.suffix.lower() == PDF_SUFFIX:
        return *pdf_rows(path, pos, keys, size, bleed, settings, workspace, report), ""
    library = PictureLibrary(workspace)
    image = sizes_of([path], library, workspace)[path]
    page = _page_of(request, image, library)
    implied: dict[str, object] = {"cut": page.cut} if page.cut else {}
    if page.is_filled and keys.grid:
        _doubt_mirror(request, library, workspace)
        implied["backs"] = "none"  # only pages are made to fold
        filled = places_of(library.load(path, pos), keys.grid)
        blank = [(1, place) for place in range(1, math.prod(keys.grid) + 1) if place not in filled]
        skip = (keys.skip_pages or PageChoice()).plus(places=blank)  # virtual tables fill empty places with black
        keys = FinishedKeys(keys.node, keys.given | {"skip-pages": skip})
    if not image.vector and (dpi := round(image.width / page.width * INCH)) < LEAST_DPI:
        message = f"{path.name} has only {dpi} dpi at its printed size, so it will look blurred"
        report.warn(message, Pos(path), "use a finer picture: 300 dpi is enough")
    keys = FinishedKeys(keys.node, implied | keys.given)
    return *pdf_rows(path, pos, keys, page.size, page.bleed, settings, workspace, report, page.width), page.printed


def _page_of(request: SheetRequest, image: ImageSize, library: PictureLibrary) -> _Page:
    """A sheet with no true size is as large as makes its cards the size that is stated, recognised or asked for."""
    path, pos, keys, size, bleed, settings = request
    as_it_is = _Page(image.at(image.dpi)[0] if image.dpi else image.paper_width or 0.0, size, bleed)
    if image.dpi and (not keys.grid or keys.margin or keys.gap):
        return as_it_is
    seen = seen_grid(path, image, library, keys.grid)
    if seen.has_margins and as_it_is.width:
        return as_it_is
    if not keys.grid:
        remedy = settings.give("data.grid", "{}x{}".format(*seen.counts if seen.cells else (3, 3)))
        raise error(f"{path.name} states no size, so it needs a `grid` of columns x rows", pos, remedy)
    return _fitted(request, keys.grid, seen, image, library)


def _fitted(request: SheetRequest, grid: Counts, seen: SeenGrid, image: ImageSize, library: PictureLibrary) -> _Page:
    """The page on which the cards that were seen have their size."""
    path, _, keys, size, bleed, settings = request
    share = seen.cells[0][2:] if seen.has_margins else (1 / grid[0], 1 / grid[1])
    card = image._replace(width=image.width * share[0], height=image.height * share[1])
    first, *rivals = found = readings(card)
    if rivals and not size:
        answers = [reading.answer(settings.component) for reading in found]
        raise GameError(size_question("Each is", card, path, answers, drawn_on(path, seen, library)))
    if bleed is None:
        bleed = card.bleed_for(size) or 0.0 if size and rivals else first.bleed
    printed, size = "" if size else first.size, size or SIZE.parse(first.size)
    across = max(size) if card.width > card.height else min(size)
    if keys.margin or keys.gap:
        spaces = 2 * (keys.margin or (0, 0))[0] + (grid[0] - 1) * (keys.gap or (0, 0))[0]
        return _Page(grid[0] * across + spaces, size, bleed, None, printed)
    per_pixel = (across + 2 * bleed) / card.width
    cut = across, card.height * per_pixel - 2 * bleed
    return _Page(image.width * per_pixel, size, bleed, cut, printed, not seen.has_margins)


def _doubt_mirror(request: SheetRequest, library: PictureLibrary, workspace: Workspace) -> None:
    """A sheet that has no margins may be for a virtual table, where each back lies in the same place as its front."""
    keys, component = request.keys, request.settings.component
    if keys.mirror or not keys.grid or keys.grid[0] == 1 or not (keys.backs or "").lower().endswith(IMAGE_SUFFIXES):
        return
    backs = workspace.find(keys.backs or "", keys.pos("backs"))
    if variety_of(list(places_of(library.load(backs, keys.pos("backs")), keys.grid).values())) > SAME:
        same = answer(
            "Each back lies in the same place as its front, as for a virtual table", component, {"data.mirror": "none"}
        )
        mirrored = answer(
            "The backs are mirrored from left to right, as for printing", component, {"data.mirror": "columns"}
        )
        picture = contact_sheet([[request.path, backs]], library, 600)
        raise GameError(Question("where does each back lie?", Pos(backs), answers=(same, mirrored), picture=picture))
