"""Where the glyphs of a font lie. pdfium measures them, so every kind of font and encoding is served alike."""

from __future__ import annotations

import re
from collections.abc import Iterator
from ctypes import c_float
from typing import Any, NamedTuple

from cutsheet.core.geometry import Rect, enclosing
from cutsheet.pictures.pdf.prune.region import stated
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import NotUnderstoodError, operations

_EM = 1000
_MAX_KEPT = 64  # fonts
_SUBSTITUTE = 0.1  # of an em: how much larger another viewer's glyph may be, if the font is not in the file
# One code of each family of named CMaps.
_CODES = {
    "Identity|UCS2|^/[HV]$": rb"..",
    "UTF16": rb"[\xd8-\xdb]...|..",
    "RKSJ": rb"[\x81-\x9f\xe0-\xfc].|.",
    "GBK2K": rb"[\x81-\xfe][0-9]..|[\x81-\xfe].|.",
    "CNS-EUC": rb"\x8e...|[\xa1-\xfe].|.",
    "EUC|B5|UHC": rb"[\x81-\xfe].|.",
}

_kept: dict[str, PageFont] = {}


class GlyphMetrics(NamedTuple):
    """In ems."""

    advance: float
    slip: float  # by how much pdfium's advance is less
    ink: Rect | None
    box: Rect  # in which it may show, or would if it were no space


def font_of(table: ObjectTable, source: Any) -> PageFont:
    """A font that many pages have is measured once."""
    if len(_kept) > _MAX_KEPT:
        _kept.clear()
    key = table.fingerprint(source)
    return _kept.get(key) or _kept.setdefault(key, PageFont(table, source))


