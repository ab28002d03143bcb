"""Adds, deletes, names, hides, locks and unlinks the nodes of a face."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from cutsheet.core.diagnostics import error
from cutsheet.definition.templates import is_set
from cutsheet.editor.arranging.links import without_links
from cutsheet.editor.arranging.maps import table_named
from cutsheet.editor.arranging.names import named
from cutsheet.editor.arranging.poses import ink_of
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.lengths import mm_text
from cutsheet.editor.edits.arranging.lists import insert_node, own_face, remove_node
from cutsheet.editor.edits.arranging.new_nodes import new_node
from cutsheet.editor.edits.arranging.selection import parent_of, require_unlocked, selected
from cutsheet.editor.edits.arranging.stand_ins import drop_idle_side
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import set_keys
from cutsheet.editor.edits.maps import new_map
from cutsheet.editor.edits.per_card import CardValue, binding_of, set_for_card
from cutsheet.editor.edits.reach import is_this_card_only, own_lists
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import BadRequest, NewId, Number, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.nodes import NODE_KINDS

_LABELS = {"hidden": ("the showing", "the hiding"), "locked": ("the unlocking", "the locking")}


class AddNode(Edit):
    """The node is free and on top. It is centred on `at`, or on the face."""

    new: NewId
    kind: str
    value: str | None = None
    at: tuple[Number, Number] | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        return add_node(opened, self.new, self.kind, {} if self.value is None else {self.kind: self.value}, self.at)


class DeleteNodes(Edit):
    """What was linked to them stays where it is. A row or a column closes the gap."""

    layers: list[str]

    def apply(self, opened: OpenFace) -> Outcome:
        layers = selected(opened, self.layers)
        require_unlocked(
            inner for layer in layers for inner in layer.walk() if inner.id.count(".") == layer.id.count(".")
        )
        parents = [parent_of(layer).id for layer in layers]
        if own_lists(opened, parents, f"Deleting {named(layers)}", may_be_one_cards=True):
            set_for_card(opened, [CardValue(layer.id, "hidden", "true") for layer in layers])
            return Outcome(f"the hiding of {named(layers)}")
        layers, arrangement = selected(opened, self.layers), Arrangement.of_lists(opened, [])
        for layer in layers:
            arrangement.hold_box(layer.parent)
        cuts = arrangement.cut_links_to(inner for layer in layers for inner in layer.walk())
        for layer in layers:
            remove_node(opened, layer)
        if cuts or arrangement.goals:
            arrangement.reload()
            arrangement.change(cuts)
            arrangement.finish("Delete")
        drop_idle_side(opened)
        return Outcome(f"the deletion of {named(layers)}")


class RenameNode(Edit):
    """An empty name gives it back the one that is made up for it."""

    layer: str
    name: str

    def apply(self, opened: OpenFace) -> Outcome:
        layers = selected(opened, [self.layer])
        set_keys(opened, {self.layer: {"name": " ".join(self.name.split()) or None}}, trusted=True)
        return Outcome(f"the renaming of {named(layers)}")


class SetNodeFlag(Edit):
    layers: list[str]
    flag: Literal["hidden", "locked"]
    on: bool

    def apply(self, opened: OpenFace) -> Outcome:
        selected(opened, self.layers)
        layers = list(map(opened.layer, self.layers))
        changed = [layer for layer in layers if not (self.on and is_set(layer.written, self.flag))]
        set_keys(opened, {layer.id: {self.flag: self._text(opened, layer)} for layer in changed}, trusted=True)
        return Outcome(f"{_LABELS[self.flag][self.on]} of {named(layers)}")

    def _text(self, opened: OpenFace, layer: Layer) -> str | None:
        """To show a layer on one card alone, removing the flag is not enough."""
        if self.on:
            return "true"
        if binding := binding_of(opened, layer, self.flag):
            return None if binding.has_fallback and binding.usual is None else "false"
        is_for_card = self.flag == "hidden" and is_this_card_only(opened) and self.flag in layer.entries
        return "false" if is_for_card else None


class UnlinkNode(Edit):
    """It stays where it is, and no longer follows other nodes."""

    layer: str

    def apply(self, opened: OpenFace) -> Outcome:
        layers = selected(opened, [self.layer])
        arrangement = Arrangement(opened, layers, keeps_look=True)
        if not (links := [link for link in arrangement.links if link.layer in layers]):
            raise error(f"{named(layers)} is not linked to another layer")
        arrangement.hold(*layers)
        arrangement.may_harm = True
        arrangement.change(without_links(links))
        arrangement.finish("Unlink")
        return Outcome(f"the unlinking of {named(layers)}")


def add_node(
    opened: OpenFace, new: str, kind: str, keys: Mapping[str, str], at: tuple[float, float] | None = None
) -> Outcome:
    """`keys` win over those that a new node starts with. It may ask, and may reload `opened`."""
    if kind not in NODE_KINDS or not keys.keys() <= NODE_KINDS[kind].keys.keys():
        raise BadRequest("kind")
    is_for_card = own_face(opened, "Adding a layer")
    node = new_map(opened) | dict(keys) if kind == "places" else new_node(opened, kind, keys, at)
    insert_node(opened, opened.side.root, None, node, new)
    opened.reload()
    layer = opened.layer(new)
    if kind == "image" and not keys.keys() & {"width", "height"} and len(ink := ink_of(layer)) == 1:
        lengths = {"width": mm_text(round(ink[0].width, 2)), "height": mm_text(round(ink[0].height, 2))}
        set_keys(opened, {new: lengths}, trusted=True)  # so that its handles hug it, and framing crops nothing
    if is_for_card:
        hide_on_other_cards(opened, [new])
    table = table_named(opened, layer, "places") if kind == "places" and layer.boxes else ""
    shown = replace(opened.place, table=table) if table else None
    return Outcome(f"the addition of {named([layer])}", [new], shown)


def hide_on_other_cards(opened: OpenFace, layers: Sequence[str]) -> None:
    opened.reload()
    set_keys(opened, {layer: {"hidden": "true"} for layer in layers}, trusted=True, reach="component", alike=True)
    opened.reload()
    set_for_card(opened, [CardValue(layer, "hidden", "false") for layer in layers])
