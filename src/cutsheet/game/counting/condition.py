"""Which rows meet a condition in the game's expression language."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import GameError, LimitError, closest, error, quoted, suggest
from cutsheet.core.progress import paced
from cutsheet.definition.expressions import Scope, columns_among, parse_condition, references
from cutsheet.definition.naming import column_name, slug
from cutsheet.definition.types import TRUTH
from cutsheet.definition.values import Decimal, Facts, Flag, Translated, as_text, typed
from cutsheet.game.counting.census import Census, CountedRow
from cutsheet.game.counting.columns import ColumnReading, cell_text, filled_cells, number_text, read_column
from cutsheet.game.counting.slips import equalities, refuse_bare_percent, refuse_slips
from cutsheet.game.counting.unsure import Guesses, NoNumber
from cutsheet.game.markings import MARKINGS, KnownMarkings, Markings, UnknownMarking
from cutsheet.game.model import Game

_OWN = {"id", "count", "piece", "row", "pi", *MARKINGS}  # known without a column
_QUOTED = re.compile(r"""'([^']+)'|"([^"]+)\"""")
_WITH_COMMA = re.compile(rf"{_QUOTED.pattern}|(?P<sign>[<>=] *)(?P<number>-?[0-9]+(,[0-9]+)+)")  # not in words


class Matches(NamedTuple):
    """The `unclear` rows do not match, but might have but for a blank or mixed cell."""

    rows: Sequence[CountedRow]
    unclear: Sequence[CountedRow]
    near: Sequence[str]  # cells that it misses by a capital or a slip
    listing: Sequence[str]  # such as `'Beast' in tags`, where its `tags == 'Beast'` misses longer lists


class _Words(NoNumber):
    """A cell that is no number. In a column of lists, it holds an item only as a whole. A cost such as `2RR` compares
    with numbers by its `total`."""

    reading: ColumnReading
    items: Collection[str]  # of its whole column
    total: Any

    def _is_open(self, other: object) -> bool:
        return isinstance(other, int | float) or (not self and isinstance(other, str) and len(other) > 0)

    def _by_total(self, other: object) -> bool:
        return isinstance(other, int | float) and isinstance(self.total, int | float)

    def __eq__(self, other: object) -> bool:
        if self._by_total(other):
            return bool(self.total == other)
        return self.guesses.next() if self._is_open(other) else str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: Any) -> bool:
        return bool(self.total < other) if self._by_total(other) else super().__lt__(other)

    def __gt__(self, other: Any) -> bool:
        return bool(self.total > other) if self._by_total(other) else super().__gt__(other)

    def __contains__(self, part: object) -> bool:
        return part in self.reading.items(str(self)) if part in self.items else str.__contains__(self, str(part))

    def __add__(self, other: Any) -> Any:
        return self if self.reading.is_numeric or isinstance(other, int | float) else str.__add__(self, other)

    def __radd__(self, other: Any) -> Any:
        return self if self.reading.is_numeric or isinstance(other, int | float) else str.__add__(other, self)

    __hash__ = str.__hash__


class _Truth(Flag):
    """`TRUE` is counted as yes, so it equals `'yes'`."""

    def __eq__(self, other: object) -> bool:
        return super().__eq__(bool(flag) if isinstance(flag := typed(as_text(other)), Flag) else other)

    __hash__ = str.__hash__


