"""PDF objects, in a file that is being written or in a table in memory, and copying from one to the other."""

from __future__ import annotations

import hashlib
import io
import zlib
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

from cutsheet.core import pdfium
from cutsheet.core.geometry import IDENTITY, Matrix
from cutsheet.render.pdf.syntax import Objects, Ref, mapped, written

_MAX_PROMISES = 24  # two pictures with all their strips of bleed, and more


class PdfFile:
    """Each object is written as soon as it is known, so a deck of paintings never lies in memory. Equal objects are
    stored once, and equal calls give equal bytes."""

    def __init__(self, output: IO[bytes], version: str = "1.7") -> None:
        self._output = output
        self._length = output.write(b"%%PDF-%b\n%%\x93\x8c\x8b\x9e\n" % version.encode())  # high bytes mark it binary
        self._offsets: list[int] = []  # 0 until an object is written
        self._stored: dict[bytes, Ref] = {}
        self._promises: deque[Callable[[], None]] = deque()
        self.before_finish: list[Callable[[PdfFile], None]] = []  # to fill what has been reserved

    def add(self, value: object) -> Ref:
        """Store a value as an indirect object."""
        body = written(value).encode()
        if (key := _key(body)) not in self._stored:
            self._stored[key] = self._write(self.reserve(), body)
        return self._stored[key]

    def stream(self, data: bytes, entries: Mapping[str, object] | None = None) -> Ref:
        """Store a stream. It is deflated here unless `entries` names a Filter."""
        entries = dict(entries or {})
        if (key := _key(written(entries).encode(), data)) not in self._stored:
            self._stored[key] = self._write_stream(self.reserve(), data, entries)
        return self._stored[key]

    def promise(self, make: Callable[[], tuple[bytes, dict[str, object]]]) -> Ref:
        """A reference to a stream that is being made elsewhere. `make` waits for its data and entries. It is called
        after a fixed number of further promises, so that the file does not depend on timing."""
        ref = self.reserve()

        def keep() -> None:
            data, entries = make()
            self._stored.setdefault(_key(written(entries).encode(), data), ref)
            self._write_stream(ref, data, entries)

        self._promises.append(keep)
        if len(self._promises) > _MAX_PROMISES:
            self._promises.popleft()()
        return ref

    def reserve(self) -> Ref:
        """A reference to an object that `fill` gives later."""
        self._offsets.append(0)
        return (len(self._offsets) - 1,)

    def fill(self, ref: Ref, value: Any, stream: bytes | None = None) -> Ref:
        """Write an object just as it is given, or as `head_of` has spelled it."""
        head = head_of(value, stream).encode()
        return (
            self._write(ref, head) if stream is None else self._write(ref, head, b"\nstream\n", stream, b"\nendstream")
        )

    def finish(self, catalog: Mapping[str, object], info: Mapping[str, object]) -> None:
        for complete in self.before_finish:
            complete(self)
        while self._promises:
            self._promises.popleft()()
        root, about = self.add(dict(catalog)), self.add(dict(info))
        assert all(self._offsets), "an object was reserved and never filled"
        size, identity = len(self._offsets) + 1, _key(*self._stored)[:16]
        table = "".join([f"{offset:010d} 00000 n \n" for offset in self._offsets])
        trailer = written({"Size": size, "Root": root, "Info": about, "ID": [identity, identity]})
        end = f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n{trailer}\nstartxref\n{self._length}\n%%EOF\n"
        self._output.write(end.encode())

    def finish_with_page(self, form: Ref, width: float, height: float, placing: Matrix) -> None:
        """End the file with its one page, of that size in points, which draws a form through `placing`."""
        tree, content = self.reserve(), self.fill(self.reserve(), {}, written(*placing, "cm /A Do").encode())
        page = {"Type": "/Page", "Parent": tree, "MediaBox": [0, 0, width, height], "Contents": content}
        kids = [self.add(page | {"Resources": {"XObject": {"A": form}}})]
        self.finish({"Type": "/Catalog", "Pages": self.fill(tree, {"Type": "/Pages", "Kids": kids, "Count": 1})}, {})

    def _write_stream(self, ref: Ref, data: bytes, entries: dict[str, object]) -> Ref:
        if "Filter" not in entries:
            data, entries = zlib.compress(data, 6), {**entries, "Filter": "/FlateDecode"}
        return self.fill(ref, entries, data)

    def _write(self, ref: Ref, *body: bytes) -> Ref:
        self._offsets[ref[0]] = self._length
        self._length += self._output.write(b"".join([b"%d 0 obj\n" % (ref[0] + 1), *body, b"\nendobj\n"]))
        return ref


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
        if not isinstance(entries := self.get(value), dict):
            return {}
        return {key: entries[key] for key in keys.split() if key in entries and self.get(entries[key]) is not None}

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
                target = mapped(target, tuple, link)
                copied[ref] = file.add(target) if stream is None else file.stream(stream, target)
            return copied[ref]

        return mapped(value, tuple, link)

    def alone(self, ref: Ref) -> ObjectTable:
        """A table of just that object, which is its last, and all that it refers to."""
        self.copy(ref, table := ObjectTable())
        return table

    def fingerprint(self, value: Any) -> str:
        """The same for equal things, on whichever page they are."""
        if not isinstance(value, tuple):
            return hashlib.sha256(repr(mapped(value, tuple, self.fingerprint)).encode()).hexdigest()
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


def head_of(value: Any, stream: bytes | None) -> str:
    """An object as it is written, up to its stream."""
    return written(value if stream is None or isinstance(value, str) else value | {"Length": len(stream)})


def one_page(objects: Objects, width: float, height: float, placing: Matrix) -> bytes:
    """A file of just these objects, under their own numbers, whose page draws the last of them."""
    file = PdfFile(output := io.BytesIO())
    refs = [file.fill(file.reserve(), value, stream) for value, stream in objects]
    file.finish_with_page(refs[-1], width, height, placing)
    return output.getvalue()


def store(file: PdfFile, objects: Objects) -> Ref:
    """Add the last of the objects to the file, with all that it refers to."""
    table = ObjectTable(objects)
    ref: Ref = table.copy(table.last, file)
    return ref


def _key(*parts: bytes) -> bytes:
    digest = hashlib.sha256(b"%d " % len(parts))
    for part in parts:
        digest.update(part)
    return digest.digest()
