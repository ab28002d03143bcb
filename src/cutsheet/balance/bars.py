"""A spread as few enough bars to read."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import Literal, NamedTuple

from cutsheet.balance.spread import Spread
from cutsheet.core.grouping import group_by
from cutsheet.game.counting.census import copies_in
from cutsheet.game.counting.columns import number_text

MOST_BARS = 30
_MOST_BINS = 16
_MOST_MIXED = 5

BarKind = Literal["number", "range", "word", "others", "blank"]


class Bar(NamedTuple):
    """It counts the copies that have any of its `values`. `key` tells it from the others in its spread. A range has
    its first number for a key, and its `last`."""

    kind: BarKind
    key: str
    values: Sequence[str]
    last: str = ""


def bars_of(spread: Spread, most: int = MOST_BARS) -> list[Bar]:
    """The same bars serve both versions. Numbers are put in ranges if there are more than `most`, and the rarest words
    are put together."""
    values = spread.in_order({value for tally in spread.tallies for value in tally.rows})
    numbers = {v: n for v in values if spread.reading.is_numeric and (n := spread.reading.number(v)) is not None}
    words = [value for value in values if value and value not in numbers]
    blank = [Bar("blank", "", [""])] if "" in values else []
    return [
        *_number_bars(numbers, most, spread.reading.spelled),
        *_word_bars(spread, words, _MOST_MIXED if numbers else most),
        *blank,
    ]


def _number_bars(numbers: Mapping[str, Fraction], most: int, spelled: Callable[[Fraction], str]) -> list[Bar]:
    """A gap in a short run of whole numbers gets its bar too, since that is what a designer looks for."""
    if not numbers:
        return []
    least, greatest = min(numbers.values()), max(numbers.values())
    are_whole = all(number.denominator == 1 for number in numbers.values())
    if are_whole and greatest - least < min(most, 2 * len(numbers) + 2):
        run = (spelled(Fraction(n)) for n in range(int(least), int(greatest) + 1))
        return [Bar("number", value, [value]) for value in run]
    if len(numbers) <= most:
        return [Bar("number", value, [value]) for value in numbers]
    unit = Fraction(1, 10 ** max(len(number_text(number).partition(".")[2]) for number in numbers.values()))
    step = next(step for step in _round_steps(unit) if greatest // step - least // step < min(most, _MOST_BINS))
    by_bin = group_by(numbers, lambda value: math.floor(numbers[value] / step))
    return [
        Bar("range", number_text(at * step), by_bin.get(at, ()), spelled((at + 1) * step - unit))
        for at in range(min(by_bin), max(by_bin) + 1)
    ]


def _round_steps(unit: Fraction) -> Iterator[Fraction]:
    return (unit * factor * 10**power for power in count() for factor in (1, 2, 5))


def _word_bars(spread: Spread, words: Sequence[str], most: int) -> list[Bar]:
    if len(words) <= most:
        return [Bar("word", word, [word]) for word in words]
    commonest = sorted(words, key=lambda word: -max(copies_in(each.rows.get(word, ())) for each in spread.tallies))
    named = set(commonest[: most - 1])
    return [*(Bar("word", word, [word]) for word in words if word in named), Bar("others", "", commonest[most - 1 :])]
