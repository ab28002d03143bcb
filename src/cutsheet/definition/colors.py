"""Colours and gradients as users write them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, cast

from cutsheet.definition.types import ANGLE, EXTENT, Type, list_of, text_of
from cutsheet.diagnostics import error, quoted, suggest
from cutsheet.scene import Color

CLEAR = Color(0.0, 0.0, 0.0, 0.0)


class ColorName(NamedTuple):
    """A colour as written. It waits for the theme, whose names come before CSS's."""

    name: str
    alpha: float = 1.0

    def resolve(self, theme: Mapping[str, Color]) -> Color:
        color = theme.get(self.name) or _css_color(self.name.lower())
        if color is None:
            from PIL.ImageColor import colormap

            hint = suggest(self.name, [*theme, *colormap])
            remedy = hint if hint.endswith("?") else 'write "#rrggbb", a CSS name, or a name from `colors`'
            raise error(f"unknown colour {quoted(self.name)}", remedy=remedy)
        return color if self.alpha == 1 else color._replace(alpha=color.alpha * self.alpha)


class Ramp(NamedTuple):
    """A gradient, before it has a box."""

    radial: bool
    colors: tuple[Any, ...]  # ColorName, then Color once resolved
    stops: tuple[float, ...]
    angle: float

    def resolve(self, theme: Mapping[str, Color]) -> Ramp:
        colors = tuple(color.resolve(theme) for color in self.colors)
        if any(color.alpha < 1 for color in colors):
            raise error("a gradient's colours must be opaque", remedy="give the node an `opacity`, or use an SVG file")
        return self._replace(colors=colors)


@lru_cache(maxsize=1024)
def _css_color(name: str) -> Color | None:
    from PIL import ImageColor

    if name in ("none", "transparent", ""):
        return CLEAR
    try:
        channels = ImageColor.getrgb(name)
    except ValueError:
        return None
    return Color(*(channel / 255 for channel in channels)) if max(channels) < 256 else None


def parse_color(value: Any) -> ColorName:
    text = text_of(value).strip()[:100]
    if tinted := re.fullmatch(r"(\S+) (100|[0-9]{1,2}(?:\.[0-9]+)?)%", text):
        return ColorName(tinted[1], float(tinted[2]) / 100)
    return ColorName(text)


def _paint(value: Any) -> ColorName | Ramp:
    if not isinstance(value, dict):
        return parse_color(value)
    kinds = value.keys() & {"linear", "radial"}
    if len(kinds) != 1 or value.keys() - {"linear", "radial", "angle", "stops"}:
        remedy = "write {linear: [red, blue], angle: 90} or {radial: [red, blue], stops: [20%, 100%]}"
        raise error("this is not a gradient", remedy=remedy)
    colors = _COLORS.parse(value[kinds.pop()])
    even = [f"{100 * index / (len(colors) - 1)}%" for index in range(len(colors))]
    stops = [
        stop.value / 100 if stop.unit == "%" or not stop.value else 2 for stop in _STOPS.parse(value.get("stops", even))
    ]
    if len(stops) != len(colors) or stops != sorted(stops) or stops[-1] > 1:
        raise error("the stops do not match the colours", remedy="give one rising percentage for each colour")
    return Ramp("radial" in value, colors, tuple(stops), ANGLE.parse(value.get("angle", 180)))


_COLORS = list_of(Type("colour", parse_color), 64, 2)
_STOPS = list_of(EXTENT, 64, 2, words=True)

# These parse to names. `Templates.parse` looks those up in the theme, and only then are they of the stated type.
COLOR = cast("Type[Color]", Type("colour", parse_color, {"type": "string"}))
PAINT = cast("Type[Color | Ramp]", Type("colour or gradient", _paint, {"type": ["string", "object"]}))
