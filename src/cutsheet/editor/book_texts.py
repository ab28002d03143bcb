"""The Markdown files of a rulebook, one for each language that it is written in."""

from contextlib import suppress
from pathlib import Path

from cutsheet.core.diagnostics import GameError
from cutsheet.core.files import TEXT_SUFFIXES
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.languages import twins_in
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Scalar
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game, game_facts


def source_key(book: Component, language: str) -> str:
    """The one that holds in that language: `source`, or its twin."""
    return twins_in(book.settings.written, language).get("source", "source")


def text_file(game: Game, book: Component, language: str) -> Path | None:
    """The one that is printed in that language; None if it cannot be read, which is reported with the game."""
    written = book.settings.written.entries[source_key(book, language)]
    is_formula = isinstance(written, Scalar) and "$" in written.text  # or `shared` need not be worked out
    facts = game_facts(game.name, game.title, language.replace("_", "-"))
    with suppress(GameError):
        name = expand(written, Scope({**game.shared, "game": facts}) if is_formula else Scope({}))
        path = game.workspace.find(as_text(name), written.pos)
        game.workspace.read_text(path)
        return path if path.suffix.lower() in TEXT_SUFFIXES else None
    return None
