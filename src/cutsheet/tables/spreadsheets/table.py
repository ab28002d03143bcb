"""A sheet's rows by header. Whatever in the sheet is left out is named in a message, unless a key says so."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Problem, Report, error, format_list, named, plural, quoted
from cutsheet.definition.sources import Cell, Source
from cutsheet.definition.values import column_name, typed
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.tables.data import DataKeys
from cutsheet.tables.guesses import Doubt, KeyLocation
from cutsheet.tables.spreadsheets.header import (
    Cells,
    caption_of,
    doubtful_titles,
    find_header,
    is_sure_header,
    later_headers,
)
from cutsheet.tables.spreadsheets.worksheet import MAX_CELLS, MAX_ROWS, TITLE_ROWS, Unreadable, Worksheet

SKIPPED = "//"  # starts the header of a column that is only for the designer
_SAYS_TOTAL = re.compile(
    r"((grand|deck|cards?)_)?(totals?|sum|summe|gesamt|totale|totaal)(_(of_|in_)?(all|cards?|copies|count|deck|pieces))?"
)


class TableRow(NamedTuple):
    pos: Pos
    cells: dict[str, str]  # by header, as typed
    sheet: str
    columns: Mapping[str, int]  # the number of each header's column
    header_row: int

    def as_node(self) -> Map:
        """The row as if it had been written in YAML, with each value's cell as its source."""
        pos, entries = self.pos, dict[str, Node]()
        for header, text in self.cells.items():
            cell = Cell(pos.file, self.sheet, pos.line, self.columns[header], self.header_row)
            entries[header] = Scalar(text, pos, True, Source(cell))
        return Map(entries, pos, dict.fromkeys(entries, pos))


Table = list[TableRow]


class _Block(NamedTuple):
    """One header and its rows. A sheet may have several, one below another."""

    top: int  # 0 if the header is not in the sheet
    header: Cells
    body: list[int]


