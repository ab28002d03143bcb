"""Splices lists of nodes, after `own_lists`. Nodes are found by their marks, so one splice may follow another."""

from cutsheet.core.diagnostics import error
from cutsheet.editor.arranging.names import named
from cutsheet.editor.edits.arranging.selection import parent_of
from cutsheet.editor.edits.arranging.stand_ins import write_stand_in
from cutsheet.editor.edits.reach import confirm_for_all, own_lists
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import Gone, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText


def item_of(opened: OpenFace, layer: Layer) -> tuple[YamlText, Steps]:
    """Where the node stands now. If it stood alone in place of a list, the list is written."""
    holder = parent_of(layer).holder
    assert holder
    file, _ = opened.files.find(holder.source)
    if (steps := file.steps_to(layer.mark)) is None:
        raise Gone("that layer")
    if steps and isinstance(steps[-1], int):
        return file, steps
    file.make_list(steps)
    return file, (*steps, 0)


def list_of(opened: OpenFace, parent: Layer) -> tuple[YamlText, Steps]:
    """The list of a layer's children. It is written first, if need be."""
    key = parent.children_key
    if key and parent.parent:
        file, steps = item_of(opened, parent)
        node = file.at(steps)
        if parent.holder is None:
            file.set((*steps, key), file.at((*steps, key)).data if key in node.steps else [])
        if key in file.at(steps).steps and file.at((*steps, key)).kind != "alias":
            file.make_list((*steps, key))
            return file, (*steps, key)
    if parent.holder is None:
        raise error(f"{named([parent])} cannot hold other layers", remedy="put them in a group, a row or a column")
    file, steps = opened.files.find(parent.holder.source)
    file.make_list(steps)
    return file, steps


def insert_node(opened: OpenFace, parent: Layer, before: Layer | None, node: object, mark: str) -> None:
    file, steps = _gap(opened, parent, before)
    if file.steps_to(mark) is not None:
        raise error("this layer has been added already")
    file.insert(steps, node, mark)


def remove_node(opened: OpenFace, layer: Layer) -> None:
    file, steps = item_of(opened, layer)
    file.remove(steps)


def move_node(opened: OpenFace, layer: Layer, parent: Layer, before: Layer | None) -> None:
    item_of(opened, layer)  # either list may have yet to be written, and one may lie within the other
    target_file, target = _gap(opened, parent, before)
    file, source = item_of(opened, layer)
    if file is not target_file:
        target_file.insert(target, file.copy(source, moving=True))
        file.remove(source)
    elif source[:-1] != target[:-1] or int(target[-1]) - int(source[-1]) not in (0, 1):
        file.move(source, target)


def following(layer: Layer) -> Layer | None:
    """The next in its list."""
    later = parent_of(layer).children[layer.address[-1] + 1 :]
    return later[0] if later else None


def own_face(opened: OpenFace, what: str) -> bool:
    """Like `own_lists` for the face. A side that is missing, or is a finished picture, gets a list."""
    if opened.side.stand_in and "$" not in _spelling(opened):
        write_stand_in(opened)
    if opened.side.root.holder is not None:
        return own_lists(opened, [""], what, may_be_one_cards=True)
    confirm_for_all(opened, what)
    opened.reached.reach = "component"
    settings, side = opened.component.settings, opened.side.name
    file, steps = opened.files.find(settings.node.source)
    written = _spelling(opened)
    nodes = []
    if opened.side.face.scene and written:
        text = f"This {side} is a finished picture. As a layer it will fill the bleed too, so it may grow a little."
        opened.ask("picture", text, PromptChoice("yes", "Make it the first layer"))
        nodes = [{"image": written, "in": "bleed"}]
    elif "$" in written:
        raise error(f"this row has no {side}", remedy="choose a row that has one")
    file.set((*steps, side), nodes)
    opened.reload()
    return False


def _spelling(opened: OpenFace) -> str:
    settings, side = opened.component.settings, opened.side.name
    return opened.files.spelling(settings.source_of(side)) if side in settings.node.entries else ""


def _gap(opened: OpenFace, parent: Layer, before: Layer | None) -> tuple[YamlText, Steps]:
    if before:
        return item_of(opened, before)
    file, steps = list_of(opened, parent)
    return file, (*steps, len(file.at(steps).values))
