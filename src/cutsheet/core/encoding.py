"""Bytes to text and back, in the encodings that editors and spreadsheets save."""

import codecs
import math
import re
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from cutsheet.core.diagnostics import GameError, Pos, Problem, error, quoted

_WESTERN = "cp1252"
_NARROW = ["ascii", "utf_8", "utf_16", _WESTERN]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # the only text that has zero bytes
_FOR_EXCEL = (".csv", ".tsv", ".tab", ".txt")  # which takes these for Windows-1252 unless they have a byte order mark
_SAVE_AGAIN = "save it again as UTF-8, in the program that made it (Excel calls that 'CSV UTF-8')"

# What Windows-1252 makes of Cyrillic or Greek, of UTF-8, of Mac Roman and of Central European text. The library's own
# score for nonsense is no guide here: it is higher for `Pay 5€` and `Città` than for `CafŽ`.
GARBLED = re.compile("[À-ÖØ-öø-ÿ]{5}|[ÂÃ][¡-¿]|â€|ï»¿|[a-z][ŽŸŠˆÕ]|[a-zó][‡³¹¿][a-z]|\\b[ÀÁ][A-Z][a-z]")


class NeedsUnicode(GameError):
    """The file's own encoding cannot hold the text."""


def decode_text(data: bytes, path: Path) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, less any byte order mark."""
    if (text := _as_utf_8(data)) is not None:
        return text.removeprefix("\ufeff")
    reading = _reading(data, path)
    text = str(reading)
    if reading.encoding == _WESTERN and (found := GARBLED.search(text)):
        lines = text[: found.start()].count("\n")
        word = text[max(0, found.start() - 8) : found.end() + 8]
        raise error(f"{quoted(word)} looks like text in another encoding", Pos(path, lines + 1), _SAVE_AGAIN)
    return text


def encode_like(text: str, original: bytes, path: Path) -> bytes:
    """In the encoding of the original, and with its byte order mark if it has one."""
    if original.isascii() and b"\0" not in original:
        return encode_unicode(text, path)
    if _as_utf_8(original) is not None:
        return text.encode("utf_8_sig" if original.startswith(codecs.BOM_UTF8) else "utf_8")
    reading = _reading(original, path)
    codec = reading.encoding
    if codec in ("utf_16", "utf_32"):
        codec += "_le" if original.startswith(b"\xff") else "_be"
    try:
        encoded = (f"\ufeff{text}" if reading.bom else text).encode(codec)
    except UnicodeEncodeError as failure:
        message = f"{quoted(path.name)} is saved as Windows-1252, which has no {quoted(text[failure.start])}"
        raise NeedsUnicode(Problem(message, Pos(path), _SAVE_AGAIN)) from None
    if codec == _WESTERN and (GARBLED.search(text) or str(_reading(encoded, path)) != text):
        message = f"{quoted(path.name)} is saved as Windows-1252, in which this text would be read as other letters"
        raise NeedsUnicode(Problem(message, Pos(path), _SAVE_AGAIN))
    return encoded


def encode_unicode(text: str, path: Path) -> bytes:
    """As UTF-8, in the form that the programs which open such a file will read."""
    return text.encode("utf_8_sig" if path.suffix.lower() in _FOR_EXCEL and not text.isascii() else "utf_8")


def _as_utf_8(data: bytes) -> str | None:
    """Nearly every file is this, and needs no closer look."""
    try:
        return None if b"\0" in data else data.decode()
    except UnicodeDecodeError:
        return None


def _reading(data: bytes, path: Path) -> CharsetMatch:
    """Unicode wins whenever it fits. The library would take some good UTF-8 that is rich in symbols for Western."""
    encodings = _WIDE if b"\0" in data else _NARROW
    readings = from_bytes(data, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: (reading.encoding == _WESTERN, reading.chaos), default=None)
    # One stray zero byte makes any text pass for UTF-16, in which its lines run together.
    if best is None or "\0" in str(best) or (not best.bom and b"\n" in data and "\n" not in str(best)):
        raise error("this file is not text in one known encoding", Pos(path), _SAVE_AGAIN)
    return best
