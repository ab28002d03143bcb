"""Puts nodes into a new group, a row or a column."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from cutsheet.core.geometry import IDENTITY, Rect, enclosing, translate
from cutsheet.editor.arranging.links import SIDE_LINKS
from cutsheet.editor.arranging.names import named, own_text
from cutsheet.editor.arranging.poses import Pose, bounds_of, element_of, frame_of, ink_of, pose_round, shown_poses
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.handing import freed, lined_up
from cutsheet.editor.edits.arranging.lengths import mm_text, number_text
from cutsheet.editor.edits.arranging.lists import following, insert_node
from cutsheet.editor.edits.arranging.pinning import nearest_pin
from cutsheet.editor.edits.arranging.placing import LENGTHS, OFFSETS, Goal, KeyChanges, anchor_name, parent_box
from cutsheet.editor.edits.arranging.regrouping import by_new_ids, carried, overlap, relocate
from cutsheet.editor.edits.arranging.selection import arranges, is_arranged, parent_of
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.layers import Layer, value_of
from cutsheet.layout.nodes.flow import FlowNode
from cutsheet.layout.nodes.icon import IconNode
from cutsheet.layout.nodes.image import ImageNode
from cutsheet.layout.text_element import TextElement

_GAP = 2.0  # millimetres
_ROUND_SHAPES = ("circle", "ring", "star", "hex")


def host_of(layers: Sequence[Layer]) -> Layer:
    """The innermost layer that holds them all."""
    return next(outer for outer in layers[0].ancestors if all(outer in layer.ancestors for layer in layers))


def group(arrangement: Arrangement, layers: Sequence[Layer], new: str) -> None:
    """Nothing moves, or it asks."""
    host = host_of(layers)
    before, warnings = _place_in_order(arrangement, layers, host)
    keys = {layer.id: carried(arrangement, layer, host) for layer in layers}
    if host.is_a(FlowNode) and all(layer.parent is host for layer in layers) and any(map(is_arranged, layers)):
        node, goal = _nested_flow(arrangement, layers, host), None
    else:
        node, goal = _free_group(arrangement, layers, host, keys)
        arrangement.hold_the_rest()
    made = _gather(arrangement, layers, host, before, node, new, keys)
    if goal:
        arrangement.goals[made.id] = goal
    arrangement.finish("Group", warnings)


def line_up(arrangement: Arrangement, layers: Sequence[Layer], new: str, kind: str) -> None:
    """They stand side by side where they were, in the order in which they lay, and are made to fit on the piece."""
    opened, host, axis = arrangement.opened, host_of(layers), int(kind == "column")
    assert opened.side.outline
    room = opened.side.outline.safe_box(opened.side.safe)
    drawn = {layer: arrangement.drawn(layer) or layer for layer in layers}
    boxes = {layer: _content_box(drawn[layer]) for layer in layers if drawn[layer].boxes}
    ordered = sorted(layers, key=lambda layer: boxes[layer].center[axis] if layer in boxes else math.inf)
    gap = min(_GAP, round(room[axis + 2] / 8 / len(layers), 1))
    factor = _to_fit(list(boxes.values()), room, axis, gap)
    keys = {layer.id: carried(arrangement, layer, host) | lined_up(opened, drawn[layer], factor) for layer in layers}
    is_free = not (host.is_a(FlowNode) and any(layer.parent is host and is_arranged(layer) for layer in layers))
    is_on_the_piece = arranges(host) or not host.kind or any(layer.has("in") for layer in layers)
    placing = ({"in": "safe"} if is_on_the_piece else {}) | {"at": "center"} if is_free else {}
    for layer in layers:
        arrangement.transform(layer, IDENTITY)
    arrangement.hold_the_rest()
    arrangement.release(*layers)
    arrangement.may_harm = True
    node = placing | {"gap": mm_text(gap), **_centring(layers, kind), kind: []}
    made = _gather(arrangement, ordered, host, following(_within(host, layers[-1])), node, new, keys)
    if is_free and made.boxes and boxes:
        _put_within(arrangement, made, onto(enclosing(boxes.values()).centered(*bounds_of(made)[2:]), room), axis)
    arrangement.finish("Group")


def _put_within(arrangement: Arrangement, flow: Layer, wanted: Rect, axis: int) -> None:
    """It grows from the nearest edge of its box, so it stays inside on every row. If that leaves a row too little
    room, it starts at that very edge."""
    pose, room = shown_poses(flow)[0], parent_box(flow)
    pose = pose.under(translate(wanted.x - pose.bounds.x, wanted.y - pose.bounds.y))
    pin = nearest_pin(pose.bounds.moved(frame_of(flow.boxes[0]).inverse()), room)
    arrangement.goals[flow.id] = Goal(pose, (False, False), keeps_pin=True)
    arrangement.change({flow.id: {"at": anchor_name(pin)}})
    arrangement.settle()
    flush = {OFFSETS[each] for each in (0, 1) if pin[each] == 0.5 or (each == axis and arrangement.new_errors())}
    del arrangement.goals[flow.id]
    arrangement.change({flow.id: dict.fromkeys(flush & arrangement.opened.layer(flow.id).entries.keys())})


def _centring(layers: Sequence[Layer], kind: str) -> dict[str, str]:
    """A column's `align` would reach the text in it too."""
    if kind == "row":
        return {"valign": "center"}
    return {} if any(inner.is_a(TextElement) for layer in layers for inner in layer.walk()) else {"align": "center"}


