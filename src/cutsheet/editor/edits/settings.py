"""Changes a setting of the game or of a component: a key, a rule, a named colour or a style."""

import re
from collections.abc import Sequence
from typing import Any

from cutsheet.core.diagnostics import error, format_list, quoted, short_path
from cutsheet.definition.colors import COLOR
from cutsheet.definition.keys import Key, Keyed, key, key_for
from cutsheet.definition.labels import usual
from cutsheet.definition.languages import all_twins, is_twin, pairs
from cutsheet.definition.naming import column_name
from cutsheet.definition.types import ANY, FACE, TREE
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Map, Node, Scalar, Seq
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.definitions import adopt_style, base_of, nearest, write_value
from cutsheet.editor.edits.dice import fit_rows, has_face_rows
from cutsheet.editor.edits.keys import checked, is_formula, set_keys, written_text
from cutsheet.editor.edits.keywords import add_keyword, delete_keyword, set_keyword
from cutsheet.editor.edits.owning import look_of
from cutsheet.editor.edits.parts import with_part
from cutsheet.editor.edits.reach import confirm_for_all
from cutsheet.editor.edits.rule_layers import holders_of, is_layered, is_own, remove_rule
from cutsheet.editor.edits.rulebook import supply_text
from cutsheet.editor.languages import languages_of
from cutsheet.editor.layers import value_of
from cutsheet.editor.messages import BadRequest, Gone, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.parts import parts_of
from cutsheet.editor.splice.yaml_anchors import Anchors
from cutsheet.editor.uses.walk import walk_game
from cutsheet.editor.views.schema import StyleKeys, has_control
from cutsheet.game.kinds.die import DieKeys
from cutsheet.game.kinds.rulebook import RulebookKeys
from cutsheet.game.model import GameKeys
from cutsheet.game.rules import rule_at

_MOST_USERS = 6  # that a question names
_NO_PART_OF_A_LOOK = ("", "place", "logic", "print")  # sections of the inspector
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]{1,2}")  # 1,000 may be a thousand


class _Entries(Keyed):
    """What one entry takes, in each of the game's lists of named things."""

    rules = key(ANY, "A rule.", shown=usual("rule"))
    colors = key(COLOR, "A named colour.", shown=usual("colour"))
    styles = key(TREE, "A named style.", shown=usual("style"))


