"""Resizes a selection. What a free group holds is scaled with it."""

from collections.abc import Sequence

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, scale, translate
from cutsheet.core.units import Length
from cutsheet.editor.arranging.poses import SAME, Pose, handles_of, pose_of
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.lengths import changed_length, mm_text
from cutsheet.editor.edits.arranging.placing import Goal, KeyChanges, follows_content
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.layers import Layer, value_of
from cutsheet.layout.nodes.layers import LayersNode
from cutsheet.layout.nodes.symbols import SymbolsNode
from cutsheet.layout.nodes.text import TextNode

_LEAST = 0.05  # millimetres
_DETAILS = ("size", "shrink-to", "stroke-width", "radius", "inset", "hole", "arc", "gap", "paragraph-gap")


def resize(arrangement: Arrangement, layers: Sequence[Layer], edges: Sequence[float]) -> None:
    """Text that no longer fits is shown as a problem, for the user to make it smaller next."""
    alone = len(layers) == 1
    old = handles_of(layers)
    (left, top, right, bottom), box = edges, old.box
    new = Rect(box.x + left, box.y + top, box.width + right - left, box.height + bottom - top)
    if any(new[axis] < min(_LEAST, box[axis]) for axis in (2, 3)):
        raise error("that would leave no room at all", remedy="drag the handle less far")
    if alone and layers[0].kind is not LayersNode:
        details = _resize_one(arrangement, layers[0], Pose(new, old.turn))
    else:
        details = _scale(arrangement, layers, old, new)
    for layer in layers:
        if layer.boxes[0].placed:
            arrangement.hold_box(layer.parent)
    arrangement.hold_the_rest()
    arrangement.change(details)
    arrangement.settle()


def _resize_one(arrangement: Arrangement, layer: Layer, pose: Pose) -> dict[str, KeyChanges]:
    drawn = layer.boxes[0]
    arrangement.transform(layer, IDENTITY)
    wide, tall = (abs(pose.box[axis + 2] - drawn.box[axis + 2]) > SAME for axis in (0, 1))
    sizes = wide or not follows_content(layer, 0), tall or not follows_content(layer, 1)
    arrangement.goals[layer.id] = Goal(pose, sizes, has_place=bool(drawn.placed), is_chosen=True)
    if layer.is_a(SymbolsNode) and tall and drawn.box.height:  # they do not grow with their box
        return {layer.id: _details(arrangement, layer, min(pose.box[axis] / drawn.box[axis] for axis in (2, 3)))}
    return {}


def _scale(arrangement: Arrangement, layers: Sequence[Layer], old: Pose, new: Rect) -> dict[str, KeyChanges]:
    """Type, lines and corners are scaled too, if both sides are."""
    across, down = (new[axis] / old.box[axis] if old.box[axis] > SAME else 1.0 for axis in (2, 3))
    within = translate(-old.box.x, -old.box.y).then(scale(across, down)).then(translate(new.x, new.y))
    change = old.turn.inverse().then(within).then(old.turn)
    factor = min(across, down) if (across - 1) * (down - 1) > 0 else 1.0
    details: dict[str, KeyChanges] = {}
    for top in layers:
        arrangement.transform(top, change)
        _aim(arrangement, top, change, factor)
        inside = (layer for layer in map(arrangement.drawn, _own_nodes(top)) if layer and factor != 1)
        details |= {layer.id: _details(arrangement, layer, factor) for layer in inside}
    return details


def _own_nodes(layer: Layer) -> list[Layer]:
    """It and all in it, but for what a partial brings."""
    return [layer, *(inner for child in layer.children if layer.children_key for inner in _own_nodes(child))]


def _aim(arrangement: Arrangement, layer: Layer, change: Matrix, factor: float) -> None:
    """Text that is as large as its words stays so. Within a row or a column, that places the nodes."""
    if not (drawn := arrangement.drawn(layer)):
        return
    placed = drawn.boxes[0].placed
    across, down = (not (drawn.is_a(TextNode, SymbolsNode) and follows_content(drawn, axis)) for axis in (0, 1))
    arrangement.goals[layer.id] = Goal(pose_of(drawn.boxes[0]).under(change), (across, down), bool(placed), True)
    if layer.kind is LayersNode or (layer.children_key and factor != 1):
        for child in layer.children:
            if layer.kind is LayersNode or child.has("width", "height"):
                _aim(arrangement, child, change, factor)


def _details(arrangement: Arrangement, layer: Layer, factor: float) -> KeyChanges:
    keys: KeyChanges = {}
    for key in _DETAILS:
        value = value_of(layer, key)
        mm = (value.value if value.unit == "mm" else None) if isinstance(value, Length) else value
        if mm and (layer.has(key) or (key == "size" and layer.is_a(TextNode, SymbolsNode))):
            written = written_text(arrangement.opened, layer, key) or "1pt"
            scaled = changed_length(written, mm, mm * factor, 0)
            if is_formula(scaled) == is_formula(written):
                keys[key] = scaled
    padding = value_of(layer, "padding")
    is_plain = not is_formula(written_text(arrangement.opened, layer, "padding"))
    if padding and is_plain and all(side.unit == "mm" for side in padding):
        keys["padding"] = " ".join(mm_text(side.value * factor) for side in padding)
    return keys
