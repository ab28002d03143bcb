"""A rulebook's text as it is written, for comparing it with its translation."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cutsheet.core.diagnostics import GameError, Pos
from cutsheet.core.encoding import decode_text
from cutsheet.core.files import MEGABYTE
from cutsheet.definition.expressions import Scope, expand
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Scalar
from cutsheet.game.kinds.kind import Component
from cutsheet.game.model import Game

_NOT_PROSE = re.compile(r"\$\{[^{}]*\}|\$\{.*\}|\{[^{}]*\}|\[\[.*\]\]|!\[.*\)|\]\([^)]*\)|`[^`]*`|<!--.*?(?:-->|$)")


def source_lines(game: Game, book: Component, key: str) -> list[Scalar]:
    """Of the file that `source`, or a twin of it, names. Any fault of that file is reported where it is printed."""
    with suppress(GameError):
        if written := book.settings.written.entries.get(key):
            path = game.workspace.find(as_text(expand(written, Scope(game.shared))), written.pos)
            text = decode_text(game.workspace.read(path, written.pos, MEGABYTE), path)
            return [Scalar(line, Pos(path, number)) for number, line in enumerate(text.split("\n"), 1)]
    return []


def prose_of(lines: Iterable[Scalar]) -> Iterator[tuple[Scalar, str]]:
    """Those outside fences and comments, each with its text less any formulas, directives, pictures and code."""
    is_fenced = in_comment = False
    for line in lines:
        is_fenced ^= line.text.lstrip().startswith(("```", "~~~"))
        if not (is_fenced or in_comment):
            yield line, _NOT_PROSE.sub(" ", line.text)
        opens, closes = line.text.rfind("<!--"), line.text.rfind("-->")
        in_comment = in_comment if opens == closes else opens > closes
