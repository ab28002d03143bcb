"""Colours in CSS's notations, as sRGB, for a game's YAML and its SVG files alike."""

import math
import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from cutsheet.core.scene import Color

_HEX = re.compile(r"#((?:[0-9a-f]{3,4})|(?:[0-9a-f]{2}){3,4})")

# To linear sRGB from the linear values of each other space, after CSS Color 4.
_TO_SRGB = {
    "srgb-linear": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "display-p3": ((1.2249402, -0.2249402, 0), (-0.042057, 1.042057, 0), (-0.0196376, -0.078636, 1.0982736)),
    "a98-rgb": ((1.3983557, -0.3983557, 0), (0, 1, 0), (0, -0.042929, 1.042929)),
    "prophoto-rgb": (
        (2.0343808, -0.727636, -0.3067448),
        (-0.2288257, 1.2317427, -0.002917),
        (-0.0085588, -0.1532667, 1.1618256),
    ),
    "rec2020": (
        (1.660491, -0.5876411, -0.0728499),
        (-0.1245505, 1.1328999, -0.0083494),
        (-0.0181508, -0.1005789, 1.1187297),
    ),
    "xyz-d50": (
        (3.1341359, -1.6173863, -0.4906619),
        (-0.9787955, 1.9162546, 0.0334427),
        (0.0719554, -0.2289768, 1.4053861),
    ),
    "xyz-d65": (
        (3.2409699, -1.5373832, -0.4986108),
        (-0.9692436, 1.8759675, 0.0415551),
        (0.0556301, -0.203977, 1.0569715),
    ),
}
_THROUGH = {"lab": "xyz-d50", "lch": "xyz-d50", "oklab": "xyz-d65", "oklch": "xyz-d65"}


@lru_cache(maxsize=1024)
def css_color(text: str) -> Color | None:
    """None if it is no colour. `text` is in lower case. Each channel is cut to sRGB's range, as in a browser."""
    if match := _HEX.fullmatch(text):  # most colours, which need not wait for the import below
        digits = match[1] if len(match[1]) > 4 else "".join(digit * 2 for digit in match[1])
        return Color(*(byte / 255 for byte in bytes.fromhex(digits)))
    from tinycss2.color4 import parse_color

    try:
        color = parse_color(text)
        if color is None or color == "currentcolor":
            return None
        channels = _srgb(color)
    except (ValueError, ArithmeticError):
        return None
    if any(map(math.isnan, channels)):
        return None
    red, green, blue = (round(min(1.0, max(0.0, channel)) * 255) / 255 for channel in channels)
    return Color(red, green, blue, color.alpha)


def color_names() -> Collection[str]:
    """For suggestions. tinycss2 knows the same names, but does not list them."""
    from PIL.ImageColor import colormap

    return colormap.keys()


def _srgb(color: Any) -> Sequence[float]:
    if color.space in ("srgb", "hsl", "hwb"):
        return list(color.to("srgb").coordinates)
    space = _THROUGH.get(color.space, color.space)
    light = [_linear(channel, space) for channel in color.to(space).coordinates]
    return [_encoded(sum(factor * value for factor, value in zip(row, light, strict=True))) for row in _TO_SRGB[space]]


def _linear(channel: float, space: str) -> float:
    match space:
        case "display-p3":
            return channel / 12.92 if channel <= 0.04045 else math.pow((channel + 0.055) / 1.055, 2.4)
        case "a98-rgb":
            return math.copysign(math.pow(abs(channel), 563 / 256), channel)
        case "prophoto-rgb":
            return channel / 16 if channel <= 1 / 32 else math.pow(channel, 1.8)
        case "rec2020":
            return channel / 4.5 if channel < 0.0812429 else math.pow((channel + 0.0992968) / 1.0992968, 1 / 0.45)
    return channel


def _encoded(light: float) -> float:
    return 12.92 * light if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055
