"""Turns pictures into line art, to save ink. It works on pixels, which serves photographs and any SVG alike."""

from __future__ import annotations

import io
import math
from collections.abc import Callable
from functools import lru_cache, reduce
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageStat

from cutsheet.assets.bitmap import open_bitmap
from cutsheet.assets.cache import cached
from cutsheet.diagnostics import Pos
from cutsheet.geometry import Rect
from cutsheet.ink import tones
from cutsheet.render.pdf import write_pdf
from cutsheet.render.png import rasterize
from cutsheet.scene import Art, Color, Composite, Group, Page, Picture, RasterPicture

ICON_AREA = 72.0  # mm²; anything smaller is kept whole
_SYMBOL_AREA = 200.0  # and so, up to this size, is a figure of one colour

_LINE = 0.2  # millimetres: the width of the line that an edge becomes
_STEM = 0.5  # light strokes up to twice as wide are turned dark, and wider ones are outlined
_WASH = 0.14  # of the colour of large areas, without its grey
_FLOOR = 12  # of 255: weaker edges are shading or noise
_COVERAGE = 0.06  # line art with more ink than this is faded, by half at most
_MAX_PIXELS = 12_000_000
_THUMBNAIL = 24


class View(NamedTuple):
    """A part of a picture at its printed size, in millimetres."""

    picture: Picture
    crop: Rect
    width: float
    height: float

    def pixels(self, size: tuple[int, int]) -> Image.Image:
        if isinstance(self.picture, RasterPicture):
            return self.picture.pixels(self.crop, size).convert("RGBA")
        art = Art(self.picture, Rect(0, 0, self.width, self.height), self.crop)
        (image,) = rasterize(write_pdf([Page(self.width, self.height, Group((art,)))]), size=size, transparent=True)
        return image


@lru_cache(maxsize=1024)
def thumbnail(view: View) -> Image.Image:
    size = (_THUMBNAIL, _THUMBNAIL)
    return Image.frombytes("RGBA", size, _cached(view, "thumbnail", lambda: view.pixels(size).tobytes()))


@lru_cache(maxsize=256)
def low_ink_picture(view: View, background: Color, is_labelled: bool = False) -> Picture | None:
    """What to print in place of a view that lay on `background`, or None to print it as it is. A light icon is turned
    dark, but one with text on it is outlined."""
    area = view.width * view.height
    is_icon = area <= ICON_AREA or (area <= _SYMBOL_AREA and _is_silhouette(thumbnail(view)))
    if is_icon and _shows_on_paper(thumbnail(view), background):
        return None
    is_icon = is_icon and not (is_labelled and _is_solid_in_the_middle(thumbnail(view)))

    def draw() -> bytes:
        per_mm = 20.0 if area < 400 else 12.0 if area < 10_000 else 8.0  # tokens, cards, boards
        per_mm = min(per_mm, math.sqrt(_MAX_PIXELS / area), 20_000 / max(view[2:]))
        image = view.pixels((math.ceil(view.width * per_mm), math.ceil(view.height * per_mm)))
        file = io.BytesIO()
        (
            _darkened(image) if is_icon else _line_art(image, background, per_mm, isinstance(view.picture, Composite))
        ).save(file, "PNG", compress_level=2)
        return file.getvalue()

    name = view.picture.name
    return open_bitmap(_cached(view, (*background, is_icon), draw), name, Pos(Path(name)))


def _cached(view: View, key: object, make: Callable[[], bytes]) -> bytes:
    picture = view.picture
    how = getattr(picture, "rasterize", False)  # the digest is the same either way, but the pixels are not quite
    return cached("PIL pypdf pypdfium2 typst resvg_py", (picture.digest, how, *view[1:], key), make)


def _is_silhouette(image: Image.Image) -> bool:
    solid = image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    return 0 < ImageStat.Stat(solid).mean[0] < 220 and max(ImageStat.Stat(image.convert("RGB"), solid).stddev) < 10


def _is_solid_in_the_middle(image: Image.Image) -> bool:
    return image.getchannel("A").resize((3, 3), Image.Resampling.BOX).tobytes()[4] > 200


def _shows_on_paper(image: Image.Image, background: Color) -> bool:
    """Whether a fair part of an icon is dark, or, if it was meant for a light background, at least not white."""
    counts = image.convert("L").histogram(image.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    return sum(counts[: 235 if tones.luma(background) > 0.8 else 150]) >= 0.2 * sum(counts) > 0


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
    seen = Image.new("RGB", image.size, background.hex)
    seen.paste(image, mask=alpha)
    grey = seen.convert("L")
    base = _without_light_detail(grey, math.ceil(_STEM * per_mm), per_mm)
    base = Image.composite(base, grey, alpha) if clear_gaps else base
    edges = ImageChops.subtract(_spread(base, max(1, round(_LINE * per_mm)), ImageChops.lighter), base)
    darkest, lightest = (reduce(pick, seen.split()).convert("RGB") for pick in (ImageChops.darker, ImageChops.lighter))

    ink = Image.new("RGB", image.size)  # 0 is bare paper
    ink.paste(ImageChops.invert(_scaled(seen, 0.75)), mask=_strength(edges, 2.2))
    hue = ImageChops.subtract(seen, darkest, scale=1.25)  # without its grey, white is black
    ink.paste(ImageChops.invert(hue), mask=_strength(ImageChops.subtract(grey, base), 1.8))

    share = tones.tint_share(image.width * image.height / per_mm**2 * ImageStat.Stat(alpha).mean[0] / 255)
    if not share and (coverage := sum(ImageStat.Stat(ink).mean) / 3 / 255) > _COVERAGE:
        ink = _scaled(ink, max(0.5, _COVERAGE / coverage))
    wash = _scaled(ImageChops.subtract(lightest, seen), _WASH)
    wash = ImageChops.lighter(wash, _scaled(ImageChops.invert(seen), share)) if share else wash
    lines = _scaled(ink.convert("L"), 8)
    result = ImageChops.invert(ImageChops.lighter(ink, ImageChops.multiply(wash, alpha.convert("RGB"))))
    result.putalpha(ImageChops.lighter(alpha, lines))
    return result


def _scaled(image: Image.Image, factor: float) -> Image.Image:
    return image.point([min(255, round(level * factor)) for level in range(256)] * len(image.mode))


def _strength(difference: Image.Image, gain: float) -> Image.Image:
    return difference.point([min(255, max(0, round(gain * (level - _FLOOR)))) for level in range(256)])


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
