"""A process that does work for this one, such as turning pages of PDF files into images, and the pipe to it.

It is started as a fresh interpreter on every system. Unlike multiprocessing's spawn, that never imports the
caller's script, which may have no `__main__` guard.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from cutsheet.core.diagnostics import GameError, error
from cutsheet.core.pdfium import rasterize
from cutsheet.render.png import encode_png
from cutsheet.visibility.blanking import clear_as_white

if TYPE_CHECKING:
    from PIL.Image import Image

_T = TypeVar("_T")


class Task(NamedTuple):
    pdf: Path
    first: int  # page index
    pages: int
    dpi: float
    transparent: bool
    encode: Callable[[Image], Any]


def as_png(image: Image, dpi: float) -> bytes:
    return encode_png(clear_as_white(image), dpi)


def draw(task: Task) -> list[Any]:
    images = rasterize(task.pdf, dpi=task.dpi, transparent=task.transparent, first=task.first, true_weight=True)
    with closing(images):
        return list(map(task.encode, islice(images, task.pages)))


def usable_cores() -> int:
    """How many processes can work at once. It is 1 where no worker can be started."""
    if not sys.executable or getattr(sys, "frozen", False):
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Worker:
    def __init__(self) -> None:
        folders = [*(str(entry) for entry in sys.path if entry), str(Path(__file__).parents[2])]
        # -P keeps the working folder, which may be somebody else's game, off the module path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(folders)},
        )

    def draw(self, task: Task) -> list[Any]:
        return self.call(draw, task)

    def call(self, function: Callable[..., _T], *arguments: object) -> _T:
        """What the function gives in the other process. It, its arguments and its result are pickled."""
        assert self._process.stdin and self._process.stdout
        question = pickle.dumps((function, arguments))  # whole, so that a failure leaves nothing in the pipe
        try:
            self._process.stdin.write(question)
            self._process.stdin.flush()
            result, problems = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            remedy = "free some memory and try again; for an export, a lower --dpi needs less"
            raise error("a process that shares the work has stopped", remedy=remedy) from None
        if problems is not None:
            raise GameError(*problems)
        return cast("_T", result)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        """Call it once no thread is in `call`. Without `stop`, it waits for the process to end of itself."""
        with suppress(OSError), self._process:
            pass


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # so that nothing that is printed passes for an answer
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                answer: tuple[object, object] = function(*arguments), None
            except GameError as failure:
                answer = None, failure.problems
            pickle.dump(answer, answers)
            answers.flush()
