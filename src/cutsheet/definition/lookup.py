"""A table as expressions see it: a list of rows, in which a row is also found by its id."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import Problem, did_you_mean, format_list, quoted
from cutsheet.core.grouping import group_by
from cutsheet.definition.former_names import RenamedId
from cutsheet.definition.languages import without_twins
from cutsheet.definition.originals import as_named
from cutsheet.definition.values import Borrowed, as_shown, as_text
from cutsheet.text.styled import StyledText

TABLES = "tables"
ANY_ROW = "[]"  # in a reference to a table, an id that is worked out

_WHOLE = re.compile(r"-?[0-9]{1,15}")
_IDS_SHOWN = 8


class ListedRow(Borrowed, dict[str, Any]):
    """A row's cells, and its `id`."""

    has_own_id = True  # else it is named for its content
    place: object = None  # where it is written, which a face's messages may tell
    unshown: frozenset[str] = frozenset()  # the keys that print only where a template names them

    @property
    def shown(self) -> list[Any]:
        """Its cells, where all of the row is printed at once."""
        return [cell for name, cell in without_twins(self).items() if name not in self.unshown]


class RowList(Borrowed, list[ListedRow]):
    """It is never changed. A number picks a row by its place, from 0, unless the `id` column holds numbers."""

    def __init__(self, name: str, rows: Iterable[ListedRow]) -> None:
        super().__init__(rows)
        self.name = name

    def __contains__(self, item: object) -> bool:
        return super().__contains__(item) if isinstance(item, Mapping) else self.find(item) is not None

    def with_rows(self, rows: Iterable[ListedRow]) -> "RowList":
        return RowList(self.name, rows)

    def find(self, key: object) -> ListedRow | None:
        """The row with this id. Capitals, spaces and hyphens count only where they tell two rows apart."""
        text = id_text(key).strip()
        if (row := self._by_id.get(text)) is not None and row.has_own_id:
            return row
        alike = self._by_spelling.get(folded_id(text), [])
        return row if not alike else alike[0] if len(alike) == 1 else None

    def pick(self, key: object) -> ListedRow | None:
        """What `[key]` gives."""
        if isinstance(key, int) and not self.is_numbered:
            return self[key] if -len(self) <= key < len(self) else None
        return self.find(key)

    def lacks(self, key: object) -> Problem:
        """Why `find` gives nothing."""
        text, table = id_text(key).strip(), f"the table {quoted(self.name)}"
        if len(alike := self._by_spelling.get(folded_id(text), [])) > 1:
            return Problem(f"{quoted(text)} fits {len(alike)} rows of {table}", remedy="give each an `id` of its own")
        ids = [*map(quoted, list(self._by_id)[:_IDS_SHOWN]), *["more"] * (len(self) > _IDS_SHOWN)]
        hint = did_you_mean(text, self._by_id) or (f"its ids are {format_list(ids)}" if ids else "it has no rows yet")
        return Problem(f"{table} has no row {quoted(text)}", remedy=hint)

    def lookalikes(self) -> list[list[ListedRow]]:
        """Rows whose ids differ only as a slip of typing would. Single letters may, as in the key to a map."""
        return [
            rows
            for id_, rows in self._by_spelling.items()
            if len(rows) > 1 and len(id_) > 1 and all(row.has_own_id for row in rows)
        ]

    @cached_property
    def is_numbered(self) -> bool:
        return any(row.has_own_id and _WHOLE.fullmatch(as_text(row["id"])) for row in self)

    @cached_property
    def digest(self) -> bytes:
        """The same for two tables only if nothing could tell them apart. It is never stored."""
        rows = [(row.place, row.has_own_id, sorted(row.unshown), _spelling(row)) for row in self]
        return hashlib.sha256(ascii((self.name, rows)).encode()).digest()

    @cached_property
    def _by_id(self) -> dict[str, ListedRow]:
        return {as_text(row["id"]): row for row in self}

    @cached_property
    def _by_spelling(self) -> dict[str, list[ListedRow]]:
        """An id that was made from a name may be cut short or numbered, so such a row goes by the name itself."""

        def called(row: ListedRow) -> str:
            name = "" if row.has_own_id else as_text(as_named(row.get("name")))
            return folded_id(name or as_text(row["id"]))

        return group_by(self, called)


class GameTables(dict[str, RowList]):
    """`tables`."""


class RowFinder(NamedTuple):
    """Stands in for a table that an expression only picks rows from, and notes which."""

    table: RowList
    keys: set[str]


def id_text(key: object) -> str:
    """The id that a value stands for, in any language."""
    return as_text(key if isinstance(key, RenamedId) else as_named(key))


def part_at(value: Any, key: str) -> Any:
    """What one key of a reference picks from a value. None if it picks nothing, or may mean a row's place."""
    if isinstance(value, RowList):
        return value.find(key) if value.is_numbered or not _WHOLE.fullmatch(key) else None
    return value.get(key) if isinstance(value, dict) else None


def part_of(value: Any, path: Iterable[str]) -> Any:
    """The value under as many of the keys as it has."""
    for key in path:
        if (part := part_at(value, key)) is None:
            break
        value = part
    return value


def folded_id(text: str) -> str:
    """Without its capitals, and with a hyphen for a space."""
    if _WHOLE.fullmatch(text):
        return str(int(text))  # a spreadsheet makes 7 of 007
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFC", text.strip().casefold()))


def _spelling(value: Any) -> object:
    if isinstance(value, dict):
        return [(key, _spelling(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return list(map(_spelling, value))
    shown = as_shown(value)
    return type(value).__name__, shown.spans if isinstance(shown, StyledText) else str(value), as_named(value)
