"""The rows of a CSV file: all that stand below its header, whether they became pieces or not."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from operator import attrgetter, itemgetter
from pathlib import Path

from cutsheet.core.diagnostics import GameError, error
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import Cell
from cutsheet.editor.rows.base import CellTexts, Rows, mark_of, renamed
from cutsheet.editor.rows.source import RowSource
from cutsheet.editor.splice.csv_text import CsvRow
from cutsheet.tables.data import Row
from cutsheet.tables.spreadsheets.blocks import find_blocks
from cutsheet.tables.spreadsheets.cells import SKIPPED, folded
from cutsheet.tables.spreadsheets.delimited import read_delimited
from cutsheet.tables.spreadsheets.header import find_header

_MOST_BLANK = 1000  # rows that are shown at the end. A spreadsheet may save a million


class CsvRows(Rows):
    """`header` is the mark of the header, and empty if the file has none. `before` is the file as it was opened."""

    def __init__(self, source: RowSource, path: Path) -> None:
        super().__init__(source)
        self.file, self.text = path, source.files.csv(path)
        self.before, self._by_line = self.text.reopened(), self.text.by_line()
        top, self._numbers = self._find_columns()
        self.header = self._by_line[top].mark if top in self._by_line else ""
        titles = {name: name for name in self._numbers}
        for number, title in enumerate(self.text.row(self.header).values if self.header else ()):
            name = column_name(title)
            if name in titles and title and not title.startswith(SKIPPED) and not self._is_named(name, titles):
                self._numbers[name], titles[name] = number, title
        self.titles = titles | {name: name for name in (*self.titles, *self.worked_out) if name not in titles}
        self._above = [self._by_line[row.pos.line].mark for row in self.rows[:20] if row.pos.line < top]

    @property
    def marks(self) -> list[str]:
        return [*dict.fromkeys(filter(self.text.has, self._above)), *map(attrgetter("mark"), self._body())]

    def get(self, row: str, column: str) -> str:
        if not self.can_set(column):
            return super().get(row, column)
        return self.text.get(mark_of(row), self._numbers[column])

    def cells_of(self, rows: Sequence[str]) -> list[tuple[str, ...]]:
        """This is the work of every view of the table, so it does as little as it can for each row."""
        written = [name for name in self.titles if name in self._numbers]
        if len(written) < 2 or not self.worked_out.keys().isdisjoint(written):
            return super().cells_of(rows)
        numbers = [self._numbers[name] for name in written]
        pick, width = itemgetter(*numbers), max(numbers) + 1
        marks = map(mark_of, rows) if "for" in self.source.keys else rows
        values = map(attrgetter("values"), self.text.rows(marks))
        cells = [pick(each if len(each) >= width else each + ("",) * width) for each in values]
        if others := list(self.titles)[len(written) :]:
            get = super().get
            return [(*own, *[get(row, name) for name in others]) for row, own in zip(rows, cells, strict=True)]
        return cells

    def has_row(self, row: str) -> bool:
        return self.text.has(mark_of(row)) and row != self.header and ("/" not in row or row in self.by_id)

    def can_set(self, column: str) -> bool:
        return column in self._numbers and column not in self.worked_out

    def insert(self, index: int, new: Sequence[str], texts: CellTexts) -> None:
        marks = self.marks
        below = marks[index - 1] if index > len(self._above) else self.header
        self.text.insert_rows(below, new, self._width)
        self.set_cells(texts)

    def copy_rows(self, copies: Mapping[str, str]) -> None:
        self.text.copy_rows(copies)

    def arrange(self, marks: Sequence[str]) -> None:
        self.text.arrange(self.marks, marks)

    def add_column(self, title: str) -> None:
        name = column_name(title)
        self._numbers[name] = self.text.add_column(self._require_header(), title)
        self.titles[name] = title
        vars(self).pop("_width", None)

    def rename_column(self, column: str, title: str) -> None:
        self.require_settable(column)
        number, header = self._numbers[column], self.text.row(self._require_header())
        if isinstance(named := self.source.keys.header, str) and folded(named) == folded(header.values[number]):
            self.source.set_keys({"header": title})
        for record in [record for record in self.text.records if record.values == header.values]:
            self.text.set(record.mark, number, title)  # a long table may repeat its header
        self._numbers[column_name(title)] = self._numbers.pop(column)
        self.titles = renamed(self.titles.items(), column, title)

    def remove_column(self, column: str) -> None:
        self.text.remove_column(self._require_header(), gone := self._numbers.pop(column))
        self._numbers = {name: number - (number > gone) for name, number in self._numbers.items()}
        del self.titles[column]

    def _set_cells(self, texts: CellTexts) -> None:
        for (row, column), text in texts.items():
            self.text.set(mark_of(row), self._numbers[column], text, self._width)

    def _marks_of_pieces(self) -> list[str]:
        lines = map(attrgetter("pos.line"), self.rows)
        return list(map(attrgetter("mark"), map(self._by_line.__getitem__, lines)))

    @cached_property
    def _width(self) -> int:
        return len(self.text.row(self.header).cells) if self.header else max(self._numbers.values(), default=0) + 1

    def _body(self) -> list[CsvRow]:
        """Empty lines at the end of a table of several columns are no rows."""
        body = self.text.below(self.header)
        end = len(body)
        while end and self._width > 1 and body[end - 1].cells == ("",):
            end -= 1
        filled = next((at for at in range(end, 0, -1) if any(body[at - 1].values)), 0)
        return body[: min(end, filled + _MOST_BLANK)]

    def _find_columns(self) -> tuple[int, dict[str, int]]:
        """The line of the header, and the number of each column."""
        if cells := spreadsheet_cells(self.rows[0]) if self.rows else {}:
            return next(iter(cells.values())).header_row, {name: cell.column - 1 for name, cell in cells.items()}
        source, sheet = self.source, read_delimited(self.text.text, self.text.path)
        if not sheet.rows:
            raise error("the file is empty")
        top = find_header(sheet, source.uses.columns)
        header = sheet.rows[top]
        with suppress(GameError):  # the page shows the question
            block = find_blocks(sheet, source.keys, source.name, source.uses.columns)[0]
            top, header = block.top, dict(block.header)
        titles = {number: title for number, title in header.items() if not title.startswith(SKIPPED)}
        numbers = {column_name(title): number - 1 for number, title in reversed(titles.items())}
        return top, dict(sorted(numbers.items(), key=itemgetter(1)))

    def _is_named(self, name: str, titles: Mapping[str, str]) -> bool:
        """Of two columns with one header, the first has the name."""
        return titles[name] != name or self.text.get(self.header, self._numbers[name]) == name

    def _require_header(self) -> str:
        if not self.header:
            raise error("this file has no row of headers", remedy="change its columns in a spreadsheet program")
        return self.header


def spreadsheet_cells(row: Row) -> dict[str, Cell]:
    return {name: source.place for name, source in row.sources.items() if isinstance(source.place, Cell)}
