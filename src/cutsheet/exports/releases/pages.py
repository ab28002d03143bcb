"""What the pages for players share: their paper and type, and the table of editions."""

from __future__ import annotations

from collections.abc import Sequence

from cutsheet.core.diagnostics import Report, quoted
from cutsheet.core.units import PT
from cutsheet.documents.pages import PageSetup
from cutsheet.documents.styles import make_styles
from cutsheet.documents.tree import Block, Line, Table
from cutsheet.documents.typeset import Document, Typeset, typeset
from cutsheet.documents.writer import Writer, plain, short
from cutsheet.exports.releases.names import Offer
from cutsheet.exports.releases.settings import ReleaseKeys
from cutsheet.game.model import Game
from cutsheet.impose.paper import PAPERS
from cutsheet.text.styled import Span

TYPE_SIZE = 10 * PT
_PAPER = PAPERS["a4-letter"]  # since the page comes before the choice of paper
_MARGIN = 18.0
WIDTH = _PAPER.width - 2 * _MARGIN
_BREAK = Span("\n")


def set_pages(game: Game, version: str, blocks: Sequence[Block], size: float = TYPE_SIZE) -> Typeset:
    title = f"{short(game.title, 60)} · {game.messages('release.version', version=version)}"
    document = Document(title, blocks, make_styles(game.theme.label_font, size), game.messages.language)
    return typeset(document, PageSetup(_PAPER.width, _PAPER.height, _MARGIN, size), Report())


def warn_of_missing_letters(game: Game, settings: ReleaseKeys, report: Report) -> None:
    """In the designer's own words on these pages."""
    fonts, own = make_styles(game.theme.label_font).last_resort, game.settings
    texts = [(game.title, own.pos("title")), (own.description, own.pos("description"))]
    texts += [(settings.notes, settings.pos("notes")), ("".join(settings.changes), settings.pos("changes"))]
    for text, pos in texts:
        if missing := [c for c in dict.fromkeys(text) if c.isprintable() and not c.isspace() and not fonts.find(c)]:
            message = f"no font has {quoted(' '.join(missing))}, so the pages for players show a box in its place"
            report.warn(message, pos, "add a font that has it to `fallback`, or leave it out")


def editions_table(writer: Writer, offers: Sequence[Offer]) -> Table:
    """A row for each paper, and a column for each ink."""
    by_choice = {(offer.paper, offer.ink): offer for offer in offers}
    papers, inks = (list(dict.fromkeys(choices)) for choices in zip(*by_choice, strict=True))
    header = (writer.say("release.paper"), *(writer.say(f"release.ink-{ink}") for ink in inks))
    rows = []
    for paper in papers:
        label = plain(writer.messages.listed(paper.titles, "or"), bold=True)
        rows.append((label, *(_files(writer, by_choice[paper, ink]) for ink in inks)))
    return Table(header, tuple(rows))


def stacked(lines: Sequence[Line]) -> Line:
    return tuple(part for line in lines for part in (_BREAK, *line))[1:]


def _files(writer: Writer, offer: Offer) -> Line:
    lines = [plain(name, bold=True) for name in offer.sheet_files]
    if lines:
        sheets = writer.messages("common.sheets", count=offer.sheets).replace(" ", "\xa0")
        lines[-1] += plain(f" ({sheets})")
    lines += [plain(name) for name in (*offer.rulebooks, offer.guide) if name]
    return stacked(lines)
