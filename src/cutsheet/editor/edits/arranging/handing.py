"""What a node has from the groups round it, as keys of its own. With them it looks the same outside those groups."""

from collections.abc import Sequence

from cutsheet.definition.nodes import NodeView
from cutsheet.editor.arranging.links import names_in
from cutsheet.editor.edits.arranging.lengths import mm_text, number_text
from cutsheet.editor.edits.arranging.placing import LENGTHS, PLACING_KEYS, KeyChanges, in_millimetres, with_icon_size
from cutsheet.editor.edits.arranging.selection import is_arranged
from cutsheet.editor.edits.keys import is_formula, written_text
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.layout.adjustable import AdjustableElement
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.nodes.text import TextNode
from cutsheet.layout.shared_keys import TypeKeys
from cutsheet.layout.text_element import TextElement

_EFFECTS = ("blend", "shadow", "stamp")


def handed_down(opened: OpenFace, layer: Layer, groups: Sequence[Layer]) -> KeyChanges:
    """`groups` are those that it leaves, from the innermost."""
    keys: KeyChanges = {}
    for key in (*_type_keys(opened, layer), *_fitting_keys(layer), *_EFFECTS):
        givers = (group for group in groups if group.has(key) and not (key == "shadow" and group.has("fill")))
        if not layer.has(key) and (giver := next(givers, None)):
            keys[key] = written_text(opened, giver, key)
    return keys | _avoided(layer, groups) | _opacity(opened, [layer, *groups]) | _condition(opened, [layer, *groups])


def freed(opened: OpenFace, layer: Layer) -> KeyChanges:
    """The keys with which it can place itself in any box. Where it then lies has still to be set."""
    if not layer.boxes or layer.has("in"):
        return {}
    keys = in_millimetres(opened, layer)
    return keys | {"at": "top-left"} if is_arranged(layer) and not layer.boxes[0].placed else keys


def lined_up(opened: OpenFace, layer: Layer, factor: float = 1.0) -> KeyChanges:
    """The keys with which a row or a column places it, at its size times `factor`. Text takes what it needs."""
    keys: KeyChanges = {key: None for key in PLACING_KEYS if key in layer.entries}
    for axis, length in enumerate(LENGTHS) if layer.boxes else ():
        given, size = value_of(layer, length), layer.boxes[0].box[axis + 2]
        is_natural = layer.is_a(TextElement) or (layer.children and layer.has("at"))
        is_kept = (given is None and is_natural) or (given and given.unit == "mm" and factor == 1)
        if not (is_kept or is_formula(written_text(opened, layer, length))):
            keys[length] = mm_text(size * factor)
    return with_icon_size(layer, keys)


def _type_keys(opened: OpenFace, layer: Layer) -> list[str]:
    """Those that would do something on it."""
    if layer.kind is None or layer.written is None:
        return []
    kind, source = layer.kind, layer.written.source
    views = [NodeView(node, NODE_KINDS) for node in opened.game.templates.all_nodes if node.source == source][:1]
    taken = (key for key in TypeKeys.keys if key in kind.inherits and key in kind.keys)
    return [key for key in taken if all(need.is_met(view) for view in views for need in kind.needs_of(key))]


def _holds_text(layer: Layer) -> bool:
    return layer.is_a(AdjustableElement) and any(inner.is_a(TextNode) for inner in layer.walk())


def _fitting_keys(layer: Layer) -> list[str]:
    can_shrink = any(inner.has("shrink-to") for inner in layer.walk())
    return ["avoid-gap", *["shrink"] * can_shrink] if _holds_text(layer) else []


def _avoided(layer: Layer, groups: Sequence[Layer]) -> KeyChanges:
    theirs = [name for group in groups for name in names_in(group, "avoid") if name not in names_in(layer, "id")]
    names = dict.fromkeys([*names_in(layer, "avoid"), *theirs])
    return {"avoid": " ".join(names)} if theirs and _holds_text(layer) else {}


def _opacity(opened: OpenFace, layers: Sequence[Layer]) -> KeyChanges:
    faint = [layer for layer in layers if layer.has("opacity")]
    if faint in ([], layers[:1]):
        return {}
    if len(faint) == 1:
        return {"opacity": written_text(opened, faint[0], "opacity")}
    product = 1.0
    for layer in faint:
        product *= value_of(layer, "opacity")
    return {"opacity": number_text(product)}


def _condition(opened: OpenFace, layers: Sequence[Layer]) -> KeyChanges:
    conditions = [written_text(opened, layer, "if") or "false" for layer in reversed(layers) if "if" in layer.entries]
    if len(conditions) == ("if" in layers[0].entries):
        return {}
    return {"if": conditions[0] if len(conditions) == 1 else " and ".join(f"({text})" for text in conditions)}
