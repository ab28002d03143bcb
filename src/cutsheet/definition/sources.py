"""Where a value was written, and how it came to be used where it is. An editor writes back through this."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Literal, NamedTuple

from cutsheet.core.diagnostics import Pos

LINE_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # as YAML counts lines


class TextRange(NamedTuple):
    """A value in a YAML file, with its quotes and its anchor. The end is the place after its last character."""

    start: Pos
    end_line: int
    end_column: int

    def within(self, text: str) -> slice:
        """Its characters in the text of its file."""
        lines = [0, *(match.end() for match in LINE_BREAK.finditer(text)), len(text)]
        start = lines[self.start.line - 1] + self.start.column - 1
        return slice(start, lines[self.end_line - 1] + self.end_column - 1)


class Cell(NamedTuple):
    """A cell of a spreadsheet, counted from 1. In a CSV file, `sheet` is empty and `row` is the line it starts on."""

    file: Path
    sheet: str
    row: int
    column: int
    header_row: int = 0  # 0 if its table has no header

    @property
    def pos(self) -> Pos:
        return Pos(self.file, self.row)

    @property
    def name(self) -> str:
        """For a message at `pos`."""
        letters = column_letters(self.column)
        if self.sheet:
            return f"cell {letters}{self.row} of the sheet '{self.sheet}'"
        return f"the cell in column {letters}"


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


class Via(NamedTuple):
    """One step on a value's way. `pos` is where the alias, style or partial is named, or the container stands."""

    kind: Literal["alias", "style", "partial", "container", "override"]
    name: str
    pos: Pos


class Source(NamedTuple):
    """`place` is None for a value that no file holds. `via` runs from that place to where the value is used. If it
    is empty, a change at the place changes this value alone."""

    place: TextRange | Cell | None = None
    via: tuple[Via, ...] = ()

    def through(self, *steps: Via) -> Source:
        return Source(self.place, (*self.via, *steps))

    def holds(self, pos: Pos) -> bool:
        """Whether that place is within the value's text."""
        if not isinstance(place := self.place, TextRange) or place.start.file != pos.file:
            return False
        return (place.start.line, place.start.column) <= (pos.line, pos.column) < (place.end_line, place.end_column)


UNWRITTEN = Source()