class SetValue(Edit):
    """`path` leads from the top of the game, as in `rules`, `hand`. With no value, the key is removed.

    A `new` rule, colour or style gets a name that a formula can use. `part` names one part of a gradient, a shadow or
    a mapping, and `was` is the text that the user typed over."""

    path: list[str]
    value: str | None
    new: bool = False
    part: str = ""
    was: str | None = None

    def apply(self, opened: OpenFace) -> Outcome:
        if not self.path or not all(self.path):
            raise BadRequest("path")
        if self.path[0] == "keywords":
            return self._of_keyword(opened)
        original = _translated_by(opened, self.path)
        path = [*self.path[:-1], _usable_name(self.path[-1])] if self.new and not original else self.path
        spec, old = _key_at(opened, path), _written(opened, path)
        is_entry = spec in _Entries.keys.values()
        what = f"the {spec.label} {quoted(path[-1])}" if spec and is_entry else spec.label if spec else quoted(path[-1])
        if self.new and old:
            raise error(f"{what} exists already", remedy="choose another name")
        if is_entry and not (old or self.new or original):
            raise Gone(what)
        if not self.new:
            confirm_for_all(opened, f"A change of {what}")
        if self.value is None and not self.part:
            return self._remove(opened, path, old, what, is_entry)
        if spec is None:
            raise BadRequest("path")
        saved_as = self._write(opened, path, spec, old, what)
        return Outcome(f"the {'addition' if self.new else 'change'} of {what}", saved_as=saved_as)

    def _of_keyword(self, opened: OpenFace) -> Outcome:
        match self.path:
            case [_, word, name]:
                return set_keyword(opened, word, name, self.value, self.was)
            case [_, word] if self.new:
                return add_keyword(opened, word)
            case [_, word] if self.value is None:
                return delete_keyword(opened, word)
        raise BadRequest("path")

    def _write(self, opened: OpenFace, path: list[str], spec: Key[Any], old: Node | None, what: str) -> str:
        pos = nearest(opened, path)[0].pos
        if self.part:
            written = opened.files.data(old.source) if old else None
            whole = with_part(opened, spec, written, self.part, self.value, self.was)
            write_value(opened, path, checked(opened, spec, spelling(whole), pos))
            return (parts_of(spec, whole) or {}).get(self.part, "")
        data = checked(opened, spec, _tidied(spec, self.value or "", _translated_by(opened, path)), pos)
        if spec is RulebookKeys.keys["source"] and path[-1] != spec.name:
            data = supply_text(opened, path[-1].removeprefix("source_"), spelling(data))
        if old and spec.type is FACE and not isinstance(old, Scalar):
            _confirm_loss_of_layers(opened, spec.label)
        else:
            before, text = opened.files.spelling(old.source) if old else "", spelling(data)
            opened.confirm_overwrite(what[:1].upper() + what[1:], self.was, before, text)
            if is_formula(before) and not is_formula(text):
                asking = f"{what[:1].upper()}{what[1:]} is worked out from {quoted(before, 80)}."
                opened.ask("formula", asking, PromptChoice("replace", "Replace the formula", f"With {quoted(text)}"))
        write_value(opened, path, data)
        if spec is DieKeys.keys["sides"] and spelling(data).isdigit() and has_face_rows(opened):
            fit_rows(opened, int(spelling(data)))
        return spelling(data)

    def _remove(self, opened: OpenFace, path: list[str], old: Node | None, what: str, is_entry: bool) -> Outcome:
        if old is None:
            return Outcome(f"the removal of {what}", saved_as="")
        if path[0] == "rules" and is_layered(opened.game):
            return _remove_layered_rule(opened, path, what)
        if base := base_of(opened, path):
            if is_entry:
                message = f"{what} comes from {short_path(base)}, which this game builds on"
                raise error(message, remedy="delete it in that game. Here you can change it")
            adopt_style(opened, path[1])
        spec, earlier = _key_at(opened, path), _hidden_by(opened, path) if is_entry else None
        if spec and spec.required and spec.name == path[-1]:
            raise error(f"{what} cannot be empty")
        if spec and spec.type is FACE and not isinstance(old, Scalar):
            _confirm_loss_of_layers(opened, what)
        elif is_entry and not earlier:
            _confirm_loss_of_uses(opened, path, what)
        elif self.was is not None:
            opened.confirm_overwrite(what, self.was, opened.files.spelling(old.source), "")
        file, steps = opened.files.find(nearest(opened, path)[0].source)
        if path[-1] not in file.at(steps).steps:
            raise error(f"{what} is shared with something else", remedy="give it a value of its own instead")
        for name in (path[-1], *(_rule_twins(opened, path) if path[0] == "rules" else ())):
            file.remove((*steps, name))
        note = f"It is as in {short_path(earlier.pos.file)} again." if earlier else ""
        return Outcome(f"the removal of {what}", note=note, saved_as="")


class MakeStyle(Edit):
    """The layer's own look moves into a new style, which it then has. Its place and its formulas stay with it."""

    layer: str
    name: str

    def apply(self, opened: OpenFace) -> Outcome:
        layer, name, before = opened.layer(self.layer), _usable_name(self.name), look_of(opened.side)
        if _written(opened, ["styles", name]):
            raise error(f"the style {quoted(name)} exists already", remedy="choose another name")
        if is_formula(written_text(opened, layer, "style")):
            raise error("this layer's style is worked out by a formula", remedy="reset Shared style first")
        look = {}
        for each in (each for each in layer.entries if each in StyleKeys.keys):
            is_look = StyleKeys.keys[each].shown.section not in _NO_PART_OF_A_LOOK
            if is_look and not is_formula(written_text(opened, layer, each)):
                file, steps = opened.files.find(layer.entries[each].source)
                look[each] = Anchors(file).resolved(file.at(steps))
        if not look:
            raise error("this layer has no look of its own yet", remedy="give it a colour or a font first")
        styles = " ".join([*(value_of(layer, "style") or ()), name])
        write_value(opened, ["styles", name], look)
        opened.reload()
        set_keys(opened, {self.layer: {"style": styles, **dict.fromkeys(look)}}, trusted=True, reach="component")
        opened.reload()
        if look_of(opened.side) != before:
            raise error("this layer would not look the same with a style")
        return Outcome(f"the addition of the style {quoted(name)}", note=f"The style {quoted(name)} is under Game.")


def _remove_layered_rule(opened: OpenFace, path: list[str], what: str) -> Outcome:
    *earlier, last = holders_of(opened.game, path[1:])
    if not earlier and is_own(opened.game, last):
        _confirm_loss_of_uses(opened, path, what)
    remove_rule(opened, path[1:])
    note = f"It has its value from {short_path(earlier[-1].pos.file)} again." if earlier else ""
    return Outcome(f"the removal of {what}", note=note, saved_as="")


