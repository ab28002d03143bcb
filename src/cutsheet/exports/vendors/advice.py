"""What to do about a component that a vendor cannot make as it is. A product is named only once it has been tried."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import islice
from statistics import mean
from typing import Any

from cutsheet.core.diagnostics import GameError, LimitError, Problem, closest, did_you_mean, format_list
from cutsheet.core.outline import SHAPES, Outline, Rectangle
from cutsheet.core.units import format_mm, format_size
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.exports.vendors.fitting import size_change, stretches, trial_layout, whole_zoom
from cutsheet.exports.vendors.matching import (
    Unsuited,
    as_it_lies,
    box_lies_across,
    distance,
    same_shape,
    why_unable,
)
from cutsheet.exports.vendors.ordering import order_component
from cutsheet.exports.vendors.punchouts import room_for
from cutsheet.game.kinds.kind import VENDOR, Component
from cutsheet.game.kinds.standee import MIN_SIDE
from cutsheet.game.layout import GameLayout

_NAMED, _TRIED = 3, 5  # products that are named, at most, and that are tried, at least
_TRIED_PIECES = 200  # a component with few pieces is tried on more products
_MOST_SCALE, _MOST_SKEW = 2.0, 1.35  # by which a product that is named may differ in a length, and in proportions
_OTHER_KIND = 0.5  # counts against a product that is chiefly for another kind, as a mat is for a card
_RESIZING = ", which means moving and resizing whatever you placed in mm or inches"
_RESHAPING = ", which has other proportions and so means moving its art and labels to suit"


@dataclass(frozen=True, slots=True)
class ProductAdvice(Problem):
    """`products` are those that its remedy names, and that the component could be ordered as just as it is."""

    component: str = ""
    vendor: str = ""
    products: tuple[str, ...] = ()


def advised(layout: GameLayout, component: Component, vendor: Vendor, failure: Unsuited) -> Problem:
    """The problem, with each remedy that works."""
    (problem,) = failure.problems
    advisor = _Advisor(layout, component, vendor, problem.piece)
    remedies = [problem.remedy, *advisor.remedies(failure.product, resize=not problem.remedy)]
    told = {each.name: getattr(problem, each.name) for each in fields(Problem)}
    told["remedy"] = "; or ".join(filter(None, remedies))
    return ProductAdvice(**told, component=component.name, vendor=vendor.name, products=tuple(advisor.named))


def products_for(layout: GameLayout, component: Component, vendor: Vendor) -> dict[str, str]:
    """Those of its shape, with their sizes in words: the nearest first, and then the blanks. None has been tried."""
    stock = _Advisor(layout, component, vendor, "").nearest(vendor.pinnable(component).values())
    blanks = {blank.name: f"cut from {_described(blank)}" for blank in vendor.blanks_for(component)}
    return {product.name: _described(product) for product in stock} | blanks


class _Advisor:
    def __init__(self, layout: GameLayout, component: Component, vendor: Vendor, piece_name: str) -> None:
        self._layout, self._component, self._vendor = layout, component, vendor
        self._pin, kind = vendor.pin_of(component), component.kind
        pieces = layout.pieces(component)
        piece = next((piece for piece in pieces if piece.name == piece_name), pieces[0] if pieces else None)
        self._piece, contents = piece, kind.contents(component, layout.components, VENDOR)
        self._outline = contents.largest if contents else kind.product_outline(component, piece)
        copies = 0 if kind.is_document else component.copies
        self._cards = contents.count if contents else copies
        self._tried = max(_TRIED, _TRIED_PIECES // len(pieces)) if kind.flat and pieces else _TRIED
        # The outline again, if products are told apart by how they scale it. A box's cards are not scaled.
        self._scaled = None if kind.is_packaging or kind.rolls else self._outline
        self.named: list[str] = []  # the products that its remedies have named
        self._has_back = kind.flat and any(piece.back for piece in pieces)

    def remedies(self, failed: Product | None, resize: bool) -> Iterator[str]:
        """`failed` is the product that it could not be. To `resize` it is no help against a limit or a lost back."""
        known = self._vendor.pinnable(self._component)
        if self._pin and self._pin not in known and (meant := closest(self._pin, known)) and self._works(known[meant]):
            self.named.append(meant)
            yield did_you_mean(self._pin, known)
            return
        nearest = self.nearest(known.values())
        alike = [product for product in nearest if self._is_alike(product)]
        tried = (product for rank, product in enumerate(alike) if rank < self._tried or not self._skew(product))
        if working := self._working(tried, failed):
            yield self._fitted(working)
        if resize:
            yield from self._redesigned(failed, alike[:_TRIED] or nearest[:1], working)
        blanks = sorted(self._vendor.blanks_for(self._component), key=lambda blank: math.prod(blank.canvas))
        if working := self._working(blanks, failed):
            names = format_list((blank.name for blank in working), "or")
            yield f"have it cut at its own size from a {names}, as with {self._pinning(working[0].name)}"
        yield f"leave it out with {self._pinning('none')}"

    def _fitted(self, products: Sequence[Product]) -> str:
        unsleeved = ", for cards without sleeves," if self._component.settings.given.get("sleeves") else ""
        names = format_list((f"{one.name} ({_described(one)}{self._change(one)})" for one in products), "or")
        return f"have it fitted{unsleeved} to {names}, as with {self._pinning(products[0].name)}"

    def _redesigned(
        self, failed: Product | None, nearest: Sequence[Product], working: Sequence[Product]
    ) -> Iterator[str]:
        if failed and failed.spec.punchout:
            yield self._resized(nearest, working)
            yield self._reduced(failed)
        else:
            yield self._resized([failed, *nearest] if failed and self._has_shape(failed) else nearest, working)

    def nearest(self, products: Iterable[Product]) -> list[Product]:
        """Of the stock products that could be it, with its back, at some size: the nearest in size and proportions
        first. Any that cannot take all its cards come last."""
        component, wanted = self._component, self._outline
        stock = (product for product in products if component.kind.name in product.kinds and not product.spec.punchout)
        with_its_back = (product for product in stock if product.spec.back or not self._has_back)
        able = [product for product in with_its_back if self._has_shape(product) and not why_unable(component, product)]
        if wanted is None:
            return sorted(able, key=lambda product: -math.prod(product.canvas))
        return sorted(able, key=lambda one: (self._overfills(one), self._remoteness(wanted, one)))

    def _remoteness(self, wanted: Outline, product: Product) -> float:
        if not self._scaled:
            return distance(wanted, product.outline)
        resizing = sum(abs(math.log(stretch)) for stretch in stretches(wanted, as_it_lies(wanted, product)))
        is_other = self._component.kind.held_in_hand and product.kinds[0] != self._component.kind.name
        return resizing + self._skew(product) + (_OTHER_KIND if is_other else 0.0)

    def _is_alike(self, product: Product) -> bool:
        if not (own := self._scaled):
            return True
        least, most = sorted(stretches(own, as_it_lies(own, product)))
        return least >= 1 / _MOST_SCALE and most <= _MOST_SCALE and most / least <= _MOST_SKEW

    def _change(self, product: Product) -> str:
        change = self._scaled and size_change(self._scaled, as_it_lies(self._scaled, product))
        return f", at {change}" if change else ""

    def _has_shape(self, product: Product) -> bool:
        return not self._outline or self._component.kind.is_packaging or same_shape(self._outline, product.outline)

    def _skew(self, product: Product) -> float:
        """How far its proportions are from the design's. A box's cards are not scaled, so only their size counts."""
        own = self._outline
        if not own or self._component.kind.is_packaging or whole_zoom(own, shape := as_it_lies(own, product)):
            return 0.0
        stretch = abs(math.log(own.width * shape.height / (own.height * shape.width)))
        return round(stretch + abs(own.hole / own.width - shape.hole / shape.width), 2)

    def _overfills(self, product: Product) -> bool:
        return product.spec.most is not None and self._cards > product.spec.most

    def _working(self, products: Iterable[Product], failed: Product | None) -> list[Product]:
        working = (product for product in products if product is not failed and self._works(product))
        found = list(islice(working, 1 if self._component.kind.is_document else _NAMED))
        self.named += [product.name for product in found]
        return found

    def _works(self, product: Product, **changes: Any) -> bool:
        trial = trial_layout(self._layout)
        pinned = _with(replace(self._component, **changes), product={self._vendor.name: product.name})
        try:
            order_component(trial, pinned, self._vendor, "")
        except LimitError:
            raise
        except GameError:
            return False
        return not trial.report.failed

    def _resized(self, products: Sequence[Product], working: Sequence[Product]) -> str:
        """The size to design it at: that of the first product at which its text fits, unless that takes it as it is.
        If its text fits none, that of the first."""
        component, own = self._component, self._outline
        if not products or products[0] in working or component.kind.rolls:
            return ""
        if component.kind.is_packaging:
            return self._resized_box(products[0]) if self._holds_its_cards(products[0]) else ""
        own = own or products[0].outline
        if own.name not in SHAPES:
            return ""
        fits = next((one for one in products if one in working or self._lays_out(as_it_lies(own, one))), None)
        if fits in working or (working and not fits):
            return ""
        crowded = "" if fits else ", and making room for text that does not fit there"
        return self._designed_for(own, fits or products[0]) + crowded

    def _designed_for(self, own: Outline, product: Product) -> str:
        shape = as_it_lies(own, product)
        keys = _size_keys(shape.size, shape.hole)
        if self._pin not in (None, product.name):
            keys.append(self._pinning(product.name))
        advice = f"design it at {format_list(keys)} for {product.name}"
        if self._overfills(product):
            advice += f", in components of at most {product.spec.most}"
        if self._skew(product) or not self._outline:
            return advice + _RESHAPING
        return advice + _RESIZING if distance(own, shape) > 0 else advice

    def _lays_out(self, outline: Outline) -> bool:
        trial, safe = trial_layout(self._layout), min(self._component.safe, outline.breadth / 4)
        rows = tuple(replace(row, outline=outline, safe=safe) for row in self._component.rows)
        trial.pieces(replace(self._component, rows=rows))
        return not trial.report.failed

    def _reduced(self, blank: Product) -> str:
        """The largest size at which it goes on a blank, in its own proportions."""
        own, given = self._outline, self._component.settings.given
        assert own and self._piece
        width, height = room_for(self._piece, blank)
        zoom = min(width / own.width, height / own.height)
        if self._component.kind.stands and zoom * own.breadth < MIN_SIDE + 0.1:
            return ""
        size = own.size if own.name in SHAPES else given.get("size")
        if not isinstance(size, tuple):
            return f"make it {math.floor(100 * zoom)}% of its size, or less"
        *lengths, hole = (math.floor(10 * length * zoom) / 10 for length in (*dict.fromkeys(size), own.hole))
        keys = _size_keys(lengths, hole)
        return f"design it at {format_list(keys)} to fit that blank{_RESIZING}"

    def _holds_its_cards(self, product: Product) -> bool:
        """Whether the box would still hold what it is for, if it were made that size."""
        return "holds" not in self._component.settings or self._works(product, faces={})

    def _resized_box(self, product: Product) -> str:
        """A box's panels are larger than the room inside it, by as much as its kind and stock make them."""
        component = self._component
        assert product.panels
        width, height, depth = product.panels[2:]
        if product.spec.depth and box_lies_across(
            component.kind.inside(component, self._layout.components, VENDOR), product
        ):
            width, height = height, width
        model = _with(replace(component, faces={}), size=(width, height, depth), lid_depth=None)
        faces = [face for piece in trial_layout(self._layout).pieces(model) for face in piece.faces]
        floors = [face.outline for face in faces if face.name in ("front", "back")]
        walls = [face.outline for face in faces if face.name == "side"]
        made = mean(o.width for o in floors), mean(o.height for o in floors), mean(o.height for o in walls)
        size = (round(2 * wanted - got, 1) for wanted, got in zip((width, height, depth), made, strict=True))
        keys = _size_keys(size)
        keys += [f"no `{key}`" for key in ("holds", "lid-depth") if key in component.settings.node.entries]
        if self._pin != product.name:
            keys.append(self._pinning(product.name))
        return f"design it at {format_list(keys)}{_RESHAPING}"

    def _pinning(self, name: str) -> str:
        return f"`product: {{{self._vendor.name}: {name}}}`"


def _with(component: Component, **values: Any) -> Component:
    """The component with other values for some of its keys."""
    settings = component.settings
    given = settings.given | {name.replace("_", "-"): value for name, value in values.items()}
    return replace(component, settings=type(settings)(settings.node, given))


def _size_keys(size: Iterable[float], hole: float = 0.0) -> list[str]:
    key = f"`size: {format_size(size)}`"
    return [key, f"`hole: {format_mm(hole)}`"] if hole else [key]


def _described(product: Product) -> str:
    outline = product.outline
    if product.spec.depth:
        return f"{Rectangle(*outline.size).describe()} x {format_mm(product.spec.depth)}"
    return f"{product.spec.most or 'any'} cards of {outline.describe()}" if product.panels else outline.describe()
