"""Sets the keys of a node, as they are typed or as a drag on the canvas says: its place and size, or a picture's
framing. It asks before it changes what other nodes share, and before it replaces a formula."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from cutsheet.core.diagnostics import GameError, Pos, error, format_list, quoted
from cutsheet.core.geometry import Rect
from cutsheet.core.units import parse_mm
from cutsheet.definition.expressions import compile_value, is_fixed, lone_name
from cutsheet.definition.keys import Key
from cutsheet.definition.sources import Via
from cutsheet.definition.types import SEQUENCE, TEXT, TRUTH
from cutsheet.definition.values import column_name
from cutsheet.definition.yamltree import from_python
from cutsheet.editor.layers import Layer, shared_through, source_of, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.request import BadRequest, Outcome, Request
from cutsheet.editor.rows import structured
from cutsheet.editor.starters import unused_name
from cutsheet.layout.element import Element
from cutsheet.layout.shared_keys import FONT

_FORMULA = re.compile(r"(?<!\$)\$(\{|[^\W\d])")

T = TypeVar("T")
_SAME = 0.004  # millimetres
_UNIT = re.compile(r"[-+]?[0-9.,]+ ?(mm|cm|in|pt|%)")
_PLACES = {"in": 4, "cm": 3}  # of decimals; any other unit has two


def set_key(opened: OpenFace, request: Request) -> Outcome:
    """With no value, the key is removed."""
    layer, key = opened.layer(request.get("layer", str)), request.get("key", str)
    if "value" in request:
        set_keys(opened, request, layer, {key: request.get("value", str)})
    elif key in layer.entries and layer.written and not (layer.kind and key == layer.kind.kind):
        file, steps = opened.files.find(layer.written.source)
        if key not in file.at(steps).steps:
            raise error(f"`{key}` is merged in from an alias", remedy="give this node a value of its own instead")
        file.remove((*steps, key))
    return Outcome(f"the change of {key}")


def set_keys(
    opened: OpenFace, request: Request, layer: Layer, values: Mapping[str, str], trusted: bool = False
) -> None:
    """Values are checked, unless they are `trusted`, as a name is that the same edit defines."""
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
    at_source = shared.keys() if shared and _ask_where(request, shared) == "shared" else set()
    overwritten = [key for key in changed if key in at_source or key not in shared]
    lost = {key: old[key] for key in overwritten if _loses_formula(old[key] or "", values[key])}
    columns = _columns_to_set(opened, request, lost)

    own_file, own_steps = opened.files.find(layer.written.source)
    places = {key: opened.files.find(source_of(layer, key)) for key in at_source}
    for key in changed:
        if key in columns:
            opened.rows.set(opened.index, columns[key], values[key])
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


def _ask_where(request: Request, shared: Mapping[str, Via]) -> str:
    origin = format_list(dict.fromkeys(map(describe, shared.values())))
    text = f"This node has its {format_list(shared)} from {origin}, which other nodes may share."
    return request.ask("shared", text, {"own": "Change only this node", "shared": f"Change {origin}"})


def _columns_to_set(opened: OpenFace, request: Request, formulas: Mapping[str, str | None]) -> dict[str, str]:
    """For keys that would lose these formulas: their columns, if the user would rather change this row's cells."""
    if not formulas:
        return {}
    columns = _found(formulas, lambda key: bound_column(opened, formulas[key]))
    text = " ".join(f"Its {key} is worked out from {quoted(formula, 80)}." for key, formula in formulas.items())
    cell = {"cell": f"Change this row's {format_list(columns.values())}"} if len(columns) == len(formulas) else {}
    answer = request.ask("formula", text, cell | {"replace": "Replace the formula, for every row"})
    return columns if answer == "cell" else {}


