"""Takes the outlines of unused glyphs out of an embedded font. Each glyph that stays keeps its number and name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import product
from struct import pack

import uharfbuzz as hb

from cutsheet.core.geometry import Rect
from cutsheet.pictures.pdf.prune.fonts import PageFont

_SFNT = (b"\0\1\0\0", b"true", b"OTTO")
_UNUSED = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT", b"MATH")
_EM = 1000
_SLACK = 2  # thousandths of an em, by which two measures of one glyph differ
_EEXEC, _CHARSTRING = 55665, 4330  # the keys of Type 1's cipher
_GLYPH = re.compile(rb"/([^\s/]+)\s+(\d+)\s+(?:RD|-\|) ")
_GLYPH_END = re.compile(rb"\s*(?:ND|\|-|noaccess\s+def)\s*")
_ENCODED = re.compile(rb"dup\s+(\d+)\s*/(\S+)\s+put\s*")
_ACCENTED = b"\x0c\x06"  # seac, which draws two other glyphs


def cut(program: bytes, font: PageFont, codes: list[bytes], names: list[str]) -> tuple[bytes, dict[str, int]]:
    """The program, and the lengths that its stream states. `names` are those that the PDF gives to the codes."""
    if program.startswith(b"%!"):
        return _type_1(program, [code[0] for code in codes], names)
    is_bare = program[:4] not in _SFNT
    face = _around_cff(program) if is_bare else hb.Face(program)
    plan, flags = hb.SubsetInput(), hb.SubsetFlags
    plan.glyph_set.update(_glyphs(face, font, codes))
    plan.flags = flags.RETAIN_GIDS | flags.NO_LAYOUT_CLOSURE | flags.NOTDEF_OUTLINE | flags.GLYPH_NAMES
    plan.drop_table_tag_set.update(map(int.from_bytes, _UNUSED))
    plan.no_subset_table_tag_set.add(int.from_bytes(b"OS/2"))
    # HarfBuzz would drop the character maps for symbols and for the Mac, by which viewers go.
    tables = plan.drop_table_tag_set if font.is_identity else plan.no_subset_table_tag_set
    tables.add(int.from_bytes(b"cmap"))
    smaller = hb.subset(face, plan)
    data = bytes((smaller.reference_table("CFF ") if is_bare else smaller.blob).data)
    if not data:
        raise ValueError("the font cannot be cut")
    return data, {} if is_bare else {"Length1": len(data)}


def usual_names(codes: Collection[int]) -> set[str]:
    """Every name that one of the standard encodings may give to these codes."""
    from pypdf._codecs import adobe_glyphs, charset_encoding

    characters = {encoding[code] for encoding in charset_encoding.values() for code in codes}
    return {name[1:] for name, character in adobe_glyphs.items() if character in characters}


def _glyphs(face: hb.Face, font: PageFont, codes: list[bytes]) -> set[int]:
    """Unless the codes are their numbers, those as large as the ink of any code. The way from a code to its glyph
    differs with the kind of font and the viewer, and this keeps whichever copy of a glyph a viewer may take."""
    if font.is_identity and "glyf" in face.table_tags:
        return {0, *font.glyph_numbers(codes)}
    inks = {ink for code in codes if (ink := font.metrics(code).ink)}
    if font.is_vertical:  # whose ink is not measured from the glyph's origin
        widths = {0} | {width for ink in inks for width in _near(ink.width)}
        return {0} | {glyph for glyph, box in _outline_boxes(face) if round(box.width * _EM) in widths}
    by_corner = defaultdict(list)
    for ink in inks:
        for corner in product(_near(ink.x), _near(ink.y)):
            by_corner[corner].append(ink)
    kept = {0}
    for glyph, box in _outline_boxes(face):
        is_space = not (box.width or box.height)  # which has no ink to go by
        if is_space or any(_end_alike(box, ink) for ink in by_corner.get((round(box.x * _EM), round(box.y * _EM)), ())):
            kept.add(glyph)
    return kept


def _outline_boxes(face: hb.Face) -> Iterator[tuple[int, Rect]]:
    """Each glyph, and the box of its outline in ems."""
    measure = hb.Font(face)
    for glyph in range(face.glyph_count):
        left, top, width, height = (units / face.upem for units in measure.get_glyph_extents(glyph) or (0, 0, 0, 0))
        yield glyph, Rect(left, top + height, width, -height)


def _near(ems: float) -> range:
    return range(round(ems * _EM) - _SLACK, round(ems * _EM) + _SLACK + 1)


def _end_alike(box: Rect, ink: Rect) -> bool:
    """pdfium raises the top of a CID font's glyph by a 64th."""
    tops = box.bottom, box.bottom * 65 / 64
    return max(abs(box.right - ink.right), min(abs(top - ink.bottom) for top in tops)) * _EM <= _SLACK + 1e-3


