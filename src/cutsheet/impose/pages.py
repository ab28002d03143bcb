"""A plan's sheets as pages to print."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cutsheet.font import Family
from cutsheet.geometry import transformed
from cutsheet.impose.sheet import Plan, Sheet, Side, behind, turned_over
from cutsheet.scene import Group, Page


class PrintFile(NamedTuple):
    suffix: str  # follows `<game>-<paper>` in the file's name
    pages: list[Page]
    duplex: Literal["long", "short", "simplex"]


def print_files(plan: Plan, title: str, font: Family | None = None) -> list[PrintFile]:
    def page(sheet: Sheet, side: Side) -> Page:
        items = []
        for cutout, slot, forme in sheet.placements:
            if side == "front":
                items.append(Group((cutout.front,), slot.matrix, slot.clip))
            elif cutout.back:
                clip = transformed(slot.clip, turned_over(slot.blank))
                items.append(Group((cutout.back,), behind(slot, forme.reflection), clip))
        return Page(plan.options.paper.width, plan.options.paper.height, Group(tuple(items)))

    duplex = plan.options.flip if plan.two_sided and plan.options.layout == "duplex" else "simplex"
    return [PrintFile(suffix, [page(*p) for p in pages], duplex) for suffix, pages in plan.files.items()]
