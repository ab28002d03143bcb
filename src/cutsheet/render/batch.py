"""Many pages to image files, on all cores, holding only a few in memory at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar

from cutsheet.core.scene import Art, Page, RasterPicture
from cutsheet.core.units import pixel_size
from cutsheet.core.visitor import leaves
from cutsheet.core.worker import Task, Worker, as_png, draw, usable_cores
from cutsheet.render.pdf.writer import scratch_pdf

if TYPE_CHECKING:
    from PIL.Image import Image

_T = TypeVar("_T")

_PAGES_A_FILE = 200  # fonts and art are stored again in each scratch PDF ...
_PHOTOS_A_FILE = 8  # ... but it is held whole while it is written
_PIXELS_A_TASK = 8_000_000
_PIXELS_A_WORKER = 15_000_000  # less is drawn sooner than a process starts


def draw_pages(pages: Iterable[Page], dpi: float, transparent: bool = False) -> Generator[bytes, None, None]:
    """Each page as a PNG file, in order."""
    return draw_pages_as(partial(as_png, dpi=dpi), pages, dpi, transparent)


def draw_pages_as(
    encode: Callable[[Image], _T], pages: Iterable[Page], dpi: float, transparent: bool = False
) -> Generator[_T, None, None]:
    """What `encode` makes of each page's pixels, in order. It is pickled for the workers."""
    rest, first, pixels = iter(pages), [], 0
    for page in rest:  # only as far as it takes to know that every core is needed
        first.append(page)
        pixels += _pixels(page, dpi)
        if min(len(first), pixels // _PIXELS_A_WORKER) >= usable_cores():
            break
    workers = min(usable_cores(), len(first), pixels // _PIXELS_A_WORKER)
    with TemporaryDirectory(prefix="cutsheet-") as scratch:
        tasks = _tasks(chain(first, rest), Task(Path(scratch), 0, 0, dpi, transparent, encode))
        with closing((draw(task) for task in tasks) if workers < 2 else _in_parallel(tasks, workers)) as results:
            for files in results:
                yield from files


def _pixels(page: Page, dpi: float) -> int:
    width, height = pixel_size(page.width, page.height, dpi)
    return width * height


def _tasks(pages: Iterable[Page], pattern: Task) -> Iterator[Task]:
    """Tasks like `pattern`, whose `pdf` is the folder for their files."""
    dpi = pattern.dpi
    for number, part in enumerate(_parts(pages)):
        path = pattern.pdf / f"{number}.pdf"
        path.write_bytes(scratch_pdf(part, dpi=dpi))
        step = max(1, _PIXELS_A_TASK // max(_pixels(page, dpi) for page in part))
        for first in range(0, len(part), step):
            yield pattern._replace(pdf=path, first=first, pages=step)


def _parts(pages: Iterable[Page]) -> Iterator[list[Page]]:
    part: list[Page] = []
    photos: set[RasterPicture] = set()
    for page in pages:
        if len(part) == _PAGES_A_FILE or len(photos) >= _PHOTOS_A_FILE:
            yield part
            part, photos = [], set()
        part.append(page)
        art = (leaf.picture for leaf, _ in leaves(page.content) if isinstance(leaf, Art))
        photos.update(picture for picture in art if isinstance(picture, RasterPicture))
    if part:
        yield part


def _in_parallel(tasks: Iterable[Task], count: int) -> Generator[list[Any], None, None]:
    idle: SimpleQueue[Worker] = SimpleQueue()

    def run(task: Task) -> list[Any]:
        worker = idle.get()
        try:
            return worker.draw(task)
        finally:
            idle.put(worker)

    with ExitStack() as pipes, ThreadPoolExecutor(count) as threads, ExitStack() as stopping:
        for _ in range(count):
            worker = Worker()
            stopping.callback(worker.stop)  # first, since it frees any thread that waits for an answer
            pipes.callback(worker.close)
            idle.put(worker)
        pending: deque[Future[list[Any]]] = deque()
        for task in tasks:
            pending.append(threads.submit(run, task))
            if len(pending) > 3 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
