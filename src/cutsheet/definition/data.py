"""A component's `data`: its keys, and the rows that it comes to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cutsheet.definition.keys import Record, key
from cutsheet.definition.sources import Source
from cutsheet.definition.types import ANY, TEXT, map_of, tree, whole_number
from cutsheet.diagnostics import Pos
from cutsheet.outline import Outline

MAX_COPIES = 10_000  # of one piece
COUNT = whole_number(0, MAX_COPIES)
COUNT_COLUMNS = ("count", "qty", "quantity", "copies")


class DataKeys(Record):
    file = key(TEXT, "A CSV, TSV, XLSX, ODS or YAML file of rows.")
    sheet = key(TEXT, "Which sheet of a workbook, by name.")
    rows = key(tree("list", {"type": "array"}), "Rows, written here.")
    for_ = key(map_of(ANY), "Makes each row once for every combination: `{suit: [a, b], rank: 1..13}`.")
    columns = key(tree("mapping", {"type": "object"}), "Columns to add, from `$name` and `${...}` over the row.")
    where = key(tree("condition"), "Keeps only the rows for which this is true.")


@dataclass(frozen=True, slots=True)
class Row:
    """One piece's data, or one face's of a die. A cell prints as it was typed; one that reads as a number is one."""

    id: str
    count: int  # copies, with the component's own count applied
    cells: Mapping[str, Any]
    pos: Pos
    rules: frozenset[str] = frozenset()  # what its cells read, such as `rules.weeks`
    sources: Mapping[str, Source] = field(default_factory=dict)  # of its cells, by column
    outline: Outline | None = None  # with `safe`, where the size or shape comes from a column
    safe: float = 0.0
    shaping: frozenset[str] = frozenset()  # the columns that only give its outline
    count_column: str = ""  # the one that gave its copies

    @property
    def content(self) -> dict[str, Any]:
        """The cells that are there to be printed."""
        settings = self.shaping | {self.count_column}
        return {name: cell for name, cell in self.cells.items() if name not in settings}
