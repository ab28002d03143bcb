"""A first look at a bitmap, while it is being checked. It spares most photographs another decoding for their rim."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from operator import sub
from statistics import median_low
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_BLOCKS = 16  # along a side
_DEPTH = 0.04  # of a side, within which a rim ends
_REACH = 0.15  # of a side, within which a rounded corner ends
_STEP, _ALIKE = 6, 24  # of 255


def may_have_rim(small: Image) -> bool:
    """Whether a reduced copy has a line along a side or corners that stand out alike."""
    from PIL.Image import Resampling

    if min(small.size) < _BLOCKS:
        return True
    small, tips, contrasts = on_white(small), [], []
    for turn in range(4):
        image = small.rotate(90 * turn, expand=True)
        depth, reach = 2 + round(_DEPTH * min(image.size)), round(_REACH * min(image.size))
        strip = image.resize((_BLOCKS, depth), Resampling.BOX, (0, 0, image.width, depth))
        rows = [[_color(strip, x, y) for x in range(_BLOCKS)] for y in range(depth)]
        if any(median_low(map(difference, *pair)) > _STEP for pair in pairwise(rows)):
            return True
        tips.append(tip := _color(image, 0, 0))
        contrasts.append(min(difference(tip, _color(image, reach, 0)), difference(tip, _color(image, 0, reach))))
    # A small corner fills more or less of its pixel, so tips may differ by a share of their contrast.
    alike = max(_ALIKE, median_low(contrasts) / 2)
    are_paired = all(sum(difference(tip, other) <= alike for other in tips) >= 2 for tip in tips)
    return are_paired and sum(contrast > _STEP for contrast in contrasts) >= 2


def difference(first: Sequence[int], second: Sequence[int]) -> int:
    """Between two colours, in the channel where it is greatest."""
    most: int = max(map(abs, map(sub, first, second)))
    return most


def on_white(image: Image) -> Image:
    """RGB, from RGB or RGBA."""
    import PIL.Image

    paper = PIL.Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image if image.mode == "RGBA" else None)
    return paper


def _color(image: Image, x: int, y: int) -> tuple[int, ...]:
    color = image.getpixel((x, y))
    assert isinstance(color, tuple)
    return color
