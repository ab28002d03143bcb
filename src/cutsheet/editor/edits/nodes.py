"""Adds, copies, deletes, reorders and regroups the nodes of a face."""

from typing import Any

from cutsheet.core.diagnostics import error, format_list
from cutsheet.definition.types import NODES
from cutsheet.definition.yamltree import Seq
from cutsheet.editor.layers import Layer
from cutsheet.editor.open_face import OpenFace, address_text
from cutsheet.editor.request import BadRequest, Outcome, Request
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText, shifted
from cutsheet.layout.container import Overlay
from cutsheet.layout.nodes import NODE_KINDS

# What a new node starts as, where its kind's own key alone would show nothing.
_SAMPLES: dict[str, dict[str, Any]] = {
    "text": {"text": "New text"},
    "shape": {"fill": "#8fb8c9"},
    "qr": {"qr": "https://example.com"},
    "table": {"table": [["Cost", "2"], ["Range", "3"]]},
    "track": {"track": "5"},
    "hexgrid": {"hexgrid": "2"},
}
_HUGGING = ("text", "symbols", "table")  # these take their size from their content


def add(opened: OpenFace, request: Request) -> Outcome:
    kind = request.get("kind", str)
    return add_node(opened, request, kind, request.get("value", str) if "value" in request else None)


def add_node(opened: OpenFace, request: Request, kind: str, value: str | None) -> Outcome:
    """It goes into the layer `into` at `index`, or on top. Where it is free to lie anywhere, it is centred on `at`."""
    if kind not in NODE_KINDS:
        raise BadRequest("kind")
    parent, own = opened.layer(request.get("into", str, "")), NODE_KINDS[kind].keys[kind]
    first = [{"text": "New text"}] if own.type is NODES else next(iter(own.type.json.get("enum", ())), "")
    node = {kind: first} | _SAMPLES.get(kind, {}) | ({} if value is None else {kind: value})
    assert opened.side.outline
    room = parent.boxes[0].box if parent.boxes else opened.side.outline.box()
    size = f"{max(round(min(room.width, room.height) * (0.2 if kind == 'icon' else 0.5)), 2)}mm"
    placing = {} if kind in _HUGGING else {"width": size, "height": size}
    if parent.kind is None or issubclass(parent.kind, Overlay):
        point = request.items("at", float, 2) if "at" in request else room.center
        off_center = {"x": round(point[0] - room.center[0]), "y": round(point[1] - room.center[1])}
        moves = {key: f"{mm}mm" for key, mm in off_center.items() if mm}
        placing = {"at": "center", **moves, **placing}
    file, steps = _list_of(opened, parent) if parent.holder or parent.parent else _first_nodes(opened, request)
    count = len(file.at(steps).values)
    index = max(0, min(request.get("index", int, count), count))
    file.insert((*steps, index), placing | node if own.type is NODES else node | placing)
    return Outcome(f"the new {kind}", [address_text((*parent.address, index))])


def duplicate(opened: OpenFace, request: Request) -> Outcome:
    parent, indexes = _siblings(opened, request)
    file, steps = _list_of(opened, parent)
    for index in reversed(indexes):
        file.insert((*steps, indexes[-1] + 1), file.copy((*steps, index)))
    return Outcome("the copy", [address_text((*parent.address, indexes[-1] + 1 + n)) for n in range(len(indexes))])


def delete(opened: OpenFace, request: Request) -> Outcome:
    parent, indexes = _siblings(opened, request)
    file, steps = _list_of(opened, parent)
    for index in reversed(indexes):
        file.remove((*steps, index))
    return Outcome("the deletion", [])


def move(opened: OpenFace, request: Request) -> Outcome:
    """`index` is its place among the children of `into`, counted while it is still where it was."""
    layer, target = opened.layer(request.get("layer", str)), opened.layer(request.get("into", str))
    if layer.parent is None or target in layer.walk():
        raise error("a node cannot go inside itself")
    index, was = max(0, min(request.get("index", int), len(target.children))), layer.address[-1]
    if target is layer.parent and index in (was, was + 1):
        return Outcome("")
    _move(opened, layer, target, index)
    address = shifted((*target.address, index), layer.parent.address, was + 1, -1)
    return Outcome("the move", [address_text(address)])


