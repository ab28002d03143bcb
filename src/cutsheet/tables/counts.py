"""Which column holds the number of copies of each row."""

import re
from collections.abc import Mapping, Sequence, Set
from typing import Any

from cutsheet.core.diagnostics import Pos, Problem, error, quoted, suggest
from cutsheet.definition.values import as_text, column_name, near_misses
from cutsheet.tables.data import COUNT_COLUMNS, DataKeys
from cutsheet.tables.guesses import Doubt, KeyLocation

Rows = Sequence[Mapping[str, Any]]

_COUNTING = """count counts cnt qty qnty quant quantity quantities copies copy amount amt many duplicates dupes repeat
    repeats multiples frequency freq anzahl menge stück kopien exemplare quantité quantite qté qte exemplaires cantidad
    copias cópias quantidade qtd quantità quantita copie aantal antal ilość liczba määrä количество 数量 枚数"""
_COUNTING_WORDS = frozenset(_COUNTING.split())
_NUMBERING_WORDS = frozenset(
    {"#", "×", "num", "number", "no", "nr", "nb", "n", "x", "nombre", "número", "numero", "total"}
)
_THINGS = frozenset({"cards", "tiles", "tokens", "pieces", "deck", "print", "prints", "karten", "cartes", "cartas"})
_FILLING = "card tile token piece of in per to the each how box set game needed printed de di d der im en"
_FILLERS = frozenset(_FILLING.split())
_COPIES = re.compile(r"[x×]? ?0*(\d{1,3})(?:[.,]0+)? ?[x×]?", re.IGNORECASE)


def count_column(rows: Rows, data: DataKeys, settings: KeyLocation, pos: Pos) -> str:
    """The column that `count-column` names, else one with a usual name. It is empty if there is none."""
    columns = rows[0].keys()
    if data.count_column is not None:
        if (name := column_name(data.count_column)) in columns or name in ("none", ""):
            return name if name in columns else ""
        message = f"there is no column {quoted(data.count_column)}"
        raise error(message, data.pos("count-column"), suggest(name, columns, "columns"))
    names = [name for name in COUNT_COLUMNS if name in columns]
    if len(names) > 1 and names[0] != "count":
        remedy = f"call the one that holds the copies `count`, or {settings.give('data.count-column', names[0])}"
        raise error(f"both {quoted(names[0])} and {quoted(names[1])} could be the copies", pos, remedy)
    return names[0] if names else ""


def count_doubts(rows: Rows, column: str, settings: KeyLocation, pos: Pos) -> list[Doubt]:
    """One for each other column that may hold the copies of the rows that have none in `column`."""
    uncounted, messages = [row for row in rows if row.get(column, "") == ""], {}
    if uncounted:
        which = f"each row with no {quoted(column)}" if column else "each row"
        for name in rows[0]:
            numbers = _numbers(uncounted, name) if _names_copies(name, rows[0].keys()) else []
            if sum(numbers) != len(numbers) and not _is_serial(name, numbers) and not _is_money(name, numbers):
                total = f"{sum(numbers):,} in all"
                messages[name] = f"{which} is printed once, but {quoted(name)} may hold its copies ({total})"
    elif column:
        for name in COUNT_COLUMNS:
            if name in rows[0] and name != column and _numbers(rows, name) not in ([], _numbers(rows, column)):
                messages[name] = f"{quoted(column)} is taken for the copies, but {quoted(name)} may hold them"
    doubts = []
    for name, message in messages.items():
        remedy = f"if it does, {settings.give('data.count-column', name)}; if not, give `{column or 'none'}` instead"
        doubts.append(Doubt(Problem(message, pos, remedy, severity="warning"), frozenset({name})))
    return doubts


def _names_copies(name: str, columns: Set[str]) -> bool:
    """`card_count` and `no_of_cards` do. `coin_count` counts something else, and `card_no` is a serial number."""
    if name in _NUMBERING_WORDS:
        return columns.isdisjoint({"y", "suit", "color", "colour"})  # beside which it is a place or a rank
    words = re.sub(r"^(num|n|card|deck|print)(?=count|cards|copies|qty)", r"\1_", name).split("_")
    rest = {word for word in words if not re.fullmatch(r"\d+p?", word)} - _FILLERS - _NUMBERING_WORDS
    misspelt = bool(near_misses((name,), COUNT_COLUMNS)) and name not in ("mount", "court", "county", "quality")
    return misspelt or (bool(rest) and rest <= _COUNTING_WORDS | _THINGS and name != "deck")


def _numbers(rows: Rows, name: str) -> list[int]:
    """Those in a column, if most of its cells read as numbers of copies."""
    cells = [as_text(row[name]).strip() or "1" for row in rows]
    numbers = [int(match[1]) for match in map(_COPIES.fullmatch, cells) if match]
    return numbers if 2 * len(numbers) > len(cells) else []


def _is_money(name: str, numbers: list[int]) -> bool:
    return name in ("amount", "amt") and max(numbers) >= 50 and not any(number % 5 for number in numbers)


def _is_serial(name: str, numbers: list[int]) -> bool:
    """Whether a column such as `#` gives each row a number of its own. Of two rows, that is hard to tell."""
    distinct = len(set(numbers)) == len(numbers)
    return name in _NUMBERING_WORDS and distinct and (len(numbers) > 3 or sorted(numbers) == [1, 2, 3][: len(numbers)])
