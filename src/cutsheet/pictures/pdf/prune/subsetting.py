"""Cuts a font down to the codes that are shown, so that it tells nothing of other text."""

import hashlib
import math
import re
import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import product
from struct import pack
from typing import Any

import uharfbuzz as hb
from pypdf._codecs import adobe_glyphs, charset_encoding

from cutsheet.core.geometry import Rect
from cutsheet.pictures.pdf.prune.fonts import PageFont
from cutsheet.render.pdf.fonts import to_unicode
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import Objects, Ref, operations, written_operation

_FONT = "Type Subtype BaseFont FontBBox FontMatrix"
_DESCENDANT = "Type Subtype BaseFont CIDSystemInfo DW DW2"
_DESCRIPTOR = (
    "Type FontName FontFamily FontStretch FontWeight Flags FontBBox ItalicAngle Ascent Descent Leading CapHeight "
    "XHeight StemV StemH AvgWidth MaxWidth MissingWidth Style"
)
_MARKED = ("BMC", "BDC", "EMC", "MP", "DP")
_CELL = 40  # pixels for each glyph of a proof
_SFNT = (b"\0\1\0\0", b"true", b"OTTO")
_UNUSED = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT", b"MATH")
_EM = 1000
_SLACK = 2  # thousandths of an em, by which two measures of one glyph differ
_EEXEC, _CHARSTRING = 55665, 4330  # the keys of Type 1's cipher
_GLYPH = re.compile(rb"/([^\s/]+)\s+(\d+)\s+(?:RD|-\|) ")
_GLYPH_END = re.compile(rb"\s*(?:ND|\|-|noaccess\s+def)\s*")
_ENCODED = re.compile(rb"dup\s+(\d+)\s*/(\S+)\s+put\s*")
_ACCENTED = b"\x0c\x06"  # seac, which draws two other glyphs


def subset(font: PageFont, codes: list[bytes]) -> Objects:
    """The last object is the font. Its program stays whole unless a proof shows that the cut one draws alike."""
    whole = _Subset(font, codes, cuts_program=False).file
    if not font.programs:
        return whole.objects
    try:
        cut = _Subset(font, codes, cuts_program=True).file
    except (ArithmeticError, LookupError, RuntimeError, ValueError):  # of a damaged program
        return whole.objects
    return cut.objects if _proof(cut, codes) == _proof(whole, codes) else whole.objects


