"""The colours of placed art, by their place on the face."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from cutsheet.core.geometry import Point, Rect, scale
from cutsheet.core.scene import Art, Picture, RasterPicture
from cutsheet.pictures.bleed.glance import on_white
from cutsheet.pictures.bleed.rays import Edge

if TYPE_CHECKING:
    from PIL.Image import Image

_PIXELS_PER_MM = 8.0  # of a drawing. A card from a PDF is named by just these pixels, and so is drawn once
_FINEST = 16.0  # pixels to a millimetre of a bitmap, which is otherwise not resampled: that would blur its rim
_MAX_PIXELS = 2000  # along a side


def samples_per_mm(art: Art) -> float:
    return min(_PIXELS_PER_MM, _MAX_PIXELS / max(art.uncropped[2:]))


class Sampler:
    """Answers for `part` of the art's box. `on_paper` lays it on white."""

    def __init__(self, art: Art, part: Rect, on_paper: bool) -> None:
        if isinstance(picture := art.picture, RasterPicture):
            self._frame, image = _part_of_bitmap(art, picture, part)
        else:
            self._frame, per_mm = art.uncropped, samples_per_mm(art)
            width, height = (max(1, round(side * per_mm)) for side in self._frame[2:])
            image = _drawn(picture, (width, height), self._frame.width)
        self._image, self._on_paper = image, on_paper
        self._pixels: Any = image.load()
        self._across, self._down = image.width / self._frame.width, image.height / self._frame.height

    def at(self, point: Point) -> tuple[int, ...]:
        """Red, green, blue and opacity."""
        return self._seen(self._pixels[_pixel(point, self._frame, self._image.size)])

    def along(self, edge: Edge) -> list[tuple[int, ...]]:
        """The colour that follows each ray but the last."""
        colors = list(map(self._pixels.__getitem__, _sources(edge, self._frame, self._image.size)))
        return list(map({color: self._seen(color) for color in set(colors)}.__getitem__, colors))

    def _seen(self, color: tuple[int, ...]) -> tuple[int, ...]:
        if self._on_paper and color[3] < 255:
            return (*[255 - (255 - channel) * color[3] // 255 for channel in color[:3]], 255)
        return color

    def is_plain(self, part: Rect) -> bool:
        """Whether all its pixels are the same."""
        (left, top), (right, bottom) = (_pixel(at, self._frame, self._image.size) for at in part.corners[::2])
        return bool(self._image.crop((left, top, right + 1, bottom + 1)).getcolors(1))

    def patch(self, part: Rect, size: tuple[int, int]) -> Image:
        """A part as RGB on white. Each pixel is the mean of those that it covers."""
        from PIL.Image import Resampling

        x, y = max(0.0, (part.x - self._frame.x) * self._across), max(0.0, (part.y - self._frame.y) * self._down)
        right = min(x + part.width * self._across, self._image.width)
        bottom = min(y + part.height * self._down, self._image.height)
        left, top = math.floor(x), math.floor(y)
        cut = self._image.crop((left, top, math.ceil(right), math.ceil(bottom)))
        if cut.getcolors(1):
            return on_white(cut.crop((0, 0, 1, 1))).resize(size, Resampling.NEAREST)
        return on_white(cut).resize(size, Resampling.BOX, (x - left, y - top, right - left, bottom - top))


def _pixel(point: Point, frame: Rect, size: tuple[int, int]) -> tuple[int, int]:
    """The nearest one, in an image that lies over `frame`."""
    width, height = size
    x, y = int((point[0] - frame.x) * (width / frame.width)), int((point[1] - frame.y) * (height / frame.height))
    if 0 <= x < width and 0 <= y < height:
        return x, y
    return min(max(x, 0), width - 1), min(max(y, 0), height - 1)


@lru_cache(maxsize=32)
def _sources(edge: Edge, frame: Rect, size: tuple[int, int]) -> list[tuple[int, int]]:
    return [_pixel(ray.source, frame, size) for ray in edge.rays[:-1]]


def _part_of_bitmap(art: Art, picture: RasterPicture, part: Rect) -> tuple[Rect, Image]:
    """The whole pixels that a part touches, and where they lie."""
    to_pixels = art.to_fractions.then(scale(picture.width, picture.height))
    touched = part.moved(to_pixels)
    left, top = max(0, math.floor(touched.x + 1e-3)), max(0, math.floor(touched.y + 1e-3))
    right = min(picture.width, math.ceil(touched.right - 1e-3))
    bottom = min(picture.height, math.ceil(touched.bottom - 1e-3))
    pixels = Rect(left, top, max(1, right - left), max(1, bottom - top))
    frame = pixels.moved(to_pixels.inverse())
    width, height = (math.ceil(min(pixels[n], frame[n] * _FINEST, _MAX_PIXELS)) for n in (2, 3))
    crop = pixels.moved(scale(1 / picture.width, 1 / picture.height))
    return frame, picture.pixels(crop, (width, height)).convert("RGBA")


@lru_cache(maxsize=2)  # for each of its sides and corners, and for its other crops
def _drawn(picture: Picture, size: tuple[int, int], width: float) -> Image:
    return picture.rgba(size, width)
