"""Turns pictures into line art, to save ink. It works on pixels, which serves photographs and any SVG alike."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from cutsheet.core.cache import cached, recalled
from cutsheet.core.geometry import Matrix, Rect
from cutsheet.core.scene import WHITE, Art, Color, Composite, Picture, RasterPicture
from cutsheet.core.workers import in_advance
from cutsheet.pictures.bleed.glance import on_white
from cutsheet.pictures.effects.derived import digest_of, part_of_image, snapshot
from cutsheet.pictures.ink import tones
from cutsheet.pictures.pdf.excerpt import Excerpt
from cutsheet.pictures.pixel_window import PixelWindow
from cutsheet.render.deflate import deflate, inflate
from cutsheet.visibility.blanking import clear_as_white

ICON_AREA = 72.0  # mm²; anything smaller is kept whole
_SYMBOL_AREA = 200.0  # and so, up to this size, is a figure of one colour

_PIXELS_PER_MM = ((400, 20.0), (10_000, 12.0), (math.inf, 8.0))  # below so many mm²: tokens, cards and boards
_MAX_PIXELS = 12_000_000
_PIXELS_A_SECOND = 10_000_000  # roughly
_THUMBNAIL = 24
_LIGHT, _AREAS = 0.08, 0.008  # of full ink: the most that a light face has in all, and in areas wider than a stroke
_GLANCE = 96  # pixels across a face, in which its lines of text are still apart
_WHERE_SOLID = [0] * 128 + [255] * 128
_LIBRARIES = "PIL pypdf pypdfium2 typst resvg_py"


class PrintedPart(NamedTuple):
    """A part of a picture at its printed size, in millimetres."""

    picture: Picture
    crop: Rect
    width: float
    height: float

    @staticmethod
    def of(art: Art, matrix: Matrix) -> PrintedPart:
        width, height = (max(0.1, round(side * matrix.magnification, 1)) for side in art.box[2:])
        return PrintedPart(art.picture, art.crop, width, height)

    def pixels(self, size: tuple[int, int]) -> Image.Image:
        if isinstance(self.picture, RasterPicture | Excerpt):
            return self.picture.pixels(self.crop, size).convert("RGBA")
        box = Rect(0, 0, self.width, self.height)
        return snapshot(Art(self.picture, box, self.crop), box).rgba(size)


@lru_cache(maxsize=1024)
def thumbnail(part: PrintedPart) -> Image.Image:
    size = (_THUMBNAIL, _THUMBNAIL)
    pixels = cached(_LIBRARIES, ("thumbnail", *_key(part)), lambda: part.pixels(size).tobytes())
    return Image.frombytes("RGBA", size, pixels)


@lru_cache(maxsize=1024)  # a deck's faces, which each edition of a release asks for in turn
def low_ink_picture(part: PrintedPart, background: Color, is_labelled: bool = False) -> Redrawn | None:
    """What to print in place of a part that lay on `background`, or None to print it as it is. A light icon is turned
    dark, but one with text on it is outlined."""
    area = part.width * part.height
    if area > _SYMBOL_AREA and background == WHITE and _is_light(part):
        return None
    is_icon = area <= ICON_AREA or (area <= _SYMBOL_AREA and _is_silhouette(thumbnail(part)))
    if is_icon and (_shows_on_paper(thumbnail(part), background) or _is_outlined(thumbnail(part))):
        return None
    is_icon = is_icon and not (is_labelled and _is_solid_in_the_middle(thumbnail(part)))
    return Redrawn(part, background, is_icon)


class Redrawn(RasterPicture):
    """A part as line art or, if it `is_icon`, turned dark. It is drawn on another core, or when it is asked for."""

    lossy = False

    def __init__(self, part: PrintedPart, background: Color, is_icon: bool) -> None:
        self.name, self.is_icon = part.picture.name, is_icon
        area = part.width * part.height
        per_mm = next(per_mm for limit, per_mm in _PIXELS_PER_MM if area < limit)
        per_mm = min(per_mm, math.sqrt(_MAX_PIXELS / area), 20_000 / max(part[2:]))
        self.width, self.height = self._size = math.ceil(part.width * per_mm), math.ceil(part.height * per_mm)
        self._digest = digest_of("low ink", _key(part), None if is_icon else background)
        work = partial(_redrawn, part, None if is_icon else background, per_mm, self._size, self._digest)
        if kept := recalled(_LIBRARIES, (self._digest,)):
            self._packed: Callable[[], bytes] = partial(bytes, kept)
        else:
            self._packed = in_advance(work, self.width * self.height / _PIXELS_A_SECOND)

    @property
    def digest(self) -> str:
        """It serves only the cache: a piece's hash is that of its full-ink look."""
        return self._digest

    def digest_within(self, window: Rect) -> str:
        """By its own pixels, since the fading of busy line art depends on all of the picture."""
        at = PixelWindow.round(window, *self._size)
        left, top = round(at.crop.x * self.width), round(at.crop.y * self.height)
        box = left, top, left + at.size[0], top + at.size[1]
        return cached(_LIBRARIES, ("window", self._digest, at), lambda: at.digest(self._image().crop(box))).hex()

    def prepare_for_threads(self) -> bool:
        self._packed()  # drawing it may need typst, or wait for those same threads
        return True

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image.Image:
        image = self._image()
        if size[0] * 4 > self.width * crop.width:
            return part_of_image(image, crop, size)
        # Pillow takes its shortcut to a much smaller size only if the colours are weighed by their opacity already.
        return part_of_image(image.convert("RGBa"), crop, size).convert("RGBA")

    def _image(self) -> Image.Image:
        return Image.frombuffer("RGBA", self._size, inflate(self._packed()))


