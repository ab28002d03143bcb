"""Finds and writes a value by its path from the top of the game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cutsheet.definition.yamltree import Map, Node
from cutsheet.editor.copies import keep_file_names
from cutsheet.editor.edits.rule_layers import add_layer, is_layered, write_rule
from cutsheet.editor.edits.twins import update_with_twins
from cutsheet.editor.homes import is_of_a_base
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.splice.yaml_anchors import Anchors
from cutsheet.game.layers import Layered

_THEMED = ("colors", "styles")


def write_value(opened: OpenFace, path: Sequence[str], value: Any) -> None:
    """Mappings on the way that are not written yet are made."""
    if path[0] == "rules" and is_layered(opened.game):
        write_rule(opened, path[1:], value)
        return
    if path[0] == "tables" and isinstance(opened.game.settings.tables, Layered):
        last = opened.game.settings.tables.layers[-1:]
        if last and last[0].source.place and last[0].pos.file == opened.game.path:
            _write_in(opened, last[0], path[1:], value)
        else:
            add_layer(opened, "tables", path[1:], value)
        return
    if base_of(opened, path):
        if path[2:]:
            adopt_style(opened, path[1])
        else:
            _write_in(opened, *_descend(opened.game.settings.written, path), value)
            return
    _write_in(opened, *nearest(opened, path), value)


def base_of(opened: OpenFace, path: Sequence[str]) -> Path | None:
    """The file of a base game, if the colour or the style comes from there. It is never changed."""
    file = nearest(opened, path)[0].pos.file
    return file if path[0] in _THEMED and is_of_a_base(file, opened.game) else None


def adopt_style(opened: OpenFace, name: str) -> None:
    """Copies a base game's style into this one, where it replaces that as a whole. It reloads `opened`."""
    style = nearest(opened, path := ["styles", name])[0].entries[name]
    file, steps = opened.files.find(style.source)
    write_value(opened, path, Anchors(file).resolved(file.at(steps)))
    before = opened.game
    opened.reload()
    own, steps = opened.files.find(nearest(opened, path)[0].entries[name].source)
    keep_file_names(opened, before, file.path, own.path, steps)


def _write_in(opened: OpenFace, holder: Map, keys: Sequence[str], value: Any) -> None:
    first, *inner = keys
    for name in reversed(inner):
        value = {name: value}
    file, steps = opened.files.find(holder.source)
    update_with_twins(file, (*steps, first), value)


def nearest(opened: OpenFace, path: Sequence[str]) -> tuple[Map, Sequence[str]]:
    """The innermost mapping that is written on the way, and the keys that remain. What a theme defines is
    found there, and what is new goes into the game."""
    for tree in reversed(opened.definitions):
        holder, rest = _descend(tree, path)
        is_in_a_style = path[0] == "styles" and len(path) == 3
        if len(rest) == 1 and (rest[0] in holder.entries or is_in_a_style):
            return holder, rest
    return _descend(opened.game.settings.written, path)


def _descend(holder: Map, path: Sequence[str]) -> tuple[Map, Sequence[str]]:
    inner: Node | None = holder.entries.get(path[0])
    return _descend(inner, path[1:]) if path[1:] and isinstance(inner, Map) and inner.source.place else (holder, path)
