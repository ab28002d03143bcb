"""An order's estimate, as the Export view shows it."""

from decimal import Decimal

from cutsheet.editor.messages import Message
from cutsheet.exports.vendors.estimate import Charge, Estimate, in_money


class PriceView(Message):
    """`own` is the price that the game gives, and `usual` the one that holds without it."""

    own: str = ""
    usual: str = ""


class ChargeView(Message):
    item: str
    product: str
    quantity: str
    prices: dict[str, PriceView]  # by key
    one: str
    hundred: str


class EstimateView(Message):
    summary: str
    currency: str
    charges: list[ChargeView]
    one: str
    hundred: str
    notes: list[str]
    savings: list[str]


def estimate_view(estimate: Estimate) -> EstimateView:
    return EstimateView(
        estimate.summary,
        estimate.currency,
        [_charge_view(charge) for charge in estimate.charges],
        in_money(estimate.one),
        in_money(estimate.hundred),
        [*estimate.notes],
        [*estimate.savings],
    )


def _charge_view(charge: Charge) -> ChargeView:
    product = charge.product

    def price(name: str) -> PriceView:
        amount = str(product.spec.given.get(name, "")) if product else ""
        return PriceView(own=amount) if product and name in product.own_prices else PriceView(usual=amount)

    name, one, hundred = product.name if product else "", _shown(charge.one), _shown(charge.hundred)
    prices = {key: price(key) for key in ("per-sheet", "price", "bulk-price")}
    return ChargeView(charge.item, name, charge.quantity, prices, one, hundred)


def _shown(amount: Decimal | None) -> str:
    return "no price" if amount is None else in_money(amount)
