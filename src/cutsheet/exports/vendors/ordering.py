"""One component as lines of a vendor's order, within the limits of its products."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, plural, quoted
from cutsheet.core.geometry import Path, Rect, bounds, rotate, scale, segment_points, subpaths, translate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.output import Names
from cutsheet.core.piece import Piece
from cutsheet.exports.vendors.artwork import product_line
from cutsheet.exports.vendors.autofill import autofill_product
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.exports.vendors.fitting import size_change
from cutsheet.exports.vendors.matching import Unsuited, as_it_lies, blanks_for, choose_product, lies_across, pin_of
from cutsheet.exports.vendors.order import OrderLine, OrderWarning
from cutsheet.exports.vendors.punchouts import smallest_blank
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout

_SAME_FOLD = 1.5  # millimetres


class OrderedComponent(NamedTuple):
    lines: list[OrderLine]
    autofill: list[OrderLine]  # some of `lines` again, at that tool's size
    left_out: bool


def order_component(layout: GameLayout, component: Component, vendor: Vendor, folder: str) -> OrderedComponent:
    """It raises Unsuited. Warnings go into the layout's report."""
    groups, names = _by_product(layout, component, vendor), Names()
    ordered = OrderedComponent([], [], None in groups)
    for product, pieces in groups.items():
        if product is None:
            continue
        own_folder = f"{folder}/{names.take(product.name)}" if len(groups) > 1 else folder
        layout.report.add(*_check_backs(component, pieces, product, vendor))
        line = product_line(layout, component, pieces, product, own_folder)
        if line.entries:
            layout.report.add(*_check_count(line, product, vendor))
            layout.report.add(*_check_folds(component, pieces, product, vendor))
            if pin_of(component, vendor) and not product.spec.punchout:
                layout.report.add(*_check_scale(component, pieces, product))
            ordered.lines.append(line)
            if tools := autofill_product(line, vendor):
                ordered.autofill.append(product_line(layout, component, pieces, tools, own_folder))
    return ordered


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
    blanks = [] if pin_of(component, vendor) else blanks_for(component, vendor)
    if blanks and blanks[0] in groups:
        custom = groups.pop(blanks[0])
        groups[smallest_blank(custom, blanks)] = custom
    return groups


def _check_count(line: OrderLine, product: Product, vendor: Vendor) -> Iterator[Problem]:
    component, name = line.component, quoted(line.component.name)
    pages = sum(len(entry.sides) for entry in line.entries)
    have, unit = (pages, "page") if component.kind.is_document else (line.copies, component.kind.name)
    if (most := product.spec.most) and not component.kind.is_packaging and have > most:
        message = f"{name} has {plural(have, unit)}, and {vendor.title}'s {product.name} takes {most}"
        remedy = f"shorten it to {most} pages" if unit == "page" else f"split it into components of at most {most}"
        raise Unsuited(Problem(message, component.pos, remedy), product)
    if (thin := product.spec.template_pages) and have > thin:
        message = f"{name} has {have} pages, and {vendor.title} has another template for booklets of over {thin}"
        remedy = f"a thick booklet loses more at its edges: compare proof.pdf with that template, or keep to {thin}"
        yield OrderWarning.of(message, component.pos, remedy)


def _designed_and_printed(
    component: Component, pieces: Sequence[Piece], product: Product
) -> Iterator[tuple[Outline, Outline]]:
    """Each outline that it was designed at, with that of the product. Of a box, those of its front."""
    if not (component.kind.is_packaging and product.panels):
        some: Sequence[Piece | None] = pieces or [None]  # a rulebook has none
        owns = dict.fromkeys(component.kind.product_outline(component, piece) for piece in some)
        yield from ((own, as_it_lies(own, product)) for own in owns if own)
    elif "front" in component.faces:
        width, height = product.panels.width, product.panels.height
        for own in (face.outline for face in pieces[0].faces if face.name == "front"):
            is_turned = product.spec.depth and lies_across(own, product)
            yield own, Rectangle(height, width) if is_turned else Rectangle(width, height)


def _check_scale(component: Component, pieces: Sequence[Piece], product: Product) -> Iterator[Problem]:
    for own, shape in _designed_and_printed(component, pieces, product):
        if change := size_change(own, shape):
            message = (
                f"{quoted(component.name)} was designed at {own.describe()}, and as {product.name} it is printed at "
                f"{change}: {shape.describe()}"
            )
            yield OrderWarning.of(
                message, component.settings.pos("product"), "see in proof.pdf that it suits that size"
            )


def _check_backs(component: Component, pieces: Sequence[Piece], product: Product, vendor: Vendor) -> Iterator[Problem]:
    """A back is given up only for a product that was asked for by name."""
    has_back = any(piece.back for piece in pieces) or (component.kind.stands and "back" in component.faces)
    if has_back and not product.spec.back:
        why = f"{vendor.title}'s {product.name} is printed on one side"
        message = f"the back of {quoted(component.name)} is left out: {why}"
        pos, remedy = component.settings.pos("back"), "give it no `back`"
        if not pin_of(component, vendor):
            agree = f"order it without its back, with `product: {{{vendor.name}: {product.name}}}`"
            raise Unsuited(Problem(message, pos, f"{remedy}; or {agree}"), product)
        yield OrderWarning.of(message, pos, remedy)
    if component.kind.held_in_hand and product.spec.back:
        white = OrderWarning.of("this card has no back, so its back will be white", component.pos, "give it a `back`")
        yield from (replace(white, piece=piece.name, row=piece.pos) for piece in pieces if not piece.back)


def _check_folds(component: Component, pieces: Sequence[Piece], product: Product, vendor: Vendor) -> Iterator[Problem]:
    """Folds are never printed, and no vendor takes a file of them."""
    folded = {piece.outline: piece.folds for piece in pieces if piece.folds and component.kind.flat}
    if not all(_folds_there(outline, folds, product) for outline, folds in folded.items()):
        message = f"the folds of {quoted(component.name)} are not sent: {vendor.title}'s {product.name}"
        message += " is creased elsewhere" if product.spec.folds else " is not known to be creased there"
        yield OrderWarning.of(message, component.settings.pos("folds"), "score it yourself, or give it no `folds`")


def _folds_there(outline: Outline, folds: Path, product: Product) -> bool:
    made = product.outline
    creases = _boxes(product.spec.folds.on(made, product.spec.pos("folds")) if product.spec.folds else ())
    unit = scale(1 / outline.width, 1 / outline.height)
    if lies_across(outline, product):
        unit = unit.then(rotate(90)).then(translate(1, 0))
    wanted = (box.moved(unit.then(scale(made.width, made.height))) for box in _boxes(folds))
    return all(any(crease.contains(fold, _SAME_FOLD) for crease in creases) for fold in wanted)


def _boxes(lines: Path) -> list[Rect]:
    return [bounds(point for segment in line for point in segment_points(segment)) for line in subpaths(lines)]