def _hidden_by(opened: OpenFace, path: Sequence[str]) -> Node | None:
    """The value in a theme that counts again without this one."""
    found = [node for tree in opened.definitions if (node := rule_at(tree, path))]
    return found[-2] if found[1:] else None


def _translated_by(opened: OpenFace, path: Sequence[str]) -> Node | None:
    """The original of a twin, which has a box before it is written, and is spelt as the original is."""
    twins = (pair for code in languages_of(opened.game) for pair in pairs(path[-1:], code))
    return next((_written(opened, [*path[:-1], original]) for _, original in twins), None)


def _rule_twins(opened: OpenFace, path: Sequence[str]) -> list[str]:
    beside = nearest(opened, path)[0].entries
    return [name for name in all_twins(path[-1], beside) if is_twin(name, beside)]


def _usable_name(typed: str) -> str:
    """`hand_size` for "Hand size"."""
    name = column_name(typed)
    if not name.isidentifier():
        raise error(f"{quoted(typed)} cannot be a name", remedy="start it with a letter")
    return name


def _tidied(spec: Key[Any], text: str, original: Node | None) -> str:
    """A rule may be any text, so only a plain number's comma is taken for a decimal one. A list's twin is a list."""
    if spec is _Entries.rules and isinstance(original, Seq) and not text.startswith(("[", "$")):
        return f"[{text}]"
    return text.replace(",", ".") if spec is _Entries.rules and _DECIMAL_COMMA.fullmatch(text) else text


def _written(opened: OpenFace, path: Sequence[str]) -> Node | None:
    holder, rest = nearest(opened, path)
    return holder.entries.get(rest[0]) if len(rest) == 1 else None


def _key_at(opened: OpenFace, path: Sequence[str]) -> Key[Any] | None:
    """None for a key that does not exist, which can still be removed."""
    found: Key[Any] | None
    match path:
        case ["components", component, name]:
            if component != opened.name or opened.kind is None:
                raise Gone(f"the component {quoted(component)}")
            found = key_for(name, opened.kind.table.keys)
        case ["styles", style, name]:
            if not isinstance(_written(opened, path[:2]), Map):
                raise Gone(f"the style {quoted(style)}")
            found = StyleKeys.keys.get(name)
        case ["rules", _, *_] | ["colors" | "styles", _]:
            return _Entries.keys.get(path[0])
        case [name]:
            found = key_for(name, GameKeys.keys)
            if found is None and name.startswith("title_") and not _written(opened, path):
                raise error(
                    f"{quoted(name.removeprefix('title_'))} is no language's code", remedy="give one such as fr"
                )
        case _:
            raise BadRequest("path")
    if found and not has_control(found):
        raise BadRequest("path")
    return found


def _confirm_loss_of_layers(opened: OpenFace, label: str) -> None:
    choice = PromptChoice("replace", "Delete those layers", "Undo brings them back.")
    opened.ask("layers", f"“{label}” has layers of its own, which this would delete.", choice)


def _confirm_loss_of_uses(opened: OpenFace, path: Sequence[str], what: str) -> None:
    if users := list(dict.fromkeys(_users(opened, path))):
        more = [f"{len(users) - _MOST_USERS} more"] if len(users) > _MOST_USERS else []
        text = f"{what.capitalize()[:1]}{what[1:]} is used by {format_list([*users[:_MOST_USERS], *more])}."
        opened.ask("uses", text, PromptChoice("delete", "Delete it anyway", "What uses it will show a problem."))


def _users(opened: OpenFace, path: Sequence[str]) -> list[str]:
    found = walk_game(opened.game)
    if path[0] == "rules":
        return [use.user for use in found.uses if use.meaning[: len(path)] == tuple(path)]
    # A colour or a style is a whole value, one of several styles, a word in a formula, or the name of a span.
    name, styles = re.escape(path[1]), "|".join(map(re.escape, opened.game.templates.style_names)) or "$^"
    naming = re.compile(rf"^(?:(?:{styles}) )*{name}(?: (?:{styles}|[0-9.]+%))*$|(['\"]){name}\1|\{{{name}[: ]")
    cells = (
        (f"the rows of {component.name}", as_text(cell))
        for component in opened.game.components.values()
        for row in component.rows
        for cell in row.cells.values()
    )
    return [user for user, text in (*found.values, *cells) if naming.search(text)]