def group(opened: OpenFace, request: Request) -> Outcome:
    kind = request.get("kind", str, "layers")
    if kind not in NODE_KINDS or NODE_KINDS[kind].keys[kind].type is not NODES:
        raise BadRequest("kind")
    parent, indexes = _siblings(opened, request)
    file, steps = _list_of(opened, parent)
    file.insert((*steps, indexes[0]), {kind: []})
    for done, index in enumerate(indexes):
        file.move((*steps, index + 1 - done), (*steps, indexes[0], kind, done))
    return Outcome("the grouping", [address_text((*parent.address, indexes[0]))])


def ungroup(opened: OpenFace, request: Request) -> Outcome:
    layer = opened.layer(request.get("layer", str))
    if not (layer.parent and layer.children and (key := layer.children_key) and layer.written):
        raise error("this node has no nodes of its own to set free")
    if own_keys := [name for name in layer.entries if name != key]:
        text = f"Its nodes will no longer get its {format_list(own_keys)}, so they may move or change."
        request.ask("ungroup", text, {"yes": "Ungroup"})
    (file, steps), index, count = _list_of(opened, layer.parent), layer.address[-1], len(layer.children)
    if file.at((*steps, index)).kind == "alias" or key not in file.at((*steps, index)).steps:
        raise error("this group is an alias of another", remedy="ungroup that one")
    file.make_list((*steps, index, key))
    for done in range(count):
        file.move((*steps, index + done, key, 0), (*steps, index + done))
    file.remove((*steps, index + count))
    return Outcome("the ungrouping", [address_text((*layer.parent.address, index + n)) for n in range(count)])


def _move(opened: OpenFace, layer: Layer, target: Layer, index: int) -> None:
    assert layer.parent
    (source_file, source), (file, steps) = _list_of(opened, layer.parent), _list_of(opened, target)
    was_single = target.holder is not None and not isinstance(target.holder, Seq)
    if source_file is file and was_single and source[: len(steps)] == steps:
        source = (*steps, 0, *source[len(steps) :])  # that node is now the first of a list
    if source_file is file:
        file.move((*source, layer.address[-1]), (*steps, index))
    else:
        file.insert((*steps, index), source_file.copy((*source, layer.address[-1])))
        source_file.remove((*source, layer.address[-1]))


def _siblings(opened: OpenFace, request: Request) -> tuple[Layer, list[int]]:
    layers = [opened.layer(address) for address in request.items("layers", str)]
    parents = {layer.parent for layer in layers}
    if len(parents) != 1 or (parent := parents.pop()) is None:
        raise error("these nodes are not side by side in the list of layers", remedy="select nodes of one group")
    return parent, sorted({layer.address[-1] for layer in layers})


def _list_of(opened: OpenFace, layer: Layer) -> tuple[YamlText, Steps]:
    """The list of the layer's children. It is written first, if need be."""
    opened.files.leading |= layer.files
    if layer.holder:
        file, steps = opened.files.find(layer.holder.source)
        file.make_list(steps)
    elif layer.written and (key := layer.children_key):
        file, steps = opened.files.find(layer.written.source)
        file.set(steps := (*steps, key), [])
    else:
        raise error("this node cannot hold others", remedy="put them in a row, a column or layers")
    return file, steps


def _first_nodes(opened: OpenFace, request: Request) -> tuple[YamlText, Steps]:
    """Gives a list of nodes to a side that has none: one that is missing, or is a finished picture."""
    settings, side = opened.component.settings, opened.side.name
    file, steps = opened.files.find(settings.node.source)
    written = opened.files.spelling(settings.source_of(side)) if side in settings.node.entries else ""
    nodes = []
    if opened.side.face.scene:
        text = f"This {side} is a finished picture. As a layer it will fill the bleed too, so it may grow a little."
        request.ask("picture", text, {"yes": "Make it the first layer"})
        nodes = [{"image": written, "in": "bleed"}]
    elif "$" in written:
        raise error(f"this row has no {side}", remedy="choose a row that has one")
    file.set((*steps, side), nodes)
    return file, (*steps, side)