def _proof(file: ObjectTable, codes: list[bytes]) -> bytes:
    columns = math.isqrt(len(codes)) + 1
    places = ((_CELL * (n % columns + 0.25), _CELL * (n // columns + 0.4)) for n in range(len(codes)))
    glyphs = [f"1 0 0 1 {x} {y} Tm <{code.hex()}> Tj" for (x, y), code in zip(places, codes, strict=True)]
    content = f"BT /F {_CELL // 2} Tf {' '.join(glyphs)} ET".encode()
    with file.trial_page(content, {"Font": {"F": file.last}}, _CELL * columns) as page:
        return hashlib.sha256(bytes(page.render(grayscale=True).buffer)).digest()


class _Subset:
    def __init__(self, font: PageFont, codes: list[bytes], cuts_program: bool) -> None:
        self.file = ObjectTable()
        self._font, self._table, self._codes, self._cuts_program = font, font.table, sorted(codes), cuts_program
        self._numbers = sorted({int.from_bytes(code) for code in codes})
        entries = self._only(font.source, f"{_FONT} Encoding" if font.kind == "/Type0" else _FONT)
        entries |= self._composite() if font.kind == "/Type0" else self._simple()
        if isinstance(self._table.get(font.source, "ToUnicode"), dict) and (meanings := self._to_unicode()):
            entries["ToUnicode"] = meanings
        self.file.add(entries)

    def _only(self, source: Any, keys: str) -> dict[str, Any]:
        entries: dict[str, Any] = self._table.copy(self._table.only(source, keys), self.file)
        return entries

    def _stream(self, data: bytes, entries: dict[str, Any] | None = None) -> Ref:
        return self.file.stream(zlib.compress(data, 6), (entries or {}) | {"Filter": "/FlateDecode"})

    def _names(self) -> dict[int, str]:
        """Of the codes that differ from the base encoding."""
        encoding = self._table.get(self._font.source, "Encoding")
        return {code: name for code, name in _differences(self._table, encoding) if code in self._numbers}

    def _simple(self) -> dict[str, Any]:
        table, source, numbers = self._table, self._font.source, self._numbers
        entries, names = self._descriptor(), self._names()
        if isinstance(encoding := table.get(source, "Encoding"), dict):
            differences = [item for code in sorted(names) for item in (code, names[code])]
            entries["Encoding"] = self._only(encoding, "Type BaseEncoding") | {"Differences": differences}
        elif encoding:
            entries["Encoding"] = encoding
        if widths := dict(enumerate(table.items(source, "Widths"), int(table.number(source, "FirstChar")))):
            listed = [code for code in numbers if code in widths] or [min(widths)]
            # Viewers choose a substitute by whether all widths are equal, so the gaps must not change that.
            filler = widths[listed[0]] if len(set(widths.values())) == 1 else 0
            needed = {*numbers, ord("m")}  # by which poppler scales a substitute
            kept = [(widths[code] or 0) if code in needed else filler for code in widths]
            entries |= {"FirstChar": min(widths), "LastChar": max(widths), "Widths": kept}
        return entries | (self._procedures(names) if self._font.kind == "/Type3" else {})

    def _procedures(self, names: dict[int, str]) -> dict[str, Any]:
        """The glyphs of a Type 3 font, without comments or marked content, and the resources that they name."""
        table, source = self._table, self._font.source
        every, kept, named = table.get(source, "CharProcs"), {}, set[str]()
        wanted = {name[1:] for name in names.values()}
        if len(names) < len(self._numbers):  # the others go by a base encoding
            wanted |= _usual_names(self._numbers)
        for name in sorted(wanted & set(every)):
            lines = []
            for operator, operands in operations(table.data(every[name])):
                if operator not in _MARKED:
                    lines.append(written_operation(operator, operands))
                named.update(operand[1:] for operand in operands if isinstance(operand, str))
                if operator == "BI":
                    named.update(str(value)[1:] for value in operands[0].values())
            kept[name] = self._stream(b"\n".join(lines))
        listed = table.get(source, "Resources") or {}
        resources = {kind: self._only(entries, " ".join(sorted(named))) for kind, entries in listed.items()}
        return {"CharProcs": kept, "Resources": resources}

    def _composite(self) -> dict[str, Any]:
        font, table = self._font, self._table
        if not font.is_identity:
            entries = self._only(font.descendant, f"{_DESCENDANT} W W2 CIDToGIDMap")
            return {"DescendantFonts": [self.file.add(entries | self._descriptor())]}
        entries = self._only(font.descendant, _DESCENDANT)
        for key, count in (("W", 1), ("W2", 3)):
            if stated := font.by_cid(key, count):
                entries[key] = [item for cid in self._numbers if cid in stated for item in (cid, stated[cid])]
        if isinstance(mapping := table.get(font.descendant, "CIDToGIDMap"), dict):
            kept = bytearray(2 * self._numbers[-1] + 2)
            for cid, glyph in zip(self._numbers, font.glyph_numbers(self._codes), strict=True):
                kept[2 * cid : 2 * cid + 2] = glyph.to_bytes(2)
            entries["CIDToGIDMap"] = self._stream(bytes(kept))
        elif mapping:
            entries["CIDToGIDMap"] = mapping
        return {"DescendantFonts": [self.file.add(entries | self._descriptor())]}

    def _descriptor(self) -> dict[str, Any]:
        """The entry for the font's descriptor, if it has one."""
        font, table = self._font, self._table
        if not font.descriptor:
            return {}
        descriptor = self._only(font.descriptor, _DESCRIPTOR)
        for key, program in font.programs.items():
            if self._cuts_program:
                names = [name[1:] for name in self._names().values()]
                data, lengths = _cut_program(table.data(program), font, self._codes, names)
                descriptor[key] = self._stream(data, self._only(program, "Subtype") | lengths)
            else:
                descriptor[key] = table.copy(program, self.file)
        return {"FontDescriptor": self.file.add(descriptor)}

    def _to_unicode(self) -> Ref | None:
        cmap = self._table.get(self._font.source)["ToUnicode"]
        try:
            meanings = dict(_meanings(self._table.data(cmap), self._numbers))
        except Exception:  # it serves only searching and copying, and may be damaged in any way
            return None
        shown = {code: meanings.get(int.from_bytes(code)) for code in self._codes}
        texts = {code: text for code, text in shown.items() if isinstance(text, bytes)}
        return self._stream(to_unicode(texts, 2 if self._font.kind == "/Type0" else 1))


def _meanings(cmap: bytes, wanted: list[int]) -> Iterator[tuple[int, Any]]:
    """Codes, among them those that are wanted, and what a ToUnicode CMap says of each."""
    for operator, items in operations(cmap):
        if operator == "endbfchar":
            yield from zip(map(int.from_bytes, items[::2]), items[1::2], strict=False)
        elif operator == "endbfrange":
            for low, high, to in zip(items[::3], items[1::3], items[2::3], strict=False):
                first, last = int.from_bytes(low), int.from_bytes(high)
                for code in wanted[bisect_left(wanted, first) : bisect_right(wanted, last)]:
                    if isinstance(to, list):
                        yield code, to[code - first]
                    else:
                        yield code, (int.from_bytes(to) + code - first).to_bytes(len(to))


def _differences(table: ObjectTable, encoding: Any) -> Iterator[tuple[int, str]]:
    code = 0
    for item in table.items(encoding, "Differences"):
        if str(item).startswith("/"):
            yield code, item
            code += 1
        elif item is not None:
            code = int(item)


def _cut_program(program: bytes, font: PageFont, codes: list[bytes], names: list[str]) -> tuple[bytes, dict[str, int]]:
    """The program, and the lengths that its stream states. `names` are those that the PDF gives to the codes.
    The outlines of unused glyphs are taken out, and each glyph that stays keeps its number and name."""
    if program.startswith(b"%!"):
        return _type_1(program, [code[0] for code in codes], names)
    face, is_bare = _face(program), program[:4] not in _SFNT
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


def _usual_names(codes: Collection[int]) -> set[str]:
    """Every name that one of the standard encodings may give to these codes."""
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


@lru_cache(maxsize=16)  # a font is cut for each file and picture that shows other letters of it
def _face(program: bytes) -> hb.Face:
    return hb.Face(program) if program[:4] in _SFNT else _around_cff(program)


@lru_cache(maxsize=16)
def _outline_boxes(face: hb.Face) -> list[tuple[int, Rect]]:
    """Each glyph, and the box of its outline in ems."""
    measure, boxes = hb.Font(face), []
    for glyph in range(face.glyph_count):
        left, top, width, height = (units / face.upem for units in measure.get_glyph_extents(glyph) or (0, 0, 0, 0))
        boxes.append((glyph, Rect(left, top + height, width, -height)))
    return boxes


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
        wanted |= _usual_names(codes) | {name.decode() for code, name in _ENCODED.findall(clear) if int(code) in codes}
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
    return _usual_names({code for byte in last for code in (byte - 139, byte + 108) if 0 <= code < 256})


def _cipher(data: bytes, key: int, encrypts: bool = False) -> bytes:
    result = bytearray()
    for byte in data:
        result.append(other := byte ^ key >> 8)
        key = (((other if encrypts else byte) + key) * 52845 + 22719) & 0xFFFF
    return bytes(result)
