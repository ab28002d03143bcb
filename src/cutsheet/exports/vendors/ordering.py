"""One component as lines of a vendor's order, within the limits of its products."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, Report, plural, quoted
from cutsheet.core.geometry import Path, Rect, bounds, rotate, scale, segment_points, subpaths, translate
from cutsheet.core.outline import Outline, Rectangle
from cutsheet.core.output import Names
from cutsheet.core.piece import Piece
from cutsheet.exports.vendors.artwork import product_line
from cutsheet.exports.vendors.autofill import autofill_product
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.exports.vendors.fitting import size_change
from cutsheet.exports.vendors.matching import Unsuited, as_it_lies, blanks_for, choose_product, lies_across, pin_of
from cutsheet.exports.vendors.order import OrderLine
from cutsheet.exports.vendors.punchouts import smallest_blank
from cutsheet.game.kinds.kind import Component
from cutsheet.game.layout import GameLayout

_SAME_FOLD = 1.5  # millimetres


class Ordered(NamedTuple):
    lines: list[OrderLine]
    autofill: list[OrderLine]  # some of `lines` again, at that tool's size
    left_out: bool


def order_component(layout: GameLayout, component: Component, vendor: Vendor, folder: str) -> Ordered:
    """It raises Unsuited. Warnings go into the layout's report."""
    groups, names = _by_product(layout, component, vendor), Names()
    ordered = Ordered([], [], None in groups)
    for product, pieces in groups.items():
        if product is None:
            continue
        own_folder = folder + f"/{names.take(product.name)}" * (len(groups) > 1)
        _check_backs(component, pieces, product, vendor, layout.report)
        line = product_line(layout, component, pieces, product, own_folder)
        if line.entries:
            _check_size(line, product, vendor, layout.report)
            _check_folds(component, pieces, product, vendor, layout.report)
            _check_scale(component, pieces, product, vendor, layout.report)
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


def _check_size(line: OrderLine, product: Product, vendor: Vendor, report: Report) -> None:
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
        report.warn(message, component.pos, remedy)


def _check_scale(
    component: Component, pieces: Sequence[Piece], product: Product, vendor: Vendor, report: Report
) -> None:
    if not pin_of(component, vendor) or product.spec.punchout:
        return
    changes: list[tuple[Outline, Outline]]
    if component.kind.is_packaging:
        fronts = [face.outline for piece in pieces[:1] for face in piece.faces if face.name == "front"]
        panel, across = Rectangle(*product.panels[2:4]), Rectangle(*product.panels[3:1:-1])
        changes = [(own, across if product.spec.depth and lies_across(own, product) else panel) for own in fronts]
        changes *= "front" in component.faces
    else:
        some: Sequence[Piece | None] = pieces or [None]  # a rulebook has none
        owns = dict.fromkeys(component.kind.product_outline(component, piece) for piece in some)
        changes = [(own, as_it_lies(own, product)) for own in owns if own]
    for own, shape in changes:
        if change := size_change(own, shape):
            message = (
                f"{quoted(component.name)} was designed at {own.describe()}, and as {product.name} it is printed at "
                f"{change}: {shape.describe()}"
            )
            report.warn(message, component.settings.pos("product"), "see in proof.pdf that it suits that size")


def _check_backs(
    component: Component, pieces: Sequence[Piece], product: Product, vendor: Vendor, report: Report
) -> None:
    """A back is given up only for a product that was asked for by name."""
    has_back = any(piece.back for piece in pieces) or (component.kind.stands and "back" in component.faces)
    if has_back and not product.spec.back:
        why = f"{vendor.title}'s {product.name} is printed on one side"
        message = f"the back of {quoted(component.name)} is left out: {why}"
        problem = Problem(message, component.settings.pos("back"), "give it no `back`")
        if not pin_of(component, vendor):
            agree = f"order it without its back, with `product: {{{vendor.name}: {product.name}}}`"
            raise Unsuited(replace(problem, remedy=f"{problem.remedy}; or {agree}"), product)
        report.add(replace(problem, severity="warning"))
    for piece in pieces if component.kind.held_in_hand and product.spec.back else ():
        if not piece.back:
            message = "this card has no back, so its back will be white"
            report.add(Problem(message, component.pos, "give it a `back`", piece.name, piece.pos, "warning"))


def _check_folds(
    component: Component, pieces: Sequence[Piece], product: Product, vendor: Vendor, report: Report
) -> None:
    """Folds are never printed, and no vendor takes a file of them."""
    folded = {piece.outline: piece.folds for piece in pieces if piece.folds and component.kind.flat}
    if not all(_folds_there(outline, folds, product) for outline, folds in folded.items()):
        message = f"the folds of {quoted(component.name)} are not sent: {vendor.title}'s {product.name}"
        message += " is creased elsewhere" if product.spec.folds else " is not known to be creased there"
        report.warn(message, component.settings.pos("folds"), "score it yourself, or give it no `folds`")


def _folds_there(outline: Outline, folds: Path, product: Product) -> bool:
    made = product.outline
    creases = _boxes(product.spec.folds.on(made, product.spec.pos("folds")) if product.spec.folds else ())
    unit = scale(1 / outline.width, 1 / outline.height)
    if lies_across(outline, product):
        unit = unit.then(rotate(90)).then(translate(1, 0))
    wanted = (box.moved(unit.then(scale(made.width, made.height))) for box in _boxes(folds))
    return all(any(crease.contains(fold, _SAME_FOLD) for crease in creases) for fold in wanted)


def _boxes(lines: Path) -> Iterable[Rect]:
    return [bounds(point for segment in line for point in segment_points(segment)) for line in subpaths(lines)]
