"""Restacks, regroups, groups and ungroups nodes."""

from collections.abc import Sequence
from typing import Literal

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import IDENTITY, Matrix, translate
from cutsheet.core.grouping import group_by
from cutsheet.editor.arranging.names import named
from cutsheet.editor.arranging.poses import bounds_of, inner_box
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.groups import group, host_of, line_up
from cutsheet.editor.edits.arranging.handing import freed, lined_up
from cutsheet.editor.edits.arranging.lists import move_node
from cutsheet.editor.edits.arranging.placing import KeyChanges
from cutsheet.editor.edits.arranging.regrouping import by_new_ids, carried, relocate, tie_to_groups
from cutsheet.editor.edits.arranging.selection import arranges, is_arranged, parent_of, require_unlocked, selected
from cutsheet.editor.edits.arranging.ungroups import require_group, ungroup
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.reach import own_lists
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import Gone, NewId, Number, Outcome
from cutsheet.editor.open_face import OpenFace


class RestackNodes(Edit):
    """Each within its own group."""

    layers: list[str]
    to: Literal["forward", "backward", "front", "back"]

    def apply(self, opened: OpenFace) -> Outcome:
        layers = selected(opened, self.layers)
        label = f"the restacking of {named(layers)}"
        if not self._moves(layers):
            return Outcome(label)
        own_lists(opened, [parent_of(layer).id for layer in layers], f"Restacking {named(layers)}")
        arrangement = Arrangement.of_lists(opened, [])
        for layer, before in self._moves(selected(opened, self.layers)):
            move_node(opened, layer, parent_of(layer), before)
        if arrangement.links:
            arrangement.reload()
            arrangement.finish("Restack")
        return Outcome(label)

    def _moves(self, layers: Sequence[Layer]) -> list[tuple[Layer, Layer | None]]:
        """Each layer with the one that it goes before, in an order in which they can be made."""
        moves = []
        for parent, own in group_by(layers, parent_of).items():
            if (order := self._order(parent.children, own)) != parent.children:
                pairs = zip(order, [*order[1:], None], strict=True)
                moves += [(layer, before) for layer, before in pairs if layer in own][::-1]
        return moves

    def _order(self, siblings: Sequence[Layer], own: Sequence[Layer]) -> list[Layer]:
        if self.to in ("front", "back"):
            return sorted(siblings, key=lambda layer: (layer in own) == (self.to == "front"))
        step = -1 if self.to == "forward" else 1
        order = list(siblings[::step])
        for index in range(1, len(order)):
            if order[index] in own and order[index - 1] not in own:
                order[index - 1], order[index] = order[index], order[index - 1]
        return order[::step]


class MoveNodesInto(Edit):
    """They go before the child `before` in the parent's list, and so beneath it, or else last. "" is the face.

    A row, a column or a grid takes them in. Anywhere else they stay where they are on the face, but for `by`: how far
    they were dragged on their way out.
    """

    layers: list[str]
    parent: str
    before: str | None = None
    by: tuple[Number, Number] | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        layers, parent, _ = self._targets(opened)
        own_lists(opened, [parent.id, *(parent_of(layer).id for layer in layers)], f"Moving {named(layers)}")
        layers, parent, _ = self._targets(opened)
        if arranges(parent):
            tie_to_groups(opened, [layer for layer in layers if layer.parent is not parent], "Move")
        layers, parent, before = self._targets(opened)
        arriving = [layer for layer in layers if layer.parent is not parent]
        arrangement = Arrangement.of_lists(opened, layers, keeps_look=bool(arriving), into=parent)
        arrangement.expect_to_move(_closing_up(layers, parent))
        keys = {layer.id: _arrival(arrangement, layer, parent) for layer in arriving}
        arrangement.may_harm = bool(arriving)
        if self.by:
            require_unlocked(layers)
            for layer in arriving:
                arrangement.transform(layer, _dragged(arrangement, layer, self.by))
            arrangement.expect_to_move(opened.side.root.walk())
        if arriving:
            arrangement.hold_box(parent)
            arrangement.hold_the_rest()
        if arranges(parent):
            arrangement.release(*arriving)
        ids = relocate(arrangement, layers, parent, before)
        arrangement.reload()
        arrangement.change(by_new_ids(keys, ids), ends_places=arranges(parent))
        arrangement.finish("Move")
        is_renamed = any(ids[layer.id] != layer.id for layer in layers)
        return Outcome(f"the move of {named(layers)}", [ids[layer.id] for layer in layers] if is_renamed else None)

    def _targets(self, opened: OpenFace) -> tuple[list[Layer], Layer, Layer | None]:
        layers, parent = selected(opened, self.layers), opened.layer(self.parent)
        if any(layer is parent or layer in parent.ancestors for layer in layers):
            raise error("a layer cannot go inside itself")
        if not (parent.holder or parent.children_key):
            raise error(f"{named([parent])} cannot hold other layers", remedy="group them instead")
        if arranges(parent):
            require_unlocked(layers)
        before = opened.layer(self.before) if self.before else None
        if before and before.parent is not parent:
            raise Gone("that place in the list")
        later = parent.children[before.address[-1] :] if before else []
        return layers, parent, next((layer for layer in later if layer not in layers), None)