def onto(box: Rect, room: Rect) -> Rect:
    """The box, moved as little as brings it inside. One that is too large is centred."""
    x, y = (
        min(max(box[axis], room[axis]), room[axis] + spare) if spare >= 0 else room[axis] + spare / 2
        for axis in (0, 1)
        for spare in [room[axis + 2] - box[axis + 2]]
    )
    return box._replace(x=x, y=y)


def _gather(
    arrangement: Arrangement,
    layers: Sequence[Layer],
    host: Layer,
    before: Layer | None,
    node: dict[str, Any],
    new: str,
    keys: dict[str, KeyChanges],
) -> Layer:
    opened = arrangement.opened
    insert_node(opened, host, before, node, new)
    arrangement.reload()
    made = next(child for child in opened.layer(host.id).children if child.mark == new)
    ids = relocate(arrangement, [opened.layer(layer.id) for layer in layers], made, None)
    arrangement.reload()
    arrangement.change(by_new_ids(keys, ids), ends_places=arranges(made))
    return opened.layer(made.id)


def _within(host: Layer, layer: Layer) -> Layer:
    """The host's child that is the layer, or that holds it."""
    return next(outer for outer in (layer, *layer.ancestors) if outer.parent is host)


def _place_in_order(arrangement: Arrangement, layers: Sequence[Layer], host: Layer) -> tuple[Layer | None, list[str]]:
    """What the group goes before. That is as high as can be without changing what covers what, or else it warns."""
    first, last = (_within(host, layer).address[-1] for layer in (layers[0], layers[-1]))
    between = [other for child in host.children[first : last + 1] for other in _others(child, layers)]
    pairs = [(own, other) for own in layers for other in between if overlap(arrangement, own, other)]

    def swapped(index: int) -> list[tuple[Layer, Layer]]:
        """If the group stands before the host's child of that index."""
        is_beneath = {other: _within(host, other).address[-1] < index for other in between}
        return [(own, other) for own, other in pairs if is_beneath[other] != (other.address < own.address)]

    index = min(range(last + 1, first - 1, -1), key=lambda index: len(swapped(index)))
    warnings = [
        f"{named([own])} would {'go behind' if other.address < own.address else 'come in front of'} {named([other])}."
        for own, other in swapped(index)[:1]
    ]
    return next(iter(host.children[index:]), None), warnings


def _others(layer: Layer, members: Sequence[Layer]) -> list[Layer]:
    """The parts of it that stay out of the group."""
    if layer in members:
        return []
    if not any(layer in member.ancestors for member in members):
        return [layer]
    return [other for child in layer.children for other in _others(child, members)]


