"""What the rows of a table are like as a whole, which is what each is judged against."""

import itertools
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from enum import Enum
from functools import cached_property
from operator import attrgetter

from cutsheet.definition.naming import column_name
from cutsheet.tables.spreadsheets.cells import (
    Cells,
    Rows,
    numbers_in,
)
from cutsheet.tables.spreadsheets.looks import RowLook
from cutsheet.tables.spreadsheets.worksheet import Worksheet


class Verdict(Enum):
    """What a row could be, other than a piece, in words for one and for several. The earliest is asked about first."""

    NO_PIECE = "", ""
    HIDDEN = "hidden on purpose", "hidden on purpose"
    STRUCK = "struck out on purpose", "struck out on purpose"
    NAMED = "one that `skip` names, with more filled in", "those that `skip` names, with more filled in"
    TITLE = "part of a title", "part of a title"
    TABLE = "part of another table", "part of another table"
    TOTAL = "a total or a note", "totals or notes"
    LARGE = "a piece, or a total that is out of date", "pieces, or totals that are out of date"
    REPEAT = "more of the header", "more of the header"
    HEADING = "a heading or a note", "headings or notes"
    BARE = "a piece with only a name, or a heading", "pieces with only a name, or headings"
    UNFILLED = "an empty slot", "empty slots"


class RowSurvey:
    """Of the rows below one header, of which it sees only the columns that are printed. `top` is 0 for a header that
    is not in the sheet. `kept` rows are pieces whatever they look like, and `stated` ones are judged already."""

    def __init__(
        self,
        sheet: Worksheet,
        top: int,
        header: Cells,
        rows: Rows,
        looks: Mapping[int, RowLook],
        kept: Set[int],
        stated: dict[int, Verdict],
    ) -> None:
        self._sheet, self._top, self._header, self._rows, self._kept = sheet, top, header, rows, kept
        self._names, self._looks = {column: column_name(text) for column, text in header.items()}, looks
        self._typed = {**rows, **{n: self._without_results(n) for n in sheet.formulas if n in rows}}
        self._order, self._found = list(rows), dict(stated)
        self._last = max(self._order, default=0)
        pairs = itertools.pairwise(self._order)
        self._gaps = {n for before, n in pairs if n - before != 1 and before != sheet.before(n)}  # rows after one
        self._single = [number for number, cells in self._typed.items() if len(cells) < 2]

    def _open(self, numbers: Iterable[int]) -> list[int]:
        return [number for number in numbers if number not in self._found and number not in self._kept]

    def _without_results(self, number: int) -> Cells:
        """A formula that was filled down a column gives a number in any row."""
        results = self._sheet.formulas.get(number, {}).keys() & numbers_in(self._rows[number])
        return {column: text for column, text in self._rows[number].items() if column not in results}

    def _before(self, number: int) -> int:
        at = bisect_left(self._order, number)
        return self._order[at - 1] if at else 0

    @cached_property
    def _ordinary(self) -> list[int]:
        """The rows that show what a piece is like. What follows the last blank row may be something else."""
        others = {*self._found, *self._single, *(n for n in self._labelled if self._looks[n].says_total)}
        numbers = [number for number in self._order if number not in others] if others else self._order
        above = numbers[: bisect_left(numbers, max(self._gaps, default=0))]
        return above if len(above) > 1 else numbers

    @cached_property
    def _labelled(self) -> list[int]:
        return self._having(attrgetter("hints_at_total"))

    @cached_property
    def _lacking(self) -> set[int]:
        """The rows that lack words where most pieces have them."""
        worded = self._worded
        return set(self._having(lambda look: not worded <= look.worded) if len(self._wordings) > 1 else ())

    @cached_property
    def _worded(self) -> set[int]:
        """The columns in which most pieces have words."""
        filled, ordinary = Counter[int](), self._ordinary
        is_all = len(ordinary) == len(self._order)
        for columns, rows in (self._wordings if is_all else Counter([self._looks[n].worded for n in ordinary])).items():
            filled.update(dict.fromkeys(columns, rows))
        return {column for column, rows in filled.items() if 5 * rows >= 3 * len(ordinary)}

    @cached_property
    def _wordings(self) -> Counter[frozenset[int]]:
        return Counter(map(attrgetter("worded"), self._looks.values()))

    def _having(self, trait: Callable[[RowLook], object]) -> list[int]:
        return list(itertools.compress(self._order, map(trait, self._looks.values())))

    def _numbers(self, rows: Iterable[int]) -> Iterator[dict[int, float]]:
        return (self._looks[number].numbers for number in rows)
