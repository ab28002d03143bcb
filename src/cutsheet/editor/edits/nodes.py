"""Deletes the nodes of a face."""

from collections.abc import Mapping
from typing import Literal

from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.reach import own_lists
from cutsheet.editor.messages import NewId, Number, Outcome
from cutsheet.editor.open_face import OpenFace


class DeleteNodes(Edit):
    layers: list[str]

    def apply(self, opened: OpenFace) -> Outcome:
        own_lists(opened, [layer.parent.id for layer in map(opened.layer, self.layers) if layer.parent], "Deleting")
        for layer in map(opened.layer, self.layers):
            if layer.parent and layer.parent.holder:
                file, _ = opened.files.find(layer.parent.holder.source)
                if steps := file.steps_to(layer.mark):
                    file.remove(steps)
        return Outcome("the deletion")


class AddNode(Edit):
    """The node is free and on top. It is centred on `at`, or on the face."""

    new: NewId
    kind: str
    value: str | None = None
    at: tuple[Number, Number] | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        return add_node(opened, self.new, self.kind, {} if self.value is None else {self.kind: self.value}, self.at)


class RenameNode(Edit):
    """An empty name gives it back the one that is made up for it."""

    layer: str
    name: str


class SetNodeFlag(Edit):
    layers: list[str]
    flag: Literal["hidden", "locked"]
    on: bool


class UnlinkNode(Edit):
    """It stays where it is, and no longer follows other nodes."""

    layer: str


def add_node(
    opened: OpenFace, new: str, kind: str, keys: Mapping[str, str], at: tuple[float, float] | None = None
) -> Outcome:
    """`keys` win over those that a new node starts with. It may ask, and may reload `opened`."""
    own_lists(opened, [""], "Adding a layer")
    holder = opened.layer("").holder
    assert holder
    file, steps = opened.files.find(holder.source)
    node = {kind: "", "at": "center", "width": "30mm", "height": "30mm", **keys}
    file.insert((*steps, len(file.at(steps).values)), node, new)
    return Outcome(f"the new {kind}", [new])
