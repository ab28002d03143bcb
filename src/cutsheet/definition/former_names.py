"""The names that Cutsheet 0.2 made, which had a gap for each vowel sign or other mark. Users' games have them still."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

from cutsheet.definition.naming import column_name
from cutsheet.definition.values import Translated


class RenamedId(Translated):
    """An id whose `original` is its former one, which it equals, and by which its picture may be called."""

    has_translation = False


def former_slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text[:200].casefold()).strip("-")[:40].rstrip("-")


def numbered_apart(names: Sequence[str]) -> list[str]:
    """Of components: one that an earlier one has gets its place for a number."""
    return [f"{name}-{index + 1}" if name in names[:index] else name for index, name in enumerate(names)]


def column_called(name: str, columns: Collection[str]) -> str:
    """The column that a game means by this name. If there is none, it is what such a column would be called."""
    own = column_name(name)
    return own if own in columns or own.isascii() else _by_former_name(tuple(columns)).get(own, own)


def columns_called(names: Iterable[str], columns: Collection[str]) -> set[str]:
    return {column_called(name, columns) for name in names}


def with_former_names(row: Any, paths: Iterable[Sequence[str]]) -> Any:
    """A row in which each of these paths finds its column, by whichever name."""
    if not isinstance(row, dict) or not (
        lacking := [p[0] for p in paths if p and not p[0].isascii() and p[0] not in row]
    ):
        return row
    return row | {name: row[column] for name in lacking if (column := column_called(name, row)) in row}


@lru_cache(maxsize=64)
def _by_former_name(columns: tuple[str, ...]) -> dict[str, str]:
    """A spreadsheet's second column of one name was given a number."""
    found, uses = {}, Counter[str]()
    for column in columns:
        uses[name := re.sub(r"[\W_]+", "_", str(column)).strip("_")] += 1
        found[name if uses[name] == 1 else f"{name}_{uses[name]}"] = column
    return found
