"""The copies that have each value of a column, each keyword or each icon."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import accumulate
from typing import Literal, NamedTuple

from cutsheet.core.grouping import group_by
from cutsheet.definition.values import as_text
from cutsheet.game.counting.census import CountedRow, copies_in
from cutsheet.game.counting.columns import ColumnReading, cell_text, natural_key

Topic = Literal["column", "total", "keywords", "icons", "designs"]
RowsByValue = Mapping[str, Sequence[CountedRow]]


class Averages(NamedTuple):
    """Of the `counted` copies, whose cells are numbers."""

    counted: int
    mean: Fraction
    least: Fraction
    median: Fraction
    most: Fraction


@dataclass(frozen=True)
class Tally:
    """One version's rows by their values, of which the blank one is empty. Where a row can have several, `cells` has
    the rows by their whole cells. The `unknown` copies are those of an earlier version whose values are lost."""

    rows: RowsByValue
    cells: RowsByValue
    unknown: int = 0
    averages: Averages | None = None

    def having(self, values: Iterable[str]) -> list[CountedRow]:
        """The rows that have any of them."""
        return list(dict.fromkeys(row for value in values for row in self.rows.get(value, ())))


@dataclass(frozen=True)
class Spread:
    """`before` is None if there is nothing to compare with. `labels` has the values that are shown in other words,
    such as a translation's, and `respelled` the cells that count as numbers though they may not look it."""

    topic: Topic
    name: str
    now: Tally
    before: Tally | None = None
    reading: ColumnReading = ColumnReading("")  # noqa: RUF009 - it is frozen
    labels: Mapping[str, str] = field(default_factory=dict)
    respelled: Sequence[str] = ()
    is_new: bool = False  # the earlier version had no such column
    is_lost: bool = False  # nothing is known of the earlier version's
    is_gone: bool = False  # only the earlier version has the column
    header: str = ""  # as it was typed, if its name would garble it
    old_name: str = ""  # of a column that was renamed

    @property
    def tallies(self) -> list[Tally]:
        return [self.now, self.before] if self.before else [self.now]

    @property
    def has_moved(self) -> bool:
        return self.is_new or (self.before is not None and counts(self.before.cells) != counts(self.now.cells))

    @property
    def lookalikes(self) -> list[str]:
        """Its values that differ only in their capitals. Single letters are taken to be meant so."""
        words = (value for value in self.now.rows if self.topic == "column" and len(value) > 2)
        return [value for alike in group_by(words, str.casefold).values() if len(alike) > 1 for value in alike]

    def in_order(self, values: Iterable[str]) -> list[str]:
        """Numbers, then words, and blank last. Keywords, icons and designs have the commonest first."""

        def place(value: str) -> tuple[object, ...]:
            if self.topic not in ("column", "total"):
                return -copies_in(self.now.rows.get(value, ())), natural_key(value)
            number = self.reading.number(value) if self.reading.is_numeric else None
            return (
                not value,
                number is None,
                natural_key(self.labels.get(value, value)) if number is None else float(number),
            )

        return sorted(values, key=place)


def counts(rows: RowsByValue) -> dict[str, int]:
    return {value: copies_in(own) for value, own in rows.items()}


def column_spread(reading: ColumnReading, now: Sequence[CountedRow], before: Sequence[CountedRow] | None) -> Spread:
    name = reading.name
    labels = {} if reading.as_total else translations(reading, now)
    texts = {cell_text(row.cells.get(name)) for row in now} if reading.is_numeric else ()
    respelled = sorted(filter(reading.is_misleading, texts), key=natural_key)
    is_new = bool(before) and all(row.is_whole and name not in row.cells for row in before or ())
    is_lost = bool(before) and not any(row.knows(name) for row in before or ())
    earlier = None if before is None or is_new or is_lost else _column_tally(reading, before)
    topic: Topic = "total" if reading.as_total else "column"
    return Spread(topic, name, _column_tally(reading, now), earlier, reading, labels, respelled, is_new, is_lost)


