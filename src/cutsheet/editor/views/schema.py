"""The page's controls, made from the tables of keys. A new key gets a label and a control by itself."""

import re
from functools import cache
from typing import Any

from cutsheet.core.scene import Color
from cutsheet.core.units import Length, parse_mm
from cutsheet.definition.glossary import KeywordKeys
from cutsheet.definition.keys import Key, Keyed
from cutsheet.definition.labels import KIND_WORDS, Section, in_words
from cutsheet.definition.languages import original_of
from cutsheet.definition.sizes import SIZE, SIZES
from cutsheet.definition.types import FACE, LINE, NODES, Control
from cutsheet.editor.messages import Message
from cutsheet.editor.parts import part_keys
from cutsheet.game.kinds import KINDS
from cutsheet.game.model import GameKeys
from cutsheet.layout.container import Container
from cutsheet.layout.nodes import NODE_KINDS
from cutsheet.layout.shared_keys import TYPE_SIZE

# In a designer's order, each with its title and the controls that come first in it.
_SECTIONS: dict[Section, tuple[str, tuple[Control, ...]]] = {
    "": ("", ("text", "choice")),
    "type": ("Type", ("font", "length", "number", "paint", "toggle", "buttons")),
    "paint": ("Fill and line", ("paint", "color")),
    "layout": ("Layout", ()),
    "place": ("Position and size", ("length", "angle", "link", "anchor")),
    "effects": ("Effects", ()),
    "logic": ("Behaviour", ()),
    "print": ("Printing", ()),
}
_STEPS = {"mm": 0.5, "pt": 0.5}


class StyleKeys(Keyed):
    """What a style is offered: every key of a node but for those that give it its kind. The usual ones are a text's."""


for _kind in NODE_KINDS.values():
    for _name, _key in _kind.keys.items():
        if _name not in StyleKeys.keys and _name not in NODE_KINDS:
            StyleKeys.add(_key.attribute, _key)


class ChoiceView(Message):
    value: str
    label: str
    hint: str = ""


class FieldView(Message):
    """`default` is the value that it has while it is not set, and `unit` that of a bare number."""

    name: str
    label: str
    tip: str
    control: Control
    section: str
    usual: bool
    required: bool
    default: str
    choices: list[ChoiceView]
    unit: str
    step: float
    least: float | None
    most: float | None
    sample: str
    translatable: bool
    parts: list["FieldView"]


class KindView(Message):
    label: str
    description: str
    holds: bool  # whether it has nodes inside it
    fields: list[FieldView]


class SchemaView(Message):
    nodes: dict[str, KindView]
    components: dict[str, KindView]
    game: list[FieldView]
    style: list[FieldView]
    keyword: list[FieldView]
    sections: list[str]


def label_of(key_name: str, node_kind: str = "") -> str:
    """What the page calls a key. The kind may be a component's too."""
    found = own_key(key_name, node_kind) or next(iter(keys_named(key_name)), None)
    if not found and (original := original_of(key_name)) and keys_named(original):
        return f"{label_of(original, node_kind)} ({key_name.removeprefix(f'{original}_')})"
    return found.label if found else in_words(key_name)


def kind_label(kind: str) -> str:
    """Of a node or a component."""
    if kind in NODE_KINDS:
        return KIND_WORDS.get(kind) or NODE_KINDS[kind].keys[kind].label
    return in_words(kind)


def choice_label(key: Key[Any], choice: str) -> str:
    return key.shown.choices.get(choice) or in_words(choice)


def own_key(name: str, kind: str) -> Key[Any] | None:
    """That of this kind of node or of component."""
    table = NODE_KINDS[kind] if kind in NODE_KINDS else KINDS[kind].table if kind in KINDS else Keyed
    return table.keys.get(name)


def keys_named(name: str) -> list[Key[Any]]:
    """Of nodes, then of components, then of the game."""
    tables = (*NODE_KINDS.values(), *(kind.table for kind in KINDS.values()), GameKeys)
    return [table.keys[name] for table in tables if name in table.keys]


