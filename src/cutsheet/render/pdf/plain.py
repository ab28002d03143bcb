"""Reads the one-page PDFs that our own converters write. They have one plain table of objects, so this can be a
fraction of a full reader, which takes longer to import than a small deck takes to draw."""

from __future__ import annotations

import re
import zlib
from typing import Any

from cutsheet.render.pdf.objects import Objects

DEVICE_SPACES = {1: b"/DeviceGray", 3: b"/DeviceRGB"}

_WORD = rb"[^\s/<>\[\]()]"
_TOKEN = re.compile(
    rb"\s*(?:(\d+) 0 R|(<<|>>|\[|\])|(/%b*|%b+|<[^<>]*>|\((?:\\.|[^\\()]|\((?:\\.|[^\\()])*\))*\)))" % (_WORD, _WORD),
    re.DOTALL,
)
_STREAM = re.compile(rb"\s*stream\r?\n")


def page_as_form(pdf: bytes) -> Objects:
    """The last object is a form that draws the page in the unit square."""
    file = _File(pdf)
    page = file.resolved(file.resolved(file.trailer["Root"])["Pages"])
    while "Kids" in page:
        page = file.resolved(file.resolved(page["Kids"])[0])
    left, bottom, right, top = map(float, file.resolved(page["MediaBox"]))
    across, up = right - left, top - bottom
    entries = {
        "Subtype": "/Form",
        "BBox": [left, bottom, right, top],
        "Matrix": [f"{v:.12f}" for v in (1 / across, 0, 0, 1 / up, -left / across, -bottom / up)],
        "Resources": file.copy(page.get("Resources", {})),
    }
    contents = page.get("Contents", [])
    parts = [file.read(part) for part in (contents if isinstance(contents, list) else [contents])]
    if len(parts) == 1 and "Filter" in parts[0][0]:
        return [*file.objects, (entries | {"Filter": parts[0][0]["Filter"]}, parts[0][1])]
    content = b"\n".join(zlib.decompress(data or b"") if "Filter" in keys else data or b"" for keys, data in parts)
    return [*file.objects, (entries, content)]


class _File:
    """A reference is a tuple of the object's number, until it is copied."""

    def __init__(self, data: bytes) -> None:
        self.objects: Objects = []
        self._data = data
        self._copied: dict[tuple[int], tuple[int]] = {}
        start = int(data[data.rindex(b"startxref") :].split()[1])
        end = data.index(b"trailer", start)
        self._places = data[start:end].split()[3::3]
        self.trailer = self._value(end + len(b"trailer"))[0]

    def read(self, reference: tuple[int]) -> tuple[Any, bytes | None]:
        value, at = self._value(self._data.index(b"obj", int(self._places[reference[0]])) + len(b"obj"))
        if not (stream := _STREAM.match(self._data, at)):
            return value, None
        return value, self._data[stream.end() : stream.end() + int(self.resolved(value.pop("Length")))]

    def resolved(self, value: Any) -> Any:
        return self.read(value)[0] if isinstance(value, tuple) else value

    def copy(self, value: Any) -> Any:
        if isinstance(value, tuple):
            if value not in self._copied:
                target, stream = self.read(value)
                self.objects.append((self.copy(target), stream))
                self._copied[value] = (len(self.objects) - 1,)
            return self._copied[value]
        if isinstance(value, dict):
            return {key: self.copy(entry) for key, entry in value.items()}
        if not isinstance(value, list):
            return value
        # The converter tags its colours as sRGB and ours are untagged. A printer might tell the two apart.
        if value[:1] == [b"/ICCBased"] and (device := DEVICE_SPACES.get(int(self.resolved(value[1])["N"]))):
            return device
        return [self.copy(item) for item in value]

    def _value(self, at: int) -> tuple[Any, int]:
        """The value that starts there, and where it ends."""
        open_: list[list[Any]] = [[]]
        while len(open_) > 1 or not open_[0]:
            if not (token := _TOKEN.match(self._data, at)):
                raise ValueError(f"no PDF object at byte {at}")
            at, (number, bracket, word) = token.end(), token.groups()
            if bracket in (b"<<", b"["):
                open_.append([])
            elif bracket:
                items = open_.pop()
                pairs = zip(items[::2], items[1::2], strict=True)
                open_[-1].append(items if bracket == b"]" else {key[1:].decode(): entry for key, entry in pairs})
            else:
                open_[-1].append((int(number),) if number else word)
        return open_[0][0], at