def _closing_up(layers: Sequence[Layer], parent: Layer) -> list[Layer]:
    """What else is in the rows and columns that the layers leave or enter."""
    around = {parent, *parent.ancestors, *(outer for layer in layers for outer in layer.ancestors)}
    own = {inner for layer in layers for inner in layer.walk()}
    return [inner for outer in around if arranges(outer) for inner in outer.walk() if inner not in own]


def _dragged(arrangement: Arrangement, layer: Layer, by: tuple[float, float]) -> Matrix:
    """It lands where it was dropped on this card, though it may be measured on another."""
    drawn = arrangement.drawn(layer)
    if not (drawn and layer.boxes and is_arranged(layer)):
        return translate(*by)
    here, there = bounds_of(layer), bounds_of(drawn)
    return translate(by[0] + here.x - there.x, by[1] + here.y - there.y)


def _arrival(arrangement: Arrangement, layer: Layer, parent: Layer) -> KeyChanges:
    drawn, keys = arrangement.drawn(layer) or layer, carried(arrangement, layer, parent)
    arrangement.hold_box(layer.parent)
    if not arranges(parent):
        arrangement.hold_attached(layer)
        arrangement.hold(*(link.layer for link in arrangement.links if link.key == "in"))
        return keys | freed(arrangement.opened, drawn)
    arrangement.transform(layer, IDENTITY)
    factor = 1.0
    if parent.boxes and drawn.boxes and "row" not in parent.entries:
        factor = min(1.0, (inner_box(parent.boxes[0]).width + 0.01) / max(drawn.boxes[0].box.width, 0.01))
    return keys | lined_up(arrangement.opened, drawn, factor)


class GroupNodes(Edit):
    """A group leaves them where they are, and a row or a column lines them up."""

    layers: list[str]
    new: NewId
    kind: Literal["layers", "row", "column"] = "layers"

    def apply(self, opened: OpenFace) -> Outcome:
        layers = selected(opened, self.layers)
        require_unlocked(layers if self.kind != "layers" else ())
        lists = [host_of(layers).id, *(parent_of(layer).id for layer in layers)]
        own_lists(opened, lists, f"Grouping {named(layers)}")
        if self.kind != "layers":
            tie_to_groups(opened, selected(opened, self.layers), "Group")
        layers = selected(opened, self.layers)
        arrangement, host = Arrangement.of_lists(opened, layers, keeps_look=self.kind == "layers"), host_of(layers)
        if self.kind == "layers":
            group(arrangement, layers, self.new)
        else:
            line_up(arrangement, layers, self.new, self.kind)
        made = [child.id for child in opened.layer(host.id).children if child.mark == self.new]
        return Outcome(f"the grouping of {named(layers)}", made)


class UngroupNodes(Edit):
    """Those of the layers that are no groups stay as they are."""

    layers: list[str]

    def apply(self, opened: OpenFace) -> Outcome:
        layers = selected(opened, self.layers)
        groups = [layer for layer in layers if layer.children_key] or layers
        for layer in groups:
            require_group(layer)
        require_unlocked(groups)
        lists = [outer.id for layer in groups for outer in (parent_of(layer), layer)]
        own_lists(opened, lists, f"Ungrouping {named(groups)}")
        ids = [layer.id for layer in layers if layer not in groups]
        for layer in groups:
            found = opened.layer(layer.id)
            ids += ungroup(Arrangement.of_lists(opened, [found], keeps_look=True), found)
        return Outcome(f"the ungrouping of {named(groups)}", ids)
