"""One page of a PDF, as a form that can be drawn anywhere."""

from __future__ import annotations

import atexit
import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from cutsheet.core import pdfium
from cutsheet.core.geometry import Matrix, Path, Rect, flatten, scale, transformed
from cutsheet.core.outline.contours import area
from cutsheet.core.units import PT
from cutsheet.render.pdf.objects import ObjectTable, head_of, one_page
from cutsheet.render.pdf.syntax import Objects

if TYPE_CHECKING:
    from PIL.Image import Image

_MAX_OPEN = 2  # pages; an open one keeps its decoded images, so a scan is decoded once for all its cards
_LOSSY = ("/DCTDecode", "/JPXDecode")
_GREY = {"Subtype": "/Image", "Width": 1, "Height": 1, "BitsPerComponent": 8, "ColorSpace": "/DeviceGray"}

_open: dict[bytes, tuple[Any, Any]] = {}  # pdfium's document and page, the latest last


@dataclass(frozen=True, eq=False)
class SourcePage:
    """The last object of `table` draws the page as a viewer shows it, in millimetres with y down."""

    number: int  # from 1
    width: float
    height: float
    trim: Rect | None  # if the page states a smaller one
    bleed: float  # that it states, on every side of the trim
    table: ObjectTable = field(repr=False)
    # A worker gets a copy of the page with each card, and knows by this that it has it open.
    _token: bytes = field(default_factory=partial(os.urandom, 16), init=False, repr=False)

    @property
    def box(self) -> Rect:
        return Rect(0.0, 0.0, self.width, self.height)

    @cached_property
    def photo_detail(self) -> float:
        """Pixels to the millimetre of the finest image that is stored with loss, or 0 if there is none."""
        from pypdfium2 import PdfImage

        finest, sizes = 0.0, {-1: PT}  # by depth, how much the forms round an object enlarge it
        with self.opened() as page:
            for each in page.get_objects() if any(map(self._is_photo, self.table.objects)) else ():
                size = sizes[each.level] = sizes[each.level - 1] * Matrix(*each.get_matrix().get()).magnification
                if size and isinstance(each, PdfImage) and any(f"/{name}" in _LOSSY for name in each.get_filters()):
                    width, height = each.get_px_size()
                    finest = max(finest, math.sqrt(width * height) / size)
        return finest

    @cached_property
    def without_photos(self) -> SourcePage:
        """Each image that is stored with loss is plain grey."""
        objects = [
            (_GREY | self.table.only(each[0], "SMask"), b"\x80") if self._is_photo(each) else each
            for each in self.table.objects
        ]
        return replace(self, table=ObjectTable(objects))

    def _is_photo(self, stored: tuple[Any, bytes | None]) -> bool:
        return bool(stored[1]) and any(name in _LOSSY for name in self.table.items(stored[0], "Filter"))

    @contextmanager
    def opened(self) -> Iterator[Any]:
        """pdfium's page, for use within the block."""
        with pdfium.LOCK:
            if (found := _open.pop(self._token, None)) is None:
                _close_all_but(_MAX_OPEN - 1)
                document = pdfium.open_document(self._pdf())
                found = document, document[0]
                if not _open:
                    atexit.register(_close_all_but, 0)  # runs before pdfium's own handler, which would complain of them
            _open[self._token] = found
            yield found[1]

    def draw(self, to_pixels: Matrix, size: tuple[int, int], transparent: bool = False) -> Image:
        """`to_pixels` takes the page's millimetres to the image, which is RGBA, or RGB on white."""
        with self.opened() as page:
            return pdfium.draw(page, size, transparent, scale(PT).then(to_pixels))

    def text_in(self, boxes: Iterable[Rect]) -> list[str]:
        """The live text in each."""
        with self.opened() as page:
            text = page.get_textpage()
            edges = ((box.x, self.height - box.bottom, box.right, self.height - box.y) for box in boxes)
            found = [text.get_text_bounded(*(edge / PT for edge in each)) for each in edges]
            text.close()
        return found

    @cached_property
    def _spelled(self) -> Objects:
        """A page is opened anew to find its cards, to name them and to redraw them."""
        return [(head_of(value, stream), stream) for value, stream in self.table.objects]

    def _pdf(self) -> bytes:
        width, height = self.width / PT, self.height / PT
        return one_page(self._spelled, width, height, Matrix(1 / PT, 0, 0, -1 / PT, 0, height))


def _close_all_but(count: int) -> None:
    with pdfium.LOCK:
        while len(_open) > count:
            _open.pop(next(iter(_open)))[0].close()


def clear_outside(image: Image, shape: Path) -> Image:
    """A copy of an RGBA image with only the pixels that a shape touches. The shape is given in fractions of it."""
    from PIL import Image, ImageDraw

    pen = ImageDraw.Draw(stencil := Image.new("1", image.size))
    lines = sorted(flatten(transformed(shape, scale(*image.size))), key=lambda line: -abs(area(line)))
    for line in lines:
        is_solid = area(line) * area(lines[0]) > 0  # a hole runs against the largest
        pen.polygon(line, fill=1 if is_solid else 0, outline=1)
    return Image.composite(image, Image.new("RGBA", image.size), stencil)
