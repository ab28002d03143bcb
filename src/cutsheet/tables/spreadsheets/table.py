"""A sheet's rows by header. A row is left out only if it is plainly no piece, or a key says so."""

import itertools
from collections import Counter
from collections.abc import Mapping, Set
from operator import methodcaller
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos, Report, does_nothing, error, plural, quoted
from cutsheet.core.questions import unmatched
from cutsheet.definition.former_names import columns_called
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import Cell, Source, column_letters
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.tables.data import DataKeys
from cutsheet.tables.doubts import Asker, Doubt, Uses, some_of
from cutsheet.tables.memory import Kept, TableMemory
from cutsheet.tables.private import private_columns
from cutsheet.tables.spreadsheets.blocks import HeadedRows, find_blocks
from cutsheet.tables.spreadsheets.cells import SKIPPED, Cells, Rows, as_typed, folded, label, words_in
from cutsheet.tables.spreadsheets.columns import sort_columns, within
from cutsheet.tables.spreadsheets.looks import RowLook, labels_of, look_of
from cutsheet.tables.spreadsheets.survey import Verdict
from cutsheet.tables.spreadsheets.verdicts import RowCheck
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


class TablePart(NamedTuple):
    """One header, and the numbers of those of its rows that are pieces."""

    sheet: Worksheet
    top: int
    header: Cells
    numbers: list[int]

    def row(self, number: int) -> TableRow:
        cells = ((name, self.sheet.rows[number].get(column, "")) for column, name in self.header.items())
        texts = {name: "" if isinstance(cell, Unreadable) else cell for name, cell in cells}
        columns = {name: column for column, name in self.header.items()}
        return TableRow(self.sheet.pos(number), texts, self.sheet.name, columns, self.top)

    def texts(self, column: int) -> set[str]:
        """The different ones in a column."""
        cells = {self.sheet.rows[number].get(column) for number in self.numbers}
        return {cell for cell in cells if cell and not isinstance(cell, Unreadable)}


class SheetTable(NamedTuple):
    parts: list[TablePart]  # none of them is empty
    suspects: list[Suspect]
    doubts: list[Doubt]  # about its columns
    private: set[str]  # columns, by their names in templates

    @property
    def rows(self) -> list[TableRow]:
        """Those that are pieces."""
        return [part.row(number) for part in self.parts for number in part.numbers]


