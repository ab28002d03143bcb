"""Work whose result will be wanted soon, done meanwhile on another core."""

from __future__ import annotations

import atexit
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from cutsheet.core.worker import Worker, usable_cores

_T = TypeVar("_T")

_WORTH_A_PROCESS = 0.3  # seconds of work
_PATIENCE = 2.0  # seconds for which an idle worker waits for more

_changed = threading.Condition()
_waiting: dict[Future[Any], tuple[Callable[[], Any], float]] = {}
_helper: threading.Thread | None = None


def ahead(work: Callable[[], _T], seconds: float) -> Callable[[], _T]:
    """A function that gives the result of `work`, which must be pure, can be pickled, and takes about that long.

    The worker takes the latest job first, and the caller asks for the earliest first, so they share the jobs. Whatever
    the worker has not begun, or has failed at, the caller does itself.
    """
    global _helper
    if usable_cores() < 2:
        return work
    future: Future[_T] = Future()
    with _changed:
        _waiting[future] = work, seconds
        if _helper is None and sum(cost for _, cost in _waiting.values()) > _WORTH_A_PROCESS:
            _helper = threading.Thread(target=_help, daemon=True)
            _helper.start()
        _changed.notify()
    return partial(_result, future, work)


def _result(future: Future[_T], work: Callable[[], _T]) -> _T:
    with _changed:
        if _waiting.pop(future, None):
            future.cancel()
    with suppress(Exception):
        return future.result()
    return work()


def _help() -> None:
    global _helper
    try:
        worker = Worker()
    except OSError:
        return  # and no other is tried
    atexit.register(worker.stop)
    while True:
        with _changed:
            if not _changed.wait_for(lambda: _waiting, _PATIENCE):
                _helper = None
                break
            future, (work, _) = _waiting.popitem()
        try:
            future.set_result(worker.call(work))
        except Exception as failure:
            future.set_exception(failure)
    atexit.unregister(worker.stop)
    worker.close()
