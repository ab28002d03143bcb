"""Looks at the pixels of placed art, to see what bleed it needs."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

from cutsheet.core.geometry import Point, Rect
from cutsheet.core.scene import Art, Picture
from cutsheet.pictures.bitmap import Bitmap

_PIXELS_PER_MM = 8.0
_MAX_PIXELS = 2000  # along the longer side
_PAPER = 225  # of 255: a corner that is no darker is blank
_RADII = (0.8, 8.0)  # of the rounded corners that cards have


class Sampler:
    """The colours of placed art, and of what its crop leaves out."""

    def __init__(self, art: Art) -> None:
        self._whole = whole = art.uncropped
        self.per_mm = min(_PIXELS_PER_MM, _MAX_PIXELS / max(whole.width, whole.height))
        self._size = max(1, round(whole.width * self.per_mm)), max(1, round(whole.height * self.per_mm))
        self._pixels = _pixels(art.picture, self._size, whole.width)

    def at(self, point: Point) -> tuple[int, ...]:
        """Red, green, blue and opacity."""
        x, y = int((point[0] - self._whole.x) * self.per_mm), int((point[1] - self._whole.y) * self.per_mm)
        width, height = self._size
        if not (0 <= x < width and 0 <= y < height):
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        color: tuple[int, ...] = self._pixels[x, y]
        return color

    def lightness(self, point: Point) -> float:
        """Of its darkest channel, on white paper."""
        *color, alpha = self.at(point)
        return 255 - (255 - min(color)) * alpha / 255


@lru_cache(maxsize=2)  # for its corners too, and for its other crops
def _pixels(picture: Picture, size: tuple[int, int], width: float) -> Any:
    return picture.rgba(size, width).load()


def may_have_blank_corners(picture: Picture) -> bool:
    """A quick look, which spares most photographs another decoding."""
    return not isinstance(picture, Bitmap) or picture.has_pale_corners


def corner_radius(sampler: Sampler, box: Rect) -> float:
    """A radius that takes in the white or clear corners of a card that is drawn rounded, or 0 if it is not."""
    if min(box.width, box.height) < 3 * _RADII[1]:
        return 0.0
    inwards = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    radii = sorted(_radius_at(sampler, corner, way) for corner, way in zip(box.corners, inwards, strict=True))
    # One corner may be too pale to tell. The margin clears the blurred pixels along the curve.
    return radii[-1] + 0.5 if radii[1] and radii[-1] - radii[1] < 1.0 else 0.0


def _radius_at(sampler: Sampler, corner: Point, inwards: tuple[int, int]) -> float:
    """From how far the blank reaches along the diagonal, if it reaches as far along both edges as a curve would."""
    step = 1 / sampler.per_mm

    def lightness(across: float, down: float) -> float:
        return sampler.lightness((corner[0] + across * inwards[0], corner[1] + down * inwards[1]))

    paper, depth = lightness(step / 2, step / 2), 2.5 * step
    contrast = paper - max(lightness(_RADII[1], depth), lightness(depth, _RADII[1]))
    if paper < _PAPER or contrast < 12:
        return 0.0
    distances = [(n + 0.5) * step for n in range(round(_RADII[1] / step))]

    def blank(points: list[Point]) -> float:
        return step * next((n for n, p in enumerate(points) if paper - lightness(*p) > min(60, contrast / 2)), math.inf)

    radius = blank([(d, d) for d in distances]) / (1 - math.sqrt(0.5))
    if not _RADII[0] <= radius <= _RADII[1]:
        return 0.0
    expected = radius - math.sqrt(2 * radius * depth - depth**2)
    along = blank([(d, depth) for d in distances]), blank([(depth, d) for d in distances])
    return radius if all(abs(length - expected) < 0.4 + 0.15 * radius for length in along) else 0.0
