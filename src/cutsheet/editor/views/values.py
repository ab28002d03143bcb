"""A value as the inspector shows it: how it is written, where, and what it comes to."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from cutsheet.core.diagnostics import GameError, short_path
from cutsheet.core.files import BUNDLED
from cutsheet.core.scene import Color
from cutsheet.core.units import Length, format_mm
from cutsheet.definition.colors import Ramp
from cutsheet.definition.sources import Source, TextRange
from cutsheet.definition.types import NODES
from cutsheet.definition.values import as_text
from cutsheet.definition.yamltree import Node, Scalar
from cutsheet.editor.edits.keys import describe, is_formula
from cutsheet.editor.layers import Layer, shared_through, source_of, value_of
from cutsheet.editor.messages import Message
from cutsheet.editor.open_face import OpenFace
from cutsheet.editor.open_files import spelling
from cutsheet.layout.resources import Resources


class ValueView(Message):
    text: str  # as it is written
    where: str = ""  # its file and line
    own: bool = True  # whether it is written in the thing itself
    origin: str = ""  # the style, container or alias that gives it
    result: str = ""  # what a formula comes to
    colors: list[str] = []  # one, or those of a gradient
    parts: dict[str, Any] | None = None  # of a mapping
    locked: str = ""  # why it cannot be changed
    is_nodes: bool = False  # whether it is a face of nodes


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
    strays = [name for name in layer.entries if name not in keys]
    return {name: _node_value(opened, layer, name) for name in (*names, *strays)}


def _node_value(opened: OpenFace, layer: Layer, key: str) -> ValueView:
    source, via, result = source_of(layer, key), shared_through(layer, key), value_of(layer, key)
    value, parts = _value(opened, source), opened.files.data(source)
    colors = result.colors if isinstance(result, Ramp) else [result] if isinstance(result, Color) else []
    return replace(
        value,
        own=key in layer.entries,
        origin=describe(via) if via else "",
        result=_result(result) if layer.boxes and is_formula(value.text) else "",
        colors=[color.hex_with_alpha for color in colors],
        parts=plain(parts) if isinstance(parts, dict) else None,
    )


def plain(data: Any) -> Any:
    """Written data with no classes of ours, which a message cannot hold."""
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items()}
    return [plain(item) for item in data] if isinstance(data, list) else spelling(data)


def _result(value: Any) -> str:
    if isinstance(value, Length):
        return format_mm(value.value) if value.unit == "mm" else f"{value.value:g}{value.unit}"
    return as_text(value)[:200] if isinstance(value, str | bool | int) else ""


def framing_view(opened: OpenFace, layer: Layer) -> FramingView | None:
    if not (layer.kind and "focus" in layer.kind.keys and layer.boxes) or value_of(layer, "slice"):
        return None
    named_at, name = layer.boxes[0].origin.node.settings["image"].pos, str(value_of(layer, "image")).strip()
    for fetch in opened.laid.face.reads.fetches if opened.laid else ():
        if fetch.method is Resources.picture and fetch.arguments[0] == name and named_at in fetch.arguments[1]:
            aspect, fit = fetch.found.value.width / fetch.found.value.height, value_of(layer, "fit") or "cover"
            across, down = value_of(layer, "focus") or (0.5, 0.5)
            return FramingView(name, aspect, fit, (across, down), value_of(layer, "zoom") or 1)
    return None


def _value(opened: OpenFace, source: Source) -> ValueView:
    try:
        return ValueView(opened.files.spelling(source), where_written(opened, source))
    except GameError as failure:
        problem = failure.problems[0]
        return ValueView("", locked="; ".join(filter(None, (problem.message, problem.remedy))))


def written_value(opened: OpenFace, node: Node) -> ValueView:
    """One that no file holds is shown all the same."""
    value = _value(opened, node.source)
    return replace(value, text=str(node.text)) if value.locked and isinstance(node, Scalar) else value


def where_written(opened: OpenFace, source: Source) -> str:
    start = source.place.start if isinstance(source.place, TextRange) else None
    return f"{file_name(opened, start.file)}:{start.line}" if start else ""


def file_name(opened: OpenFace, file: Path) -> str:
    if file.is_relative_to(BUNDLED) and not file.is_relative_to(opened.root):
        return f"built-in {file.relative_to(BUNDLED).as_posix()}"
    return short_path(file)
