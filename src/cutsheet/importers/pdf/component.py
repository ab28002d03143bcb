"""A component whose `data` is a PDF of cards, as the YAML that a user would have written."""

import json
from pathlib import Path
from typing import Any

from cutsheet.core.cache import cached
from cutsheet.core.diagnostics import Pos, Report, error, quoted, suggest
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
    other, backs, common = None, keys.backs, ""
    if backs and backs.lower().endswith(PICTURE_SUFFIXES if width else PDF_SUFFIX):
        other, backs = workspace.find(backs, keys.pos("backs")), None
    elif backs and backs not in BACKS:
        hint = f"to give every card that back, {settings.give('data.common-back', backs)}"
        remedy = hint if names_picture(backs) else suggest(backs, BACKS, "choices") + ", or the name of a PDF of backs"
        raise error(f"`backs` cannot be {quoted(backs)}", keys.pos("backs"), remedy)
    if keys.common_back:
        file, part = split_name(keys.common_back)
        common = name_beside(path, workspace.find(file, keys.pos("common-back"))) + f"#{part}" * bool(part)
    request = DeckRequest(
        settings, size, bleed, keys.grid, keys.margin, keys.gap, keys.pages, backs, keys.mirror, bool(common)
    )
    library = PictureLibrary(workspace)
    source, behind = library.pages(path, pos, width), library.pages(other, pos, width) if other else None
    deck = find_deck(source, request, behind, pos)
    for message, remedy in deck.doubts:
        report.warn(message, Pos(path), remedy)
    rows = []
    for name, (page, front), back in deck.entries:
        cells = {
            "id": name,
            "page": str(page),
            "front": source.name_of(path.name, page, front),
            "size": f"{front.width:.2f}mm x {front.height:.2f}mm",
        }
        cells["back"] = (behind or source).name_of(name_beside(path, other or path), *back) if back else common
        rows.append(from_python({column: literal(text, Pos(path)) for column, text in cells.items()}, Pos(path)))
    return rows, deck.found


def find_deck(source: PdfSource, request: DeckRequest, other: PdfSource | None, pos: Pos) -> FoundDeck:
    """From the cache, if this file has been asked the same before."""

    def find() -> bytes:
        from cutsheet.importers.pdf.deck import read_deck

        return json.dumps(read_deck(source, request, other, pos)).encode()

    key = ("deck", request, *((file.checksum, file.name) for file in (source, other) if file))
    entries, found, doubts = json.loads(cached("PIL pypdf pypdfium2", key, find))
    cards = [FoundCard(name, _side(*front), _side(*back) if back else None) for name, front, back in entries]
    return FoundDeck(cards, found, [tuple(doubt) for doubt in doubts])


def _side(page: int, cutout: list[float]) -> tuple[int, CardPlace]:
    return page, CardPlace(*cutout)