@cache
def schema_view() -> SchemaView:
    nodes = {
        name: KindView(
            label=kind_label(name),
            description=_tip(kind.keys[name], kind),
            holds=any(key.type is NODES for key in kind.keys.values()),
            fields=fields_of(kind, name),
        )
        for name, kind in NODE_KINDS.items()
    }
    components = {name: KindView(kind_label(name), "", False, fields_of(kind.table)) for name, kind in KINDS.items()}
    return SchemaView(
        nodes,
        components,
        fields_of(GameKeys, "title"),
        fields_of(StyleKeys),
        [_field(key, KeywordKeys) for key in KeywordKeys.keys.values()],
        [title for title, _ in _SECTIONS.values()],
    )


def has_control(key: Key[Any]) -> bool:
    return key.control != "none" and (not key.type.is_tree or key.type is LINE or key.type.control != "text")


def unit_of(key: Key[Any]) -> str:
    """What a bare number is taken to be in."""
    return ("pt" if key.type is TYPE_SIZE else "mm") if key.control == "length" else ""


def fields_of(table: type[Keyed], first: str = "") -> list[FieldView]:
    def rank(key: Key[Any]) -> tuple[bool, bool, int]:
        leading = _SECTIONS[key.shown.section][1]
        return key.name != first, key.type is FACE, (*leading, key.control).index(key.control)

    return [_field(key, table) for key in sorted(filter(has_control, table.keys.values()), key=rank)]


def _field(key: Key[Any], table: type[Keyed]) -> FieldView:
    # A container only hands type keys down, so they are not what one looks for there.
    is_handed_down = issubclass(table, Container) and key.name in table.inherits
    section = "layout" if issubclass(table, Container) and key.control == "buttons" else key.shown.section
    is_looked_for = (not is_handed_down or section == "layout") and (table is not StyleKeys or section == "type")
    least, most = key.type.json.get("minimum"), key.type.json.get("maximum")
    is_fine = key.type.json.get("type") == "number" and most is not None and most <= 10
    return FieldView(
        name=key.name,
        label=key.label,
        tip=_tip(key, table),
        control=key.control,
        section=_SECTIONS[section][0],
        usual=key.required or (key.shown.is_usual and is_looked_for),
        required=key.required,
        default=_default(key),
        choices=[
            ChoiceView(choice, choice_label(key, choice), SIZES.get(choice, "") if key.type is SIZE else "")
            for choice in choices_of(key)
        ],
        unit=unit_of(key),
        step=key.shown.step or _STEPS.get(unit_of(key)) or (0.05 if is_fine else 1),
        least=least,
        most=most,
        sample=key.shown.sample,
        translatable=key.translatable,
        parts=[_field(part, Keyed) for part in part_keys(key).values()],
    )


def choices_of(key: Key[Any]) -> list[str]:
    options = [option for json in key.type.json.get("anyOf", [key.type.json]) for option in json.get("enum", ())]
    named = [option for option in options if f"`{option}`" in key.type.name]  # and not their synonyms
    return named or options or list(key.shown.choices)


def _default(key: Key[Any]) -> str:
    default, unit = key.default, unit_of(key)
    if isinstance(default, bool):
        return str(default).lower()
    if isinstance(default, Color):
        return default.hex
    if isinstance(default, Length):
        return f"{default.value:g}{default.unit}"
    if isinstance(default, int | float):
        return f"{default / parse_mm(f'1{unit}'):g}{unit}" if unit else f"{default:g}"
    if key.control == "ticks":
        return ", ".join(choice for choice in choices_of(key) if choice in default)
    return default if isinstance(default, str) else ""


def _tip(key: Key[Any], table: type[Keyed]) -> str:
    """Its description, with the keys and choices that this names under their labels."""

    def named(match: re.Match[str]) -> str:
        if match[1] in choices_of(key):
            return f"“{choice_label(key, match[1])}”"
        return f"“{table.keys[match[1]].label}”" if match[1] in table.keys else match[1]

    return key.shown.tip or re.sub(r"`([^`]+)`", named, key.doc).replace("Nodes", "Layers").replace("node", "layer")
