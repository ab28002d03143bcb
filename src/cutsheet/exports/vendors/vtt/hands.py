"""A hand that is dealt at random waits in its deck until a player takes the seat, so that an empty seat holds none.
Named cards start at their seat, and go to their deck only if they are taken back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.grouping import group_by
from cutsheet.core.piece import Piece
from cutsheet.game.setup.stacks import Stack
from cutsheet.game.setup.tabletop import Tabletop


class Waiting(NamedTuple):
    """Cards of a hand, which may be any of the `pieces`. They are mixed into the `deck`, among the pools of one
    `layer`. They keep their own pool, so no other hand is dealt them in place of cards that it may have."""

    cards: Sequence[Stack]
    pieces: Sequence[Piece]
    deck: Stack
    layer: tuple[str, ...]

    @property
    def is_named(self) -> bool:
        return not self.cards[0].pool

    @property
    def pool(self) -> str:
        return self.cards[0].pool or f"named {self.cards[0].copies[0].name}"


def waiting_cards(table: Tabletop) -> list[Waiting]:
    """Their deck is the one that would have had them if they had not been dealt. Others stay with their seats."""
    decks = {part.pool: stack for stack in table.stacks for part in stack.parts if part.pool and _takes_the_rest(part)}
    open_to = {deal.pools[0]: deal.pieces for deal in table.deals}
    layers = {pool: mix.pools for mix in table.mixes for pool in mix.pools}
    dealt = (stack for stack in table.stacks if stack.hand)
    found = []
    for (_, own, _), cards in group_by(dealt, lambda s: (s.hand, s.pool, s.pool or s.copies[0])).items():
        pieces = open_to.get(own, cards[0].copies)  # a pool of one design needs no deal
        wider = (pool for deal in table.deals if set(pieces) <= set(deal.pieces) for pool in deal.pools)
        if pool := next((pool for pool in (own, *wider) if pool in decks), None):
            found.append(Waiting(cards, pieces, decks[pool], layers.get(pool, (pool,))))
    return found


def with_waiting(deck: Stack, waiting: Sequence[Waiting]) -> Stack:
    pooled = deck.pooled
    for each in (each for each in waiting if not each.is_named):
        at = next(at for at, (_, pool) in enumerate(pooled) if pool in each.layer)
        pooled[at:at] = [card.pooled[0] for card in each.cards]
    copies, pools = zip(*pooled, strict=True)
    return replace(deck, copies=copies, pools=pools)


def _takes_the_rest(part: Stack) -> bool:
    keys = part.entry.keys if part.entry else None
    return not part.hand and (not keys or (keys.count is None and keys.arrange not in ("row", "piles")))