class Condition:
    """`piece.keywords` and `piece.icons` hold what a row prints, as do `keywords` and `icons` if no column has that
    name. The `local` names are those of the loops that it stands in. Raises GameError if the text cannot be read."""

    def __init__(self, text: str, game: Game, local: Collection[str] = ()) -> None:
        self.text, self._game = " ".join(text.split()), game
        self._source = _WITH_COMMA.sub(_without_comma, text)
        self._formula = parse_condition(self._source)
        refuse_slips(
            self._source, {name for each in game.components.values() for r in each.rows[:1] for name in r.cells}
        )
        found = references(self._formula)
        self.local = sorted({name for name, *_ in found if name in local})  # those that it reads
        read = [each for each in found if each[0] not in game.shared and each[0] not in local]
        self._names, self._as_typed = columns_among(read), {column_name(each[0]): each[0] for each in read}
        self._asks_piece = any(each[0] == "piece" and each[1:2] != ("id",) for each in read)
        self._vocabulary = KnownMarkings(game)

    @property
    def columns(self) -> set[str]:
        """Those that a component must have."""
        return self._names - _OWN

    def asks_markings(self, columns: Collection[str]) -> bool:
        """Whether it reads what the rows print, in a component that has these columns."""
        return self._asks_piece or not self._names.difference(columns).isdisjoint(MARKINGS)

    def require_among(self, columns: Collection[str]) -> None:
        """An unknown name may stand where a word might, whose quotes a shell has taken."""
        for name in sorted(self.columns.difference(columns)):
            written, remedy = self._as_typed.get(name, name), suggest(name, columns, "columns")
            if re.search(rf"[=!]= *{re.escape(written)}(?!\w)|\b{re.escape(written)} +(not +)?in\b", self.text):
                remedy = f"if it is text, write {quoted(written)} with its quotes; {remedy}"
            raise error(f"unknown column {quoted(written)} in {quoted(self.text)}", remedy=remedy)

    def can_judge(self, before: Census, columns: Collection[str]) -> bool:
        """Whether enough is known of an earlier version of a component that now has these columns."""
        cells = self._names.intersection(columns) - {"id", "count"}
        asks_markings = self.asks_markings(columns)
        if "count" in self._names and before.designs < len(before.rows):
            return False  # a record lists numbered copies one by one
        return bool(before.rows) and all(
            row.id and all(map(row.knows, cells)) and not (asks_markings and row.markings is None)
            for row in before.rows
        )

    def matches(self, rows: Sequence[CountedRow], within: Scope | None = None) -> Matches:
        """It is worked out `within` the scope of its loops, if it has any. Raises GameError if that fails for a row
        that has no blank or mixed cell to blame."""
        filled = {name: cells for name, cells in filled_cells(rows).items() if name in self._names}
        readings = [read_column(name, cells, self._game.theme) for name, cells in filled.items()]
        items = {each: _items(each, filled[each.name]) for each in readings}
        for each in readings:
            refuse_bare_percent(self._source, each, filled[each.name])
        verdicts = [(row, self._verdict(row, items, within)) for row in paced(rows)]
        unmet = [row for row, met in verdicts if not met]
        words = {item for each in readings for row in unmet for item in each.items(cell_text(row.cells.get(each.name)))}
        known = {
            item for each in readings for text in set(map(cell_text, filled[each.name])) for item in each.items(text)
        }
        near = self._near(words, known) + ([] if "id" in filled else self._near_ids(rows, known))
        unclear = [row for row, met in verdicts if met is None]
        return Matches([row for row, met in verdicts if met], unclear, near, self._listing(unmet, readings))

    def _listing(self, unmet: Sequence[CountedRow], readings: Sequence[ColumnReading]) -> list[str]:
        lists = {each.name: each for each in readings if each.separator}
        found = []
        for name, word in equalities(self._source) if lists else ():
            if reading := lists.get(column_name(name)):
                others = {cell_text(row.cells.get(reading.name)) for row in unmet} - {word}
                if any(word in reading.items(text) for text in others):
                    found.append(f"{word!r} in {name}")
        return found

    def _near(self, words: Collection[str], known: Collection[str]) -> list[str]:
        """Those of the words that one in its quotes was likely meant for. `known` are all that the columns have."""
        asked = {"".join(found) for found in _QUOTED.findall(self.text)}
        folded = {word.casefold() for word in asked if len(word) > 2 or word not in known}
        slips = {closest(word, words) for word in asked if not any(word in each for each in known)}
        return sorted(word for word in words if word not in asked and (word.casefold() in folded or word in slips))

    def _near_ids(self, rows: Sequence[CountedRow], known: set[str]) -> list[str]:
        """Those that a name in its quotes was likely meant for."""
        if "id" not in self._names:
            return []
        ids = {row.id for row in rows}
        asked = map(slug, {"".join(found) for found in _QUOTED.findall(self.text)} - ids - known)
        return sorted(filter(None, {word if word in ids else closest(word, ids) for word in asked}))

    def _verdict(
        self, row: CountedRow, items: Mapping[ColumnReading, Collection[str]], within: Scope | None
    ) -> bool | None:
        guesses = Guesses()
        cells = {each.name: _cell(row, each, own, guesses) for each, own in items.items()}
        scope = self._scope(row, cells, within or Scope(self._game.shared))
        try:
            return guesses.verdict(lambda: TRUTH.parse(self._formula.evaluate(scope)))
        except (LimitError, UnknownMarking):
            raise
        except GameError as failure:
            if not any(isinstance(cell, _Words) and (cell.reading.is_numeric or not cell) for cell in cells.values()):
                first = failure.problems[0]
                raise error(f"{first.message}, for {quoted(row.id)}", remedy=first.remedy) from None
        return None

    def _scope(self, row: CountedRow, cells: Mapping[str, Any], within: Scope) -> Scope:
        own = {"id": row.id, "count": row.count, **self._vocabulary.asked_of(row.markings or Markings())}
        named = {**own, **row.cells, **cells, "count": row.count}
        return replace(within, row=named, facts={"piece": Facts(own), "row": named})


def _without_comma(found: re.Match[str]) -> str:
    """`1,500` and `3,5` are read as cells are."""
    number = ColumnReading("").number(found["number"] or "")
    return found[0] if number is None else found["sign"] + number_text(number)


def _items(reading: ColumnReading, cells: Sequence[Any]) -> set[str]:
    return {item for text in set(map(cell_text, cells)) for item in reading.items(text)} if reading.separator else set()


def _cell(row: CountedRow, reading: ColumnReading, items: Collection[str], guesses: Guesses) -> Any:
    cell = row.cells.get(reading.name, "")
    text = cell_text(cell)
    if (number := reading.number(text)) is not None:
        if isinstance(cell, int | float):
            return cell
        return (Decimal(number / 100) if reading.is_percent else typed(number_text(number))).spelled(text)
    if isinstance(cell, Flag | bool) and not (reading.separator or reading.is_numeric):
        return _Truth(text)
    is_plain_word = isinstance(cell, Translated) and not reading.separator
    if isinstance(cell, bool | list | Mapping) or (is_plain_word and not reading.is_numeric):
        return cell
    words = _Words(text).guessing(guesses)
    words.reading, words.items, words.total = reading, items, typed(reading.total(text))
    return words
