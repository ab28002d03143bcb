"""The files that carry an order. They are drawn one after another, so that memory stays flat."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from cutsheet.core.scene import Page
from cutsheet.exports.vendors.order import OrderItem
from cutsheet.render.appearance import appearance
from cutsheet.render.batch import draw_pages
from cutsheet.render.cairo import draw_with_cairo

Files = Generator[tuple[str, bytes], None, None]


class PagedFile(NamedTuple):
    pages: list[Page]
    write: Callable[[Iterable[Page]], bytes]


@dataclass
class Shipment:
    """An export's files, by their names within its folder, before they are drawn."""

    steps: list[str]
    dpi: float
    images: dict[str, Page] = field(default_factory=dict)  # PNG on white
    cutouts: dict[str, Page] = field(default_factory=dict)  # PNG on transparency
    documents: dict[str, PagedFile] = field(default_factory=dict)
    ready: dict[str, bytes] = field(default_factory=dict)
    carried_in: dict[OrderItem, list[str]] = field(default_factory=dict)  # for the order sheet
    renamed: dict[str, str] = field(default_factory=dict)  # files that got another name once they were drawn

    def carry(self, name: str, *entries: OrderItem) -> str:
        """Notes that a file holds these entries, and gives its name back."""
        for entry in entries:
            self.carried_in.setdefault(entry, []).append(name)
        return name


def draw_files(shipment: Shipment, renderer: str, progress: Callable[[int, int], None]) -> Files:
    """`progress` is told how many images and pages are done, and their total."""
    total = len(shipment.images) + len(shipment.cutouts) + sum(len(d.pages) for d in shipment.documents.values())
    done = 0

    def step() -> None:
        nonlocal done
        done += 1
        progress(done, total)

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
