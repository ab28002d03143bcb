"""Sets the nodes of a group free, each where it is and as it looks."""

from itertools import combinations
from typing import Any

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import enclosing
from cutsheet.definition.keys import key_for
from cutsheet.definition.languages import all_twins
from cutsheet.editor.arranging.links import SIDE_LINKS
from cutsheet.editor.arranging.names import named, own_text
from cutsheet.editor.arranging.poses import ink_of
from cutsheet.editor.edits.arranging.arrangement import Arrangement
from cutsheet.editor.edits.arranging.handing import freed
from cutsheet.editor.edits.arranging.lists import insert_node, remove_node
from cutsheet.editor.edits.arranging.placing import LENGTHS, OFFSETS, PLACING_KEYS, KeyChanges, anchor_name, fills
from cutsheet.editor.edits.arranging.regrouping import by_new_ids, carried, overlap, relocate
from cutsheet.editor.edits.arranging.selection import is_arranged, parent_of
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.splice.marks import new_mark
from cutsheet.layout.element import Element
from cutsheet.layout.nodes.flow import FlowNode
from cutsheet.layout.nodes.ring import RingNode

_PAINT_KEYS = ("fill", "stroke", "stroke-width", "radius")


def require_group(layer: Layer) -> None:
    if not (layer.kind and layer.children_key == layer.kind.kind and "table" not in layer.entries):
        raise error(f"{named([layer])} is not a group, a row or a column")


def ungroup(arrangement: Arrangement, group: Layer) -> list[str]:
    """Gives the ids of what it has become. Its background becomes a shape. It asks if the look cannot be kept."""
    opened, parent = arrangement.opened, parent_of(group)
    drawn, warnings = arrangement.drawn(group) or group, _lost_effects(arrangement, group)
    merges = is_arranged(drawn) and group.is_a(FlowNode) and group.kind is parent.kind and not drawn.has(*_PAINT_KEYS)
    keys = {child.id: carried(arrangement, child, parent) | _loop(arrangement, group) for child in group.children}
    for child in group.children:
        if not merges:
            arrangement.hold_attached(child)
            keys[child.id] |= _rebased(arrangement, arrangement.drawn(child) or child, drawn)
    arrangement.hold_box(parent)
    arrangement.hold_the_rest()
    made = []
    if not merges and (remains := _remains(arrangement, drawn)):
        made = [group.id.removesuffix(group.mark) + (mark := new_mark())]
        insert_node(opened, parent, group, remains, mark)
        arrangement.hold(group)
        arrangement.renamed(group.id, made[0])
    else:
        for layer, cut in arrangement.cut_links_to([group]).items():
            keys[layer] = keys.get(layer, {}) | cut
    ids = relocate(arrangement, group.children, parent, group)
    remove_node(opened, group)
    arrangement.reload()
    arrangement.change(by_new_ids(keys, ids))
    arrangement.finish("Ungroup", warnings)
    return [*made, *(ids[child.id] for child in group.children)]


def _loop(arrangement: Arrangement, group: Layer) -> KeyChanges:
    if "for" in group.entries and (twice := [child for child in group.children if "for" in child.entries]):
        raise error(f"this group is repeated, and so is {named(twice[:1])} in it", remedy="take that out first")
    keys = "for", "as", *all_twins("for", group.entries)
    return {key: written_text(arrangement.opened, group, key) for key in keys if key in group.entries}


def _rebased(arrangement: Arrangement, child: Layer, group: Layer) -> KeyChanges:
    """It takes over whatever makes the group's place depend on the row. What is left to correct is then the same on
    every row."""
    opened = arrangement.opened
    if child.has("in"):
        return {"in": None} if own_text(child, "in") == "trim" and parent_of(group).kind is None else {}
    placed = group.boxes[0].placed if group.boxes else None
    is_whole = not group.has(*PLACING_KEYS[1:], *LENGTHS, "padding") and not is_arranged(child)
    keys = {} if placed and is_whole else freed(opened, child)
    if is_arranged(group):
        return keys | {"in": "trim"}
    keys |= _taken_over(opened, child, group)
    follows_another = group.has(*SIDE_LINKS) or value_of(group, "in") not in (None, "bleed", "trim", "safe")
    if placed and follows_another and not is_whole and child.boxes:
        own = child.boxes[0].placed
        keys |= {"at": anchor_name(placed.at), "anchor": anchor_name(own.anchor if own else (0.0, 0.0))}
    return keys


def _taken_over(opened: OpenFace, child: Layer, group: Layer) -> KeyChanges:
    """The box that the group is in, and the formulas that place it."""
    taken = [key for key in ("in", *SIDE_LINKS) if group.has(key) and not child.has(key)]
    varying = [key for key in (*OFFSETS, *LENGTHS) if is_formula(written_text(opened, group, key))]
    taken += [key for key in varying if key in OFFSETS and not is_formula(written_text(opened, child, key))]
    taken += [key for axis, key in enumerate(LENGTHS) if key in varying and child.boxes and fills(child, axis)]
    return {key: written_text(opened, group, key) for key in taken}


def _remains(arrangement: Arrangement, group: Layer) -> dict[str, Any] | None:
    """What takes its place beneath its nodes: its background, or else the room that it had in a row or a column."""
    written = arrangement.opened.files.data(group.written.source) if group.written else {}
    if group.has("fill", "stroke"):
        shape = {"circle": "circle", "hex": "hex"}.get(value_of(group, "clip"), "rect")
        paint = _PAINT_KEYS if shape == "rect" and not group.is_a(RingNode) else _PAINT_KEYS[:-1]
        kept = {key: value for key, value in written.items() if key in paint or key_for(key, Element.keys)}
        return {"shape": shape} | kept | {"name": "Background"}
    if is_arranged(group):
        kept = {
            key: written[key]
            for key in (*LENGTHS, "at", "id", "if", "for", "as", *all_twins("for", written))
            if key in written
        }
        return {"name": "Space", **kept, "layers": []}
    return None


def _lost_effects(arrangement: Arrangement, group: Layer) -> list[str]:
    """What acts on a group as a whole, and cannot be shared out among its nodes."""
    drawn, warnings = arrangement.drawn(group) or group, []
    if drawn.has("mask"):
        warnings.append("Its layers would lose its mask.")
    if value_of(drawn, "clip") != "none" and _is_cut(drawn):
        warnings.append("Its layers would no longer be cut off at its edge.")
    blends = value_of(drawn, "opacity") < 1 or value_of(drawn, "blend") != "normal"
    if blends or (drawn.has("shadow") and not drawn.has("fill")):
        has_ground = drawn.has("fill") and group.children
        if has_ground or any(overlap(arrangement, *pair) for pair in combinations(group.children, 2)):
            warnings.append("Its layers would show through one another." if blends else "Each would cast a shadow.")
    return warnings


def _is_cut(group: Layer) -> bool:
    inks = [box for child in group.children for box in ink_of(child)]
    if not (inks and group.boxes):
        return False
    box, turn = group.boxes[0].box, group.boxes[0].turn
    if value_of(group, "clip") == "rect":
        clear = box.grown(-0.3 * value_of(group, "radius").of(min(box[2:])))
    else:
        clear = box.centered(0.7 * min(box[2:]), 0.7 * min(box[2:]))
    return not clear.contains(enclosing(inks).moved(turn.inverse()), 0.01)
