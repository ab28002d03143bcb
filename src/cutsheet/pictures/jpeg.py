"""The inside of a JPEG file: its segments, and whether it is whole."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_MAX_SCANS = 100  # of a progressive JPEG; each one is a pass over all pixels, and cameras write ten
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")
_MARKER_OR_RESTART = re.compile(rb"\xff[^\x00]")
_SCAN, _END, _ADOBE, _COMMENT = 0xDA, 0xD9, 0xEE, 0xFE
_BLANK = bytes(256)  # as a failed disk or download leaves it, but also as plain areas are stored
_ALWAYS_PROBED = 1_000_000  # bytes; a larger file takes long to decode, so it is probed only where it is blank
_TAIL = 512


class _Segment(NamedTuple):
    kind: int
    start: int
    data: int  # where a scan's coded pixels start
    end: int


def _segments(data: bytes) -> Iterator[_Segment]:
    at, scans, segments = 2, 0, 0
    while (marker := _MARKER.search(data, at)) and (kind := data[marker.end() - 1]) != _END:
        at = coded = marker.end() + max(2, int.from_bytes(data[marker.end() : marker.end() + 2]))
        if kind == _SCAN:  # a scan runs on to the next marker
            following = _MARKER.search(data, at)
            at, scans = following.start() if following else len(data), scans + 1
        segments += 1
        if scans > _MAX_SCANS or segments > 100 * _MAX_SCANS:
            raise ValueError("it has too many scans or segments")
        yield _Segment(kind, marker.start(), coded, at)


def bare(data: bytes) -> bytes:
    """Without comments, thumbnails or EXIF, which can tell where a photograph was taken. Adobe's segment stays, as it
    tells the colour model."""
    kept = (s for s in _segments(data) if s.kind == _ADOBE or not (0xE0 <= s.kind <= 0xEF or s.kind == _COMMENT))
    return b"".join([data[:2], *(memoryview(data)[s.start : s.end] for s in kept), b"\xff\xd9"])


def is_corrupt(data: bytes, decode: Callable[[bytes, int], bytes]) -> bool:
    """Whether the coded pixels end too late or too soon, as they do after damage. `decode` gives the pixels at a
    reduction. Pillow keeps its decoder's warnings to itself, so we ask the picture: a whole one changes if its last
    bytes do, and stays the same if more are added."""
    scans = [segment for segment in _segments(data) if segment.kind == _SCAN]
    reduction = 8 if len(scans) == 1 else 1  # the later scans of a progressive file hold only fine detail
    stretches = []
    for scan in scans:
        refines_flat_color = data[scan.data - 3] == 0 and data[scan.data - 1] >> 4  # by too little to see
        if not refines_flat_color and (blank := data.find(_BLANK, scan.data, scan.end)) >= 0:
            marker = _MARKER_OR_RESTART.search(data, blank)
            stretches.append((blank, marker.start() if marker else scan.end))
    if not stretches and len(scans) == 1 and len(data) < _ALWAYS_PROBED:
        stretches.append((scans[0].data, scans[0].end))
    pixels = decode(data, reduction) if stretches else b""
    for start, end in stretches[:3]:
        coded = len(data[start:end].rstrip(b"\0"))  # a plain area ends in zeros, and some cameras pad with them
        tail = start + max(0, coded - _TAIL)
        tail += data[tail - 1] == 0xFF  # the zero after it must stay, or the two would be a marker
        altered = data[:tail] + bytes((byte ^ 0x5A) & 0xFD for byte in data[tail:end]) + data[end:]
        if coded >= len(_BLANK) and decode(altered, reduction) == pixels:
            return True
        if decode(data[:end] + b"\x6b" * _TAIL + data[end:], reduction) != pixels:
            return True
    return False