def _nested_flow(arrangement: Arrangement, layers: Sequence[Layer], host: Layer) -> dict[str, Any]:
    """Only a row within a row leaves its nodes where they are."""
    assert host.kind and issubclass(host.kind, FlowNode)
    copied = ("gap",) if host.kind.axis else ("gap", "valign")
    node: dict[str, Any] = {key: written_text(arrangement.opened, host, key) for key in copied if host.has(key)}
    lengths = [value_of(layer, LENGTHS[host.kind.axis]) for layer in layers]
    if shares := sum(length.value for length in lengths if length and length.unit == "fr"):
        node[LENGTHS[host.kind.axis]] = f"{number_text(shares)}fr"
    return node | {host.kind.kind: []}


def _free_group(
    arrangement: Arrangement, layers: Sequence[Layer], host: Layer, keys: dict[str, KeyChanges]
) -> tuple[dict[str, Any], Goal | None]:
    """The group and its place. It adds to `keys` what its nodes need.

    A node whose box depends on its row or its room must keep that room. On the face it can name it, as `in: trim`.
    Elsewhere the group has to fill its parent, though its handles still hug its nodes.
    """
    drawn = [layer for layer in map(arrangement.drawn, layers) if layer]
    for layer in drawn:
        arrangement.hold_attached(layer)
        arrangement.hold_box(layer.parent)
        keys[layer.id] |= freed(arrangement.opened, layer) if parent_of(layer).id != host.id else {}
    own = [layer for layer in layers if not layer.has("in") and layer.parent is host]
    places = Counter(value_of(layer, "at") or "top-left" for layer in own)
    loose = [layer for layer in own if not _is_rigid(arrangement, layer)]
    outside = {"in": "trim"} if host.is_a(FlowNode) else {}
    if not drawn or (host.kind and (loose or len(places) > 1)):
        return outside | {"layers": []}, None
    for layer in loose:
        keys[layer.id]["in"] = "trim"
    pose = _joint_pose(drawn, host)
    at = places.most_common(1)[0][0] if places else value_of(drawn[0], "at")
    return outside | _boxed(pose.box, at), Goal(pose)


def _boxed(box: Rect, at: str | None) -> dict[str, Any]:
    """A group of that size. Its offsets are found by measurement."""
    placing = {} if at in (None, "top-left") else {"at": at}
    return placing | {"x": "0mm", "y": "0mm", "width": mm_text(box.width), "height": mm_text(box.height), "layers": []}


def _joint_pose(layers: Sequence[Layer], host: Layer) -> Pose:
    turn = host.boxes[0].turn if host.boxes else IDENTITY
    poses = (pose for layer in layers for pose in shown_poses(layer)[: None if "for" in layer.entries else 1])
    return pose_round(poses, turn)


def _is_rigid(arrangement: Arrangement, layer: Layer) -> bool:
    """Whether its box is the same on every row, and in any room."""
    if not (drawn := arrangement.drawn(layer)) or drawn.has(*SIDE_LINKS, "for"):
        return False
    keys = (*OFFSETS, *LENGTHS)
    if any(is_formula(written_text(arrangement.opened, drawn, key)) for key in (*keys, "at", "anchor", "style")):
        return False
    if any(length.unit != "mm" for key in keys if (length := value_of(drawn, key))):
        return False
    has_aspect = own_text(drawn, "shape") in _ROUND_SHAPES or drawn.is_a(IconNode, ImageNode)
    return sum(value_of(drawn, length) is not None for length in LENGTHS) >= 2 - has_aspect


def _content_box(layer: Layer) -> Rect:
    """A text that fills its room is taken to be where its words are."""
    is_loose = layer.is_a(TextElement) and not (layer.has("width") or element_of(layer.boxes[0]).hugs)
    return enclosing(ink) if is_loose and (ink := ink_of(layer)) else bounds_of(layer)


def _to_fit(boxes: Sequence[Rect], room: Rect, axis: int, gap: float) -> float:
    length, breadth = sum(box[axis + 2] for box in boxes), max((box[3 - axis] for box in boxes), default=0.0)
    along = (room[axis + 2] - gap * (len(boxes) - 1) - 0.02) / max(length, 0.01)
    return min(1.0, along, (room[3 - axis] + 0.001) / max(breadth, 0.01))
