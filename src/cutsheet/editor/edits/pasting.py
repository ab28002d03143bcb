"""Duplicates nodes, and pastes them."""

import re
from collections.abc import Collection, Sequence

from cutsheet.core.diagnostics import format_list
from cutsheet.core.geometry import enclosing, translate
from cutsheet.editor.arranging.links import LINK_KEYS, names_in
from cutsheet.editor.arranging.names import layer_name, named, own_text
from cutsheet.editor.arranging.poses import bounds_of, pose_of
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.clipping import read_clipboard
from cutsheet.editor.edits.arranging.groups import onto
from cutsheet.editor.edits.arranging.lists import following, insert_node, item_of, own_face
from cutsheet.editor.edits.arranging.luggage import Luggage
from cutsheet.editor.edits.arranging.node_data import NodeData, fresh_ids, names_at, nodes_in, relinked
from cutsheet.editor.edits.arranging.placing import MEASURES, OFFSETS, Goal, fills, follows_content
from cutsheet.editor.edits.arranging.selection import parent_of, selected
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.formulas import binding_in
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.edits.nodes import hide_on_other_cards
from cutsheet.editor.edits.per_card import exception_columns
from cutsheet.editor.edits.reach import own_lists
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import BadRequest, NewId, Number, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.splice.yaml_syntax import Steps
from cutsheet.editor.splice.yaml_text import YamlText
from cutsheet.editor.starters import unused_name

_BOXES = ("bleed", "trim", "safe", "outline")


class DuplicateNodes(Edit):
    """`new` has an id for the copy of each of the layers. A copy lies so far from its original as `by` says, or next
    in a row or column."""

    layers: list[str]
    new: list[NewId]
    by: tuple[Number, Number] = (0, 0)

    def apply(self, opened: OpenFace) -> Outcome:
        if not len(self.layers) == len(self.new) == len(set(self.new)):
            raise BadRequest("ids")
        layers = selected(opened, self.layers)
        own_lists(opened, [parent_of(layer).id for layer in layers], f"Duplicating {named(layers)}")
        layers, arrangement = selected(opened, self.layers), Arrangement.of_lists(opened, [])
        marks = {opened.layer(old): new for old, new in zip(self.layers, self.new, strict=True)}
        copies = {layer: file.copy(steps) for layer in layers for file, steps in [item_of(opened, layer)]}
        fresh = fresh_ids([copy.data for copy in copies.values()], _ids_on(opened))
        tops = {layer.parent: layer for layer in layers}
        for layer, copy in copies.items():
            insert_node(opened, parent_of(layer), following(tops[layer.parent]), copy, marks[layer])
            file, _ = item_of(opened, layer)
            for steps, node in nodes_in(copy.data, file.steps_to(marks[layer]) or ()):
                for key, names in relinked(node, fresh).items():
                    file.set((*steps, key), names)
                if any(self.by):
                    _drop_own_places(file, steps, node)
        arrangement.may_harm = any(layer.boxes and not layer.boxes[0].placed for layer in layers)
        arrangement.reload()
        made = [layer.id.removesuffix(layer.mark) + marks[layer] for layer in layers]
        arrangement.change(_own_names(opened, list(map(opened.layer, made))))
        _set_off(arrangement, list(map(opened.layer, made)), self.by)
        arrangement.finish("Duplicate")
        return Outcome(f"the copy of {named(layers)}", made)


class PasteNodes(Edit):
    """They go on top, where they were. The first gets the id `new`, the second `new` followed by 1, and so on."""

    text: str
    new: NewId

    def apply(self, opened: OpenFace) -> Outcome:
        nodes, source = read_clipboard(self.text)
        is_for_card = own_face(opened, "Pasting")
        arrangement = Arrangement.of_lists(opened, [])
        brought = Luggage(opened, source, nodes).unpack() if source else []
        _relink(nodes, _ids_on(opened))
        marks = [f"{self.new}{index or ''}" for index in range(len(nodes))]
        for node, mark in zip(nodes, marks, strict=True):
            insert_node(opened, opened.side.root, None, node, mark)
        arrangement.may_harm = True
        arrangement.reload()
        for old, mark in zip(source.layers if source else (), marks, strict=False):
            _aim(arrangement, old, opened.layer(mark))
        arrangement.settle()
        _bring_onto_the_piece(arrangement, list(map(opened.layer, marks)))
        arrangement.finish("Paste")
        if is_for_card:
            hide_on_other_cards(opened, marks)
        layers = list(map(opened.layer, marks))
        note = f"Added to the game: {format_list(brought)}." if brought else ""
        return Outcome(f"the pasting of {named(layers)}", [layer.id for layer in layers], note=note)


