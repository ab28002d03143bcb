"""Finds the header among a sheet's first rows, and gives the rows below it by header."""

from __future__ import annotations

import math
from collections.abc import Mapping
from statistics import median_high
from typing import NamedTuple

from cutsheet.definition.sources import Cell, Source
from cutsheet.definition.tables.worksheet import MAX_CELLS, MAX_ROWS, TITLE_ROWS, Sheet, Unreadable
from cutsheet.definition.values import column_name, typed
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.diagnostics import Pos, Report, error, plural, quoted


class TableRow(NamedTuple):
    pos: Pos
    cells: dict[str, str]  # by header, as typed
    sheet: str
    columns: Mapping[str, int]  # the number of each header's column

    def as_node(self) -> Map:
        """The row as if it had been written in YAML, with each value's cell as its source."""
        pos, columns = self.pos, self.columns
        entries: dict[str, Node] = {
            header: Scalar(text, pos, True, Source(Cell(pos.file, self.sheet, pos.line, columns[header])))
            for header, text in self.cells.items()
        }
        return Map(entries, pos, dict.fromkeys(entries, pos))


Table = list[TableRow]
Cells = Mapping[int, str]

SKIPPED = "//"  # starts the header of a column that is only for the designer
_USUAL_HEADERS = """id count qty quantity copies name title label card card_name text effect description rules ability
    type kind category suit rank cost value number points face front back image art picture icon color colour flavor
    flavour word phrase prompt question answer"""
_USUAL = frozenset(_USUAL_HEADERS.split())
_TOTALS = frozenset({"total", "totals", "grand_total", "total_cards", "sum", "summe", "gesamt", "totale", "totaal"})
_LONGEST_HEADER = 40  # characters: a longer cell is a sentence


def usual_headers(cells: Cells) -> int:
    """How many of the cells are headers that games often have. `Title:` is a label above the table, and is not."""
    short = (cell for cell in cells.values() if len(cell) <= _LONGEST_HEADER and not cell.endswith(":"))
    return len(_USUAL.intersection(map(column_name, short)))


def find_header(sheet: Sheet) -> int:
    """The number of the first row that is not a title or a note above the table."""
    numbers = sorted(sheet.rows)[: 2 * TITLE_ROWS]
    for index, number in enumerate(numbers[:TITLE_ROWS]):
        if not _is_title(sheet, number, numbers[index + 1 :]):
            return number
    return numbers[0]


def is_table(sheet: Sheet) -> bool:
    """Whether a sheet looks like rows of pieces, and not like notes."""
    header = find_header(sheet)
    return header < max(sheet.rows) and usual_headers(sheet.rows[header]) > 0


def _is_title(sheet: Sheet, number: int, below: list[int]) -> bool:
    cells = sheet.rows[number]
    usual, width = usual_headers(cells), _width(cells)
    if not below or usual == width:
        return False
    for later in below[:TITLE_ROWS]:
        found, wide = usual_headers(sheet.rows[later]), _width(sheet.rows[later])
        if found >= max(usual, 2) and wide > width:
            return True
        if not usual and found == wide >= width and (wide > 1 or later - 1 not in sheet.rows):
            return True
    if usual > 1:
        return False
    typical = median_high(_width(sheet.rows[later]) for later in below)
    set_apart = number + 1 not in sheet.rows or cells[min(cells)].endswith(":")
    return width < typical and (set_apart or (not usual and 2 * width <= typical))


def _width(cells: Cells) -> int:
    return len(set(cells.values()))  # a merged cell counts once


