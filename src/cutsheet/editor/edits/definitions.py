"""Edits of the game's own YAML: its rules, colours and components, and a rulebook's text."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from cutsheet.core.diagnostics import error, quoted
from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import Key, Keyed, key
from cutsheet.definition.types import ANY, FACE
from cutsheet.definition.values import slug
from cutsheet.definition.yamltree import Map, Node
from cutsheet.editor.edits.keys import checked, is_formula
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.request import BadRequest, Outcome, Request
from cutsheet.editor.starters import component_starters, unused_name, unused_path
from cutsheet.game.model import GameKeys


class _Entries(Keyed):
    """What one entry takes, in each section of the game that the page can change."""

    rules = key(ANY, "A rule.")
    colors = key(COLOR, "A named colour.")


def set_value(opened: OpenFace, request: Request) -> Outcome:
    """`path` leads from the top of the game, as in `rules`, `hand`. With no value, the key is removed."""
    path = request.items("path", str)
    if not path or not all(path):
        raise BadRequest("path")
    holder, rest = _nearest(opened, path)
    old = holder.entries.get(rest[0]) if len(rest) == 1 else None
    if request.get("new", bool, False) and old:
        raise error(f"{quoted(path[-1])} exists already")
    if "value" not in request:
        if path[0] == "components" and list(opened.listed) == path[1:]:
            raise error("a game needs at least one component", remedy="add another first")
        file, steps = opened.files.find(holder.source)
        if old and rest[0] in file.at(steps).steps:
            file.remove((*steps, rest[0]))
        return Outcome(f"the removal of {path[-1]}", [])
    text = request.get("value", str)
    if old and is_formula(was := opened.files.spelling(old.source)) and not is_formula(text):
        request.ask("formula", f"{path[-1]} is worked out from {quoted(was, 80)}.", {"replace": "Replace the formula"})
    write_value(opened, path, checked(opened, _key_at(opened, path), text, holder.pos))
    return Outcome(f"the change of {path[-1]}")


def write_value(opened: OpenFace, path: Sequence[str], value: Any) -> None:
    """Mappings on the way that are not written yet are made."""
    holder, (first, *inner) = _nearest(opened, path)
    for name in reversed(inner):
        value = {name: value}
    file, steps = opened.files.find(holder.source)
    file.update((*steps, first), value)


def add_component(opened: OpenFace, request: Request) -> Outcome:
    starter = component_starters().get(request.get("starter", str))
    if starter is None:
        raise BadRequest("starter")
    stem = slug(request.get("name", str, "")) or starter.name
    name = unused_name(stem, opened.listed)
    cards = next((known for known, other in opened.game.components.items() if other.kind.held_in_hand), None)
    if "CARDS" in starter.yaml and cards is None:
        raise error("the game has no cards for a box to hold", remedy="add some first")
    words = {"CARDS": cards or ""}
    if starter.file:
        path = unused_path(opened.game.path.with_name(name + starter.file.suffix), opened.game.workspace)
        opened.files.added[path], words["FILE"] = starter.file.read_bytes(), path.name
    write_value(opened, ["components", name], starter.component(words))
    return Outcome("the new component", [], {"component": name, "row": 0, "id": "", "side": ""})


def write_document(opened: OpenFace, request: Request) -> Outcome:
    """A browser ends every line with \\n. Lines that are unchanged keep the ends that they have."""
    if opened.document is None:
        raise BadRequest("document")
    old = re.findall(r"[^\r\n]*(?:\r\n|[\r\n])|[^\r\n]+", opened.files.text(opened.document))
    new = re.findall(r"[^\n]*\n|[^\n]+", request.get("text", str))
    ending = "\r\n" if old and old[0].endswith("\r\n") else "\n"
    lines = [line.replace("\n", ending) for line in new]
    plain = [re.sub(r"\r\n?", "\n", line) for line in old]
    for was, now, count in SequenceMatcher(None, plain, new, autojunk=False).get_matching_blocks():
        lines[now : now + count] = old[was : was + count]
    opened.files.replace(opened.document, "".join(lines))
    return Outcome("the change of the text")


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
