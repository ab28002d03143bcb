"""A component's rows as they are written, and where each of their cells comes from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos
from cutsheet.definition.naming import column_name
from cutsheet.definition.sources import Cell, Source
from cutsheet.definition.yamltree import Map
from cutsheet.tables.memory import Kept, TableMemory
from cutsheet.tables.spreadsheets.table import TablePart


class WrittenRows:
    """`lasting` has an object for each row, which stays the same while the row does. It is empty if there is none."""

    def __init__(self, nodes: Sequence[Map]) -> None:
        self._nodes = nodes
        self.positions: Sequence[Pos] = [node.pos for node in nodes]
        self.sources: Sequence[Mapping[str, Source]] = [
            {column_name(header): cell.source for header, cell in node.entries.items()} for node in nodes
        ]
        self.lasting: Sequence[object] = ()
        self.header: object = None  # what else the cells of such an object depend on
        self.titles: Iterable[str] = dict.fromkeys(header for node in nodes for header in node.entries)

    def __len__(self) -> int:
        return len(self.positions)

    def node(self, index: int) -> Map:
        return self._nodes[index]


class _Columns(NamedTuple):
    file: Path
    sheet: str
    header_row: int
    numbers: dict[str, int]


class SheetRows(WrittenRows):
    """Those under one header. A row's node is made only if it is asked for, and its sources depend only on its line."""

    def __init__(self, part: TablePart, memory: TableMemory) -> None:
        self._part, sheet = part, part.sheet
        self.positions = sheet.positions(part.numbers)
        self.lasting = list(map(sheet.rows.__getitem__, part.numbers))
        self.header, self.titles = list(part.header.items()), part.header.values()
        columns = _Columns(sheet.budget.path, sheet.name, part.top, {column_name(n): c for c, n in part.header.items()})
        kept: Kept[tuple[_Columns, dict[int, _LineSources]]] = memory.place(SheetRows)
        if kept.value is None or kept.value[0] != columns:
            kept.value = columns, {}
        known = kept.value[1]
        known.update({line: _LineSources(columns, line) for line in part.numbers if line not in known})
        self.sources = list(map(known.__getitem__, part.numbers))

    def node(self, index: int) -> Map:
        return self._part.row(self._part.numbers[index]).as_node()


class _LineSources(Mapping[str, Source]):
    __slots__ = ("_columns", "_line")

    def __init__(self, columns: _Columns, line: int) -> None:
        self._columns, self._line = columns, line

    def __getitem__(self, column: str) -> Source:
        file, sheet, header_row, numbers = self._columns
        return Source(Cell(file, sheet, self._line, numbers[column], header_row))

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns.numbers)

    def __len__(self) -> int:
        return len(self._columns.numbers)


class RowSources(Mapping[str, Source]):
    """Those of the `written` cells, with the columns that `for` and `columns` have `added`. `translations` has the
    column that stands in for each translated one. They are put together when first read, as most rows' never are."""

    def __init__(
        self, written: Mapping[str, Source], added: Mapping[str, Source], translations: Mapping[str, str]
    ) -> None:
        self._written, self._added, self._translations = written, added, translations

    def __getitem__(self, column: str) -> Source:
        return self._all[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    @cached_property
    def _all(self) -> dict[str, Source]:
        sources = {**self._written, **self._added}
        for column, translation in self._translations.items():
            sources[column] = sources[translation]
        return sources
