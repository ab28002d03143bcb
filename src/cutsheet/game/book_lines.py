"""A rulebook's text as it is written, for comparing it with its translation."""

from contextlib import suppress

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.encoding import decode_text
from cutsheet.core.files import MEGABYTE
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Scalar
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game


def source_lines(game: Game, book: Component, key: str) -> list[Scalar]:
    """Of the file that `source`, or a twin of it, names. Any fault of that file is reported where it is printed."""
    with suppress(GameError):
        if written := book.settings.written.entries.get(key):
            path = game.workspace.find(as_text(expand(written, Scope(game.shared))), written.pos)
            text = decode_text(game.workspace.read(path, written.pos, MEGABYTE), path)
            return [Scalar(line, Pos(path, number)) for number, line in enumerate(text.split("\n"), 1)]
    return []
