"""A sheet's rows by header. A row is left out only if it is plainly no piece, or a key says so."""

import itertools
from collections import Counter
from collections.abc import Mapping, Set
from operator import methodcaller
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Report, does_nothing, error, plural, quoted
from cutsheet.core.questions import unmatched
from cutsheet.definition.sources import Cell, Source, column_letters
from cutsheet.definition.values import column_name
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.tables.data import DataKeys
from cutsheet.tables.doubts import Asker, Doubt, Uses, some_of
from cutsheet.tables.private import private_columns
from cutsheet.tables.spreadsheets.blocks import HeadedRows, find_blocks
from cutsheet.tables.spreadsheets.cells import SKIPPED, Cells, Rows, as_typed, folded, is_struck, label, words_in
from cutsheet.tables.spreadsheets.columns import sort_columns, within
from cutsheet.tables.spreadsheets.verdicts import RowCheck, Verdict
from cutsheet.tables.spreadsheets.worksheet import MAX_CELLS, MAX_ROWS, Unreadable, Worksheet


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


class Suspect(NamedTuple):
    """A row that may be no piece. `name` is how a key would name it, and no row that is a piece."""

    row: TableRow
    verdict: Verdict
    name: str
    shown: str
    may_be_header: bool


class SheetTable(NamedTuple):
    rows: list[TableRow]  # those that are pieces
    suspects: list[Suspect]
    doubts: list[Doubt]  # about its columns
    private: set[str]  # columns, by their names in templates


