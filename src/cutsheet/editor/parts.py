"""A gradient, a shadow, a mapping or a list of those as named parts, each of which has a control of its own."""

from collections.abc import Mapping
from typing import Any

from cutsheet.core.diagnostics import error
from cutsheet.definition.keys import Key, Keyed, Keys, key, required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import ANGLE, TEXT, choice
from cutsheet.editor.open_files import spelling
from cutsheet.layout.effects import USUAL_SHADOW, ShadowKeys
from cutsheet.layout.nodes.shape import ShapeNode
from cutsheet.layout.nodes.text import TextNode
from cutsheet.layout.shared_keys import Stroked

_SHAPES = ("linear", "radial")


class _GradientKeys(Keyed):
    """Its colours are parts too, named 0, 1 and so on."""

    shape = required(choice(*_SHAPES), "Along a line, or out from the centre.", shown=usual("Gradient"))
    angle = key(ANGLE, "The way that it runs: 0 is up, and 90 to the right.", 180.0, shown=usual("Angle", step=5))
    stops = key(TEXT, "How far along each colour lies, such as 20% 100%.", shown=usual("Colour positions"))


_LINE_KEYS = {name: Stroked.keys[name] for name in ("stroke", "stroke-width", "dash", "cap")}
_MARK_KEYS = {
    **{name: TextNode.keys[name] for name in ("text", "size", "color")},
    **{name: ShapeNode.keys[name] for name in ("shape", "width", "fill", "stroke", "stroke-width")},
}
_PART_KEYS = {"shadow": ShadowKeys.keys, "paint": _GradientKeys.keys, "line": _LINE_KEYS, "marks": _MARK_KEYS}


def part_keys(owner: Key[Any]) -> Keys:
    return _PART_KEYS.get(owner.control, {})


def listed_items(owner: Key[Any], written: Any) -> list[dict[str, Any]] | None:
    """The lines or the marks of a list. Their parts are named by place and key, as in `0.stroke`."""
    items = [written] if owner.control == "marks" and isinstance(written, dict) else written
    is_list = owner.control in ("line", "marks") and isinstance(items, list)
    return items if is_list and all(isinstance(item, dict) for item in items) else None


def parts_of(owner: Key[Any], written: Any) -> dict[str, str] | None:
    """None if the value has no parts."""
    if items := listed_items(owner, written):
        return {f"{index}.{name}": spelling(part) for index, item in enumerate(items) for name, part in item.items()}
    if owner.control == "shadow" and isinstance(written, str) and written.lower() in ("true", "yes", "1"):
        return dict(USUAL_SHADOW)
    if not isinstance(written, dict) or owner.control not in ("shadow", "paint", "line", "pairs", "products"):
        return None
    if owner.control != "paint":
        return {name: spelling(part) for name, part in written.items()}
    shape = next((name for name in _SHAPES if isinstance(written.get(name), list)), None)
    if shape is None:
        return None
    parts = {"shape": shape} | {str(index): spelling(color) for index, color in enumerate(written[shape])}
    for name in ("angle", "stops"):
        if name in written:
            parts[name] = " ".join(map(spelling, written[name] if isinstance(written[name], list) else [written[name]]))
    return parts


def whole_of(owner: Key[Any], parts: Mapping[str, str], written: Any) -> Any:
    """The value that has these parts. Those that have not changed stay as they are `written`."""
    before = parts_of(owner, written) or {}
    kept = {name: written[name] for name in parts if before.get(name) == parts[name] and _holds(written, name)}
    if owner.control != "paint":
        return {**parts, **kept}
    colors = [text for name, text in parts.items() if name.isdecimal()]
    if len(colors) < 2:
        raise error("a gradient needs two colours", remedy="choose “Solid colour” for one")
    whole: dict[str, Any] = {parts.get("shape", _SHAPES[0]): colors}
    if "angle" in parts:
        whole["angle"] = parts["angle"]
    if "stops" in parts and len(colors) == sum(name.isdecimal() for name in before):  # they belong to so many colours
        stops = parts["stops"].replace(",", " ").split()
        whole["stops"] = kept.get("stops", [f"{stop}%" if stop[-1].isdecimal() else stop for stop in stops])
    return whole


def _holds(written: Any, name: str) -> bool:
    return isinstance(written, dict) and name in written