def translations(reading: ColumnReading, rows: Sequence[CountedRow]) -> dict[str, str]:
    """The values that are printed in other words, with those."""
    shown = {cell_text(cell): " ".join(as_text(cell).split()) for row in rows if (cell := row.cells.get(reading.name))}
    labels = {text: label for text, label in shown.items() if label != text}
    for text, label in list(labels.items()) if reading.separator else ():
        if len(items := reading.items(text)) == len(translated := reading.items(label)):
            labels.update(zip(items, translated, strict=True))
    return labels


def gone_spread(reading: ColumnReading, before: Sequence[CountedRow]) -> Spread:
    return Spread("column", reading.name, Tally({}, {}), _column_tally(reading, before), reading, is_gone=True)


def renamed_columns(now: Sequence[CountedRow], before: Sequence[CountedRow]) -> dict[str, str]:
    """The new name of each column that has gone, if a new one has the same cell in most rows."""
    old_names, new_names = ({name: None for row in rows for name in row.cells} for rows in (before, now))
    fresh = [name for name in new_names if name not in old_names]
    by_id, renamed = {row.id: row for row in now}, dict[str, str]()
    for old in (name for name in old_names if name not in new_names):
        cells = [(text, by_id[r.id]) for r in before if r.id in by_id and (text := cell_text(r.cells.get(old)))]
        same = {new: sum(text == cell_text(row.cells.get(new)) for text, row in cells) for new in fresh}
        if same and 2 * same[best := max(same, key=same.__getitem__)] > len(cells):
            renamed[old] = best
            fresh.remove(best)
    return renamed


def _column_tally(reading: ColumnReading, rows: Sequence[CountedRow]) -> Tally:
    known = [row for row in rows if row.knows(reading.name)]
    by_text = group_by(known, lambda row: cell_text(row.cells.get(reading.name)))
    unknown = copies_in(rows) - copies_in(known)
    averages = _averages(reading, by_text) if reading.is_numeric and not unknown else None
    cells = _regrouped(by_text, lambda text: [reading.value(text)])
    return Tally(_regrouped(by_text, reading.items), cells, unknown, averages)


def _regrouped(by_text: RowsByValue, values_of: Callable[[str], Iterable[str]]) -> RowsByValue:
    by_value: dict[str, list[CountedRow]] = {}
    for text, rows in by_text.items():
        for value in values_of(text):
            by_value.setdefault(value, []).extend(rows)
    return by_value


def _averages(reading: ColumnReading, by_text: RowsByValue) -> Averages | None:
    found = ((reading.number(text), copies_in(rows)) for text, rows in by_text.items())
    if not (numbers := [(number, copies) for number, copies in found if number is not None]):
        return None
    numbers.sort(key=lambda pair: float(pair[0]))  # fractions are slow to compare
    running = list(accumulate(copies for _, copies in numbers))
    total = running[-1]
    low, high = (numbers[bisect_left(running, place)][0] for place in ((total + 1) // 2, total // 2 + 1))
    mean = Fraction(sum(number * copies for number, copies in numbers), total)
    return Averages(total, mean, numbers[0][0], (low + high) / 2, numbers[-1][0])


def marking_spread(
    topic: Literal["keywords", "icons"],
    now: Sequence[CountedRow],
    before: Sequence[CountedRow] | None,
    labels: Mapping[str, str],
) -> Spread:
    """A copy counts once for each that it has, however often it prints it."""

    def tally(rows: Sequence[CountedRow]) -> Tally:
        by_name: dict[str, list[CountedRow]] = {}
        for row in rows:
            for name in getattr(row.markings, topic, ()):
                by_name.setdefault(name, []).append(row)
        return Tally(by_name, by_name, copies_in(row for row in rows if row.markings is None))

    is_lost = bool(before) and all(row.markings is None for row in before or ())
    earlier = None if before is None or is_lost else tally(before)
    return Spread(topic, topic, tally(now), earlier, labels=labels, is_lost=is_lost)


def design_spread(now: Sequence[CountedRow], before: Sequence[CountedRow] | None) -> Spread:
    """The copies of each design, for pieces that have nothing else to count."""

    def tally(rows: Sequence[CountedRow]) -> Tally:
        by_id = group_by((row for row in rows if row.id), lambda row: row.id)
        return Tally(by_id, by_id, copies_in(row for row in rows if not row.id))

    return Spread("designs", "designs", tally(now), None if before is None else tally(before))
