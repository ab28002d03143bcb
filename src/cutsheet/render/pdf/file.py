"""A PDF file as objects. Each is written as soon as it is known, so a deck of paintings never lies in memory."""

from __future__ import annotations

import hashlib
import io
import zlib
from collections import deque
from collections.abc import Callable, Mapping
from typing import IO, Any

from cutsheet.core.geometry import Matrix
from cutsheet.render.pdf.syntax import Objects, Ref, written

_MAX_PROMISES = 24  # two pictures with all their strips of bleed, and more


class PdfFile:
    """Equal objects are stored once, and equal calls give equal bytes."""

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
        """Write an object just as it is given."""
        if stream is None:
            return self._write(ref, written(value).encode())
        return self._write(
            ref, written(value | {"Length": len(stream)}).encode(), b"\nstream\n", stream, b"\nendstream"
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


def one_page(objects: Objects, width: float, height: float, placing: Matrix) -> bytes:
    """A file of just these objects, under their own numbers, whose page draws the last of them."""
    file = PdfFile(output := io.BytesIO())
    refs = [file.fill(file.reserve(), value, stream) for value, stream in objects]
    file.finish_with_page(refs[-1], width, height, placing)
    return output.getvalue()


def _key(*parts: bytes) -> bytes:
    digest = hashlib.sha256(b"%d " % len(parts))
    for part in parts:
        digest.update(part)
    return digest.digest()
