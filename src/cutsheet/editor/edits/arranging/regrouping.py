"""Takes nodes from one list to another, with all that they need to look the same there."""

from collections.abc import Mapping, Sequence

from cutsheet.definition.templates import is_set
from cutsheet.editor.arranging.names import own_text
from cutsheet.editor.arranging.poses import ink_of
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.handing import handed_down
from cutsheet.editor.edits.arranging.lists import move_node
from cutsheet.editor.edits.arranging.placing import KeyChanges
from cutsheet.editor.edits.arranging.selection import arranges, parent_of
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.layers import Layer
from cutsheet.editor.open_face import OpenFace


def groups_left(layer: Layer, parent: Layer) -> list[Layer]:
    """Those round it that are not round its new place, from the innermost."""
    staying = {outer.id for outer in (parent, *parent.ancestors)}
    return [outer for outer in layer.ancestors if outer.id not in staying]


def carried(arrangement: Arrangement, layer: Layer, parent: Layer) -> KeyChanges:
    drawn = arrangement.drawn(layer) or layer
    groups = groups_left(drawn, parent)
    return handed_down(arrangement.opened, drawn, groups) | _hiding(arrangement.opened, drawn, groups)


def _hiding(opened: OpenFace, layer: Layer, groups: Sequence[Layer]) -> KeyChanges:
    """It stays hidden on the cards on which a group hid it."""
    if any(is_set(outer.written, "hidden") for outer in (layer, *groups)):
        return {"hidden": "true"}
    texts = (written_text(opened, outer, "hidden") for outer in (layer, *groups))
    return {"hidden": formula} if (formula := next(filter(is_formula, texts), None)) else {}


def tie_to_groups(opened: OpenFace, layers: Sequence[Layer], what: str) -> None:
    """Before groups go into a row or a column: what lies in them but is placed on the piece would be left behind.
    It may ask, and may reload `opened`."""
    inside = (
        inner
        for layer in layers
        for inner in layer.walk()
        if inner is not layer and inner.id.count(".") == layer.id.count(".")
    )
    if loose := [inner for inner in inside if own_text(inner, "in") == "trim" and not arranges(parent_of(inner))]:
        arrangement = Arrangement.of_lists(opened, loose, keeps_look=True)
        arrangement.hold(*loose)
        arrangement.change({layer.id: {"in": None} for layer in loose})
        arrangement.finish(what)


def relocate(arrangement: Arrangement, layers: Sequence[Layer], parent: Layer, before: Layer | None) -> dict[str, str]:
    """Moves them in the lists, and gives their new ids by their old. An id changes on the way into or out of a
    partial. The caller has then to reload."""
    for layer in layers:
        move_node(arrangement.opened, layer, parent, before)
    prefix = parent.children[0].id.removesuffix(parent.children[0].mark) if parent.children else _prefix_in(parent)
    ids: dict[str, str] = {}
    for layer in layers:
        old = layer.id.removesuffix(layer.mark)
        ids |= {inner.id: prefix + inner.id.removeprefix(old) for inner in layer.walk()}
    for old, new in ids.items():
        arrangement.renamed(old, new)
    return ids


def _prefix_in(parent: Layer) -> str:
    return f"{parent.id}." if parent.kind and parent.kind.names_template else parent.id.removesuffix(parent.mark)


def by_new_ids(changes: Mapping[str, KeyChanges], ids: Mapping[str, str]) -> dict[str, KeyChanges]:
    return {ids.get(layer, layer): keys for layer, keys in changes.items()}


def overlap(arrangement: Arrangement, first: Layer, second: Layer) -> bool:
    """Whether the two paint on the same spot, on any row."""
    for row in arrangement.before.sample:
        layers = arrangement.before.layers(row)
        ours, theirs = (ink_of(layers[layer.id]) if layer.id in layers else [] for layer in (first, second))
        if any(box.grown(-0.01).overlaps(other) for box in ours for other in theirs):
            return True
    return False
