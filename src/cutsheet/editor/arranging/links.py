"""The keys by which one node follows another, which it names by its `id`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from cutsheet.definition.yamltree import Scalar, items_of
from cutsheet.editor.layers import Layer, value_of

# The axis of each link that sets one edge of a node's room, and which end of that axis it sets.
SIDE_LINKS = {"right-of": (0, 0.0), "left-of": (0, 1.0), "below": (1, 0.0), "above": (1, 1.0)}
LINK_KEYS = ("in", *SIDE_LINKS, "avoid")


class LayerLink(NamedTuple):
    layer: Layer
    key: str
    name: str
    target: Layer


def names_in(layer: Layer, key: str) -> list[str]:
    """The names that it gives with `id` or a link. For a node that this row leaves out, as they are written."""
    if value := value_of(layer, key):
        return [value] if isinstance(value, str) else list(value)
    written = items_of(layer.entries[key]) if key in layer.entries and not layer.boxes else []
    texts = [item.text for item in written if isinstance(item, Scalar)]
    return [word for text in texts for word in text.split()] if key == "avoid" else texts


def links_in(root: Layer) -> list[LayerLink]:
    """Of several nodes with one `id`, a link is to the last before it, as in the layout."""
    layers = list(root.walk())
    owners: dict[str, list[Layer]] = {}
    for layer in layers:
        for name in names_in(layer, "id"):
            owners.setdefault(name, []).append(layer)
    return [link for layer in layers for link in _links_of(layer, owners)] if owners else []


def _links_of(layer: Layer, owners: dict[str, list[Layer]]) -> Iterator[LayerLink]:
    for key in LINK_KEYS:
        for name in names_in(layer, key):
            others = [owner for owner in owners.get(name, ()) if owner is not layer]
            others = [owner for owner in others if owner.boxes] or others
            if others := [owner for owner in others if owner.address < layer.address] or others:
                yield LayerLink(layer, key, name, others[-1])


def without_links(cut: Sequence[LayerLink], leaving: Collection[Layer] = ()) -> dict[str, dict[str, str | None]]:
    """The changes of keys that cut these links, by layer. A node that lay in another goes into the box that the other
    lay in, unless that belongs to a node that is `leaving` too."""
    changes: dict[str, dict[str, str | None]] = {}
    for layer, key, _, target in cut:
        value = None
        if key == "avoid":
            gone = {link.name for link in cut if link.layer is layer and link.key == key}
            value = " ".join(name for name in names_in(layer, key) if name not in gone) or None
        elif key == "in":
            taken = {name for other in leaving for name in names_in(other, "id")}
            value = next((name for name in names_in(target, "in") if name in {"bleed", "safe", "trim"} - taken), None)
            value = value or (None if layer.parent and layer.parent.kind is None else "trim")
        changes.setdefault(layer.id, {})[key] = value
    return changes


def waits_for(layer: Layer, others: Iterable[Layer]) -> bool:
    """Whether any of the others has a part in placing it."""
    placing = {outer.id for outer in layer.ancestors}
    for link in links_in([layer, *layer.ancestors][-1]):
        if link.layer is layer and link.key != "avoid":
            placing |= {outer.id for outer in (link.target, *link.target.ancestors)}
    return any(other.id in placing for other in others)
