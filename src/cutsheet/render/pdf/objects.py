"""PDF objects in memory: looking things up in them, and copying them into a file."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from cutsheet.core import pdfium
from cutsheet.core.geometry import IDENTITY, Matrix
from cutsheet.render.pdf.file import PdfFile, one_page
from cutsheet.render.pdf.syntax import Objects, Ref


class ObjectTable:
    """Objects are added to it by the same calls as to a file."""

    def __init__(self, objects: Objects | None = None) -> None:
        self.objects = list(objects or ())
        self._fingerprints: dict[Ref, str] = {}

    def __getitem__(self, ref: Ref) -> tuple[Any, bytes | None]:
        return self.objects[ref[0]]

    @property
    def last(self) -> Ref:
        return (len(self.objects) - 1,)

    def add(self, value: object) -> Ref:
        self.objects.append((value, None))
        return self.last

    def stream(self, data: bytes, entries: Mapping[str, object]) -> Ref:
        self.objects.append((entries, data))
        return self.last

    def get(self, value: Any, *keys: str) -> Any:
        """A value within dictionaries, with references followed, or None."""
        while isinstance(value, tuple):
            value = self[value][0]
        if keys:
            return self.get(value.get(keys[0]), *keys[1:]) if isinstance(value, dict) else None
        return None if value == "null" else value

    def items(self, value: Any, *keys: str) -> list[Any]:
        """Those of an array. Any other value is an array of one."""
        found = self.get(value, *keys)
        if isinstance(found, list):
            return [self.get(item) for item in found]
        return [] if found is None else [found]

    def number(self, value: Any, key: str, default: float = 0.0) -> float:
        found = self.get(value, key)
        return default if found is None else float(found)

    def numbers(self, value: Any, *keys: str) -> list[float]:
        return [float(item) for item in self.items(value, *keys)]

    def matrix(self, value: Any, key: str = "Matrix") -> Matrix:
        numbers = self.numbers(value, key)
        return Matrix(*numbers) if len(numbers) == len(IDENTITY) else IDENTITY

    def only(self, value: Any, keys: str) -> dict[str, Any]:
        """The entries of a dictionary that have these keys. A value that is no dictionary has none."""
        entries = self.get(value)
        return {key: entries[key] for key in keys.split() if self.get(entries, key) is not None}

    def packed(self, stream: Ref) -> bytes:
        return self[stream][1] or b""

    def data(self, stream: Ref) -> bytes:
        """Unpacked, but for a filter that only images have."""
        filters = self.items(stream, "Filter")
        if filters in ([], ["/DCTDecode"], ["/JPXDecode"]):
            return self.packed(stream)
        if filters == ["/FlateDecode"] and not self.get(stream, "DecodeParms"):
            return zlib.decompressobj().decompress(self.packed(stream))
        with self.as_image(stream, {"Width": 1, "Height": 1}) as image:
            return bytes(image.get_data(decode_simple=True))

    def copy(self, value: Any, file: PdfFile | ObjectTable, copied: dict[Ref, Ref] | None = None) -> Any:
        """The value as it is written in `file`, which gets all that it refers to and is not `copied` yet."""
        copied = {} if copied is None else copied

        def link(ref: Ref) -> Ref:
            if ref not in copied:
                target, stream = self[ref]
                target = _linked(target, link)
                copied[ref] = file.add(target) if stream is None else file.stream(stream, target)
            return copied[ref]

        return _linked(value, link)

    def fingerprint(self, value: Any) -> str:
        """The same for equal things, on whichever page they are."""
        if not isinstance(value, tuple):
            return hashlib.sha256(repr(_linked(value, self.fingerprint)).encode()).hexdigest()
        if value not in self._fingerprints:
            digest = hashlib.sha256(self.fingerprint(self[value][0]).encode())
            digest.update(self.packed(value))
            self._fingerprints[value] = digest.hexdigest()
        return self._fingerprints[value]

    @contextmanager
    def as_image(self, stream: Ref, entries: dict[str, Any]) -> Iterator[Any]:
        """pdfium's image of a stream, for its decoders."""
        alone = ObjectTable()
        filters = self.copy(self.only(stream, "Filter DecodeParms"), alone)
        image = alone.stream(self.packed(stream), {"Subtype": "/Image", **filters, **entries})
        with alone.trial_page(b"/I Do", {"XObject": {"I": image}}) as page:
            yield list(page.get_objects())[-1]

    @contextmanager
    def trial_page(self, content: bytes, resources: dict[str, Any], side: float = 1.0) -> Iterator[Any]:
        """pdfium's square page, which holds one form with that content."""
        form = {"Subtype": "/Form", "BBox": [0, 0, side, side], "Resources": resources}
        with pdfium.opened(one_page([*self.objects, (form, content)], side, side, IDENTITY)) as document:
            yield document[0]


def store(file: PdfFile, objects: Objects) -> Ref:
    """Add the last of the objects to the file, with all that it refers to."""
    table = ObjectTable(objects)
    ref: Ref = table.copy(table.last, file)
    return ref


def _linked(value: Any, link: Callable[[Ref], Any]) -> Any:
    """The value, with what `link` gives for each reference in it."""
    if isinstance(value, dict):
        return {key: _linked(entry, link) for key, entry in value.items()}
    if isinstance(value, list):
        return [_linked(entry, link) for entry in value]
    return link(value) if isinstance(value, tuple) else value
