"""Which of a vendor's products a component is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cutsheet.core.diagnostics import GameError, Problem, format_list, plural, quoted
from cutsheet.core.outline import SHAPES, Outline
from cutsheet.core.piece import Piece
from cutsheet.core.units import format_size
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.game.kinds.holding.held import describe, held_things
from cutsheet.game.kinds.holding.room import misfit
from cutsheet.game.kinds.kind import VENDOR, Component, Contents, Inside
from cutsheet.game.model import Game

# Vendors stock many sizes of these, for much less than a punchout costs. So a size that matches none is pointed out.
_STOCK_SHAPES = ("rect", "hex", "circle", "ring")
_SLACK = 1.0  # millimetres by which a product may differ from a piece ...
_SLACK_SHARE = 0.02  # ... or this share of its length, if that is more


class Unsuited(GameError):
    """A component cannot be ordered as it is. `advice.py` finds out what would work, and adds that to the remedy.

    `product` is the one whose size it could be designed at instead, if there is one.
    """

    def __init__(self, problem: Problem, product: Product | None = None) -> None:
        super().__init__(problem)
        self.product = product


def choose_product(component: Component, piece: Piece | None, vendor: Vendor, game: Game) -> Product | None:
    """None if the vendor makes nothing of the kind, or the component opts out. Raises Unsuited if nothing fits.

    An uncommon shape that matches nothing goes on a punchout, if the vendor has any. `smallest_blank` says which.
    """
    if (pin := vendor.pin_of(component)) is not None:
        return None if pin == "none" else _pinned(pin, component, vendor, game)
    products = [product for product in vendor.products.values() if component.kind.name in product.kinds]
    if not products:
        return None
    if not (able := [product for product in products if not why_unable(component, product)]):
        message = f"{vendor.title} cannot make {quoted(component.name)}: {why_unable(component, *products)}"
        raise Unsuited(Problem(message, component.pos))
    if component.kind.is_packaging and not component.kind.contents(component, _as_ordered(game, vendor), VENDOR):
        return _smallest_that_holds(component, able, vendor, game)
    if component.kind.has_separate_lid and (
        inside := component.kind.inside(component, _as_ordered(game, vendor), VENDOR)
    ):
        return _smallest_box(component, inside, able, vendor)
    return _of_size(component, piece, able, vendor, game)


def _of_size(component: Component, piece: Piece | None, able: Sequence[Product], vendor: Vendor, game: Game) -> Product:
    """A tuck box goes by the size of the cards in it."""
    kind, settings = component.kind, component.settings
    contents = kind.contents(component, _as_ordered(game, vendor), VENDOR) if kind.is_packaging else None
    if contents and "holds" in settings and settings.given.get("sleeves"):
        message = f"{vendor.title}'s tuck boxes are for cards without sleeves, and {quoted(component.name)} has them"
        raise Unsuited(Problem(message, settings.pos("sleeves")))
    wanted = contents.largest if contents else kind.product_outline(component, piece)
    if not wanted:
        return able[0]
    stock, blanks = [product for product in able if not product.spec.punchout], vendor.blanks_for(component)
    near = [product for product in stock if distance(wanted, product.outline) <= 1]
    if fits := [product for product in near if _has_room(product, contents)]:
        return min(fits, key=lambda product: _rank(product, component, wanted))
    if blanks and (kind.stands or wanted.name not in _STOCK_SHAPES or not stock):
        return blanks[0]
    sought = _sought(component, wanted, contents, near)
    message = f"{vendor.title} has no product for {quoted(component.name)}, {sought}"
    problem = Problem(message, settings.pos("holds" if "holds" in settings.given else "size"))
    raise Unsuited(replace(problem, piece=piece.name, row=piece.pos) if piece else problem)


def _sought(component: Component, wanted: Outline, contents: Contents | None, too_small: Sequence[Product]) -> str:
    if not contents:
        return f"a {component.kind.name}, {wanted.describe()}"
    box = f"a box for {plural(contents.count, 'card')} of {wanted.describe()}"
    largest = max(too_small, key=lambda product: product.spec.most or 0, default=None)
    return f"{box}: its largest for such cards, {largest.name}, holds {largest.spec.most}" if largest else box


def lies_across(outline: Outline, product: Product) -> bool:
    """Whether they are one shape, but one is landscape and the other portrait."""
    made = product.outline
    return same_shape(outline, made) and (outline.width - outline.height) * (made.width - made.height) < 0


def box_lies_across(inside: Inside | None, product: Product) -> bool:
    """Whether a two-piece box is landscape and its product's lid portrait, or the other way."""
    lid = product.panels
    return inside is not None and lid is not None and (inside.width - inside.height) * (lid.width - lid.height) < 0


def as_it_lies(outline: Outline, product: Product) -> Outline:
    """The product's outline, the same way round as that one."""
    made = product.outline
    name = outline.name
    if outline.regular_sides == 6:
        name = "hex" if outline.width > outline.height else "pointy-hex"
    if not lies_across(outline, product) or name not in SHAPES:
        return made
    return SHAPES[name].sized(made.size[-1], made.size[0], 0, 0)


def distance(wanted: Outline, made: Outline) -> float:
    """The largest difference in size, in slacks, whichever way round the piece lies."""
    if not same_shape(wanted, made):
        return math.inf
    mine, theirs = ([*sorted(one.size), one.hole] for one in (wanted, made))
    return max(abs(a - b) / max(_SLACK, a * _SLACK_SHARE) for a, b in zip(mine, theirs, strict=True))


