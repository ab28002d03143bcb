"""Edits of the game's own YAML: its rules, colours and components."""

from collections.abc import Sequence
from typing import Any

from cutsheet.core.diagnostics import error, quoted
from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import Key, Keyed, key
from cutsheet.definition.types import ANY, FACE
from cutsheet.definition.values import slug
from cutsheet.definition.yamltree import Map, Node
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.keys import checked, is_formula
from cutsheet.editor.messages import BadRequest, Outcome, Place, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.starters import component_starters, unused_name, unused_path
from cutsheet.game.model import GameKeys


class _Entries(Keyed):
    """What one entry takes, in each section of the game that the page can change."""

    rules = key(ANY, "A rule.")
    colors = key(COLOR, "A named colour.")


class SetValue(Edit):
    """`path` leads from the top of the game, as in `rules`, `hand`. With no value, the key is removed."""

    path: list[str]
    value: str | None
    new: bool = False

    def apply(self, opened: OpenFace) -> Outcome:
        path = self.path
        if not path or not all(path):
            raise BadRequest("path")
        holder, rest = _nearest(opened, path)
        old = holder.entries.get(rest[0]) if len(rest) == 1 else None
        if self.new and old:
            raise error(f"{quoted(path[-1])} exists already")
        if self.value is None:
            if path[0] == "components" and list(opened.listed) == path[1:]:
                raise error("a game needs at least one component", remedy="add another first")
            file, steps = opened.files.find(holder.source)
            if old and rest[0] in file.at(steps).steps:
                file.remove((*steps, rest[0]))
            return Outcome(f"the removal of {path[-1]}", [])
        text = self.value
        if old and is_formula(was := opened.files.spelling(old.source)) and not is_formula(text):
            opened.ask(
                "formula",
                f"{path[-1]} is worked out from {quoted(was, 80)}.",
                PromptChoice("replace", "Replace the formula"),
            )
        write_value(opened, path, checked(opened, _key_at(opened, path), text, holder.pos))
        return Outcome(f"the change of {path[-1]}")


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
    holder, (first, *inner) = _nearest(opened, path)
    for name in reversed(inner):
        value = {name: value}
    file, steps = opened.files.find(holder.source)
    file.update((*steps, first), value)


def _nearest(opened: OpenFace, path: Sequence[str]) -> tuple[Map, Sequence[str]]:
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


def _key_at(opened: OpenFace, path: Sequence[str]) -> Key[Any]:
    found: Key[Any] | None
    if len(path) == 3 and path[:2] == ["components", opened.name] and opened.kind:
        found = opened.kind.table.keys.get(path[2])
    else:
        found = _Entries.keys.get(path[0]) if path[1:] else GameKeys.keys.get(path[0])
    if found is None or (found.type.is_tree and found.type is not FACE and found.name != "data"):
        raise BadRequest("path")
    return found