class TableReader:
    """Reads one sheet as `data` says."""

    def __init__(
        self,
        sheet: Worksheet,
        data: DataKeys,
        component: str,
        uses: Uses,
        report: Report,
        memory: TableMemory | None = None,
    ) -> None:
        self._memory = memory or TableMemory()
        self.sheet, self._data, self._component, self._uses = sheet, data, component, uses
        self._outer_report, self._report = report, Report()
        self._table = SheetTable([], [], [], set())
        self._skip, self._keep = set(map(folded, data.skip)), set(map(folded, data.keep))
        self._named: set[str] = set()  # those of `skip` that a row has

    def read(self) -> SheetTable:
        """The result must not be changed: if nothing was wrong, it is kept for the next reader of the same sheet."""
        data = self._data
        names = [
            tuple(each) for each in (data.more_headers, data.skip, data.keep, data.skip_columns, data.keep_columns)
        ]
        given = self.sheet, self._component, self._uses, names, data.header, data.totals, data.hidden, data.hidden_rows
        last: Kept[tuple[object, SheetTable]] = self._memory.place(SheetTable)
        if last.value and last.value[0] == given:
            return last.value[1]
        try:
            table = self._read()
        finally:
            self._outer_report.add(*self._report.problems)
        last.value = None if self._report.problems else (given, table)
        return table

    def _read(self) -> SheetTable:
        blocks = find_blocks(self.sheet, self._data, self._component, self._uses.columns, self._memory)
        rows, widest = sum(len(block.body) for block in blocks), max(len(block.header) for block in blocks)
        if rows > MAX_ROWS or rows * widest > 4 * MAX_CELLS:
            message = f"{plural(rows, 'row')} of {plural(widest, 'column')} are too many for one component"
            remedy = f"keep it to {MAX_ROWS:,} rows and {4 * MAX_CELLS:,} cells"
            raise error(message, self.sheet.pos(blocks[0].top), remedy)
        self._check_pictures(blocks[0])
        for block in blocks:
            self._check_header(block)
            body = dict(zip(block.body, map(self.sheet.rows.__getitem__, block.body), strict=True))
            for header in self._headers(block, body):
                self._add_rows(block, header, body)
        above = (cells for number, cells in self.sheet.rows.items() if number < blocks[0].top) if self._skip else ()
        self._named.update(folded(label(cells)) for cells in above)
        for name in (name for name in self._data.skip if folded(name) not in self._named):
            warning = does_nothing("skip", f"no row holds just {quoted(name)}", self._data.pos("skip"))
            self._report.add(unmatched(warning, self._component, "skip", name))
        return self._table

    def _headers(self, block: HeadedRows, body: Rows) -> list[dict[int, str]]:
        """That of each table that stands side by side."""
        sheet, data = self.sheet, self._data
        if not block.top and block.header.keys() >= {column for cells in body.values() for column in cells}:
            return [{column: name for column, name in block.header.items() if not name.startswith(SKIPPED)}]
        tables, beside, unheaded = sort_columns(sheet, block.top, block.header, body, self._memory)
        columns = list(map(column_name, block.header.values()))
        kept = columns_called(data.keep_columns, columns)
        settled = kept | columns_called((*self._uses.columns, *data.skip_columns), columns)
        asker = Asker(self._component, data, self._uses, sheet.pos(block.top))
        if beside and settled.isdisjoint(map(column_name, beside)):
            finding = f"the columns {some_of(beside)}{sheet.of_sheet} stand apart from the table"
            doubt = asker.about_columns(finding, "Are they part of it?", beside, "move a second table to another sheet")
            self._table.doubts.append(doubt._replace(answers=doubt.answers[:2]))
        names = {column: f"column_{column}" for column in unheaded}
        tables[0] = dict(sorted((tables[0] | {c: name for c, name in names.items() if name in kept}).items()))
        if self._uses.every_column and (names := {c: name for c, name in names.items() if name not in settled}):
            number, cells = next(iter(within(body, names, self._memory).items()))
            finding = f"{sheet.cell_name(number, min(cells))}, {quoted(cells[min(cells)])}, has no header"
            titles = {name: f"column {column_letters(column)}" for column, name in names.items()}
            remedy = f"give the column a header; start it with {SKIPPED} if it is not for printing"
            asker = asker._replace(pos=sheet.pos(number), titles=titles)
            self._table.doubts.append(asker.about_columns(finding, "Is such text printed?", list(titles), remedy))
        return tables

    def _add_rows(self, block: HeadedRows, header: Cells, body: Rows) -> None:
        header, shown = self._with_private(header, body)
        sheet, rows = self.sheet, within(body, shown, self._memory)
        looks = dict(zip(rows, self._memory.each(look_of, rows.values()), strict=True))
        verdicts = self._verdicts(block, shown, rows, looks)
        part = TablePart(sheet, block.top, header, [number for number in rows if number not in verdicts])
        self._table.parts.extend([part] if part.numbers else [])
        for number in [number for number, look in looks.items() if not look.is_readable and number not in verdicts]:
            for column in shown:
                self._check_readable(number, column)
        if suspects := sorted(number for number, verdict in verdicts.items() if verdict != Verdict.NO_PIECE):
            labels = self._memory.each(labels_of, map(rows.__getitem__, part.numbers))
            pieces = {each.any_number for each in labels}
            for number in suspects:
                cells, may_be_header = rows[number], number in block.may_start_tables
                any_number = bool(words_in(cells)) and label(cells, True) not in pieces
                name = label(sheet.rows[number] if may_be_header else cells, any_number)
                suspect = Suspect(part.row(number), verdicts[number], name, as_typed(cells), may_be_header)
                self._table.suspects.append(suspect)

    def _with_private(self, header: Cells, body: Rows) -> tuple[Cells, Cells]:
        """The columns that are read, and those of them that can be printed."""
        data = self._data
        hidden = {column for column in header if any(column in span for span in self.sheet.hidden_columns)}
        read = {column: name for column, name in header.items() if data.hidden != "skip" or column not in hidden}
        rows = [cells for cells in body.values() if len(cells) > 1]
        columns = {name: map(methodcaller("get", column, ""), rows) for column, name in read.items()}
        private = private_columns(columns, {column_name(header[c]) for c in hidden if not data.hidden}, data)
        self._table.private.update(private)
        unused = private - columns_called(self._uses.columns, list(map(column_name, columns)))
        return read, {column: name for column, name in read.items() if column_name(name) not in unused}

    def _verdicts(self, block: HeadedRows, header: Cells, rows: Rows, looks: dict[int, RowLook]) -> dict[int, Verdict]:
        """The keys decide first, and the check judges the other rows."""
        data, stated = self._data, self._stated(rows)
        kept = {number for number, verdict in stated.items() if verdict is None}
        found = dict.fromkeys({number for number in block.titles if number in rows} - kept, Verdict.TITLE)
        found |= {number: verdict for number, verdict in stated.items() if verdict}
        found |= dict.fromkeys(list(rows)[-1:] if data.totals else (), Verdict.NO_PIECE)
        judged = rows
        if block.titles:
            judged = {number: cells for number, cells in rows.items() if number not in block.titles}
            looks = {number: looks[number] for number in judged}
        check = RowCheck(self.sheet, block.top, header, judged, looks, kept, found)
        totals, uses = data.totals is not False, self._uses
        found = check.verdicts(totals, not uses.every_column) if uses.are_pieces else check.data_verdicts(totals)
        found |= self._later_tables(block, rows, found.keys() | kept)
        found |= {n: Verdict.STRUCK for n, look in looks.items() if look.is_struck and n not in kept and n not in found}
        return found | self._hidden({number for number in self.sheet.hidden_rows if number in rows} - kept, found)

    def _later_tables(self, block: HeadedRows, rows: Rows, judged: Set[int]) -> dict[int, Verdict]:
        """All that is still open from the first row that may be another header."""
        if starts := [number for number in block.may_start_tables if number in rows and number not in judged]:
            return dict.fromkeys((rows.keys() - judged).difference(range(min(starts))), Verdict.TABLE)
        return {}

    def _hidden(self, numbers: Set[int], found: Mapping[int, Verdict]) -> dict[int, Verdict]:
        if (key := self._data.hidden_rows or self._data.hidden) == "print":
            return {}
        hidden = (number for number in numbers if found.get(number) != Verdict.NO_PIECE)
        return dict.fromkeys(hidden, Verdict.NO_PIECE if key else Verdict.HIDDEN)

    def _stated(self, rows: Rows) -> dict[int, Verdict | None]:
        """None for a row in `keep`. One that has come to hold more than `skip` says is in doubt again."""
        stated: dict[int, Verdict | None] = {}
        if not (self._skip or self._keep):
            return stated
        labels = self._memory.each(labels_of, rows.values())
        whole = self._memory.each(labels_of, map(self.sheet.rows.__getitem__, rows))
        keys = self._skip | self._keep
        for number, (names, first, _), (more, _, _) in zip(rows, labels, whole, strict=True):
            if keys.isdisjoint(names) and keys.isdisjoint(more) and first not in keys:
                continue
            names |= more
            if names & self._skip:
                stated[number] = Verdict.NO_PIECE
                self._named |= names
            elif names & self._keep or first in self._keep:
                stated[number] = None
        lost = self._skip - self._named
        for number, own in zip(rows, labels, strict=True) if lost else ():
            parts = folded(own.any_number).split(",")
            if number not in stated and (shorter := lost.intersection(itertools.accumulate(parts, "{},{}".format))):
                stated[number] = Verdict.NAMED
                self._named |= shorter
        return stated

    def _check_readable(self, row: int, column: int) -> None:
        if isinstance(cell := self.sheet.rows[row].get(column), Unreadable):
            self._report.error(f"{self.sheet.cell_name(row, column)} {cell}", self.sheet.pos(row), cell.remedy)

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
                self._check_readable(block.top, column)
            if names[name := column_name(text)] > 1 and (name in self._uses.columns or not block.top):
                pos = sheet.pos(block.top) if block.top else self._data.pos("header")
                raise error(f"two columns{sheet.of_sheet} are both called {quoted(text)}", pos, "rename one")
        if not width or block.may_start_tables:
            return
        for number in [number for number in block.body if sheet.widths[number] > width]:
            if max(sheet.rows[number]) > width:
                message = f"this row has {sheet.widths[number]} cells, and the header has {width}"
                remedy = 'put a cell that holds a comma or semicolon in "double quotes", or add the missing header'
                self._report.error(message, sheet.pos(number), remedy)
