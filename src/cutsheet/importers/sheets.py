"""Cuts the cards from a PDF or from an image of many. An image is a page, which may first need a size."""

from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report, error, plural
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Point
from cutsheet.core.questions import Question, answer
from cutsheet.core.scene import Picture
from cutsheet.core.units import INCH, format_size
from cutsheet.definition.sizes import SIZE, match_size
from cutsheet.definition.yamltree import Map, Scalar
from cutsheet.importers.cardsize import ImageSize, readings, size_question, sizes_of
from cutsheet.importers.looks import SAME, contact_sheet, places_of, variety_of
from cutsheet.importers.pdf.component import pdf_rows
from cutsheet.importers.sheetgrid import SeenGrid, drawn_on, margins_of, seen_grid
from cutsheet.layout.art import LEAST_DPI
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import IMAGE_SUFFIXES, PDF_SUFFIX, names_picture
from cutsheet.tables.data import FinishedKeys
from cutsheet.tables.guesses import KeyLocation


class SheetRequest(NamedTuple):
    """The file is named at `pos`. `size` and `bleed` are the component's."""

    path: Path
    pos: Pos
    keys: FinishedKeys
    size: Point | None
    bleed: float | None
    settings: KeyLocation


class _Page(NamedTuple):
    """Its `width`, and the size and bleed of the cards on it. `printed` is the size that they were recognised as."""

    width: float
    size: Point | None
    bleed: float | None
    printed: str = ""
    is_filled: bool = False  # by its grid, with no margin


def sheet_rows(request: SheetRequest, workspace: Workspace, report: Report) -> tuple[list[Map], str, str]:
    """A row for each card, a sentence on what was found, and the cards' size if that is not as they were measured."""
    path, pos, keys, size, bleed, settings = request
    if path.suffix.lower() == PDF_SUFFIX:
        return *pdf_rows(path, pos, keys, size, bleed, settings, workspace, report), ""
    library = PictureLibrary(workspace)
    picture, image = library.load(path, pos), sizes_of([path], library, workspace)[path]
    page = _page_of(request, picture, image)
    if page.is_filled:
        _doubt_mirror(request, library, workspace)
        keys = FinishedKeys(keys.node, {"backs": "none"} | keys.given)  # only pages are made to fold
    if not image.vector and (dpi := round(image.width / page.width * INCH)) < LEAST_DPI:
        message = f"{path.name} has only {dpi} dpi at its printed size, so it will look blurred"
        report.warn(message, Pos(path), "use a finer picture: 300 dpi is enough")
    rows, found = pdf_rows(path, pos, keys, page.size, page.bleed, settings, workspace, report, page.width)
    if keys.grid and page.is_filled:
        rows = _without_blanks(rows, picture, keys.grid, image.at(image.resolutions[0]))
        if page.size:  # the finder has counted the blanks, and measured the cards before they are fitted
            lengths = format_size(SIZE.parse(page.printed) if page.printed else size or page.size)
            backs = f" The backs are in {keys.backs}." * names_picture(keys.backs or "")
            found = f"{path.name} has {plural(len(rows), 'card')} of {lengths}.{backs}"
    return rows, found, page.printed


def _without_blanks(rows: list[Map], picture: Picture, grid: tuple[int, int], whole: Point) -> list[Map]:
    """Virtual tables fill the empty places of a sheet with black. `whole` is its size in the names of its parts."""
    filled, kept = places_of(picture, grid), []
    for row in rows:
        front = row.entries["front"]
        assert isinstance(front, Scalar)
        x, y, *_ = map(float, front.text.rpartition("@")[2].split(","))
        if 1 + int(x / whole[0] * grid[0]) + grid[0] * int(y / whole[1] * grid[1]) in filled:
            kept.append(row)
    return kept


def _page_of(request: SheetRequest, picture: Picture, image: ImageSize) -> _Page:
    """A sheet with no true size is as large as makes its cards the size that is stated, recognised or asked for."""
    path, pos, keys, size, bleed, settings = request
    margins, dpi = margins_of(picture), image.dpi or image.resolutions[0]
    as_it_is = _Page(image.at(dpi)[0] if image.dpi else image.paper_width or 0.0, size, bleed)
    if (image.paper_width and any(margins)) or (image.dpi and (not keys.grid or keys.margin or keys.gap)):
        return as_it_is
    if not keys.grid:
        remedy = settings.give("data.grid", (seen_grid(picture, image) or SeenGrid(3, 3)).key)
        raise error(f"{path.name} states no size, so it needs a `grid` of columns x rows", pos, remedy)
    place = image._replace(width=image.width / keys.grid[0], height=image.height / keys.grid[1])
    if match_size(place.at(dpi)):  # then it is a whole card, whatever borders it has
        return _fitted(request, keys.grid, place, picture)._replace(is_filled=True)
    if image.dpi:
        return as_it_is._replace(is_filled=not any(margins))
    card = place._replace(width=place.width * (1 - 2 * margins[0]), height=place.height * (1 - 2 * margins[1]))
    return _fitted(request, keys.grid, card, picture)._replace(is_filled=not any(margins))


def _fitted(request: SheetRequest, grid: tuple[int, int], card: ImageSize, picture: Picture) -> _Page:
    """The page on which a `card` of so many pixels has its size."""
    path, _, keys, size, bleed, settings = request
    first, *rivals = found = readings(card)
    if rivals and not size:
        answers = [reading.answer(settings.component) for reading in found]
        raise GameError(size_question(card, path, answers, drawn_on(picture, SeenGrid(*grid))))
    if bleed is None:
        bleed = card.bleed_for(size) or 0.0 if size and rivals else first.bleed
    printed, size = "" if size else first.size, size or SIZE.parse(first.size)
    across = max(size) if card.width > card.height else min(size)
    if keys.margin or keys.gap:
        spaces = 2 * (keys.margin or (0, 0))[0] + (grid[0] - 1) * (keys.gap or (0, 0))[0]
        return _Page(grid[0] * across + spaces, size, bleed, printed)
    per_pixel = (across + 2 * bleed) / card.width
    return _Page(picture.width * per_pixel, (across, card.height * per_pixel - 2 * bleed), bleed, printed)


def _doubt_mirror(request: SheetRequest, library: PictureLibrary, workspace: Workspace) -> None:
    """A sheet that has no margins may be for a virtual table, where each back lies in the same place as its front."""
    keys, component = request.keys, request.settings.component
    if keys.mirror or not keys.grid or keys.grid[0] == 1 or not (keys.backs or "").lower().endswith(IMAGE_SUFFIXES):
        return
    backs = workspace.find(keys.backs or "", keys.pos("backs"))
    if variety_of(list(places_of(library.load(backs, keys.pos("backs")), keys.grid).values())) > SAME:
        same = answer("In the same place as its front, as for a virtual table", component, {"data.mirror": "none"})
        mirrored = answer("Mirrored from left to right, as for printing", component, {"data.mirror": "columns"})
        picture = contact_sheet([[request.path, backs]], library, 600)
        raise GameError(Question("where does each back lie?", Pos(backs), answers=(same, mirrored), picture=picture))
