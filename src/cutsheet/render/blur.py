"""Soft shadows. PDF has no blur, so each becomes pixels: when it is first drawn, and then from the cache."""

from __future__ import annotations

import hashlib
import math
import zlib
from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cutsheet.assets.cache import cached
from cutsheet.geometry import Rect, translate
from cutsheet.render.appearance import appearance
from cutsheet.render.retouch import digest_of, in_one_color, part_of_image
from cutsheet.scene import Art, Color, Group, Page, SoftShadow
from cutsheet.units import INCH
from cutsheet.visitor import extent

if TYPE_CHECKING:
    from PIL.Image import Image

_REACH = 3.0  # standard deviations, past which nothing shows
_PIXELS_A_DEVIATION = 3.0
_PER_MM = (6.0, 24.0)  # the least and the most: about 150 and 600 dpi
_MAX_PIXELS = 12_000_000
_MAX_SIDE = 20_000


def soft_shadow(scene: Group, deviation: float, color: Color) -> Art | None:
    """None if the scene is empty."""
    if (box := extent(scene)) is None:
        return None
    box = box.grown(_REACH * deviation)
    return Art(_Blurred(scene, deviation, color, box), box)


class _Blurred(SoftShadow):
    """Shadows that look alike are equal, so that those of a whole deck are made and stored once."""

    name, lossy = "shadow", False

    def __init__(self, scene: Group, deviation: float, color: Color, box: Rect) -> None:
        self.scene, self.deviation, self.color, self.box = scene, deviation, color, box
        wanted = min(max(_PIXELS_A_DEVIATION / deviation, _PER_MM[0]), _PER_MM[1])
        self.per_mm = min(wanted, math.sqrt(_MAX_PIXELS / (box.width * box.height)), _MAX_SIDE / max(box[2:]))
        self.width, self.height = self.size = math.ceil(box.width * self.per_mm), math.ceil(box.height * self.per_mm)

    @cached_property
    def _look(self) -> Hashable:
        return appearance(self.scene), self.deviation, self.color

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Blurred) and self._look == other._look

    def __hash__(self) -> int:
        return hash(self._look)

    @cached_property
    def digest(self) -> str:
        """It serves only this machine's cache. A piece's hash goes by the scene."""
        return digest_of("blur", hashlib.sha256(_sharp(self)).hexdigest(), self.deviation, self.size, self.color)

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        import PIL.Image

        packed = cached("PIL pypdfium2", (self.digest,), lambda: zlib.compress(self._opacity().tobytes(), 1))
        opacity = PIL.Image.frombytes("L", self.size, zlib.decompress(packed))
        return in_one_color(part_of_image(opacity, crop, size), self.color)

    def _opacity(self) -> Image:
        from PIL.ImageFilter import GaussianBlur

        from cutsheet.render.png import rasterize

        sharp = next(rasterize(_sharp(self), size=self.size, transparent=True))
        return sharp.getchannel("A").filter(GaussianBlur(self.deviation * self.per_mm))


@lru_cache(maxsize=2)
def _sharp(shadow: _Blurred) -> bytes:
    """What casts the shadow, as a PDF."""
    from cutsheet.render.pdf import write_pdf

    box = shadow.box
    page = Page(box.width, box.height, Group((shadow.scene,), translate(-box.x, -box.y)))
    return write_pdf([page], dpi=shadow.per_mm * INCH)
