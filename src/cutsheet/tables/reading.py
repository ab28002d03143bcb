"""One component's rows: read, generated, filtered, named, translated and counted."""

import itertools
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from operator import attrgetter, methodcaller
from pathlib import Path
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import (
    GameError,
    LimitError,
    Pos,
    Report,
    does_nothing,
    error,
    quoted,
)
from cutsheet.definition.expressions import Scope
from cutsheet.definition.formatted import unformatted
from cutsheet.definition.former_names import columns_called
from cutsheet.definition.keys import as_map, parse_as
from cutsheet.definition.languages import Translator, stray_twins, without_false_friends
from cutsheet.definition.naming import column_name, garbled_headers
from cutsheet.definition.sources import Cell, Source
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq, parse_yaml
from cutsheet.tables.borrowed import BorrowedRows
from cutsheet.tables.counts import count_column
from cutsheet.tables.data import COUNT, COUNT_COLUMNS, SPREADSHEET_KEYS, DataKeys, FinishedKeys, Row
from cutsheet.tables.doubts import Asker, Doubt
from cutsheet.tables.drafting import Drafter, check_size
from cutsheet.tables.drafts import RowDraft, RowYield, former_ids, name_drafts
from cutsheet.tables.memory import Kept, differing, unknown
from cutsheet.tables.private import private_columns, private_doubt
from cutsheet.tables.spreadsheets import SheetTable, Spreadsheets
from cutsheet.tables.spreadsheets.suspects import row_doubt
from cutsheet.tables.spreadsheets.table import Suspect, TableReader
from cutsheet.tables.spreadsheets.worksheet import Worksheet
from cutsheet.tables.switches import switch_doubt
from cutsheet.tables.written import RowSources, SheetRows, WrittenRows
from cutsheet.tables.yields import KeptYields

_ADD_A_ROW = "add a row below the header, or remove `data`"
_TIMES = re.compile(r"^[xX×] ?(?=\d+$)|(?<=\d) ?[xX×]$")  # x3 and 3x


RowsFile = Worksheet | tuple[str, Path] | None  # a sheet, a YAML file's text, or neither


class _Common(NamedTuple):
    """What all rows share."""

    count_column: str
    private: frozenset[str]
    headers: Mapping[str, str]


class _RowParts(NamedTuple):
    """Each has an item for every row."""

    drafts: Sequence[RowDraft]
    ids: Sequence[str]
    former_ids: Sequence[str]
    counts: Sequence[int]
    positions: Sequence[Pos]
    sources: Sequence[Mapping[str, Source]]
    numbers: Sequence[Mapping[str, int]]


