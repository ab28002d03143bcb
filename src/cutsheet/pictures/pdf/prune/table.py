"""Looks things up in the objects of a page."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cutsheet.core import pdfium
from cutsheet.core.geometry import IDENTITY, Matrix
from cutsheet.render.pdf.objects import ObjectList, Objects, linked, one_page


class ObjectTable:
    def __init__(self, objects: Objects) -> None:
        self.objects = objects
        self._fingerprints: dict[tuple[int], str] = {}

    def get(self, value: Any, *keys: str) -> Any:
        """A value within dictionaries, with references followed, or None. A name, a number or a truth is a str."""
        while isinstance(value, tuple):
            value = self.objects[value[0]][0]
        if keys:
            return self.get(value.get(keys[0]), *keys[1:]) if isinstance(value, dict) else None
        value = value.decode("latin-1") if isinstance(value, bytes) else value
        return None if value == "null" else value

    def items(self, value: Any, *keys: str) -> list[Any]:
        """Those of an array. Any other value is an array of one."""
        found = self.get(value, *keys)
        return [self.get(item) for item in found] if isinstance(found, list) else [] if found is None else [found]

    def number(self, value: Any, key: str, default: float = 0.0) -> float:
        found = self.get(value, key)
        return default if found is None else float(found)

    def numbers(self, value: Any, *keys: str) -> list[float]:
        return [float(item) for item in self.items(value, *keys)]

    def matrix(self, value: Any, key: str = "Matrix") -> Matrix:
        numbers = self.numbers(value, key)
        return Matrix(*numbers) if len(numbers) == len(IDENTITY) else IDENTITY

    def only(self, value: Any, keys: str) -> dict[str, Any]:
        """The entries of a dictionary that have these keys."""
        entries = self.get(value)
        return {key: entries[key] for key in keys.split() if self.get(entries, key) is not None}

    def packed(self, stream: tuple[int]) -> bytes:
        return self.objects[stream[0]][1] or b""

    def data(self, stream: tuple[int]) -> bytes:
        """Unpacked, but for a filter that only images have."""
        filters = self.items(stream, "Filter")
        if filters in ([], ["/DCTDecode"], ["/JPXDecode"]):
            return self.packed(stream)
        if filters == ["/FlateDecode"] and not self.get(stream, "DecodeParms"):
            return zlib.decompressobj().decompress(self.packed(stream))
        with self.as_image(stream, {"Width": 1, "Height": 1}) as image:
            return bytes(image.get_data(decode_simple=True))

    @contextmanager
    def as_image(self, stream: tuple[int], entries: dict[str, Any]) -> Iterator[Any]:
        """pdfium's image of a stream, for its decoders."""
        file = ObjectList()
        filters = self.copy(self.only(stream, "Filter DecodeParms"), file)
        image = file.stream(self.packed(stream), {"Subtype": "/Image", **filters, **entries})
        with trial_page(file, b"/I Do", {"XObject": {"I": image}}) as page:
            yield list(page.get_objects())[-1]

    def copy(self, value: Any, file: Any, copied: dict[tuple[int], Any] | None = None) -> Any:
        """The value as it is written in `file`, which gets all that it refers to and is not `copied` yet."""
        copied = {} if copied is None else copied

        def link(reference: tuple[int]) -> Any:
            if reference not in copied:
                target, stream = self.objects[reference[0]]
                target = linked(target, link)
                copied[reference] = file.add(target) if stream is None else file.stream(stream, target)
            return copied[reference]

        return linked(value, link)

    def fingerprint(self, value: Any) -> str:
        """The same for equal things, on whichever page they are."""
        if not isinstance(value, tuple):
            return hashlib.sha256(repr(linked(value, self.fingerprint)).encode()).hexdigest()
        if value not in self._fingerprints:
            digest = hashlib.sha256(self.fingerprint(self.objects[value[0]][0]).encode())
            digest.update(self.packed(value))
            self._fingerprints[value] = digest.hexdigest()
        return self._fingerprints[value]


@contextmanager
def trial_page(file: ObjectList, content: bytes, resources: dict[str, Any], side: float = 1.0) -> Iterator[Any]:
    """pdfium's square page, which holds one form with that content."""
    form = {"Subtype": "/Form", "BBox": [0, 0, side, side], "Resources": resources}
    with pdfium.opened(one_page([*file.objects, (form, content)], side, side, IDENTITY)) as document:
        yield document[0]
