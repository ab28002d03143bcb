"""The guide's phrases for sheets, pages, stocks and papers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cutsheet.core.messages import ENGLISH, Messages
from cutsheet.core.piece import Piece
from cutsheet.documents.tree import Line
from cutsheet.documents.writer import Writer, plain, ranges, short
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.paper import Paper
from cutsheet.impose.sheet_marks import stock_name
from cutsheet.layout.printed import name_in_print, printed_texts

_LONG_SERIES = 8  # of every other page: so many are not listed one by one


@dataclass(frozen=True)
class GuideWriter(Writer):
    for_players: bool = False  # who do not have Cutsheet, and so are told of no command, option or manifest

    def designer(self, name: str, /, **values: object) -> Line:
        """A sentence to add to a line, unless the guide is for players."""
        return () if self.for_players else plain(" ") + self.say(name, **values)

    def name(self, piece: Piece) -> str:
        """Its id. That may be made of something unprinted, so players get words from the piece itself, or none."""
        return name_in_print(piece.id, printed_texts(piece.sides["front"])) if self.for_players else piece.id

    def sentences(self, *names: str, **values: object) -> Line:
        """An empty name says nothing."""
        return tuple(part for name in names if name for part in plain(" ") + self.say(name, **values))[1:]

    def sheets(self, sheets: Iterable[Sheet]) -> str:
        return sheet_names(sheets, self.messages)

    def contents(self, sheets: Iterable[Sheet]) -> str:
        return self.listed(name for sheet in sheets for name in sheet.components)

    def stock(self, stock: str) -> str:
        return short(stock_name(stock, self.messages), 40)

    def paper(self, paper: Paper) -> str:
        return self.messages.listed(paper.titles, "or")


def sheet_names(sheets: Iterable[Sheet], messages: Messages = ENGLISH) -> str:
    numbers = sorted({sheet.number for sheet in sheets})
    return messages("guide.sheets", count=len(numbers), numbers=ranges(numbers))


def page_ranges(numbers: Sequence[int], messages: Messages = ENGLISH) -> str:
    """Rising numbers as a print dialogue takes them: `1-4, 7`. None is left out, however many there are."""
    said, start = [], 0
    while start < len(numbers):
        first, run, series = numbers[start], _series(numbers, start, 1), _series(numbers, start, 2)
        if series > _LONG_SERIES:
            name = "guide.odd-pages" if first % 2 else "guide.even-pages"
            said.append(messages(name, pages=f"{first}-{numbers[start + series - 1]}"))
        else:
            said.append(f"{first}-{first + run - 1}" if run > 1 else str(first))
        start += series if series > _LONG_SERIES else run
    return ", ".join(said)


def _series(numbers: Sequence[int], start: int, step: int) -> int:
    """How many numbers from `start` on rise by that step."""
    end = start + 1
    while end < len(numbers) and numbers[end] == numbers[end - 1] + step:
        end += 1
    return end - start
