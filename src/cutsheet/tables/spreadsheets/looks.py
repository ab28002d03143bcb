"""What the check of a table asks of every row. It is worked out once, and serves until the row changes."""

from functools import lru_cache
from typing import NamedTuple

from cutsheet.definition.naming import column_name
from cutsheet.tables.spreadsheets.cells import LONGEST_HEADER, Cells, folded, is_struck, label, numbers_in
from cutsheet.tables.spreadsheets.figures import beside_total, hints_at_total
from cutsheet.tables.spreadsheets.worksheet import Unreadable


class RowLook(NamedTuple):
    numbers: dict[int, float]
    worded: frozenset[int]  # the columns that hold no number
    first_name: str  # the column that its first cell would name
    says_total: bool
    hints_at_total: bool  # it says so, or has numbers and a lone label that could mean one
    has_remark: bool  # more words than a label
    is_struck: bool
    is_readable: bool


class RowLabels(NamedTuple):
    """The ways in which `skip` and `keep` could name a row."""

    names: frozenset[str]
    first: str
    any_number: str


def look_of(cells: Cells) -> RowLook:
    numbers = numbers_in(cells)
    words = {text for column, text in cells.items() if column not in numbers}
    says_total = any(beside_total(text) is not None for text in words)
    return RowLook(
        numbers,
        _one_of(frozenset(cells.keys() - numbers.keys())),
        column_name(next(iter(cells.values()))[:LONGEST_HEADER]),
        says_total,
        says_total or (bool(numbers) and len(words) == 1 and hints_at_total(*words)),
        len(words) > 1,
        is_struck(cells),
        not any(isinstance(text, Unreadable) for text in cells.values()),
    )


def labels_of(cells: Cells) -> RowLabels:
    any_number = label(cells, True)
    names = frozenset((folded(label(cells)), folded(any_number)))
    return RowLabels(names, folded(label({0: cells[min(cells)]})), any_number)


@lru_cache(maxsize=256)
def _one_of(columns: frozenset[int]) -> frozenset[int]:
    """Most rows have the same, and can share it."""
    return columns
