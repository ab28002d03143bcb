"""Chooses the point that a node is pinned by, so that where it is put holds on every row."""

from cutsheet.core.geometry import Point, Rect
from cutsheet.editor.arranging.links import SIDE_LINKS
from cutsheet.editor.arranging.poses import SAME, bounds_of, element_of, frame_of
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.placing import LENGTHS, KeyChanges, anchor_name, parent_box
from cutsheet.editor.edits.arranging.selection import parent_of
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.container import Container
from cutsheet.layout.nodes.layers import LayersNode
from cutsheet.layout.text_element import TextElement

_CENTRED = 0.5  # millimetres


def on_the_line(layer: Layer, axis: int, share: float) -> list[Layer]:
    """The layer, and those in a group that give it that edge or that centre."""

    def line(of: Layer) -> float:
        return bounds_of(of)[axis] + share * bounds_of(of)[axis + 2]

    children = [child for child in layer.children if child.boxes] if layer.kind is LayersNode else []
    lined = (child for child in children if abs(line(child) - line(layer)) < SAME)
    return [layer, *(inner for child in lined for inner in on_the_line(child, axis, share))]


def pin_by(arrangement: Arrangement, layer: Layer, axis: int, share: float, is_carried: bool) -> KeyChanges:
    """The keys that pin it by that edge or centre, if its length depends on the row. Call once it has a goal.
    One that `is_carried` by its group is still measured from the same point of that."""
    drawn = layer.boxes[0]
    frame = frame_of(drawn)
    if abs(frame.b) > abs(frame.a):  # its group lies on its side
        axis, share = 1 - axis, share if (frame.c, frame.b)[axis] > 0 else 1 - share
    elif (frame.a, frame.d)[axis] < 0:
        share = 1 - share
    varies = [_varies(arrangement.opened, layer, each) for each in (0, 1)]
    if not varies[axis]:
        return {}
    if not drawn.placed:
        is_across = ("column", "row")[axis] in parent_of(layer).entries
        hugs = drawn.box[axis + 2] < parent_box(layer)[axis + 2] - SAME
        return {"at": _with((0.5, 0.5), axis, share)} if is_across and hugs else {}
    if not (element_of(drawn).hugs or all(map(layer.has, LENGTHS))):
        return {}
    arrangement.goals[layer.id] = arrangement.goals[layer.id]._replace(sizes=(not varies[0], not varies[1]))
    arrangement.may_harm = True
    return _pinned(layer, axis, share, is_carried)


def nearest_pin(box: Rect, room: Rect) -> Point:
    """From there, what lies in the box grows into the room and never out of it."""
    x, y = (
        0.5 if abs(off) < _CENTRED else float(off > 0)
        for off in (box.center[axis] - room.center[axis] for axis in (0, 1))
    )
    return x, y


def _pinned(layer: Layer, axis: int, share: float, is_carried: bool) -> KeyChanges:
    """An end of its box that another layer sets may differ from row to row, so it is measured from the other end."""
    placed = layer.boxes[0].placed
    assert placed
    ends = [end for link, (along, end) in SIDE_LINKS.items() if along == axis and layer.has(link)]
    at = _with(placed.at, axis, placed.at[axis] if is_carried else 1 - ends[0] if len(ends) == 1 else share)
    anchor = _with(placed.anchor, axis, share)
    if (at, anchor) == (anchor_name(placed.at), anchor_name(placed.anchor)):
        return {}
    return {"at": at, "anchor": None if anchor == at and not layer.has("style") else anchor}


def _with(point: Point, axis: int, share: float) -> str:
    return anchor_name((point[0], share) if axis else (share, point[1]))


def _varies(opened: OpenFace, layer: Layer, axis: int) -> bool:
    if value_of(layer, LENGTHS[axis]) is not None:
        return is_formula(written_text(opened, layer, LENGTHS[axis]))
    keys = (LENGTHS[1 - axis], layer.kind.kind if layer.kind else "")
    return layer.is_a(TextElement, Container) or any(is_formula(written_text(opened, layer, key)) for key in keys)
