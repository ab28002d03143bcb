"""What a game settles for all its text: the markup, the keywords, and the names that markup may use."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from cutsheet.core.css_colors import color_names
from cutsheet.core.diagnostics import GameError, did_you_mean, error, quoted
from cutsheet.core.scene import Color
from cutsheet.definition.colors import parse_color

# The styles that every game has, unless it gives these names to its own. Each holds type keys, by attribute.
BUILT_IN_STYLES: Mapping[str, Mapping[str, Any]] = {
    "bold": {"bold": True},
    "italic": {"italic": True},
    "underline": {"underline": True},
    "strike": {"strike": True},
    "super": {"raise_": "super"},
    "sub": {"raise_": "sub"},
    "small-caps": {"features": (("smcp", 1),)},
}


class HouseStyle(NamedTuple):
    markup: str
    language: str
    keywords: Mapping[str, tuple[str, ...]]  # the styles and colours of each
    icons: Collection[str]
    characters: tuple[str, ...]  # the names of icons that stand for themselves in text, as an emoji does
    has_game_file: bool  # a bare spreadsheet has none, and so needs other remedies


def plain_style(name: str, colors: Mapping[str, Color], styles: Collection[str]) -> Mapping[str, Any]:
    """The type keys for a name that is none of the game's `styles`: a built-in style, or a colour."""
    if name in BUILT_IN_STYLES and name not in colors:
        return BUILT_IN_STYLES[name]
    try:
        return {"color": parse_color(name).resolve(colors)}
    except GameError:
        hint = did_you_mean(name, [*styles, *BUILT_IN_STYLES, *colors]) or did_you_mean(name, color_names())
        remedy = hint or "add it to `styles` or `colors`"
        raise error(f"unknown style or colour {quoted(name)}", remedy=remedy) from None
