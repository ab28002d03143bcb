"""A component's rows as they are written, and where each of their cells comes from."""

from collections.abc import Iterator, Mapping, Sequence

from cutsheet.core.diagnostics import Pos
from cutsheet.definition.sources import Source
from cutsheet.definition.values import column_name
from cutsheet.definition.yamltree import Map
from cutsheet.tables.spreadsheets.table import TablePart


class WrittenRows:
    """`lasting` has an object for each row, which stays the same while the row does. It is empty if there is none."""

    def __init__(self, nodes: Sequence[Map]) -> None:
        self._nodes = nodes
        self.positions: Sequence[Pos] = [node.pos for node in nodes]
        self.lasting: Sequence[object] = ()
        self.header: object = None  # what else the cells of such an object depend on

    def __len__(self) -> int:
        return len(self.positions)

    def node(self, index: int) -> Map:
        return self._nodes[index]


class SheetRows(WrittenRows):
    """Those under one header. A row's node is made only if it is asked for."""

    def __init__(self, part: TablePart) -> None:
        self._part = part
        self.positions = part.sheet.positions(part.numbers)
        self.lasting = list(map(part.sheet.rows.__getitem__, part.numbers))
        self.header = list(part.header.items())

    def node(self, index: int) -> Map:
        return self._part.row(self._part.numbers[index]).as_node()


class RowSources(Mapping[str, Source]):
    """By column. They are worked out when first read, as those of most rows never are.

    `added` are those of `for` and `columns`. `translations` has the column that stands in for each translated one.
    """

    __slots__ = ("_added", "_index", "_known", "_rows", "_translations")

    def __init__(
        self, rows: WrittenRows, index: int, added: Mapping[str, Source], translations: Mapping[str, str]
    ) -> None:
        self._rows, self._index, self._added, self._translations = rows, index, added, translations
        self._known: dict[str, Source] | None = None

    def __getitem__(self, column: str) -> Source:
        return self._all()[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __repr__(self) -> str:
        return repr(self._all())

    def _all(self) -> dict[str, Source]:
        if self._known is None:
            cells = self._rows.node(self._index).entries
            known = {column_name(header): cell.source for header, cell in cells.items()} | dict(self._added)
            for column, translation in self._translations.items():
                known[column] = known[translation]
            self._known = known
        return self._known
