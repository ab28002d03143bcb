"""Questions about how a picture looks, answered from a reduced copy of it."""

import marshal
import re
from functools import lru_cache
from itertools import groupby

from PIL import Image, ImageChops, ImageFilter, ImageStat

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Color, Picture, RasterPicture

_SIDE = 96  # pixels
_CELLS, _FINEST = 128, 4000  # across a picture: of the grid that its parts are found on, and pixels that are looked at
_LIBRARIES = "PIL pypdfium2 typst resvg_py"
_SAME = 8  # of 255: channels that differ by no more are of one colour
_TRACE, _PLAIN = 2, 32  # of 255: a change that may be seen, and one that no resampling could have made


@lru_cache(maxsize=256)
def _small(picture: Picture) -> Image.Image:
    pixels = cached(_LIBRARIES, ("probe", picture.pixels_key), lambda: picture.rgba((_SIDE, _SIDE)).tobytes())
    return Image.frombytes("RGBA", (_SIDE, _SIDE), pixels)


@lru_cache(maxsize=8)  # layout and the sheets ask about other opacities
def _large(drawing: Picture) -> Image.Image:
    return drawing.rgba((_CELLS * 6, _CELLS * 6))


@lru_cache(maxsize=256)
def parts_between(picture: Picture, by_brightness: bool, least: float, most: float) -> list[Rect]:
    """Boxes, in fractions of it, in and beside which every pixel has such an opacity, or brightness on black."""

    def find() -> bytes:
        if isinstance(picture, RasterPicture):
            image = picture.rgba((min(int(picture.width), _FINEST), min(int(picture.height), _FINEST)))
        else:
            image = _large(picture)
        levels = image.getchannel("A")
        levels = ImageChops.multiply(levels, image.convert("L")) if by_brightness else levels
        others = levels.point([0 if least <= level / 255 <= most else 255 for level in range(256)])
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

    found = cached(_LIBRARIES, ("between", picture.pixels_key, by_brightness, least, most), find)
    return [Rect(*box) for box in marshal.loads(found)]


@lru_cache(maxsize=256)
def leaves_a_trace(picture: Picture, ground: str) -> bool:
    """Whether it changes a ground of that colour at all. Most pictures plainly do, even when they are small."""

    def change(image: Image.Image) -> int:
        bare = Image.new("RGBA", image.size, ground)
        changes = ImageChops.difference(Image.alpha_composite(bare, image), bare)
        return max(most for _, most in ImageStat.Stat(changes).extrema)

    def look_closely() -> bytes:
        return bytes([change(picture.rgba((_CELLS * 3, _CELLS * 3)))])

    if change(_small(picture)) > _PLAIN:
        return True
    return cached(_LIBRARIES, ("trace", picture.pixels_key, ground), look_closely)[0] > _TRACE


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
