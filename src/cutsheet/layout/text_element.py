"""Nodes that set type. Here the names in their markup become looks and pictures, and mistakes find their cell."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from cutsheet.core.diagnostics import GameError, LimitError, Pos, Problem, format_list, quoted
from cutsheet.core.font import Font
from cutsheet.core.scene import BLACK, Art, Color, Item, Stroke
from cutsheet.definition.colors import Ramp, plain
from cutsheet.definition.keys import key
from cutsheet.definition.types import TEXT
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.painting import with_ramp
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import Padded, TypeKeys
from cutsheet.layout.silhouettes import label_colors
from cutsheet.text.fallback import character_name
from cutsheet.text.looks import Icon, Ink, Look, Styled
from cutsheet.text.marked import Marked, Mistake
from cutsheet.text.setting import Pen
from cutsheet.text.shaping import MissingCharacters, Shaper
from cutsheet.text.spans import in_case
from cutsheet.text.styled import PLAIN

NUMBER = re.compile(r"[-+−]?[0-9]+|[XYZ*?½∞]")  # what the `number` icon is marked with

# The type keys that a name in markup stands for, by attribute.
ReadStyle = Callable[[str, Pos], Mapping[str, Any]]


class TextElement(Padded, TypeKeys):
    inherits = tuple(TypeKeys.keys)

    number = key(TEXT, "The icon that a number, or an X, is printed on when it stands for a cost, as `{2}` does.")

    read_style: ReadStyle  # the resolver gives it, since a style may hold formulas
    _ramps: tuple[Ramp, ...] = ()  # of its spans

    @property
    def source(self) -> str:
        """Its text, with the markup."""
        return str(self.__dict__[self.kind])

    def look(self, language: str = "") -> Look:
        """Of its plain text."""
        if not (self.features or self.underline or self.strike or self.raise_ or language):
            return Look(self.bold, self.italic)
        ink = Ink(underline=self.underline, strike=self.strike)
        return self._raised(Look(self.bold, self.italic, None, None, self.features, language, 1.0, ink), self.raise_)

    def styled(self, canvas: Canvas, pieces: Sequence[Marked], base: Look) -> list[Styled]:
        """It raises the mistakes in all of them together."""
        styled: list[Styled] = []
        problems: list[Problem] = []
        for piece in pieces:
            try:
                look, case = self._look_of(canvas, piece, base)
                styled.append((self._icon(canvas, piece, look) if piece.icon else in_case(piece.text, case), look))
            except LimitError:
                raise
            except GameError as failure:
                problems += failure.problems
        if problems:
            raise GameError(*problems)
        return styled

    def pen(self, shaper: Shaper, halo: Stroke | None = None, rich: bool = True) -> Pen:
        return Pen(plain(self.color or BLACK), halo, shaper.cap_height, self.node.pos, _color_glyph, rich)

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
        by_cell: dict[object, list[str]] = {}
        for character in failure.characters:
            by_cell.setdefault(self._cell_with(canvas, character), []).append(character)
        problems = []
        for characters in by_cell.values():
            listed = format_list(f"'{character}' ({character_name(character)})" for character in characters[:40])
            more = f", and {len(characters) - 40} more" if len(characters) > 40 else ""
            remedy = _remedy_for(characters, canvas.fetch(Resources.house_style).has_game_file)
            problems.append(
                self.problem(canvas, Mistake(f"no font has a glyph for {listed}{more}", characters[0], remedy))
            )
        return GameError(*problems)

    def _cell_with(self, canvas: Canvas, excerpt: str) -> tuple[Pos, str] | None:
        return None if self.node.settings[self.kind].fixed else canvas.cell_with(excerpt, self.source)

    def _look_of(self, canvas: Canvas, piece: Marked, look: Look) -> tuple[Look, str]:
        """With the case of its letters."""
        case, form = self.case, piece.format
        if form is PLAIN and not (piece.names or piece.emphasis):
            return look, case
        for name in piece.names:
            try:
                values = self.read_style(name, self.pos(self.kind))
            except GameError as failure:
                raise self._at_cell(canvas, failure, name) from None
            look, case = self._restyled(look, values), values.get("case", case)
        if form != PLAIN or piece.emphasis:
            look = look._replace(
                bold=look.bold or bool(form.bold), italic=bool(look.italic or form.italic) != piece.emphasis
            )
        if form.underline or form.strike:
            look = look.inked(
                underline=look.ink.underline or bool(form.underline), strike=look.ink.strike or bool(form.strike)
            )
        if form.color:
            look = look.inked(color=form.color)
        return self._raised(look, form.script), case

    def _restyled(self, look: Look, values: Mapping[str, Any]) -> Look:
        own = {name: values[name] for name in ("bold", "italic", "tracking") if name in values}
        ink = {name: values[name] for name in ("underline", "strike") if name in values}
        if "font" in values:
            own["family"] = values["font"]
        if "features" in values:
            own["features"] = tuple(dict(look.features + values["features"]).items())
        if "size" in values:
            own["height"] = values["size"] / self.size
            ink["scale"] = own["height"] * look.ink.scale / look.height
        if "color" in values:
            ink["color"] = plain(values["color"])
            if isinstance(values["color"], Ramp) and values["color"] not in self._ramps:
                self._ramps += (values["color"],)
        if "stroke" in values:
            ink["halo"] = Stroke(values["stroke"], 2 * values.get("stroke_width", 0.3), join="round")
        return self._raised(look._replace(**own).inked(**ink), values.get("raise_"))

    def _raised(self, look: Look, by: str | float | None) -> Look:
        return look.raised(by if isinstance(by, str) else by / self.size) if by else look

    def _icon(self, canvas: Canvas, piece: Marked, look: Look) -> Icon:
        name, label = piece.text, piece.label
        icons = canvas.fetch(Resources.house_style).icons
        is_number = self.number and not label and name not in icons and NUMBER.fullmatch(name)
        if not name.isascii() and name not in icons:
            name = unicodedata.normalize("NFC", name)
        if is_number:
            name, label = str(self.number), name
        elif f"{name} {label}" in icons:  # a file in a folder of icons may have a space in its name
            name, label = f"{name} {label}", ""
        try:
            picture = canvas.fetch(Resources.icon, name, self.pos(self.kind), look.ink.color or self.color)
        except GameError as failure:
            if is_number:
                raise GameError(*(Problem(p.message, self.pos("number"), p.remedy) for p in failure.problems)) from None
            raise self._at_cell(canvas, failure, name, self._meant(name, label)) from None
        color, halo = label_colors(picture) if label else (None, None)
        return Icon(picture, label, self.label_color or color if label else None, halo)

    def _meant(self, name: str, label: str) -> str:
        """A remedy for an unknown icon that was most likely meant as something else."""
        if NUMBER.fullmatch(name):
            return "give the node `number: ICON`, to print numbers on that icon; a plain brace is \\{"
        with suppress(GameError):
            if label and self.read_style(name, self.pos(self.kind)):
                return f"a span needs a colon: write {{{name}: {label}}}"
        return ""

    def _at_cell(self, canvas: Canvas, failure: GameError, name: str, remedy: str = "") -> GameError:
        """A problem that lies elsewhere, such as in an icon's file, stays there."""
        here = (None, self.pos(self.kind))
        excerpt = f"{{{name}" if f"{{{name}" in self.source else name
        return type(failure)(
            *(
                self.problem(canvas, Mistake(p.message, excerpt, remedy or p.remedy)) if p.pos in here else p
                for p in failure.problems
            )
        )


