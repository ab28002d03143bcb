"""A sheet of cells as they are displayed, whatever file they came from, and the limits on its size."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.core.scene import Color
from cutsheet.definition.formatted import displaying
from cutsheet.definition.sources import Cell, column_letters
from cutsheet.text.string_operations import stripped
from cutsheet.text.styled import PLAIN, Span, Style, StyledText

MAX_ROWS = 20_000  # of one component
MAX_CELLS = 500_000  # with something in them, in one file
MAX_CHARACTERS = 20_000_000  # in one file
TITLE_ROWS = 20  # how far down the header may be

_PADDING = " \t\n\u00a0\u200b\u3000\ufeff"
_FORMULA_ERROR = re.compile(r"#(?:REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|SPILL!|CALC!|ERROR!)|Err:[57]\d\d")
_AGGREGATE = re.compile(r"\b(?:SUM|SUBTOTAL|AGGREGATE|COUNT|AVERAGE|MEDIAN)\w*\(", re.IGNORECASE)
_RANGE = re.compile(r"(!|\w'?\.)?\$?\b([A-Z]{1,3})\$?(\d*):[$.]*[A-Z]{1,3}\$?(\d*)")


class FormulaKind(Enum):
    PLAIN = "plain"
    TALLY = "counts or adds up many rows"
    SUM = "adds up its own column"

    @staticmethod
    def of(text: str, column: int) -> FormulaKind:
        ranges = _RANGE.findall(text[:1000]) if _AGGREGATE.search(text) else []
        down = [(sheet, letters) for sheet, letters, first, last in ranges if first != last or not first]
        return (
            FormulaKind.SUM
            if ("", column_letters(column)) in down
            else FormulaKind.TALLY
            if down
            else FormulaKind.PLAIN
        )


class Unreadable(str):
    """A cell that has no text fit to print. It is an error only in a column that is read."""

    remedy: str

    def __new__(cls, cause: str, remedy: str) -> Unreadable:
        cell = super().__new__(cls, cause)
        cell.remedy = remedy
        return cell


UNCALCULATED = Unreadable(
    "holds a formula whose result was never saved", "open the file in a spreadsheet program, recalculate and save it"
)


def formula_error(shown: str) -> Unreadable:
    return Unreadable(f"shows the error {shown}", "mend its formula")


def formatted(runs: Sequence[tuple[str, Style]]) -> str:
    """A cell's text, which is plain unless some of it is formatted."""
    if all(style == PLAIN for _, style in runs):
        return "".join(text for text, _ in runs)
    return StyledText(Span(text, style) for text, style in runs)


def ink(color: str, on_fill: bool) -> Color | None:
    """The colour of letters in `#rrggbb`, or None where the template's colour should stay: near black is how ordinary
    text looks, and pale letters in a filled cell are there to show on that fill."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", color):
        return None
    red, green, blue = bytes.fromhex(color[1:])
    plain = max(red, green, blue) <= 0x50 and max(red, green, blue) - min(red, green, blue) <= 0x10
    return None if plain or (on_fill and min(red, green, blue) >= 0xD0) else Color(red / 255, green / 255, blue / 255)


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


@dataclass(slots=True)
class Budget:
    """What one file has used. A few bytes of a workbook can stand for any number of cells."""

    path: Path
    cells: int = 0
    characters: int = 0

    def spend(self, cells: int, characters: int = 0) -> None:
        self.cells += cells
        self.characters += characters
        self.check()

    def check(self, more_cells: int = 0) -> None:
        if self.cells + more_cells > MAX_CELLS or self.characters > MAX_CHARACTERS:
            message = f"this file has more than {MAX_CELLS:,} cells or {MAX_CHARACTERS:,} characters"
            raise error(message, Pos(self.path), "move the rows to print into a file of their own")


@dataclass(slots=True, eq=False)
class Worksheet:
    """`rows` has only the cells with something in them, by row and column number, both from 1."""

    name: str  # empty for a CSV file
    budget: Budget
    hidden: bool = False
    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    widths: dict[int, int] = field(default_factory=dict)  # of a CSV file's rows, counting empty cells
    run_on: dict[int, int] = field(default_factory=dict)  # the row of each further line of a row in a CSV file
    formulas: dict[int, dict[int, FormulaKind]] = field(default_factory=dict)  # by row and column
    banners: set[int] = field(default_factory=set)  # the rows of one cell that is merged across columns
    separator: str = ""  # of a CSV file, unless it is a list of one column
    quoted: bool = True  # whether quotes in a CSV file enclose cells
    hidden_columns: list[range] = field(default_factory=list)
    pictures: list[tuple[int, int]] = field(default_factory=list)  # the row and column of each; (0, 0) if it has none
    known_positions: dict[int, Pos] = field(default_factory=dict)  # its later versions share these

    def put(self, row: int, column: int, text: str, number: float | None = None) -> None:
        """`number` is the workbook's, of a cell that displays one."""
        self.budget.spend(1, len(text))
        if not isinstance(text, Unreadable):
            if isinstance(text, StyledText):
                text = StyledText(Span(_tidied(span.text), span.style) for span in text.spans)
            else:
                text = _tidied(text)
            text = stripped(text, _PADDING)
            text = text if number is None else displaying(number, text)
            text = formula_error(text) if _FORMULA_ERROR.fullmatch(text) else text
        if text:
            self.rows.setdefault(row, {})[column] = text
        if len(self.rows) > MAX_ROWS + TITLE_ROWS:
            where = f"the sheet {quoted(self.name)}" if self.name else "this file"
            raise error(
                f"{where} has more than {MAX_ROWS:,} rows", self.pos(row), "move the rows to print into a new file"
            )

    def merge(self, rows: range, columns: range) -> None:
        """A merged cell is displayed in every row and column that it spans, so each of them gets its text.
        It makes no row of its own, and one that is alone in its row, as a title is, stays one cell."""
        first = self.rows.get(rows.start, {})
        if columns.start in first:
            self.budget.spend(len(rows) * len(columns))
            self.banners.update([rows.start] if len(first) == 1 < len(columns) else [])
            for row in filter(self.rows.__contains__, rows):
                for column in columns if len(first) > 1 else columns[:1]:
                    self.put(row, column, text := first[columns.start], getattr(text, "number", None))

    def before(self, row: int) -> int:
        """The row just above, or 0 if that is blank."""
        return row - 1 if row - 1 in self.rows else self.run_on.get(row - 1, 0)

    def after(self, row: int) -> int:
        """The row just below, or 0 if that is blank."""
        below = next(line for line in itertools.count(row + 1) if line not in self.run_on)
        return below if below in self.rows else 0

    def pos(self, row: int) -> Pos:
        return Pos(self.budget.path, row)

    def positions(self, rows: Iterable[int]) -> list[Pos]:
        known = self.known_positions
        return [known.get(row) or known.setdefault(row, self.pos(row)) for row in rows]

    @property
    def of_sheet(self) -> str:
        return f" of the sheet {quoted(self.name)}" if self.name else ""

    def row_name(self, row: int) -> str:
        """For a message at that row, whose place does not tell the sheet."""
        return f"row {row} of the sheet '{self.name}'" if self.name else "this row"

    def cell_name(self, row: int, column: int) -> str:
        return Cell(self.budget.path, self.name, row, column).name
