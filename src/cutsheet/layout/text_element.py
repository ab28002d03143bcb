"""Nodes that set type. Here the names in their markup become styles and pictures, and mistakes find their cell."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from cutsheet.core.diagnostics import GameError, LimitError, Pos, Problem, closest, format_list, quoted
from cutsheet.core.font import Font
from cutsheet.core.grouping import group_by
from cutsheet.core.scene import BLACK, Art, Color, Item, Picture, Stroke
from cutsheet.definition.colors import Ramp, plain
from cutsheet.definition.house_style import NUMBER, HouseStyle, style_of
from cutsheet.definition.keys import key
from cutsheet.definition.labels import rare
from cutsheet.definition.types import TEXT
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.painting import with_ramp
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import Padded, StrokeKeys, TypeKeys
from cutsheet.layout.silhouettes import label_colors
from cutsheet.text.fonts import CHOOSE_A_FONT, character_name
from cutsheet.text.markup import Mistake, Vocabulary
from cutsheet.text.setting import Pen
from cutsheet.text.shaping import MissingCharacters, Shaper
from cutsheet.text.styled import PLAIN, Icon, Span, Style

SPAN_KEYS = {**TypeKeys.keys, **StrokeKeys.keys}  # those that a named style can give to a span

# The type keys that a name in markup stands for, by attribute.
ReadStyle = Callable[[str, Pos], Mapping[str, Any]]


class TextElement(Padded, TypeKeys):
    inherits = tuple(TypeKeys.keys)

    number = key(
        TEXT,
        "The icon that a number, or an X, is printed on when it stands for a cost, as `{2}` does.",
        shown=rare("Icon for numbers", "type", control="icon", tip="The icon that the number of a cost is printed on."),
    )

    read_style: ReadStyle  # the resolver gives it, since a style may hold formulas
    _ramps: tuple[Ramp, ...] = ()  # of its spans

    @property
    def source(self) -> str:
        """Its text, with the markup."""
        return str(self.__dict__[self.kind])

    def type_style(self, language: str = "") -> Style:
        """Of its plain text."""
        style = Style(
            bold=self.bold,
            italic=self.italic,
            underline=self.underline,
            strike=self.strike,
            case=self.case,
            language=language,
            features=self.features,
        )
        return style_of({"raise_": self.raise_}, self.size).within(style) if self.raise_ else style

    def resolved(self, canvas: Canvas, spans: Sequence[Span], base: Style) -> list[Span]:
        """The spans with their whole styles, and their icons' pictures. It raises the mistakes in all together."""
        resolved: list[Span] = []
        problems: list[Problem] = []
        for span in spans:
            try:
                is_plain = span.style is PLAIN and not span.names
                style = base if is_plain else span.style_in(base, partial(self._named_style, canvas))
                span = self._as_typed(canvas, span, span.icon) if span.icon else span
                icon = span.icon and self._icon(canvas, span.icon, style)
                resolved.append(Span(style.cased(span.text), style, icon=icon))
            except LimitError:
                raise
            except GameError as failure:
                problems += failure.problems
        if problems:
            raise GameError(*problems)
        return resolved

    def vocabulary(self, house: HouseStyle) -> Vocabulary:
        def is_style(name: str) -> bool:
            with suppress(GameError):
                self.read_style(name, self.pos(self.kind))
                return True
            return False

        return Vocabulary(is_style, lambda icon: house.icon_for(icon, self.number).name in house.icons)

    def pen(self, shaper: Shaper, halo: Stroke | None = None) -> Pen:
        return Pen(plain(self.color or BLACK), halo, shaper.cap_height, self.node.pos, color_glyph)

    def with_gradients(self, items: list[Item]) -> list[Item]:
        for ramp in (self.color, *self._ramps):
            items = with_ramp(items, ramp) if isinstance(ramp, Ramp) else items
        return items

    def problem(self, canvas: Canvas, mistake: Mistake) -> Problem:
        """At the cell that holds the mistake, if the text comes from one."""
        pos, where = self._cell_with(canvas, mistake.excerpt) or (self.pos(self.kind), "")
        return Problem(mistake.message + where, pos, mistake.remedy, severity="error" if mistake.serious else "warning")

    def missing(self, canvas: Canvas, failure: MissingCharacters) -> GameError:
        """One problem for each cell, which lists all the characters in it that cannot be printed."""
        by_cell = group_by(failure.characters, lambda character: self._cell_with(canvas, character))
        problems = []
        for characters in by_cell.values():
            listed = format_list(f"'{character}' ({character_name(character)})" for character in characters[:40])
            more = f", and {len(characters) - 40} more" if len(characters) > 40 else ""
            has_game_file = canvas.fetch(Resources.house_style).has_game_file
            remedy = _remedy_for(characters, partial(_how_to_print, has_game_file=has_game_file))
            mistake = Mistake(f"no font has a glyph for {listed}{more}", characters[0], remedy)
            on_page = _remedy_for(characters, lambda _: CHOOSE_A_FONT)
            problems.append(replace(self.problem(canvas, mistake), on_page=on_page))
        return GameError(*problems)

    def _cell_with(self, canvas: Canvas, excerpt: str) -> tuple[Pos, str] | None:
        return None if self.node.settings[self.kind].fixed else canvas.cell_with(excerpt, self.source)

    def _named_style(self, canvas: Canvas, name: str) -> Style:
        try:
            keys = self.read_style(name, self.pos(self.kind))
        except GameError as failure:
            raise self._at_cell(canvas, failure, name) from None
        if isinstance(color := keys.get("color"), Ramp) and color not in self._ramps:
            self._ramps += (color,)
        return style_of(keys, self.size)

    def _as_typed(self, canvas: Canvas, span: Span, icon: Icon) -> Span:
        """A bare spreadsheet declares no icons, so braces that name no picture, nor nearly one, are text."""
        house = canvas.fetch(Resources.house_style)
        if house.has_game_file or self.vocabulary(house).is_icon(icon) or closest(icon.name, house.icons):
            return span
        return span._replace(text=f"{{{icon.name} {icon.label}".rstrip() + "}", icon=None)

    def _icon(self, canvas: Canvas, typed: Icon, style: Style) -> Icon:
        icon = canvas.fetch(Resources.house_style).icon_for(typed, self.number)
        try:
            picture = canvas.fetch(Resources.icon, icon.name, self.pos(self.kind), style.color or self.color)
        except GameError as failure:
            if icon.label and not typed.label:  # it is the `number` icon that is unknown
                raise GameError(*(Problem(p.message, self.pos("number"), p.remedy) for p in failure.problems)) from None
            remedy = icon_remedy(icon, lambda name: self.read_style(name, self.pos(self.kind)), "the node")
            raise self._at_cell(canvas, failure, icon.name, remedy) from None
        return with_picture(icon, picture, self.label_color)

    def _at_cell(self, canvas: Canvas, failure: GameError, name: str, remedy: str = "") -> GameError:
        """A problem that lies elsewhere, such as in an icon's file, stays there."""
        here = (None, self.pos(self.kind))
        excerpt = f"{{{name}" if f"{{{name}" in self.source else name
        problems = (
            self.problem(canvas, Mistake(p.message, excerpt, remedy or p.remedy)) if p.pos in here else p
            for p in failure.problems
        )
        return type(failure)(*problems)


