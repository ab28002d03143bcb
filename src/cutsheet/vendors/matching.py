"""Which of a vendor's products a component is."""

from __future__ import annotations

from dataclasses import replace

from cutsheet.diagnostics import GameError, Problem, error, format_list, plural, quoted, suggest
from cutsheet.game.model import Game
from cutsheet.kinds.kind import Component, Contents
from cutsheet.outline import Outline
from cutsheet.piece import Piece
from cutsheet.vendors.catalog import FLAT_KINDS, Product, Vendor

_SLACK = 1.0  # millimetres by which a product may differ from a piece ...
_SLACK_SHARE = 0.02  # ... or this share of its length, if that is more
_OTHER_SHAPE = 8.0  # among the nearest products, another shape counts as this many slacks away


def choose_product(component: Component, piece: Piece | None, vendor: Vendor, game: Game) -> Product | None:
    """None if the vendor makes nothing of the kind, or the component opts out. Raises if nothing fits."""
    if (pin := component.settings.product.get(vendor.name)) is not None:
        return None if pin.strip().lower() == "none" else _pinned(pin.strip(), component, vendor, game)
    products = [product for product in vendor.products.values() if component.kind.name in product.kinds]
    if not products:
        return None
    if fault := _fault(component):
        raise error(f"{vendor.title} cannot make {quoted(component.name)}: {fault}", component.pos, _opt_out(vendor))
    contents = component.kind.contents(component, game.components)
    if (wanted := contents.largest if contents else component.kind.product_outline(component, piece)) is None:
        return products[0]
    fits = [p for p in products if _distance(wanted, p.outline) <= 1 and _has_room(p, contents)]
    if not fits:
        problem = _no_match(component, wanted, products, vendor, contents)
        raise GameError(replace(problem, piece=piece.name, row=piece.pos) if piece else problem)

    def rank(product: Product) -> tuple[bool, float, int]:
        loses_back = "back" in component.faces and not product.back
        return loses_back, round(_distance(wanted, product.outline), 1), product.kinds.index(component.kind.name)

    return min(fits, key=rank)


def lies_across(outline: Outline, product: Product) -> bool:
    """Whether one is landscape and the other portrait."""
    rects = outline.rectangular and product.outline.rectangular
    return rects and (outline.width - outline.height) * (product.outline.width - product.outline.height) < 0


def _pinned(pin: str, component: Component, vendor: Vendor, game: Game) -> Product:
    pos, kinds = component.settings.pos("product"), FLAT_KINDS if component.kind.flat else {component.kind.name}
    able = {name: product for name, product in vendor.products.items() if kinds.intersection(product.kinds)}
    if pin not in able:
        message = f"{vendor.title} has no product {quoted(pin)} for a {component.kind.name}"
        raise error(message, pos, suggest(pin, able, "products") if able else _opt_out(vendor))
    product = able[pin]
    if fault := _fault(component):
        raise error(f"{quoted(component.name)} cannot be a {pin}: {fault}", pos, _opt_out(vendor))
    contents = component.kind.contents(component, game.components)
    if contents and not _has_room(product, contents):
        message = f"a {pin} holds {product.most} cards, and {quoted(component.name)} has {contents.count}"
        raise error(message, pos, "pin a larger box, or remove the pin")
    return product


def _fault(component: Component) -> str:
    if component.kind.rolls and len(component.rows) != 6:
        return f"it has {len(component.rows)} sides, and only six-sided dice can be exported"
    return ""


def _has_room(product: Product, contents: Contents | None) -> bool:
    return not contents or product.most is None or contents.count <= product.most


def _distance(wanted: Outline, made: Outline) -> float:
    """The largest difference in size, in slacks, whichever way round the piece lies."""
    alike = wanted.name == made.name
    mine, theirs = ([*sorted(one.size if alike else (one.width, one.height)), one.hole] for one in (wanted, made))
    apart = max(abs(a - b) / max(_SLACK, a * _SLACK_SHARE) for a, b in zip(mine, theirs, strict=True))
    return apart if alike else 2 * apart + _OTHER_SHAPE


def _no_match(
    component: Component, wanted: Outline, products: list[Product], vendor: Vendor, contents: Contents | None
) -> Problem:
    nearest = sorted(products, key=lambda product: (_distance(wanted, product.outline), -(product.most or 0)))[:3]
    if contents:
        what = f"a box for {plural(contents.count, 'card')} of {wanted.describe()}"
        names = [f"{product.name} ({product.most or 'any'} of {product.outline.describe()})" for product in nearest]
    else:
        what = f"a {component.kind.name}, {wanted.describe()}"
        names = [f"{product.name} ({product.outline.describe()})" for product in nearest]
    remedy = (
        f"the nearest: {format_list(names)}. Change it to match, or lay it out at a product's size with "
        f"`product: {{{vendor.name}: {nearest[0].name}}}`, or {_opt_out(vendor)}"
    )
    message = f"{vendor.title} has no product for {quoted(component.name)}, {what}"
    return Problem(message, component.settings.pos("holds" if contents else "size"), remedy)


def _opt_out(vendor: Vendor) -> str:
    return f"leave it out with `product: {{{vendor.name}: none}}`"
