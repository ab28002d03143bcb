"""A game's long jobs, such as an export. There is one at a time, and any page can ask how far it has come."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cutsheet.core.diagnostics import error
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message


class JobView(Message):
    """`done` runs from 0 to 1, and is None while that is not known."""

    label: str
    done: float | None = None


class Jobs:
    def __init__(self) -> None:
        self.at_work: JobView | None = None
        self._only_one = threading.Lock()

    @contextmanager
    def running(self, label: str) -> Iterator[None]:
        if not self._only_one.acquire(blocking=False):
            raise error("another download is still being made", remedy="wait for it to finish")
        self.at_work = JobView(label)
        try:
            yield
        finally:
            self.at_work = None
            self._only_one.release()

    def advance(self, done: int, total: int) -> None:
        """A job's `progress`. It lets edits go first, so call it only within a long turn."""
        if self.at_work:
            self.at_work = JobView(self.at_work.label, done / max(total, 1))
        ENGINE.give_way()
