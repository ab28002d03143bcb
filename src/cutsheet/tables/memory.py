"""Carries work on tables from one load of a game to the next, so that an edit costs little more than its own rows.

A row that has not changed is the very same object in the next version of its sheet, and so is all that was made from
it. Results are looked up by that identity. So nothing that passes through here may be changed afterwards.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_KEPT_LOADS = 20  # a mistake may hide a table for a while


class Kept(Generic[T]):
    """A place for one value."""

    value: T | None = None
    load = 0  # the last that asked for it


class RowResults(Generic[T]):
    """A result for each of some rows, which holds while the rest of what it came from equals `given`."""

    def __init__(self, given: object, rows: Sequence[object], results: Sequence[T]) -> None:
        self._given, self._rows = given, rows  # the rows live on, so their ids are not reused
        self._by_id = dict(zip(map(id, rows), results, strict=True))

    def of(self, rows: Iterable[object], given: object) -> list[T | None]:
        return list(map((self._by_id if given == self._given else {}).get, map(id, rows)))


class TableMemory:
    """That of one load. It goes on from an `earlier` one, and holds only the latest version of each thing."""

    def __init__(self, earlier: TableMemory | None = None) -> None:
        self._load: int = earlier._load + 1 if earlier else 0
        kept = list(earlier._kept.items()) if earlier else []
        self._kept: dict[Hashable, Kept[Any]] = {
            name: place for name, place in kept if place.load >= self._load - _KEPT_LOADS
        }
        self._asked = Counter[Hashable]()
        self._topic = ""

    def begin(self, topic: str) -> None:
        """What follows is about this component, so it finds its places again whatever becomes of the others."""
        self._topic = topic

    def place(self, name: Hashable) -> Kept[Any]:
        """The one that the last load got at the same point. Its value is only a hint: check what it was made from."""
        self._asked[self._topic, name] += 1
        place = self._kept.setdefault((self._topic, name, self._asked[self._topic, name]), Kept())
        place.load = self._load
        return place

    def each(self, work: Callable[..., T], rows: Iterable[Any], *given: object) -> list[T]:
        """`work(row, *given)` for each row. It must depend on nothing else, and never give None."""
        rows, place = list(rows), self.place(work)
        results: list[Any] = place.value.of(rows, given) if place.value else [None] * len(rows)
        for index in unknown(results):
            results[index] = work(rows[index], *given)
        place.value = RowResults(given, rows, results)
        return results


def unknown(results: Sequence[object]) -> list[int]:
    """Where they are None."""
    return list(itertools.compress(itertools.count(), [result is None for result in results]))
