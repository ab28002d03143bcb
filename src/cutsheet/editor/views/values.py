"""A value as the inspector shows it: how it is written, where, and what it comes to."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cutsheet.core.diagnostics import GameError, short_path
from cutsheet.core.files import BUNDLED
from cutsheet.core.scene import Color
from cutsheet.core.units import Length, format_mm, parse_mm
from cutsheet.definition.colors import Ramp
from cutsheet.definition.keys import Key
from cutsheet.definition.sources import Source, TextRange, Via
from cutsheet.definition.types import NODES
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Node, Scalar
from cutsheet.editor.edits.formulas import cell_data
from cutsheet.editor.edits.framing import fit_of
from cutsheet.editor.edits.keys import is_formula
from cutsheet.editor.edits.per_card import binding_of, data_for_card
from cutsheet.editor.layers import Layer, shared_through, source_of, value_of
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.editor.parts import parts_of
from cutsheet.editor.views.schema import unit_of
from cutsheet.editor.views.wording import for_designers
from cutsheet.layout.resources import Resources


class ValueView(Message):
    text: str  # as it is written; with a fallback, the usual value
    where: str = ""  # its file and line
    own: bool = True  # whether it is written in the thing itself
    origin: str = ""  # the style, group or alias that gives it, in words
    origin_style: str = ""  # that style's name
    origin_layer: str = ""  # that group's id
    column: str = ""  # that it comes from, if this row's cell can be changed in its place
    column_title: str = ""
    cell: str = ""
    has_fallback: bool = False  # whether the rows with no cell of their own share a value
    result: str = ""  # what a formula comes to
    colors: list[str] = []  # one, or those of a gradient
    parts: dict[str, str] | None = None  # of a gradient, a shadow or a mapping
    locked: str = ""  # why it cannot be changed
    is_nodes: bool = False  # whether it is a face of nodes
    is_drawn: bool = False  # whether it names a picture that was found
    is_stray: bool = False  # whether there is no such key


class FramingView(Message):
    """What the page needs to drag a picture within its box."""

    name: str
    aspect: float
    fit: str
    focus: tuple[float, float]
    zoom: float


def node_values(opened: OpenFace, layer: Layer) -> dict[str, ValueView]:
    keys = layer.kind.keys if layer.kind else {}
    names = [name for name, key in keys.items() if key.type is not NODES and source_of(layer, name).place]
    others = [name for name in layer.entries if name not in keys]
    return {name: _node_value(opened, layer, name) for name in (*names, *others)}


def _node_value(opened: OpenFace, layer: Layer, key: str) -> ValueView:
    source, result = source_of(layer, key), value_of(layer, key)
    value, spec = _value(opened, source), layer.key(key)
    colors = result.colors if isinstance(result, Ramp) else [result] if isinstance(result, Color) else []
    value = replace(
        value,
        own=key in layer.entries,
        result=_result(result, spec) if spec and spec.name == key and layer.boxes and is_formula(value.text) else "",
        colors=[color.hex_with_alpha for color in colors],
        parts=parts_of(spec, opened.files.data(source)) if spec else None,
        is_drawn=bool(spec and spec.control in ("picture", "icon") and layer.boxes and layer.boxes[0].items),
        is_stray=spec is None,
    )
    if via := shared_through(layer, key):
        value = _with_origin(value, layer, via)
    if spec and is_formula(value.text) and (binding := binding_of(opened, layer, key)):
        value = replace(
            value,
            text=spelling(binding.usual or "") if binding.has_fallback else value.text,
            column=binding.column,
            column_title=opened.rows.titles[binding.column],
            cell=spelling(cell_data(opened.rows.get(opened.place.row, binding.column))),
            has_fallback=binding.has_fallback,
            parts=parts_of(spec, data_for_card(opened, layer, key)),
        )
    return value


def _with_origin(value: ValueView, layer: Layer, via: Via) -> ValueView:
    if via.kind != "container":
        style = via.name if via.kind == "style" else ""
        return replace(value, origin=f"the {via.kind} “{via.name}”", origin_style=style)
    group = layer.parent
    while group and not (group.written and group.written.pos == via.pos):
        group = group.parent
    return replace(value, origin="the group around it", origin_layer=group.id if group else "")


def _result(value: Any, key: Key[Any]) -> str:
    if isinstance(value, Color):
        return value.hex if value.alpha == 1 else value.hex_with_alpha
    if isinstance(value, float):
        unit = unit_of(key)
        return f"{round(value / parse_mm(f'1{unit}'), 3):g}{unit}" if unit else f"{value:g}"
    if isinstance(value, Length):
        return format_mm(value.value) if value.unit == "mm" else f"{value.value:g}{value.unit}"
    return as_text(value)[:200] if isinstance(value, str | bool | int) else ""


def framing_view(opened: OpenFace, layer: Layer) -> FramingView | None:
    if not (layer.kind and "focus" in layer.kind.keys and layer.boxes) or value_of(layer, "slice"):
        return None
    named_at, name = layer.boxes[0].origin.node.settings["image"].pos, str(value_of(layer, "image")).strip()
    for fetch in opened.laid.face.reads.fetches if opened.laid else ():
        if fetch.method is Resources.picture and fetch.arguments[0] == name and named_at in fetch.arguments[1]:
            aspect, fit = fetch.found.value.width / fetch.found.value.height, fit_of(layer)
            across, down = value_of(layer, "focus") or (0.5, 0.5)
            return FramingView(name, aspect, fit, (across, down), value_of(layer, "zoom") or 1)
    return None


def _value(opened: OpenFace, source: Source) -> ValueView:
    try:
        return ValueView(opened.files.spelling(source), where_written(opened, source))
    except GameError as failure:
        problem = for_designers(failure.problems[0])
        return ValueView("", locked="; ".join(filter(None, (problem.message, problem.remedy))))


def written_value(opened: OpenFace, node: Node, key: Key[Any] | None = None) -> ValueView:
    """One that no file holds is shown all the same."""
    value = _value(opened, node.source)
    value = replace(value, parts=parts_of(key, opened.files.data(node.source))) if key else value
    return replace(value, text=str(node.text)) if value.locked and isinstance(node, Scalar) else value


def where_written(opened: OpenFace, source: Source) -> str:
    start = source.place.start if isinstance(source.place, TextRange) else None
    return f"{file_name(opened, start.file)}:{start.line}" if start else ""


def file_name(opened: OpenFace, file: Path) -> str:
    if file.is_relative_to(BUNDLED) and not file.is_relative_to(opened.root):
        return f"built-in {file.relative_to(BUNDLED).as_posix()}"
    return short_path(file)
