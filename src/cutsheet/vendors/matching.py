"""Which of a vendor's products a component is."""

from __future__ import annotations

from dataclasses import replace

from cutsheet.definition.model import Component, Game
from cutsheet.diagnostics import GameError, Problem, error, format_list, plural, quoted, suggest
from cutsheet.layout.box import cards_held
from cutsheet.outline import Outline, Rectangle
from cutsheet.piece import Piece
from cutsheet.vendors.catalog import FLAT_KINDS, Product, Vendor

_SLACK = 1.0  # millimetres by which a product may differ from a piece ...
_SLACK_SHARE = 0.02  # ... or this share of its length, if that is more
_OTHER_SHAPE = 8.0  # among the nearest products, another shape counts as this many slacks away


def choose_product(component: Component, piece: Piece | None, vendor: Vendor, game: Game) -> Product | None:
    """None if the vendor makes nothing of the kind, or the component opts out. Raises if nothing fits."""
    if (pin := component.settings["product"].get(vendor.name)) is not None:
        return None if pin.strip().lower() == "none" else _pinned(pin.strip(), component, vendor, game)
    products = [product for product in vendor.products.values() if component.kind in product.kinds]
    if not products:
        return None
    if fault := _fault(component):
        raise error(f"{vendor.title} cannot make {quoted(component.name)}: {fault}", component.pos, _opt_out(vendor))
    if (wanted := _wanted(component, piece, game)) is None:
        return products[0]
    fits = [p for p in products if _distance(wanted, p.outline) <= 1 and _has_room(p, component, game)]
    if not fits:
        problem = _no_match(component, wanted, products, vendor, game)
        raise GameError(replace(problem, piece=piece.name, row=piece.pos) if piece else problem)

    def rank(product: Product) -> tuple[bool, float, int]:
        loses_back = "back" in component.faces and not product.back
        return loses_back, round(_distance(wanted, product.outline), 1), product.kinds.index(component.kind)

    return min(fits, key=rank)


def lies_across(outline: Outline, product: Product) -> bool:
    """Whether one is landscape and the other portrait."""
    rects = outline.rectangular and product.outline.rectangular
    return rects and (outline.width - outline.height) * (product.outline.width - product.outline.height) < 0


def _pinned(pin: str, component: Component, vendor: Vendor, game: Game) -> Product:
    pos, kinds = component.settings.pos("product"), FLAT_KINDS if component.kind in FLAT_KINDS else {component.kind}
    able = {name: product for name, product in vendor.products.items() if kinds.intersection(product.kinds)}
    if pin not in able:
        message = f"{vendor.title} has no product {quoted(pin)} for a {component.kind}"
        raise error(message, pos, suggest(pin, able, "products") if able else _opt_out(vendor))
    product = able[pin]
    if fault := _fault(component):
        raise error(f"{quoted(component.name)} cannot be a {pin}: {fault}", pos, _opt_out(vendor))
    if not _has_room(product, component, game):
        message = (
            f"a {pin} holds {product.most} cards, and {quoted(component.name)} has {cards_held(game, component)[0]}"
        )
        raise error(message, pos, "pin a larger box, or remove the pin")
    return product


def _fault(component: Component) -> str:
    if component.kind == "die" and len(component.rows) != 6:
        return f"it has {len(component.rows)} sides, and only six-sided dice can be exported"
    return ""


def _has_room(product: Product, component: Component, game: Game) -> bool:
    return component.kind != "box" or product.most is None or cards_held(game, component)[0] <= product.most


def _wanted(component: Component, piece: Piece | None, game: Game) -> Outline | None:
    """The outline to look for. A die is scaled, and a rulebook without a size reflows, so they fit anything."""
    if component.kind == "box":
        return Rectangle(*cards_held(game, component)[1:])
    if component.kind == "rulebook":
        return Rectangle(*component.settings["size"]) if component.settings["size"] else None
    return piece.outline if piece and component.kind != "die" else None


def _distance(wanted: Outline, made: Outline) -> float:
    """The largest difference in size, in slacks, whichever way round the piece lies."""
    alike = wanted.name == made.name
    mine, theirs = ([*sorted(one.size if alike else (one.width, one.height)), one.hole] for one in (wanted, made))
    apart = max(abs(a - b) / max(_SLACK, a * _SLACK_SHARE) for a, b in zip(mine, theirs, strict=True))
    return apart if alike else 2 * apart + _OTHER_SHAPE


def _no_match(component: Component, wanted: Outline, products: list[Product], vendor: Vendor, game: Game) -> Problem:
    nearest = sorted(products, key=lambda product: (_distance(wanted, product.outline), -(product.most or 0)))[:3]
    if component.kind == "box":
        what = f"a box for {plural(cards_held(game, component)[0], 'card')} of {wanted.describe()}"
        names = [f"{product.name} ({product.most or 'any'} of {product.outline.describe()})" for product in nearest]
    else:
        what = f"a {component.kind}, {wanted.describe()}"
        names = [f"{product.name} ({product.outline.describe()})" for product in nearest]
    remedy = (
        f"the nearest: {format_list(names)}. Change it to match, or lay it out at a product's size with "
        f"`product: {{{vendor.name}: {nearest[0].name}}}`, or {_opt_out(vendor)}"
    )
    message = f"{vendor.title} has no product for {quoted(component.name)}, {what}"
    return Problem(message, component.settings.pos("holds" if component.kind == "box" else "size"), remedy)


def _opt_out(vendor: Vendor) -> str:
    return f"leave it out with `product: {{{vendor.name}: none}}`"
