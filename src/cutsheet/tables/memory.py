"""Carries work on tables from one load of a game to the next, so that an edit costs little more than its own rows.

A row that has not changed is the very same object in the next version of its sheet, and so is all that was made from
it. Results are looked up by that identity. So nothing that passes through here may be changed afterwards.
"""

from __future__ import annotations

import itertools
import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

_KEPT_LOADS = 20  # a mistake may hide a table for a while


class Kept(Generic[T]):
    """A place for one value."""

    value: T | None = None


class RowResults(NamedTuple, Generic[T]):
    """A result for each of some rows, which holds while the rest of what it came from equals `given`."""

    given: object
    rows: Sequence[object]
    results: Sequence[T]

    def of(self, rows: Sequence[object], given: object) -> list[T | None]:
        if given != self.given:
            return [None] * len(rows)
        room = min(len(rows), len(self.rows))
        start = next(differing(rows, self.rows), room)
        end = min(next(differing(reversed(rows), reversed(self.rows)), room), room - start)
        stop = len(self.rows) - end
        between = dict(zip(map(id, self.rows[start:stop]), self.results[start:stop], strict=True))
        return [*self.results[:start], *map(between.get, map(id, rows[start : len(rows) - end])), *self.results[stop:]]


class _Topic(NamedTuple):
    load: int  # the last that came to it
    places: dict[Hashable, Kept[Any]]


class TableMemory:
    """That of one load. It goes on from an `earlier` one, and holds only the latest version of each thing.

    What a place holds is only a hint: whoever uses it checks what it was made from.
    """

    def __init__(self, earlier: TableMemory | None = None) -> None:
        self._load: int = earlier._load + 1 if earlier else 0
        topics = earlier._topics.items() if earlier else ()
        self._topics: dict[Hashable, _Topic] = {n: each for n, each in topics if each.load >= self._load - _KEPT_LOADS}
        self.begin(None)

    def begin(self, topic: Hashable) -> None:
        """What follows is about this component, so it finds its places again whatever becomes of the others."""
        self._places, self._asked = self._places_of(topic), Counter[Hashable]()

    def place(self, name: Hashable) -> Kept[Any]:
        """The one that the last load got at the same point."""
        self._asked[name] += 1
        return self._places.setdefault((name, self._asked[name]), Kept())

    def file(self, path: Path) -> Kept[Any]:
        """The place of what all components share."""
        return self._places_of(path).setdefault(path, Kept())

    def each(self, work: Callable[..., T], rows: Iterable[Any], *given: object) -> list[T]:
        """`work(row, *given)` for each row, in a list that must not be changed. It must depend on nothing else."""
        rows, place = list(rows), self.place(work)
        results: list[Any] = place.value.of(rows, given) if place.value else [None] * len(rows)
        for index in unknown(results):
            results[index] = work(rows[index], *given)
        place.value = RowResults(given, rows, results)
        return results

    def _places_of(self, topic: Hashable) -> dict[Hashable, Kept[Any]]:
        places = self._topics[topic].places if topic in self._topics else {}
        self._topics[topic] = _Topic(self._load, places)
        return places


def differing(some: Iterable[object], others: Iterable[object]) -> Iterator[int]:
    """Where they do not hold the very same object."""
    return itertools.compress(itertools.count(), map(operator.is_not, some, others))


def unknown(results: Sequence[object]) -> list[int]:
    """Where they are None."""
    return [index for index, result in enumerate(results) if result is None]
