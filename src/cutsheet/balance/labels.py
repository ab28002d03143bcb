"""The words in charts, set as a card's are: shaped, in reading order, with the game's fonts, icons and emoji."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.diagnostics import GameError, Pos, Problem, format_list, quoted
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Color, Item
from cutsheet.definition.house_style import NUMBER
from cutsheet.game.layout import GameLayout
from cutsheet.layout.text_element import color_glyph, with_picture
from cutsheet.text.conventions import with_icons
from cutsheet.text.fonts import Family, default_family
from cutsheet.text.markup import read_markup
from cutsheet.text.paragraphs import Room, TextBlock, Typography, copy_of
from cutsheet.text.setting import Pen, set_block
from cutsheet.text.shaping import MissingCharacters, Shaper
from cutsheet.text.styled import ICON, Icon, Span, Style

LEADING = 1.2
_LONGEST = 400  # characters
_MOST_NAMED = 6
_NO_GLYPH = "□"


class SetLabel(NamedTuple):
    block: TextBlock
    pen: Pen

    @property
    def width(self) -> float:
        return self.block.width

    @property
    def height(self) -> float:
        return self.block.height

    def at(self, x: float, top: float, anchor: str = "start") -> list[Item]:
        """`anchor` says what lies at x: its `start` (on the left, whatever its script), `middle` or `end`."""
        share, align = {"start": (0.0, "left"), "middle": (0.5, "center"), "end": (1.0, "right")}[anchor]
        room = max((line.slot.width for line in self.block.lines), default=0.0)
        return set_block(self.block, self.pen, Rect(x - share * room, top, room, self.height), align)


class Lettering:
    """It never fails: a letter that no font has is a box, and an icon that cannot be read is its name."""

    def __init__(self, layout: GameLayout) -> None:
        self._resources, self._pos = layout.resources, Pos(layout.game.path)
        self._house = layout.resources.house_style().value
        self._shaper = Shaper(_all_fonts(layout), 0.0)
        self._missing: dict[str, None] = {}

    def warnings(self) -> list[Problem]:
        """Of the letters that have been set as boxes so far."""
        if not (missing := list(self._missing)):
            return []
        listed = format_list([*map(quoted, missing[:_MOST_NAMED]), *["more"] * (len(missing) > _MOST_NAMED)])
        message = f"the charts show {_NO_GLYPH} for {listed}, which no font has"
        remedy = "add a font that has them to the font's `fallback`"
        remedy = remedy if self._house.has_game_file else "name a font that has them with --set font=FILE.ttf"
        return [Problem(message, self._pos, remedy, severity="warning", on_page="add a font that has them")]

    def cell(self, text: str, color: Color) -> list[Span]:
        """With its icons as pictures, and no other markup."""
        markup = self._house.markup
        spans = with_icons(read_markup(text, markup).with_markers(), self._house.characters)
        return [self.icon(span.icon, color) if span.icon else Span(span.text) for span in spans]

    def icon(self, typed: Icon, color: Color) -> Span:
        icon = self._house.icon_for(typed, None)
        with suppress(GameError):
            picture = self._resources.icon(icon.name, self._pos, color).value
            return Span(ICON, icon=with_picture(icon, picture, None))
        return Span(icon.name if NUMBER.fullmatch(icon.name) else f"{{{icon.name} {icon.label}".rstrip() + "}")

    def set(
        self, text: str | Sequence[Span], size: float, color: Color, width: float, lines: int = 1, bold: bool = False
    ) -> SetLabel:
        """Cut short with an ellipsis if so many lines of that width cannot hold it."""
        style = Style(bold=bold, language=self._house.language)
        spans = [span._replace(style=style) for span in ([Span(text)] if isinstance(text, str) else text)]
        length = min(whole := sum(len(span.text) for span in spans), _LONGEST)
        while True:
            shown = spans if length == whole else [*_first(spans, length), Span("…", style)]
            block = self._wrapped(shown, style, size, width)
            if length <= 1 or (block.fits_across(width) and len(block.lines) <= lines):
                return SetLabel(block, Pen(color, None, self._shaper.cap_height, None, color_glyph))
            length -= 1 + length // 20

    def _wrapped(self, spans: Sequence[Span], style: Style, size: float, width: float) -> TextBlock:
        typography = Typography(style, 0.0, LEADING, None, None, 0.0, False)
        try:
            return copy_of(self._shaper, tuple(spans), (), typography).wrap(size, Room(width))
        except MissingCharacters as failure:
            self._missing |= dict.fromkeys(failure.characters)
            boxes = str.maketrans(dict.fromkeys("".join(failure.characters), _NO_GLYPH))
            shown = [span._replace(text=span.text.translate(boxes), icon=_without_label(span.icon)) for span in spans]
            return copy_of(self._shaper, tuple(shown), (), typography).wrap(size, Room(width))


def _without_label(icon: Icon | None) -> Icon | None:
    return icon._replace(label="") if icon and not icon.label.isascii() else icon


def _first(spans: Sequence[Span], length: int) -> list[Span]:
    kept = []
    for span in spans:
        if length > 0:
            kept.append(span._replace(text=span.text[:length]))
        length -= len(span.text)
    return kept


def _all_fonts(layout: GameLayout) -> Family:
    """The bundled font, with the game's main font behind it, and then every other that it names."""
    theme = layout.theme
    for node in layout.game.templates.all_nodes:
        if (font := node.settings.get("font")) and font.fixed:
            with suppress(GameError):
                theme.family(font.value, font.pos)  # it may be a file that only this node names
    families = dict.fromkeys(family for font in (theme.font, *theme.fonts.values()) for family in font.with_fallback)
    bundled = default_family().with_fallback
    return replace(default_family(), fallback=(*(f for f in families if f not in bundled), *bundled[1:]))
