"""Finds the strings that a twin's formulas have taken over from its original, as when a formula was pasted."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.definition.expressions import Scope, expand, reference_spans
from cutsheet.definition.languages import twins_in
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game
from cutsheet.game.untranslated.phrases import Phrase, phrases_of


def copied_strings(node: Node | None, language: str) -> Iterator[Phrase]:
    """Anywhere within the node."""
    if isinstance(node, Map):
        for name, twin in twins_in(node, language).items():
            yield from _shared(_strings(node.entries[twin]), _strings(node.entries[name]))
    yield from (phrase for inner in _held(node) for phrase in copied_strings(inner, language))


def copied_into_book(book: Component, game: Game) -> Iterator[Phrase]:
    """Of a rulebook that has a translated file. Any fault of its files is reported where they are read."""

    def strings(name: str) -> Iterator[Phrase]:
        path = _file(book, name, game)
        for number, line in enumerate(game.workspace.read_text(path).split("\n"), 1):
            with suppress(GameError):
                for start, end in reference_spans(line, columns=False):
                    yield from _strings(Scalar(line[start:end], Pos(path, number)))

    with suppress(GameError):
        if twin := twins_in(book.settings.written, game.translation).get("source"):
            yield from _shared(strings(twin), strings("source"))


def is_mere_copy(book: Component, game: Game) -> bool:
    """Whether its translation is a file of its own that still reads as the original does."""
    with suppress(GameError):
        if twin := twins_in(book.settings.written, game.translation).get("source"):
            own, original = _file(book, twin, game), _file(book, "source", game)
            return (
                own != original and game.workspace.read_text(own).split() == game.workspace.read_text(original).split()
            )
    return False


def _file(book: Component, key: str, game: Game) -> Path:
    written = book.settings.written.entries[key]
    return game.workspace.find(as_text(expand(written, Scope(game.shared))), written.pos)


def _shared(twin: Iterable[Phrase], original: Iterable[Phrase]) -> Iterator[Phrase]:
    known = {phrase.words for phrase in original}
    return (phrase for phrase in twin if phrase.words in known)


def _strings(node: Node) -> Iterator[Phrase]:
    if isinstance(node, Scalar) and "${" in node.text:
        yield from (phrase for phrase in phrases_of(node.text, node.pos, "", None) if phrase.formula)
    yield from (phrase for inner in _held(node) for phrase in _strings(inner))


def _held(node: Node | None) -> list[Node]:
    return list(node.entries.values() if isinstance(node, Map) else node.items if isinstance(node, Seq) else ())
