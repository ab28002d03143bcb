"""A game's keywords: how each is written, how it looks and what it means."""

from typing import NamedTuple

from cutsheet.core.diagnostics import Pos


class Keyword(NamedTuple):
    word: str  # as the game's own language writes it, which is its identity
    name: str  # in the language that is being built
    styles: tuple[str, ...]  # the styles and colours that it takes
    reminder: str  # markup, or empty
    pos: Pos
