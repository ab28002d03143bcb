"""How far the reading of a game's files has come, for whoever waits on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Progress = Callable[[int, int], None]  # it is given the work done, and the total

_listener: ContextVar[Progress | None] = ContextVar("listener", default=None)


def report_reading(done: int, total: int) -> None:
    """For a slow reader to call as it goes, from the thread that loads the game."""
    if listener := _listener.get():
        listener(done, total)


@contextmanager
def following_reading(listener: Progress) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
