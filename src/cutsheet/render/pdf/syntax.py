"""PDF's values as plain data, which can be cached and pickled, and the one way to write them and to read them.

| In a PDF                    | Here                                     |
|-----------------------------|------------------------------------------|
| A number                    | An int or a float                        |
| A string                    | bytes                                    |
| A name, true, false or null | A str, as it is written: "/Name", "true" |
| An array                    | A list                                   |
| A dictionary                | A dict, whose keys have no slash         |
| A reference                 | A `Ref`                                  |
"""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

Ref = tuple[int]  # the index of an object, which is one less than its number in the file
Objects = list[tuple[Any, bytes | None]]  # each is a value, and its stream or None
# An operator and its operands. An inline image is BI with its entries, its data, and the whole of it as it was written.
Operation = tuple[str, list[Any]]

PATH_PAINTERS = ("S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "n")
DEVICE_SPACES = {1: "/DeviceGray", 3: "/DeviceRGB", 4: "/DeviceCMYK"}  # by their number of components

_WORD = rb"[^\s\0/\[\]<>(){}%]"
_TOKEN = re.compile(
    rb"[\s\0]*+(?:([-+]?(?:\d++\.?\d*+|\.\d++))(?!%b)|(%b+)|(/%b*)|(<<|\[)|(>>|\])|<([^<>]*)>|(\()|%%[^\r\n]*|.|\Z)"
    % (_WORD, _WORD, _WORD),
    re.DOTALL,
)
_NUMBER, _KEYWORD, _NAME, _OPEN, _CLOSE, _HEX, _STRING = range(1, 8)
_IN_STRING = re.compile(rb"\\.|[()]", re.DOTALL)
_NESTING = {b"(": 1, b")": -1}
_PLAIN = re.compile(rb"[ -'*-\[\]-~]*")  # needs no escape
_ESCAPE = re.compile(rb"\\([0-7]{1,3}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t", b"b": b"\b", b"f": b"\f", b"\n": b"", b"\r": b"", b"\r\n": b""}
_IMAGE_END = re.compile(rb"EI(?=\s[\s -~]{10}|\s[\s -~]*\Z|\Z)")  # instructions follow it, and no more binary data
_COMPONENTS = {"/DeviceRGB": 3, "/DeviceCMYK": 4}
_INLINE_KEYS = {"BPC": "BitsPerComponent", "CS": "ColorSpace", "D": "Decode", "DP": "DecodeParms", "F": "Filter"}
_INLINE_KEYS |= {"H": "Height", "IM": "ImageMask", "I": "Interpolate", "W": "Width"}
_INLINE_NAMES = {"/G": "/DeviceGray", "/RGB": "/DeviceRGB", "/CMYK": "/DeviceCMYK", "/I": "/Indexed"}
_INLINE_NAMES |= {"/AHx": "/ASCIIHexDecode", "/A85": "/ASCII85Decode", "/LZW": "/LZWDecode", "/Fl": "/FlateDecode"}
_INLINE_NAMES |= {"/RL": "/RunLengthDecode", "/CCF": "/CCITTFaxDecode", "/DCT": "/DCTDecode"}


class NotUnderstoodError(ValueError):
    """A part of a PDF is malformed, or viewers differ on what it means."""


def string(text: str) -> bytes:
    """Any text, as a title or a bookmark holds it."""
    return text.encode() if text.isascii() else b"\xfe\xff" + text.encode("utf-16-be", "replace")


def name(spelling: bytes) -> str:
    """A name of a file or a content stream, with every byte that is not printable ASCII escaped."""
    if spelling.isascii() and (text := spelling.decode()).isprintable():
        return text
    return "".join([chr(byte) if 32 < byte < 127 else f"#{byte:02X}" for byte in spelling])


def number(value: float, places: int = 3) -> str:
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def numbers(values: Iterable[float], places: int = 3) -> str:
    return " ".join([number(value, places) for value in values])


def mapped(value: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    """A copy, with what `change` gives for each simple value of that kind in it."""
    deep = dict, list, kind  # most values are none of these, and need no call
    if isinstance(value, dict):
        return {key: mapped(entry, kind, change) if isinstance(entry, deep) else entry for key, entry in value.items()}
    if isinstance(value, list):
        return [mapped(item, kind, change) if isinstance(item, deep) else item for item in value]
    return change(value) if isinstance(value, kind) else value


def written(*values: Any) -> str:
    """With spaces between them. Numbers keep more digits than a viewer reads."""
    return " ".join(map(_written, values))


def written_operation(operator: str, operands: list[Any]) -> bytes:
    return operands[2] if operator == "BI" else written(*operands, operator).encode("latin-1")


def _written(value: Any) -> str:
    if isinstance(value, (str, int)):
        return str(value)
    if isinstance(value, float):
        return _real(value)
    if isinstance(value, dict):
        return f"<<{''.join([f'/{key} {_written(entry)}' for key, entry in value.items()])}>>"
    if isinstance(value, list):
        return f"[{written(*value)}]"
    if isinstance(value, bytes):
        return f"({value.decode()})" if _PLAIN.fullmatch(value) else f"<{value.hex()}>"
    (index,) = value
    return f"{index + 1} 0 R"


@lru_cache(maxsize=8192)
def _real(value: float) -> str:
    return number(value, 12 if -1 < value < 1 else 10)


def operations(content: bytes) -> Iterator[Operation]:
    """Those of a content stream or a CMap."""
    at = image_start = 0
    while at < len(content):
        operator, operands, at = operation_at(content, at)
        if operator == "BI":
            image_start = at - len("BI")
        elif operator == "ID":
            entries, data_start = _spelled_out(_dictionary(operands)), at + 1
            data_end = _image_end(content, data_start, entries)
            at = data_end + len("EI")
            yield "BI", [entries, content[data_start:data_end], content[image_start:at]]
        elif operator:
            yield operator, operands


def operation_at(data: bytes, at: int) -> tuple[str, list[Any], int]:
    """The next operator or keyword, the values before it, and where it ends. It is empty at the end of the data."""
    values: list[Any] = []
    outer: list[list[Any]] = []  # the values so far of each array or dictionary that is open
    while at < len(data) and (token := _TOKEN.match(data, at)):
        at, kind = token.end(), token.lastindex
        if kind == _NUMBER:
            values.append(float(token[kind]))
        elif kind == _KEYWORD:
            word = token[kind].decode("latin-1")
            if word in ("true", "false", "null"):
                values.append(word)
            elif word == "R" and list(map(type, values[-2:])) == [float, float]:
                values[-2:] = [(int(values[-2]) - 1,)]
            elif not outer:  # viewers pass over a stray word in an array
                return word, values, at
        elif kind == _NAME:
            values.append(name(token[kind]))
        elif kind == _OPEN:
            outer.append(values)
            values = []
        elif kind == _CLOSE and outer:
            inner, values = values, outer.pop()
            values.append(inner if token[kind] == b"]" else _dictionary(inner))
        elif kind == _HEX:
            digits = re.sub(rb"[^0-9a-fA-F]", b"", token[kind]).decode()
            values.append(bytes.fromhex(digits + "0" if len(digits) % 2 else digits))
        elif kind == _STRING:
            text, at = _string_at(data, at)
            values.append(text)
    if outer:
        raise NotUnderstoodError("an array has no end")
    return "", values, at


def _dictionary(items: list[Any]) -> dict[str, Any]:
    return {str(key)[1:]: value for key, value in zip(items[::2], items[1::2], strict=False)}


def _string_at(content: bytes, start: int) -> tuple[bytes, int]:
    def meant(escape: re.Match[bytes]) -> bytes:
        return bytes([int(escape[1], 8) % 256]) if escape[1][0] in b"01234567" else _ESCAPED.get(escape[1], escape[1])

    depth = 1
    for found in _IN_STRING.finditer(content, start):
        depth += _NESTING.get(found[0], 0)
        if not depth:
            return _ESCAPE.sub(meant, content[start : found.start()]), found.end()
    raise NotUnderstoodError("a string has no end")


def _spelled_out(entries: dict[str, Any]) -> dict[str, Any]:
    """The entries of an inline image, as an image object would have them."""
    full: dict[str, Any] = mapped(entries, str, lambda word: _INLINE_NAMES.get(word, word))
    return full | {long: full[short] for short, long in _INLINE_KEYS.items() if short in full}


def _image_end(content: bytes, start: int, entries: dict[str, Any]) -> int:
    """Where an inline image's EI is. Its data may hold those letters too, so as much as is known of it is skipped."""
    filters = entries.get("Filter", [])
    first = filters if isinstance(filters, str) else next(iter(filters), None)
    if first is None:
        bits = entries.get("BitsPerComponent", 1) * _COMPONENTS.get(str(entries.get("ColorSpace")), 1)
        start += int((entries.get("Width", 0) * bits + 7) // 8 * entries.get("Height", 0))
    elif first == "/ASCII85Decode":
        start = content.index(b"~", start)
    elif first == "/FlateDecode":
        unpacker = zlib.decompressobj()
        while not unpacker.eof and (piece := content[start : start + 4096]):
            unpacker.decompress(piece)
            start += len(piece) - len(unpacker.unused_data)
    if not (end := _IMAGE_END.search(content, start) or re.compile(rb"EI\s").search(content, start)):
        raise NotUnderstoodError("an image has no end")
    return end.start()
