"""Pixels to PNG files."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from cutsheet.core.units import INCH
from cutsheet.render.deflate import deflate

if TYPE_CHECKING:
    from PIL.Image import Image

_COLOR_TYPES = {"L": 0, "RGB": 2, "RGBA": 6}
_UP_FILTER = b"\x02"
_BAND = 1 << 18  # bytes of pixels filtered at a time: copies of a whole image cost more in page faults than in work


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
