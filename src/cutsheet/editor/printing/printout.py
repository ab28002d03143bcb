"""One print of a game, whole or as a reprint. Its sheets on screen and its download both come from here."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from cutsheet.changes.baseline import record_baseline
from cutsheet.changes.inputs import foreign_language
from cutsheet.changes.inventory import asked_for
from cutsheet.changes.print_run import plan_reprint, plan_run
from cutsheet.changes.record import table_for
from cutsheet.changes.record_update import RecordUpdate
from cutsheet.commands.edition import Edition
from cutsheet.commands.reprint import printing_for
from cutsheet.core.diagnostics import Problem, format_list, plural
from cutsheet.core.scene import Page
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.languages import told_language
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.form import setting_words
from cutsheet.editor.printing.languages import language_on_table, translated
from cutsheet.editor.views.changes import ChangesView, changes_view
from cutsheet.editor.views.gallery import picture_key
from cutsheet.editor.views.wording import language_name
from cutsheet.editor.whole import Version
from cutsheet.game.kinds.kind import HOME
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.options import KEPT, OPTIONS, PrintOptions

_SIDES = {"blank": "blank page", "front": "front", "back": "back", "both": "to fold"}
_REPRINT_GUIDE = "guide-changed.pdf"


class SheetSide(Message):
    name: str
    holds: str
    picture: str
    aspect: float


class SheetFile(Message):
    name: str
    pages: list[SheetSide]


class PrintoutView(Message):
    """`holds` says what there is to print, and `how` with which settings. `names` are all its files, and `files` those
    of sheets. A reprint's options are as `before`, where the user leaves them alone, and its `notes` tell what becomes
    of split boards. Its `changes` are since the print that it brings up to date, which may be in another `language`."""

    is_reprint: bool
    holds: str
    how: list[str]
    names: list[str]
    files: list[SheetFile]
    before: dict[str, str]
    notes: list[str]
    language: str
    changes: ChangesView | None


class Printout:
    """It is made by the code that `build` runs, from the pieces that the gallery shows.

    `keywords` are those of `build`. Options that do not suit the game raise `GameError`. Use it within a long turn.
    """

    def __init__(self, version: Version, keywords: Mapping[str, Any], changed: bool, language: str = "") -> None:
        self.version, self._asked = version, PrintOptions(**keywords)
        self.language = language or (language_on_table(version.gallery.snapshot.game, version.table) if changed else "")
        self._gallery, self._language_warnings = translated(version.gallery, self.language)
        now = self._gallery.snapshot
        self._table, run = table_for(now.game, version.tables), plan_run(now)
        if changed:
            run = plan_reprint(now, record_baseline(now.game, self._table), asked_for(self._asked.given))
        self._printing = printing_for(run, self._asked)
        self.edition = Edition(run, self._printing.options)
        if changed:  # or it would be taken for the guide of the whole game, among the user's downloads
            self.edition.naming = replace(self.edition.naming, guide=_REPRINT_GUIDE)
        self.pages: dict[str, Page] = {}  # by picture key, once it has a view

    @property
    def is_reprint(self) -> bool:
        return self.edition.run.changes is not None

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return *self._language_warnings, *self.edition.warnings

    @property
    def stamp(self) -> str:
        """Of all the game's pieces, in its language."""
        return self._gallery.snapshot.inventory.stamp

    @property
    def update(self) -> RecordUpdate:
        """What printing it does to the record."""
        return self.edition.run.record_update(self._table, self._printing.kept, self.edition.plan)

    @property
    def holds(self) -> str:
        edition = self.edition
        copies = edition.options.copies
        pieces = f"{copies} copies of " * (copies > 1) + plural(edition.pieces // copies, "piece")
        sheets = [f"{pieces} on {plural(len(edition.plan.sheets), 'sheet')}"]
        books = ["the rulebook" if len(edition.rulebooks) == 1 else plural(len(edition.rulebooks), "rulebook")]
        others = [plural(edition.pages, "page")] * bool(edition.pages) + books * bool(edition.rulebooks)
        if edition.pieces:
            return ", and ".join(sheets + others)
        if others:
            return f"only {format_list(others)}"
        going = edition.run.changes.to_discard if edition.run.changes else 0
        return f"only {plural(going, 'old piece')} to throw away" if going else "nothing to print"

    @property
    def how(self) -> list[str]:
        options = self.edition.options
        words = [options.paper.title, setting_words("layout", options.layout), f"{options.ink.capitalize()} ink"]
        if self.language or self.edition.game.is_translated:
            words.append(f"In {language_name(self.edition.game.language)}")
        for name, option in OPTIONS.items():
            if name in options.given and not option.usual and (value := option.as_typed(options.stored(name))):
                words.append(option.label.capitalize() + ("" if option.control == "flag" else f" {value}"))
        components = self.edition.game.components.values()
        away = [component.title for component in components if HOME not in component.outputs]
        return words + [f"Without {format_list(away)}, not made for printing at home"] * bool(away)

    @cached_property
    def view(self) -> PrintoutView:
        edition = self.edition
        game, files = edition.game, []
        fonts = game.theme.label_font.regular.digest
        for name, file in edition.printed.items():
            plan = edition.pads.get(name, edition.plan)
            setting = picture_key(edition.options, game.title, game.messages, fonts, len(plan.sheets), plan.two_sided)
            shown = zip(file.pages, plan.files[file.suffix], strict=True)
            files.append(SheetFile(name, [self._side(page, sheet, side, setting) for page, (sheet, side) in shown]))
        before, notes = self._before(), edition.board_notes
        language = told_language(game, foreign_language(game))
        since = changes_view(game, self._table, edition.run.changes) if self.is_reprint and self._table else None
        return PrintoutView(self.is_reprint, self.holds, self.how, edition.names, files, before, notes, language, since)

    def _before(self) -> dict[str, str]:
        table = self._table
        if not (self.is_reprint and table and table.prints):
            return {}
        settings = self.edition.run.settings_to_repeat() or table.prints[-1].settings
        return {name: setting_words(name, settings[name]) for name in KEPT if name in settings}

    def _side(self, page: Page, sheet: Sheet, side: str, setting: str) -> SheetSide:
        ENGINE.give_way()
        pieces = self._gallery.snapshot.by_name
        looks = [(each.piece.name, self._gallery.keys(pieces[each.piece.name]), each.part) for each in sheet.cutouts]
        picture = picture_key(setting, sheet.number, side, sheet.stock, looks, sheet.forme.slots)
        self.pages[picture] = page
        holds = f"{format_list(sheet.components)} on {sheet.stock}"
        return SheetSide(f"Sheet {sheet.number}, {_SIDES[side]}", holds, picture, page.width / page.height)
