"""Questions about how a picture looks, answered from a reduced copy of it."""

from __future__ import annotations

import marshal
import re
from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageChops, ImageFilter

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Color, Picture, RasterPicture

_SIDE = 96  # pixels
_CELLS, _FINEST = 128, 4000  # across a picture: of the grid that its parts are found on, and pixels that are looked at
_LIBRARIES = "PIL pypdfium2 typst resvg_py"
_SAME = 8  # of 255: channels that differ by no more are of one colour


@lru_cache(maxsize=256)
def _small(picture: Picture) -> Image.Image:
    pixels = cached(_LIBRARIES, ("probe", picture.digest), lambda: picture.rgba((_SIDE, _SIDE)).tobytes())
    return Image.frombytes("RGBA", (_SIDE, _SIDE), pixels)


@lru_cache(maxsize=256)
def parts_between(picture: Picture, by_brightness: bool, least: float, most: float) -> list[Rect]:
    """Boxes, in fractions of it, in and beside which every pixel has such an opacity, or brightness on black."""

    def find() -> bytes:
        if isinstance(picture, RasterPicture):
            size = min(int(picture.width), _FINEST), min(int(picture.height), _FINEST)
        else:
            size = _CELLS * 6, _CELLS * 6
        image = picture.rgba(size)
        levels = image.getchannel("A")
        levels = ImageChops.multiply(levels, image.convert("L")) if by_brightness else levels
        others = levels.point([255 * (not least <= level / 255 <= most) for level in range(256)])
        for side in (_CELLS * 6, _CELLS):  # in steps, so that one pixel is not lost in the mean
            smaller = min(others.width, side), min(others.height, side)
            others = others.resize(smaller, Image.Resampling.BOX).point([0] + [255] * 255)
        (width, height), cells = others.size, others.filter(ImageFilter.MaxFilter(3)).tobytes()
        boxes, top = [], 0
        for row, alike in groupby(cells[start : start + width] for start in range(0, len(cells), width)):
            rows = len(list(alike))
            spans = (run.span() for run in re.finditer(b"\0+", row))
            boxes += [(left / width, top / height, (right - left) / width, rows / height) for left, right in spans]
            top += rows
        return marshal.dumps(boxes)

    found = cached(_LIBRARIES, ("between", picture.digest, by_brightness, least, most), find)
    return [Rect(*box) for box in marshal.loads(found)]


@lru_cache(maxsize=256)
def melts_into(picture: Picture, color: str) -> bool:
    """Whether it leaves no trace on a ground of that colour."""

    def find() -> bytes:
        ground = Image.new("RGBA", (_CELLS * 3, _CELLS * 3), color)
        change = ImageChops.difference(Image.alpha_composite(ground, picture.rgba(ground.size)), ground)
        return bytes([max(change.tobytes())])

    return cached(_LIBRARIES, ("trace", picture.digest, color), find)[0] <= 2


def color_at(picture: Picture, x: float, y: float) -> Color:
    """At a point given in fractions of the picture."""
    column, row = (min(max(int(share * _SIDE), 0), _SIDE - 1) for share in (x, y))
    pixel = _small(picture).getpixel((column, row))
    assert isinstance(pixel, tuple)
    return Color(*(level / 255 for level in pixel))


@lru_cache(maxsize=256)
def has_transparency(picture: Picture) -> bool:
    """Half-covered points along its very edge do not count."""
    opacity = _small(picture).getchannel("A")
    return min(opacity.tobytes()) < 64 or min(opacity.crop((1, 1, _SIDE - 1, _SIDE - 1)).tobytes()) < 250


@lru_cache(maxsize=256)
def only_color(picture: Picture) -> Color | None:
    """The colour of a silhouette. None for any other picture."""
    data = _small(picture).tobytes()
    solid = [data[start : start + 3] for start in range(0, len(data), 4) if data[start + 3] > 127]
    if not solid or any(max(levels) - min(levels) > _SAME for levels in zip(*solid, strict=True)):
        return None
    return Color(*(level / 255 for level in solid[len(solid) // 2]))
