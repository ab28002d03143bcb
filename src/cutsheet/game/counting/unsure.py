"""Conditions over cells that are no numbers.

A blank or mixed cell has no answer to `cost <= 2`. So the condition is tried with each answer that such a comparison
could have, and a row matches only if it holds with all of them. A Land with no cost then meets
`cost <= 2 or type == 'Land'`, and meets neither `cost <= 2` nor `not cost <= 2`.
"""

from collections.abc import Callable
from typing import Any, Self

_MOST_TRIES = 256  # for one row


class Guesses:
    """Answers for one row's comparisons that have none, in the order in which they are made."""

    def __init__(self) -> None:
        self._answers: list[bool] = []
        self._made = 0

    def verdict(self, condition: Callable[[], bool]) -> bool | None:
        """None if it depends on the guesses."""
        results = set[bool]()
        for _ in range(_MOST_TRIES):
            results.add(condition())
            if len(results) > 1:
                break
            if not self._advance():
                return results.pop()
        return None

    def next(self) -> bool:
        if self._made == len(self._answers):
            self._answers.append(False)
        self._made += 1
        return self._answers[self._made - 1]

    def _advance(self) -> bool:
        """Moves on to a set of answers that has not been tried, if there is one."""
        self._made = 0
        while self._answers and self._answers[-1]:
            self._answers.pop()
        if self._answers:
            self._answers[-1] = True
        return bool(self._answers)


class NoNumber(str):
    """A cell that is neither more nor less than any number, and stays so in a sum."""

    guesses: Guesses

    def guessing(self, guesses: Guesses) -> Self:
        self.guesses = guesses
        return self

    def _is_open(self, other: object) -> bool:
        return isinstance(other, int | float)

    def __lt__(self, other: Any) -> bool:
        return self.guesses.next() if self._is_open(other) else str.__lt__(self, other)

    def __gt__(self, other: Any) -> bool:
        return self.guesses.next() if self._is_open(other) else str.__gt__(self, other)

    def __le__(self, other: Any) -> bool:
        return not self > other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def _still_no_number(self, other: Any) -> Any:
        return self

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __rtruediv__ = _still_no_number
