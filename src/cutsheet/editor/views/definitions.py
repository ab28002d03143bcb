"""The settings of the game and of one component, as the inspector shows them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from cutsheet.core.units import format_size
from cutsheet.definition.keys import key_for
from cutsheet.definition.sizes import SIZE
from cutsheet.definition.types import FACE
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.editor.edits.keys import is_formula
from cutsheet.editor.languages import languages_of
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.views.schema import StyleKeys
from cutsheet.editor.views.values import (
    ValueView,
    where_written,
    written_value,
)
from cutsheet.editor.views.words import KeywordView, keyword_views
from cutsheet.game.model import GameKeys


class ComponentView(Message):
    kind: str
    sides: list[str]
    values: dict[str, ValueView]


class RuleView(Message):
    path: tuple[str, ...]
    value: ValueView


class GameView(Message):
    values: dict[str, ValueView]
    rules: list[RuleView]
    colors: dict[str, ValueView]
    icons: list[str]
    fonts: list[str]
    main_font: str
    styles: dict[str, dict[str, ValueView]]
    templates: list[str]
    keywords: list[KeywordView]
    languages: list[str]  # that it is being translated into


def component_view(opened: OpenFace) -> ComponentView:
    written = opened.listed.get(opened.name)
    entries, keys = written.entries if isinstance(written, Map) else {}, opened.kind.table.keys if opened.kind else {}
    values = {}
    for name, node in entries.items():
        if name in keys and keys[name].type is FACE and isinstance(node, Seq | Map):
            values[name] = ValueView("", where_written(opened, node.source), is_nodes=True)
        elif name not in ("kind", "data"):
            result = _worked_out(opened, name, node)
            values[name] = replace(
                written_value(opened, node, keys.get(name)), result=result, is_stray=not key_for(name, keys)
            )
    return ComponentView(opened.kind.name if opened.kind else "", opened.sides, values)


def _worked_out(opened: OpenFace, name: str, node: Node) -> str:
    """The lengths of a named size, or what a formula comes to."""
    settings = opened.loaded.settings if opened.loaded else None
    if settings is None or name not in settings.keys or name not in settings or not isinstance(node, Scalar):
        return ""
    value = getattr(settings, settings.keys[name].attribute)
    if settings.keys[name].type is SIZE:
        return "" if node.text[:1].isdecimal() else format_size(value)
    return as_text(value) if is_formula(node.text) and isinstance(value, str | int) else ""


def game_view(opened: OpenFace) -> GameView:
    game, theme = opened.game, opened.game.theme
    sections: dict[str, dict[str, Node]] = {"colors": {}, "styles": {}, "templates": {}}
    for tree in opened.definitions:
        for name, entries in sections.items():
            entries |= section.entries if isinstance(section := tree.entries.get(name), Map) else {}
    hexes = {name: [color.hex_with_alpha] for name, color in theme.colors.items()}
    top = game.settings.written.entries
    plain = [name for name in top if (key := key_for(name, GameKeys.keys)) and not key.type.is_tree]
    return GameView(
        values={name: written_value(opened, node) for name, node in top.items() if name in plain},
        rules=list(_rules(opened, top.get("rules"), game.rules, ())),
        colors={
            name: replace(written_value(opened, node), colors=hexes.get(name, []))
            for name, node in sections["colors"].items()
        },
        icons=list(theme.icons),
        fonts=list(theme.fonts),
        main_font=next((name for name, family in theme.fonts.items() if family == theme.font), ""),
        styles={name: _style(opened, style) for name, style in sections["styles"].items()},
        templates=list(sections["templates"]),
        keywords=keyword_views(opened),
        languages=languages_of(game),
    )


def _style(opened: OpenFace, style: Node) -> dict[str, ValueView]:
    keys, entries = StyleKeys.keys, style.entries if isinstance(style, Map) else {}
    return {
        name: replace(written_value(opened, node, keys.get(name)), is_stray=name not in keys)
        for name, node in entries.items()
    }


def _rules(opened: OpenFace, node: Node | None, values: Any, path: tuple[str, ...]) -> Iterator[RuleView]:
    if not isinstance(node, Map):
        return
    for name, rule in node.entries.items():
        if isinstance(rule, Map):
            yield from _rules(opened, rule, values.get(name, {}), (*path, name))
        else:
            value = written_value(opened, rule)
            result = as_text(values.get(name))[:200] if is_formula(value.text) else ""
            yield RuleView((*path, name), replace(value, result=result))
