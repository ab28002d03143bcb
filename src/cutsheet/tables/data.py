"""A component's `data`: its keys, and the rows that it comes to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.core.outline import Outline
from cutsheet.definition.keys import key
from cutsheet.definition.sources import Source
from cutsheet.definition.types import ANY, FLAG, TEXT, Type, choice, list_of, map_of, tree, whole_number
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.tables.finished_keys import FinishedKeys

MAX_COPIES = 10_000  # of one piece
COUNT = whole_number(0, MAX_COPIES)
COUNT_COLUMNS = ("count", "qty", "quantity", "copies")
SPREADSHEET_KEYS = ("sheet", "header", "totals", "hidden")


def _header(value: Any) -> tuple[int | str, ...]:
    """The numbers of the rows that are headers, or else the names of the columns, which `none` leaves to us."""
    words = [word.strip() for word in list_of(TEXT, 1000, 1).parse(value)]
    if len(words) == 1 and words[0].lower() in ("none", "no", "false", "0"):
        return ()
    numbers = [typed(word) for word in words]
    if all(isinstance(number, int) and number > 0 for number in numbers):
        return tuple(map(int, numbers))
    if isinstance(value, list) and all(words) and not any(isinstance(number, int | float) for number in numbers):
        return tuple(words)
    remedy = "give the number of its row, `none`, or the columns' names in a list, such as [name, text]"
    raise error(f"{quoted(as_text(value))} does not say where the header is", remedy=remedy)


HEADER = Type("row number, list or `none`", _header, {"type": ["integer", "array", "string", "boolean"]})


class DataKeys(FinishedKeys):
    file = key(TEXT, "A CSV, TSV, XLSX, ODS or YAML file of rows, or a PDF of cards.")
    url = key(TEXT, "The link of a Google Sheet, which `cutsheet pull` saves as `file`.")
    sheet = key(TEXT, "Which sheet of a workbook, by name.")
    header = key(HEADER, "The row of the header, or of each table's. With no header, `none` or the columns' names.")
    count_column = key(TEXT, "The column that holds the copies, or `none`. Without it, `count`, `qty` or the like.")
    totals = key(FLAG, "Whether the last row holds totals, and is left out.")
    hidden = key(choice("print", "skip"), "What becomes of a workbook's hidden rows and columns.")
    rows = key(tree("list", {"type": "array"}), "Rows, written here.")
    for_ = key(map_of(ANY), "Makes each row once for every combination: `{suit: [a, b], rank: 1..13}`.")
    columns = key(tree("mapping", {"type": "object"}), "Columns to add, from `$name` and `${...}` over the row.")
    where = key(tree("condition"), "Keeps only the rows for which this is true.")


def spelled_out(data: Node) -> Map:
    """`data: cards.csv` is short for `data: {file: cards.csv}`, and a list for `data: {rows: [...]}`."""
    if isinstance(data, Map):
        return data
    name = "file" if isinstance(data, Scalar) else "rows"
    return Map({name: data}, data.pos, {name: data.pos})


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
    formulas: Mapping[str, str] = field(default_factory=dict)  # the cells that were worked out, as they are written
    numbers: Mapping[str, int] = field(default_factory=dict)  # what `kinds/numbering.py` tells templates as `piece`

    @property
    def content(self) -> dict[str, Any]:
        """The cells that are there to be printed."""
        settings = self.shaping | {self.count_column}
        return {name: cell for name, cell in self.cells.items() if name not in settings}
