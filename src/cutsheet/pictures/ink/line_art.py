"""Turns pictures into line art, to save ink. It works on pixels, which serves photographs and any SVG alike."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

from cutsheet.core.cache import cached, recalled
from cutsheet.core.geometry import Matrix, Rect
from cutsheet.core.scene import Art, Color, Composite, Picture, RasterPicture
from cutsheet.core.workers import in_advance
from cutsheet.pictures.effects.derived import digest_of, part_of_image, snapshot
from cutsheet.pictures.ink import tones
from cutsheet.pictures.pdf.excerpt import Excerpt
from cutsheet.render.deflate import deflate, inflate
from cutsheet.visibility.blanking import clear_as_white

ICON_AREA = 72.0  # mm²; anything smaller is kept whole
_SYMBOL_AREA = 200.0  # and so, up to this size, is a figure of one colour

_LINE = 0.2  # millimetres: the width of the line that an edge becomes
_STEM = 0.5  # light strokes up to twice as wide are turned dark, and wider ones are outlined
_WASH = 0.14  # of the colour of large areas, without its grey
_FLOOR = 12  # of 255: weaker edges are shading or noise
_COVERAGE = 0.06  # line art with more ink than this is faded, by half at most
_PIXELS_PER_MM = ((400, 20.0), (10_000, 12.0), (math.inf, 8.0))  # below so many mm²: tokens, cards and boards
_MAX_PIXELS = 12_000_000
_PIXELS_A_SECOND = 10_000_000  # roughly
_THUMBNAIL = 24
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


@lru_cache(maxsize=256)
def low_ink_picture(part: PrintedPart, background: Color, is_labelled: bool = False) -> Redrawn | None:
    """What to print in place of a part that lay on `background`, or None to print it as it is. A light icon is turned
    dark, but one with text on it is outlined."""
    area = part.width * part.height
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

    def prepare_for_threads(self) -> bool:
        self._packed()  # drawing it may need typst, or wait for those same threads
        return True

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image.Image:
        image = Image.frombytes("RGBA", self._size, inflate(self._packed()))
        if size[0] * 4 > self.width * crop.width:
            return part_of_image(image, crop, size)
        # Pillow takes its shortcut to a much smaller size only if the colours are weighed by their opacity already.
        return part_of_image(image.convert("RGBa"), crop, size).convert("RGBA")


def _redrawn(part: PrintedPart, background: Color | None, per_mm: float, size: tuple[int, int], digest: str) -> bytes:
    """Deflated RGBA pixels: of line art, or without a `background`, of a darkened icon."""

    def draw() -> Image.Image:
        if background is None:
            return _darkened(clear_as_white(part.pixels(size)))
        return _line_art(part.pixels(size), background, per_mm, isinstance(part.picture, Composite))

    return cached(_LIBRARIES, (digest,), lambda: deflate([draw().tobytes()]))


def _key(part: PrintedPart) -> tuple[object, ...]:
    return part.picture.pixels_key, *part[1:]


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


def _line_art(image: Image.Image, background: Color, per_mm: float, clear_gaps: bool) -> Image.Image:
    """Edges in the colour of their darker side, fine light detail turned dark, and a wash of colour. A light
    background that shows through a narrow gap counts as detail, unless `clear_gaps`."""
    alpha = image.getchannel("A")
    if is_opaque := alpha.getextrema() == (255, 255):
        seen = image.convert("RGB")
    else:
        seen = Image.new("RGB", image.size, background.hex)
        seen.paste(image, mask=alpha)
    grey, channels = seen.convert("L"), seen.split()
    base = _without_light_detail(grey, math.ceil(_STEM * per_mm), per_mm)
    base = Image.composite(base, grey, alpha) if clear_gaps else base
    edges = _strength(ImageChops.subtract(_spread(base, max(1, round(_LINE * per_mm)), ImageChops.lighter), base), 2.2)
    detail = _strength(ImageChops.subtract(grey, base), 1.8)
    darkest, lightest = (reduce(pick, channels) for pick in (ImageChops.darker, ImageChops.lighter))

    # A channel at a time, which is quicker. In these, 0 is bare paper.
    inks = [Image.new("L", image.size) for _ in channels]
    for ink, channel in zip(inks, channels, strict=True):
        ink.paste(channel.point(_levels(0.75, inverted=True)), mask=edges)
        hue = ImageChops.subtract(channel, darkest, scale=1.25)  # without its grey, white is black
        ink.paste(ImageChops.invert(hue), mask=detail)

    share = tones.tint_share(image.width * image.height / per_mm**2 * (1 if is_opaque else _mean(alpha) / 255))
    if not share and (coverage := sum(map(_mean, inks)) / 3 / 255) > _COVERAGE:
        inks = [_scaled(ink, max(0.5, _COVERAGE / coverage)) for ink in inks]

    def printed(ink: Image.Image, channel: Image.Image) -> Image.Image:
        wash = _scaled(ImageChops.subtract(lightest, channel), _WASH)
        wash = ImageChops.lighter(wash, _scaled(ImageChops.invert(channel), share)) if share else wash
        return ImageChops.invert(ImageChops.lighter(ink, wash if is_opaque else ImageChops.multiply(wash, alpha)))

    colors = list(map(printed, inks, channels))
    if not is_opaque:
        alpha = ImageChops.lighter(alpha, _scaled(Image.merge("RGB", inks).convert("L"), 8))
    return Image.merge("RGBA", [*colors, alpha])


def _mean(image: Image.Image) -> float:
    return ImageStat.Stat(image).mean[0]


def _scaled(image: Image.Image, factor: float) -> Image.Image:
    return image.point(_levels(factor))


def _strength(difference: Image.Image, gain: float) -> Image.Image:
    return difference.point(_levels(gain, _FLOOR))


@lru_cache(maxsize=64)
def _levels(factor: float, floor: int = 0, inverted: bool = False) -> list[int]:
    levels = [min(255, max(0, round(factor * (level - floor)))) for level in range(256)]
    return [255 - level for level in levels] if inverted else levels


def _without_light_detail(image: Image.Image, radius: int, per_mm: float) -> Image.Image:
    """Fills in narrow light strokes. The gaps between dark letters are narrow too. They are kept, because they are no
    lighter than most of their surroundings."""
    opened = _spread(_spread(image, radius, ImageChops.darker), radius, ImageChops.lighter)
    coarse = [math.ceil(side / per_mm * 1.5) for side in image.size]
    around = image.resize((coarse[0], coarse[1]), Image.Resampling.NEAREST).filter(ImageFilter.MedianFilter(7))
    return ImageChops.darker(image, ImageChops.lighter(opened, around.resize(image.size, Image.Resampling.BILINEAR)))


def _spread(image: Image.Image, radius: int, pick: Callable[[Image.Image, Image.Image], Image.Image]) -> Image.Image:
    """The lightest or darkest value in the square round each pixel. Pillow's rank filters are far slower."""
    reach = 0
    while reach < radius:
        step = min(2 * reach + 1, radius - reach)
        for shift in ((step, 0), (-step, 0), (0, step), (0, -step)):
            moved = image.copy()
            moved.paste(image, shift)
            image = pick(image, moved)
        reach += step
    return image