def _around_cff(program: bytes) -> hb.Face:
    """HarfBuzz reads a bare CFF only as a table of an OpenType font, which must state the number of glyphs."""
    tables = {b"CFF ": program, b"maxp": pack(">IH", 0x5000, _glyph_count(program))}
    directory, body = b"", b""
    for tag, data in tables.items():
        directory += pack(">4sIII", tag, 0, 12 + 16 * len(tables) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    return hb.Face(pack(">4sHHHH", b"OTTO", len(tables), 32, 1, 0) + directory + body)


def _glyph_count(cff: bytes) -> int:
    def index(at: int) -> tuple[int, int]:
        """Where the data of an INDEX starts and ends."""
        count, size = int.from_bytes(cff[at : at + 2]), cff[at + 2]
        start = at + 3 + (count + 1) * size
        return start, start + int.from_bytes(cff[start - size : start]) - 1

    _, after_names = index(cff[2])
    (at, end), number = index(after_names), 0
    while at < end and (byte := cff[at]) != 17:  # CharStrings, in the top DICT
        if byte in (28, 29):
            size = 3 if byte == 28 else 5
            number = int.from_bytes(cff[at + 1 : at + size])
        elif byte == 30:  # a real, which ends with the nibble 15
            size = next((n for n in range(1, end - at) if cff[at + n] & 15 == 15), end) + 1
        elif byte >= 247:
            size, number = 2, (byte - 247) * 256 + cff[at + 1] + 108
        else:
            size, number = 2 if byte == 12 else 1, byte - 139
        at += size
    return int.from_bytes(cff[number : number + 2])


def _type_1(program: bytes, codes: list[int], names: list[str]) -> tuple[bytes, dict[str, int]]:
    if not (start := re.search(rb"currentfile\s+eexec[ \t\r\n]+", program)):
        raise ValueError("the font has no private part")
    clear, private = program[: start.end()], _cipher(program[start.end() :], _EEXEC)
    wanted = {".notdef", *names}
    if len(names) < len(codes):
        wanted |= usual_names(codes) | {name.decode() for code, name in _ENCODED.findall(clear) if int(code) in codes}
    at = private.index(b"/CharStrings", private.find(b"/Subrs") + 1)
    glyphs, first = {}, 0
    while (glyph := _GLYPH.search(private, at)) and (end := _GLYPH_END.match(private, glyph.end() + int(glyph[2]))):
        name, first, at = glyph[1].decode(), first or glyph.start(), end.end()
        glyphs[name] = private[glyph.start() : at]
        if name in wanted:
            wanted |= _parts(_cipher(private[glyph.end() : end.start()], _CHARSTRING))
    kept = b"".join(glyph for name, glyph in glyphs.items() if name in wanted)
    private = private[:first] + kept + private[at : private.index(b"closefile", at)] + b"closefile\n"
    clear = _ENCODED.sub(lambda entry: entry[0] if int(entry[1]) in codes else b"", clear)
    tail = (b"0" * 64 + b"\n") * 8 + b"cleartomark\n"
    lengths = {"Length1": len(clear), "Length2": len(private), "Length3": len(tail)}
    return clear + _cipher(private, _EEXEC, encrypts=True) + tail, lengths


def _parts(charstring: bytes) -> set[str]:
    """The names of the letter and the accent of which a glyph is made, if it is. Their codes come just before seac."""
    if not charstring.endswith(_ACCENTED):
        return set()
    last = charstring[-6:-2]
    return usual_names({code for byte in last for code in (byte - 139, byte + 108) if 0 <= code < 256})


def _cipher(data: bytes, key: int, encrypts: bool = False) -> bytes:
    result = bytearray()
    for byte in data:
        result.append(other := byte ^ key >> 8)
        key = (((other if encrypts else byte) + key) * 52845 + 22719) & 0xFFFF
    return bytes(result)
