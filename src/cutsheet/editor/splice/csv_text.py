"""Edits a CSV file in place. Cells are kept as they were typed, with their quotes and padding."""

import copy
import itertools
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, Self

from cutsheet.core.diagnostics import Pos, error
from cutsheet.core.differences import common_ends
from cutsheet.editor.splice.marks import Traits, new_mark
from cutsheet.tables.spreadsheets.delimited import read_delimited
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS

_LINE_END = re.compile(r"\r\n|[\r\n]")
_DECLARATION = re.compile(r'"?sep=|```', re.IGNORECASE)
_ENDS = (("```",), ("\x1a",))  # a closing fence, and the mark with which old programs end a file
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

    def __init__(self, text: str, path: Path, earlier: "CsvText | None" = None) -> None:
        """The rows before and after what has changed since `earlier` are shared with it."""
        self.path, self._original = path, text
        sheet = read_delimited(text, path)
        self.separator, self._quoted = sheet.separator, sheet.quoted
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        is_alike = earlier and (earlier.separator, earlier._quoted) == (self.separator, self._quoted)
        old = earlier.records if earlier and is_alike else []
        texts = list(map(attrgetter("text"), old))
        starts = list(itertools.accumulate(map(len, texts), initial=0))
        same_start, same_end = common_ends("".join(texts), text)
        first, growth = max(bisect_left(starts, same_start) - 1, 0), len(text) - starts[-1]
        self.records: list[CsvRow] = old[:first]
        stop = re.escape(self.separator)
        in_quotes = r' *"(?:[^"]|"")*+"|' if self._quoted else ""
        cell = re.compile(rf"({in_quotes}[^{stop}\r\n]*)(\r\n|[{stop}\r\n]|\Z)")
        at = starts[first]
        while at < len(text):
            if at >= len(text) - same_end and starts[later := bisect_left(starts, at - growth)] == at - growth:
                self.records += old[later:]
                break
            cells, ending = [], ""
            while match := cell.match(text, at):
                cells.append(match[1])
                at, ending = match.end(), match[2]
                if not ending or ending != self.separator:
                    break
            self.records.append(self._record(new_mark(), cells, ending))

    def revised(self, text: str) -> Self:
        """Another version of the file. Its marks are yet to be set."""
        return type(self)(text, self.path, self)

    def reopened(self) -> Self:
        """A copy, as if its text had just been read."""
        other = copy.copy(self)
        other._original = self.text
        other.records = list(self.records)  # `_places` is never changed, only replaced, so both can use it
        return other

    @property
    def marks(self) -> list[str]:
        return list(map(attrgetter("mark"), self.records))

    @marks.setter
    def marks(self, marks: Sequence[str]) -> None:
        pairs = zip(self.records, marks, strict=True)
        self._take([record if record.mark == mark else record._replace(mark=mark) for record, mark in pairs])

    def traits(self) -> list[Traits]:
        """A row's name is in the column with the most different words. Numbers may be counted afresh at any save."""
        columns = list(itertools.zip_longest(*(record.values for record in self.records), fillvalue=""))
        names = max(columns, key=lambda column: len({text for text in column if not text.isdigit()}), default=())
        return [
            Traits(record.values, (name or None,), frozenset(filter(None, record.values)))
            for record, name in zip(self.records, names, strict=True)
        ]

    @cached_property
    def text(self) -> str:
        lines = list(map(attrgetter("text"), self.records))
        head = "".join(itertools.islice(filter(str.strip, lines), _TELLING_ROWS))
        harmless = self.separator, ""
        if not self._original.startswith(head) and read_delimited(head, self.path).separator not in harmless:
            message = "nothing was changed: this file would then be read with another separator"
            raise error(message, Pos(self.path), "make this change in a spreadsheet program")
        return "".join(lines)

    def by_line(self) -> dict[int, CsvRow]:
        """The rows by the line that each starts on now. It must not be changed."""
        return self._by_line

    @cached_property
    def _by_line(self) -> dict[int, CsvRow]:
        starts = itertools.accumulate(map(attrgetter("lines"), self.records), initial=1)
        return dict(zip(starts, self.records, strict=False))

    def row(self, mark: str) -> CsvRow:
        return self.records[self._places[mark]]

    def rows(self, marks: Iterable[str]) -> Iterator[CsvRow]:
        return map(self.records.__getitem__, map(self._places.__getitem__, marks))

    def has(self, mark: str) -> bool:
        return mark in self._places

    def below(self, header: str) -> list[CsvRow]:
        """The rows of the table that has this header, or none."""
        ending = range(max(len(self.records) - 5, 0), len(self.records))
        end = next((at for at in ending if at and self.records[at].cells in _ENDS), len(self.records))
        return self.records[self._after(header) : end]

    def get(self, mark: str, column: int) -> str:
        values = self.row(mark).values
        return values[column] if column < len(values) else ""

    def set(self, mark: str, column: int, value: str, width: int = 0) -> None:
        """An empty line is first given `width` cells."""
        if value != self.get(mark, column):
            cells = _padded(self.row(mark).cells, max(column + 1, width * (self.row(mark).cells == ("",))))
            old = cells[column]
            padding = old[: len(old) - len(old.lstrip(" "))]
            spelled = self._spelled(value, self._is_quoted(old.lstrip(" ")))
            trailing = old[len(old.rstrip(" ")) :] if old.strip(" ") and spelled == value else ""
            cells[column] = padding + spelled + trailing
            self._put(mark, cells)

    def insert_rows(self, below: str, marks: Sequence[str], width: int) -> None:
        """Puts empty rows below the row with that mark, or at the top."""
        place, new = self._after(below), [self._record(mark, [""] * width, self._line_end) for mark in marks]
        self._rearrange(self.records[:place] + new + self.records[place:])

    def copy_rows(self, copies: Mapping[str, str]) -> None:
        """Puts a copy of each row, with its new mark, below the last of them."""
        place = max(map(self._after, copies))
        new = [self.row(mark)._replace(mark=copy) for mark, copy in copies.items()]
        self._rearrange(self.records[:place] + new + self.records[place:])

    def arrange(self, old: Iterable[str], new: Sequence[str]) -> None:
        """The `new` rows take the places of the `old`, in their order. Those that are not among them go."""
        staying, coming = set(new), self.rows(new)
        gone = set(old) - staying
        self._rearrange([next(coming) if row.mark in staying else row for row in self.records if row.mark not in gone])

    def add_column(self, header: str, title: str) -> int:
        """Adds it to the right of all that hold something, and gives its number."""
        if not self.separator:
            self.separator, self._quoted = ",", True
            for record in self._table(header):
                if re.search('[,"]', record.values[0]):
                    self._put(record.mark, [self._spelled(record.values[0], False)])
        rows, titles = self._table(header), self.row(header).cells
        column = max(map(_filled_width, rows))  # a spreadsheet may save empty columns at the right
        quote = all(self._is_quoted(cell.lstrip(" ")) for cell in titles if cell)
        for record in rows:  # a long table may repeat its header
            cells = _padded(record.cells, column + 1)
            cells[column] = self._spelled(title, quote) if record.cells == titles else cells[column]
            self._put(record.mark, cells)
        return column

    def remove_column(self, header: str, column: int) -> None:
        for record in self._table(header):
            self._put(record.mark, record.cells[:column] + record.cells[column + 1 :] or [""])

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.marks, itertools.count()))

    def _take(self, records: list[CsvRow]) -> None:
        self.records = records
        self._forget("_places", "_by_line", "text")

    def _forget(self, *worked_out: str) -> None:
        for name in worked_out:
            vars(self).pop(name, None)

    def _after(self, mark: str) -> int:
        """The place below that row. With no mark, it is the top of the table."""
        return self._places[mark] + 1 if mark else int(bool(self.records and _DECLARATION.match(self.records[0].text)))

    def _rearrange(self, records: list[CsvRow]) -> None:
        """A file whose last line has no end stays so."""
        if self.records and not self.records[-1].ending and records:
            records = [row if row.ending else self._record(row.mark, row.cells, self._line_end) for row in records]
            if (last := records[-1]).cells != ("",):
                records[-1] = self._record(last.mark, last.cells, "")
        self._take(records)

    def _put(self, mark: str, cells: Sequence[str]) -> None:
        ending = self.row(mark).ending or self._line_end * (list(cells) == [""])  # or nothing would be left of it
        self.records[self._places[mark]] = self._record(mark, cells, ending)
        self._forget("_by_line", "text")

    def _record(self, mark: str, spelled: Iterable[str], ending: str) -> CsvRow:
        cells = tuple(spelled)
        text = self.separator.join(cells) + ending
        return CsvRow(mark, cells, ending, tuple(map(self._meant, cells)), text, len(_LINE_END.findall(text)))

    def _table(self, header: str) -> list[CsvRow]:
        """The header and the rows below it. Titles above it, blank lines and a closing fence are no part of it."""
        return [record for record in self.records[self._places[header] :] if record.cells not in (("",), *_ENDS)]

    def _is_quoted(self, cell: str) -> bool:
        return self._quoted and len(cell) > 1 and cell[0] == cell[-1] == '"'

    def _meant(self, cell: str) -> str:
        cell = cell.strip(" ")
        cell = cell[1:-1].replace('""', '"') if self._is_quoted(cell) else cell
        return _LINE_END.sub("\n", cell) if "\r" in cell else cell

    def _spelled(self, value: str, quote: bool) -> str:
        breaks_row = re.search(f"[{re.escape(self.separator)}\r\n]", value)
        if self._quoted and (quote or breaks_row or '"' in value):
            return '"' + value.replace('"', '""') + '"'
        if breaks_row:
            message = "this file has no quotes round its cells, so a cell cannot hold a tab or a line break"
            raise error(message, Pos(self.path), "leave it out, or save the file as CSV")
        return value


def _padded(cells: Sequence[str], count: int) -> list[str]:
    return [*cells, *[""] * (count - len(cells))]


def _filled_width(record: CsvRow) -> int:
    return next((at for at in range(len(record.values), 0, -1) if record.values[at - 1]), 0)