def is_match(wanted: Outline, made: Outline) -> bool:
    """Whether they are near enough to be one product, as they lie."""
    return distance(wanted, made) <= 1 and (wanted.width - wanted.height) * (made.width - made.height) >= 0


def _rank(product: Product, component: Component, wanted: Outline) -> tuple[bool, float, int]:
    loses_back = "back" in component.faces and not product.spec.back
    return loses_back, round(distance(wanted, product.outline), 1), product.kinds.index(component.kind.name)


def _as_ordered(game: Game, vendor: Vendor) -> Mapping[str, Component]:
    """The components at the sizes and with the folds that they are pinned to, which is what a box must hold."""
    components = dict(game.components)
    for name, component in components.items():
        product = vendor.products.get(vendor.pin_of(component) or "")
        if component.kind.flat and product and not product.spec.punchout:
            rows = tuple(replace(row, outline=None) for row in component.rows)
            settings = component.settings
            if product.spec.folds and "folds" in settings.keys:
                settings = type(settings)(settings.node, settings.given | {"folds": product.spec.folds})
            components[name] = replace(component, outline=product.outline, rows=rows, settings=settings)
    return components


def _inside_of(box: Product) -> tuple[float, ...]:
    return *sorted(box.outline.size), box.spec.depth


def _takes(box: Product, *lengths: float) -> bool:
    """`lengths` are a width and a height, and perhaps a depth."""
    wanted = (*sorted(lengths[:2]), *lengths[2:])
    return all(a <= b + _SLACK for a, b in zip(wanted, _inside_of(box), strict=False))


def _smallest_box(component: Component, inside: Inside, boxes: Sequence[Product], vendor: Vendor) -> Product:
    if fits := [box for box in boxes if _takes(box, *inside)]:
        return min(fits, key=lambda box: math.prod(_inside_of(box)))
    largest = max(boxes, key=lambda box: math.prod(_inside_of(box)))
    asked, made = format_size([*sorted(inside[:2]), inside.depth]), format_size(_inside_of(largest))
    message = (
        f"{vendor.title} has no box for {quoted(component.name)}, which is {asked} inside: "
        f"its largest is {largest.name} ({made})"
    )
    sized = "size" in component.settings
    raise Unsuited(Problem(message, component.settings.pos("size" if sized else "holds")), largest if sized else None)


def _left_out(component: Component, box: Product, vendor: Vendor, game: Game) -> str:
    """What a vendor's box has no room for, of what the component holds. Empty if it all goes in."""
    room = _room_in(box)
    left = misfit(held_things(component, _as_ordered(game, vendor), VENDOR), room)
    return describe(left) if left else ""


def _room_in(box: Product) -> Inside:
    """A tuck box is listed by the size of its cards, and is as large as its panels."""
    assert box.panels
    return Inside(*_inside_of(box)) if box.spec.depth else Inside(*box.panels[2:])


def _smallest_that_holds(component: Component, boxes: Sequence[Product], vendor: Vendor, game: Game) -> Product:
    """For a box that is made to fit more than cards."""
    by_size, left = sorted(boxes, key=lambda box: math.prod(_room_in(box))), ""
    for box in by_size:
        if not (left := _left_out(component, box, vendor, game)):
            return box
    largest = f"{by_size[-1].name} ({format_size(round(side) for side in _room_in(by_size[-1]))})"
    message = f"{vendor.title} has no box for {quoted(component.name)}: its largest, {largest}, has no room for {left}"
    raise Unsuited(Problem(message, component.settings.pos("holds")))


def _pinned(pin: str, component: Component, vendor: Vendor, game: Game) -> Product:
    pos, name = component.settings.pos("product"), quoted(component.name)
    if (product := vendor.pinnable(component).get(pin)) is None:
        raise Unsuited(Problem(f"{vendor.title} has no product {quoted(pin)} for a {component.kind.name}", pos))
    if fault := why_unable(component, product):
        raise Unsuited(Problem(f"{name} cannot be a {pin}: {fault}", pos))
    held = _as_ordered(game, vendor) if "holds" in component.settings.given else None
    contents = component.kind.contents(component, held, VENDOR) if held and "size" not in component.settings else None
    if held and not contents and (left := _left_out(component, product, vendor, game)):
        raise Unsuited(Problem(f"a {pin} is too small for {name}: it has no room for {left}", pos))
    if held and contents:
        if not _has_room(product, contents):
            raise Unsuited(Problem(f"a {pin} holds {product.spec.most} cards, and {name} has {contents.count}", pos))
        inside = component.kind.inside(component, held, VENDOR) if product.spec.depth else None
        if not _takes(product, *(inside or contents.largest.size)):
            cards = f"{plural(contents.count, 'card')} of {contents.largest.describe()}"
            raise Unsuited(Problem(f"a {pin} is too small for {name}, which holds {cards}", pos))
    return product


def why_unable(component: Component, *products: Product) -> str:
    """Why none of these products can be the component, whatever its size. Empty if one can."""
    if component.kind.rolls and len(component.rows) not in (sides := sorted({p.spec.sides for p in products})):
        return f"it has {len(component.rows)} sides, not {format_list(map(str, sides), 'or')}"
    if component.kind.has_separate_lid not in {bool(product.spec.depth) for product in products}:
        return "it has a separate lid" if component.kind.has_separate_lid else "it is a tuck box"
    return ""


def same_shape(wanted: Outline, made: Outline) -> bool:
    """A pointy hex is a hex that is turned."""
    return wanted.name == made.name or wanted.regular_sides == made.regular_sides == 6


def _has_room(product: Product, contents: Contents | None) -> bool:
    return not contents or product.spec.most is None or contents.count <= product.spec.most
