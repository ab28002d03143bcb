"""Pictures with little ink. They are worked on as pixels, which serves photographs and any SVG alike."""

from __future__ import annotations

import io
import math
from collections.abc import Callable
from functools import lru_cache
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
from cutsheet.scene import Art, Color, Group, Page, Picture, RasterPicture

ICON_AREA = 50.0  # mm²; anything smaller is kept whole

_LINE = 0.2  # millimetres: the width of the line that an edge becomes
_STEM = 0.5  # light strokes up to twice as wide are turned dark, and wider ones are outlined
_FLOOR = 20  # of 255: weaker edges are shading or noise
_COVERAGE = 0.06  # a sketch with more ink than this is faded, by half at most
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
def low_ink_picture(view: View, ground: Color) -> Picture | None:
    """What to print in place of a view that lay on `ground`, or None to print it as it is."""
    area = view.width * view.height
    if area <= ICON_AREA and (tones.luma(ground) > 0.8 or _shows_on_paper(thumbnail(view))):
        return None

    def draw() -> bytes:
        per_mm = min(23.0 if area < 900 else 12.0, math.sqrt(_MAX_PIXELS / area), 20_000 / max(view[2:]))
        image = view.pixels((math.ceil(view.width * per_mm), math.ceil(view.height * per_mm)))
        file = io.BytesIO()
        (_darkened(image) if area <= ICON_AREA else _sketch(image, ground, per_mm)).save(file, "PNG", compress_level=2)
        return file.getvalue()

    name = view.picture.name
    return open_bitmap(_cached(view, tuple(ground), draw), name, Pos(Path(name)))


def _cached(view: View, key: object, make: Callable[[], bytes]) -> bytes:
    picture = view.picture
    how = getattr(picture, "rasterize", False)  # the digest is the same either way, but the pixels are not quite
    return cached("PIL pypdf pypdfium2 typst resvg_py", (picture.digest, how, *view[1:], key), make)


def _shows_on_paper(image: Image.Image) -> bool:
    """Whether a fair part of an icon is dark."""
    counts = image.convert("L").histogram(image.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    return sum(counts[:150]) >= 0.2 * sum(counts) > 0


def _darkened(image: Image.Image) -> Image.Image:
    """A light icon in the darkness of text. Its hue and its inner drawing stay."""
    alpha = image.getchannel("A")
    mean = Color(*(channel / 255 for channel in ImageStat.Stat(image.convert("RGB"), alpha).mean))
    factors = [min(1.0, dark / max(light, 0.01)) for dark, light in zip(tones.letters(mean)[:3], mean, strict=False)]
    result = image.convert("RGB").point([round(level * factor) for factor in factors for level in range(256)])
    result.putalpha(alpha)
    return result


def _sketch(image: Image.Image, ground: Color, per_mm: float) -> Image.Image:
    """Edges in the colour of their darker side, fine light detail turned dark, and a tint if the picture is small."""
    alpha = image.getchannel("A")
    edge = math.ceil(_STEM * per_mm)
    seen = Image.new("RGB", image.size, ground.hex)
    seen.paste(image, mask=alpha)
    base = _without_light_detail(seen, edge, per_mm)
    ink = ImageChops.subtract(_spread(base, max(1, round(_LINE * per_mm)), ImageChops.lighter), base)
    ink = ink.point([min(255, max(0, round(1.25 * (level - _FLOOR)))) for level in range(256)] * 3)
    light = ImageChops.subtract(seen, base).convert("L").point(lambda level: 1.8 * (level - _FLOOR))
    ink.paste(ImageChops.invert(_dark_hue(seen)), mask=light)
    coverage = sum(ImageStat.Stat(ink).mean) / 3 / 255
    area = image.width * image.height / per_mm**2
    if share := tones.tint_share(area * ImageStat.Stat(alpha).mean[0] / 255):
        tint = ImageChops.multiply(ImageChops.invert(base), alpha.convert("RGB"))
        ink = ImageChops.lighter(ink, tint.point(lambda level: level * share))
    elif coverage > _COVERAGE:
        ink = ink.point(lambda level: level * max(0.5, _COVERAGE / coverage))
    result = ImageChops.invert(ink)
    result.putalpha(ImageChops.lighter(alpha, ink.convert("L").point(lambda level: 8 * level)))
    return result


def _without_light_detail(image: Image.Image, radius: int, per_mm: float) -> Image.Image:
    """Narrow light strokes are filled in. The gaps within dark writing are narrow too, but no lighter than most of
    their surroundings, which spares them."""
    opened = _spread(_spread(image, radius, ImageChops.darker), radius, ImageChops.lighter)
    coarse = [math.ceil(side / per_mm * 1.5) for side in image.size]
    around = image.resize((coarse[0], coarse[1]), Image.Resampling.NEAREST).filter(ImageFilter.MedianFilter(7))
    return ImageChops.darker(image, ImageChops.lighter(opened, around.resize(image.size, Image.Resampling.BILINEAR)))


def _spread(image: Image.Image, radius: int, pick: Callable[[Image.Image, Image.Image], Image.Image]) -> Image.Image:
    """The lightest or darkest value in the square round each pixel. Pillow's rank filters take a hundred times longer."""
    reach = 0
    while reach < radius:
        step = min(2 * reach + 1, radius - reach)
        for shift in ((step, 0), (-step, 0), (0, step), (0, -step)):
            moved = image.copy()
            moved.paste(image, shift)
            image = pick(image, moved)
        reach += step
    return image


def _dark_hue(image: Image.Image) -> Image.Image:
    """Each colour with its grey taken out, so that white becomes black."""
    red, green, blue = image.split()
    grey = ImageChops.darker(ImageChops.darker(red, green), blue).convert("RGB")
    return ImageChops.subtract(image, grey, scale=1.25)
