"""Keeps what a component's rows came to, for as long as nothing changes that they were made from."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cutsheet.definition.expressions import Reference
from cutsheet.definition.lookup import RowList, part_of
from cutsheet.definition.values import RuleValues, as_text
from cutsheet.definition.yamltree import Map, Scalar, Seq
from cutsheet.tables.drafts import RowYield
from cutsheet.tables.memory import Kept, RowResults
from cutsheet.tables.written import WrittenRows
from cutsheet.text.styled import StyledText


class _Earlier(NamedTuple):
    rows: RowResults[RowYield]
    reads: Mapping[Reference, object]  # how each rule that the rows read was spelled


class KeptYields:
    """`recipe` is all that goes into every row, apart from the header and the `shared` names that it reads."""

    def __init__(self, place: Kept[_Earlier], rows: WrittenRows, recipe: object, shared: Mapping[str, Any]) -> None:
        self._place, self._rows, self._shared = place, rows, shared
        self._given = spelling_of((rows.header, recipe))

    def recall(self) -> list[RowYield | None]:
        """None for each row that must be worked out. A problem names a row's line, so no row with one is recalled.
        Nor is the first, which shows what is wrong with all of them."""
        if (earlier := self._place.value) is None or not self._rows.lasting:
            return [None] * len(self._rows)
        found = [row if row and row.is_sound else None for row in earlier.rows.of(self._rows.lasting, self._given)]
        if changed := {name for name, was in earlier.reads.items() if self._now(name) != was}:
            found = [row if row and changed.isdisjoint(row.reads) else None for row in found]
        found[0] = None
        return found

    def keep(self, yields: Sequence[RowYield]) -> None:
        if self._rows.lasting:
            reads = {name: self._now(name) for name in set().union(*{row.reads for row in yields})}
            self._place.value = _Earlier(RowResults(self._given, self._rows.lasting, yields), reads)

    def _now(self, name: Reference) -> object:
        return spelling_of(part_of(self._shared, name))


def spelling_of(value: object) -> object:
    """Stricter than the value itself, for which `007` is 7 and the order of a mapping does not count. Where a piece
    of YAML stands is no part of it."""
    match value:
        case Scalar():
            return Scalar, value.text, value.plain
        case Seq():
            return spelling_of(value.items)
        case Map():
            return spelling_of(value.entries)
        case RowList():
            return RowList, value.digest
        case StyledText():
            return type(value), value.spans
        case RuleValues():
            return RuleValues, spelling_of([*value.items(), *value.twins.items()])
        case Mapping():
            return Mapping, spelling_of(list(value.items()))
        case list() | tuple():
            return type(value), *map(spelling_of, value)
    return type(value), value, as_text(value)
