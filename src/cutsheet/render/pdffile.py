"""A PDF file as objects. This is the one module that uses reportlab, whose object layer is not public API."""

from __future__ import annotations

import hashlib
import io
import tempfile
import zlib
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

from reportlab.pdfbase import pdfdoc

# A value is a dict (keys without their slash), a list, a number, a Ref, or a str of PDF syntax such as "/Name".
Ref = Any

_LARGE = 50_000  # bytes
_MAX_HELD = 30_000_000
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

    def __init__(self, version: tuple[int, int] = (1, 7)) -> None:
        self._document = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._stored: dict[bytes, Ref] = {}
        self._promises: deque[Callable[[], None]] = deque()
        self._held = 0  # bytes of large streams in memory
        self._spool: IO[bytes] | None = None

    def add(self, value: object) -> Ref:
        """Store a value as an indirect object."""
        return self._store(self._format(value))

    def stream(self, data: bytes, entries: Mapping[str, object] | None = None) -> Ref:
        """Store a stream. It is deflated here unless `entries` names a Filter."""
        return self._store(self._stream(data, entries))

    def promise(self, make: Callable[[], tuple[bytes, Mapping[str, object]]]) -> Ref:
        """A reference to a stream that is being made elsewhere. `make` waits for its data and entries. It is called
        after a fixed number of further promises, so that the file does not depend on timing."""
        ref = self.reserve()

        def keep() -> None:
            body = self._stream(*make())
            self._stored.setdefault(hashlib.sha256(body).digest(), ref)
            self._document.idToObject[ref.name] = self._body(body)

        self._promises.append(keep)
        if len(self._promises) > _MAX_PROMISES:
            self._promises.popleft()()
        return ref

    def _stream(self, data: bytes, entries: Mapping[str, object] | None) -> bytes:
        entries = dict(entries or {})
        if "Filter" not in entries:
            data, entries["Filter"] = zlib.compress(data, 6), "/FlateDecode"
        return b"".join([self._format({**entries, "Length": len(data)}), b"\nstream\n", data, b"\nendstream"])

    def reserve(self) -> Ref:
        """A reference to an object that `fill` gives later."""
        return self._document.Reference(_Body(b"null"))

    def fill(self, ref: Ref, value: object) -> None:
        self._document.idToObject[ref.name].data = self._format(value)

    def finish(self, catalog: Mapping[str, object], info: Mapping[str, object]) -> bytes:
        """reportlab's own `format` would hold every object twice, and a deck of paintings is large."""
        while self._promises:
            self._promises.popleft()()
        document, file = self._document, io.BytesIO()
        root, about = (document.Reference(_Body(self._format(dict(value)))) for value in (catalog, info))
        identity = hashlib.sha256(b"".join([*self._stored, self._format(dict(info))])).hexdigest()[:32]
        file.write(pdfdoc.PDFFile(document._pdfVersion).format(document))
        names = [document.numberToId[number] for number in sorted(document.numberToId)]
        for name in names:
            document.idToOffset[name] = file.tell()
            file.write(pdfdoc.PDFIndirectObject(name, document.idToObject[name]).format(document))
        table = pdfdoc.PDFCrossReferenceTable()
        table.addsection(0, names)
        trailer = pdfdoc.PDFTrailer(
            file.tell(), len(names) + 1, Root=root, Info=about, ID=f"[<{identity}><{identity}>]".encode()
        )
        file.writelines([table.format(document), trailer.format(document)])
        if self._spool:
            self._spool.close()
        return file.getvalue()

    def _store(self, body: bytes) -> Ref:
        key = hashlib.sha256(body).digest()
        if key not in self._stored:
            self._stored[key] = self._document.Reference(self._body(body))
        return self._stored[key]

    def _body(self, data: bytes) -> object:
        """Past a limit, large streams wait on the disk, if there is room there."""
        self._held += len(data) * (len(data) > _LARGE)
        if len(data) > _LARGE and self._held > _MAX_HELD:
            with suppress(OSError):
                self._spool = self._spool or tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `finish` closes it
                start = self._spool.seek(0, io.SEEK_END)
                if self._spool.write(data) == len(data):
                    return _Spooled(self._spool, start, len(data))
        return _Body(data)

    def _format(self, value: object) -> bytes:
        if isinstance(value, str | int):
            return str(value).encode()
        if isinstance(value, dict):
            return b"<<%s>>" % b"".join([b"/%s %s" % (key.encode(), self._format(v)) for key, v in value.items()])
        if isinstance(value, list | tuple):
            return b"[%s]" % b" ".join(map(self._format, value))
        if isinstance(value, float):
            return number(value, 6).encode()
        return bytes(pdfdoc.format(value, self._document))


class _Body(pdfdoc.PDFObject):  # type: ignore[misc]
    def __init__(self, data: bytes) -> None:
        self.data = data

    def format(self, document: object) -> bytes:
        return self.data


class _Spooled(pdfdoc.PDFObject):  # type: ignore[misc]
    def __init__(self, spool: IO[bytes], start: int, size: int) -> None:
        self._spool, self._start, self._size = spool, start, size

    def format(self, document: object) -> bytes:
        self._spool.seek(self._start)
        return self._spool.read(self._size)
