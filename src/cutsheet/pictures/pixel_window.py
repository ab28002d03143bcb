"""A window on a picture, as whole pixels, so that they are the same whatever lies beyond it."""

from __future__ import annotations

import hashlib
import math
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.geometry import Rect

if TYPE_CHECKING:
    from PIL.Image import Image


class PixelWindow(NamedTuple):
    """`crop` is in fractions of the picture, and has `size` of its `whole` pixels."""

    crop: Rect
    size: tuple[int, int]
    whole: tuple[int, int]

    @staticmethod
    def round(window: Rect, width: int, height: int) -> PixelWindow:
        left, top = math.floor(window.x * width), math.floor(window.y * height)
        size = max(1, math.ceil(window.right * width) - left), max(1, math.ceil(window.bottom * height) - top)
        return PixelWindow(Rect(left / width, top / height, size[0] / width, size[1] / height), size, (width, height))

    def digest(self, pixels: Image) -> bytes:
        return hashlib.sha256(b"%d,%d," % self.whole + pixels.convert("RGBA").tobytes()).digest()
