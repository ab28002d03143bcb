"""Shaped words and paragraphs. Every measure here is in ems."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cutsheet.core.font import Run
from cutsheet.core.scene import Color, Stroke
from cutsheet.text.fallback import StyledFont
from cutsheet.text.styled import Icon


class Ink(NamedTuple):
    """How shaped glyphs are painted. Without a `color` or `halo`, they have those of their pen."""

    scale: float
    rise: float
    color: Color | None
    halo: Stroke | None
    underline: bool
    strike: bool


class WordPart(NamedTuple):
    """A run of glyphs or an icon. `level` is its embedding level: odd runs right to left."""

    face: StyledFont | None  # None for an icon
    content: Run | Icon
    width: float
    level: int
    ink: Ink
    label: tuple[WordPart, ...] = ()  # of an icon


class Word(NamedTuple):
    """What stands between two places where a line may break without a hyphen."""

    parts: tuple[WordPart, ...]
    spaces: tuple[WordPart, ...]  # dropped at the end of a line
    width: float
    spaced_width: float
    height: float  # of its largest type
    cuts: tuple[int, ...] = ()  # where it may be hyphenated
    cut: Callable[[int], tuple[Word, Word]] | None = None

    def splits(self) -> Iterator[tuple[Word, Word]]:
        """Each way to hyphenate it, shortest first: the part with the hyphen, and the rest."""
        return map(self.cut, self.cuts) if self.cut else iter(())

    @property
    def least_width(self) -> float:
        """Of the least of it that a line can hold."""
        return min(self.width, next(self.splits())[0].width) if self.cuts else self.width


class ShapedParagraph(NamedTuple):
    """The words between two forced line breaks, or a rule."""

    words: list[Word]
    rtl: bool = False
    mixed: bool = False  # whether anything in it runs right to left
    height: float = 1.0  # of its largest type
    is_even: bool = True  # whether all its words have that height
    gap: float = 0.0  # above it
    indent: float = 0.0
    marker: Word | None = None  # of a list item; it hangs in the indent
    rule: bool = False
