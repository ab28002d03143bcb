"""Everything outside its own row and template that the layout of a face can ask for."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from cutsheet.core.diagnostics import GameError, Pos, Problem, Report, did_you_mean, error, quoted, suggest
from cutsheet.core.files import Workspace
from cutsheet.core.outline import Outline
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Color, Group, Picture
from cutsheet.definition.colors import Ramp, plain
from cutsheet.definition.house_style import HouseStyle
from cutsheet.definition.nodes import Template
from cutsheet.definition.templates import Templates
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import BITMAP_SUFFIXES, split_name
from cutsheet.text.conventions import is_character
from cutsheet.text.fonts import Family
from cutsheet.text.reminders import Explained
from cutsheet.text.shaping import Shaper

T = TypeVar("T")


class Found(NamedTuple, Generic[T]):
    """An answer from `Resources`. It equals an earlier answer only if layout would do the same with both."""

    value: T
    files: Collection[Path] = ()
    problems: tuple[Problem, ...] = ()


class ShownSide(NamedTuple):
    """A side of another piece, and the rules that the piece read."""

    outline: Outline
    scene: Group
    rules: frozenset[str]


class ReminderText(NamedTuple):
    text: str
    pos: Pos
    rules: frozenset[str]


class Resources:
    """Those of one version of a game. Pictures and shaped words that are unchanged are taken over from `earlier`."""

    def __init__(
        self,
        workspace: Workspace,
        templates: Templates,
        shared: Mapping[str, Any],
        find_piece: Callable[[str, Pos], Piece],
        earlier: Resources | None = None,
        language: str = "",
        has_game_file: bool = True,
    ) -> None:
        self.templates, self.theme = templates, templates.theme
        self.shared = shared  # `rules`, `game` and `components`
        self._workspace = workspace
        self._find_piece = find_piece
        self._library: PictureLibrary | None = None
        self._earlier_library: PictureLibrary | None = (
            (earlier._library or earlier._earlier_library) if earlier else None
        )
        self._shapers: dict[tuple[Family, float], Shaper] = earlier._shapers if earlier else {}
        theme, characters = self.theme, tuple(filter(is_character, self.theme.icons))
        house = HouseStyle(
            theme.markup, language, theme.keywords, theme.icons.keys(), characters, has_game_file, theme.renamed
        )
        strays = {each.word: house.stray_keywords(*each.reminder_texts) for each in theme.glossary if house.renamed}
        self._house_style = Found(house._replace(in_reminders={word: own for word, own in strays.items() if own}))
        self._reminders = {each.word: each.written_reminder for each in theme.glossary if each.written_reminder}
        explained = {word: Explained(word, reminder.takes_number) for word, reminder in self._reminders.items()}
        self._keyword_forms = Found[Mapping[str, Explained | None]](
            {form: explained.get(each.word) for each in theme.glossary for form in each.forms} if explained else {}
        )
        self._icons: dict[tuple[str, Color | Ramp | None], Found[Picture]] = {}
        self._found_shapers: dict[tuple[Family | None, float], Found[Shaper]] = {}
        self._upcoming: Iterator[Path] = iter(())

    def expect(self, cells: Iterable[tuple[object, Pos]], also: Pos) -> None:
        """The pictures that these cells name are likely to be asked for next. That changes no answer."""
        self._upcoming = _files_named(cells, also, self._workspace)

    def picture(
        self, name: str, places: tuple[Pos, ...], color: Color | Ramp | None = None, rasterize: bool = False
    ) -> Found[Picture]:
        """The image file of that name. It is looked for beside each of one or two `places` first."""
        file, part = split_name(name)
        path = self._workspace.find(file, *places)
        if self._library is None:  # no sooner, so that it has the font files that nodes have named by now
            self._library = PictureLibrary(self._workspace, self.theme.all_fonts, self._earlier_library)
            self._earlier_library = None
        picture = self._library.load(path, places[0], plain(color), rasterize, part)
        self._library.look_ahead(picture, self._upcoming)
        return Found(picture, self._library.files_of(path, part))

    def icon(self, name: str, pos: Pos, color: Color | Ramp | None) -> Found[Picture]:
        if (name, color) not in self._icons:
            if name not in self.theme.icons:
                hint = suggest(name, self.theme.icons, "icons")
                if not did_you_mean(name, self.theme.icons):
                    hint += ". Add it to `icons`; in text, a column is $name and a plain brace is \\{"
                raise error(f"unknown icon {quoted(name)}", pos, hint)
            file, named_at = self.theme.icons[name]
            self._icons[name, color] = self.picture(file, (named_at,), color)
        return self._icons[name, color]

    def house_style(self) -> Found[HouseStyle]:
        return self._house_style

    def keyword_forms(self) -> Found[Mapping[str, Explained | None]]:
        """Every form of every keyword. One that has no reminder may still hide a shorter one that has."""
        return self._keyword_forms

    def reminder(self, word: str, number: str) -> Found[ReminderText | None]:
        """For a keyword that has this number beside it."""
        written = self._reminders.get(word)
        return Found(written and ReminderText(written.text(self.shared, number), written.pos, written.rules))

    def family(self, name: str, pos: Pos) -> Found[Family]:
        return Found(self.theme.family(name, pos))

    def shaper(self, family: Family | None, tracking: float) -> Found[Shaper]:
        """Without a family, that of the game's `font`."""
        if (found := self._found_shapers.get((family, tracking))) is None:
            chosen, files = family or self.theme.font, self.theme.font_files
            shaper = self._shapers.setdefault((chosen, tracking), Shaper(chosen, tracking))
            paths = {files[font] for font in chosen.all_faces if font in files}
            found = self._found_shapers[family, tracking] = Found(shaper, paths)
        return found

    def template(self, name: str, pos: Pos, also: Pos | None) -> Found[Template]:
        """The template of that name. Its file is looked for beside `pos`, and then beside `also`."""
        report = Report()
        template = self.templates.template(name, pos, report, also)
        return Found(template, (template.written.pos.file,) if template.written else (), report.problems)

    def side_of_piece(self, name: str, pos: Pos, side: str, side_pos: Pos) -> Found[ShownSide]:
        piece = self._find_piece(name, pos)
        sides = piece.sides | piece.named_faces | ({"net": piece.sides["front"]} if piece.faces else {})
        if side not in sides:
            raise error(f"{piece.name} has no side {quoted(side)}", side_pos, suggest(side, sides, "sides"))
        return Found(ShownSide(sides[side].outline, sides[side].scene, piece.rules))


def _files_named(cells: Iterable[tuple[object, Pos]], also: Pos, workspace: Workspace) -> Iterator[Path]:
    aside = workspace.watcher()  # so that a mere guess does not count as read
    for cell, pos in cells:
        if isinstance(cell, str) and cell.lower().endswith(BITMAP_SUFFIXES):
            with suppress(GameError):
                yield aside.find(cell, pos, also)
