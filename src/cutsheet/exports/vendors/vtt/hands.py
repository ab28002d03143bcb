"""A hand that is dealt at random waits in its deck until a player takes the seat, so that an empty seat holds none.
Other cards start at their seat, and go to their deck only if they are taken back. Every card of a hand has a deck."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.geometry import enclosing
from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.game.setup.room import beside
from cutsheet.game.setup.stacks import Stack, usual_side
from cutsheet.game.setup.tabletop import Tabletop


class Waiting(NamedTuple):
    """Cards of a hand, which may be any of the `pieces`. They are mixed into the `deck`, among the pools of one
    `layer`. They keep their own pool, so no other hand is dealt them in place of cards that it may have."""

    cards: Sequence[Stack]
    pieces: Sequence[Piece]
    deck: Stack
    layer: tuple[str, ...]
    is_held: bool  # whether they start at their seat

    @property
    def pool(self) -> str:
        return _pool_of(self.cards[0])


def waiting_cards(table: Tabletop) -> list[Waiting]:
    """Their deck is the one that would have had them if they had not been dealt, or else a shuffled one that might
    have. Those that have neither get an empty one, which is not among the table's stacks."""
    parts = [(part, stack) for stack in table.stacks for part in stack.parts if part.pool and not part.hand]
    rests, piled = _decks(parts)
    open_to = {deal.pools[0]: deal.pieces for deal in table.deals}
    alike = group_by((part for part, _ in parts), lambda part: frozenset(part.among))
    layers = layers_of(table)
    found, homeless = [], []
    for cards in group_by((s for s in table.stacks if s.hand), lambda s: (s.hand, _pool_of(s))).values():
        own = cards[0].pool
        pieces = open_to.get(own, cards[0].copies)  # a pool of one design has no deal
        wider = (pool for deal in table.deals if set(pieces) <= set(deal.pieces) for pool in deal.pools)
        pools = [own, *(part.pool for part in alike.get(frozenset(pieces), ())), *wider]
        homes = ((pool, decks[pool]) for decks in (rests, piled) for pool in pools if pool in decks)
        if home := next(homes, None):
            pool, deck = home
            found.append(Waiting(cards, pieces, deck, layers[pool], is_held=not own or pool not in rests))
        else:
            homeless.append(Waiting(cards, pieces, cards[0], (_pool_of(cards[0]),), is_held=True))
    return [*found, *_in_empty_decks(homeless, table)]


def layers_of(table: Tabletop) -> dict[str, tuple[str, ...]]:
    """For each pool, those that are shuffled together with it in its pile."""
    alone = {part.pool: (part.pool,) for stack in table.stacks for part in stack.parts if part.pool}
    return alone | {pool: mix.pools for mix in table.mixes for pool in mix.pools}


def with_waiting(deck: Stack, waiting: Sequence[Waiting]) -> Stack:
    pooled = deck.pooled
    for each in (each for each in waiting if not each.is_held):
        at = next(at for at, (_, pool) in enumerate(pooled) if pool in each.layer)
        pooled[at:at] = [card.pooled[0] for card in each.cards]
    copies, pools = zip(*pooled, strict=True)
    return replace(deck, copies=copies, pools=pools)


def _in_empty_decks(homeless: Sequence[Waiting], table: Tabletop) -> list[Waiting]:
    """One for each component, beside all else. Its copies only give it its size."""
    if not homeless:
        return []
    groups = list(group_by(homeless, lambda each: each.deck.component.name).values())
    decks = []
    for group in groups:
        pieces = [piece for each in group for piece in each.pieces]
        copies, side = tuple({piece.outline: piece for piece in pieces}.values()), usual_side(pieces, is_secret=True)
        decks.append(Stack(group[0].deck.component, copies, (0, 0), 0, side, shuffle=True, locked=False, pos=None))
    used = [*(stack.box for stack in table.stacks if not stack.hand), *filter(None, [table.surface])]
    rooms = beside(enclosing(used or [table.extent]), [(deck.box.width, deck.box.height) for deck in decks])
    placed = [replace(deck, center=room.center) for deck, room in zip(decks, rooms, strict=True)]
    return [each._replace(deck=deck) for group, deck in zip(groups, placed, strict=True) for each in group]


def _pool_of(card: Stack) -> str:
    return card.pool or f"named {card.copies[0].name}"


def _decks(parts: Sequence[tuple[Stack, Stack]]) -> tuple[dict[str, Stack], dict[str, Stack]]:
    """By pool, the stacks that take what the hands leave, and all that are piles."""
    rests, piled = {}, {}
    for part, stack in parts:
        keys = part.entry.keys if part.entry else None
        if keys and keys.arrange in ("row", "piles"):
            continue
        if not keys or keys.count is None:
            rests[part.pool] = stack
        if len(stack.copies) > 1:
            piled[part.pool] = stack
    return rests, piled
