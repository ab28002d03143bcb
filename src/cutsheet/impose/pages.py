"""A plan's sheets as pages to print."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from cutsheet.diagnostics import format_list
from cutsheet.geometry import IDENTITY, Matrix, Path, rotate, transformed, translate
from cutsheet.impose.imposition import Forme, Plan, Sheet, Side, behind, turned_over
from cutsheet.impose.joins import draw_joins
from cutsheet.impose.printable_area import page_box
from cutsheet.impose.sheet_marks import SheetMarks
from cutsheet.scene import Group, Item, Page
from cutsheet.text.family import Family


class PrintFile(NamedTuple):
    suffix: str  # follows `<game>-<paper>` in the file's name
    pages: list[Page]
    duplex: Literal["long", "short", "simplex"]


def print_files(plan: Plan, title: str, font: Family | None = None) -> list[PrintFile]:
    """The PDFs of a plan: one, or in the manual layout one of fronts and one of backs."""
    painter = _Painter(plan, title, font)
    automatic = plan.two_sided and plan.options.layout == "duplex"
    return [
        PrintFile(suffix, [painter.page(*page) for page in pages], plan.options.flip if automatic else "simplex")
        for suffix, pages in plan.files.items()
    ]


class _Painter:
    def __init__(self, plan: Plan, title: str, font: Family | None) -> None:
        self._plan, self._title, self._font = plan, title, font
        self._marks: dict[tuple[Forme, bool], SheetMarks] = {}
        self._backs: dict[Forme, list[tuple[Matrix, Path]]] = {}

    def page(self, sheet: Sheet, side: Side) -> Page:
        options = self._plan.options
        page, correction = page_box(options.paper), IDENTITY
        items = [*self._fronts(sheet)] if side != "back" else []
        items += self._back_sides(sheet) if side != "front" else []
        items += self._marks_of(sheet).draw(side, self._caption(sheet, side))
        if side == "back" and self._plan.two_sided:
            correction = rotate(options.rotation, page.center).then(translate(*options.offset))
        return Page(page.width, page.height, Group(tuple(items), correction), self._bookmark(sheet, side))

    def _fronts(self, sheet: Sheet) -> Iterator[Item]:
        for cutout, slot in zip(sheet.cutouts, sheet.forme.slots, strict=True):
            yield Group((cutout.front,), slot.matrix, slot.clip)
            if cutout.part:
                yield Group((draw_joins(cutout, cutout.part, self._font),), slot.matrix)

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
        key = sheet.forme, self._plan.has_back_page(sheet)
        if key not in self._marks:
            heading = f"{self._title} · {sheet.stock}"
            self._marks[key] = SheetMarks(sheet.forme, self._plan.options, heading, key[1], self._font)
        return self._marks[key]

    def _caption(self, sheet: Sheet, side: Side) -> str:
        options, number = self._plan.options, f"Sheet {sheet.number} of {len(self._plan.sheets)}"
        if side == "both":
            return f"{number} · front and back · fold on dashes"
        if not self._plan.has_back_page(sheet):
            return f"{number} · front · one-sided"
        return f"{number} · {side} · {'flip on' if self._plan.two_sided else 'glue, turn on'} {options.flip} edge"

    def _bookmark(self, sheet: Sheet, side: Side) -> str:
        names = sheet.components
        listed = format_list(names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"])
        return f"Sheet {sheet.number}{f', {side}' if self._plan.has_back_page(sheet) else ''}: {listed}"
