"""Colours and gradients as users write them."""

from __future__ import annotations

import colorsys
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, cast, overload

from cutsheet.core.css_colors import color_names, css_color
from cutsheet.core.diagnostics import did_you_mean, error, quoted
from cutsheet.core.scene import CLEAR, Color, mean_color
from cutsheet.definition.types import ANGLE, EXTENT, Type, list_of, text_of

_ALPHA_IN_255THS = re.compile(r"rgba\(([0-9]+),([0-9]+),([0-9]+),([0-9]+)\)")
_PERCENTAGES = re.compile(r"rgb\(([0-9]+)%,([0-9]+)%,([0-9]+)%\)")
_BY_HUE = re.compile(r"hs([lvb])\(([0-9]+\.?[0-9]*),([0-9]+\.?[0-9]*)%,([0-9]+\.?[0-9]*)%\)")


class Themed(ABC):
    """A parsed value with colours in it. It waits for the theme, whose names come before CSS's."""

    @abstractmethod
    def resolve(self, theme: Mapping[str, Color]) -> Any: ...


@dataclass(frozen=True)
class ColorName(Themed):
    name: str
    alpha: float = 1.0

    def resolve(self, theme: Mapping[str, Color]) -> Color:
        color = theme.get(self.name) or _written_color(self.name.lower())
        if color is None:
            hint = did_you_mean(self.name, [*theme, *color_names()])
            remedy = hint or 'write "#rrggbb", a CSS name, or a name from `colors`'
            on_page = hint or "choose one from the swatches, or write one such as #3d7d62"
            raise error(f"unknown colour {quoted(self.name)}", remedy=remedy, on_page=on_page)
        return color if self.alpha == 1 else color._replace(alpha=color.alpha * self.alpha)


def _written_color(text: str) -> Color | None:
    """A colour of CSS, or one of the spellings that a game's own files have besides."""
    if text in ("none", ""):
        return CLEAR
    levels = _own_levels(re.sub(r"\s*([(),])\s*", r"\1", text))
    if levels and 0 <= min(levels) <= max(levels) <= 255:
        return Color(*(level / 255 for level in levels))
    return css_color(text)


def _own_levels(text: str) -> list[int]:
    """In 255ths. The hashes that users keep were made by just this arithmetic, where CSS's can differ by one."""
    if (match := _ALPHA_IN_255THS.fullmatch(text)) and int(match[4]) > 1:
        return list(map(int, match.groups()))
    if match := _PERCENTAGES.fullmatch(text):
        return [int(int(share) * 255 / 100 + 0.5) for share in match.groups()]
    if match := _BY_HUE.fullmatch(text):
        hue, saturation, light = float(match[2]) / 360, float(match[3]) / 100, float(match[4]) / 100
        is_hsl = match[1] == "l"
        rgb = colorsys.hls_to_rgb(hue, light, saturation) if is_hsl else colorsys.hsv_to_rgb(hue, saturation, light)
        return [int(channel * 255 + 0.5) for channel in rgb]
    return []


@dataclass(frozen=True)
class Ramp(Themed):
    """A gradient, before it has a box."""

    radial: bool
    colors: tuple[Any, ...]  # ColorName, then Color once resolved
    stops: tuple[float, ...]
    angle: float

    def resolve(self, theme: Mapping[str, Color]) -> Ramp:
        return replace(self, colors=tuple(color.resolve(theme) for color in self.colors))


@overload
def plain(paint: Color | Ramp) -> Color: ...


@overload
def plain(paint: None) -> None: ...


def plain(paint: Color | Ramp | None) -> Color | None:
    """One colour, for what cannot take a gradient."""
    return mean_color(paint.colors) if isinstance(paint, Ramp) else paint


def parse_color(value: Any) -> ColorName:
    text = text_of(value).strip()[:100]
    if tinted := re.fullmatch(r"(\S+|.+\)) (100|[0-9]{1,2}(?:\.[0-9]+)?)%", text):
        return ColorName(tinted[1], float(tinted[2]) / 100)
    return ColorName(text)


def _paint(value: Any) -> ColorName | Ramp:
    if not isinstance(value, dict):
        return parse_color(value)
    kinds = value.keys() & {"linear", "radial"}
    if len(kinds) != 1 or value.keys() - {"linear", "radial", "angle", "stops"}:
        remedy = "write {linear: [red, blue], angle: 90} or {radial: [red, blue], stops: [20%, 100%]}"
        raise error("this is not a gradient", remedy=remedy, on_page="click its swatch, and choose “Gradient”")
    colors = _COLORS.parse(value[kinds.pop()])
    even = [f"{100 * index / (len(colors) - 1)}%" for index in range(len(colors))]
    written = _STOPS.parse(value.get("stops", even))
    stops = [stop.value / 100 for stop in written if stop.unit == "%" or not stop.value]
    if not len(written) == len(stops) == len(colors) or stops != sorted(stops) or stops[-1] > 1:
        raise error("the stops do not match the colours", remedy="give one rising percentage for each colour")
    return Ramp("radial" in value, colors, tuple(stops), ANGLE.parse(value.get("angle", 180)))


_COLORS = list_of(Type("colour", parse_color), 64, 2)
_STOPS = list_of(EXTENT, 64, 2, words=True)

# These parse to names. `Templates.parse` looks those up in the theme, and only then are they of the stated type.
COLOR = cast("Type[Color]", Type("colour", parse_color, {"type": "string"}, control="color"))
PAINT = cast("Type[Color | Ramp]", Type("colour or gradient", _paint, {"type": ["string", "object"]}, control="paint"))
