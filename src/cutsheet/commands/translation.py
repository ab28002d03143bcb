"""Warns of all that a game in another language still prints in its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cutsheet.core.diagnostics import Pos
from cutsheet.definition.expressions import Trace
from cutsheet.definition.languages import pairs, twins_in
from cutsheet.game.book_lines import source_lines
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.untranslated.copies import copied_into_book, copied_sentences
from cutsheet.game.untranslated.faces import WordTracer
from cutsheet.game.untranslated.gaps import Gaps
from cutsheet.game.untranslated.settings import settings_formulas, settings_phrases


@contextmanager
def naming_gaps(layout: GameLayout, components: Sequence[Component]) -> Iterator[None]:
    """The pieces are to be laid out within the block. The warnings go into the layout's report."""
    game = layout.game
    rows = (row for component in components for row in component.rows[:1])
    if not game.has_game_file and not any(any(pairs(row.cells, game.translation)) for row in rows):
        yield  # a bare spreadsheet cannot say which language it is in, and its loader has warned already
        return
    gaps = Gaps(game)
    tracer = WordTracer(game, gaps, layout.resources.house_style().value)
    layout.on_face = tracer.note
    yield
    for book in (component for component in components if component.kind.is_document):
        from cutsheet.changes.words import document_words
        from cutsheet.documents.rulebook import read_rulebook

        manuscript = read_rulebook(layout, book)
        tracer.keywords.note(document_words(manuscript.document.blocks))
        if twin := twins_in(book.settings.written, game.translation).get("source"):  # else it is named as a whole
            tracer.note_formulas(sorted(manuscript.results), manuscript.trace)
            lines, original_lines = source_lines(game, book, twin), source_lines(game, book, "source")
            gaps.copied += copied_into_book(lines, original_lines)
            gaps.add(*copied_sentences(lines, original_lines))
            gaps.at_odds(gaps.numbers.of_book(lines, original_lines))
            gaps.at_odds(tracer.keywords.lost_from_book(lines, original_lines, dict(manuscript.results).values()))
            written_at = {line.pos: line.text for line in lines} if lines != original_lines else {}
            for form, pos in manuscript.strays:
                if (text := written_at.get(Pos(pos.file, pos.line))) is not None:
                    gaps.add(tracer.keywords.stray(form, game.theme.renamed[form], text.strip(), pos))
    layout.on_face = None
    keywords = tracer.keywords.printed()
    tracer.note_formulas(settings_formulas(game, components, keywords), Trace())
    for keyword in keywords:
        tracer.note_reminder(keyword)
    gaps.add(*settings_phrases(game, components, keywords))
    for written in (game.settings.written, *(keyword.settings.written for keyword in keywords)):
        gaps.compare_twins(written)
    layout.report.add(*gaps.warnings())
