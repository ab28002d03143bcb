"""The one way of calling pdfium. It is not thread-safe, so every call holds the lock, and work in parallel needs
processes. It is slow to import, so that waits for the first page."""

from __future__ import annotations

import mmap
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutsheet.core.geometry import Matrix
from cutsheet.core.units import INCH, pixel_size

if TYPE_CHECKING:
    from PIL.Image import Image

LOCK = threading.RLock()


def open_document(pdf: bytes | Path) -> Any:
    """pypdfium2's document. Hold the lock to use it and to close it."""
    import pypdfium2

    with LOCK:
        return pypdfium2.PdfDocument(pdf)


@contextmanager
def opened(pdf: bytes) -> Iterator[Any]:
    """pypdfium2's document, for use within the block."""
    with LOCK, open_document(pdf) as document:
        yield document


def draw(page: Any, size: tuple[int, int], transparent: bool, to_pixels: Matrix | None = None) -> Image:
    """An open page as RGBA, or as RGB on white. It fills the image, unless `to_pixels` places it, from points with y
    down. pypdfium2's own `render` rounds the size up, which makes 825 pixels 826."""
    import pypdfium2
    from PIL import Image
    from pypdfium2 import raw

    with LOCK:
        bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGRx)
        raw.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0x00FFFFFF if transparent else 0xFFFFFFFF)
        if to_pixels is None:
            raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_RENDER_LIMITEDIMAGECACHE)
        else:  # other parts of the page may follow, so it keeps all its decoded images
            raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, raw.FS_MATRIX(*to_pixels), raw.FS_RECTF(0, 0, *size), 0)
        mode, order = ("RGBA", "BGRA") if transparent else ("RGB", "BGRX")
        image = Image.frombytes(mode, size, bitmap.buffer, "raw", order, bitmap.stride)
        bitmap.close()
    return image


def rasterize(
    pdf: bytes | Path,
    *,
    dpi: float = 300,
    size: tuple[int, int] | None = None,
    transparent: bool = False,
    first: int = 0,
    true_weight: bool = False,
) -> Generator[Image, None, None]:
    """The pages from index `first`, one at a time, as RGB on white or as RGBA. `size` in pixels overrides `dpi`.

    With `true_weight`, a line that is finer than a pixel has no more ink than it should, as is wanted for print.
    """
    from cutsheet.core.hairlines import lighten_hairlines

    has_patterns = true_weight and _mentions(pdf, b"/PatternType")
    with LOCK:
        document = open_document(pdf)
        count = len(document)
    try:
        for index in range(first, count):
            with LOCK:
                page = document[index]
                width, height = (points / 72 * INCH for points in page.get_size())
                pixels = size or pixel_size(width, height, dpi)
                if true_weight:
                    lighten_hairlines(page, pixels[0] / page.get_width(), has_patterns)
                image = draw(page, pixels, transparent)
                page.close()
            yield image
    finally:
        with LOCK:
            document.close()


def _mentions(pdf: bytes | Path, word: bytes) -> bool:
    if isinstance(pdf, bytes):
        return word in pdf
    with pdf.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(word) >= 0
