"""PDF pages to pixels, and pixels to PNG files. pdfium is not thread-safe, so work in parallel with processes."""

from __future__ import annotations

import mmap
import struct
import zlib
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cutsheet.core.units import INCH
from cutsheet.pictures.pdf.pdfium import PDFIUM_LOCK
from cutsheet.render.deflate import deflate

if TYPE_CHECKING:
    from PIL.Image import Image

Size = tuple[int, int]

_COLOR_TYPES = {"L": 0, "RGB": 2, "RGBA": 6}
_UP_FILTER = b"\x02"
_BAND = 1 << 18  # bytes of pixels filtered at a time: copies of a whole image cost more in page faults than in work


def pixel_size(width: float, height: float, dpi: float) -> Size:
    """The nearest whole pixels to a size in millimetres."""
    return max(1, round(width / INCH * dpi)), max(1, round(height / INCH * dpi))


def rasterize(
    pdf: bytes | Path,
    *,
    dpi: float = 300,
    size: Size | None = None,
    transparent: bool = False,
    first: int = 0,
    true_weight: bool = False,
) -> Generator[Image, None, None]:
    """The pages from index `first`, one at a time, as RGB on white or as RGBA. `size` in pixels overrides `dpi`.

    With `true_weight`, a line that is finer than a pixel has no more ink than it should, as is wanted for print.
    """
    import pypdfium2

    from cutsheet.render.hairlines import lighten_hairlines

    has_patterns = true_weight and _mentions(pdf, b"/PatternType")
    with PDFIUM_LOCK:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for index in range(first, count):
            with PDFIUM_LOCK:
                page = document[index]
                width, height = (points / 72 * INCH for points in page.get_size())
                pixels = size or pixel_size(width, height, dpi)
                if true_weight:
                    lighten_hairlines(page, pixels[0] / page.get_width(), has_patterns)
                image = _draw(page, pixels, transparent)
                page.close()
            yield image
    finally:
        with PDFIUM_LOCK:
            document.close()


def _mentions(pdf: bytes | Path, word: bytes) -> bool:
    if isinstance(pdf, bytes):
        return word in pdf
    with pdf.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(word) >= 0


def _draw(page: Any, size: Size, transparent: bool) -> Image:
    """pypdfium2's own `render` rounds the size up, which makes 825 pixels 826."""
    import pypdfium2
    from PIL import Image
    from pypdfium2 import raw

    layout = raw.FPDFBitmap_BGRA if transparent else raw.FPDFBitmap_BGRx
    bitmap = pypdfium2.PdfBitmap.new_native(*size, layout)
    raw.FPDFBitmap_FillRect(bitmap, 0, 0, *size, 0x00FFFFFF if transparent else 0xFFFFFFFF)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_RENDER_LIMITEDIMAGECACHE)
    mode, order = ("RGBA", "BGRA") if transparent else ("RGB", "BGRX")
    image = Image.frombytes(mode, size, bitmap.buffer, "raw", order, bitmap.stride)
    bitmap.close()
    return image


def encode_png(image: Image, dpi: float = 300) -> bytes:
    """An L, RGB or RGBA image as an sRGB PNG that states its resolution.

    Pillow's encoder tries five filters on every row, and takes longer than drawing the page. The Up filter alone
    packs printed art nearly as well.
    """
    data = deflate(_filtered_rows(image))
    per_metre = round(dpi / INCH * 1000)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *image.size, 8, _COLOR_TYPES[image.mode], 0, 0, 0),
        b"sRGB": b"\0",
        b"pHYs": struct.pack(">IIB", per_metre, per_metre, 1),
        b"IDAT": data,
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(name, body) for name, body in chunks.items())


def _filtered_rows(image: Image) -> Iterator[bytes]:
    from PIL import ImageChops

    width, height = image.size
    stride = width * len(image.mode)
    rows = max(1, _BAND // stride)
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        band = image.crop((0, top, width, bottom))
        above = image.crop((0, top - 1, width, bottom - 1))  # the row above the first is zeros, as PNG wants
        data = memoryview(ImageChops.subtract_modulo(band, above).tobytes())
        yield _UP_FILTER.join([b"", *(data[start : start + stride] for start in range(0, len(data), stride))])


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(name)))
