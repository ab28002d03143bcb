"""The only way for work to reach another core: a thread if a library does the work, and a process if Python does.

A worker process is a fresh interpreter on every system, with a pipe to it. The pools of the standard library either
fork, which is unsafe once typst has left threads running, or import the caller's script, which may have no `__main__`
guard. loky does neither, but its processes import from the working folder, which may be somebody else's game.

Every build and every worker imports this module, so slow imports are late.
"""

from __future__ import annotations

import atexit
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future
    from subprocess import Popen

_A = TypeVar("_A")
_T = TypeVar("_T")

_LANES = cycle(range(2))  # each of these threads may hold a decoded photograph
_AHEAD = 3  # jobs for each process, in `ordered_map`
_IDLE = 5.0  # seconds for which a process waits for more work
_WORTH_A_PROCESS = 0.3  # seconds of work


def usable_cores() -> int:
    """How many processes can work at once. It is 1 where no worker can be started."""
    if not sys.executable or getattr(sys, "frozen", False):
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_thread(work: Callable[[], _T], picture: Hashable = None) -> Future[_T]:
    """Begins work for which a library releases the GIL. It gets a thread of its own, unless it is about a `picture`.
    Pictures take turns on two threads, which bounds memory, and all work on one picture shares a thread, so that it
    can share a decoding."""
    from concurrent.futures import ThreadPoolExecutor

    return (ThreadPoolExecutor(1) if picture is None else _lane_of(picture)).submit(work)


@lru_cache(maxsize=64)
def _lane_of(picture: Hashable) -> Executor:
    return _lane(next(_LANES))


@cache
def _lane(number: int) -> Executor:
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1, f"cutsheet-pictures-{number}")


class ProcessPool:
    """Up to `size` worker processes, which start when there is work and end when there has been none for a while.

    On closing, work that has not begun is cancelled, and work that has gets `grace` seconds before it is killed.
    """

    def __init__(self, size: int, *, latest_first: bool = False, grace: float = 0.0) -> None:
        self._size, self._grace = size, grace
        self._jobs: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._take = self._jobs.pop if latest_first else self._jobs.popleft
        self._feeders: dict[Popen[bytes], threading.Thread] = {}
        self._changed = threading.Condition()
        self._is_closed = False

    def submit(self, work: Callable[[], _T]) -> Future[_T]:
        """The work and its result are pickled. If the process dies, the future raises a GameError."""
        from concurrent.futures import Future

        future: Future[_T] = Future()
        with self._changed:
            if len(self._feeders) < self._size:
                process = _start()
                feeder = threading.Thread(target=self._feed, args=(process,), daemon=True)
                feeder.start()
                self._feeders[process] = feeder
            self._jobs.append((future, work))
            self._changed.notify_all()
        return future

    def _feed(self, process: Popen[bytes]) -> None:
        with suppress(OSError), process:  # closing its pipe ends it
            while True:
                with self._changed:
                    self._changed.wait_for(lambda: self._jobs or self._is_closed, _IDLE)
                    # A dead process would fail every job at once, so it takes them only if no other can.
                    if not self._jobs or (process.poll() is not None and len(self._feeders) > 1):
                        self._feeders.pop(process, None)  # Ctrl-C may have come before it was listed
                        return
                    future, work = self._take()
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(_call(process, work))
                    except BaseException as failure:
                        future.set_exception(failure)

    def close(self) -> None:
        with self._changed:
            self._is_closed, feeders = True, dict(self._feeders)
            while self._jobs:
                self._take()[0].cancel()
            self._changed.notify_all()
        deadline = time.monotonic() + self._grace
        for process, feeder in feeders.items():
            feeder.join(deadline - time.monotonic())
            process.kill()
            feeder.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()


def ordered_map(function: Callable[[_A], _T], items: Iterable[_A], processes: int) -> Generator[_T, None, None]:
    """`map` in that many processes, or here if it is fewer than two. Only a few items are taken ahead of the results.
    Close it to stop the processes early."""
    if processes < 2:
        yield from map(function, items)
        return
    with ProcessPool(processes) as pool:
        pending: deque[Future[_T]] = deque()
        for item in items:
            pending.append(pool.submit(partial(function, item)))
            if len(pending) > _AHEAD * processes:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


_spare = ProcessPool(1, latest_first=True)
atexit.register(_spare.close)
_backlog = 0.0  # seconds of work whose result has not been asked for yet


def in_advance(work: Callable[[], _T], seconds: float) -> Callable[[], _T]:
    """A function that gives the result of `work`, which must be pure, and takes about that long.

    Once enough is waiting, a spare process takes the latest work first. The caller asks for the earliest first, so
    they share it. Whatever that process has not begun, or has failed at, the caller does itself.
    """
    global _backlog
    _backlog += seconds
    future = None
    if _backlog > _WORTH_A_PROCESS and usable_cores() > 1:
        with suppress(OSError):
            future = _spare.submit(work)

    @cache
    def result() -> _T:
        global _backlog
        _backlog -= seconds
        return future.result() if future and not future.cancel() and not future.exception() else work()

    return result


def _start() -> Popen[bytes]:
    """Neither -P nor our own path lets the worker import from the working folder. Failures come through the pipe, so
    all that it could print is the traceback of a Ctrl-C while it starts."""
    from subprocess import DEVNULL, PIPE, Popen

    here = Path.cwd().resolve()
    folders = [*(folder for folder in sys.path if Path(folder).resolve() != here), Path(__file__).parents[2]]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, folders))}
    command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)


def _call(process: Popen[bytes], work: Callable[[], Any]) -> Any:
    import pickle

    from cutsheet.core.diagnostics import error

    assert process.stdin and process.stdout
    question = pickle.dumps(work)  # whole, so that a failure leaves nothing in the pipe
    try:
        process.stdin.write(question)
        process.stdin.flush()
        result, failure = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        process.kill()
        process.wait()
        remedy = "free some memory and try again; for an export, a lower --dpi needs less"
        raise error("a process that shares the work has stopped", remedy=remedy) from None
    if failure:
        raise failure
    return result


def _serve() -> None:
    """The worker's whole life. It ends when its pipe does, and so cannot outlive its parent by more than one job."""
    import pickle
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing that is printed, even by a library, passes for an answer
    with suppress(EOFError):
        while True:
            pickle.dump(_answer(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


def _answer(work: Callable[[], object]) -> tuple[object, BaseException | None]:
    """The result, or else the failure in a form that can be pickled."""
    try:
        return work(), None
    except MemoryError:
        raise  # and the parent says what to do
    except (OSError, KeyboardInterrupt) as failure:
        return None, failure
    except BaseException as failure:  # a panic in a library is no Exception
        import traceback

        from cutsheet.core.diagnostics import GameError

        if not isinstance(failure, GameError):
            return None, RuntimeError(traceback.format_exc())
        # The subclasses of later stages may carry a whole game.
        kind = next(kind for kind in type(failure).__mro__ if kind.__module__ == GameError.__module__)
        return None, kind(*failure.problems)
