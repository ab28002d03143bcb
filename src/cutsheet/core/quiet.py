"""Libraries warn of oddities in a file, and we report those that matter in our own words."""

import threading
import warnings
from contextlib import ExitStack


class _Quiet:
    """`warnings.catch_warnings` for several threads at once: the first in sets the filters, and the last out puts them
    back. Otherwise two threads that overlap would leave all warnings off for good."""

    def __init__(self) -> None:
        self._lock, self._undo, self._inside = threading.Lock(), ExitStack(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._undo.enter_context(warnings.catch_warnings(action="ignore"))
            self._inside += 1

    def __exit__(self, *failure: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._undo.close()


without_warnings = _Quiet()
