"""A component whose `data` is a PDF of cards, as the YAML that a user would have written."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from cutsheet.core.cache import cached
from cutsheet.core.diagnostics import GameError, Pos, Report, error, quoted, suggest
from cutsheet.core.files import Workspace
from cutsheet.core.geometry import Point
from cutsheet.definition.yamltree import from_python
from cutsheet.importers.implied import literal
from cutsheet.importers.pdf.request import BACKS, DeckRequest, FoundCard, FoundDeck
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import PDF_SUFFIX, PICTURE_SUFFIXES, name_beside, names_picture, split_name
from cutsheet.pictures.pdf.excerpt import CardPlace
from cutsheet.pictures.pdf.source import PdfSource
from cutsheet.tables.data import FinishedKeys
from cutsheet.tables.guesses import KeyLocation
from cutsheet.tables.page_keys import PAGE_CHOICE, PageChoice

_PASSED_ON = ("grid", "margin", "gap", "pages", "mirror", "cut", "rest", "backs_grid")


def pdf_rows(
    path: Path,
    pos: Pos,
    keys: FinishedKeys,
    size: Point | None,
    bleed: float | None,
    settings: KeyLocation,
    workspace: Workspace,
    report: Report,
    width: float = 0.0,
) -> tuple[list[Any], str]:
    """A row for each card, and what was found. The file is named at `pos`. `size` and `bleed` are the component's.
    The file may be an image of many cards, which is a page `width` millimetres wide."""
    other, common = None, ""
    if keys.backs and keys.backs.lower().endswith(PICTURE_SUFFIXES if width else PDF_SUFFIX):
        other = workspace.find(keys.backs, keys.pos("backs"))
    _check_together(keys, bool(other), pos)
    library = PictureLibrary(workspace)
    if keys.common_back:
        file, part = split_name(keys.common_back)
        back_path = workspace.find(file, keys.pos("common-back"))
        part = _first_card(back_path, part, library, settings, pos)
        common = name_beside(path, back_path) + (f"#{part}" if part else "")
    request = DeckRequest(
        settings,
        size,
        bleed,
        backs=None if other else _backs(keys, settings),
        has_common_back=bool(common),
        skip=keys.skip_pages or PageChoice(),
        cuts=(keys.x_cuts, keys.y_cuts) if keys.x_cuts and keys.y_cuts else None,
        **{name: getattr(keys, name) for name in _PASSED_ON},
    )
    source, behind = library.pages(path, pos, width), library.pages(other, pos, width) if other else None
    deck = find_deck(source, request, behind, pos)
    rows = []
    for name, (page, front), back, (across, down), shape in deck.entries:
        cells = {
            "id": name,
            "page": str(page),
            "front": source.name_of(path.name, page, front),
            "size": f"{across:.2f}mm x {down:.2f}mm",
        }
        if shape != "rect":
            cells |= {"shape": shape, "size": f"{min(across, down):.2f}mm"}
        cells["back"] = (behind or source).name_of(name_beside(path, other or path), *back) if back else common
        rows.append(from_python({column: literal(text, Pos(path)) for column, text in cells.items()}, Pos(path)))
    return rows, deck.found


def _check_together(keys: FinishedKeys, has_second_file: bool, pos: Pos) -> None:
    if bool(keys.x_cuts) != bool(keys.y_cuts):
        raise error("`x-cuts` and `y-cuts` need each other", pos, "give both")
    if keys.backs_grid and not has_second_file:
        raise error("`backs-grid` is for backs in a second file", keys.pos("backs-grid"), "name that file as `backs`")


def _first_card(path: Path, part: str, library: PictureLibrary, settings: KeyLocation, pos: Pos) -> str:
    """The part of a file that is the common back: as it is named, unless that is a whole sheet of backs."""
    if path.suffix.lower() != PDF_SUFFIX or not (part or "1").isdigit():
        return part
    source = library.pages(path, pos)
    page = source.page(int(part or 1), pos)
    if page.trim or max(page.box[2:]) < 200 or (not part and source.count > 1):
        return part
    with suppress(GameError):
        first, *others = find_deck(source, DeckRequest(settings, pages=(page.number,), backs="none"), None, pos).entries
        return split_name(source.name_of(path.name, *first.front))[1] if others else part
    return part


def _backs(keys: FinishedKeys, settings: KeyLocation) -> str | PageChoice | None:
    if not keys.backs or keys.backs in BACKS:
        return keys.backs
    if names_picture(keys.backs):
        remedy = f"to give every card that back, {settings.give('data.common-back', keys.backs)}"
    elif keys.backs[0].isdigit() or keys.backs.startswith("every"):
        try:
            return PAGE_CHOICE.parse(keys.backs)
        except GameError as failure:
            remedy = failure.problems[0].remedy
    else:
        remedy = suggest(keys.backs, BACKS, "choices") + ", or the pages of backs, or the name of a PDF of backs"
    raise error(f"`backs` cannot be {quoted(keys.backs)}", keys.pos("backs"), remedy)


def find_deck(source: PdfSource, request: DeckRequest, other: PdfSource | None, pos: Pos) -> FoundDeck:
    """From the cache, if this file has been asked the same before."""

    def find() -> bytes:
        from cutsheet.importers.pdf.deck import read_deck

        return json.dumps(read_deck(source, request, other, pos)).encode()

    key = ("deck", request, *((file.checksum, file.name) for file in (source, other) if file))
    entries, found = json.loads(cached("PIL numpy pypdf pypdfium2", key, find))
    cards = [
        FoundCard(name, _side(*front), _side(*back) if back else None, tuple(size), shape)
        for name, front, back, size, shape in entries
    ]
    return FoundDeck(cards, found)


def _side(page: int, cutout: list[float]) -> tuple[int, CardPlace]:
    return page, CardPlace(*cutout)