class ComponentRows:
    """One reading. It works out only the rows that the memory does not know, and judges the whole table afresh.

    `has_failed` says whether the game has errors already.
    """

    def __init__(
        self,
        spreadsheets: Spreadsheets,
        shared: Mapping[str, Any],
        translator: Translator,
        asker: Asker,
        copies: int | None,
        has_failed: bool,
    ) -> None:
        self._shared, self._translator, self._memory = shared, translator, spreadsheets.memory
        self._is_bare, self._has_failed = spreadsheets.bare, has_failed
        self._asker, self._copies, self._borrowed_rules = asker, copies, frozenset[str]()
        self.report, self.doubts, self.is_translated = Report(), list[Doubt](), False

    def read(self, source: RowsFile, rules: frozenset[str]) -> list[Row]:
        """`rules` are those that the keys of `data` read."""
        data = self._asker.data
        written, table = self._written(source)
        rules |= self._borrowed_rules
        titles = {column_name(header): header for part in table.parts[:1] for header in part.header.values()}
        asker = self._asker._replace(titles=titles)
        recipe = data.for_, data.columns, data.where, rules, self._translator.recipe
        kept = KeptYields(self._memory.place(KeptYields), written, recipe, self._shared)
        known = kept.recall()
        try:
            rows, yields = self._rows(written, table, asker, rules, known)
        except LimitError:  # which is told at the row where a reading from the top would pass the limit
            if not any(known):
                raise
            rows, yields = self._rows(written, table, asker, rules, [None] * len(known))
        kept.keep(yields)
        return rows

    def _rows(
        self, written: WrittenRows, table: SheetTable, asker: Asker, rules: frozenset[str], known: list[RowYield | None]
    ) -> tuple[list[Row], list[RowYield]]:
        data, component = asker.data, asker.component
        drafter = Drafter(data, self._shared, self.report, len(known), sum([row.steps for row in known if row]))
        drafter.read([written.node(index) for index in unknown(known)], rules)
        suspects = self._wanted(table.suspects, data)
        about_rows = row_doubt(suspects, data, component, asker.uses.are_pieces) if suspects else None
        if not known:
            self._judge_no_rows(written, about_rows)
            return [], []
        self._warn_of_idle_keys(data, written.sources[0])
        drafter.choose()
        fresh = iter(drafter.rows)
        yields = [row or next(fresh) for row in known]
        drafts, indexes = _in_order(yields, "for" in data)
        if not drafts:
            self._warn_of_no_match(data)
        positions, added = list(map(written.positions.__getitem__, indexes)), drafter.sources
        private = _private_columns(yields, drafts, table.private - drafter.computed, data)
        # Rows are chosen and named before they are translated, so that every language has the same pieces.
        counted, about_columns = "", None
        if drafts and asker.uses.are_pieces:
            sources = RowSources(written.sources[indexes[0]], added, {})
            counted, about_columns = _judge_columns(drafts, sources, private, asker._replace(pos=positions[0]))
        self.doubts = [doubt for doubt in (*table.doubts, about_columns, about_rows) if doubt][:1]
        unnaming = {counted, *private, *(() if data.count_column else COUNT_COLUMNS)}
        ids = name_drafts(drafts, positions, component, unnaming, self.report, self._memory)
        formers = former_ids(drafts, ids, positions, component, unnaming)
        if self._translator.language:
            self._translate(drafter, drafts, positions)
            self.is_translated = any(row.is_translated for row in yields)
        origins = list(map(written.sources.__getitem__, indexes))
        if added or self._translator.language:
            origins = [RowSources(own, added, draft.translations) for own, draft in zip(origins, drafts, strict=True)]
        counts = self._counts(drafts, positions, counted)
        parts = _RowParts(drafts, ids, formers, counts, positions, origins, self._numbers(counts))
        return self._assembled(parts, _Common(counted, private, _headers(written, data))), yields

    def _translate(self, drafter: Drafter, drafts: Sequence[RowDraft], positions: Sequence[Pos]) -> None:
        drafter.translate(self._translator)
        for column in {column for draft in drafts for column in draft.translations}:
            without_false_friends([draft.shown.get(column) for draft in drafts])
        columns = dict.fromkeys(drafts[0].cells, positions[0]) if drafts else {}
        self.report.add(*stray_twins(columns, self._translator.language, "column"))

    def _judge_no_rows(self, written: WrittenRows, doubt: Doubt | None) -> None:
        """One of a game's `tables` may be empty, as a new map has no routes yet."""
        component, data, uses, *_ = self._asker
        if doubt:
            raise GameError(doubt.question())
        if uses.are_pieces and not isinstance(written, BorrowedRows):
            raise error(f"{quoted(component)} has no rows", data.node.pos, _ADD_A_ROW)
        if uses.are_pieces and not self._has_failed:
            self.report.warn(f"{quoted(component)} has no rows", data.pos("rows"), "check the table, and any filter")

    def _warn_of_no_match(self, data: DataKeys) -> None:
        if data.where and not (self._has_failed or self.report.failed):
            self.report.warn("`where` keeps no row", data.where.pos, "check its spelling and its capitals")

    def _assembled(self, parts: _RowParts, common: _Common) -> list[Row]:
        """If the table is as long as before, a row whose parts are the very same as they were is taken over."""
        last: Kept[tuple[object, _RowParts, list[Row]]] = self._memory.place(_RowParts)
        if last.value and last.value[0] == common and len(last.value[2]) == len(parts.drafts):
            rows = list(last.value[2])
            for index in set[int]().union(*map(differing, parts, last.value[1])):
                rows[index : index + 1] = _made([tuple(each[index] for each in parts)], common)
        else:
            rows = _made(zip(*parts, strict=True), common)
        last.value = common, parts, rows
        return rows

    def _written(self, source: RowsFile) -> tuple[WrittenRows, SheetTable]:
        """The rows as they are written, and the table that they come from, which is empty if there is none."""
        (component, data, uses, *_), table = self._asker, SheetTable([], [], [], set())
        if source is None and isinstance(data.rows, Scalar) and "$" in data.rows.text:
            rows = BorrowedRows(data.rows, scope := Scope(self._shared))
            self._borrowed_rules = rows.rules | scope.trace.rules
            return rows, table._replace(private=set(rows.private))
        if source is None:  # `for` needs no rows: it then starts from an empty one
            blank = [Map({}, data.node.pos, {})] if "for" in data else []
            return WrittenRows(blank) if data.rows is None else _listed(data.rows), table
        if not isinstance(source, Worksheet):
            return _listed(parse_yaml(*source)), table
        table = TableReader(source, data, component, uses, self.report, self._memory).read()
        check_size(sum(len(part.numbers) for part in table.parts), data.pos("file"))
        if len(table.parts) == 1:
            return SheetRows(table.parts[0], self._memory), table
        return WrittenRows([row.as_node() for row in table.rows]), table

    def _wanted(self, suspects: list[Suspect], data: DataKeys) -> list[Suspect]:
        """Nobody need be asked about a row that `where` or a count of 0 would leave out."""
        report, printed = Report(), list[Suspect]()
        if suspects:
            with report.catching():
                check_size(len(suspects), data.node.pos)
                trial = Drafter(data, self._shared, report, len(suspects))
                trial.read([suspect.row.as_node() for suspect in suspects])
                trial.choose()
                counts = [column_name(data.count_column)] if data.count_column else COUNT_COLUMNS
                counts = counts if self._asker.uses.are_pieces else []
                lines = {
                    suspect.row.pos.line
                    for suspect, row in zip(suspects, trial.rows, strict=True)
                    if any(all(draft.cells.get(name) != 0 for name in counts) for draft in row.drafts)
                }
                printed = [suspect for suspect in suspects if suspect.row.pos.line in lines]
        return suspects if report.failed else printed

    def _warn_of_idle_keys(self, data: DataKeys, sources: Mapping[str, Source]) -> None:
        cells = [source.place for source in sources.values() if isinstance(source.place, Cell)]
        idle = dict.fromkeys(() if cells else SPREADSHEET_KEYS, "the rows do not come from a spreadsheet")
        if cells and not cells[0].sheet:
            idle |= dict.fromkeys(("hidden", "hidden-rows"), "a CSV file hides nothing")
        if not self._asker.uses.are_pieces:
            idle |= dict.fromkeys(("count-column", *FinishedKeys.keys), "a table's rows are no pieces")
        if not self._is_bare:
            idle["skip-sheets"] = "a component reads one sheet"
        self.report.add(*(does_nothing(key, why, data.pos(key)) for key, why in idle.items() if key in data))

    def _counts(self, drafts: Sequence[RowDraft], positions: Sequence[Pos], column: str) -> list[int]:
        times = 1 if self._copies is None else self._copies
        if not column:
            return [times] * len(drafts)
        counts = self._memory.each(_count, drafts, column)
        for count, pos in zip(counts, positions, strict=True):
            if isinstance(count, GameError):
                self.report.record(count, pos)
        return [count * times if isinstance(count, int) else times for count in counts]

    def _numbers(self, counts: Sequence[int]) -> Sequence[Mapping[str, int]]:
        """A row with no copies is no design, so it takes no number from those after it."""
        if self._copies is None:
            return [{}] * len(counts)
        return list(map(_design, itertools.accumulate(map(bool, counts), initial=1)))[:-1]


