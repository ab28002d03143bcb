"""Pages for players: `start-here.pdf`, which tells them which files to print, and what it shares with other pages."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.diagnostics import Report, quoted
from cutsheet.core.units import PT, Length
from cutsheet.documents.design import PageSetup, make_styles
from cutsheet.documents.tree import Block, Break, Callout, Figure, Figures, Line, Paragraph, Table, Title
from cutsheet.documents.typeset import Document, Typeset, typeset
from cutsheet.documents.writer import Writer, plain, short, steps
from cutsheet.exports.releases.folder import UpdateLink
from cutsheet.exports.releases.pictures import spread
from cutsheet.exports.releases.settings import ReleaseKeys
from cutsheet.game.model import Game
from cutsheet.impose.paper import PAPERS, Paper
from cutsheet.text.styled import Span

_TYPE_SIZE = 10 * PT
_PAPER = PAPERS["a4-letter"]  # since the page comes before the choice of paper
_MARGIN = 18.0
_WIDTH = _PAPER.width - 2 * _MARGIN
_BREAK = Span("\n")
# The picture's height and the type's scale. Each is tried in turn, until all fits on the page.
_SIZES = ((70.0, 1.0), (45.0, 0.95), (25.0, 0.85), (0.0, 0.75), (0.0, 0.65))


class Offer(NamedTuple):
    """One edition, as the pages for players list it. `rulebooks` gives the pages in each of those files."""

    paper: Paper
    ink: str
    sheets: int
    sheet_files: tuple[str, ...]
    rulebooks: Mapping[str, int]
    guide: str | None
    pads: tuple[str, ...] = ()


def set_pages(game: Game, version: str, blocks: Sequence[Block], size: float = _TYPE_SIZE) -> Typeset:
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
    lines += [plain(name, bold=not offer.sheet_files) for name in offer.pads]
    lines += [plain(name) for name in (*offer.rulebooks, offer.guide) if name]
    return stacked(lines)


def start_page(
    now: Snapshot,
    settings: ReleaseKeys,
    version: str,
    offers: Sequence[Offer],
    update: UpdateLink | None,
    report: Report,
) -> bytes:
    game, writer = now.game, Writer(now.game.messages)
    head: list[Block] = [Title(plain(short(game.title)), writer.say("release.start-here", version=version))]
    head += _paragraphs(game.settings.description)
    body: list[Block] = [writer.heading("release.choose")]
    body += [writer.paragraph("release.one-set")] if now.pieces else []
    body.append(editions_table(writer, offers))
    if len({offer.ink for offer in offers}) > 1:
        body.append(writer.paragraph("release.low-ink"))
    body += [writer.heading("release.make"), steps(_steps(writer, now))]
    if update:
        body.append(Callout((writer.paragraph("release.have-earlier", since=update.since, file=update.file),)))
    if notes := _paragraphs(settings.notes):
        body += [Break("rule"), *notes]
    for height, scale in _SIZES:
        shown = spread(now.pieces, _WIDTH, height) if height and now.pieces else None
        picture = [Figures((Figure(shown, Length(shown.width)),))] if shown else []
        if (page := set_pages(game, version, [*head, *picture, *body], _TYPE_SIZE * scale)).pages == 1:
            return page.pdf
    message = f"the release's first page runs on to {page.pages} pages"
    report.warn(message, settings.pos("notes"), "shorten `notes`, or offer fewer papers")
    return page.pdf


def _paragraphs(text: str) -> list[Block]:
    return [Paragraph(plain(line.strip())) for line in text.splitlines() if line.strip()]


def _steps(writer: Writer, now: Snapshot) -> Iterator[Line]:
    if now.pieces:
        yield writer.say("release.step-guide")
        yield writer.say("release.step-print")
    if cut := sum(piece.count for piece in now.pieces if not piece.kind.is_page):
        yield writer.say("release.step-cut", count=cut)
    if now.inventory.rulebooks:
        yield writer.say("release.step-rules")
