"""Chooses among the game's fonts and the bundled ones as CSS would. Installed fonts are never used."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

import uharfbuzz as hb

from cutsheet.core.diagnostics import error, quoted, suggest
from cutsheet.core.font import Font, open_font
from cutsheet.text.fallback import FontStack, StyledFont
from cutsheet.text.family import default_family

_GENERIC = {"sansserif", "sans", "serif", "monospace", "cursive", "fantasy", "systemui", "uisansserif"}


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


@lru_cache(maxsize=64)
def _style(font: Font) -> tuple[float, bool]:
    """The font's weight, and whether it is italic."""
    probe = hb.Font(hb.Face(font.data))
    probe.set_variations(dict(font.axes))
    italic = probe.get_style_value(hb.StyleTag.ITALIC) or probe.get_style_value(hb.StyleTag.SLANT_ANGLE)
    return probe.get_style_value(hb.StyleTag.WEIGHT), bool(italic)


class Faces:
    def __init__(self, fonts: Sequence[Font], unloaded: Collection[str]) -> None:
        """`unloaded` are families that the drawing declares with @font-face. No other font may replace them."""
        sans = default_family()
        self._fonts = list(dict.fromkeys([*fonts, *sans.all_faces]))
        self._unloaded = {_key(name) for name in unloaded}
        self._sans = _key(sans.regular.family_name)
        self._families: dict[str, list[Font]] = {}
        for font in self._fonts:
            self._families.setdefault(_key(font.family_name), []).append(font)
        self._chosen: dict[tuple[str, float, bool], FontStack] = {}

    def choose(self, families: str, weight: float, italic: bool) -> FontStack:
        """A face of each family that may serve a `font-family` list, the best first."""
        key = (families, weight, italic)
        if key not in self._chosen:
            named = self._named([name.strip(" '\"") for name in families.split(",")[:50]])
            groups = [*named, self._families[self._sans], *self._families.values()]
            self._chosen[key] = FontStack(_nearest(group, weight, italic) for group in groups)
        return self._chosen[key]

    def _named(self, names: list[str]) -> list[list[Font]]:
        found: list[list[Font]] = []
        for key in map(_key, names):
            # Illustrator names a face by its PostScript name.
            exact = [font for font in self._fonts if _key(font.name) == key]
            if group := self._families.get(self._sans if key in _GENERIC else key, exact):
                found.append(group)
            elif key in self._unloaded and not found:
                break
        if not found:
            hint = suggest(names[0], {font.family_name for font in self._fonts}, "fonts")
            remedy = f"add its file under `fonts`, or convert the text to paths; {hint}"
            raise error(f"the font {quoted(names[0])} is not one of the game's", remedy=remedy)
        return found


def _nearest(fonts: list[Font], weight: float, italic: bool) -> StyledFont:
    font = min(fonts, key=lambda font: (_style(font)[1] != italic, abs(_style(font)[0] - weight)))
    if "wght" in font.axis_ranges:
        low, high = font.axis_ranges["wght"]
        font = open_font(font.data, tuple(sorted((dict(font.axes) | {"wght": min(high, max(low, weight))}).items())))
    has_weight, has_italic = _style(font)
    return StyledFont(font, weight >= 600 > has_weight, italic and not has_italic)
