"""Edits a CSV file in place. Cells are kept as they were typed, with their quotes and padding."""

import copy
import itertools
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, Self

from cutsheet.core.diagnostics import Pos, error
from cutsheet.editor.splice.marks import Traits, new_mark
from cutsheet.tables.spreadsheets.delimited import read_delimited
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS

_LINE_END = re.compile(r"\r\n|[\r\n]")
_TELLING_ROWS = 5 * TITLE_ROWS  # the reader chooses the separator on these


class CsvRow(NamedTuple):
    """One row of the file, or a blank line. A change makes a new one, so versions of a file share the others."""

    mark: str
    cells: tuple[str, ...]  # as they are spelled
    ending: str
    values: tuple[str, ...]  # as they are meant
    text: str
    lines: int


class CsvText:
    """A row is named by its mark. Columns count from 0."""

    def __init__(self, text: str, path: Path) -> None:
        self.path, self._original = path, text
        sheet = read_delimited(text, path)
        self._separator, self._quoted = sheet.separator, sheet.quoted
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        self.records: list[CsvRow] = []
        stop = re.escape(self._separator)
        in_quotes = r' *"(?:[^"]|"")*+"|' if self._quoted else ""
        cell = re.compile(rf"({in_quotes}[^{stop}\r\n]*)(\r\n|[{stop}\r\n]|\Z)")
        at = 0
        while at < len(text):
            cells, ending = [], ""
            while match := cell.match(text, at):
                cells.append(match[1])
                at, ending = match.end(), match[2]
                if not ending or ending != self._separator:
                    break
            self.records.append(self._record(new_mark(), cells, ending))

    def reopened(self) -> Self:
        """A copy, as if its text had just been read."""
        other = copy.copy(self)
        other._original = self.text
        other._take(list(self.records))
        return other

    @property
    def marks(self) -> list[str]:
        return list(map(attrgetter("mark"), self.records))

    @marks.setter
    def marks(self, marks: Sequence[str]) -> None:
        self._take([record._replace(mark=mark) for record, mark in zip(self.records, marks, strict=True)])

    def traits(self) -> list[Traits]:
        """A row's name is in the column with the most different words. Numbers may be counted afresh at any save."""
        columns = list(itertools.zip_longest(*(record.values for record in self.records), fillvalue=""))
        names = max(columns, key=lambda column: len({text for text in column if not text.isdigit()}), default=())
        return [
            Traits(record.values, (name or None,), frozenset(filter(None, record.values)))
            for record, name in zip(self.records, names, strict=True)
        ]

    @property
    def text(self) -> str:
        lines = list(map(attrgetter("text"), self.records))
        head = "".join(itertools.islice(filter(str.strip, lines), _TELLING_ROWS))
        harmless = self._separator, ""
        if not self._original.startswith(head) and read_delimited(head, self.path).separator not in harmless:
            message = "nothing was changed: this file would then be read with another separator"
            raise error(message, Pos(self.path), "make this change in a spreadsheet program")
        return "".join(lines)

    def by_line(self) -> dict[int, CsvRow]:
        """The rows by the line that each starts on now."""
        starts = itertools.accumulate(map(attrgetter("lines"), self.records), initial=1)
        return dict(zip(starts, self.records, strict=False))

    def row(self, mark: str) -> CsvRow:
        return self.records[self._places[mark]]

    def get(self, mark: str, column: int) -> str:
        values = self.row(mark).values
        return values[column] if column < len(values) else ""

    def set(self, mark: str, column: int, value: str) -> None:
        if value != self.get(mark, column):
            cells = _padded(self.row(mark).cells, column + 1)
            old = cells[column]
            padding = old[: len(old) - len(old.lstrip(" "))]
            spelled = self._spelled(value, self._is_quoted(old.lstrip(" ")))
            trailing = old[len(old.rstrip(" ")) :] if old.strip(" ") and spelled == value else ""
            cells[column] = padding + spelled + trailing
            self._put(mark, cells)

    def copy_row(self, mark: str, new: str) -> None:
        """Puts a copy of the row below it, with the mark `new`."""
        place, record = self._places[mark], self.row(mark)
        both = [self._record(mark, record.cells, record.ending or self._line_end), record._replace(mark=new)]
        self._take(self.records[:place] + both + self.records[place + 1 :])

    def remove_rows(self, marks: Collection[str]) -> None:
        last = self.records[-1]
        self._take([record for record in self.records if record.mark not in marks])
        if not last.ending and self.records:
            self.records[-1] = self._record(self.records[-1].mark, self.records[-1].cells, "")

    def add_column(self, header: str, title: str) -> int:
        """Adds it to the right of all others, and gives its number."""
        if not self._separator:
            self._separator, self._quoted = ",", True
            for record in self._table(header):
                if re.search('[,"]', record.values[0]):
                    self._put(record.mark, [self._spelled(record.values[0], False)])
        rows, titles = self._table(header), self.row(header).cells
        column = max(len(record.cells) for record in rows)
        quote = all(self._is_quoted(cell.lstrip(" ")) for cell in titles)
        for record in rows:  # a long table may repeat its header
            cell = self._spelled(title, quote) if record.cells == titles else ""
            self._put(record.mark, [*_padded(record.cells, column), cell])
        return column

    def remove_column(self, header: str, column: int) -> None:
        for record in self._table(header):
            self._put(record.mark, record.cells[:column] + record.cells[column + 1 :] or [""])

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.marks, itertools.count()))

    def _take(self, records: list[CsvRow]) -> None:
        self.records = records
        vars(self).pop("_places", None)

    def _put(self, mark: str, cells: Iterable[str]) -> None:
        self.records[self._places[mark]] = self._record(mark, cells, self.row(mark).ending)

    def _record(self, mark: str, spelled: Iterable[str], ending: str) -> CsvRow:
        cells = tuple(spelled)
        text = self._separator.join(cells) + ending
        return CsvRow(mark, cells, ending, tuple(map(self._meant, cells)), text, len(_LINE_END.findall(text)))

    def _table(self, header: str) -> list[CsvRow]:
        """The header and the rows below it. Titles above it, blank lines and a closing fence are no part of it."""
        return [record for record in self.records[self._places[header] :] if record.cells not in (("",), ("```",))]

    def _is_quoted(self, cell: str) -> bool:
        return self._quoted and len(cell) > 1 and cell[0] == cell[-1] == '"'

    def _meant(self, cell: str) -> str:
        cell = cell.strip(" ")
        cell = cell[1:-1].replace('""', '"') if self._is_quoted(cell) else cell
        return _LINE_END.sub("\n", cell) if "\r" in cell else cell

    def _spelled(self, value: str, quote: bool) -> str:
        breaks_row = re.search(f"[{re.escape(self._separator)}\r\n]", value)
        if self._quoted and (quote or breaks_row or '"' in value):
            return '"' + value.replace('"', '""') + '"'
        if breaks_row:
            message = "this file has no quotes round its cells, so a cell cannot hold a tab or a line break"
            raise error(message, Pos(self.path), "leave it out, or save the file as CSV")
        return value


def _padded(cells: Sequence[str], count: int) -> list[str]:
    return [*cells, *[""] * (count - len(cells))]