def place(opened: OpenFace, request: Request) -> Outcome:
    """`box` is the node's new box, in the same turned frame as its old one. Each length keeps the unit that it has."""
    layer = opened.layer(request.get("layer", str))
    if not (layer.boxes and layer.kind):
        raise error("this node is not drawn for this row", remedy="choose a row that shows it")
    drawn, new = layer.boxes[0], Rect(*request.items("box", float, 4))
    old, placed, outer = drawn.box, drawn.placed, layer.parent.boxes[:1] if layer.parent else []
    centre = drawn.turn.apply(new.center)  # it will turn about its new centre
    centre = outer[0].turn.inverse().apply(centre) if outer else centre
    resized = abs(new.width - old.width) > _SAME or abs(new.height - old.height) > _SAME
    values = {}
    for axis, (offset, length) in enumerate((("x", "width"), ("y", "height"))):
        size, grown = new[axis + 2], new[axis + 2] - old[axis + 2]
        whole = placed.parent[axis + 2] if placed else 0.0
        shift = centre[axis] - old.center[axis] + grown * (placed.anchor[axis] - 0.5) if placed else 0.0
        if abs(shift) > _SAME:
            moved = value_of(layer, offset).of(whole) + shift
            values[offset] = _length(moved, written_text(opened, layer, offset), whole)
        # A length that is not written would follow the room that is left, or the other length.
        fills_room = placed and abs(old[axis + 2] - placed.room[axis]) < _SAME and offset in values
        follows = resized and layer.kind.aspect is not Element.aspect
        if abs(grown) > _SAME or (value_of(layer, length) is None and (fills_room or follows)):
            values[length] = _length(max(size, 0.0), written_text(opened, layer, length), whole)
    set_keys(opened, request, layer, values)
    return Outcome("the resize" if resized else "the move")


def frame(opened: OpenFace, request: Request) -> Outcome:
    """Sets a picture's `focus` and `zoom` for this row alone. They get columns, if they have none yet."""
    layer, (across, down) = opened.layer(request.get("layer", str)), request.items("focus", float, 2)
    values = {"focus": f"{100 * across:.0f}% {100 * down:.0f}%", "zoom": f"{round(request.get('zoom', float), 2):g}"}
    if values["zoom"] == "1" and value_of(layer, "zoom") is None:
        del values["zoom"]
    if opened.rows.locked and len(opened.rows.rows) > 1:
        request.ask("rows", opened.rows.locked, {"all": "Frame the picture for every row"})
    for key, text in values.items():
        if not opened.rows.locked and not is_formula(old := written_text(opened, layer, key)):
            opened.rows.set(opened.index, _bind_to_new_column(opened, request, layer, key, old), text)
        elif column := bound_column(opened, written_text(opened, layer, key)):
            opened.rows.set(opened.index, column, text)
        else:
            set_keys(opened, request, layer, {key: text})
    return Outcome("the framing")


def _bind_to_new_column(opened: OpenFace, request: Request, layer: Layer, key: str, old: str | None) -> str:
    """The other rows keep the value that they had."""
    rows = opened.rows
    column = unused_name(key, rows.titles, "_")
    rows.add_column(column)
    if old:
        for index in range(len(rows.rows)):
            rows.set(index, column, old)
    # The template may serve other components too, whose rows lack the column.
    own_template = layer.written is not None and layer.written.pos.file == opened.component.pos.file
    plain = own_template and len(layer.files) == 1 and opened.component.faces[opened.side.name].template
    formula = f"${column}" if plain else f"${{row.get('{column}', '{old or ''}')}}"
    set_keys(opened, request, layer, {key: formula})
    return column


def _length(mm: float, written: str | None, whole: float) -> str:
    found = _UNIT.fullmatch(written or "")
    unit = found[1] if found and (found[1] != "%" or whole) else "mm"
    value = 100 * mm / whole if unit == "%" else mm / parse_mm(f"1{unit}")
    eighth = unit == "mm" and abs(mm * 200 - round(mm * 200)) < 1e-6  # such as 3.175mm, where a guide lies
    return f"{round(value, 3 if eighth else _PLACES.get(unit, 2)) + 0.0:g}{unit}"
