"""The pictures in the file: each face cut to its outline, and each page of the rules."""

from __future__ import annotations

import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from cutsheet.core.geometry import scale, translate
from cutsheet.core.piece import Face
from cutsheet.core.scene import WHITE, Group, Page, Shape
from cutsheet.core.units import INCH
from cutsheet.render.batch import draw_pages_as

if TYPE_CHECKING:
    from PIL.Image import Image

DPI = 200
MAX_PICTURE_BYTES = 10 * 2**20  # the server refuses one of this size

_PIXELS = 320, 4096  # the least and the most along a picture's longer side
_PAGE_PIXELS = 1800
_QUALITY = 88


def face_page(face: Face, square: bool = False) -> Page:
    """A die's faces must be `square`."""
    outline, longest = face.outline, max(face.outline.width, face.outline.height)
    width, height = (longest, longest) if square else (outline.width, outline.height)
    centred, edge = translate((width - outline.width) / 2, (height - outline.height) / 2), outline.path()
    cut_out = Group((Shape(edge, WHITE), face.scene), centred, edge)
    least, most = _PIXELS
    return _at_size(Page(width, height, cut_out), min(max(longest / INCH * DPI, least), most))


def book_page(page: Page) -> Page:
    return _at_size(page, _PAGE_PIXELS)


def _at_size(page: Page, pixels: float) -> Page:
    """The page with its longer side of so many pixels, and both of whole ones."""
    longest, pixel = max(page.width, page.height), INCH / DPI
    width, height = (max(1, round(length / longest * pixels)) * pixel for length in (page.width, page.height))
    return Page(width, height, Group((page.content,), scale(width / page.width, height / page.height)))


def drawn(pages: Iterable[Page]) -> Iterator[tuple[str, bytes]]:
    """Each page's picture, with its name in the file."""
    with closing(draw_pages_as(as_webp, pages, DPI, transparent=True)) as pictures:
        yield from ((asset_name(picture), picture) for picture in pictures)


def as_webp(image: Image) -> bytes:
    """WebP keeps transparency, in about a fifth of a PNG's bytes. Every player must download every picture."""
    while True:
        image.save(file := io.BytesIO(), "WEBP", quality=_QUALITY, method=2)
        if file.tell() < MAX_PICTURE_BYTES:
            return file.getvalue()
        image = image.reduce(2)


def asset_name(picture: bytes) -> str:
    """The server finds a picture by its CRC-32, read as a signed number, and its length."""
    checksum = int.from_bytes(zlib.crc32(picture).to_bytes(4), signed=True)
    return f"assets/{checksum}_{len(picture)}"
