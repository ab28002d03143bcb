"""Soft shadows. PDF has no blur, so each becomes pixels, when it is first drawn."""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cutsheet.core.font import Font
from cutsheet.core.geometry import Rect, scale, transformed, translate
from cutsheet.core.scene import BLACK, Art, Color, Group, Picture, Shape, SoftShadow, Text, is_opaque
from cutsheet.core.units import INCH
from cutsheet.core.visitor import extent
from cutsheet.pictures.effects.derived import digest_of, part_of_image, snapshot
from cutsheet.render.appearance import appearance
from cutsheet.visibility.blanking import in_one_color

if TYPE_CHECKING:
    from PIL.Image import Image

_REACH = 3.0  # standard deviations, past which nothing shows
_PIXELS_A_DEVIATION = 3.0
_PER_MM = (6.0, 24.0)  # the least and the most: about 150 and 600 dpi
_MAX_PIXELS = 12_000_000
_MAX_SIDE = 20_000
_SMALL = 50_000  # pixels
_STEPS = 4  # places that a glyph can have across a pixel
_EM, _MARGIN = 128, 16  # pixels of a glyph's stencil, and of the room round it


def soft_shadow(scene: Group, deviation: float, color: Color) -> Art | None:
    """None if the scene is empty."""
    if (box := extent(scene)) is None:
        return None
    shadow = _Blurred(scene, deviation, color, box.grown(_REACH * deviation))
    return Art(shadow, shadow.box)


class _Blurred(SoftShadow):
    """Shadows that look alike are equal, so that those of a whole deck are made and stored once."""

    name, lossy = "shadow", False

    def __init__(self, scene: Group, deviation: float, color: Color, box: Rect) -> None:
        self.scene, self.deviation, self.color = scene, deviation, color
        wanted = min(max(_PIXELS_A_DEVIATION / deviation, _PER_MM[0]), _PER_MM[1])
        self.per_mm = min(wanted, math.sqrt(_MAX_PIXELS / (box.width * box.height)), _MAX_SIDE / max(box[2:]))
        self.width, self.height = self.size = math.ceil(box.width * self.per_mm), math.ceil(box.height * self.per_mm)
        self.box = Rect(box.x, box.y, self.width / self.per_mm, self.height / self.per_mm)

    @cached_property
    def _look(self) -> Hashable:
        return appearance(self.scene), self.deviation, self.color

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Blurred) and self._look == other._look

    def __hash__(self) -> int:
        return hash(self._look)

    @cached_property
    def _words(self) -> list[Text]:
        """The scene, if it is all plain text. Each card has its own title, so that is drawn without a PDF."""
        words = [item for item in self.scene.items if isinstance(item, Text) and self._fits_stencils(item)]
        return words if len(words) == len(self.scene.items) else []

    def _fits_stencils(self, text: Text) -> bool:
        return not text.stroke and is_opaque(text.color) and _EM / _MARGIN < text.size * self.per_mm <= _EM

    @cached_property
    def digest(self) -> str:
        """It serves only this machine's cache. A piece's hash goes by the scene."""
        words = [(t.font.digest, t.size, t.x, t.y, [(r.glyphs, r.advance) for r in t.runs]) for t in self._words]
        return digest_of("blur", words or _caster(self).digest, self.deviation, self.size, self.color)

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        """Whoever stores the pixels caches them, by the digest."""
        opacity = _small_opacity(self) if self.width * self.height < _SMALL else self._opacity()
        return in_one_color(part_of_image(opacity, crop, size), self.color)

    def _opacity(self) -> Image:
        from PIL.ImageFilter import GaussianBlur

        if self._words:
            sharp = _stencilled(self._words, self.box, self.per_mm, self.size)
        else:
            sharp = _caster(self).rgba(self.size).getchannel("A")
        return sharp.filter(GaussianBlur(self.deviation * self.per_mm))


@lru_cache(maxsize=512)  # the guide shows the same shadows as the sheets
def _small_opacity(shadow: _Blurred) -> Image:
    return shadow._opacity()


@lru_cache(maxsize=2)  # for the digest, and then for the pixels
def _caster(shadow: _Blurred) -> Picture:
    return snapshot(shadow.scene, shadow.box, shadow.per_mm * INCH)


def _stencilled(words: Sequence[Text], box: Rect, per_mm: float, size: tuple[int, int]) -> Image:
    """The opacity of text within a box, put together from a picture of each glyph."""
    import PIL.Image

    image = PIL.Image.new("L", size)
    for text in words:
        for glyph, at in text.glyphs():
            if text.font.outline(glyph):
                x, x_steps = divmod(round((at.e - box.x) * per_mm * _STEPS), _STEPS)
                y, y_steps = divmod(round((at.f - box.y) * per_mm * _STEPS), _STEPS)
                stencil, left, top = _reduced(text.font, glyph, text.size * per_mm, x_steps / _STEPS, y_steps / _STEPS)
                image.paste(255, (x + left, y + top), stencil)
    return image


@lru_cache(maxsize=4096)
def _reduced(font: Font, glyph: int, em: float, x: float, y: float) -> tuple[Image, int, int]:
    """The stencil with `em` pixels to the em and its origin at (x, y), and the pixel at which it starts."""
    from PIL.Image import Resampling

    stencil, corner = _stencil(font, glyph)
    place = translate(*corner).then(scale(em / _EM)).then(translate(x, y))
    left, top = math.ceil(place.e), math.ceil(place.f)
    right, bottom = map(math.floor, place.apply(stencil.size))
    (x0, y0), (x1, y1) = (place.inverse().apply(point) for point in ((left, top), (right, bottom)))
    part = max(x0, 0), max(y0, 0), min(x1, stencil.width), min(y1, stencil.height)
    return stencil.resize((right - left, bottom - top), Resampling.BOX, part), left, top


@lru_cache(maxsize=1024)
def _stencil(font: Font, glyph: int) -> tuple[Image, tuple[int, int]]:
    """A glyph's opacity, and where the picture's first corner lies from the glyph's origin."""
    ink = font.glyph_box(glyph)
    x, y, width, height = (math.ceil(length * _EM) for length in ink)
    box = Rect(x, y, width, height).grown(_MARGIN)
    letter = Shape(transformed(font.outline(glyph), scale(_EM)), BLACK)
    size = width + 2 * _MARGIN, height + 2 * _MARGIN
    return snapshot(letter, box).rgba(size).getchannel("A"), (x - _MARGIN, y - _MARGIN)
