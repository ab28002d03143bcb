"""Gives a vendor's product a price in the game, or takes away what is wrong under `vendors`."""

from typing import Literal

from cutsheet.core.diagnostics import quoted
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.checking import checked
from cutsheet.editor.edits.definitions import nearest, write_value
from cutsheet.editor.messages import Gone, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.exports.vendors.catalog import ProductKeys, load_vendor, vendor_names


class SetPrice(Edit):
    """With no `value`, the product has Cutsheet's own price again, or none."""

    vendor: str
    product: str
    key: Literal["price", "bulk-price", "per-sheet"]
    value: str

    def apply(self, opened: OpenFace) -> Outcome:
        game, label = opened.game, f"the price of {self.product}"
        if self.vendor not in vendor_names(game) or self.product not in load_vendor(self.vendor, game).products:
            raise Gone(f"the product {quoted(self.product)}")
        path = ["vendors", self.vendor, "products", self.product, self.key]
        holder = nearest(opened, path)[0]
        if text := self.value.strip():
            spec = ProductKeys.keys[self.key]
            checked(opened, spec, text, holder.pos)
            data = checked(opened, spec, text.replace(",", "."), holder.pos)  # once a comma is known to be decimal
            write_value(opened, path, data)
            return Outcome(f"the change of {label}", saved_as=spelling(data))
        _remove(opened, path)
        return Outcome(f"the removal of {label}", saved_as="")


class RemoveVendorKey(Edit):
    path: list[str]

    def apply(self, opened: OpenFace) -> Outcome:
        if self.path[:1] != ["vendors"] or not _remove(opened, self.path):
            raise Gone("this key of a vendor")
        return Outcome(f"the removal of {quoted(self.path[-1])}")


def _remove(opened: OpenFace, path: list[str]) -> bool:
    """With whatever that would leave empty. False if it is not written."""
    holder, rest = nearest(opened, path)
    if len(rest) > 1 or path[-1] not in holder.entries:
        return False
    while len(holder.entries) == 1 and len(path) > 1:
        path = path[:-1]
        holder = nearest(opened, path)[0]
    file, steps = opened.files.find(holder.source)
    file.remove((*steps, path[-1]))
    return True
