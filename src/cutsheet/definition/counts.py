"""Which column holds the number of copies of each row."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from cutsheet.definition.data import COUNT_COLUMNS, DataKeys
from cutsheet.definition.guesses import Doubt, Settings
from cutsheet.definition.values import as_text, column_name, slips
from cutsheet.diagnostics import Pos, Problem, error, quoted, suggest

Rows = Sequence[Mapping[str, Any]]

_COUNTING = """count counts cnt qty qnty quant quantity quantities copies copy amount amt many duplicates dupes repeat
    repeats multiples frequency freq anzahl menge stück kopien exemplare quantité quantite qté qte exemplaires cantidad
    copias cópias quantidade qtd quantità quantita copie aantal antal ilość liczba määrä количество 数量 枚数"""
_COUNTING_WORDS = frozenset(_COUNTING.split())
_NUMBERING_WORDS = frozenset({"num", "number", "no", "nr", "nb", "n", "x", "nombre", "número", "numero", "total"})
_THINGS = frozenset({"cards", "tiles", "tokens", "pieces", "deck", "print", "prints", "karten", "cartes", "cartas"})
_FILLING = "card tile token piece of in per to the each how box set game needed printed de di d der im en"
_FILLERS = frozenset(_FILLING.split())
_COPIES = re.compile(r"[x×]? ?0*(\d{1,3})(?:[.,]0+)? ?[x×]?", re.IGNORECASE)


def count_column(rows: Rows, data: DataKeys, settings: Settings, pos: Pos) -> str:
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


def count_doubts(rows: Rows, settings: Settings, pos: Pos) -> list[Doubt]:
    """For rows that have no count column: one for each column that may have been meant as that."""
    doubts = []
    for name in rows[0]:
        if _names_copies(name) and (total := _total(rows, name)) not in (None, len(rows)):
            message = f"each row is printed once, but the column {quoted(name)} may hold its copies ({total:,} in all)"
            remedy = f"if it does, {settings.give('data.count-column', name)}; if not, give `none` as its value"
            doubts.append(Doubt(Problem(message, pos, remedy, severity="warning"), frozenset({name})))
    return doubts


def _names_copies(name: str) -> bool:
    """`card_count` and `no_of_cards` do. `coin_count` counts something else, and `card_no` is a serial number."""
    words = set(re.sub(r"^(num|n|card|deck|print)(?=count|cards|copies|qty)", r"\1_", name).split("_"))
    if name in ("#", "×", "x", "n", "num", "nb") or (slips((name,), COUNT_COLUMNS) and name not in ("mount", "court")):
        return True
    rest = words - _FILLERS - _NUMBERING_WORDS
    return bool(rest) and rest <= _COUNTING_WORDS | _THINGS and name != "deck"


def _total(rows: Rows, name: str) -> int | None:
    """None unless the column holds numbers of copies, which do not merely number the rows."""
    cells = [as_text(row[name]).strip() or "1" for row in rows]
    numbers = [int(match[1]) for match in map(_COPIES.fullmatch, cells) if match]
    serial = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return None if len(numbers) < len(cells) or (serial and len(name) <= 3 and name.isascii()) else sum(numbers)
