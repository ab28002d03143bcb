"""Changes one part of a gradient, a shadow, a mapping, or a map's lines and marks."""

from typing import Any

from cutsheet.core.diagnostics import error
from cutsheet.definition.keys import Key
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import checked, set_keys
from cutsheet.editor.edits.per_card import data_for_card
from cutsheet.editor.edits.reach import Reach
from cutsheet.editor.layers import Layer
from cutsheet.editor.messages import BadRequest, Gone, Outcome
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.parts import listed_items, part_keys, parts_of, whole_of
from cutsheet.editor.views.schema import label_of

_LABEL = {"text": "", "color": "black", "stroke": "white", "stroke-width": "0.8mm"}
_DISC = {"shape": "circle", "width": "7mm", "fill": "white", "stroke": "dimgray", "stroke-width": "0.5mm"}


class SetPart(Edit):
    """Each layer keeps its other parts. With no value, the part is removed."""

    layers: list[str]
    key: str
    part: str
    value: str | None
    was: str | None = None
    reach: Reach | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        changes, saved_as = {}, None
        for layer_id in self.layers:
            layer = opened.layer(layer_id)
            key = _key_of(layer, self.key)
            written = data_for_card(opened, layer, self.key)
            whole = with_part(opened, key, written, self.part, self.value, self.was)
            changes[layer_id] = {self.key: None if whole == [] else spelling(whole)}
            saved_as = (parts_of(key, whole) or {}).get(self.part, "")
        set_keys(opened, changes, reach=self.reach)
        return Outcome(f"the change of {label_of(self.key)}", saved_as=saved_as)


class MarkRoutes(Edit):
    """Gives each route of a map a label from a `column`, or without one a disc. Its other marks stay."""

    layer: str
    column: str = ""

    def apply(self, opened: OpenFace) -> Outcome:
        layer = opened.layer(self.layer)
        key, written = _key_of(layer, "on-route"), data_for_card(opened, layer, "on-route")
        if written and listed_items(key, written) is None:
            raise error(f"“{key.label}” is worked out by a formula", remedy="reset it first")
        marks = list(listed_items(key, written) or ())
        place = next((place for place, mark in enumerate(marks) if "text" in mark), len(marks))
        if self.column:
            label = marks[place] if marks[place:] else _LABEL
            marks[place : place + 1] = [label | {"text": f"${{item[{self.column!r}]}}"}]
        else:
            marks.insert(place, _DISC)
        set_keys(opened, {self.layer: {"on-route": spelling(marks)}})
        return Outcome(f"the change of {key.label}")


def with_part(opened: OpenFace, key: Key[Any], written: Any, part: str, text: str | None, was: str | None) -> Any:
    """The value to write, from the one that is `written`."""
    if "." in part and key.control in ("line", "marks"):
        return _with_part_of_item(opened, key, written, part, text, was)
    parts = parts_of(key, written)
    if parts is None and key.control not in ("line", "pairs", "products"):
        raise Gone("that shadow" if key.control == "shadow" else "that gradient")
    parts, spec = parts or {}, part_keys(key).get(part)
    if key.control == "paint" and spec is None:
        part = _color_part(parts, part, text, was)
    if text is None:
        return whole_of(key, {name: value for name, value in parts.items() if name != part}, written)
    if spec:
        text = spelling(checked(opened, spec, text, opened.game.settings.node.pos))
    opened.confirm_overwrite(spec.label if spec else key.label, was, parts.get(part, ""), text)
    return whole_of(key, parts | {part: text}, written)


def _color_part(parts: dict[str, str], part: str, text: str | None, was: str | None) -> str:
    """A new colour of a gradient comes after any that were added meanwhile."""
    if not part.isdecimal():
        raise BadRequest("part")
    if was and (part not in parts or (text is None and parts[part] != was)):
        raise Gone("that colour")
    return part if part in parts else str(sum(name.isdecimal() for name in parts))


def _with_part_of_item(
    opened: OpenFace, key: Key[Any], written: Any, part: str, text: str | None, was: str | None
) -> list[dict[str, Any]]:
    """An item goes with its last key, or with the one that says what it is."""
    (place, _, name), items = part.partition("."), list(listed_items(key, written) or ())
    if not place.isdecimal() or (spec := part_keys(key).get(name)) is None:
        raise BadRequest("part")
    if int(place) >= len(items):
        raise Gone(f"that part of “{key.label}”")
    item = dict(items[int(place)])
    if text is None:
        item = {} if spec.required else {other: value for other, value in item.items() if other != name}
    else:
        data = checked(opened, spec, text, opened.game.settings.node.pos)
        opened.confirm_overwrite(spec.label, was, spelling(item.get(name, "")), spelling(data))
        item[name] = data
    items[int(place)] = item
    return list(filter(None, items))


def _key_of(layer: Layer, name: str) -> Key[Any]:
    if layer.kind is None or name not in layer.kind.keys:
        raise BadRequest("key")
    return layer.kind.keys[name]
