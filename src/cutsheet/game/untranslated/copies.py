"""Finds the strings that a twin's formulas have taken over from its original, as when a formula was pasted."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from cutsheet.core.diagnostics import GameError
from cutsheet.definition.expressions import reference_spans
from cutsheet.definition.languages import twins_in
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.game.book_lines import prose_of, source_lines
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game
from cutsheet.game.untranslated.phrases import Holder, Phrase, phrases_of, words_in


def copied_strings(node: Node | None, language: str) -> Iterator[Phrase]:
    """Anywhere within the node."""
    if isinstance(node, Map):
        for name, twin in twins_in(node, language).items():
            yield from _shared(_strings(node.entries[twin]), _strings(node.entries[name]))
    yield from (phrase for inner in _held(node) for phrase in copied_strings(inner, language))


def copied_into_book(lines: Iterable[Scalar], original_lines: Iterable[Scalar]) -> Iterator[Phrase]:
    """Of a rulebook that has a translated file."""

    def strings(book: Iterable[Scalar]) -> Iterator[Phrase]:
        for line in book:
            with suppress(GameError):
                for start, end in reference_spans(line.text, columns=False):
                    yield from _strings(Scalar(line.text[start:end], line.pos))

    return _shared(strings(lines), strings(original_lines))


def copied_sentences(lines: Sequence[Scalar], original_lines: Sequence[Scalar]) -> Iterator[Phrase]:
    """The lines of prose that a translated rulebook has word for word. Names and credits are the same anywhere."""
    if [word for line in lines for word in line.text.split()] == [w for o in original_lines for w in o.text.split()]:
        return  # it is the original's file, or is named as a whole
    known = {line.text.strip() for line in original_lines}
    for line, prose in prose_of(lines):
        if (text := line.text.strip()) in known and "©" not in text:
            small = [word for word in prose.split() if word.islower() and words_in(word)]
            if len(small) >= 2 and 2 * len(small) >= len(words_in(prose)):
                if_same = "make it a rule, and repeat it in a twin"
                holder = Holder("this rulebook's text", "translate it there", line.pos.file, "line", if_same)
                yield Phrase(text, words_in(prose), line.pos, "", holder)


def is_mere_copy(book: Component, game: Game) -> bool:
    """Whether its translation is a file of its own that still reads as the original does."""
    twin = twins_in(book.settings.written, game.translation).get("source", "source")
    own, original = source_lines(game, book, twin), source_lines(game, book, "source")
    words, original_words = ([word for line in lines for word in line.text.split()] for lines in (own, original))
    return bool(own and original) and own[0].pos != original[0].pos and words == original_words


def _shared(twin: Iterable[Phrase], original: Iterable[Phrase]) -> Iterator[Phrase]:
    known = {phrase.words for phrase in original}
    return (phrase for phrase in twin if phrase.words in known)


def _strings(node: Node) -> Iterator[Phrase]:
    if isinstance(node, Scalar) and "${" in node.text:
        yield from (phrase for phrase in phrases_of(node.text, node.pos, "", None) if phrase.formula)
    yield from (phrase for inner in _held(node) for phrase in _strings(inner))


def _held(node: Node | None) -> list[Node]:
    return list(node.entries.values() if isinstance(node, Map) else node.items if isinstance(node, Seq) else ())