class TableReader:
    """Reads one sheet as `data` says."""

    def __init__(self, sheet: Worksheet, data: DataKeys, component: str, uses: Uses, report: Report) -> None:
        self.sheet, self._data, self._component, self._uses, self._report = sheet, data, component, uses, report
        self._table = SheetTable([], [], [], set())
        self._skip, self._keep = set(map(folded, data.skip)), set(map(folded, data.keep))
        self._named: set[str] = set()  # those of `skip` that a row has

    def read(self) -> SheetTable:
        blocks = find_blocks(self.sheet, self._data, self._component, self._uses.columns)
        rows, widest = sum(len(block.body) for block in blocks), max(len(block.header) for block in blocks)
        if rows > MAX_ROWS or rows * widest > 4 * MAX_CELLS:
            message = f"{plural(rows, 'row')} of {plural(widest, 'column')} are too many for one component"
            remedy = f"keep it to {MAX_ROWS:,} rows and {4 * MAX_CELLS:,} cells"
            raise error(message, self.sheet.pos(blocks[0].top), remedy)
        self._check_pictures(blocks[0])
        for block in blocks:
            self._check_header(block)
            body = {number: self.sheet.rows[number] for number in block.body}
            for header in self._headers(block, body):
                self._add_rows(block, header, body)
        self._named.update(folded(label(cells)) for n, cells in self.sheet.rows.items() if n < blocks[0].top)
        for name in (name for name in self._data.skip if folded(name) not in self._named):
            warning = does_nothing("skip", f"no row holds just {quoted(name)}", self._data.pos("skip"))
            self._report.add(unmatched(warning, self._component, "skip", name))
        return self._table

    def _headers(self, block: HeadedRows, body: Rows) -> list[dict[int, str]]:
        """That of each table that stands side by side."""
        sheet, data = self.sheet, self._data
        if not block.top and block.header.keys() >= {column for cells in body.values() for column in cells}:
            return [{column: name for column, name in block.header.items() if not name.startswith(SKIPPED)}]
        tables, beside, unheaded = sort_columns(sheet, block.top, block.header, body)
        kept = set(map(column_name, data.keep_columns))
        settled = self._uses.columns | kept | set(map(column_name, data.skip_columns))
        asker = Asker(self._component, data, self._uses, sheet.pos(block.top))
        if beside and settled.isdisjoint(map(column_name, beside)):
            finding = f"the columns {some_of(beside)}{sheet.of_sheet} stand apart from the table"
            doubt = asker.about_columns(finding, "Are they part of it?", beside, "move a second table to another sheet")
            self._table.doubts.append(doubt._replace(answers=doubt.answers[:2]))
        names = {column: f"column_{column}" for column in unheaded}
        tables[0] = dict(sorted((tables[0] | {c: name for c, name in names.items() if name in kept}).items()))
        if self._uses.every_column and (names := {c: name for c, name in names.items() if name not in settled}):
            number, cells = next(iter(within(body, names).items()))
            finding = f"{sheet.cell_name(number, min(cells))}, {quoted(cells[min(cells)])}, has no header"
            titles = {name: f"column {column_letters(column)}" for column, name in names.items()}
            remedy = f"give the column a header; start it with {SKIPPED} if it is not for printing"
            asker = asker._replace(pos=sheet.pos(number), titles=titles)
            self._table.doubts.append(asker.about_columns(finding, "Is such text printed?", list(titles), remedy))
        return tables

    def _add_rows(self, block: HeadedRows, header: Cells, body: Rows) -> None:
        header, shown = self._with_private(header, body)
        sheet, rows = self.sheet, within(body, shown)
        verdicts, numbers = self._verdicts(block, shown, rows), {name: column for column, name in header.items()}
        pieces = {label(cells, True) for number, cells in rows.items() if verdicts and number not in verdicts}
        for number, cells in rows.items():
            if (verdict := verdicts.get(number)) == Verdict.NO_PIECE:
                continue
            texts = {name: self._text(number, c, c in shown and not verdict) for c, name in header.items()}
            row = TableRow(sheet.pos(number), texts, sheet.name, numbers, block.top)
            if verdict:
                any_number = bool(words_in(cells)) and label(cells, True) not in pieces
                may_be_header = number in block.may_start_tables
                name = label(sheet.rows[number] if may_be_header else cells, any_number)
                self._table.suspects.append(Suspect(row, verdict, name, as_typed(cells), may_be_header))
            else:
                self._table.rows.append(row)

    def _with_private(self, header: Cells, body: Rows) -> tuple[Cells, Cells]:
        """The columns that are read, and those of them that can be printed."""
        data = self._data
        hidden = {column for column in header if any(column in span for span in self.sheet.hidden_columns)}
        read = {column: name for column, name in header.items() if data.hidden != "skip" or column not in hidden}
        rows = [cells for cells in body.values() if len(cells) > 1]
        columns = {name: map(methodcaller("get", column, ""), rows) for column, name in read.items()}
        private = private_columns(columns, {column_name(header[c]) for c in hidden if not data.hidden}, data)
        self._table.private.update(private)
        unused = private - self._uses.columns
        return read, {column: name for column, name in read.items() if column_name(name) not in unused}

    def _verdicts(self, block: HeadedRows, header: Cells, rows: Rows) -> dict[int, Verdict]:
        """The keys decide first, and the check judges the other rows."""
        data, stated = self._data, self._stated(rows)
        kept = {number for number, verdict in stated.items() if verdict is None}
        found = dict.fromkeys((block.titles & rows.keys()) - kept, Verdict.TITLE)
        found |= {number: verdict for number, verdict in stated.items() if verdict}
        found |= dict.fromkeys(list(rows)[-1:] if data.totals else (), Verdict.NO_PIECE)
        judged = {number: cells for number, cells in rows.items() if number not in block.titles}
        check = RowCheck(self.sheet, block.top, header, judged, kept, found)
        found = check.verdicts(data.totals is not False, not self._uses.every_column)
        unjudged = rows.keys() - found.keys() - kept
        if starts := unjudged & block.may_start_tables:
            found |= dict.fromkeys(unjudged.difference(range(min(starts))), Verdict.TABLE)
        found |= {n: Verdict.STRUCK for n in rows.keys() - kept - found.keys() if is_struck(rows[n])}
        return found | self._hidden(rows.keys() - kept, found)

    def _hidden(self, numbers: Set[int], found: Mapping[int, Verdict]) -> dict[int, Verdict]:
        if (key := self._data.hidden_rows or self._data.hidden) == "print":
            return {}
        hidden = (number for number in self.sheet.hidden_rows & numbers if found.get(number) != Verdict.NO_PIECE)
        return dict.fromkeys(hidden, Verdict.NO_PIECE if key else Verdict.HIDDEN)

    def _stated(self, rows: Rows) -> dict[int, Verdict | None]:
        """None for a row in `keep`. One that has come to hold more than `skip` says is in doubt again."""
        stated: dict[int, Verdict | None] = {}
        for number, cells in rows.items() if self._skip or self._keep else ():
            names = {folded(label(row, varies)) for row in (cells, self.sheet.rows[number]) for varies in (False, True)}
            first = folded(label({0: cells[min(cells)]}))
            if names & self._skip:
                stated[number] = Verdict.NO_PIECE
                self._named |= names
            elif names & self._keep or first in self._keep:
                stated[number] = None
        lost = self._skip - self._named
        for number, cells in rows.items() if lost else ():
            parts = folded(label(cells, True)).split(",")
            if number not in stated and (shorter := lost.intersection(itertools.accumulate(parts, "{},{}".format))):
                stated[number] = Verdict.NAMED
                self._named |= shorter
        return stated

    def _text(self, row: int, column: int, is_printed: bool) -> str:
        cell = self.sheet.rows[row].get(column, "")
        if isinstance(cell, Unreadable) and is_printed:
            self._report.error(f"{self.sheet.cell_name(row, column)} {cell}", self.sheet.pos(row), cell.remedy)
        return "" if isinstance(cell, Unreadable) else cell

    def _check_pictures(self, first: HeadedRows) -> None:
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

    def _check_header(self, block: HeadedRows) -> None:
        sheet, width = self.sheet, self.sheet.widths.get(block.top)
        names = Counter(column_name(text) for text in block.header.values() if not text.startswith(SKIPPED))
        for column, text in block.header.items():
            if block.top:
                self._text(block.top, column, True)
            if names[name := column_name(text)] > 1 and (name in self._uses.columns or not block.top):
                pos = sheet.pos(block.top) if block.top else self._data.pos("header")
                raise error(f"two columns{sheet.of_sheet} are both called {quoted(text)}", pos, "rename one")
        for number in block.body:
            if width and max(sheet.rows[number]) > width and not block.may_start_tables:
                message = f"this row has {sheet.widths[number]} cells, and the header has {width}"
                remedy = 'put a cell that holds a comma or semicolon in "double quotes", or add the missing header'
                self._report.error(message, sheet.pos(number), remedy)
