"""Pictures in one colour. A drawing stays vector."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.geometry import Rect, rectangle
from cutsheet.core.scene import Art, Color, Group, Mask, Picture, RasterPicture, Shape
from cutsheet.pictures.effects.derived import Collage, digest_of

if TYPE_CHECKING:
    from PIL.Image import Image

_FRAME = 100.0  # the width that a tinted drawing is composed at


@lru_cache(maxsize=1024)  # so that a picture on many pieces stays one object, and is stored once
def tinted(picture: Picture, color: Color) -> Picture:
    """The picture in one colour, with the transparency that it had."""
    if isinstance(picture, RasterPicture):
        return _TintedBitmap(picture, color)
    frame = Rect(0, 0, _FRAME, _FRAME * picture.height / picture.width)
    paint = Group((Shape(rectangle(frame.grown(1.0)), color),), mask=Mask(Group((Art(picture, frame),))))
    return Collage(Group((paint,)), frame, (picture.width, picture.height), picture.name, _digest(picture, color))


def _digest(picture: Picture, color: Color) -> str:
    return digest_of("tint", picture.digest, color.hex, round(color.alpha * 255))


@dataclass(frozen=True)
class _TintedBitmap(RasterPicture):
    source: RasterPicture
    color: Color
    lossy = False

    def __post_init__(self) -> None:
        self.__dict__.update(name=self.source.name, width=self.source.width, height=self.source.height)

    @property
    def digest(self) -> str:
        return _digest(self.source, self.color)

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        return in_one_color(self.source.pixels(crop, size).convert("RGBA").getchannel("A"), self.color)


def in_one_color(opacity: Image, color: Color) -> Image:
    import PIL.Image

    image = PIL.Image.new("RGB", opacity.size, color.hex)
    image.putalpha(opacity if color.alpha == 1 else opacity.point(_faded(color.alpha)))
    return image


@lru_cache(maxsize=16)
def _faded(alpha: float) -> list[int]:
    return [round(level * alpha) for level in range(256)]
