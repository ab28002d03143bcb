"""What a game settles for all its text: the markup, the keywords, and the names that markup may use."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from cutsheet.core.css_colors import color_names
from cutsheet.core.diagnostics import GameError, did_you_mean, error, quoted
from cutsheet.core.scene import Color, Stroke
from cutsheet.definition.colors import parse_color, plain
from cutsheet.text.markup import read_markup
from cutsheet.text.reminders import mentions
from cutsheet.text.styled import Icon, Style

NUMBER = re.compile(r"[-+−]?[0-9]+|[XYZ*?½∞]")  # what the `number` icon is marked with

_AS_WRITTEN = ("bold", "italic", "underline", "strike", "font", "case", "tracking", "features")

# The styles that every game has, unless it gives these names to its own. Each holds type keys, by attribute.
BUILT_IN_STYLES: Mapping[str, Mapping[str, Any]] = {
    "bold": {"bold": True},
    "italic": {"italic": True},
    "underline": {"underline": True},
    "strike": {"strike": True},
    "super": {"raise_": "super"},
    "sub": {"raise_": "sub"},
    "small-caps": {"features": (("smcp", 1),)},
    "reminder": {"italic": True},
}


class HouseStyle(NamedTuple):
    markup: str
    language: str
    keywords: Mapping[str, tuple[str, ...]]  # the styles and colours of each form of each
    icons: Collection[str]
    characters: tuple[str, ...]  # the names of icons that stand for themselves in text, as an emoji does
    has_game_file: bool  # a bare spreadsheet has none, and so needs other remedies
    renamed: Mapping[str, str]  # the translated name of each keyword, by its forms in the game's own language
    in_reminders: Mapping[str, Mapping[str, str]] = {}  # the `stray_keywords` of each keyword's reminder

    def stray_keywords(self, text: str, original: str) -> dict[str, str]:
        """Those of `renamed` that a text has kept from its original. Any other is a word of the new language that only
        looks the same, as French bread does the keyword Pain."""

        def found(words: str) -> set[str]:
            spans = read_markup(words, self.markup).spans
            return {mention.form for mention in mentions(spans, [*self.keywords, *self.renamed])}

        return {form: self.renamed[form] for form in sorted(self.renamed.keys() & found(text) & found(original))}

    def icon_for(self, typed: Icon, number: str | None) -> Icon:
        """The icon and label that were meant. `number` names the icon that a bare number is printed on."""
        name, label = typed.name, typed.label
        if name not in self.icons:
            if number and not label and NUMBER.fullmatch(name):
                return Icon(number, name)
            name = unicodedata.normalize("NFC", name)
        if f"{name} {label}" in self.icons:  # a file in a folder of icons may have a space in its name
            return Icon(f"{name} {label}")
        return Icon(name, label)


def style_of(keys: Mapping[str, Any], em: float) -> Style:
    """The style that type keys, by attribute, give a span in type of `em` millimetres."""
    raised = keys.get("raise_") or 0.0
    return Style(
        **{name: keys[name] for name in _AS_WRITTEN if name in keys},
        color=plain(keys.get("color")),
        halo=Stroke(keys["stroke"], 2 * keys.get("stroke_width", 0.3), join="round") if "stroke" in keys else None,
        size=keys["size"] / em if "size" in keys else None,
        script=raised if raised in ("super", "sub") else "",
        rise=0.0 if isinstance(raised, str) else raised / em,
    )


def plain_style(
    name: str, colors: Mapping[str, Color], styles: Collection[str], icons: Collection[str] = ()
) -> Mapping[str, Any]:
    """The type keys for a name that is none of the game's `styles`: a built-in style, or a colour."""
    if name in BUILT_IN_STYLES and name not in colors:
        return BUILT_IN_STYLES[name]
    try:
        return {"color": parse_color(name).resolve(colors)}
    except GameError:
        hint = did_you_mean(name, [*styles, *BUILT_IN_STYLES, *colors]) or did_you_mean(name, color_names())
        remedy = hint or "add it to `styles` or `colors`; a plain brace is \\{"
        if name in icons:
            remedy = f"an icon takes no colon: write {{{name}}}, or {{{name} 3}} to print a 3 on it"
        raise error(f"unknown style or colour {quoted(name)}", remedy=remedy) from None
