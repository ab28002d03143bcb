"""Cuts a font down to the codes that are shown, so that it tells nothing of other text."""

from __future__ import annotations

import hashlib
import math
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any

from cutsheet.pictures.pdf.prune import programs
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
            wanted |= programs.usual_names(self._numbers)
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
                data, lengths = programs.cut(table.data(program), font, self._codes, names)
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
