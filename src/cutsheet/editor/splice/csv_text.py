"""Edits a CSV file in place. Cells are kept as they were typed, with their quotes and padding."""

import itertools
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from cutsheet.core.diagnostics import Pos, error
from cutsheet.tables.spreadsheets.delimited import read_delimited
from cutsheet.tables.spreadsheets.worksheet import TITLE_ROWS

_LINE_END = re.compile(r"\r\n|[\r\n]")
_TELLING_ROWS = 5 * TITLE_ROWS  # the reader chooses the separator on these


@lru_cache(maxsize=4)
def _dialect(text: str, path: Path) -> tuple[str, bool]:
    """Its separator, and whether quotes enclose cells."""
    sheet = read_delimited(text, path)
    return sheet.separator, sheet.quoted


@dataclass(eq=False)
class CsvRow:
    """One row of the file, or a blank line."""

    cells: list[str]
    ending: str


class CsvText:
    """`by_line` has the records by the line that each started on before any edit. Columns count from 0."""

    def __init__(self, text: str, path: Path) -> None:
        self.path, self._original = path, text
        self._separator, self._quoted = _dialect(text, path)
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"
        self._records: list[CsvRow] = []
        self.by_line: dict[int, CsvRow] = {}
        stop = re.escape(self._separator)
        in_quotes = r' *"(?:[^"]|"")*+"|' if self._quoted else ""
        cell = re.compile(rf"({in_quotes}[^{stop}\r\n]*)(\r\n|[{stop}\r\n]|\Z)")
        at, line = 0, 1
        while at < len(text):
            start, record = at, CsvRow([], "")
            while match := cell.match(text, at):
                record.cells.append(match[1])
                at, record.ending = match.end(), match[2]
                if not match[2] or match[2] != self._separator:
                    break
            self._records.append(record)
            self.by_line[line] = record
            line += len(_LINE_END.findall(text, start, at))

    @property
    def text(self) -> str:
        lines = [self._separator.join(record.cells) + record.ending for record in self._records]
        text, head = "".join(lines), "".join(itertools.islice(filter(str.strip, lines), _TELLING_ROWS))
        harmless = self._separator, ""
        if not self._original.startswith(head) and read_delimited(head, self.path).separator not in harmless:
            message = "nothing was changed: this file would then be read with another separator"
            raise error(message, Pos(self.path), "make this change in a spreadsheet program")
        return text

    def get(self, record: CsvRow, column: int) -> str:
        cell = record.cells[column].strip(" ") if column < len(record.cells) else ""
        cell = cell[1:-1].replace('""', '"') if self._is_quoted(cell) else cell
        return _LINE_END.sub("\n", cell) if "\r" in cell else cell

    def set(self, record: CsvRow, column: int, value: str) -> None:
        if value != self.get(record, column):
            record.cells += [""] * (column + 1 - len(record.cells))
            old = record.cells[column]
            padding = old[: len(old) - len(old.lstrip(" "))]
            spelled = self._spelled(value, self._is_quoted(old.lstrip(" ")))
            trailing = old[len(old.rstrip(" ")) :] if old.strip(" ") and spelled == value else ""
            record.cells[column] = padding + spelled + trailing

    def copy_row(self, record: CsvRow) -> CsvRow:
        """Puts a copy of the row below it."""
        copy = CsvRow(list(record.cells), record.ending)
        record.ending = record.ending or self._line_end
        self._records.insert(self._records.index(record) + 1, copy)
        return copy

    def remove_row(self, record: CsvRow) -> None:
        self._records.remove(record)
        if not record.ending:
            self._records[-1].ending = ""

    def add_column(self, header: CsvRow, title: str) -> int:
        """Adds it to the right of all others, and gives its number."""
        rows = self._table(header)
        if not self._separator:
            values = [self.get(record, 0) for record in rows]
            self._separator, self._quoted = ",", True
            for record, value in zip(rows, values, strict=True):
                record.cells[0] = self._spelled(value, False) if re.search('[,"]', value) else record.cells[0]
        column, titles = max(len(record.cells) for record in rows), list(header.cells)
        quote = all(self._is_quoted(cell.lstrip(" ")) for cell in titles)
        for record in rows:  # a long table may repeat its header
            cell = self._spelled(title, quote) if record.cells == titles else ""
            record.cells += [""] * (column - len(record.cells)) + [cell]
        return column

    def remove_column(self, header: CsvRow, column: int) -> None:
        for record in self._table(header):
            del record.cells[column : column + 1]

    def _table(self, header: CsvRow) -> list[CsvRow]:
        """The header and the rows below it. Titles above it, blank lines and a closing fence are no part of it."""
        return [
            record for record in self._records[self._records.index(header) :] if record.cells not in ([""], ["```"])
        ]

    def _is_quoted(self, cell: str) -> bool:
        return self._quoted and len(cell) > 1 and cell[0] == cell[-1] == '"'

    def _spelled(self, value: str, quote: bool) -> str:
        breaks_row = re.search(f"[{re.escape(self._separator)}\r\n]", value)
        if self._quoted and (quote or breaks_row or '"' in value):
            return '"' + value.replace('"', '""') + '"'
        if breaks_row:
            message = "this file has no quotes round its cells, so a cell cannot hold a tab or a line break"
            raise error(message, Pos(self.path), "leave it out, or save the file as CSV")
        return value