def with_picture(icon: Icon, picture: Picture, label_color: Color | None) -> Icon:
    """Without a `label_color`, its label takes one that reads on the picture."""
    if not icon.label:
        return Icon(icon.name, picture=picture)
    color, halo = label_colors(picture)
    return Icon(icon.name, icon.label, picture, label_color or color, halo)


def icon_remedy(icon: Icon, read_style: Callable[[str], object], owner: str) -> str:
    """For an unknown icon that was most likely meant as something else. `owner` is what takes the key `number`."""
    if NUMBER.fullmatch(icon.name):
        return f"give {owner} `number: ICON`, to print numbers on that icon; a plain brace is \\{{"
    with suppress(GameError):
        if icon.label and read_style(icon.name):
            return f"a span needs a colon: write {{{icon.name}: {icon.label}}}"
    return ""


def color_glyph(font: Font, glyph: int, foreground: Color) -> Art | None:
    from cutsheet.pictures import color_glyphs

    return color_glyphs.color_glyph(font, glyph, foreground)


def _remedy_for(characters: Sequence[str], how_to_print: Callable[[str], str]) -> str:
    """For characters that no font has."""
    spelled = [c for c in characters if _spelled_out(c)]
    unseen = [c for c in characters if unicodedata.category(c) == "Cc"]
    remedies = [f"write {_spelled_out(c)} for {c}" for c in spelled[:3]]
    if unseen:
        remedies.append("retype the text, to remove its invisible characters")
    if others := [c for c in characters if c not in spelled and c not in unseen]:
        remedies.append(how_to_print(others[0]))
    return "; ".join(remedies)


def _spelled_out(sign: str) -> str:
    """The characters that a sign is made of, as `℃` is of `°C`, if any."""
    codes = [] if sign.isalpha() else unicodedata.decomposition(sign).split()
    return "".join(chr(int(code, 16)) for code in codes if not code.startswith("<"))


def _how_to_print(character: str, has_game_file: bool) -> str:
    if character.isalpha():
        if has_game_file:
            return "add a font that has these letters to the font's `fallback`"
        return "name a font that has these letters with --set font=FILE.ttf"
    name = unicodedata.name(character, "icon").lower().split()[-1]
    if has_game_file:
        return f'map each to a picture, as in icons: {{"{character}": {name}.svg}}, or add a font to `fallback`'
    return f"write {{{name}}} in place of {quoted(character)}, and put {name}.svg or .png beside the spreadsheet"
