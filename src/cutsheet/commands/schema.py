"""The tables of keys as a JSON Schema, for completion and checking in editors."""

import json
from collections.abc import Mapping
from typing import Any

from cutsheet.definition.glossary import KeywordKeys
from cutsheet.definition.keys import Keys
from cutsheet.definition.languages import ENDING
from cutsheet.definition.templates import TemplateKeys, style_keys
from cutsheet.definition.theme import FontKeys, ThemeKeys
from cutsheet.definition.types import ANGLE, FLAG, Type
from cutsheet.exports.releases.settings import ReleaseKeys
from cutsheet.exports.vendors.catalog import ProductKeys, VendorKeys
from cutsheet.game.kinds import KINDS
from cutsheet.game.model import ConstraintKeys, GameKeys
from cutsheet.game.playable.puzzle import PlayableKeys
from cutsheet.game.setup.keys import EntryKeys, SetupKeys
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.tables.data import DataKeys

Json = dict[str, Any]

_FILE: Json = {"type": "string"}
# What the loader takes besides the type's own JSON. An editor's YAML has no `yes`, and no degrees.
_ALSO: dict[str, Json] = {
    FLAG.name: {"enum": ["yes", "no", 0, 1]},
    ANGLE.name: {"type": "string", "pattern": r"^[-+]?[0-9.]+ ?(deg|°)$"},
}


def schema_text(root: str = "game") -> str:
    """The schema of a `game`, `component`, `template` or `theme` file."""
    product = _record(ProductKeys.keys)
    needed = product.pop("required")  # but not to correct a product of ours
    vendor = _record(VendorKeys.keys, products=_each(product | {"dependencies": dict.fromkeys(needed, needed)}))
    sections = {"playable": _record(PlayableKeys.keys), "vendors": _each(vendor), "release": _record(ReleaseKeys.keys)}
    sections["setup"] = _record(SetupKeys.keys)
    game = _record(GameKeys.keys, **{name: _either(_FILE, section) for name, section in sections.items()})
    whole = {"required": game.pop("required"), "properties": {"components": game["properties"]["components"]}}
    game["properties"]["components"] = {"description": GameKeys.components.doc}  # with `from`, a few keys will do
    files = {
        "game": game | {"if": {"required": ["from"]}, "else": whole},
        "component": _ref("component"),
        "template": _ref("template"),
        "theme": _record(ThemeKeys.keys),
    }
    body = {"allOf": [files[root]]} if "$ref" in files[root] else files[root]  # a $ref hides the keys beside it
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"Cutsheet {root}"}
    return json.dumps({**head, **body, "$defs": _definitions()}, indent=1) + "\n"


def _definitions() -> Json:
    components = [_record(kind.table.keys, kind={"const": name}) for name, kind in KINDS.items()]
    nodes = [{"title": name, **_record(kind.keys), "required": [name]} for name, kind in NODE_KINDS.items()]
    keywords = _either(_FILE, _each(_either(_value(KeywordKeys.style.type), _record(KeywordKeys.keys))))
    constraint = _either({"type": "string"}, _record(ConstraintKeys.keys))
    return {
        "reference": {"description": "`$column` or `${expression}`", "type": "string", "pattern": r"\$"},
        "components": _each(_either(_FILE, _ref("component"))),
        "component": _either(*components),
        "data": _either(_FILE, _list({"type": "object"}), _record(DataKeys.keys)),
        "face": _either({"type": ["string", "null"]}, _ref("nodes")),
        "nodes": _either(_list(_ref("node")), _ref("node")),
        "node": _either(*nodes),
        "templates": _each(_ref("template")),
        "template": _either(_ref("nodes"), _record(TemplateKeys.keys)),
        "styles": _each(_record(style_keys(NODE_KINDS))),
        "keywords": _either(_list(keywords), keywords),
        "fonts": _each(_either(_FILE, _record(FontKeys.keys))),
        "setup-entry": _record(EntryKeys.keys),
        "constraints": _either(_list(constraint), constraint),
    }


def _record(keys: Keys, **given: Json) -> Json:
    properties = {name: {"description": key.doc, **(given.get(name) or _value(key.type))} for name, key in keys.items()}
    required = [name for name, key in keys.items() if key.required]
    record = {"type": "object", "properties": properties, "additionalProperties": False}
    if translations := {f"^{name}{ENDING}$": properties[name] for name, key in keys.items() if key.translatable}:
        record["patternProperties"] = translations
    return record | ({"required": required} if required else {})


def _value(type_: Type[Any]) -> Json:
    if "$ref" in type_.json:
        return {"allOf": [dict(type_.json)]}
    if type_.is_tree or not type_.json:
        return dict(type_.json)
    value = _or_reference(type_.json)
    return _either(*value["anyOf"], _ALSO[type_.name]) if type_.name in _ALSO else value


def _or_reference(schema: Mapping[str, Any]) -> Json:
    """Any value, or any item of one, may be worked out from a row or the rules."""
    if not schema:
        return {}
    options = []
    for option in schema.get("anyOf", [schema]):
        nested = {key: _or_reference(option[key]) for key in ("items", "additionalProperties") if key in option}
        flags = {"enum": [*option["enum"], True, False]} if "true" in option.get("enum", ()) else {}
        options.append({**option, **nested, **flags})
    return _either(*options, _ref("reference"))


def _ref(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def _either(*options: Json) -> Json:
    return {"anyOf": list(options)}


def _list(item: Json) -> Json:
    return {"type": "array", "items": item}


def _each(value: Json) -> Json:
    return {"type": "object", "additionalProperties": value}