def _redrawn(part: PrintedPart, background: Color | None, per_mm: float, size: tuple[int, int], digest: str) -> bytes:
    """Deflated RGBA pixels: of line art, or without a `background`, of a darkened icon."""

    def draw() -> Image.Image:
        if background is None:
            return _darkened(clear_as_white(part.pixels(size)))
        from cutsheet.pictures.ink.edges import line_art

        return line_art(part.pixels(size), background, per_mm, isinstance(part.picture, Composite))

    return cached(_LIBRARIES, (digest,), lambda: deflate([draw().tobytes()]))


def _key(part: PrintedPart) -> tuple[object, ...]:
    return part.picture.pixels_key, *part[1:]


def _is_light(part: PrintedPart) -> bool:
    """Whether a card from a PDF is little but text and lines on bare paper. Line art of it would save no ink."""
    if not isinstance(part.picture, Excerpt):
        return False
    seen = on_white(part_of_image(part.picture.rgba((_GLANCE, _GLANCE)), part.crop, (_GLANCE, _GLANCE)))
    ink = ImageOps.invert(seen).convert("L", (1 / 3, 1 / 3, 1 / 3, 0))
    return _share(ink) <= _LIGHT and _share(ink.filter(ImageFilter.MinFilter(3))) <= _AREAS


def _share(plane: Image.Image) -> float:
    return ImageStat.Stat(plane).mean[0] / 255


def _is_silhouette(image: Image.Image) -> bool:
    solid = image.getchannel("A").point(_WHERE_SOLID)
    return 0 < ImageStat.Stat(solid).mean[0] < 220 and max(ImageStat.Stat(image.convert("RGB"), solid).stddev) < 10


def _is_solid_in_the_middle(image: Image.Image) -> bool:
    return image.getchannel("A").resize((3, 3), Image.Resampling.BOX).tobytes()[4] > 200


def _shows_on_paper(image: Image.Image, background: Color) -> bool:
    """Whether a fair part of an icon is dark, or, if it was meant for a light background, at least not white."""
    counts = image.convert("L").histogram(image.getchannel("A").point(_WHERE_SOLID))
    return sum(counts[: 235 if background.luma > 0.8 else 150]) >= 0.2 * sum(counts) > 0


def _is_outlined(image: Image.Image) -> bool:
    """Whether a pale icon has a dark line round it, and so shows as it is."""
    solid = ImageOps.expand(image.getchannel("A").point(_WHERE_SOLID), 1)
    inside = solid.filter(ImageFilter.MinFilter(3))
    if not inside.getbbox():
        return False
    grey = ImageOps.expand(image.convert("L"), 1)
    rim, middle = (ImageStat.Stat(grey, part).median[0] for part in (ImageChops.subtract(solid, inside), inside))
    return rim < min(170, middle - 50)


def _darkened(image: Image.Image) -> Image.Image:
    """A light icon in the darkness of text. Its hue and its inner drawing stay."""
    alpha = image.getchannel("A")
    mean = Color(*(channel / 255 for channel in ImageStat.Stat(image.convert("RGB"), alpha).mean))
    factors = [min(1.0, dark / max(light, 0.01)) for dark, light in zip(tones.letters(mean)[:3], mean, strict=False)]
    result = image.convert("RGB").point([round(level * factor) for factor in factors for level in range(256)])
    result.putalpha(alpha)
    return result