def _drop_own_places(file: YamlText, steps: Steps, node: NodeData) -> None:
    """A copy lies beside the usual place on every card, and so never hides under a card's own."""
    for key in OFFSETS:
        binding = binding_in(value) if isinstance(value := node.get(key), str) else None
        if binding and binding.has_fallback:
            file.set((*steps, key), binding.usual or "0mm")


def _own_names(opened: OpenFace, copies: Sequence[Layer]) -> dict[str, dict[str, str]]:
    """A text that is called by its words goes on being so, as they are about to change."""
    taken = {layer_name(layer) for layer in opened.side.root.walk() if layer not in copies}
    names = {}
    for copy in copies:
        name, words = layer_name(copy), own_text(copy, "text")
        if name in taken and (copy.has("name", "id") or not words or is_formula(words)):
            name = unused_name(re.sub(r" \d+$", "", name), taken, " ")
            names[copy.id] = {"name": name}
        taken.add(name)
    return names


def _set_off(arrangement: Arrangement, copies: Sequence[Layer], by: tuple[float, float]) -> None:
    """An offset that is a formula stays one, and the original may read the same cell."""
    free = [copy for copy in copies if copy.boxes and copy.boxes[0].placed and own_text(copy, "shape") != "outline"]
    inside = [inner for copy in free for inner in copy.walk() if inner is copy or inner.has(*LINK_KEYS)]
    across, down = (
        0 if any(is_formula(written_text(arrangement.opened, inner, key)) for inner in inside) else length
        for key, length in zip(OFFSETS, by, strict=True)
    )
    arrangement.start_from_here()
    for copy in free if across or down else ():
        arrangement.transform(copy, translate(across, down))
        arrangement.hold_box(copy.parent)


def _ids_on(opened: OpenFace) -> set[str]:
    return {name for layer in opened.side.root.walk() for name in names_in(layer, "id")}


def _relink(nodes: list[NodeData], taken: Collection[str]) -> None:
    """Links among the nodes follow their new ids. One to a node that is not on this face is dropped."""
    fresh, inside = fresh_ids(nodes, taken), [node for _, node in nodes_in(nodes)]
    known = {*_BOXES, *taken, *(name for node in inside for name in names_at(node, "id"))}
    for node in inside:
        for key in (key for key in LINK_KEYS if not known.issuperset(names_at(node, key))):
            if kept := " ".join(name for name in names_at(node, key) if name in known) or ("trim" * (key == "in")):
                node[key] = kept
            else:
                del node[key]
        node.update(relinked(node, fresh))


def _aim(arrangement: Arrangement, old: Layer, new: Layer) -> None:
    """A node that fills the bleed, the trim or the safe zone fills that of its new piece."""
    for was, now in zip(old.walk(), new.walk(), strict=False):
        if not (was.boxes and (was is old or was.has(*LINK_KEYS[:-1])) and was.mark != now.mark):
            continue
        is_on_the_face = was.has(*LINK_KEYS[:-1]) or not parent_of(was).kind
        if is_on_the_face and exception_columns(was).keys() & MEASURES and _lies_on_the_piece(arrangement, now):
            continue  # it goes where most cards have it
        is_on_the_piece = names_in(was, "in") == names_in(now, "in") and (was.has("in") or not parent_of(was).kind)
        if not (is_on_the_piece and fills(was, 0) and fills(was, 1) and not was.has(*LINK_KEYS[1:-1])):
            sizes = not follows_content(now, 0) if now.boxes else False, bool(now.boxes) and not follows_content(now, 1)
            arrangement.goals[now.id] = Goal(pose_of(was.boxes[0]), sizes)


def _lies_on_the_piece(arrangement: Arrangement, layer: Layer) -> bool:
    outline = arrangement.opened.side.outline
    return bool(outline and (not layer.boxes or outline.box().holds(bounds_of(layer).center)))


def _bring_onto_the_piece(arrangement: Arrangement, layers: Sequence[Layer]) -> None:
    """Together, if the middle of any is off it."""
    outline, boxes = arrangement.opened.side.outline, [bounds_of(layer) for layer in layers if layer.boxes]
    assert outline
    if not all(outline.box().holds(box.center) for box in boxes):
        joint = enclosing(boxes)
        wanted = onto(joint, outline.safe_box(arrangement.opened.side.safe))
        arrangement.start_from_here()
        for layer in layers:
            arrangement.transform(layer, translate(wanted.x - joint.x, wanted.y - joint.y))
