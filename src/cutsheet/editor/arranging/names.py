"""What a layer is called. It comes from the node as it is written, so it is the same on every row."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from cutsheet.core.diagnostics import GameError, quoted
from cutsheet.definition.expressions import IN_NAME, reference_spans, references_in
from cutsheet.definition.labels import KIND_WORDS, SHAPE_WORDS, in_words
from cutsheet.definition.yamltree import Scalar
from cutsheet.editor.layers import Layer

_LONGEST = 32  # characters of a text
_ICON = re.compile(r"\{[^{}:]*\}")
_WORD = re.compile(rf"{IN_NAME}+")
_SUFFIX = re.compile(r"\.(png|jpe?g|svg|pdf|webp|gif|tiff?|bmp|ya?ml)$", re.IGNORECASE)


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
    value, label, given = (
        own_text(layer, kind),
        layer.kind.keys[kind].label,
        in_words(_spelled(own_text(layer, "id"), str)),
    )
    if kind == "symbols":
        return f"{about} symbols" if (about := given or (references_in(value) and _words(value))) else label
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


def _subject(formula: str) -> str:
    """The first thing that it reads: `title` for `${game.title | upper}`."""
    words = _WORD.findall(formula)
    read = [path for path in references_in(formula) if path[0] in words]
    path = min(
        read,
        key=lambda path: (words.index(path[0]), words.index(path[-1]) if path[-1] in words else 0, path),
        default=None,
    )
    return path[-1].replace("_", " ") if path else "formula"


def _spelled(text: str, written: Callable[[str], str]) -> str:
    """With a word for each formula. Of those that touch, as a number and its ending do, the first stands for all."""
    spelled, at = "", 0
    with suppress(GameError):  # a brace that is not closed
        for start, end in reference_spans(text):
            if text[start:end] == "$$":
                spelled += text[at:start] + "$"
            elif start > at or not spelled:
                spelled += text[at:start] + written(_subject(text[start:end]))
            at = end
    return spelled + text[at:]


def _words(text: str) -> str:
    spelled = _spelled(text, str.capitalize).replace("*", "")
    words = " ".join(_ICON.sub(" ", spelled).split() or re.sub("[{}]", " ", spelled).split())
    return words if len(words) <= _LONGEST else words[: _LONGEST - 1].rstrip() + "…"


def _file_stem(text: str) -> str:
    """For a file that each row chooses within a folder, the folder."""
    path = PurePosixPath(_spelled(_SUFFIX.sub("", text), "${}".format) + ".file")
    return (path.parent.name if "$" in path.stem and path.parent.name else path.stem).replace("$", "")
