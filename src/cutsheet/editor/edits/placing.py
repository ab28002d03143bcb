"""Turns a drag on the canvas into the keys that say the same: a node's place and size, or a picture's framing."""

from __future__ import annotations

import re

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.units import parse_mm
from cutsheet.editor.edits.keys import bound_column, is_formula, set_keys, written_text
from cutsheet.editor.layers import Layer, value_of
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.request import Outcome, Request
from cutsheet.editor.starters import unused_name
from cutsheet.layout.element import Element

_SAME = 0.004  # millimetres
_UNIT = re.compile(r"[-+]?[0-9.,]+ ?(mm|cm|in|pt|%)")
_PLACES = {"in": 4, "cm": 3}  # of decimals; any other unit has two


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
