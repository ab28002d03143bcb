"""Questions about how a picture looks, answered from a small copy of it."""

from __future__ import annotations

from functools import lru_cache

from PIL import Image

from cutsheet.assets.cache import cached
from cutsheet.scene import WHOLE, Color, Picture, RasterPicture, VectorPicture

_SIDE = 96  # pixels
_SAME = 8  # of 255: channels that differ by no more are of one colour


@lru_cache(maxsize=256)
def _small(picture: Picture) -> Image.Image:
    size = (_SIDE, _SIDE)

    def draw() -> bytes:
        if isinstance(picture, RasterPicture):
            return picture.pixels(WHOLE, size).convert("RGBA").tobytes()
        from cutsheet.render.png import rasterize

        assert isinstance(picture, VectorPicture)
        return next(rasterize(picture.pdf(_SIDE / 12), size=size, transparent=True)).tobytes()

    return Image.frombytes("RGBA", size, cached("PIL pypdfium2 typst resvg_py", ("probe", picture.digest), draw))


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
