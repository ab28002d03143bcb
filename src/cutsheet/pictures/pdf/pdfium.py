"""Draws any part of a page with pdfium, which is not thread-safe."""

from __future__ import annotations

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from cutsheet.core.geometry import Matrix, Path, flatten, scale, transformed
from cutsheet.core.outline.contours import area
from cutsheet.core.units import PT

if TYPE_CHECKING:
    from PIL.Image import Image

    from cutsheet.pictures.pdf.page import SourcePage

PDFIUM_LOCK = threading.RLock()
_MAX_OPEN = 2  # pages; an open one keeps its decoded images, so a scan is decoded once for all its cards

_open: dict[object, tuple[Any, Any]] = {}


@contextmanager
def opened(page: SourcePage) -> Iterator[Any]:
    """pdfium's page, for use within the block."""
    import pypdfium2

    with PDFIUM_LOCK:
        if (found := _open.pop(page, None)) is None:
            if not _open:
                atexit.register(_close_all_but, 0)  # before pdfium's own handler, which would complain of them
            _close_all_but(_MAX_OPEN - 1)
            document = pypdfium2.PdfDocument(page.pdf())
            found = document, document[0]
        _open[page] = found
        yield found[1]


def _close_all_but(count: int) -> None:
    with PDFIUM_LOCK:
        while len(_open) > count:
            _open.pop(next(iter(_open)))[0].close()


def draw(page: SourcePage, to_pixels: Matrix, size: tuple[int, int], transparent: bool = False) -> Image:
    """`to_pixels` takes the page's millimetres to the image, which is RGBA, or RGB on white."""
    import pypdfium2
    from PIL import Image
    from pypdfium2 import raw

    with opened(page) as handle:
        bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGRx)
        raw.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0x00FFFFFF if transparent else 0xFFFFFFFF)
        matrix, clip = raw.FS_MATRIX(*scale(PT).then(to_pixels)), raw.FS_RECTF(0, 0, *size)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, handle, matrix, clip, 0)
        mode, order = ("RGBA", "BGRA") if transparent else ("RGB", "BGRX")
        image = Image.frombytes(mode, size, bitmap.buffer, "raw", order, bitmap.stride)
        bitmap.close()
    return image


def clear_outside(image: Image, shape: Path) -> Image:
    """A copy of an RGBA image with only the pixels that a shape touches. The shape is given in fractions of it."""
    from PIL import Image, ImageDraw

    pen = ImageDraw.Draw(stencil := Image.new("1", image.size))
    lines = sorted(flatten(transformed(shape, scale(*image.size))), key=lambda line: -abs(area(line)))
    for line in lines:
        pen.polygon(line, fill=int(area(line) * area(lines[0]) > 0), outline=1)
    return Image.composite(image, Image.new("RGBA", image.size), stencil)
