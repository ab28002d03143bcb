"""PDF objects as plain data, which can be cached, pickled and written into another file."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

# Each is a value, and its stream or None. A value is a dict (keys without their slash), a list, a whole number, PDF
# syntax as bytes or str, or a tuple of one number, which refers to another object.
Objects = list[tuple[Any, bytes | None]]


class ObjectList:
    """Collects objects, by the same calls as a file that is being written."""

    def __init__(self) -> None:
        self.objects: Objects = []

    def add(self, value: object) -> tuple[int]:
        self.objects.append((value, None))
        return (len(self.objects) - 1,)

    def stream(self, data: bytes, entries: Mapping[str, object]) -> tuple[int]:
        self.objects.append((entries, data))
        return (len(self.objects) - 1,)

    def reserve(self) -> tuple[int]:
        return self.add("null")

    def fill(self, ref: tuple[int], value: object) -> None:
        self.objects[ref[0]] = value, None


def linked(value: Any, link: Callable[[tuple[int]], Any]) -> Any:
    """The value, with what `link` gives for each reference in it."""
    if isinstance(value, dict):
        return {key: linked(entry, link) for key, entry in value.items()}
    if isinstance(value, list):
        return [linked(entry, link) for entry in value]
    return link(value) if isinstance(value, tuple) else value


def spelled(numbers: Sequence[float]) -> list[str]:
    return [f"{number + 0.0:.10f}".rstrip("0").rstrip(".") for number in numbers]


def one_page(
    objects: Objects, width: float, height: float, placing: Sequence[float], form: tuple[int] | None = None
) -> bytes:
    """A file whose page, of that size in points, draws a form, or else the last object, through `placing`."""
    count = len(objects)
    page = {"Type": "/Page", "Parent": (count + 2,), "MediaBox": spelled((0, 0, width, height)), "Contents": (count,)}
    every: Objects = [
        *objects,
        ({}, f"{' '.join(spelled(placing))} cm /A Do".encode()),
        (page | {"Resources": {"XObject": {"A": form or (count - 1,)}}}, None),
        ({"Type": "/Pages", "Kids": [(count + 1,)], "Count": 1}, None),
        ({"Type": "/Catalog", "Pages": (count + 2,)}, None),
    ]
    parts, places, at = [b"%PDF-1.7\n"], [], 9
    for number, (value, stream) in enumerate(every, 1):
        body = [_syntax(value)]
        if stream is not None:
            body = [_syntax(value | {"Length": len(stream)}), b"\nstream\n", stream, b"\nendstream"]
        added = [b"%d 0 obj\n" % number, *body, b"\nendobj\n"]
        places.append(b"%010d 00000 n \n" % at)
        parts += added
        at += sum(map(len, added))
    size = len(every) + 1
    parts += [b"xref\n0 %d\n0000000000 65535 f \n" % size, *places]
    return b"".join([*parts, b"trailer\n<</Size %d/Root %d 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (size, size - 1, at)])


def _syntax(value: Any) -> bytes:
    if isinstance(value, dict):
        return b"<<%s>>" % b"".join(b"/%s %s" % (key.encode(), _syntax(entry)) for key, entry in value.items())
    if isinstance(value, list):
        return b"[%s]" % b" ".join(map(_syntax, value))
    if isinstance(value, tuple):
        return b"%d 0 R" % (value[0] + 1)
    return value if isinstance(value, bytes) else str(value).encode()
