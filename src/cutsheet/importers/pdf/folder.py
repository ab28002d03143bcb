"""Sorts the PDFs in a folder of finished cards: single cards, whole decks, their backs, and other documents."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Report
from cutsheet.core.files import Workspace
from cutsheet.core.output.names import folded
from cutsheet.importers.imagefolder import BACK, side_in
from cutsheet.importers.pdf.component import find_deck
from cutsheet.importers.pdf.request import DeckRequest
from cutsheet.pictures.pdf.source import PdfSource, open_pdf
from cutsheet.tables.guesses import KeyLocation

_PLAIN = DeckRequest(KeyLocation("cards", bare=True))
_ALONE = "to print it as cards, name this file as the game"
_DOCUMENT = re.compile(r"(?<![a-z])(rules?|rule ?book|manual|instructions|read ?me|licen[cs]e)(?![a-z])", re.IGNORECASE)


class PdfDeck(NamedTuple):
    title: str
    fronts: Path
    backs: Path | None


def sort_pdfs(files: Sequence[Path], workspace: Workspace, report: Report) -> tuple[list[Path], list[PdfDeck]]:
    """Those that are one card, and are named like images, and those that are decks."""
    singles, sheets = [], {}
    for file in files:
        try:
            source = open_pdf(workspace.read(file), file)
            if _is_one_card(source):
                singles.append(file)
            elif _DOCUMENT.search(file.stem) and not re.search("card", file.stem, re.IGNORECASE):
                report.warn("this file is left out, as its name is not that of a deck", Pos(file), _ALONE)
            else:
                sheets[file] = source
        except GameError as failure:
            report.warn(
                f"this file is left out, as {failure.problems[0].message}", Pos(file), failure.problems[0].remedy
            )

    def title(file: Path) -> str:
        return sided.rest if (sided := side_in(file.stem)) and len(sided.word) > 1 else file.stem

    backs = {folded(title(f)): f for f in sheets if title(f) != f.stem and (s := side_in(f.stem)) and s.side == BACK}
    decks: list[PdfDeck] = []
    for file in sorted(sheets, key=lambda file: file in backs.values()):
        if any(file == deck.backs for deck in decks):
            continue
        other = None if file in backs.values() else backs.get(folded(title(file))) or backs.get("")
        for behind in dict.fromkeys((other, None)):
            if _has_cards(sheets[file], sheets[behind] if behind else None):
                decks.append(PdfDeck((title(file) if behind else file.stem) or "cards", file, behind))
                break
        else:
            report.warn("this file is left out, as no cards were found in it", Pos(file), _ALONE)
    return singles, decks


def _is_one_card(source: PdfSource) -> bool:
    """Whether its one page, or the trim of it, is the card."""
    if source.count > 1 or not _has_cards(source, None):
        return False
    page, entries = source.page(1), find_deck(source, _PLAIN, None, Pos(source.path)).entries
    card = entries[0].front[1]
    return len(entries) == 1 and (page.trim is not None or max(card[2:4]) + 2 * card.bleed > max(page.box[2:]) - 0.1)


def _has_cards(source: PdfSource, backs: PdfSource | None) -> bool:
    try:
        find_deck(source, _PLAIN, backs, Pos(source.path))
    except GameError:
        return False
    return True
