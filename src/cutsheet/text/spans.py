"""Styled spans: the form that all text takes between its markup and its shaping."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Span:
    """Plain text in one style. A newline in it breaks the line.

    The names of this class and its fields are part of a rulebook's digest, which users store: do not rename them.
    """

    text: str  # or the name of the icon
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False
    link: str = ""  # a web address, or `#` and a heading's anchor
    icon: bool = False

    def within(self, outer: Span) -> Span:
        """This span inside text of another style. Italics within italics are upright."""
        bold, italic = self.bold or outer.bold, self.italic != outer.italic
        return replace(outer, text=self.text, icon=self.icon, bold=bold, italic=italic)


def in_case(text: str, case: str) -> str:
    """`case` is `upper`, `lower` or `none`."""
    return text.upper() if case == "upper" else text.lower() if case == "lower" else text
