"""The words of a content stream or a CMap."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from cutsheet.render.pdf.objects import spelled

# An operator and its operands. Each of those is a float, a list, a dict, a string as bytes, or as str a name with its
# slash, true, false or null. An inline image is BI with its entries, its data, and the whole of it as it was written.
Operation = tuple[str, list[Any]]

_WORD = rb"[^\s\0/\[\]<>(){}%]"
_TOKEN = re.compile(
    rb"[\s\0]*+(?:([-+]?(?:\d++\.?\d*+|\.\d++))(?!%b)|(%b+)|(/%b*)|(<<|\[)|(>>|\])|<([^<>]*)>|(\()|%%[^\r\n]*|.|\Z)"
    % (_WORD, _WORD, _WORD),
    re.DOTALL,
)
_NUMBER, _KEYWORD, _NAME, _OPEN, _CLOSE, _HEX, _STRING = range(1, 8)
_IN_STRING = re.compile(rb"\\.|[()]", re.DOTALL)
_PLAIN = re.compile(rb"[ -'*-\[\]-~]*")  # needs no escape
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f", b"\n": b"", b"\r": b"", b"\r\n": b""}
_IMAGE_END = re.compile(rb"EI(?=\s[\s -~]{10}|\s[\s -~]*\Z|\Z)")  # instructions follow it, and no more binary data
_COMPONENTS = {"/RGB": 3, "/DeviceRGB": 3, "/CMYK": 4, "/DeviceCMYK": 4}


class NotUnderstoodError(Exception):
    """What shows cannot be told from what does not."""


def operations(content: bytes) -> Iterator[Operation]:
    operands: list[Any] = []
    outer: list[list[Any]] = []
    at = start = 0
    while at < len(content) and (token := _TOKEN.match(content, at)):
        at, kind = token.end(), token.lastindex
        if kind == _NUMBER:
            operands.append(float(token[kind]))
        elif kind == _KEYWORD:
            word = token[kind].decode("latin-1")
            if word in ("true", "false", "null"):
                operands.append(word)
                continue
            if word == "BI":
                start = token.start(kind)
            elif word == "ID":
                entries = _dictionary(operands)
                end = _image_end(content, at + 1, entries)
                yield "BI", [entries, content[at + 1 : end], content[start : end + 2]]
                at = end + 2
            elif outer:  # viewers pass over a stray word in an array
                continue
            else:
                yield word, operands
            operands = []
        elif kind == _NAME:
            operands.append(_name(token[kind]))
        elif kind == _OPEN:
            outer.append(operands)
            operands = []
        elif kind == _CLOSE and outer:
            inner, operands = operands, outer.pop()
            operands.append(inner if token[kind] == b"]" else _dictionary(inner))
        elif kind == _HEX:
            digits = re.sub(rb"[^0-9a-fA-F]", b"", token[kind]).decode()
            operands.append(bytes.fromhex(digits + "0" * (len(digits) % 2)))
        elif kind == _STRING:
            text, at = _string(content, at)
            operands.append(text)
    if outer:
        raise NotUnderstoodError("an array has no end")


def written(operands: Iterable[Any]) -> str:
    return " ".join(map(_written, operands))


def _written(operand: Any) -> str:
    if isinstance(operand, float | int):
        return spelled([operand])[0]
    if isinstance(operand, bytes):
        return f"({operand.decode()})" if _PLAIN.fullmatch(operand) else f"<{operand.hex()}>"
    return f"[{written(operand)}]" if isinstance(operand, list) else str(operand)


def _name(name: bytes) -> str:
    """As the keys of a page's resources spell it."""
    return "".join([chr(byte) if 32 < byte < 127 else f"#{byte:02X}" for byte in name])


def _dictionary(items: list[Any]) -> dict[str, Any]:
    return {str(key)[1:]: value for key, value in zip(items[::2], items[1::2], strict=False)}


def _string(content: bytes, start: int) -> tuple[bytes, int]:
    def meant(escape: re.Match[bytes]) -> bytes:
        return bytes([int(escape[1], 8) % 256]) if escape[1][0] in b"01234567" else _ESCAPED.get(escape[1], escape[1])

    depth = 1
    for found in _IN_STRING.finditer(content, start):
        depth += (found[0] == b"(") - (found[0] == b")")
        if not depth:
            return _ESCAPE.sub(meant, content[start : found.start()]), found.end()
    raise NotUnderstoodError("a string has no end")


def _image_end(content: bytes, start: int, entries: dict[str, Any]) -> int:
    """Where an inline image's EI is. Its data may hold those letters too, so as much as is known of it is skipped."""

    def entry(short: str, long: str, default: Any) -> Any:
        return entries.get(short, entries.get(long, default))

    filters = entry("F", "Filter", [])
    first = filters if isinstance(filters, str) else next(iter(filters), None)
    if first is None:
        bits = entry("BPC", "BitsPerComponent", 1) * _COMPONENTS.get(str(entry("CS", "ColorSpace", "")), 1)
        start += int((entry("W", "Width", 0) * bits + 7) // 8 * entry("H", "Height", 0))
    elif first in ("/A85", "/ASCII85Decode"):
        start = content.index(b"~", start)
    elif first in ("/Fl", "/FlateDecode"):
        unpacker = zlib.decompressobj()
        while not unpacker.eof and (piece := content[start : start + 4096]):
            unpacker.decompress(piece)
            start += len(piece) - len(unpacker.unused_data)
    if not (end := _IMAGE_END.search(content, start) or re.compile(rb"EI\s").search(content, start)):
        raise NotUnderstoodError("an image has no end")
    return end.start()
