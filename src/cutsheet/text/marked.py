"""Text whose markup has been read. Styles and icons are still names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from cutsheet.text.styled import PLAIN, Style


class Marked(NamedTuple):
    """Characters that are marked alike, or one icon. A newline among them ends a block."""

    text: str  # or the name of the icon
    format: Style = PLAIN
    emphasis: bool = False  # italic, or upright among italics
    names: tuple[str, ...] = ()  # of styles and colours, outermost first
    icon: bool = False
    label: str = ""  # printed on the icon
    escaped: bool = False  # it stood after a backslash, so it is printed just as typed


class LineKind(NamedTuple):
    """What a line of the source is. `depth` is 1 in a list, and 2 in a list within that."""

    marker: str = ""  # that starts a list item
    depth: int = 0
    rule: bool = False


class Mistake(NamedTuple):
    """`excerpt` is the part of the source that is wrong. One that is not `serious` prints as it was typed."""

    message: str
    excerpt: str
    remedy: str
    serious: bool = True


class MarkedText(NamedTuple):
    """`blocks` has one for each line, or none if all are plain."""

    pieces: Sequence[Marked]
    blocks: Sequence[LineKind] = ()
    mistakes: Sequence[Mistake] = ()
