"""The layers that an edit is made on."""

from collections.abc import Iterable, Sequence

from cutsheet.core.diagnostics import error
from cutsheet.definition.templates import is_set
from cutsheet.editor.arranging.names import named
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import BadRequest
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.container import Overlay, Repeater
from cutsheet.layout.nodes.places import PlacesNode


def selected(opened: OpenFace, ids: Sequence[str]) -> list[Layer]:
    """In painting order. A layer that is inside another of them goes with that one, and so is left out."""
    layers = set(map(opened.layer, ids))
    if not ids or "" in ids:
        raise BadRequest("layers")
    return sorted((layer for layer in layers if layers.isdisjoint(layer.ancestors)), key=lambda layer: layer.address)


def parent_of(layer: Layer) -> Layer:
    assert layer.parent
    return layer.parent


def is_locked(layer: Layer) -> bool:
    return any(is_set(outer.written, "locked") for outer in (layer, *layer.ancestors))


def require_unlocked(layers: Iterable[Layer]) -> None:
    if locked := next(filter(is_locked, layers), None):
        raise error(f"{named([locked])} is locked", remedy="unlock it in the list of layers")


def arranges(parent: Layer) -> bool:
    """Whether it gives each of its nodes a place of its own, as a row, a grid or a ring does."""
    return parent.kind is not None and not parent.is_a(Overlay, Repeater, PlacesNode)


def is_arranged(layer: Layer) -> bool:
    return arranges(parent_of(layer)) and not layer.has("in")
