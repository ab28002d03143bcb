"""Sets the keys of nodes. It asks before it changes what other nodes share, and before it replaces a formula."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from cutsheet.core.diagnostics import GameError, Pos, error, format_list, quoted
from cutsheet.definition.expressions import compile_value, is_fixed, lone_name
from cutsheet.definition.keys import Key
from cutsheet.definition.sources import Via
from cutsheet.definition.types import SEQUENCE, TEXT, TRUTH
from cutsheet.definition.values import column_name
from cutsheet.definition.yamltree import from_python
from cutsheet.editor.edits.base import Edit
from cutsheet.editor.edits.reach import Reach
from cutsheet.editor.layers import Layer, shared_through, source_of
from cutsheet.editor.messages import BadRequest, Outcome, PromptChoice
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.rows import structured
from cutsheet.layout.shared_keys import FONT

_FORMULA = re.compile(r"(?<!\$)\$(\{|[^\W\d])")

T = TypeVar("T")


class SetKeys(Edit):
    """Gives each of the layers these values, as a user would type them. None removes a key."""

    layers: list[str]
    values: dict[str, str | None]
    reach: Reach | None = None
    was: dict[str, str] = {}

    def apply(self, opened: OpenFace) -> Outcome:
        set_keys(opened, dict.fromkeys(self.layers, self.values), reach=self.reach)
        return Outcome(f"the change of {format_list(self.values)}")


def set_keys(
    opened: OpenFace, changes: Mapping[str, Mapping[str, str | None]], trusted: bool = False, reach: Reach | None = None
) -> None:
    """The one way to change nodes' keys. `changes` are by layer id. Values are checked, unless they are `trusted`, as
    a name is that the same edit defines. It may reload `opened`."""
    for layer_id, values in changes.items():
        layer = opened.layer(layer_id)
        _set_keys(opened, layer, {key: text for key, text in values.items() if text is not None}, trusted)
        for key in (key for key, text in values.items() if text is None):
            _remove_key(opened, layer, key)


def _remove_key(opened: OpenFace, layer: Layer, key: str) -> None:
    if key in layer.entries and layer.written and not (layer.kind and key == layer.kind.kind):
        file, steps = opened.files.find(layer.written.source)
        if key not in file.at(steps).steps:
            raise error(f"`{key}` is merged in from an alias", remedy="give this node a value of its own instead")
        file.remove((*steps, key))


def _set_keys(opened: OpenFace, layer: Layer, values: Mapping[str, str], trusted: bool) -> None:
    if layer.kind is None or layer.written is None or not values.keys() <= layer.kind.keys.keys():
        raise BadRequest("key")
    opened.files.leading |= layer.files
    data = {
        key: text if trusted else checked(opened, layer.kind.keys[key], text, layer.written.pos)
        for key, text in values.items()
    }
    old = {key: written_text(opened, layer, key) for key in values}
    changed = [key for key in values if values[key] != old[key]]
    shared = _found(changed, lambda key: shared_through(layer, key))
    at_source = shared.keys() if shared and _ask_where(opened, shared) == "shared" else set()
    overwritten = [key for key in changed if key in at_source or key not in shared]
    lost = {key: old[key] for key in overwritten if _loses_formula(old[key] or "", values[key])}
    columns = _columns_to_set(opened, lost)

    own_file, own_steps = opened.files.find(layer.written.source)
    places = {key: opened.files.find(source_of(layer, key)) for key in at_source}
    for key in changed:
        if key in columns:
            opened.rows.set(opened.own_row, columns[key], values[key])
        else:
            file, steps = places.get(key, (own_file, (*own_steps, key)))
            file.update(steps, data[key])


def _found(keys: Iterable[str], look_up: Callable[[str], T | None]) -> dict[str, T]:
    answers = {key: look_up(key) for key in keys}
    return {key: answer for key, answer in answers.items() if answer}


def written_text(opened: OpenFace, layer: Layer, key: str) -> str | None:
    """The value that the layer has for a key, wherever that is written."""
    source = source_of(layer, key)
    return opened.files.spelling(source) if source.place else None


def is_formula(text: str | None) -> bool:
    return bool(text and _FORMULA.search(text))


def bound_column(opened: OpenFace, text: str | None) -> str | None:
    """The column that a value such as `$art` stands for, if its cells can be written."""
    column = column_name(lone_name(text or ""))
    return column if column and opened.rows.can_set(column) else None


def _as_data(key: Key[Any], text: str) -> Any:
    """Brackets make a list or a mapping, unless the key takes only text, where `{sun}` is an icon."""
    return text if key.type.json == TEXT.json or key.type is TRUTH else structured(text)


def checked(opened: OpenFace, key: Key[Any], text: str, pos: Pos) -> Any:
    """The value to write. One that the key could never take is refused, so that a slip does not break the game."""
    data = _as_data(key, text)
    try:
        value = compile_value(from_python(data, pos))
        if is_fixed(value) and not key.type.is_tree and key.type not in (TRUTH, SEQUENCE):
            parsed = opened.game.templates.parse(key.name, key.type, value)
            if key.type is FONT:
                opened.game.theme.family(parsed, pos)
    except GameError as failure:
        raise failure.retold() from None
    return data


def describe(via: Via) -> str:
    return f"the {via.name} around it" if via.kind == "container" else f"the {via.kind} {quoted(via.name)}"


def _loses_formula(old: str, new: str) -> bool:
    """Text may be reworded freely, but each part of a gradient or a shadow is a value of its own."""
    before, after = (len(_FORMULA.findall(text)) for text in (old, new))
    return after < before and (not after or old.startswith("{"))


def _ask_where(opened: OpenFace, shared: Mapping[str, Via]) -> str:
    origin = format_list(dict.fromkeys(map(describe, shared.values())))
    text = f"This node has its {format_list(shared)} from {origin}, which other nodes may share."
    return opened.ask(
        "shared", text, PromptChoice("own", "Change only this node"), PromptChoice("shared", f"Change {origin}")
    )


def _columns_to_set(opened: OpenFace, formulas: Mapping[str, str | None]) -> dict[str, str]:
    """For keys that would lose these formulas: their columns, if the user would rather change this row's cells."""
    if not formulas:
        return {}
    columns = _found(formulas, lambda key: bound_column(opened, formulas[key]))
    text = " ".join(f"Its {key} is worked out from {quoted(formula, 80)}." for key, formula in formulas.items())
    cell = (
        [PromptChoice("cell", f"Change this row's {format_list(columns.values())}")]
        if len(columns) == len(formulas)
        else []
    )
    answer = opened.ask("formula", text, *cell, PromptChoice("replace", "Replace the formula, for every row"))
    return columns if answer == "cell" else {}
