"""A process that turns pages of PDF files into images, and the pipe that `render.batch` talks to it through.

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
from typing import TYPE_CHECKING, Any, NamedTuple

from cutsheet.diagnostics import error
from cutsheet.render.png import encode_png, rasterize

if TYPE_CHECKING:
    from PIL.Image import Image


class Task(NamedTuple):
    pdf: Path
    first: int  # page index
    pages: int
    dpi: float
    transparent: bool
    encode: Callable[[Image], Any]


def as_png(image: Image, dpi: float) -> bytes:
    return encode_png(image, dpi)


def draw(task: Task) -> list[Any]:
    images = rasterize(task.pdf, dpi=task.dpi, transparent=task.transparent, first=task.first, true_weight=True)
    with closing(images):
        return list(map(task.encode, islice(images, task.pages)))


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
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(task, self._process.stdin)
            self._process.stdin.flush()
            return list(pickle.load(self._process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            raise error("a process that draws images has stopped", remedy="free some memory, or lower --dpi") from None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        """Call it after `stop`, once no thread is in `draw`."""
        with suppress(OSError), self._process:
            pass


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(draw(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.buffer.flush()
