"""Which of a vendor's products a component is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from cutsheet.diagnostics import GameError, Problem, error, format_list, plural, quoted, suggest
from cutsheet.game.model import Game
from cutsheet.kinds.kind import Component, Contents, Inside
from cutsheet.outline import Outline
from cutsheet.piece import Piece
from cutsheet.units import format_mm
from cutsheet.vendors.catalog import FLAT_KINDS, Product, Vendor

# Vendors stock many sizes of these, for much less than a punchout costs. So a size that matches none is pointed out.
_STOCK_SHAPES = ("rect", "hex", "circle", "ring")
_SLACK = 1.0  # millimetres by which a product may differ from a piece ...
_SLACK_SHARE = 0.02  # ... or this share of its length, if that is more
_OTHER_SHAPE = 8.0  # among the nearest products, another shape counts as this many slacks away


def choose_product(component: Component, piece: Piece | None, vendor: Vendor, game: Game) -> Product | None:
    """None if the vendor makes nothing of the kind, or the component opts out. Raises if nothing fits.

    An uncommon shape that matches nothing goes on a punchout, if the vendor has any.
    `smallest_blank` says which.
    """
    if (pin := component.settings.product.get(vendor.name)) is not None:
        return None if pin.strip().lower() == "none" else _pinned(pin.strip(), component, vendor, game)
    products = [product for product in vendor.products.values() if component.kind.name in product.kinds]
    if not products:
        return None
    if not (able := [product for product in products if not _fault(component, product)]):
        message = f"{vendor.title} cannot make {quoted(component.name)}: {_fault(component, *products)}"
        raise error(message, component.pos, _opt_out(vendor))
    if component.kind.has_separate_lid and (inside := component.kind.inside(component, game.components)):
        return _smallest_box(component, inside, able, vendor)
    contents = component.kind.contents(component, game.components)
    if (wanted := contents.largest if contents else component.kind.product_outline(component, piece)) is None:
        return able[0]
    stock, blanks = [product for product in able if not product.spec.punchout], blanks_for(component, vendor)
    if fits := [p for p in stock if _distance(wanted, p.outline) <= 1 and _has_room(p, contents)]:
        return min(fits, key=lambda product: _rank(product, component, wanted))
    if blanks and (component.kind.stands or wanted.name not in _STOCK_SHAPES or not stock):
        return blanks[0]
    problem = _no_match(component, wanted, stock, blanks, vendor, contents)
    raise GameError(replace(problem, piece=piece.name, row=piece.pos) if piece else problem)


def blanks_for(component: Component, vendor: Vendor) -> list[Product]:
    return [p for p in vendor.products.values() if p.spec.punchout and component.kind.name in p.kinds]


def lies_across(outline: Outline, product: Product) -> bool:
    """Whether they are one shape, but one is landscape and the other portrait."""
    made = product.outline
    return _same_shape(outline, made) and (outline.width - outline.height) * (made.width - made.height) < 0


def _rank(product: Product, component: Component, wanted: Outline) -> tuple[bool, float, int]:
    loses_back = "back" in component.faces and not product.spec.back
    return loses_back, round(_distance(wanted, product.outline), 1), product.kinds.index(component.kind.name)


def _smallest_box(component: Component, inside: Inside, boxes: Sequence[Product], vendor: Vendor) -> Product:
    insides = {box: (*sorted(box.outline.size), box.spec.depth) for box in boxes}
    wanted = (*sorted((inside.width, inside.height)), inside.depth)
    if fits := [box for box in boxes if all(a <= b + _SLACK for a, b in zip(wanted, insides[box], strict=True))]:
        return min(fits, key=lambda box: math.prod(insides[box]))
    largest = max(boxes, key=lambda box: math.prod(insides[box]))
    asked, made = (" x ".join(map(format_mm, size)) for size in (wanted, insides[largest]))
    message = f"{vendor.title} has no box for {quoted(component.name)}, which is {asked} inside"
    remedy = f"its largest is {largest.name} ({made}). Make the box smaller, or {_opt_out(vendor)}"
    raise error(message, component.settings.pos("size"), remedy)


def _pinned(pin: str, component: Component, vendor: Vendor, game: Game) -> Product:
    pos, kinds = component.settings.pos("product"), FLAT_KINDS if component.kind.flat else {component.kind.name}
    able = {name: product for name, product in vendor.products.items() if kinds.intersection(product.kinds)}
    if pin not in able:
        message = f"{vendor.title} has no product {quoted(pin)} for a {component.kind.name}"
        raise error(message, pos, suggest(pin, able, "products") if able else _opt_out(vendor))
    product = able[pin]
    if fault := _fault(component, product):
        raise error(f"{quoted(component.name)} cannot be a {pin}: {fault}", pos, _opt_out(vendor))
    contents = component.kind.contents(component, game.components)
    if contents and not _has_room(product, contents):
        message = f"a {pin} holds {product.spec.most} cards, and {quoted(component.name)} has {contents.count}"
        raise error(message, pos, "pin a larger box, or remove the pin")
    return product


def _fault(component: Component, *products: Product) -> str:
    """Why none of these products can be the component, whatever its size. Empty if one can."""
    if component.kind.rolls and len(component.rows) not in (sides := sorted({p.spec.sides for p in products})):
        return f"it has {len(component.rows)} sides, not {format_list(map(str, sides), 'or')}"
    if component.kind.has_separate_lid not in {bool(product.spec.depth) for product in products}:
        return "it has a separate lid" if component.kind.has_separate_lid else "it is a tuck box"
    return ""


def _same_shape(wanted: Outline, made: Outline) -> bool:
    """A pointy hex is a hex that is turned."""
    return wanted.name == made.name or wanted.regular_sides == made.regular_sides == 6


def _has_room(product: Product, contents: Contents | None) -> bool:
    return not contents or product.spec.most is None or contents.count <= product.spec.most


def _distance(wanted: Outline, made: Outline) -> float:
    """The largest difference in size, in slacks, whichever way round the piece lies."""
    alike = _same_shape(wanted, made)
    mine, theirs = ([*sorted(one.size if alike else (one.width, one.height)), one.hole] for one in (wanted, made))
    apart = max(abs(a - b) / max(_SLACK, a * _SLACK_SHARE) for a, b in zip(mine, theirs, strict=True))
    return apart if alike else 2 * apart + _OTHER_SHAPE


def _no_match(
    component: Component,
    wanted: Outline,
    products: list[Product],
    blanks: list[Product],
    vendor: Vendor,
    contents: Contents | None,
) -> Problem:
    nearest = sorted(products, key=lambda product: (_distance(wanted, product.outline), -(product.spec.most or 0)))[:3]
    if contents:
        what = f"a box for {plural(contents.count, 'card')} of {wanted.describe()}"
        names = [
            f"{product.name} ({product.spec.most or 'any'} of {product.outline.describe()})" for product in nearest
        ]
    else:
        what = f"a {component.kind.name}, {wanted.describe()}"
        names = [f"{product.name} ({product.outline.describe()})" for product in nearest]
    custom = f"or have it cut as it is with `product: {{{vendor.name}: {blanks[-1].name}}}`, " if blanks else ""
    remedy = (
        f"the nearest: {format_list(names)}. Change it to match, or lay it out at a product's size with "
        f"`product: {{{vendor.name}: {nearest[0].name}}}`, {custom}or {_opt_out(vendor)}"
    )
    message = f"{vendor.title} has no product for {quoted(component.name)}, {what}"
    return Problem(message, component.settings.pos("holds" if contents else "size"), remedy)


def _opt_out(vendor: Vendor) -> str:
    return f"leave it out with `product: {{{vendor.name}: none}}`"
