"""The page's controls, made from the tables of keys. A new one gets a control by itself."""

from typing import Any

from cutsheet.commands.scaffold.workspace import starters
from cutsheet.core.units import parse_mm
from cutsheet.definition.keys import Key, Keyed
from cutsheet.definition.types import FACE, NODES
from cutsheet.editor.starters import component_starters
from cutsheet.game.kinds import KINDS
from cutsheet.game.model import GameKeys
from cutsheet.layout.element import Element
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.shared_keys import TYPE_SIZE, TypeKeys

# Keys whose type is plain text, though they name something that can be offered.
_NAMING = {"image": "picture", "mask": "picture", "icon": "icon", "style": "style", "font": "font", "text": "lines"}
_NAMING |= dict.fromkeys(("in", "below", "above", "left-of", "right-of"), "box")
_SAMPLES = {"shadow": "{x: 0.5mm, y: 0.5mm, blur: 1mm, color: black 50%}"}
_PLACING = ("x", "y", "width", "height", "rotate", "at", "in")
# Those that are shown though they are not set. The others wait under More.
_USUAL_IN_TEXT = ("font", "size", "color", "bold", "italic", "align", "valign", "shrink-to")
_USUAL = {"fill", "stroke", "radius", "gap", "padding", "fit", "shape", "size", "color"}
_USUAL |= {"count", "front", "back", "title", "font"}


def schema_view() -> dict[str, object]:
    nodes = {
        name: {
            "about": kind.keys[name].doc.replace("`", ""),
            "holds": any(key.type is NODES for key in kind.keys.values()),
            "fields": _fields(kind, name),
        }
        for name, kind in NODE_KINDS.items()
    }
    return {
        "nodes": nodes,
        "components": {name: _fields(kind.table) for name, kind in KINDS.items()},
        "game": [field for field in _fields(GameKeys) if field["name"] not in ("format", "theme")],
        "games": list(starters().items()),
        "starters": [(name, starter.about) for name, starter in component_starters().items()],
    }


def _fields(table: type[Keyed], own: str = "") -> list[dict[str, Any]]:
    """A node's own key comes first."""
    keys = sorted(table.keys.values(), key=lambda key: key.name != own)
    listed = [key for key in keys if key.name != "kind" and (not key.type.is_tree or key.type is FACE)]
    return [_field(key) | {"group": _group(key, table, own)} for key in listed]


def _group(key: Key[Any], table: type[Keyed], own: str) -> dict[str, object]:
    if issubclass(table, Element) and (key.name in (*_PLACING, "anchor") or _control(key) == "box"):
        return {"name": "Place", "usual": key.name in _PLACING}
    is_type = TypeKeys.keys.get(key.name) is key
    usual = key.name in _USUAL_IN_TEXT if own == "text" else key.name in _USUAL and not is_type
    return {"name": "Type" if is_type else "", "usual": key.required or usual}


def _field(key: Key[Any]) -> dict[str, Any]:
    options = [option for json in key.type.json.get("anyOf", [key.type.json]) for option in json.get("enum", ())]
    named = [option for option in options if f"`{option}`" in key.type.name]  # and not their synonyms
    default = key.default if isinstance(key.default, str | bool) else None
    unit = "pt" if key.type is TYPE_SIZE else "mm"
    return {
        "name": key.name,
        "doc": key.doc.replace("`", ""),
        "required": key.required,
        "default": default,
        "gradient": "gradient" in key.type.name,
        "parts": key.type.json.get("propertyNames", {}).get("enum"),
        "sample": _SAMPLES.get(key.name),
        "control": _control(key),
        "options": named or options,
        "unit": unit,
        "hint": _hint(key, unit),
    }


def _hint(key: Key[Any], unit: str) -> str:
    if isinstance(key.default, bool) or not isinstance(key.default, int | float):
        return ""
    return f"{key.default / parse_mm(f'1{unit}'):g}{unit}" if _control(key) == "length" else f"{key.default:g}"


def _control(key: Key[Any]) -> str:
    return _NAMING.get(key.name, "text") if key.type.control == "text" else key.type.control
