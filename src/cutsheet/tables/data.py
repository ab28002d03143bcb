"""A component's `data`: its keys, and the rows that it comes to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cutsheet.core.diagnostics import Pos, error, quoted
from cutsheet.core.outline import Outline
from cutsheet.definition.former_names import RenamedId
from cutsheet.definition.keys import Record, key
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.sources import Source
from cutsheet.definition.types import (
    ANY,
    FLAG,
    TEXT,
    Type,
    choice,
    list_of,
    map_of,
    tree,
    whole_number,
)
from cutsheet.definition.values import as_text, typed
from cutsheet.definition.yamltree import Map, Node, Scalar
from cutsheet.tables.page_keys import CUTS, GRID, PAGE_CHOICE, PAGES, PAIR

MAX_COPIES = 10_000  # of one piece
COUNT = whole_number(0, MAX_COPIES)
COUNT_COLUMNS = ("count", "qty", "quantity", "copies")
SPREADSHEET_KEYS = ("sheet", "skip-sheets", "header", "more-headers", "skip", "keep", "totals", "hidden", "hidden-rows")
NO_HEADER = ("none", "no", "false", "0")
FOLDER_KEYS = ("fronts", "backs", "common-back", "as-fronts", "leave-out", "other-sizes")
_OF_TABLE = re.compile(r"\s*\$(\{.*)?\btables[.\[]", re.DOTALL)


class FinishedKeys(Record):
    """For cards that are finished already: a folder of images, or a PDF of cards."""

    grid = key(GRID, "The cards on each page of a PDF, such as `3x3`.")
    pages = key(PAGES, "The pages of a PDF to read, such as `2..7` or `1,3,5..8`.")
    skip_pages = key(PAGE_CHOICE, "Pages and places of a PDF to leave out, such as `1, 9..10, page2-5` or `every-3`.")
    cut = key(SIZE, "The size of the cards as they lie in a PDF, whatever `size` they are printed at.")
    x_cuts = key(CUTS, "From the left of a PDF's page to each upright cut, for columns of uneven width.")
    y_cuts = key(CUTS, "From the top of a PDF's page to each level cut, for rows of uneven height.")
    rest = key(choice("skip", "keep"), "Whether what lies beside a PDF's cards is left out, or cut out as pieces.")
    margin = key(PAIR, "From the left and the top of a PDF's page to the cut of its first card.")
    gap = key(PAIR, "Between the cuts of neighbouring cards in a PDF, across and down.")
    fronts = key(TEXT, "How the fronts in a folder are named, such as `*-a`.")
    backs = key(
        TEXT,
        "In a PDF: `duplex`, `backs-first`, `last-page`, `first-page`, `second-half`, `second-half-reversed`, `fold`, "
        "`beside`, `below`, `none`, pages such as `4,8` or `every-4`, or a second PDF. "
        "In a folder: `none`, or e.g. `*-b`.",
    )
    backs_grid = key(GRID, "The cards on each page of a second PDF, which has the backs.")
    as_fronts = key(list_of(TEXT), "Files of a folder that are fronts, whatever they are called. `*` is any text.")
    leave_out = key(list_of(TEXT), "Files of a folder that are not printed. `*` is any text.")
    other_sizes = key(choice("keep", "fit"), "Whether images of another size than their deck's keep it, or are fitted.")
    mirror = key(choice("columns", "rows", "none"), "What runs the other way on a PDF's pages of backs.")
    common_back = key(TEXT, "A picture for the back of each finished card that has none of its own.")


def _header(value: Any) -> tuple[int | str, ...] | str:
    """A cell of the header, the numbers of the headers' rows, or the columns' names, which `none` leaves to us."""
    words = [word.strip() for word in list_of(TEXT, 1000, 1).parse(value)]
    if len(words) == 1 and words[0].lower() in NO_HEADER:
        return ()
    numbers = [typed(word) for word in words]
    if all(isinstance(number, int) and number > 0 for number in numbers):
        return tuple(map(int, numbers))
    if all(words) and not any(isinstance(number, int | float) for number in numbers):
        return tuple(words) if isinstance(value, list) else words[0]
    remedy = "give one of its cells, the number of its row, `none`, or the columns' names, such as [name, text]"
    raise error(f"{quoted(as_text(value))} does not say where the header is", remedy=remedy)


HEADER = Type("cell, row number, list or `none`", _header, {"type": ["integer", "array", "string", "boolean"]})
NAMES = list_of(TEXT, 20_000)
PRINT_OR_SKIP = choice("print", "skip")


class DataKeys(FinishedKeys):
    file = key(TEXT, "A CSV, TSV, XLSX, ODS or YAML file of rows, or a PDF of cards.")
    url = key(TEXT, "The link of a Google Sheet, which `cutsheet pull` saves as `file`.")
    sheet = key(TEXT, "Which sheet of a workbook, by name.")
    skip_sheets = key(NAMES, "Where a workbook is the whole game, the sheets that are no part of it.")
    header = key(HEADER, "A cell of the header, or its row's number. With no header, `none` or the columns' names.")
    more_headers = key(NAMES, "The headers of more tables below the first, each as its cells: `['Item, Weight']`.", ())
    count_column = key(
        TEXT,
        "The column that holds the copies, or `none`. Without it, `count`, `qty` or the like. "
        "In a folder of images, `file-name` or `none`.",
    )
    skip = key(NAMES, "Rows that are no pieces, each as its cells, with `#` for any number: `[SPELLS, 'All, #']`.", ())
    keep = key(NAMES, "Rows that are pieces whatever they look like, each as its first cell or as in `skip`.", ())
    totals = key(FLAG, "`yes` leaves out the last row. With `no`, no row is taken for totals.")
    skip_columns = key(NAMES, "Columns that no built-in template prints.", ())
    keep_columns = key(NAMES, "Columns that built-in templates print, though they are hidden or look like notes.", ())
    hidden_rows = key(PRINT_OR_SKIP, "What becomes of a workbook's hidden rows.")
    hidden = key(PRINT_OR_SKIP, "What becomes of a workbook's hidden rows and hidden columns alike.")
    rows = key(tree("list", {"type": ["array", "string"]}), "Rows, written here, or a table's: `${tables.routes}`.")
    for_ = key(map_of(ANY), "Makes each row once for every combination: `{suit: [a, b], rank: 1..13}`.")
    columns = key(tree("mapping", {"type": "object"}), "Columns to add, from `$name` and `${...}` over the row.")
    where = key(tree("condition"), "Keeps only the rows for which this is true.")


def spelled_out(data: Node) -> Map:
    """`data: cards.csv` is short for `data: {file: cards.csv}`, and a list or a formula over `tables` for `rows`."""
    if isinstance(data, Map):
        return data
    name = "file" if isinstance(data, Scalar) and not _OF_TABLE.match(data.text) else "rows"
    return Map({name: data}, data.pos, {name: data.pos})


@dataclass(slots=True)  # not frozen, which would make it five times as slow to build
class Row:
    """One piece's data, or one face's of a die. A cell prints as it was typed; one that reads as a number is one.

    It is never changed, since later versions of the game share it, or its `cells`.
    """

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
    private: frozenset[str] = frozenset()  # the columns that only a template which names them prints
    headers: Mapping[str, str] = field(default_factory=dict)  # as typed, of the columns whose names would garble them
    former_id: str = ""  # the one that Cutsheet 0.2 gave it, if that was another

    def numbered(self, name: str, count: int, numbers: Mapping[str, int]) -> "Row":
        """As `replace` would make it, but quickly enough for every copy in a deck."""
        same = self.cells, self.pos, self.rules, self.sources, self.outline, self.safe, self.shaping, self.count_column
        former = self.former_id and self.former_id + name.removeprefix(self.id)
        return Row(name, count, *same, self.formulas, numbers, self.private, self.headers, former)

    @property
    def id_value(self) -> str:
        """Its id, as formulas get it."""
        if not self.former_id:
            return self.id
        value = RenamedId(self.id)
        value.original = self.former_id
        return value

    @property
    def content(self) -> dict[str, Any]:
        """The cells that are there to be printed."""
        settings = self.shaping | self.private | {self.count_column}
        return {name: cell for name, cell in self.cells.items() if name not in settings}
