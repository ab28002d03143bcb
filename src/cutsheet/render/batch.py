"""Many pages to image files, on all cores, holding only a few in memory at a time."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from operator import call
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeVar

from cutsheet.core.scene import Art, Page, RasterPicture
from cutsheet.core.units import pixel_size
from cutsheet.core.visitor import leaves
from cutsheet.core.workers import ordered_map, usable_cores
from cutsheet.render.page_range import as_png, draw_range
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
    with TemporaryDirectory(prefix="cutsheet-", ignore_cleanup_errors=True) as scratch:  # Windows may hold a file
        ranges = _ranges(chain(first, rest), Path(scratch), dpi)
        tasks = (partial(draw_range, pdf, indexes, encode, dpi, transparent) for pdf, indexes in ranges)
        with closing(ordered_map(call, tasks, workers)) as results:
            yield from chain.from_iterable(results)


def _pixels(page: Page, dpi: float) -> int:
    width, height = pixel_size(page.width, page.height, dpi)
    return width * height


def _ranges(pages: Iterable[Page], folder: Path, dpi: float) -> Iterator[tuple[Path, range]]:
    """Writes the pages into PDF files in that folder, and gives them out a few at a time."""
    for number, part in enumerate(_parts(pages)):
        path = folder / f"{number}.pdf"
        path.write_bytes(scratch_pdf(part, dpi=dpi))
        step = max(1, _PIXELS_A_TASK // max(_pixels(page, dpi) for page in part))
        for first in range(0, len(part), step):
            yield path, range(first, first + step)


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
