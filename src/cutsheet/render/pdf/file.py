"""A PDF file as objects. Each is written as soon as it is known, so a deck of paintings never lies in memory."""

from __future__ import annotations

import hashlib
import zlib
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import IO, NewType

# A value is a dict (keys without their slash), a list, a number, a Ref, or PDF syntax such as "/Name".
Ref = NewType("Ref", str)

_MAX_PROMISES = 24  # two pictures with all their strips of bleed, and more


def string(text: str) -> str:
    """Any text as a PDF string. Hexadecimal, so that no character can end it."""
    return f"<{text.encode().hex()}>" if text.isascii() else f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def number(value: float, places: int = 3) -> str:
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def numbers(values: Sequence[float], places: int = 3) -> str:
    return " ".join([number(value, places) for value in values])


class PdfFile:
    """Equal objects are stored once, and equal calls give equal bytes."""

    def __init__(self, output: IO[bytes], version: str = "1.7") -> None:
        self._output = output
        self._length = output.write(b"%%PDF-%b\n%%\x93\x8c\x8b\x9e\n" % version.encode())  # high bytes mark it binary
        self._offsets: dict[Ref, int] = {}  # in the order of their numbers; 0 until an object is written
        self._stored: dict[bytes, Ref] = {}
        self._promises: deque[Callable[[], None]] = deque()
        self.before_finish: list[Callable[[PdfFile], None]] = []  # to fill what has been reserved

    def add(self, value: object) -> Ref:
        """Store a value as an indirect object."""
        body = _format(value)
        if (key := _key(body)) not in self._stored:
            self._stored[key] = self._write(self.reserve(), body)
        return self._stored[key]

    def stream(self, data: bytes, entries: Mapping[str, object] | None = None) -> Ref:
        """Store a stream. It is deflated here unless `entries` names a Filter."""
        entries = dict(entries or {})
        if (key := _key(_format(entries), data)) not in self._stored:
            self._stored[key] = self._write_stream(self.reserve(), data, entries)
        return self._stored[key]

    def promise(self, make: Callable[[], tuple[bytes, dict[str, object]]]) -> Ref:
        """A reference to a stream that is being made elsewhere. `make` waits for its data and entries. It is called
        after a fixed number of further promises, so that the file does not depend on timing."""
        ref = self.reserve()

        def keep() -> None:
            data, entries = make()
            self._stored.setdefault(_key(_format(entries), data), ref)
            self._write_stream(ref, data, entries)

        self._promises.append(keep)
        if len(self._promises) > _MAX_PROMISES:
            self._promises.popleft()()
        return ref

    def reserve(self) -> Ref:
        """A reference to an object that `fill` gives later."""
        ref = Ref(f"{len(self._offsets) + 1} 0 R")
        self._offsets[ref] = 0
        return ref

    def fill(self, ref: Ref, value: object) -> None:
        self._write(ref, _format(value))

    def finish(self, catalog: Mapping[str, object], info: Mapping[str, object]) -> None:
        for complete in self.before_finish:
            complete(self)
        while self._promises:
            self._promises.popleft()()
        root, about = self.add(dict(catalog)), self.add(dict(info))
        assert all(self._offsets.values()), "an object was reserved and never filled"
        size, identity = len(self._offsets) + 1, f"<{_key(*self._stored).hex()[:32]}>"
        table = "".join([f"{offset:010d} 00000 n \n" for offset in self._offsets.values()])
        trailer = _format({"Size": size, "Root": root, "Info": about, "ID": [identity, identity]}).decode()
        end = f"xref\n0 {size}\n0000000000 65535 f \n{table}trailer\n{trailer}\nstartxref\n{self._length}\n%%EOF\n"
        self._output.write(end.encode())

    def _write_stream(self, ref: Ref, data: bytes, entries: dict[str, object]) -> Ref:
        if "Filter" not in entries:
            data, entries = zlib.compress(data, 6), {**entries, "Filter": "/FlateDecode"}
        return self._write(ref, _format({**entries, "Length": len(data)}), b"\nstream\n", data, b"\nendstream")

    def _write(self, ref: Ref, *body: bytes) -> Ref:
        self._offsets[ref] = self._length
        self._length += self._output.write(b"".join([ref[:-1].encode(), b"obj\n", *body, b"\nendobj\n"]))
        return ref


def _key(*parts: bytes) -> bytes:
    digest = hashlib.sha256(b"%d " % len(parts))
    for part in parts:
        digest.update(part)
    return digest.digest()


def _format(value: object) -> bytes:
    if isinstance(value, str | int):
        return str(value).encode()
    if isinstance(value, dict):
        return b"<<%b>>" % b"".join([b"/%b %b" % (key.encode(), _format(entry)) for key, entry in value.items()])
    if isinstance(value, list | tuple):
        return b"[%b]" % b" ".join(map(_format, value))
    if isinstance(value, float):
        return number(value, 6).encode()
    assert isinstance(value, bytes), value
    return value