class PageFont:
    """It has its own copy of its objects."""

    def __init__(self, table: ObjectTable, source: Any) -> None:
        self.key = table.fingerprint(source)
        self.table = ObjectTable()
        self.source = self.table.add(table.copy(table.get(source), self.table))
        table = self.table
        self.kind = table.get(self.source, "Subtype")
        self.descendant: Any = next(iter(table.items(self.source, "DescendantFonts")), None)
        self.descriptor = table.get(self.descendant or self.source, "FontDescriptor")
        encoding = table.get(self.source, "Encoding")
        self.is_identity = self.kind == "/Type0" and encoding in ("/Identity-H", "/Identity-V")
        self.is_vertical = self.kind == "/Type0" and (
            encoding.endswith("V") if isinstance(encoding, str) else table.number(encoding, "WMode") == 1
        )
        self.programs = table.only(self.descriptor, "FontFile FontFile2 FontFile3")
        self._is_embedded = self.kind == "/Type3" or bool(self.programs)
        self._code = re.compile(self._code_pattern(), re.DOTALL)
        self._widths = self._stated_widths()
        self._metrics: dict[bytes, GlyphMetrics] = {}

    def codes(self, text: bytes) -> list[bytes]:
        codes: list[bytes] = self._code.findall(text)
        if sum(map(len, codes)) != len(text):
            raise NotUnderstoodError("text does not fit its font's encoding")
        return codes

    def glyph_numbers(self, codes: list[bytes]) -> list[int]:
        """In a TrueType font whose encoding is Identity."""
        cids = [int.from_bytes(code) for code in codes]
        if not isinstance(self.table.get(self.descendant, "CIDToGIDMap"), dict):
            return cids
        numbers = self.table.data(self.descendant["CIDToGIDMap"])
        return [int.from_bytes(numbers[2 * cid : 2 * cid + 2]) for cid in cids]

    def metrics(self, code: bytes) -> GlyphMetrics:
        if code not in self._metrics:
            self._metrics.update(self._measure([code[:-1] + bytes([last]) for last in range(256)]))
        return self._metrics[code]

    def _measure(self, codes: list[bytes]) -> Iterator[tuple[bytes, GlyphMetrics]]:
        """Each is set twice. The first gives its ink, and the place of the second its advance."""
        from pypdfium2 import raw

        content = "".join(f"BT /F {_EM} Tf <{code.hex()}> Tj <{code.hex()}> Tj ET " for code in codes)
        edges, place = [c_float() for _ in range(4)], raw.FS_MATRIX()
        with self.table.trial_page(content.encode(), {"Font": {"F": self.source}}) as page:
            form = raw.FPDFPage_GetObject(page, 0)
            if raw.FPDFFormObj_CountObjects(form) != 2 * len(codes):
                raise NotUnderstoodError("a font cannot be measured")
            for index, code in enumerate(codes):
                raw.FPDFPageObj_GetBounds(raw.FPDFFormObj_GetObject(form, 2 * index), *edges)
                raw.FPDFPageObj_GetMatrix(raw.FPDFFormObj_GetObject(form, 2 * index + 1), place)
                left, bottom, right, top = (edge.value / _EM for edge in edges)
                ink = stated((left, bottom, right, top)) if left < right and bottom < top else None
                yield code, self._completed(code, (place.f if self.is_vertical else place.e) / _EM, ink)

    def _completed(self, code: bytes, measured: float, ink: Rect | None) -> GlyphMetrics:
        advance = self._widths.get(int.from_bytes(code), measured)
        advance = advance if abs(advance - measured) <= 1 / _EM else measured
        cell = stated((-0.5, 0.0, 0.5, advance) if self.is_vertical else (0.0, 0.0, advance, 0.7))
        box = cell
        if ink:
            box = ink.grown(0.005) if self._is_embedded else enclosing([ink, cell]).grown(_SUBSTITUTE)
        return GlyphMetrics(advance, advance - measured, ink, box)

    def _stated_widths(self) -> dict[int, float]:
        table, source = self.table, self.source
        if self.is_identity and not self.is_vertical:
            return {cid: width / _EM for cid, (width,) in self.by_cid("W", 1).items()}
        unit = table.matrix(source, "FontMatrix").a if self.kind == "/Type3" else 1 / _EM
        widths = enumerate(table.items(source, "Widths"), int(table.number(source, "FirstChar")))
        return {code: float(width or 0) * unit for code, width in widths}

    def by_cid(self, key: str, count: int) -> dict[int, list[float]]:
        """The array W or W2, which has so many numbers for each glyph."""
        found: dict[int, list[float]] = {}
        items = iter(self.table.items(self.descendant, key))
        for first, second in zip(items, items, strict=False):
            start = int(first)
            if isinstance(second, list):
                numbers = self.table.numbers(second)
                entries = [numbers[at : at + count] for at in range(0, len(numbers), count)]
            else:
                entries = [[float(next(items, 0)) for _ in range(count)]] * min(int(second) - start + 1, 1 << 16)
            for cid, entry in enumerate(entries, start):
                found.setdefault(cid, entry)
        return found

    def _code_pattern(self) -> bytes:
        if self.kind != "/Type0":
            return b"."
        name = self.table.get(self.source, "Encoding")
        if not isinstance(name, str):
            ranges: list[tuple[bytes, bytes]] = []
            for operator, operands in operations(self.table.data(self.table.get(self.source)["Encoding"])):
                if operator == "usecmap":
                    raise NotUnderstoodError("a CMap builds on another")  # pdfium does not follow it
                if operator == "endcodespacerange":
                    ranges += zip(operands[::2], operands[1::2], strict=True)
            return b"|".join(_between(low, high) for low, high in ranges)
        for family, pattern in _CODES.items():
            if re.search(family, name):
                return pattern
        raise NotUnderstoodError(f"the CMap {name} is unknown")


def _between(low: bytes, high: bytes) -> bytes:
    """The pattern of codes whose every byte lies between those of the two."""
    return b"".join(rb"[\x%02x-\x%02x]" % ends for ends in zip(low, high, strict=True))
