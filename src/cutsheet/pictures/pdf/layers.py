"""Optional content. Our own file has no layers, so what the author has switched off must be left out."""

from __future__ import annotations

import io
from typing import Any

from pypdf import generic

from cutsheet.render.pdf.syntax import PATH_PAINTERS, operations, written_operation

_OTHER_PAINTERS = ("Do", "sh", "BI", "Tj", "TJ", "'", '"')


def pypdf_name(written: bytes) -> str:
    """A name in a content stream, as pypdf spells it in a dictionary."""
    return str(generic.NameObject.read_from_stream(io.BytesIO(written + b" "), None))


def entry(dictionary: Any, *keys: str) -> Any:
    """A value within dictionaries, with references followed, or None."""
    for key in keys:
        dictionary = dictionary and dictionary.get_object()
        if not isinstance(dictionary, dict) or key not in dictionary:
            return None
        dictionary = dictionary[key]
    return None if isinstance(dictionary, generic.NullObject) else dictionary


def entry_list(dictionary: Any, key: str) -> list[Any]:
    """The items of an array. Any other value is an array of one."""
    found = entry(dictionary, key)
    if isinstance(found, list):
        return found
    return [] if found is None else [found]


class Layers:
    def __init__(self, catalog: Any) -> None:
        def listed(*keys: str) -> set[int]:
            return {id(layer.get_object()) for layer in entry(catalog, "/OCProperties", *keys) or ()}

        self._off = listed("/D", "/OFF")
        if entry(catalog, "/OCProperties", "/D", "/BaseState") == "/OFF":
            self._off = listed("/OCGs") - listed("/D", "/ON")

    def hides(self, layer: Any) -> bool:
        """Whether a layer, or a rule about several, is off in print."""
        if entry(layer, "/Type") == "/OCMD":
            on = [not self._is_off(member) for member in entry_list(layer, "/OCGs")]
            shown = {"/AllOn": all(on), "/AnyOff": not all(on), "/AllOff": not any(on)}.get(entry(layer, "/P"), any(on))
            return bool(on) and not shown
        return entry(layer, "/Type") == "/OCG" and self._is_off(layer)

    def _is_off(self, layer: Any) -> bool:
        in_print = entry(layer, "/Usage", "/Print", "/PrintState")
        return bool(in_print == "/OFF" or id(layer.get_object()) in self._off)

    def without_hidden(self, content: bytes, resources: Any) -> bytes:
        """The instructions, less those that paint in a hidden layer. Changes of state still count there."""
        hidden = {name for name, layer in (entry(resources, "/Properties") or {}).items() if self.hides(layer)}
        if not hidden:
            return content
        kept = []
        marks: list[bool] = []  # whether each open stretch of marked content is a hidden layer
        for operator, operands in operations(content):
            if operator in ("BDC", "BMC"):
                is_layer = operands[:1] == ["/OC"] and str(operands[-1]).startswith("/")
                marks.append(is_layer and pypdf_name(operands[-1].encode()) in hidden)
            elif operator == "EMC":
                marks = marks[:-1]
            if any(marks) and operator in PATH_PAINTERS:
                kept.append(b"n")
            elif not (any(marks) and operator in _OTHER_PAINTERS):
                kept.append(written_operation(operator, operands))
        return b"\n".join(kept)
