"""The exact chance of drawing so many matching cards in a hand, or of rolling so many matching faces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from cutsheet.game.counting.census import Census, CountedRow, copies_in
from cutsheet.game.counting.condition import Condition

MAX_HAND = 1000

_NEAR_CERTAIN = Fraction(9995, 10_000)


@dataclass(frozen=True)
class Odds:
    """A `hand` is drawn from so many `copies`, of which the `matching` rows meet the condition `where`. Of a die that
    `rolls`, the copies are its faces, and the hand is the number of dice."""

    where: str
    hand: int
    copies: int
    matching: Sequence[CountedRow]
    unclear: int = 0
    rolls: bool = False
    near: Sequence[str] = ()  # cells that the condition misses by a capital or a slip
    among: str = ""  # the condition that chose those copies, if they are not all
    listing: Sequence[str] = ()  # conditions that would match the longer lists that it misses

    @property
    def matches(self) -> int:
        return copies_in(self.matching)

    @property
    def drawn(self) -> int:
        """A hand that is larger than the deck is the whole deck."""
        return self.hand if self.rolls else min(self.hand, self.copies)

    @cached_property
    def at_least(self) -> dict[int, Fraction]:
        """For each number of matches from 1 to the size of the hand."""
        hits, misses, drawn = self.matches, self.copies - self.matches, self.drawn
        if self.rolls:
            ways = [math.comb(drawn, n) * hits**n * misses ** (drawn - n) for n in range(drawn + 1)]
        else:
            ways = [math.comb(hits, n) * math.comb(misses, drawn - n) for n in range(drawn + 1)]
        from_here_up = list(accumulate(reversed(ways)))[::-1] + [0] * (self.hand - drawn)
        return {n: Fraction(from_here_up[n], from_here_up[0]) for n in range(1, self.hand + 1)}

    def telling(self, most: int) -> list[int]:
        """The numbers of matches that are worth showing, spread over those that are neither certain nor hopeless."""
        possible = [n for n, chance in self.at_least.items() if chance] or [1]
        if len(possible) <= most:
            return possible
        first = max((n for n in possible if self.at_least[n] >= _NEAR_CERTAIN), default=1)
        last = min((n for n in possible if self.at_least[n] <= 1 - _NEAR_CERTAIN), default=possible[-1])
        return list(range(first, last + 1, math.ceil((last + 1 - first) / most)))


def odds_of(census: Census, condition: Condition, hand: int, among: Condition | None = None) -> Odds:
    """Columns are read as the whole component has them, whatever the deck that `among` chooses."""
    found, deck = condition.matches(census.rows), among.matches(census.rows).rows if among else census.rows
    held = set(map(id, deck))
    matching, unclear = ([row for row in rows if id(row) in held] for rows in (found.rows, found.unclear))
    chosen = among.text if among else ""
    return Odds(
        condition.text,
        hand,
        copies_in(deck),
        matching,
        copies_in(unclear),
        census.rolls,
        found.near,
        chosen,
        found.listing,
    )


def as_float(chance: Fraction) -> float:
    """The nearest float that is 0 or 1 only if the chance is."""
    return min(max(float(chance), math.ulp(0)), math.nextafter(1, 0)) if 0 < chance < 1 else float(chance)
