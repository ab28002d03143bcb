"""From a target's name to its checked order: which components go, as what, and which are left out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cutsheet.diagnostics import Pos, format_list, quoted, suggest
from cutsheet.game.layout import GameLayout
from cutsheet.game.model import Game
from cutsheet.kinds.kind import Component
from cutsheet.outline import Outline
from cutsheet.output import Names
from cutsheet.piece import BLEED, Piece
from cutsheet.render.appearance import appearance
from cutsheet.render.pdfart import PRINT_DPI
from cutsheet.render.png import pixel_size
from cutsheet.vendors.artwork import component_folders, plain_line, product_line
from cutsheet.vendors.autofill import autofill_product
from cutsheet.vendors.catalog import FORMATS, Product, Vendor, load_vendor, vendor_names
from cutsheet.vendors.matching import blanks_for, choose_product
from cutsheet.vendors.order import Entry, Line
from cutsheet.vendors.preflight import check_art, check_order
from cutsheet.vendors.punchouts import smallest_blank
from cutsheet.vendors.ttsimages import is_token

MAX_IMAGE_PIXELS = 250_000_000  # a gigabyte while it is drawn


@dataclass
class Order:
    title: str  # of the target
    vendor: Vendor | None = None
    lines: list[Line] = field(default_factory=list)
    autofill: list[Line] = field(default_factory=list)  # some of `lines` again, at that tool's size
    left_out: dict[str, str] = field(default_factory=dict)  # components, with the reason


def target_names(game: Game) -> list[str]:
    return [*vendor_names(game), "tts", *FORMATS]


def find_vendor(game: Game, target: str) -> Vendor | None:
    """None for a target that is no vendor."""
    return load_vendor(target, game) if target in vendor_names(game) else None


def make_order(
    layout: GameLayout, components: Sequence[Component], target: str, dpi: float = PRINT_DPI, bleed: float = BLEED
) -> Order:
    """The preflight. Findings go into the layout's report. `dpi` and `bleed` are those of the plain formats."""
    report, vendor = layout.report, find_vendor(layout.game, target)
    _check_pins(layout, components)
    if vendor:
        order = _vendor_order(layout, components, vendor)
        check_order(order.lines, vendor, report)
        dpi = vendor.settings.dpi
    elif target == "tts":
        order = _tts_order(layout, components)
    else:
        folders, grid = component_folders(layout.game), dpi if target == "png" else None
        lines = [plain_line(layout, component, folders[component.name], bleed, grid) for component in components]
        order = Order(target.upper(), lines=[line for line in lines if line.entries])
    if target == "png" or vendor:
        _check_image_sizes(order.lines, dpi, layout)
    if target != "tts":
        check_art([*order.lines, *order.autofill], dpi if vendor else min(dpi, PRINT_DPI), report)
    if not order.lines and not report.failed:
        reasons = format_list(dict.fromkeys(order.left_out.values())) or "no component has any copies"
        report.error(f"nothing here can go to {order.title}: {reasons}", Pos(layout.game.path), "choose another target")
    return order


def _vendor_order(layout: GameLayout, components: Sequence[Component], vendor: Vendor) -> Order:
    order, folders = Order(vendor.title, vendor), component_folders(layout.game)
    for component in components:
        with layout.report.catching(component.pos):
            groups = _by_product(layout, component, vendor)
            if None in groups:
                pinned = vendor.name in component.settings.product
                why = "its `product` is none" if pinned else _makes(vendor)
                order.left_out[component.name] = why
            names = Names()
            for product, pieces in groups.items():
                if product is None:
                    continue
                folder = folders[component.name] + f"/{names.take(product.name)}" * (len(groups) > 1)
                line = _line(layout, component, pieces, product, folder)
                order.lines += [line] if line.entries else []
                if tools := autofill_product(line, vendor):
                    order.autofill.append(_line(layout, component, pieces, tools, folder))
    return order


def _line(layout: GameLayout, component: Component, pieces: list[Piece], product: Product, folder: str) -> Line:
    """A problem that arises only at the product's size says so, since a plain `check` does not find it."""
    with layout.noting(f", when laid out as {product.name}"):
        return product_line(layout, component, pieces, product, folder)


def _makes(vendor: Vendor) -> str:
    kinds = dict.fromkeys(kind for product in vendor.products.values() for kind in product.kinds)
    return f"Cutsheet has only {format_list(kinds)} products for {vendor.title}"


def _by_product(layout: GameLayout, component: Component, vendor: Vendor) -> dict[Product | None, list[Piece]]:
    """A component's rows may differ in size, and so be several products."""
    if component.kind.is_document:
        return {choose_product(component, None, vendor, layout.game): []}
    products: dict[Outline, Product | None] = {}
    groups: dict[Product | None, list[Piece]] = {}
    for piece in layout.pieces(component):
        if piece.outline not in products:
            products[piece.outline] = choose_product(component, piece, vendor, layout.game)
        groups.setdefault(products[piece.outline], []).append(piece)
    blanks = [] if vendor.name in component.settings.product else blanks_for(component, vendor)
    if blanks and blanks[0] in groups:
        custom = groups.pop(blanks[0])
        groups[smallest_blank(custom, blanks)] = custom
    return groups


def _tts_order(layout: GameLayout, components: Sequence[Component]) -> Order:
    order, folders = Order("Tabletop Simulator"), component_folders(layout.game)
    for component in components:
        if component.kind.is_packaging:
            order.left_out[component.name] = "a box has no use on a virtual table"
            continue
        order.lines += _by_size(plain_line(layout, component, folders[component.name], bleed=0))
        tokens = (piece for piece in layout.pieces(component) if is_token(piece.outline))
        lost = any(piece.back and appearance(piece.back) != appearance(piece.front) for piece in tokens)
        if lost and not component.kind.held_in_hand:
            message = f"the back of {quoted(component.name)} is left out: a token of this shape has one image there"
            layout.report.warn(
                message, component.settings.pos("back"), "make it a rect, a circle or a hex if the back matters"
            )
    return order


def _by_size(line: Line) -> list[Line]:
    """A deck sheet holds cards of one size."""
    groups: dict[Outline | None, list[Entry]] = {}
    for entry in line.entries:
        groups.setdefault(entry.outline if line.component.kind.held_in_hand else None, []).append(entry)
    return [
        replace(line, entries=tuple(entries), folder=line.folder + f"/size-{number}" * (len(groups) > 1))
        for number, entries in enumerate(groups.values(), 1)
    ]


def _check_pins(layout: GameLayout, components: Sequence[Component]) -> None:
    known = vendor_names(layout.game)
    for component in components:
        for name in component.settings.product:
            if name not in known:
                pos = component.settings.pos("product")
                layout.report.error(f"unknown vendor {quoted(name)}", pos, suggest(name, known, "vendors"))


def _check_image_sizes(lines: Sequence[Line], dpi: float, layout: GameLayout) -> None:
    for line in lines:
        sizes = {pixel_size(side.page.width, side.page.height, dpi) for entry in line.entries for side in entry.sides}
        for width, height in sorted(sizes):
            if width * height > MAX_IMAGE_PIXELS:
                message = f"{quoted(line.component.name)} would be {width:,} x {height:,} pixels, too many to draw"
                layout.report.error(message, line.component.pos, "lower the dpi, or export it as pdf or svg")
