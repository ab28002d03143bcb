"""Which column holds the number of copies of each row."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from cutsheet.core.diagnostics import GameError, Problem, format_list, quoted, suggest
from cutsheet.core.questions import answer, unmatched
from cutsheet.definition.former_names import column_called, columns_called
from cutsheet.definition.naming import near_misses
from cutsheet.definition.values import as_text
from cutsheet.tables.data import COUNT_COLUMNS
from cutsheet.tables.doubts import Asker, Doubt

Rows = Sequence[Mapping[str, Any]]

_COPIES_WORD = re.compile(
    r"counts?|qn?ty|quantit\w+|c[oó]pi[ae]s?|anzahl|stück(zahl)?|kopien|exempla\w+|ejemplares|qt[éed]|cantidad|quantidade"
    r"|aantal|antal|ilość|količina|määrä|количество|数量|枚数"
)
_HINT = re.compile(
    r"cnt|quant|copy|amount|amt|many|dup(e|licate)s?|repe[at]\w*|multiples?|freq\w*|iterations|instances|occurrences"
    r"|times|menge|liczba|cards|tiles|tokens|pieces|deck|prints?|karten|cart[ae]s"
)
_NUMBERING = re.compile(r"[#×nx]|num|number|n[orb]|nombre|n[úu]mero|total")
_FILLER = re.compile(
    r"card|tile|token|piece|of|in|per|to|the|each|how|box|set|game|needed|printed|d[ei]?|der|im|en|\d+p?"
)
_COPIES = re.compile(r"[x×]? ?0*(\d{1,3})(?:[.,]0+)? ?[x×]?", re.IGNORECASE)


def count_column(rows: Rows, columns: Collection[str], asker: Asker) -> tuple[str, Doubt | None]:
    """The one of `columns` that `count-column` names, or that has no rival. It is empty if there is none."""
    if (given := asker.data.count_column) is not None:
        if (name := column_called(given, rows[0])) in rows[0] or name in ("none", ""):
            return name if name in rows[0] else "", None
        hint = suggest(name, rows[0], "columns")
        problem = Problem(f"there is no column {quoted(given)}", asker.data.pos("count-column"), hint)
        raise GameError(unmatched(problem, asker.component, "count-column"))
    usual = next((name for name in COUNT_COLUMNS if name in columns), "")
    used = columns_called(asker.uses.columns, rows[0])
    open_to_doubt = [name for name in columns if name != usual and name not in used]
    rivals = [name for name in open_to_doubt if _is_rival(rows, name, usual)]
    if not rivals:
        return usual, None
    is_full = all(_COPIES.fullmatch(as_text(row[rivals[0]])) for row in rows)
    if not (usual or rivals[1:]) and is_full and any(map(_COPIES_WORD.fullmatch, _words(rivals[0]))):
        return rivals[0], None
    return "", _doubt(rows, list(filter(None, (usual, *rivals)))[:3], asker)


def _doubt(rows: Rows, names: list[str], asker: Asker) -> Doubt:
    first, titles = names[0], [quoted(asker.title(name)) for name in names]
    ways = {f"{title} holds the copies": {"data.count-column": name} for title, name in zip(titles, names, strict=True)}
    if not names[1:] and first.isidentifier() and not asker.data.where and any(row[first] == "" for row in rows):
        ((words, keys),) = ways.items()
        ways = {
            f"{words}, and an empty cell is one copy": keys,
            f"{words}, and a row with none is no piece": keys | {"data.where": f"{first} != ''"},
        }
    ways["Print each row once"] = {"data.count-column": "none"}
    answers = [answer(words, asker.component, keys) for words, keys in ways.items()]
    ask = f"Are the copies in {format_list(titles, 'or')}?"
    return Doubt("it is not plain how many of each piece to print", ask, asker.pos, answers)


def names_copies(name: str) -> bool:
    """`card_count` and `no_of_cards` may. `coin_count` counts something else, and `card_no` is a serial number."""
    rest = [word for word in _words(name) if not (_FILLER.fullmatch(word) or _NUMBERING.fullmatch(word))]
    misspelt = bool(near_misses((name,), COUNT_COLUMNS)) and name not in ("cout", "mount", "court", "county", "quality")
    counts = bool(rest) and all(_COPIES_WORD.fullmatch(word) or _HINT.fullmatch(word) for word in rest)
    return misspelt or (counts and name != "deck")


def _words(name: str) -> list[str]:
    return re.sub(r"^(num|n|card|deck|print|karten)(?=count|cards|copies|qty|anzahl)", r"\1_", name).split("_")


def _is_rival(rows: Rows, name: str, usual: str) -> bool:
    """Whether the column could hold copies, and other ones than the column with a `usual` name gives."""
    numbering = bool(_NUMBERING.fullmatch(name))
    if not (rows[0].keys().isdisjoint({"y", "suit", "color", "colour"}) if numbering else names_copies(name)):
        return False  # beside those, a number is a place or a rank
    if usual and name.removesuffix("_2") in COUNT_COLUMNS:
        return any(row[name] != "" for row in rows) and _numbers(rows, name) not in ([], _numbers(rows, usual))
    numbers = _numbers([row for row in rows if row.get(usual, "") == ""], name)
    if sum(numbers) == len(numbers):
        return False
    is_money = name in ("amount", "amt") and max(numbers) >= 50 and not any(number % 5 for number in numbers)
    is_serial = len(set(numbers)) == len(numbers) and (len(numbers) > 3 or max(numbers) == len(numbers))
    return not is_money and not (numbering and is_serial)


def _numbers(rows: Rows, name: str) -> list[int]:
    """Those in a column, if most of its cells read as numbers of copies."""
    cells = [as_text(row[name]).strip() or "1" for row in rows]
    numbers = [int(match[1]) for match in map(_COPIES.fullmatch, cells) if match]
    return numbers if 2 * len(numbers) > len(cells) else []
