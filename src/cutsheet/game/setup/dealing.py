"""Shares out a component's copies among the entries that name it."""

import random
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, error, quoted, suggest
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.definition.expressions import evaluate, references
from cutsheet.definition.types import TRUTH
from cutsheet.game.kinds.kind import Component
from cutsheet.game.setup.entries import SetupEntry

_ALL = "", None, "[]"  # the choice of an entry that names no design, and has no `where`


class Share(NamedTuple):
    """The copies that an entry gets, the top one first."""

    copies: tuple[Piece, ...]
    shuffle: bool
    pool: str = ""  # if chance chose them: a name that is common to all the shares dealt from the same copies
    among: tuple[Piece, ...] = ()  # those copies, in the order of their rows


def in_serving_order(entries: Sequence[SetupEntry]) -> list[SetupEntry]:
    """The narrower an entry's choice, the sooner it is served, wherever it stands in the list."""
    return sorted(entries, key=lambda entry: (not entry.design, entry.where is None, entry.keys.count is None))


class Supply:
    """The copies of one component. Its shuffles are seeded by its name, so no other component bears on them."""

    def __init__(self, component: Component, pieces: Sequence[Piece]) -> None:
        self.component = component
        self._copies = [piece for piece in pieces for _ in range(piece.count)]
        self._taken = [False] * len(self._copies)
        self._rows = {row.id: row for row in component.rows}
        firsts: dict[object, str] = {}  # numbered copies are rows of their own, with their design's number
        self._designs = {
            row.id: firsts.setdefault(row.numbers["number"], row.id) for row in component.rows if "copy" in row.numbers
        }
        everything = range(len(self._copies))
        self._named = group_by(everything, lambda index: self._copies[index].id)
        self._named |= group_by(everything, lambda index: self.design_of(self._copies[index]))
        self._choices: dict[Hashable, tuple[int, Sequence[int]]] = {}
        self._pools: dict[int, tuple[Piece, ...]] = {}
        self._orders: dict[Hashable, deque[int]] = {}

    def design_of(self, piece: Piece) -> str:
        return self._designs.get(piece.id, piece.id)

    @contextmanager
    def dealing(self, entry: SetupEntry) -> Iterator[Share]:
        """An entry's share. If it is short, or the block fails, its copies are left over."""
        number, choice = self._choice(entry)
        shuffle, count = entry.keys.shuffle, entry.keys.count
        if shuffle is None:
            shuffle = not entry.design and self._is_deck(choice)
        if (number, shuffle) not in self._orders:
            self._orders[number, shuffle] = deque(self._shuffled(choice) if shuffle else choice)
        order = self._orders[number, shuffle]
        while order and self._taken[order[0]]:
            order.popleft()
        drawn = list(islice((index for index in order if not self._taken[index]), count))
        if len(drawn) < (count or 1):
            raise _overdrawn(entry, len(choice), len(drawn))
        if shuffle and number not in self._pools:
            self._pools[number] = tuple(self._copies[index] for index in choice if not self._taken[index])
        copies = tuple(self._copies[index] for index in drawn)
        yield self._pooled(copies, number) if shuffle else Share(copies, False)
        for index in drawn:
            self._taken[index] = True

    def rest(self) -> Share:
        """What no entry took."""
        left = [index for index, taken in enumerate(self._taken) if not taken]
        shuffle = self._is_deck(left)
        copies = tuple(self._copies[index] for index in (self._shuffled(left) if shuffle else left))
        whole = self._choices.get(_ALL)
        return (
            self._pooled(copies, whole[0]) if shuffle and whole and whole[0] in self._pools else Share(copies, shuffle)
        )

    def _pooled(self, copies: tuple[Piece, ...], number: int) -> Share:
        return Share(copies, True, f"{self.component.name}/{number}", self._pools[number])

    def _is_deck(self, choice: Sequence[int]) -> bool:
        return self.component.kind.held_in_hand and len(choice) > 1

    def _shuffled(self, indices: Sequence[int]) -> list[int]:
        chance = random.Random(self.component.name)  # only `random` is sure to stay the same between Pythons
        return sorted(indices, key=lambda _: chance.random())

    def _choice(self, entry: SetupEntry) -> tuple[int, Sequence[int]]:
        """The copies that it may take, and a number that entries with the same choice share."""
        if entry.design and entry.design not in self._named:
            is_unprinted = entry.design in self._rows and not self.component.kind.rolls
            remedy = "its count is 0: raise that" if is_unprinted else suggest(entry.design, self._named, "ids")
            raise error(f"there is no piece {quoted(entry.keys.piece)}", entry.keys.pos("piece"), remedy)
        read = sorted({name for name, *_ in references(entry.where)} & entry.scope.local.keys())
        asked = entry.design, entry.where, repr([entry.scope.local[name] for name in read])
        if entry.where is not None and not isinstance(entry.where, Hashable):
            raise error("`where` is one condition", entry.keys.pos("where"), "write it like where: level == 1")
        if asked not in self._choices:
            choice = self._named[entry.design] if entry.design else range(len(self._copies))
            self._choices[asked] = len(self._choices), choice if entry.where is None else self._passing(entry, choice)
        return self._choices[asked]

    def _passing(self, entry: SetupEntry, choice: Sequence[int]) -> list[int]:
        if self.component.kind.rolls:
            raise error("a die's rows are its faces, so `where` cannot choose among dice", remedy="remove `where`")
        passed = []
        for name, indices in group_by(choice, lambda index: self._copies[index].id).items():
            cells = {"id": name, **self.component.given, **self._rows[name].cells}
            try:
                entry.scope.trace.spend(1 + len(indices) / 100)
                if TRUTH.parse(evaluate(entry.where, replace(entry.scope, row=cells, facts={"row": cells}))):
                    passed += indices
            except GameError as failure:
                raise type(failure)(*failure.at(entry.keys.pos("where"))) from None
        return passed


def _overdrawn(entry: SetupEntry, total: int, left: int) -> GameError:
    name, count = quoted(entry.keys.piece), entry.keys.count
    if not total and entry.where is not None:
        return error(f"no piece of {name} passes `where`", entry.keys.pos("where"), "change the condition")
    if count is None and total:
        return error(f"other entries take every copy of {name}", remedy="give each a `count`, or remove this one")
    others = ", and the set-up needs more" if left < total else f", and this takes {count or 'some'}"
    which = " that pass `where`" if entry.where is not None else ""
    message = f"{name} has {total:,} {'copy' if total == 1 else 'copies'}{which}{others}"
    return error(message, entry.keys.pos("count"), "place fewer, or give the component more copies")
