"""Shares out a component's copies among the entries that name it."""

import math
import random
from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, error, quoted, suggest
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.definition.naming import slug
from cutsheet.game.counting.census import Census, design_ids, take_census
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout
from cutsheet.game.markings import MarkingFinder
from cutsheet.game.setup.entries import SetupEntry
from cutsheet.tables.named import id_called

_ALL = "", "", "[]"  # the choice of an entry that names no design, and has no `where`


class Deal(NamedTuple):
    """A step in dealing anew: the copies of these `pieces` that lie in any of these `pools` swap places at random."""

    pieces: tuple[Piece, ...]
    pools: tuple[str, ...]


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

    def __init__(self, layout: GameLayout, component: Component, entries: Sequence[SetupEntry]) -> None:
        self._layout, self.component = layout, component
        self._copies = [piece for piece in layout.pieces(component) for _ in range(piece.count)]
        self._taken = [False] * len(self._copies)
        self._rows = {row.id: row for row in component.rows}
        self._designs = design_ids(component)
        self._censuses: dict[bool, Census] = {}  # by whether it has what the rows print
        everything = range(len(self._copies))
        self._named = group_by(everything, lambda index: self._copies[index].id)
        self._named |= group_by(everything, lambda index: self.design_of(self._copies[index]))
        self._choices: dict[Hashable, tuple[int, Sequence[int]]] = {_ALL: (0, everything)}
        self._open_to: dict[int, dict[Piece, None]] = {}  # the pieces that each pool may hold
        self._by_chance: set[Piece] = set()  # those that a shuffle has chosen among
        self._swept: set[int] = set()  # the copies that entries with no `count` have taken
        self._pools: dict[int, tuple[Piece, ...]] = {}
        self._orders: dict[Hashable, deque[int]] = {}
        self._owed = Counter[Hashable]()  # for each choice, the copies that its entries still wait for
        for entry in entries:
            self._owed[_asked(entry)] += entry.keys.count or 0

    def design_of(self, piece: Piece) -> str:
        return self._designs.get(piece.id, piece.id)

    @contextmanager
    def dealing(self, entry: SetupEntry) -> Iterator[Share]:
        """An entry's share. If it is short, or the block fails, its copies are left over."""
        number, choice = self._choice(entry)
        shuffle, count = entry.keys.shuffle, entry.keys.count
        if shuffle is None:
            shuffle = self._is_usually_shuffled(entry, choice)
        if (number, shuffle) not in self._orders:
            self._orders[number, shuffle] = deque(self._shuffled(choice) if shuffle else choice)
        order = self._orders[number, shuffle]
        while order and self._taken[order[0]]:
            order.popleft()
        drawn = list(islice((index for index in order if not self._taken[index]), count))
        if count is None and drawn:
            if len(drawn) < entry.sharers:
                message = f"{quoted(entry.keys.piece)} has too few copies for each hand to get one"
                raise error(message, entry.keys.pos("hand"), "give it more copies, or name one `hand`")
            del drawn[math.ceil(len(drawn) / entry.sharers) :]
        if len(drawn) < (count or 1):
            needed = len(choice) - len(drawn) + self._owed[_asked(entry)]
            raise _overdrawn(entry, len(choice), needed, len(self._swept.intersection(choice)))
        copies = tuple(self._copies[index] for index in drawn)
        yield self._pooled(copies, number, choice) if shuffle else Share(copies, False)
        for index in drawn:
            self._taken[index] = True
        self._owed[_asked(entry)] -= count or 0
        self._swept.update(drawn if count is None and entry.where is not None else ())

    def rest(self) -> list[Share]:
        """What no entry took. What a shuffle has left is shuffled too, or it would tell what was dealt."""
        left = [index for index, taken in enumerate(self._taken) if not taken]
        is_deck = self._is_deck(left)
        sorts = group_by(left, lambda index: is_deck or self._copies[index] in self._by_chance)
        plain = Share(tuple(self._copies[index] for index in sorts.get(False, ())), False)
        mixed = tuple(self._copies[index] for index in self._shuffled(sorts.get(True, ())))
        return [*([self._pooled(mixed, *self._choices[_ALL])] if mixed else []), *([plain] if plain.copies else [])]

    def deals(self) -> Iterator[Deal]:
        """The narrowest first, each pool swaps with those that may hold all that it may. The rest may hold anything."""
        pools = sorted(self._open_to.items(), key=lambda pool: len(pool[1]))
        pools = [pool for pool in pools if len(pool[1]) > 1]
        for at, (_, pieces) in enumerate(pools):
            wider = (self._pool_name(number) for number, own in pools[at:] if pieces.keys() <= own.keys())
            yield Deal(tuple(pieces), tuple(wider))

    def _pooled(self, copies: tuple[Piece, ...], number: int, choice: Sequence[int]) -> Share:
        if number not in self._pools:
            among = self._pools[number] = tuple(self._copies[index] for index in choice if not self._taken[index])
            self._open_to[number] = dict.fromkeys(self._copies[index] for index in choice)
            self._by_chance.update(among if len(set(among)) > 1 else ())
        return Share(copies, True, self._pool_name(number), self._pools[number])

    def _pool_name(self, number: int) -> str:
        return f"{self.component.name}/{number}"

    def _is_usually_shuffled(self, entry: SetupEntry, choice: Sequence[int]) -> bool:
        is_dealt = self._is_deck(choice) or (entry.hand > 0 and len(choice) > 1)
        return not entry.design and (is_dealt or (entry.keys.count is None and self._hangs_on_chance(choice)))

    def _hangs_on_chance(self, choice: Sequence[int]) -> bool:
        """Whether a shuffle has decided which of these copies are left."""
        return any(self._copies[index] in self._by_chance for index in choice if not self._taken[index])

    def _is_deck(self, choice: Sequence[int]) -> bool:
        return self.component.kind.held_in_hand and len(choice) > 1

    def _shuffled(self, indices: Sequence[int]) -> list[int]:
        chance = random.Random(self.component.name)  # only `random` is sure to stay the same between Pythons
        return sorted(indices, key=lambda _: chance.random())

    def _choice(self, entry: SetupEntry) -> tuple[int, Sequence[int]]:
        """The copies that it may take, and a number that entries with the same choice share."""
        design = entry.design
        if (
            design
            and design not in self._named
            and (design := id_called(design, self.component.rows)) not in self._named
        ):
            is_unprinted = design in self._rows and not self.component.kind.rolls
            remedy = "its count is 0: raise that" if is_unprinted else suggest(slug(design), self._named, "ids")
            raise error(f"there is no piece {quoted(entry.keys.piece)}", entry.keys.pos("piece"), remedy)
        if (asked := _asked(entry)) not in self._choices:
            choice = self._named[design] if design else range(len(self._copies))
            self._choices[asked] = len(self._choices), choice if entry.where is None else self._passing(entry, choice)
        return self._choices[asked]

    def _passing(self, entry: SetupEntry, choice: Sequence[int]) -> list[int]:
        assert entry.where
        if self.component.kind.rolls:
            raise error("a die's rows are its faces, so `where` cannot choose among dice", remedy="remove `where`")
        columns = {name for row in self.component.rows for name in row.cells}
        if (marked := entry.where.asks_markings(columns)) not in self._censuses:
            self._censuses[marked] = take_census(self.component, MarkingFinder(self._layout) if marked else None)
        rows = self._censuses[marked].rows
        try:
            entry.scope.trace.spend(len(rows) + len(choice) / 100)
            entry.where.require_among(columns)
            passed = {row.id for row in entry.where.matches(rows, entry.scope).rows}
        except GameError as failure:
            raise type(failure)(*failure.at(entry.keys.pos("where"))) from None
        return [index for index in choice if self.design_of(self._copies[index]) in passed]


def _asked(entry: SetupEntry) -> Hashable:
    """The same for entries that choose among the same copies."""
    text, read = (entry.where.text, entry.where.local) if entry.where else ("", [])
    return entry.design, text, repr([entry.scope.local[name] for name in read])


def _overdrawn(entry: SetupEntry, total: int, needed: int, swept: int) -> GameError:
    name, count = quoted(entry.keys.piece), entry.keys.count
    if not total and entry.where is not None:
        return error(f"no piece of {name} passes `where`", entry.keys.pos("where"), "change the condition")
    if count is None and total:
        return error(f"other entries take every copy of {name}", remedy="give each a `count`, or remove this one")
    if swept and needed - swept <= total and entry.where is None:
        message = f"entries with a `where` and no `count` take their copies of {name} first, and leave too few for this"
        return error(
            message, entry.keys.pos("count"), "add a `where` that says which it takes, or give those a `count`"
        )
    others = f", and the set-up needs {needed:,}" if needed > (count or 0) else f", and this takes {count or 'some'}"
    which = " that pass `where`" if entry.where is not None else ""
    message = f"{name} has {total:,} {'copy' if total == 1 else 'copies'}{which}{others}"
    return error(message, entry.keys.pos("count"), "place fewer, or give the component more copies")
