"""Warns of all that a game in another language still prints in its own."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cutsheet.definition.expressions import Trace
from cutsheet.definition.languages import pairs
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.untranslated.copies import copied_into_book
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
    gaps = Gaps(game.translation, game.settings.language or "en")
    tracer = WordTracer(game, gaps, layout.resources.house_style().value)
    layout.on_face = tracer.note
    yield
    for book in (component for component in components if component.kind.is_document):
        from cutsheet.changes.words import document_words
        from cutsheet.documents.rulebook import read_rulebook

        manuscript = read_rulebook(layout, book)
        tracer.keywords.note(document_words(manuscript.document.blocks))
        if "source" in book.settings.translated:  # else it is named as a whole
            tracer.note_formulas(sorted(manuscript.results), manuscript.trace)
            gaps.copied += copied_into_book(book, game)
    layout.on_face = None
    keywords = tracer.keywords.printed()
    tracer.note_formulas(settings_formulas(game, components, keywords), Trace())
    gaps.add(*settings_phrases(game, components, keywords))
    for written in (game.settings.written, *(keyword.settings.written for keyword in keywords)):
        gaps.compare_twins(written)
    layout.report.add(*gaps.warnings())
