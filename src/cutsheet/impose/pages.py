"""A plan's sheets as pages to print."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Path, transformed
from cutsheet.core.messages import ENGLISH, Messages
from cutsheet.core.scene import Group, Item, Page
from cutsheet.impose.forme import Forme, behind, turned_over
from cutsheet.impose.imposition import Plan, Sheet, Side
from cutsheet.impose.joins import draw_joins
from cutsheet.impose.printable_area import back_correction
from cutsheet.impose.sheet_marks import Imprint, SheetMarks
from cutsheet.text.fonts import Family


class PrintFile(NamedTuple):
    suffix: str  # follows `<game>-<paper>` in the file's name
    pages: list[Page]
    duplex: Literal["long", "short", "simplex"]


def print_files(
    plan: Plan, title: str, font: Family | None = None, messages: Messages = ENGLISH, version: str = ""
) -> list[PrintFile]:
    """The PDFs of a plan: one, or in the manual layout one of fronts and one of backs. `version` is the game's."""
    painter = _Painter(plan, Imprint(title, version, font, messages))
    automatic = plan.two_sided and plan.options.layout == "duplex"
    return [
        PrintFile(suffix, [painter.page(*page) for page in pages], plan.options.flip if automatic else "simplex")
        for suffix, pages in plan.files.items()
    ]


class _Painter:
    def __init__(self, plan: Plan, imprint: Imprint) -> None:
        self._plan, self._imprint, self._say = plan, imprint, imprint.messages
        self._marks: dict[tuple[Forme, bool], SheetMarks] = {}
        self._backs: dict[Forme, list[tuple[Matrix, Path]]] = {}

    def page(self, sheet: Sheet, side: Side) -> Page:
        options = self._plan.options
        items = [*self._fronts(sheet)] if side != "back" else []
        items += self._back_sides(sheet) if side != "front" else []
        items += self._marks_of(sheet).draw(side, self._caption(sheet, side))
        correction = back_correction(options) if side == "back" and self._plan.two_sided else IDENTITY
        return Page(
            options.paper.width, options.paper.height, Group(tuple(items), correction), self._bookmark(sheet, side)
        )

    def _fronts(self, sheet: Sheet) -> Iterator[Item]:
        for cutout, slot in sheet.placements:
            yield Group((cutout.front,), slot.matrix, slot.clip)
            if cutout.part:
                yield Group((draw_joins(cutout, cutout.part, self._imprint),), slot.matrix)

    def _back_sides(self, sheet: Sheet) -> list[Item]:
        forme = sheet.forme
        if forme not in self._backs:
            self._backs[forme] = [
                (behind(slot, forme.reflection), transformed(slot.clip, turned_over(slot.dieline)))
                for slot in forme.slots
            ]
        pairs = zip(sheet.cutouts, self._backs[forme], strict=True)
        return [Group((cutout.back,), *place) for cutout, place in pairs if cutout.back]

    def _marks_of(self, sheet: Sheet) -> SheetMarks:
        key = sheet.forme, sheet.has_backs
        if key not in self._marks:
            self._marks[key] = SheetMarks(self._plan, sheet, self._imprint)
        return self._marks[key]

    def _caption(self, sheet: Sheet, side: Side) -> str:
        plan = self._plan
        number = self._say("sheet.number", number=str(sheet.number), total=str(len(plan.sheets)))
        if side == "both":
            return f"{number} · {self._say('sheet.folded')}"
        how = f"{'flip' if plan.two_sided else 'glue'}-{plan.options.flip}" if sheet.has_backs else "one-sided"
        return f"{number} · {self._say(f'sheet.{side}')} · {self._say(f'sheet.{how}')}"

    def _bookmark(self, sheet: Sheet, side: Side) -> str:
        names, number = sheet.components, str(sheet.number)
        few = names if len(names) <= 4 else [*names[:3], self._say("common.more", count=len(names) - 3)]
        if not self._plan.has_back_page(sheet):
            return self._say("sheet.bookmark", number=number, components=self._say.listed(few))
        shown = self._say(f"sheet.{side}")
        return self._say("sheet.bookmark-side", number=number, side=shown, components=self._say.listed(few))