class TableReader:
    """Reads one sheet as `data` says. Guesses that are doubtful in any game go into `report`, the others into
    `doubts`."""

    def __init__(self, sheet: Worksheet, data: DataKeys, settings: KeyLocation, report: Report) -> None:
        self.sheet, self._data, self._settings, self._report = sheet, data, settings, report
        self.doubts: list[Doubt] = []

    def read(self) -> Table:
        blocks = self._guessed_blocks() if self._data.header is None else self._stated_blocks(self._data.header)
        rows, widest = sum(len(block.body) for block in blocks), max(len(block.header) for block in blocks)
        if rows > MAX_ROWS or rows * widest > 4 * MAX_CELLS:
            message = f"{plural(rows, 'row')} of {plural(widest, 'column')} are too many for one component"
            remedy = f"keep it to {MAX_ROWS:,} rows and {4 * MAX_CELLS:,} cells"
            raise error(message, self.sheet.pos(blocks[0].top), remedy)
        self._check_pictures(blocks[0])
        return [row for block in blocks for row in self._rows(block)]

    def _stated_blocks(self, header: Sequence[int | str]) -> list[_Block]:
        sheet = self.sheet
        if tops := sorted({row for row in header if isinstance(row, int)}):
            if empty := [top for top in tops if top not in sheet.rows]:
                message = f"`header` names row {empty[0]} of {sheet.budget.path.name}, which is empty"
                raise error(message, self._data.pos("header"), f"the header seems to be row {find_header(sheet)}")
            return self._blocks(tops)
        used = sorted({column for cells in sheet.rows.values() for column in cells})
        names = list(map(str, header)) or ["name", "text", *(f"column_{n}" for n in range(3, len(used) + 1))]
        used += range(used[-1] + 1, used[-1] + 1 + len(header) - len(used))
        return [_Block(0, dict(zip(used, names, strict=False)), sorted(sheet.rows))]

    def _guessed_blocks(self) -> list[_Block]:
        sheet, top = self.sheet, find_header(self.sheet)
        tops = [top, *later_headers(sheet, top)]
        as_guessed = self._settings.give("data.header", tops if tops[1:] else top)
        if titles := doubtful_titles(sheet, top):
            left_out = _rows_named(sheet, titles)
            message = f"row {top}{_of(sheet)} is taken for the header, which leaves out {left_out} above it"
            remedy = f"if that is right, {as_guessed}; if not, give the header's row in place of {top}"
            self._report.warn(message, sheet.pos(titles[0]), remedy)
        elif len(tops) == 1 and not is_sure_header(sheet, top):
            message = f"{sheet.row_name(top)}, {_shown(sheet, top)}, is taken for the header, so it is not printed"
            no_header = self._settings.give("data.header", "none")
            remedy = f"if it is a piece, {no_header}; if it is the header, give {top} in place of `none`"
            names = frozenset(map(column_name, sheet.rows[top].values()))
            self.doubts.append(Doubt(Problem(message, sheet.pos(top), remedy, severity="warning"), names))
        for later in tops[1:]:
            message = f"{sheet.row_name(later)}, {_shown(sheet, later)}, is taken for the header of another table"
            if caption := caption_of(sheet, later):
                message += f", and {_rows_named(sheet, [caption])} for its title"
            remedy = f"if that is right, {as_guessed}; if the row is a piece, leave {later} out of that list"
            self._report.warn(message, sheet.pos(later), remedy)
        return self._blocks(tops)

    def _blocks(self, tops: list[int]) -> list[_Block]:
        sheet, blocks = self.sheet, list[_Block]()
        captions = {caption_of(sheet, top) for top in tops[1:]}
        for number in sorted(sheet.rows):
            cells = sheet.rows[number]
            if number in tops:
                blocks.append(_Block(number, cells, []))
            # Files that were joined end to end, and long sheets made for paper, repeat their header.
            elif blocks and number not in captions and (cells != blocks[-1].header or len(cells) == 1):
                blocks[-1].body.append(number)
        return blocks

    def _rows(self, block: _Block) -> Table:
        sheet = self.sheet
        self._check_header(block)
        self._check_unheaded(block)
        columns = {column: name for column, name in sorted(block.header.items()) if not name.startswith(SKIPPED)}
        columns = self._without_hidden_columns(columns, block)
        body = [number for number in block.body if not columns.keys().isdisjoint(sheet.rows[number])]
        body = self._without_hidden_rows(self._without_totals(body))
        numbers = {name: column for column, name in columns.items()}
        texts = {row: {name: self._text(row, column) for column, name in columns.items()} for row in body}
        return [TableRow(sheet.pos(row), cells, sheet.name, numbers, block.top) for row, cells in texts.items()]

    def _text(self, row: int, column: int) -> str:
        cell = self.sheet.rows[row].get(column, "")
        if isinstance(cell, Unreadable):
            self._report.error(f"{self.sheet.cell_name(row, column)} {cell}", self.sheet.pos(row), cell.remedy)
            return ""
        return cell

    def _without_totals(self, body: list[int]) -> list[int]:
        if self._data.totals is not None:
            return body[:-1] if self._data.totals else body
        if not _is_total(self.sheet, body):
            return body
        remedy = f"if it is a piece, {self._settings.give('data.totals', 'no')}; if not, give `yes` in place of `no`"
        message = f"{self.sheet.row_name(body[-1])} adds up the others, so it is left out"
        self._report.warn(message, self.sheet.pos(body[-1]), remedy)
        return body[:-1]

    def _without_hidden_rows(self, body: list[int]) -> list[int]:
        sheet = self.sheet
        if hidden := sheet.hidden_rows.intersection(body):
            self._warn_of_hidden(f"{plural(len(hidden), 'hidden row')}, and hidden rows are printed", min(hidden))
        return [number for number in body if number not in hidden] if self._data.hidden == "skip" else body

    def _without_hidden_columns(self, columns: dict[int, str], block: _Block) -> dict[int, str]:
        hidden = {c: name for c, name in columns.items() if any(c in span for span in self.sheet.hidden_columns)}
        if filled := [name for c, name in hidden.items() if any(c in self.sheet.rows[row] for row in block.body)]:
            names = named("column", filled)
            self._warn_of_hidden(f"the hidden {names}, and hidden columns are printed like any other", block.top)
        return {c: name for c, name in columns.items() if c not in hidden} if self._data.hidden == "skip" else columns

    def _warn_of_hidden(self, what: str, row: int) -> None:
        if self._data.hidden is None:
            remedy = (
                f"to leave them out, {self._settings.give('data.hidden', 'skip')}; to keep them, give `print` instead"
            )
            self._report.warn(f"the sheet {quoted(self.sheet.name)} has {what}", self.sheet.pos(row), remedy)

    def _check_pictures(self, first: _Block) -> None:
        """A logo above or beside the table is no part of it, and nor is a picture in a column that is skipped."""
        sheet, last = self.sheet, max(first.header) + 1
        columns = {column for column in range(last + 1) if not first.header.get(column, "").startswith(SKIPPED)}
        if over := sorted((row, c) for row, c in sheet.pictures if c in columns and not 0 < row < first.top):
            row, column = over[0]
            where = f"in {sheet.cell_name(row, column)}" if row else f"on the sheet {quoted(sheet.name)}"
            others = f" ({len(over):,} pictures in all)" if len(over) > 1 else ""
            message = f"the picture {where} is not printed{others}"
            remedy = "save each picture as a file beside the workbook, and put the file's name in its cell instead"
            self._report.warn(message, sheet.pos(row), remedy)

    def _check_header(self, block: _Block) -> None:
        sheet, seen = self.sheet, set()
        for column, text in block.header.items():
            if (not block.top or self._text(block.top, column)) and not text.startswith(SKIPPED):
                if column_name(text) in seen:
                    message = f"two columns{_of(sheet)} are both called {quoted(text)}"
                    if not block.top:
                        raise error(message, self._data.pos("header"), "rename one")
                    remedy = f"rename one; or, if this row is no header, {self._settings.give('data.header', 'none')}"
                    raise error(message, sheet.pos(block.top), remedy)
                seen.add(column_name(text))

    def _check_unheaded(self, block: _Block) -> None:
        """Text under no header is never lost silently."""
        sheet, first = self.sheet, dict[int, int]()
        width = sheet.widths.get(block.top)
        for number in block.body:
            for column in sheet.rows[number].keys() - block.header.keys():
                first.setdefault(column, number)
            if width and max(sheet.rows[number]) > width:
                message = f"this row has {sheet.widths[number]} cells, and the header has {width}"
                remedy = 'put a cell that holds a comma or semicolon in "double quotes", or add the missing header'
                self._report.error(message, sheet.pos(number), remedy)
        for column, number in sorted(first.items())[:TITLE_ROWS]:
            if column <= (width or column) and not _numbers_the_rows(sheet, block.body, column):
                cell = f"{sheet.cell_name(number, column)}, {quoted(sheet.rows[number][column])},"
                remedy = f"give the column a header; start it with {SKIPPED} if it is not for printing"
                self._report.warn(f"{cell} has no header, so its column is left out", sheet.pos(number), remedy)


