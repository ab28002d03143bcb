"""What a layer is called. It comes from the node as it is written, so it is the same on every row."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from cutsheet.core.diagnostics import quoted
from cutsheet.definition.expressions import IN_NAME
from cutsheet.definition.labels import KIND_WORDS, SHAPE_WORDS, in_words
from cutsheet.definition.yamltree import Scalar
from cutsheet.editor.layers import Layer

_LONGEST = 32  # characters of a text
_FORMULA = re.compile(rf"(?<!\$)\$(?:\{{([^{{}}]*)\}}|([^\W\d]{IN_NAME}*))")
_ICON = re.compile(r"\{[^{}:]*\}")
_CELL = re.compile(r"""row\.get\(['"]([^'"]+)""")
_NAME = re.compile(rf"(?<![\w'\"])[^\W\d](?:{IN_NAME}|\.)*+(?![('\"])")


def own_text(layer: Layer, key: str) -> str:
    """One of the node's own values as it is written, if that is plain text."""
    value = layer.entries.get(key)
    return value.text if isinstance(value, Scalar) else ""


def layer_name(layer: Layer) -> str:
    if name := own_text(layer, "name").strip():
        return name
    if layer.kind is None:
        return "Unknown layer"
    kind = layer.kind.kind
    value, label, given = own_text(layer, kind), layer.kind.keys[kind].label, in_words(_plain(own_text(layer, "id")))
    if kind == "symbols":
        return f"{about} symbols" if (about := given or (_FORMULA.search(value) and _words(value))) else label
    if given:
        return given
    if kind in ("image", "icon", "piece") and value:
        return f"{label}: {_file_stem(value)}"
    if kind == "shape":
        return _shape_name(layer, value)
    names = {"text": _words(value), "use": in_words(_file_stem(value)), "layers": "Group", **KIND_WORDS}
    return names.get(kind) or label


def named(layers: Sequence[Layer]) -> str:
    """For a sentence."""
    return quoted(layer_name(layers[0])) if len(layers) == 1 else f"{len(layers)} layers"


def _shape_name(layer: Layer, shape: str) -> str:
    is_whole = shape in ("rect", "outline") and not layer.entries.keys() & {"width", "height", "at", "inset"}
    if is_whole and own_text(layer, "in") == "bleed":
        return "Background"
    if is_whole and "stroke" in layer.entries and "fill" not in layer.entries:
        return "Frame"
    return "Shape" if "$" in shape else SHAPE_WORDS.get(shape) or in_words(shape)


def _subject(formula: re.Match[str]) -> str:
    """`title` for `${game.title | upper}`."""
    expression = formula[1] or formula[2] or ""
    if cell := _CELL.search(expression):
        return cell[1]
    name = _NAME.search(expression)
    return name[0].rpartition(".")[2].replace("_", " ") if name else "formula"


def _plain(text: str) -> str:
    return _FORMULA.sub(_subject, text).replace("$$", "$")


def _words(text: str) -> str:
    spelled = _FORMULA.sub(lambda formula: _subject(formula).capitalize(), text).replace("$$", "$").replace("*", "")
    words = " ".join(_ICON.sub(" ", spelled).split() or re.sub("[{}]", " ", spelled).split())
    return words if len(words) <= _LONGEST else words[: _LONGEST - 1].rstrip() + "…"


def _file_stem(text: str) -> str:
    """For a file that each row chooses within a folder, the folder."""
    path = PurePosixPath(_FORMULA.sub(lambda formula: f"${_subject(formula)}", text))
    return (path.parent.name if "$" in path.stem and path.parent.name else path.stem).replace("$", "")
