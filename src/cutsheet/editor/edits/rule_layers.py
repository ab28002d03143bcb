"""Where an edit of a rule goes, if there are layers of them. A base game's rules are never changed."""

from collections.abc import Sequence
from typing import Any

from cutsheet.core.diagnostics import error, quoted, short_path
from cutsheet.definition.yamltree import Map
from cutsheet.editor.edits.twins import update_with_twins
from cutsheet.editor.homes import home_of, is_of_a_base
from cutsheet.editor.open_face import OpenFace
from cutsheet.game.layers import Layered, layers_of
from cutsheet.game.model import Game
from cutsheet.game.rules import rule_at


def is_layered(game: Game) -> bool:
    """A base game's rules are a layer, even while the game has none of its own."""
    rules = game.settings.rules
    return isinstance(rules, Layered) or (isinstance(rules, Map) and is_of_a_base(rules.pos.file, game))


def holders_of(game: Game, path: Sequence[str]) -> list[Map]:
    """The mappings in which a rule is written. The last one counts."""
    found = (rule_at(layer, path[:-1]) for layer in layers_of(game.settings.rules))
    return [holder for holder in found if isinstance(holder, Map) and path[-1] in holder.entries]


def is_own(game: Game, mapping: Map) -> bool:
    file = mapping.pos.file
    return not is_layered(game) or file == game.path or file.is_relative_to(home_of(game))


def require_own(game: Game, holders: Sequence[Map], path: Sequence[str], verb: str) -> None:
    if borrowed := next((holder for holder in holders if not is_own(game, holder)), None):
        message = f"the rule {quoted(path[-1])} comes from {short_path(borrowed.pos.file)}, which this game builds on"
        raise error(message, remedy=f"{verb} it in that game. Here you can give it another value")


def write_rule(opened: OpenFace, path: Sequence[str], value: Any) -> None:
    """Where it stands, if that is in this game. Else it is laid over the base game's, in the last entry."""
    game = opened.game
    layers, holders = layers_of(game.settings.rules), holders_of(game, path)
    if holders and is_own(game, holders[-1]):
        holder, rest = holders[-1], path[-1:]
    elif layers and is_own(game, layers[-1]) and layers[-1].source.place:
        holder, rest = layers[-1], path
        while rest[1:] and isinstance(inner := holder.entries.get(rest[0]), Map):
            holder, rest = inner, rest[1:]
    else:
        add_layer(opened, "rules", path, value)
        return
    file, steps = opened.files.find(holder.source)
    update_with_twins(file, (*steps, rest[0]), _nested(rest[1:], value))


def add_layer(opened: OpenFace, section: str, path: Sequence[str], value: Any) -> None:
    """One more entry of `rules` or `tables`, which has that value alone."""
    file = opened.files.yaml(opened.game.settings.node.key_pos[section].file)
    entries = file.at((section,))
    if entries.kind == "list":
        file.insert((section, len(entries.data)), _nested(path, value))
    else:
        file.set((section,), [entries.data, _nested(path, value)])


def remove_rule(opened: OpenFace, path: Sequence[str]) -> None:
    """The rule that it was laid over counts again. A group that is left empty goes too, or it would hide that one."""
    holders = holders_of(opened.game, path)
    require_own(opened.game, holders[-1:], path, "delete")
    file, steps = opened.files.find(holders[-1].source)
    top, steps = len(steps) - len(path) + 1, (*steps, path[-1])
    while len(steps) > top + 1 and len(file.at(steps[:-1]).steps) == 1:
        steps = steps[:-1]
    file.remove(steps)


def _nested(keys: Sequence[str], value: Any) -> Any:
    return {keys[0]: _nested(keys[1:], value)} if keys else value
