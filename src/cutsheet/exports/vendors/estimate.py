"""What an order would cost, for one copy of the game and for a hundred, and where it has room to spare."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from cutsheet.core.diagnostics import format_list, plural
from cutsheet.core.grouping import group_by
from cutsheet.exports.vendors.catalog import BUILT_IN, BULK, Product, Vendor
from cutsheet.exports.vendors.order import Order, OrderLine

_CENT = Decimal("0.01")
_FEW = 1 / 3  # of a sheet. A last sheet with no more on it is worth cutting


class Charge(NamedTuple):
    """`one` and `hundred` are what so many copies of the game pay for it, or None if it has no price."""

    item: str
    product: Product | None  # None for the handling
    quantity: str
    one: Decimal | None
    hundred: Decimal | None


@dataclass(frozen=True)
class Estimate:
    """The cost of `one` copy of the game and of a `hundred`, in `currency`, without what is `unpriced`.

    `one`, `hundred`, `currency` and `unpriced` are public.
    """

    one: Decimal
    hundred: Decimal
    currency: str
    unpriced: tuple[str, ...]  # components
    charges: tuple[Charge, ...]
    notes: tuple[str, ...]  # what it rests on, and what it leaves out
    savings: tuple[str, ...]
    unpriced_in_bulk: tuple[str, ...]  # those of `unpriced` that `hundred` leaves out too

    @property
    def has_prices(self) -> bool:
        return any(charge.product and charge.hundred is not None for charge in self.charges)

    @property
    def summary(self) -> str:
        if not self.has_prices:
            return "No prices are known for these products."
        one, each = in_money(self.one, self.currency), in_money(self.hundred / BULK, self.currency)
        first, last = (
            f", without {format_list(names)}" * bool(names) for names in (self.unpriced, self.unpriced_in_bulk)
        )
        if not any(charge.product and charge.one is not None for charge in self.charges):
            return f"About {each} each for {BULK} copies{last}. No price is known for one copy."
        return f"About {one} for one copy{first * (first != last)}, or {each} each for {BULK}{last}."


def in_money(amount: Decimal, currency: str = "") -> str:
    return f"{_rounded(amount):,} {currency}".strip()


def estimate(order: Order, called: Callable[[str], str] = str) -> Estimate | None:
    """None for an order that no vendor gets. It tells of each component as that name is `called`."""
    if not (order.vendor and order.lines):
        return None
    vendor, lines = order.vendor, [_Priced(line, line.product, called) for line in order.lines if line.product]
    charges = [line.charge() for line in lines]
    unpriced = [name for line in lines if line.product.spec.price is None for name in line.names]
    in_bulk = [name for line in lines if line.charge().hundred is None for name in line.names]
    stopped, unmade = list(map(called, order.stopped)), list(map(called, order.unmade))
    if handling := vendor.settings.handling:
        charges.append(Charge("handling", None, "", _rounded(handling), _rounded(handling * BULK)))
    return Estimate(
        sum((charge.one or Decimal() for charge in charges), Decimal()),
        sum((charge.hundred or Decimal() for charge in charges), Decimal()),
        vendor.settings.currency,
        tuple(dict.fromkeys([*unpriced, *stopped, *unmade])),
        tuple(charges),
        tuple(_notes(lines, stopped, vendor)),
        (*(saving for line in lines for saving in line.savings(vendor)), *_joint_savings(lines, vendor)),
        tuple(dict.fromkeys([*in_bulk, *stopped, *unmade])),
    )


class _Priced:
    """A line of the order, in the units that it is charged by."""

    def __init__(self, line: OrderLine, product: Product, called: Callable[[str], str]) -> None:
        self.line, self.product, self.names = line, product, list(map(called, line.names))
        self.name = ", ".join(self.names)
        self.per_sheet, kind = product.spec.per_sheet, line.component.kind
        if kind.is_document and self.per_sheet:
            self.pieces, self.noun = sum(len(entry.sides) * entry.count for entry in line.entries), "page"
        else:
            self.pieces, self.noun = line.copies, "blank" if product.spec.punchout else kind.name
        self.units = math.ceil(self.pieces / (self.per_sheet or 1))

    def charge(self) -> Charge:
        price, bulk = self.product.spec.price, self.product.spec.bulk_price
        quantity = f"{self.pieces:,} on {plural(self.units, 'sheet')}" if self.per_sheet else f"{self.pieces:,}"
        least = min((each for each in (price, bulk) if each is not None), default=None)
        one = None if price is None else _rounded(price * self.units)
        hundred = None if least is None else _rounded(least * self.units * BULK)
        return Charge(self.name, self.product, quantity, one, hundred)

    def savings(self, vendor: Vendor) -> Iterator[str]:
        """A part-filled sheet costs as much as a full one."""
        if not self.per_sheet:
            return
        free = min(self.units * self.per_sheet, self.product.spec.most or math.inf) - self.pieces
        if free > 0:
            yield f"{self.name}: {free:g} more {self._noun(free)} {'costs' if free == 1 else 'cost'} nothing."
        last = self.pieces - (self.units - 1) * self.per_sheet
        if self.units > 1 and last <= _FEW * self.per_sheet:
            yield f"{self.name}: {last} fewer {self._noun(last)} would save {self.sheets(1, vendor)}."

    def sheets(self, count: int, vendor: Vendor) -> str:
        price = self.product.spec.price
        cost = "" if price is None else f", {in_money(price * count, vendor.settings.currency)}"
        return plural(count, "sheet") + cost

    def _noun(self, count: float) -> str:
        return self.noun if count == 1 else {"die": "dice", "box": "boxes"}.get(self.noun, f"{self.noun}s")


def _joint_savings(lines: Sequence[_Priced], vendor: Vendor) -> Iterator[str]:
    """Each deck starts a sheet of its own."""
    decks = [line for line in lines if line.line.component.kind.held_in_hand and line.product.spec.back]
    for product, alike in group_by(decks, lambda line: line.product).items():
        cards, per_sheet = sum(line.pieces for line in alike), product.spec.per_sheet
        if per_sheet and cards <= (product.spec.most or cards):
            saved = sum(line.units for line in alike) - math.ceil(cards / per_sheet)
            if saved:
                names = format_list(line.name for line in alike)
                yield f"{names}: as one deck ({product.name}), they would save {alike[0].sheets(saved, vendor)}."


def _notes(lines: Sequence[_Priced], stopped: Sequence[str], vendor: Vendor) -> Iterator[str]:
    products = list(dict.fromkeys(line.product for line in lines))
    priced = [product for product in products if (product.spec.price, product.spec.bulk_price) != (None, None)]
    if priced and vendor.settings.price_source:
        yield vendor.settings.price_source
    if vendor.name in BUILT_IN:
        yield from _own_price_notes(priced)
    if only_bulk := [product.name for product in priced if product.spec.price is None]:
        yield f"No price for one copy is known for {format_list(only_bulk)}, so that total is too low."
    if priced and (unpriced := [product.name for product in products if product not in priced]):
        yield f"No price is known for {format_list(unpriced)}, so the total is too low."
    if stopped:
        yield f"The total leaves out what cannot be ordered yet: {format_list(stopped)}."
    if same := [product.name for product in priced if product.spec.bulk_price is None]:
        yield f"No lower price for {BULK} copies is known for {format_list(same)}."
    if priced:
        yield "Shipping and tax are extra. Check the vendor's own total before you pay."


def _own_price_notes(products: Sequence[Product]) -> Iterator[str]:
    if own := [product.name for product in products if product.own_prices]:
        yield f"The game has its own prices for {format_list(own)}."
    repriced = (p for p in products if "price" in p.own_prices and "bulk-price" not in p.own_prices)
    if kept := [p.name for p in repriced if p.spec.price and p.spec.bulk_price and p.spec.bulk_price < p.spec.price]:
        yield f"The price from {BULK} copies is still Cutsheet's for {format_list(kept)}. Correct that too."


def _rounded(amount: Decimal) -> Decimal:
    return amount.quantize(_CENT, ROUND_HALF_UP)