def _headers(written: WrittenRows, data: DataKeys) -> dict[str, str]:
    made = (node.entries for key in ("for", "columns") if isinstance(node := data.node.entries.get(key), Map))
    return garbled_headers(itertools.chain(written.titles, *made))


def _made(parts: Iterable[tuple[Any, ...]], common: _Common) -> list[Row]:
    """From each row's own of the `_RowParts`."""
    none, (counted, private, headers) = frozenset[str](), common
    return [
        Row(
            name,
            count,
            d.shown,
            pos,
            d.rules,
            sources,
            None,
            0.0,
            none,
            counted,
            d.formulas,
            numbers,
            private,
            headers,
            former,
        )
        for d, name, former, count, pos, sources, numbers in parts
    ]


def _private_columns(
    yields: Sequence[RowYield], drafts: Sequence[RowDraft], hidden: Set[str], data: DataKeys
) -> frozenset[str]:
    """They are judged by all rows, whichever `where` keeps."""
    every = [row.cells for row in yields]
    cells = {name: map(methodcaller("get", name, ""), every) for name in (drafts[0].cells if drafts else ())}
    return frozenset(private_columns(cells, hidden, data))


def _listed(rows: Node) -> WrittenRows:
    if not isinstance(rows, Seq):
        raise error("rows must be a list", rows.pos, "start each row with '- '")
    check_size(len(rows.items), rows.pos)
    return WrittenRows([as_map(item, "a row") for item in rows.items])


def _in_order(yields: Sequence[RowYield], are_generated: bool) -> tuple[list[RowDraft], list[int]]:
    """The drafts, and the index of the written row of each. `for` goes through all rows with each combination."""
    drafts = [draft for row in yields for draft in row.drafts]
    if not are_generated:
        return drafts, list(itertools.compress(itertools.count(), map(attrgetter("drafts"), yields)))
    indexes = [index for index, row in enumerate(yields) for _ in row.drafts]
    order = sorted(range(len(drafts)), key=[draft.turn for draft in drafts].__getitem__)
    return [drafts[at] for at in order], [indexes[at] for at in order]


@cache
def _design(number: int) -> dict[str, int]:
    return {"design": number}


def _count(draft: RowDraft, column: str) -> int | GameError:
    text = as_text(unformatted(draft.shown[column])).strip()
    try:
        return parse_as(column, COUNT, _TIMES.sub("", text)) if text else 1
    except GameError as failure:
        return GameError(*failure.problems)  # without the traceback, which would keep this load alive


def _judge_columns(
    drafts: Sequence[RowDraft], sources: Mapping[str, Source], private: Set[str], asker: Asker
) -> tuple[str, Doubt | None]:
    """The column that holds the copies, and any doubt about that or about what is private. `sources` are those of
    the first row."""
    rows = [draft.cells for draft in drafts]
    cells = {name: source.place for name, source in sources.items() if isinstance(source.place, Cell)}
    asker = asker._replace(pos=next((Pos(cell.file, cell.header_row) for cell in cells.values()), asker.pos))
    skipped = columns_called(asker.data.skip_columns, rows[0])
    counted, doubt = count_column(rows, [name for name in rows[0] if name not in skipped], asker)
    printed = [name for name in cells if name not in private and name != counted]
    return counted, doubt or switch_doubt(rows, printed, asker) or private_doubt(rows, printed, asker)
