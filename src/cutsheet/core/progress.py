"""How far the reading of a game's files has come, for whoever waits on it, and where long work can be paused."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]  # it is given the work done, and the total

_listener: ContextVar[Progress | None] = ContextVar("listener", default=None)
_pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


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


def paced(items: Iterable[T]) -> Iterator[T]:
    """For a loop over a game's pieces. Between two of them, other work may take its turn."""
    pause = _pause.get()
    for item in items:
        if pause:
            pause()
        yield item


@contextmanager
def pausing_with(pause: Callable[[], None]) -> Iterator[None]:
    """What `paced` loops in this thread call at each step."""
    token = _pause.set(pause)
    try:
        yield
    finally:
        _pause.reset(token)
