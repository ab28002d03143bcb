"""A shipment's files, drawn one after another, so that memory stays flat however large the game."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping
from contextlib import closing

from cutsheet.core.scene import Page
from cutsheet.exports.vendors.order import Shipment
from cutsheet.render.appearance import appearance
from cutsheet.render.batch import draw_pages
from cutsheet.render.cairo import draw_with_cairo

Files = Generator[tuple[str, bytes], None, None]


def draw_files(shipment: Shipment, renderer: str, progress: Callable[[int, int], None]) -> Files:
    """`progress` is told how many images and pages are done, and their total."""
    total = len(shipment.images) + len(shipment.cutouts) + sum(len(d.pages) for d in shipment.documents.values())
    done = 0

    def step() -> None:
        nonlocal done
        progress(done := done + 1, total)

    def counted(pages: Iterable[Page]) -> Iterator[Page]:
        for page in pages:
            step()
            yield page

    for images, transparent in ((shipment.images, False), (shipment.cutouts, True)):
        with closing(_images(images, shipment.dpi, transparent, renderer)) as files:
            for file in files:
                step()
                yield file
    for name, document in shipment.documents.items():
        yield name, document.write(counted(document.pages))
    yield from shipment.ready.items()


def _images(images: Mapping[str, Page], dpi: float, transparent: bool, renderer: str) -> Files:
    """Pages that look alike are drawn once."""
    alike: dict[Hashable, list[str]] = {}
    for name, page in images.items():
        alike.setdefault(appearance(page), []).append(name)
    pages = [images[names[0]] for names in alike.values()]
    with_cairo = (draw_with_cairo(page, dpi, transparent) for page in pages)
    with closing(with_cairo if renderer == "cairo" else draw_pages(pages, dpi, transparent)) as drawn:
        for names, data in zip(alike.values(), drawn, strict=True):
            yield from ((name, data) for name in names)
