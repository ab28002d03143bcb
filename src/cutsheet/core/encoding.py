"""Bytes to text and back, in the encodings that editors and spreadsheets save."""

from __future__ import annotations

import math
import re
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from cutsheet.core.diagnostics import Pos, error, quoted

_UNICODE = ["ascii", "utf_8", "utf_16"]
_WIDE_UNICODE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]  # the only text that has zero bytes
_WESTERN = "cp1252"
# Nothing in a file says which code page it has. The others are here so that their files are refused, and not garbled.
_CODE_PAGES = [_WESTERN, "cp1250", "cp1251", "mac_roman"]
_NONSENSE = 0.3  # on the library's scale of chaos
_PART_UTF_8 = re.compile("[ÂÃ][¡-¿]|â€|ï»¿")  # as in a file that two programs have added to
_SAMPLE = 4096  # bytes, in each of the five stretches that the library weighs


def decode_text(data: bytes, path: Path) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, less any byte order mark."""
    return str(_reading(data, path))


def encode_like(text: str, original: bytes, path: Path) -> bytes:
    """In the encoding of the original, and with its byte order mark if it has one."""
    reading = _reading(original, path)
    codec = "utf_8" if reading.encoding == "ascii" else reading.encoding
    if codec in _CODE_PAGES:
        codec = _WESTERN
    elif codec in ("utf_16", "utf_32"):
        codec += "_le" if original.startswith(b"\xff") else "_be"
    try:
        encoded = (f"\ufeff{text}" if reading.bom else text).encode(codec)
    except UnicodeEncodeError as failure:
        message = f"this file is saved as Windows-1252, which has no {quoted(text[failure.start])}"
        raise error(message, Pos(path), "save it again as UTF-8, in the program that made it") from None
    _reading(encoded, path)  # so that no edit leaves a file that is then refused
    return encoded


def _reading(data: bytes, path: Path) -> CharsetMatch:
    encodings = _WIDE_UNICODE if b"\0" in data else _UNICODE + _CODE_PAGES
    readings = from_bytes(
        data, chunk_size=_SAMPLE, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    # The library's own best reading is Windows-1252 for some good UTF-8 that is rich in symbols, as cards are.
    best = min(readings, key=lambda one: (one.encoding in _CODE_PAGES, one.chaos, not _is_western(one)), default=None)
    if best is None or "\0" in str(best) or (best.encoding in _CODE_PAGES and not _is_western(best)):
        remedy = "save it again as UTF-8; in Excel, choose the file type 'CSV UTF-8'"
        raise error("cannot tell this file's encoding, so its letters might print wrongly", Pos(path), remedy)
    return best


def _is_western(reading: CharsetMatch) -> bool:
    fits = _WESTERN in reading.could_be_from_charset and reading.chaos < _NONSENSE
    return fits and not _PART_UTF_8.search(str(reading))
