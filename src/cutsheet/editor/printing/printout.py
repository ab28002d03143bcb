"""One print of a game, whole or as a reprint. Its sheets on screen and its download both come from here."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from cutsheet.changes.baseline import record_baseline
from cutsheet.changes.inventory import Inventory, asked_for
from cutsheet.changes.print_run import plan_reprint, plan_run
from cutsheet.changes.record import RecordUpdate
from cutsheet.changes.snapshot import take_snapshot
from cutsheet.commands.edition import Edition
from cutsheet.commands.prepare import prepare
from cutsheet.commands.reprint import in_language_of, printing_for
from cutsheet.core.diagnostics import format_list, plural
from cutsheet.core.scene import Page
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.messages import Message
from cutsheet.editor.printing.form import setting_words
from cutsheet.editor.views.gallery import PieceGallery, picture_key
from cutsheet.editor.whole import Version
from cutsheet.game.kinds.kind import HOME
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.options import KEPT, OPTIONS, PrintOptions

_SIDES = {"front": "front", "back": "back", "both": "to fold"}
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
    of split boards."""

    is_reprint: bool
    holds: str
    how: list[str]
    names: list[str]
    files: list[SheetFile]
    before: dict[str, str]
    notes: list[str]


class Printout:
    """It is made by the code that `build` runs, from the pieces that the gallery shows.

    `keywords` are those of `build`. Options that do not suit the game raise `GameError`. Use it within a long turn.
    """

    def __init__(self, version: Version, keywords: Mapping[str, Any], changed: bool) -> None:
        self.version, self._gallery, self._asked = version, version.gallery, PrintOptions(**keywords)
        run = plan_run(self._gallery.snapshot)
        if changed:
            self._gallery = _as_on_table(self._gallery, version.table)
            now = self._gallery.snapshot
            run = plan_reprint(now, record_baseline(now.game, version.table), asked_for(self._asked.given))
        self._printing = printing_for(run, self._asked)
        self.edition = Edition(run, self._printing.options)
        if changed:  # or it would be taken for the guide of the whole game, among the user's downloads
            self.edition.naming = replace(self.edition.naming, guide=_REPRINT_GUIDE)
        self.pages: dict[str, Page] = {}  # by picture key, once it has a view

    @property
    def is_reprint(self) -> bool:
        return self.edition.run.changes is not None

    @property
    def update(self) -> RecordUpdate:
        """What printing it does to the record."""
        return self.edition.run.record_update(self.version.table, self._printing.kept, self.edition.plan)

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
        for name, option in OPTIONS.items():
            if name in options.given and not option.usual and (value := option.as_typed(options.stored(name))):
                words.append(option.label.capitalize() + ("" if option.control == "flag" else f" {value}"))
        components = self.edition.game.components.items()
        away = [name for name, component in components if HOME not in component.outputs]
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
        return PrintoutView(self.is_reprint, self.holds, self.how, edition.names, files, before, notes)

    def _before(self) -> dict[str, str]:
        table = self.version.table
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


def _as_on_table(gallery: PieceGallery, table: Inventory | None) -> PieceGallery:
    """A table in another language is brought up to date in that one, as by `build --changed`."""
    if (game := in_language_of(gallery.snapshot.game, table)) is gallery.snapshot.game:
        return gallery
    prepared = prepare(game, progress=ENGINE.give_way)
    return PieceGallery(take_snapshot(prepared.layout, prepared.pieces))
