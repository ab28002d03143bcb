"""Bitmaps in one colour."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Color, Picture, RasterPicture

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class TintedBitmap(RasterPicture):
    source: RasterPicture
    color: Color
    lossy = False

    def __post_init__(self) -> None:
        self.__dict__.update(name=self.source.name, width=self.source.width, height=self.source.height)

    @property
    def digest(self) -> str:
        return tinted_digest(self.source, self.color)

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


def tinted_digest(picture: Picture, color: Color) -> str:
    return hashlib.sha256(repr(("tint", picture.digest, color.hex, round(color.alpha * 255))).encode()).hexdigest()