def to_table(sheet: Sheet, report: Report) -> Table:
    top = find_header(sheet)
    header = sheet.rows[top]
    # Files that were joined end to end, and long sheets made for paper, repeat their header.
    body = [n for n in sorted(sheet.rows) if n > top and (sheet.rows[n] != header or len(header) == 1)]
    if len(body) > MAX_ROWS or len(body) * len(header) > 4 * MAX_CELLS:
        message = f"{plural(len(body), 'row')} of {plural(len(header), 'column')} are too many for one component"
        raise error(message, sheet.pos(top), f"keep it to {MAX_ROWS:,} rows and {4 * MAX_CELLS:,} cells")
    _check_header(sheet, top, report)
    _check_unheaded(sheet, top, body, report)
    columns = {column: name for column, name in sorted(header.items()) if not name.startswith(SKIPPED)}
    body = [number for number in body if not columns.keys().isdisjoint(sheet.rows[number])]
    if _is_total(sheet, body):
        report.warn(
            "this row adds up the others, so it is left out", sheet.pos(body.pop()), "delete it, or move it aside"
        )
    if hidden := sheet.hidden_rows.intersection(body):
        message = f"the sheet {quoted(sheet.name)} has {plural(len(hidden), 'hidden row')}, and hidden rows are printed"
        report.warn(message, sheet.pos(min(hidden)), "to leave a row out, give it a count of 0")
    numbers = {name: column for column, name in columns.items()}
    texts = {row: {name: _text(sheet, row, column, report) for column, name in columns.items()} for row in body}
    return [TableRow(sheet.pos(row), cells, sheet.name, numbers) for row, cells in texts.items()]


def _text(sheet: Sheet, row: int, column: int, report: Report) -> str:
    cell = sheet.rows[row].get(column, "")
    if isinstance(cell, Unreadable):
        report.error(f"{sheet.cell_name(row, column)} {cell}", sheet.pos(row), cell.remedy)
        return ""
    return cell


def _is_total(sheet: Sheet, body: list[int]) -> bool:
    """Whether the last row has only sums of the rows above, and either a word such as Total or no word at all."""
    if len(body) < 3:
        return False
    *rows, last = ({column: typed(cell) for column, cell in sheet.rows[number].items()} for number in body)
    words = [column_name(cell) for cell in last.values() if isinstance(cell, str)]
    sums = {column: cell for column, cell in last.items() if not isinstance(cell, str)}
    if not (
        _TOTALS.issuperset(words) if words else all(any(isinstance(cell, str) for cell in row.values()) for row in rows)
    ):
        return False
    numbers = {column: [row[column] for row in rows if isinstance(row.get(column), int | float)] for column in sums}
    return any(len(numbers[c]) > 1 and math.isclose(sum(numbers[c]), total) for c, total in sums.items())


def _check_header(sheet: Sheet, top: int, report: Report) -> None:
    header, seen = sheet.rows[top], set()
    for column, text in header.items():
        if _text(sheet, top, column, report) and not text.startswith(SKIPPED):
            if column_name(text) in seen:
                raise error(f"two columns are both called {quoted(text)}", sheet.pos(top), "rename one")
            seen.add(column_name(text))
    odd = [text for text in header.values() if len(text) > _LONGEST_HEADER or isinstance(typed(text), int | float)]
    if odd and 4 * usual_headers(header) < len(header):
        message = f"this row was read as the headers, but {quoted(odd[0])} looks like a piece's own"
        report.warn(message, sheet.pos(top), "if it is, add a row of headers above it, such as name and text")


def _check_unheaded(sheet: Sheet, top: int, body: list[int], report: Report) -> None:
    """Text under no header is never lost silently."""
    first: dict[int, int] = {}
    for number in body:
        for column in sheet.rows[number].keys() - sheet.rows[top].keys():
            first.setdefault(column, number)
        if sheet.widths and max(sheet.rows[number]) > sheet.widths[top]:
            message = f"this row has {sheet.widths[number]} cells, and the header has {sheet.widths[top]}"
            remedy = 'put a cell that holds a comma or semicolon in "double quotes", or add the missing header'
            report.error(message, sheet.pos(number), remedy)
    for column, number in sorted(first.items())[:TITLE_ROWS]:
        if column <= sheet.widths.get(top, column) and not _numbers_the_rows(sheet, body, column):
            cell = f"{sheet.cell_name(number, column)}, {quoted(sheet.rows[number][column])},"
            remedy = f"give the column a header; start it with {SKIPPED} if it is not for printing"
            report.warn(f"{cell} has no header, so its column is left out", sheet.pos(number), remedy)


def _numbers_the_rows(sheet: Sheet, body: list[int], column: int) -> bool:
    """Data tools write a first column of row numbers, with no header."""
    cells = [sheet.rows[number].get(column) for number in body]
    return column == 1 and any(cells == [str(start + i) for i in range(len(body))] for start in (0, 1))