def _color_glyph(font: Font, glyph: int, foreground: Color) -> Art | None:
    from cutsheet.pictures.color_glyphs import color_glyph

    return color_glyph(font, glyph, foreground)


def _remedy_for(characters: Sequence[str], has_game_file: bool) -> str:
    spelled = {
        c: "".join(chr(int(n, 16)) for n in unicodedata.decomposition(c).split() if "<" not in n) for c in characters
    }
    spelled = {c: plainly for c, plainly in spelled.items() if plainly and not c.isalpha()}
    unseen = [c for c in characters if unicodedata.category(c) == "Cc"]
    remedies = [f"write {plainly} for {c}" for c, plainly in spelled.items()][:3]
    remedies += ["retype the text, to remove its invisible characters"] if unseen else []
    first = next((c for c in characters if c not in spelled and c not in unseen), "")
    name = unicodedata.name(first or "?", "icon").lower().split()[-1]
    if first.isalpha():
        how = "to the font's `fallback`" if has_game_file else "with --set font=FILE.ttf"
        remedies.append(f"{'add' if has_game_file else 'name'} a font that has these letters {how}")
    elif first and has_game_file:
        remedies.append(f'map each to a picture, as in icons: {{"{first}": {name}.svg}}, or add a font to `fallback`')
    elif first:
        remedies.append(
            f"write {{{name}}} in place of {quoted(first)}, and put {name}.svg or .png beside the spreadsheet"
        )
    return "; ".join(remedies)
