"""Finds and writes a value by its path from the top of the game."""

from collections.abc import Sequence
from typing import Any

from cutsheet.core.diagnostics import error
from cutsheet.definition.values import slug
from cutsheet.definition.yamltree import Map, Node
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.messages import BadRequest, Outcome, Place
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.starters import component_starters, unused_name, unused_path


class AddComponent(Edit):
    starter: str
    name: str = ""

    def apply(self, opened: OpenFace) -> Outcome:
        starter = component_starters().get(self.starter)
        if starter is None:
            raise BadRequest("starter")
        stem = slug(self.name) or starter.name
        name = unused_name(stem, opened.listed)
        cards = next((known for known, other in opened.game.components.items() if other.kind.held_in_hand), None)
        if "CARDS" in starter.yaml and cards is None:
            raise error("the game has no cards for a box to hold", remedy="add some first")
        words = {"CARDS": cards or ""}
        if starter.file:
            path = unused_path(opened.game.path.with_name(name + starter.file.suffix), opened.game.workspace)
            opened.files.add(path, starter.file.read_bytes())
            words["FILE"] = path.name
        write_value(opened, ["components", name], starter.component(words))
        return Outcome("the new component", [], Place(name))


def write_value(opened: OpenFace, path: Sequence[str], value: Any) -> None:
    """Mappings on the way that are not written yet are made."""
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
    return _descend(opened.game.settings.node, path)


def _descend(holder: Map, path: Sequence[str]) -> tuple[Map, Sequence[str]]:
    inner: Node | None = holder.entries.get(path[0])
    return _descend(inner, path[1:]) if path[1:] and isinstance(inner, Map) and inner.source.place else (holder, path)
