"""A PDF file as objects. This is the one module that uses reportlab, whose object layer is not public API."""

from __future__ import annotations

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from reportlab.pdfbase import pdfdoc

# A value is a dict (keys without their slash), a list, a number, a Ref, or a str of PDF syntax such as "/Name".
Ref = Any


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

    def add(self, value: object) -> Ref:
        """Store a value as an indirect object."""
        return self._store(self._format(value))

    def stream(self, data: bytes, entries: Mapping[str, object] | None = None) -> Ref:
        """Store a stream. It is deflated here unless `entries` names a Filter."""
        entries = dict(entries or {})
        if "Filter" not in entries:
            data, entries["Filter"] = zlib.compress(data, 6), "/FlateDecode"
        return self._store(self._format({**entries, "Length": len(data)}) + b"\nstream\n" + data + b"\nendstream")

    def reserve(self) -> Ref:
        """A reference to an object that `fill` gives later."""
        return self._document.Reference(_Body(b"null"))

    def fill(self, ref: Ref, value: object) -> None:
        self._document.idToObject[ref.name].data = self._format(value)

    def finish(self, catalog: Mapping[str, object], info: Mapping[str, object]) -> bytes:
        document = self._document
        document.Catalog, document.info = _Body(self._format(dict(catalog))), _Body(self._format(dict(info)))
        identity = hashlib.sha256(b"".join([*self._stored, document.info.data])).hexdigest()[:32]
        document._ID = f"[<{identity}><{identity}>]".encode()
        return bytes(document.format())

    def _store(self, body: bytes) -> Ref:
        key = hashlib.sha256(body).digest()
        if key not in self._stored:
            self._stored[key] = self._document.Reference(_Body(body))
        return self._stored[key]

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
