"""Finds and writes a value by its path from the top of the game."""

from collections.abc import Sequence
from typing import Any

from cutsheet.definition.yamltree import Map, Node
from cutsheet.editor.edits.rule_layers import is_layered, write_rule
from cutsheet.editor.open_face import OpenFace


def write_value(opened: OpenFace, path: Sequence[str], value: Any) -> None:
    """Mappings on the way that are not written yet are made."""
    if path[0] == "rules" and is_layered(opened.game):
        write_rule(opened, path[1:], value)
        return
    holder, (first, *inner) = nearest(opened, path)
    for name in reversed(inner):
        value = {name: value}
    file, steps = opened.files.find(holder.source)
    file.update((*steps, first), value)


def nearest(opened: OpenFace, path: Sequence[str]) -> tuple[Map, Sequence[str]]:
    """The innermost mapping that is written on the way, and the keys that remain. What a theme file defines is
    changed there, and what is new goes into the game."""
    for tree in reversed(opened.definitions):
        holder, rest = _descend(tree, path)
        if len(rest) == 1 and rest[0] in holder.entries:
            return holder, rest
    return _descend(opened.game.settings.written, path)


def _descend(holder: Map, path: Sequence[str]) -> tuple[Map, Sequence[str]]:
    inner: Node | None = holder.entries.get(path[0])
    return _descend(inner, path[1:]) if path[1:] and isinstance(inner, Map) and inner.source.place else (holder, path)
