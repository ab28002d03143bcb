"""A mark is the identity of a row or a node. The editor's own changes carry marks along. After another program's save
they are found again by content, and a thing that may be another gets a new mark."""

import secrets
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.differences import common_ends
from cutsheet.core.grouping import group_by


def new_mark() -> str:
    return secrets.token_hex(6)


class Traits(NamedTuple):
    """What a thing can be known by."""

    content: Hashable  # all of it, and where it stands
    names: tuple[Hashable, ...]  # each is enough if nothing else has it; None is no name
    parts: frozenset[Hashable]  # most of these are enough if it stands between the same neighbours


def carried_over(marks: Sequence[str], old: Sequence[Traits], new: Sequence[Traits]) -> list[str]:
    """A mark for each of the `new` things. `marks` are those of the `old`."""
    found = dict(_unchanged(old, new))  # the place in `old` of each in `new`
    for rank in range(len(new[0].names) if new else 0):
        found |= dict(_by_name(old, new, found, rank))
    found |= dict(_in_the_same_gap(old, new, found))
    return [marks[found[index]] if index in found else new_mark() for index in range(len(new))]


def _unchanged(old: Sequence[Traits], new: Sequence[Traits]) -> Iterator[tuple[int, int]]:
    """The two ends come first, so that twins are told apart by their neighbours."""
    before, after = [thing.content for thing in old], [thing.content for thing in new]
    start, end = common_ends(before, after)
    yield from ((index, index) for index in range(start))
    yield from ((len(new) - back, len(old) - back) for back in range(1, end + 1))
    waiting = group_by(reversed(range(start, len(old) - end)), before.__getitem__)
    for index in range(start, len(new) - end):
        if twins := waiting.get(after[index]):
            yield index, twins.pop()


def _by_name(old: Sequence[Traits], new: Sequence[Traits], found: dict[int, int], rank: int) -> list[tuple[int, int]]:
    def sole_names(things: Sequence[Traits], taken: set[int]) -> dict[Hashable, int]:
        names = {index: thing.names[rank] for index, thing in enumerate(things) if index not in taken}
        uses = Counter(names.values())
        return {name: index for index, name in names.items() if name is not None and uses[name] == 1}

    before = sole_names(old, set(found.values()))
    return [(index, before[name]) for name, index in sole_names(new, set(found)).items() if name in before]


def _in_the_same_gap(old: Sequence[Traits], new: Sequence[Traits], found: dict[int, int]) -> Iterator[tuple[int, int]]:
    taken, last_new, last_old = set(found.values()), -1, -1
    for next_new, next_old in [*sorted(found.items()), (len(new), len(old))]:
        if next_new - last_new == next_old - last_old:
            for index, was in zip(range(last_new + 1, next_new), range(last_old + 1, next_old), strict=True):
                before, after = old[was].parts, new[index].parts
                if was not in taken and 2 * len(before & after) > max(len(before), len(after)):
                    yield index, was
        last_new, last_old = next_new, next_old
