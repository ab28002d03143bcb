"""Fonts for typst, which finds them only in folders, and by family and weight.

A game names files and axes instead, and two of its fonts may well claim one family. So each face is written
out as a static font, alone in a family of its own.
"""

import struct
from functools import lru_cache

import uharfbuzz as hb

from cutsheet.core.font import Font

_FAMILY, _POSTSCRIPT = 1, 6  # ids in the `name` table
_WINDOWS_ENGLISH = (3, 1, 0x409)


def family_name(font: Font) -> str:
    return f"F{font.digest[:12]}"


@lru_cache(maxsize=16)
def font_file(font: Font) -> bytes:
    face = hb.Face(font.static() if font.axis_ranges else font.data)
    tables = {tag: bytes(face.reference_table(tag).data) for tag in face.table_tags}
    # typst overrules the family of some fonts that it knows by their PostScript name, so that changes too.
    tables["name"] = _names({_FAMILY: family_name(font), _POSTSCRIPT: f"{font.name[:50]}-{font.digest[:4]}"})
    directory = [struct.pack(">4sH6x", b"\0\1\0\0" if "glyf" in tables else b"OTTO", len(tables))]
    bodies, offset = [], 12 + 16 * len(tables)
    for tag, data in sorted(tables.items()):
        directory.append(struct.pack(">4s4xII", tag.encode("latin-1"), offset, len(data)))
        bodies.append(data + b"\0" * (-len(data) % 4))
        offset += len(bodies[-1])
    return b"".join(directory + bodies)


def _names(names: dict[int, str]) -> bytes:
    records, strings = b"", b""
    for name_id, text in names.items():
        encoded = text.encode("utf-16-be")
        records += struct.pack(">6H", *_WINDOWS_ENGLISH, name_id, len(encoded), len(strings))
        strings += encoded
    return struct.pack(">3H", 0, len(names), 6 + len(records)) + records + strings