def _of(sheet: Worksheet) -> str:
    return f" of the sheet {quoted(sheet.name)}" if sheet.name else ""


def _shown(sheet: Worksheet, row: int) -> str:
    return quoted(", ".join(sheet.rows[row].values()))


def _rows_named(sheet: Worksheet, rows: list[int]) -> str:
    return format_list(f"row {row} ({_shown(sheet, row)})" for row in rows)


def _is_total(sheet: Worksheet, body: list[int]) -> bool:
    """Whether the last row has only sums of the rows above, and either a word such as Total or no word at all."""
    if len(body) < 3:
        return False
    *rows, last = ({column: typed(cell) for column, cell in sheet.rows[number].items()} for number in body)
    words = [column_name(cell) for cell in last.values() if isinstance(cell, str)]
    sums = {column: cell for column, cell in last.items() if not isinstance(cell, str)}
    says_so = all(_SAYS_TOTAL.fullmatch(word) for word in words)
    if not (says_so if words else all(any(isinstance(cell, str) for cell in row.values()) for row in rows)):
        return False
    numbers = {column: [row[column] for row in rows if isinstance(row.get(column), int | float)] for column in sums}
    return any(len(numbers[c]) > 1 and math.isclose(sum(numbers[c]), total) for c, total in sums.items())


def _numbers_the_rows(sheet: Worksheet, body: list[int], column: int) -> bool:
    """Data tools write a first column of row numbers, with no header."""
    cells = [sheet.rows[number].get(column) for number in body]
    return column == 1 and any(cells == [str(start + i) for i in range(len(body))] for start in (0, 1))
