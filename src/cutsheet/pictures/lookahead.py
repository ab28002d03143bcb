"""Checking a photograph takes far longer than laying out its card, so the next few are checked on other threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_T = TypeVar("_T")

_THREADS, _WINDOW = 2, 6


class Lookahead(Generic[_T]):
    """Reads files that will probably be asked for, in that order. A wrong guess costs only time, and little of it."""

    def __init__(self, read: Callable[[Path], _T]) -> None:
        self._read = read
        self._begun: dict[Path, Future[_T]] = {}

    def begin(self, upcoming: Iterator[Path]) -> None:
        for path in islice((path for path in upcoming if path not in self._begun), _WINDOW - len(self._begun)):
            self._begun[path] = _threads().submit(self._read, path)

    def take(self, path: Path) -> _T | None:
        """None if it was not begun, or if it failed: the caller then reads it, and so gets the error where it belongs.
        Those that were expected before it are given up."""
        if path not in self._begun:
            return None
        while (passed := next(iter(self._begun))) != path:
            self._begun.pop(passed).cancel()
        future = self._begun.pop(path)
        return None if future.exception() else future.result()


@cache
def _threads() -> Executor:
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(_THREADS, "cutsheet-lookahead")
