"""A game's sheets as a page shows them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cutsheet.changes.baseline import record_baseline
from cutsheet.changes.inventory import Inventory, Settings, asked_for
from cutsheet.changes.print_run import PrintRun, plan_reprint, plan_run
from cutsheet.changes.record import note_download
from cutsheet.commands.edition import Edition
from cutsheet.commands.reprint import printing_for
from cutsheet.core.diagnostics import GameError, Problem, format_list, plural
from cutsheet.core.scene import Page
from cutsheet.editor.engine import ENGINE
from cutsheet.editor.views.gallery import PieceGallery, picture_key
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.options import PrintOptions

_SIDES = {"front": "front", "back": "back", "both": "to fold"}


class _Download(NamedTuple):
    edition: Edition
    built_as: str  # the name that `build` gives the file
    kept: Settings


class ShownSheets:
    """A game's sheets as the page shows them, and its PDFs. Both come from the code that `build` runs.

    `printing` holds keywords of `build`. A game with a print record, `table`, has a reprint too, if any is due.

    Nothing goes into the output folder. Sheets that are downloaded are noted, for `printed`.
    """

    def __init__(self, gallery: PieceGallery, printing: Mapping[str, Any], table: Inventory | None) -> None:
        self.printing = printing
        self.pages: dict[str, Page] = {}
        self._gallery, self._asked = gallery, PrintOptions(**printing)
        self.warnings: list[Problem] = []
        self._files: list[dict[str, object]] = []
        self._downloads: dict[str, _Download] = {}
        self._add(plan_run(gallery.snapshot))
        try:
            if table is not None:
                self._add_reprint(table)
        except GameError as failure:  # the whole game can still be printed
            self.warnings += [replace(problem, severity="warning") for problem in failure.problems]

    def as_json(self) -> dict[str, object]:
        """`reprint` lists those of the `downloads` that belong to the reprint."""
        reprint = [name for name, download in self._downloads.items() if download.edition.run.changes is not None]
        return {"files": self._files, "downloads": list(self._downloads), "reprint": reprint}

    def download(self, name: str) -> bytes | None:
        if name not in self._downloads:
            return None
        edition, built_as, kept = self._downloads[name]
        content = edition.file(built_as, ENGINE.give_way)
        if built_as in edition.sheets or (not edition.sheets and built_as in edition.rulebooks):
            note_download(edition.game.path, edition.run.record_update(None, kept, edition.options.copies))
        return content

    def _add_reprint(self, table: Inventory) -> None:
        now = self._gallery.snapshot
        run = plan_reprint(now, record_baseline(now.game, table), asked_for(self._asked.given))
        if run.changes:
            self._add(run)

    def _add(self, run: PrintRun) -> None:
        printing = printing_for(run, self._asked)
        edition = Edition(run, printing.options)
        self._show(edition, run.changes is not None)
        for name in (name for name in edition.names if name.endswith(".pdf")):
            own_name = name.replace(".pdf", "-changed.pdf") if name in self._downloads else name
            self._downloads[own_name] = _Download(edition, name, printing.kept)

    def _show(self, edition: Edition, reprint: bool) -> None:
        game, plan, options = edition.game, edition.plan, edition.options
        fonts = game.theme.label_font.regular.digest
        setting = picture_key(options, game.title, game.messages, fonts, len(plan.sheets), plan.two_sided)
        self.warnings += plan.warnings
        facts = [plural(len(plan.sheets), "sheet"), options.paper.title, options.layout, f"{options.ink} ink"]
        for name, file in edition.sheets.items():
            shown = zip(file.pages, plan.files[file.suffix], strict=True)
            pages = [self._page(page, sheet, side, setting) for page, (sheet, side) in shown]
            self._files.append({"name": name, "facts": facts, "pages": pages, "reprint": reprint})

    def _page(self, page: Page, sheet: Sheet, side: str, setting: str) -> dict[str, object]:
        ENGINE.give_way()
        pieces, sides = self._gallery.snapshot.by_name, self._gallery.sides
        looks = [
            (cutout.piece.name, [shown.key for shown in sides(pieces[cutout.piece.name]).values()], cutout.part)
            for cutout in sheet.cutouts
        ]
        picture = picture_key(setting, sheet.number, side, sheet.stock, looks, sheet.forme.slots)
        self.pages[picture] = page
        name = f"Sheet {sheet.number}, {_SIDES[side]}"
        holds = f"{format_list(sheet.components)} on {sheet.stock}"
        return {"name": name, "holds": holds, "picture": picture, "aspect": page.width / page.height}
