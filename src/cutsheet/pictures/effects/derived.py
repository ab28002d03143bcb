"""Pictures that are made from scenes or tinted, and what all that are made from others have in common."""

from __future__ import annotations

import hashlib
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.scene import (
    Art,
    Color,
    Composite,
    Group,
    Item,
    Mask,
    Page,
    Picture,
    RasterPicture,
    Shape,
    VectorPicture,
)
from cutsheet.core.visitor import leaves
from cutsheet.render.pdf.forms import PdfPage
from cutsheet.visibility.blanking import Stencil

if TYPE_CHECKING:
    from PIL.Image import Image


_FRAME = 100.0  # the width that a tinted drawing is composed at


def digest_of(*parts: object) -> str:
    """Of texts, numbers, and lists and tuples of those. Pieces' hashes hold these, so the spelling must not change."""
    return hashlib.sha256(_spelled(parts).encode()).hexdigest()


def _spelled(part: object) -> str:
    """A named tuple is spelled without its names."""
    if isinstance(part, tuple | list):
        inner = ", ".join(map(_spelled, part))
        return f"[{inner}]" if isinstance(part, list) else f"({inner})"
    assert part is None or isinstance(part, str | int | float)
    return repr(part)


class Collage(Composite):
    """A scene as a picture of that size. Without a `digest` of its own, it serves only this machine's cache."""

    def __init__(self, scene: Group, frame: Rect, size: tuple[float, float], name: str, digest: str = "") -> None:
        self.scene, self.frame, self.name = replace(scene, role="face"), frame, name
        self.width, self.height = size
        self._digest = digest

    @cached_property
    def digest(self) -> str:
        return self._digest or hashlib.sha256(self.pdf(self.width)).hexdigest()

    def detail(self, width: float) -> float:
        arts = [leaf for leaf, _ in leaves(self.scene, masks=True) if isinstance(leaf, Art)]
        is_vector = all(isinstance(art.picture, VectorPicture) and not art.picture.detail(width) for art in arts)
        return 0.0 if is_vector else width

    def pdf(self, width: float) -> bytes:
        from cutsheet.render.pdf.writer import write_pdf

        return write_pdf([self._page(width if self.detail(width) else self.frame.width)])

    def svg(self) -> bytes:
        from cutsheet.render.svg import write_svg

        return write_svg(self._page(self.width))

    def _page(self, width: float) -> Page:
        height = width * self.height / self.width
        return Page(width, height, self.placed(Art(self, Rect(0, 0, width, height))))


def snapshot(item: Item, box: Rect, dpi: float | None = None) -> VectorPicture:
    """What an item prints within `box`, as a picture to take pixels from. It keeps what is hidden, so it must never
    be placed in a file."""
    from cutsheet.render.pdf.writer import scratch_pdf

    return PdfPage(scratch_pdf([Page.showing(item, box)], dpi=dpi), "snapshot", box.width, box.height)


def part_of_image(image: Image, crop: Rect, size: tuple[int, int]) -> Image:
    """`crop` is in fractions of the image."""
    from PIL.Image import Resampling

    left, top, right, bottom = (min(max(edge, 0.0), 1.0) for edge in (crop.x, crop.y, crop.right, crop.bottom))
    part = (left * image.width, top * image.height, right * image.width, bottom * image.height)
    return image.resize(size, Resampling.LANCZOS, part, reducing_gap=2.0)


@lru_cache(maxsize=1024)  # so that a picture on many pieces stays one object, and is stored once
def tinted(picture: Picture, color: Color) -> Picture:
    """The picture in one colour, with the transparency that it had. A drawing stays vector."""
    if isinstance(picture, RasterPicture):
        return _TintedBitmap(picture, color)
    frame = Rect(0, 0, _FRAME, _FRAME * picture.height / picture.width)
    paint = Group((Shape(rectangle(frame.grown(1.0)), color),), mask=Mask(Group((Art(picture, frame),))))
    return Collage(Group((paint,)), frame, (picture.width, picture.height), picture.name, _tint_digest(picture, color))


def _tint_digest(picture: Picture, color: Color) -> str:
    return digest_of("tint", picture.digest, color.hex, round(color.alpha * 255))


class _TintedBitmap(Stencil):
    @property
    def digest(self) -> str:
        return _tint_digest(self.source, self.color)
