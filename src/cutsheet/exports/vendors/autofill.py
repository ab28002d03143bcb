"""Order files for the MPC Autofill desktop tool, which orders one product only, whatever the images' size."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from cutsheet.core.diagnostics import format_list
from cutsheet.exports.vendors.catalog import Product, Vendor
from cutsheet.exports.vendors.order import OrderLine
from cutsheet.exports.vendors.shipment import Shipment
from cutsheet.exports.vendors.uploads import counted_name, name_sides

AREA = "autofill"
_PRODUCT = "Game63x88"
_SAME_CARD = 1.0  # millimetres; a poker card is within this of it
_MOST = 612
_STOCK = "(S30) Standard Smooth"

_Slot = tuple[str, str]  # a card's front and back, as paths from the order file


def autofill_product(line: OrderLine, vendor: Vendor) -> Product | None:
    """The tool's product, if the line can be ordered as that."""
    tools = vendor.products.get(_PRODUCT) if vendor.settings.files == "autofill" else None
    if not tools or not line.product or not line.product.outline.rectangular or not line.component.kind.held_in_hand:
        return None
    sizes = zip(line.product.outline.box(), tools.outline.box(), strict=True)
    return tools if all(abs(mine - theirs) <= _SAME_CARD for mine, theirs in sizes) else None


def add_autofill(lines: Sequence[OrderLine], shipment: Shipment) -> None:
    """Add the images of lines laid out at the tool's product, and as few orders as hold every deck whole."""
    orders: list[list[_Slot]] = []
    for line in lines:
        shipment.images |= name_sides(line, AREA, counted_name, ".png", shipment)
        slots: list[_Slot] = []
        for entry in line.entries:
            front, *_, back = (name.removeprefix(f"{AREA}/") for name in shipment.carried_in[entry])
            slots += [(front, back)] * entry.count
        if not orders or len(orders[-1]) + len(slots) > _MOST:
            orders.append([])
        orders[-1] += slots
    if lines:
        shipment.steps.append(
            f"Or, for {format_list(dict.fromkeys(line.component.name for line in lines))}, put the MPC Autofill "
            f"desktop tool in the folder `{AREA}` and run it there. It orders 63mm x 88mm cards, so that folder has "
            "images of its own. The stock is in the XML file, where you can change it."
        )
    for number, order in enumerate(orders, 1):
        name = f"order-{number}" if len(orders) > 1 else "order"
        shipment.ready[f"{AREA}/{name}.xml"] = _order_xml(order)


def _order_xml(slots: Sequence[_Slot]) -> bytes:
    order = Element("order")
    _add(SubElement(order, "details"), quantity=str(len(slots)), stock=_STOCK, foil="false")
    for index, side in enumerate(("fronts", "backs")):
        places: dict[str, list[str]] = {}
        for number, slot in enumerate(slots):
            places.setdefault(slot[index], []).append(str(number))
        cards = SubElement(order, side)
        for path, numbers in places.items():
            name = path.rpartition("/")[2]
            _add(SubElement(cards, "card"), id=path, sourceType="Local File", slots=",".join(numbers), name=name)
    _add(order, cardback=slots[0][1])
    ElementTree.indent(order)
    return bytes(ElementTree.tostring(order, "utf-8", xml_declaration=True)) + b"\n"


def _add(parent: Element, **children: str) -> None:
    for tag, text in children.items():
        SubElement(parent, tag).text = text
