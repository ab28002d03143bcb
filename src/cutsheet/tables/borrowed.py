"""Rows that a formula gives, such as those of a table that a component prints: one ticket for each route."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.definition.expressions import Scope, compile_value, evaluate
from cutsheet.definition.formatted import Formatted, displaying, unformatted
from cutsheet.definition.originals import as_named
from cutsheet.definition.sources import UNWRITTEN, Source
from cutsheet.definition.values import Flag, as_shown, as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.tables.drafting import check_size
from cutsheet.tables.named import row_of
from cutsheet.tables.written import WrittenRows


class BorrowedRows(WrittenRows):
    """A table's rows keep their places, so a message or an edit finds the cell. Its `private` columns stay so."""

    def __init__(self, formula: Scalar, scope: Scope) -> None:
        items = evaluate(compile_value(formula), scope)
        if not isinstance(items, list) or not all(isinstance(item, Mapping) for item in items):
            remedy = "start each row with '- ', or name a table, as in ${tables.routes}"
            raise error(f"rows must be a list, and {quoted(formula.text)} gives none", formula.pos, remedy)
        check_size(len(items), formula.pos)
        rows = [row for item in items if (row := row_of(item))]
        self._rows = [row_of(item) or _Loose(item, formula.pos, {}) for item in items]
        self.positions, self.sources = [row.pos for row in self._rows], [row.sources for row in self._rows]
        self.private = frozenset[str]().union(*{row.private for row in rows})
        self.rules = frozenset[str]().union(*{row.rules for row in rows})
        columns = {tuple(row.cells) for row in rows}
        self.lasting = rows if len(set(map(id, rows))) == len(items) and len(columns) == 1 else ()
        self.header = list(columns)
        self.titles = dict.fromkeys(header for row in rows for header in row.headers.values())

    def node(self, index: int) -> Map:
        """Its cells are translated afresh, so that every language has the same pieces."""
        row = self._rows[index]
        cells = {name: _written(cell, row.pos, row.sources.get(name, UNWRITTEN)) for name, cell in row.cells.items()}
        return Map(cells, row.pos, dict.fromkeys(cells, row.pos))


class _Loose(NamedTuple):
    """A row that is no table's."""

    cells: Mapping[str, Any]
    pos: Pos
    sources: Mapping[str, Source]


def _written(value: Any, pos: Pos, source: Source) -> Node:
    """A value that reads back as it is."""
    if isinstance(value, Mapping):
        entries = {as_text(name): _written(item, pos, source) for name, item in value.items()}
        return Map(entries, pos, dict.fromkeys(entries, pos), source)
    if isinstance(value, list | tuple):
        return Seq([_written(item, pos, source) for item in value], pos, source)
    text, is_typed = as_shown(as_named(value)), isinstance(value, int | float | Flag)
    if isinstance(value, Formatted):
        text = displaying(unformatted(value), text)
    return Scalar(text.replace("${", "$${") if "${" in text else text, pos, is_typed, source)
