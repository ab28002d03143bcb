"""Puts pieces in the slots of stock that comes already cut."""

from collections.abc import Iterator, Sequence
from functools import cache

from cutsheet.core.diagnostics import Problem, error, format_list
from cutsheet.core.geometry import Path, Rect, ellipse, rectangle, transformed
from cutsheet.core.units import BLEED
from cutsheet.impose.blocks import placing
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.forme import Forme, Slot
from cutsheet.impose.imposition import Cutout, Filled
from cutsheet.impose.lattice import Spot
from cutsheet.impose.options import Marking, PrintOptions
from cutsheet.impose.printable_area import flat_area
from cutsheet.impose.stock_sheet import StockSheet, space_between

_SAME = 0.2  # sizes this close are one size, rounded differently
_UNPRINTABLE = 3.0  # few printers reach nearer than this to the paper's edge


def fill_slots(cutouts: Sequence[Cutout], stock: StockSheet, options: PrintOptions) -> list[Filled]:
    """Sheets of cutouts that all suit the stock. Those with backs come first."""
    area, unmarked, size = flat_area(options), Marking("none"), len(stock.slots)

    @cache
    def bleeds(own: float | None) -> list[tuple[float, Path]]:
        return _bleeds(stock, next(each for each in (own, options.bleed, BLEED) if each is not None))

    @cache
    def forme(dielines: tuple[Dieline, ...]) -> Forme:
        slots = tuple(_slot(each, stock.slots[at], bleeds(each.own_bleed)[at]) for at, each in enumerate(dielines))
        return Forme(slots, area.page, area.cuts, area.reflection, marking=unmarked, precut=stock.slots)

    queue = [cutout for cutout in cutouts for _ in range(cutout.piece.count)] * options.copies
    queue.sort(key=lambda cutout: cutout.back is None)
    loads = (tuple(queue[start : start + size]) for start in range(0, len(queue), size))
    return [(forme(tuple(cutout.dieline for cutout in load)), load) for load in loads]


def _bleeds(stock: StockSheet, most: float) -> list[tuple[float, Path]]:
    """For each slot, its least bleed and the edge of its art on the page. Art stops half way to the next slot."""
    found = []
    for slot in stock.slots:
        spaces = ((other, max(0.0, space_between(slot, other, stock.shape) / 2)) for other in stock.slots)
        near = [(other, half) for other, half in spaces if half < most and other is not slot]
        least = min((half for _, half in near), default=most)
        found.append((least, ellipse(slot.grown(least)) if stock.shape == "circle" else _boxed(slot, near, most)))
    return found


def _boxed(slot: Rect, near: Sequence[tuple[Rect, float]], most: float) -> Path:
    reach = dict.fromkeys(("left", "top", "right", "bottom"), most)
    for other, half in near:
        if abs(other.x - slot.x) - slot.width > abs(other.y - slot.y) - slot.height:
            side = "left" if other.x < slot.x else "right"
        else:
            side = "top" if other.y < slot.y else "bottom"
        reach[side] = min(reach[side], half)
    left, top, right, bottom = reach.values()
    return rectangle(Rect(slot.x - left, slot.y - top, left + slot.width + right, top + slot.height + bottom))


def _slot(dieline: Dieline, box: Rect, bleed: tuple[float, Path]) -> Slot:
    """The piece is centred, and turned if that fits better."""
    width, height = dieline.box[2:]
    upright = (width - height) * (box.width - box.height) >= 0
    spot = Spot(0, box.centered(width, height)) if upright else Spot(90, box.centered(height, width))
    matrix, (least, edge) = placing(dieline, spot), bleed
    return Slot(dieline, matrix, least, transformed(edge, matrix.inverse()), straight=False)


def precut_warnings(suited: Sequence[Cutout], others: Sequence[Cutout], stock: StockSheet) -> Iterator[Problem]:
    """Raises if no piece suits the stock."""
    if others and not suited:
        sizes = list(dict.fromkeys(cutout.dieline.outline.describe() for cutout in others))
        message = f"no piece fits these slots of {stock.describe()}: the pieces are {format_list(sizes[:5])}"
        raise error(message, stock.pos, "give a component the slots' `size` and `shape`, or use other stock")
    if others:
        names = format_list(dict.fromkeys(cutout.piece.component for cutout in others))
        message = f"these do not fit the slots of {stock.describe()}, and go on plain sheets to cut out: {names}"
        alone = "print the pieces for this stock alone"
        yield Problem(message, stock.pos, f"{alone}, with --only", severity="warning", on_page=alone)
    for cutout in {cutout.piece.component: cutout for cutout in suited[::-1]}.values():
        if stock.misfit(cutout.dieline) > _SAME:
            message = (
                f"{cutout.piece.component}: pieces of {cutout.dieline.outline.describe()} are centred, at their true"
                f" size, in slots of {stock.describe()}"
            )
            yield Problem(message, cutout.piece.pos, "give them the slots' size", severity="warning")
    printable = stock.paper.box.grown(-_UNPRINTABLE)
    if not all(map(printable.contains, stock.slots)):
        message = f"some slots lie within {_UNPRINTABLE:g}mm of the paper's edge, where few printers print"
        yield Problem(message, stock.pos, "try a sheet of plain paper first", severity="warning")
