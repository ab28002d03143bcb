"""Evidence that cells are figures about the pieces: totals of the rows above them, or a tally of their kinds."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from cutsheet.definition.naming import column_name
from cutsheet.tables.counts import names_copies
from cutsheet.tables.spreadsheets.cells import LONGEST_HEADER, Cells, numbers_in, words_in

_TOTAL = re.compile(
    r"(sub|sous|grand)?tota(l[eis]?|les|al|ux)|sum|(zwischen|gesamt)?summe|(ins)?gesamt|somme|summ?a|soma|razem|итого"
    r"|всего|合計|合计|小計|小计|总计|average|avg|totaal|totalt|yhteensä|összesen|celkem|toplam|합계"
)
_BESIDE_TOTAL = re.compile(r"sub|sous|grand|deck|cards?|of|in|all|copies|count|pieces|number|size|de|cart[ae]s|karten|")


@lru_cache(maxsize=4096)
def kind_of(text: str) -> str:
    """`Spells` in a tally is `Spell` in the table."""
    return column_name(text[: 2 * LONGEST_HEADER]).removesuffix("s")


@lru_cache(maxsize=4096)
def beside_total(text: str) -> str | None:
    """The kind that a label such as `Total spells` adds up. It is empty for `Grand total`, and None for no total."""
    words = column_name(text).split("_") if len(text) <= LONGEST_HEADER else []
    rest = [word for word in words if not _TOTAL.fullmatch(word)]
    return kind_of(" ".join(w for w in rest if not _BESIDE_TOTAL.fullmatch(w))) if len(rest) < len(words) else None


def hints_at_total(text: str) -> bool:
    """As `Total war`, `All` and `Deck size` do."""
    return beside_total(text) is not None or all(map(_BESIDE_TOTAL.fullmatch, column_name(text).split("_")))


class _Sum(NamedTuple):
    total: float = 0.0
    most: float = 0.0
    terms: int = 0


class Sums:
    """What the columns of some rows add up to. Rows are added up only when that is asked, which it seldom is."""

    def __init__(self, rows: Iterable[dict[int, float]] = ()) -> None:
        self._waiting = [rows]
        self._columns: defaultdict[int, _Sum] = defaultdict(_Sum)

    def add(self, rows: Iterable[dict[int, float]]) -> None:
        """Each row as its numbers."""
        self._waiting.append(rows)

    @property
    def sums(self) -> dict[int, float]:
        return {column: each.total for column, each in self._added_up().items()}

    def _added_up(self) -> defaultdict[int, _Sum]:
        rows, self._waiting = [row for some in self._waiting for row in some], []
        for column in set[int]().union(*rows):
            numbers, (total, most, terms) = [row[column] for row in rows if column in row], self._columns[column]
            self._columns[column] = _Sum(sum(numbers, total), max(most, *numbers), terms + len(numbers))
        return self._columns

    def _beside(self, numbers: dict[int, float]) -> list[tuple[float, _Sum]]:
        columns = self._added_up()
        return [(number, columns[column]) for column, number in numbers.items()]

    def are_in(self, numbers: dict[int, float], terms: int = 1) -> bool:
        """Whether one of the numbers is its column's sum, of at least so many terms."""
        return any(n and c.terms >= terms and math.isclose(n, c.total) for n, c in self._beside(numbers))

    def are_most_of(self, numbers: dict[int, float]) -> bool:
        sums = sum(self.are_in({column: number}, 2) for column, number in numbers.items())
        return 2 * sums > sum(map(bool, numbers.values()))

    def are_topped_by(self, numbers: dict[int, float], times: float = 1) -> bool:
        """Whether one of the numbers is at least so many times the largest of its column."""
        return any(number >= times * column.most > 0 for number, column in self._beside(numbers))

    def are_near(self, numbers: dict[int, float]) -> bool:
        """Whether each number could once have been its column's sum."""
        return all(n >= 1.5 * c.most and n <= 2 * c.total <= 4 * n for n, c in self._beside(numbers))


class Tallies:
    """How many rows and how many copies of a table hold each value."""

    def __init__(self, header: Cells, rows: Iterable[Cells]) -> None:
        counts = next((column for column, text in header.items() if names_copies(column_name(text))), 0)
        held, copies = Counter[tuple[int, str]](), defaultdict[tuple[int, str], float](float)
        for cells in rows:
            count = numbers_in({counts: cells.get(counts, "1")}).get(counts, 1)
            for column, text in cells.items():
                if column != counts and len(text) <= LONGEST_HEADER:
                    held[place := (column, kind_of(text))] += 1
                    copies[place] += count
        self._figures: dict[str, set[float]] = {kind_of(text): set() for text in header.values()}
        for place, rows_held in held.items():
            self._figures.setdefault(place[1], set()).update((rows_held, copies[place]))

    def are_named_in(self, rows: Collection[Cells]) -> bool:
        """Whether the rows are numbers, each beside a different word of the table."""
        labelled = [kind for kind, _ in _labelled(rows) if not kind.isdecimal()]
        found = {kind for kind in labelled if kind in self._figures}
        return len(found) > 1 and 3 * len(found) >= 2 * len(labelled)

    def are_in(self, rows: Collection[Cells]) -> bool:
        """Whether the rows are a true tally of the table, under a title and a header at most."""
        labelled = _labelled(rows)
        is_true = all(self._figures.get(kind, {0}).intersection(numbers) for kind, numbers in labelled)
        is_telling = len(dict(labelled)) == len(labelled) > 1 and any(max(numbers) > 1 for _, numbers in labelled)
        others = [index for index, cells in enumerate(rows) if not numbers_in(cells)]
        return is_true and is_telling and max(others, default=0) < 2


def _labelled(rows: Iterable[Cells]) -> list[tuple[str, Sequence[float]]]:
    """The first cell of each row that has numbers and is no total, with those numbers. A row with more words than
    its label is no line of a tally, and gets a label that nothing has."""
    found: list[tuple[str, Sequence[float]]] = []
    for cells in rows:
        first = min(cells)
        rest = {column: text for column, text in cells.items() if column != first}
        if numbers_in(cells) and beside_total(cells[first]) is None:
            found.append(("?" if words_in(rest) else kind_of(cells[first]), [*numbers_in(rest).values()] or [-1]))
    return found
