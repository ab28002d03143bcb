"""Components that take their rows from one file, each by its own `where`."""

from collections.abc import Collection, Mapping
from itertools import chain

from cutsheet.core.diagnostics import format_list, plural
from cutsheet.editor.messages import PromptChoice, ask
from cutsheet.editor.rows import Rows, mark_of, rows_from
from cutsheet.editor.rows.base import CellTexts
from cutsheet.editor.rows.where import Filling, RowFilter

_MOST_CHOICES = 6


def other_decks(rows: Rows) -> dict[str, list[str]]:
    """The components that print each row which is no piece of this one. Call it before any row is changed."""
    found: dict[str, list[str]] = {}
    own = set(map(mark_of, rows.ids)) if rows.source.sharers else set()
    for other in map(rows_from, rows.source.sharers):
        for mark in {mark_of(row) for row, piece in other.by_id.items() if piece.count} - own:
            found.setdefault(mark, []).append(other.source.name)
    return found


def keep_in_deck(rows: Rows, texts: CellTexts, new: Collection[str] = ()) -> tuple[dict[tuple[str, str], str], str]:
    """The cells that keep each row which gets its first text in this component, and a note on any that is not kept."""
    if (where := rows.filter) is None:
        return {}, ""
    typed: dict[str, dict[str, str]] = {}
    for (row, column), text in texts.items():
        if text and (row in new or rows.is_blank(row)):
            typed.setdefault(row, {})[column] = text
    deck = _Deck(rows, where)
    added = {row: deck.values_for(cells) for row, cells in typed.items()}
    values = {(row, column): text for row, own in added.items() for column, text in own.items()}
    return values, deck.note([cells for row in typed if not where.takes(cells := typed[row] | added[row])])


class _Deck:
    def __init__(self, rows: Rows, where: RowFilter) -> None:
        self._rows, self._where = rows, where
        self._name, self._noun = rows.source.name, rows.source.noun
        self._others = {
            other.name: RowFilter(other, other.keys.where, rows.titles)
            for other in rows.source.sharers
            if other.keys.where
        }

    def values_for(self, cells: dict[str, str]) -> dict[str, str]:
        """It asks if the want of a value would stop this deck or send the row to another. A row's own cells may."""
        own, usual = self._where.filling(cells), self._where.filling({})
        told = (own or usual or Filling({}, [])).told
        values = {column: text for column, text in told.items() if column not in cells and self._rows.can_set(column)}
        filled, choices = cells | values, own.choices[:_MOST_CHOICES] if own else []
        if not self._where.takes(filled) and (own or not usual):
            takers = self._takers(filled)
            if takers or (choices and self._where.fails_on(filled)):
                chosen = self._ask(choices, takers)
                is_given_away = takers and not chosen and takers == self._takers(cells)
                return {} if is_given_away else values | chosen
        return values

    def note(self, strays: list[dict[str, str]]) -> str:
        if not strays:
            return ""
        subject = "This row is" if len(strays) == 1 else f"{plural(len(strays), 'row')} are"
        if takers := list(dict.fromkeys(chain.from_iterable(map(self._takers, strays)))):
            return f"{subject} not in {self._name}. Look in {format_list(takers)}."
        empty = [self._rows.titles[name] for name in self._where.columns if not all(name in each for each in strays)]
        remedy = f"Fill in {format_list(empty)}." if empty else f"It has only the rows where {self._where.text}."
        return f"{subject} not in {self._name} yet. {remedy}"

    def _takers(self, cells: Mapping[str, str]) -> list[str]:
        return [name for name, where in self._others.items() if where.takes(cells)]

    def _ask(self, choices: list[dict[str, str]], takers: list[str]) -> dict[str, str]:
        titles, others = self._rows.titles, format_list(takers) if takers else ""
        result = f"As it is, what you add would be in {others}." if others else "Which value is meant for what you add?"
        offered = {", ".join(f"{titles[name]}: {text}" for name, text in each.items()): each for each in choices}
        answer = ask(
            self._rows.source.files.answers,
            f"deck {others} {list(offered)}",
            f"{self._name} has only the rows where {self._where.text}. {result}",
            *(PromptChoice(words, words, f"It is a {self._noun} of {self._name}.") for words in offered),
            PromptChoice("other", f"Let it be in {others}" if others else "I will fill it in myself"),
        )
        return offered.get(answer, {})
