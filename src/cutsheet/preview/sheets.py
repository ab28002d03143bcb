"""A game's sheets as the page shows them, and its PDFs. Both come from the code that `build` runs."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

from cutsheet.changes.builds import rulebook_files, sheets_stem
from cutsheet.diagnostics import format_list, plural
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.pages import print_files
from cutsheet.jobs.build import build
from cutsheet.jobs.sheets import plan_sheets, print_options
from cutsheet.piece import Piece
from cutsheet.preview.gallery import Gallery, picture_key
from cutsheet.scene import Page

_SIDES = {"front": "front", "back": "back", "both": "to fold"}


class Sheets:
    """`printing` holds keywords of `build`. `downloads` tells of each file whether it belongs to the reprint."""

    def __init__(self, gallery: Gallery, printing: Mapping[str, Any], reprint: Sequence[Piece]) -> None:
        self._gallery = gallery
        self._game = game = gallery.snapshot.game
        self._printing = printing
        self._built: dict[str, bytes] = {}
        self.pages: dict[str, Page] = {}
        self.files: list[dict[str, object]] = []
        self.downloads: dict[str, bool] = {}

        options = print_options(**{key: value for key, value in printing.items() if key != "ink"})
        plan = plan_sheets(gallery.snapshot.pieces, options, printing.get("ink", "full"))
        stem, changed = (sheets_stem(game, options.paper.name, partial) for partial in (False, True))
        fonts = game.theme.label_font.regular.digest
        setting = picture_key(options, printing.get("ink"), game.title, fonts, len(plan.sheets), plan.two_sided)
        for file in print_files(plan, game.title, game.theme.label_font):
            name, shown = f"{stem}{file.suffix}.pdf", zip(file.pages, plan.files[file.suffix], strict=True)
            facts = [plural(len(plan.sheets), "sheet"), options.paper.title, options.layout]
            self.files.append({"name": name, "facts": facts, "pages": [self._page(p, *s, setting) for p, s in shown]})
            self.downloads[name] = False
        self.downloads |= {f"{changed}{suffix}.pdf": True for suffix in plan_sheets(reprint, options).files}
        self.downloads |= dict.fromkeys(["guide.pdf"] * bool(plan.sheets) + [*rulebook_files(game).values()], False)

    def download(self, name: str) -> bytes | None:
        """Built in a temporary folder, so that `printed` never takes a preview for the last build."""
        if name in self.downloads and name not in self._built:
            changed = self.downloads[name]
            with tempfile.TemporaryDirectory(prefix="cutsheet-") as folder:
                built = build(self._game, out=folder, changed=changed, **self._printing)
                self._built |= {p.name: p.read_bytes() for p in built.files if self.downloads.get(p.name) is changed}
        return self._built.get(name)

    def _page(self, page: Page, sheet: Sheet, side: str, setting: str) -> dict[str, object]:
        pieces, key = self._gallery.snapshot.by_name, self._gallery.key
        looks = [
            (piece.name, key(piece.front, piece.outline), piece.back and key(piece.back, piece.outline), place.part)
            for place in sheet.placements
            for piece in [pieces[place.piece.name]]
        ]
        picture = picture_key(setting, sheet.number, side, sheet.stock, looks, sheet.forme.slots)
        self.pages[picture] = page
        name = f"Sheet {sheet.number}, {_SIDES[side]}"
        holds = f"{format_list(sheet.components)} on {sheet.stock}"
        return {"name": name, "holds": holds, "picture": picture, "aspect": page.width / page.height}
