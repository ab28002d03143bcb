"""Takes turns at layout and drawing, which share fonts and converters that are not made for threads."""

import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from cutsheet.core.diagnostics import Report


class _Engine:
    """A short turn, such as one picture, need not wait for the end of a long one, such as a whole game."""

    def __init__(self) -> None:
        self._free = threading.Condition()
        self._one_long_turn = threading.Lock()
        self._busy = False
        self._short_turns = 0  # waiting or at work

    @contextmanager
    def short_turn(self) -> Iterator[None]:
        with self._free:
            self._short_turns += 1
            self._free.wait_for(lambda: not self._busy)
            self._busy = True
        try:
            yield
        finally:
            with self._free:
                self._short_turns -= 1
                self._leave()

    @contextmanager
    def long_turn(self) -> Iterator[None]:
        """Call `give_way` often within it."""
        with self._one_long_turn:
            with self._free:
                self._enter_last()
            try:
                yield
            finally:
                with self._free:
                    self._leave()

    def give_way(self, *progress: int) -> None:
        """Lets the short turns that are waiting go first. It can stand as a job's `progress`."""
        if self._short_turns:
            with self._free:
                self._leave()
                self._enter_last()

    def _enter_last(self) -> None:
        self._free.wait_for(lambda: not (self._busy or self._short_turns))
        self._busy = True

    def _leave(self) -> None:
        self._busy = False
        self._free.notify_all()


ENGINE = _Engine()


@contextmanager
def reporting_faults(report: Report) -> Iterator[None]:
    """Even a fault of our own leaves the server running, since the next save may avoid it."""
    try:
        with report.catching():
            yield
    except Exception as failure:
        traceback.print_exc()
        report.error(f"Cutsheet itself failed: {failure!r}", remedy="please report this, with the terminal's output")
