"""Optional content. Our own file has no layers, so what the author has switched off must be left out."""

from __future__ import annotations

from typing import Any

from pypdf import generic

_PATH_PAINTERS = (b"S", b"s", b"f", b"F", b"f*", b"B", b"B*", b"b", b"b*")
_OTHER_PAINTERS = (b"Do", b"sh", b"INLINE IMAGE", b"Tj", b"TJ", b"'", b'"')


def entry(dictionary: Any, *keys: str) -> Any:
    """A value within dictionaries, with references followed, or None."""
    for key in keys:
        dictionary = dictionary and dictionary.get_object()
        if not isinstance(dictionary, dict) or key not in dictionary:
            return None
        dictionary = dictionary[key]
    return None if isinstance(dictionary, generic.NullObject) else dictionary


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
            members = entry(layer, "/OCGs") or []
            on = [not self._is_off(member) for member in (members if isinstance(members, list) else [members])]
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
        source = generic.DecodedStreamObject()
        source.set_data(content)
        stream, kept = generic.ContentStream(source, None, "bytes"), []
        marks: list[bool] = []
        for operands, operator in stream.operations:
            if operator in (b"BDC", b"BMC"):
                marks.append(operands[:1] == ["/OC"] and isinstance(operands[-1], str) and operands[-1] in hidden)
            elif operator == b"EMC":
                marks = marks[:-1]
            if not (any(marks) and operator in _OTHER_PAINTERS):
                kept.append(([], b"n") if any(marks) and operator in _PATH_PAINTERS else (operands, operator))
        stream.operations = kept
        return stream.get_data()
