"""Takes turns at layout and drawing, which share fonts and converters that are not made for threads."""

import gc
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from cutsheet.core.diagnostics import Report
from cutsheet.core.progress import pausing_with

_REST = 0.03  # seconds that a long turn waits after short ones, whose replies and pictures have yet to be sent
_YOUNG_OBJECTS = 20_000  # few enough that collecting them is no pause
_SWITCH = 0.0002  # seconds. A request changes threads several times, and Python would make it wait 5 ms at each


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
            self._free.notify_all()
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
        """Call `give_way` often within it, as `paced` loops do."""
        with self._one_long_turn:
            with self._free:
                self._enter_last()
            try:
                with pausing_with(self.give_way):
                    yield
            finally:
                with self._free:
                    self._leave()

    def give_way(self, *progress: int) -> None:
        """Lets the short turns that are waiting go first. It can stand as a job's `progress`."""
        if self._short_turns:
            with self._free:
                self._leave()
                while self._free.wait_for(lambda: self._short_turns, _REST):
                    self._free.wait_for(lambda: not self._short_turns)
                self._enter_last()

    def _enter_last(self) -> None:
        self._free.wait_for(lambda: not (self._busy or self._short_turns))
        self._busy = True

    def _leave(self) -> None:
        self._busy = False
        self._free.notify_all()


ENGINE = _Engine()


def favour_short_turns() -> None:
    """For a process that does nothing but serve, once it has imported what it needs. Those objects last for good, so
    the collector of garbage need not stop every thread to look at them."""
    sys.setswitchinterval(_SWITCH)
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, 1, 100)


@contextmanager
def reporting_faults(report: Report) -> Iterator[None]:
    """Even a fault of our own leaves the server running, since the next save may avoid it."""
    try:
        with report.catching():
            yield
    except Exception as failure:
        traceback.print_exc()
        report.error(f"Cutsheet itself failed: {failure!r}", remedy="please report this, with the terminal's output")
