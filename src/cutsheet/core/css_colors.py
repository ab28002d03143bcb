"""Colours in CSS's notations, as sRGB."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from cutsheet.core.scene import CLEAR, Color

# Pillow reads a whole number after the third comma as 255ths. CSS agrees about 0, and has no use for more than 1.
_OPAQUE_IN_CSS = re.compile(r"rgba\(.*,\s*0*1\s*\)")

# To linear sRGB, from CSS Color 4. Each wide space is given by its own linear values.
_FROM_XYZ_D65 = (
    (3.2409699, -1.5373832, -0.4986108),
    (-0.9692436, 1.8759675, 0.0415551),
    (0.0556301, -0.203977, 1.0569715),
)
_FROM_XYZ_D50 = (
    (3.1341359, -1.6173863, -0.4906619),
    (-0.9787955, 1.9162546, 0.0334427),
    (0.0719554, -0.2289768, 1.4053861),
)
_FROM_P3 = ((1.2249402, -0.2249402, 0.0), (-0.042057, 1.042057, 0.0), (-0.0196376, -0.078636, 1.0982736))


@lru_cache(maxsize=1024)
def css_color(text: str) -> Color | None:
    """None if it is no colour. `text` is in lower case."""
    from PIL import ImageColor

    if text in ("none", "transparent", ""):
        return CLEAR
    try:
        channels = ImageColor.getrgb(text)
    except ValueError:
        channels = None
    if channels and max(channels) < 256 and not _OPAQUE_IN_CSS.fullmatch(text):
        return Color(*(channel / 255 for channel in channels))
    return _function(text) if text.endswith(")") else None


def _function(text: str) -> Color | None:
    """A colour that sRGB cannot show has each channel cut to its range, as in a browser."""
    from tinycss2.color4 import parse_color

    try:
        color = parse_color(text)
        given = [channel or 0.0 for channel in color.coordinates]
        if color.space in ("srgb", "hsl", "hwb"):
            channels = list(color.to("srgb").coordinates)
        elif color.space == "srgb-linear":
            channels = list(map(_encoded, given))
        elif color.space == "display-p3":
            channels = _through(_FROM_P3, list(map(_linear, given)))
        elif color.space in ("lab", "lch", "xyz-d50"):
            channels = _through(_FROM_XYZ_D50, color.to("xyz-d50").coordinates)
        else:
            channels = _through(_FROM_XYZ_D65, color.to("xyz-d65").coordinates)
    except (AttributeError, NotImplementedError, ValueError, ArithmeticError):
        return None
    if any(map(math.isnan, channels)):
        return None
    red, green, blue = (round(min(1.0, max(0.0, channel)) * 255) / 255 for channel in channels)
    return Color(red, green, blue, color.alpha)


def _through(matrix: Sequence[Sequence[float]], values: Sequence[float]) -> list[float]:
    return [_encoded(sum(factor * value for factor, value in zip(row, values, strict=True))) for row in matrix]


def _encoded(light: float) -> float:
    return 12.92 * light if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else math.pow((channel + 0.055) / 1.055, 2.4)
