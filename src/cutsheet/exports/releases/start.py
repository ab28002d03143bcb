"""`start-here.pdf`: one page that tells a player which files to print."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cutsheet.changes.snapshot import Snapshot
from cutsheet.core.diagnostics import Report
from cutsheet.core.units import Length
from cutsheet.documents.tree import Block, Break, Callout, Figure, Figures, Line, Paragraph, Title
from cutsheet.documents.writer import Writer, plain, short, steps
from cutsheet.exports.releases.names import Offer, UpdateLink
from cutsheet.exports.releases.pages import TYPE_SIZE, WIDTH, editions_table, set_pages
from cutsheet.exports.releases.pictures import spread
from cutsheet.exports.releases.settings import ReleaseKeys

# The picture's height and the type's scale. Each is tried in turn, until all fits on the page.
_SIZES = ((70.0, 1.0), (45.0, 0.95), (25.0, 0.85), (0.0, 0.75), (0.0, 0.65))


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
        shown = spread(now.pieces, WIDTH, height) if height else None
        picture = [Figures((Figure(shown, Length(shown.width)),))] if shown else []
        if (page := set_pages(game, version, [*head, *picture, *body], TYPE_SIZE * scale)).pages == 1:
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
        yield writer.say("release.step-cut", count=now.inventory.copies)
    if now.inventory.rulebooks:
        yield writer.say("release.step-rules")
