"""Shaped text in a PDF: glyph ids in the page, and a subset font that maps them back to characters."""

from __future__ import annotations

import hashlib

from cutsheet.core.font import Font, Run
from cutsheet.render.pdf.file import PdfFile, number, string


class EmbeddedFont:
    """One font of one file. `embed` stores it, once every run has been shown."""

    def __init__(self, file: PdfFile, font: Font) -> None:
        self.ref = file.reserve()
        self._file = file
        self._font = font
        self._characters: dict[int, str] = {}
        self._encoded: dict[Run, str] = {}

    def show(self, runs: tuple[Run, ...], points: float) -> str:
        """Operators that set the runs, in a font of that size."""
        parts = []
        for run in runs:
            if (encoded := self._encoded.get(run)) is None:
                encoded = self._encode(run, points)
            parts.append(encoded)
        return f"[{''.join(parts)}]TJ".replace("><", "").replace("[]TJ", "")

    def _encode(self, run: Run, points: float) -> str:
        """The run as the inside of a TJ array, which it leaves and re-enters for a rise or for ActualText."""
        parts, pen, rise = [], 0.0, 0.0
        maps_back = True
        for glyph in run.glyphs:
            if not self._characters.get(glyph.id):
                self._characters[glyph.id] = glyph.text
            maps_back &= bool(glyph.text) and self._characters[glyph.id] == glyph.text
            if glyph.y != rise:
                rise = glyph.y
                parts.append(f"]TJ {number(-rise * points)} Ts[")
            parts += [_kern(pen - glyph.x), f"<{glyph.id:04x}>"]
            pen = glyph.x + self._font.advance(glyph.id)
        encoded = "".join(parts) + _kern(pen - run.advance) + ("]TJ 0 Ts[" if rise else "")
        if not maps_back:
            encoded = f"]TJ/Span<</ActualText {string(run.text)}>>BDC[{encoded}]TJ EMC["
        if not any(glyph.y for glyph in run.glyphs):  # a rise depends on the size
            self._encoded[run] = encoded
        return encoded

    def embed(self) -> None:
        file, font, glyphs = self._file, self._font, sorted(self._characters)
        data = font.subset(glyphs)
        tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
        name = f"/{tag}+{font.name}"
        truetype = "glyf" in font.tables
        if truetype:
            program = {"FontFile2": file.stream(data, {"Length1": len(data)})}
        else:  # the bare table, since a whole OpenType file needs PDF 1.6
            program = {"FontFile3": file.stream(_table(data, b"CFF "), {"Subtype": "/CIDFontType0C"})}
        ascent, descent = round(font.ascent * 1000), round(-font.descent * 1000)
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": [-1000, descent, 2000, ascent],
            "ItalicAngle": 0,
            "Ascent": ascent,
            "Descent": descent,
            "CapHeight": round(font.cap_height * 1000),
            "StemV": 80,
            **program,
        }
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2" if truetype else "/CIDFontType0",
            "BaseFont": name,
            "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            "FontDescriptor": file.add(descriptor),
            "W": [f"{glyph}[{number(font.advance(glyph) * 1000)}]" for glyph in glyphs],
            **({"CIDToGIDMap": "/Identity"} if truetype else {}),
        }
        entries = {"Type": "/Font", "Subtype": "/Type0", "BaseFont": name, "Encoding": "/Identity-H"}
        file.fill(self.ref, {**entries, "DescendantFonts": [file.add(descendant)], "ToUnicode": self._to_unicode()})

    def _to_unicode(self) -> object:
        pairs = [
            f"<{g:04x}> <{text.encode('utf-16-be').hex()}>" for g, text in sorted(self._characters.items()) if text
        ]
        blocks = [pairs[start : start + 100] for start in range(0, len(pairs), 100)]  # the format's limit
        lines = [
            "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
            "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
            "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
            *(line for block in blocks for line in (f"{len(block)} beginbfchar", *block, "endbfchar")),
            "endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
        return self._file.stream("\n".join(lines).encode())


def _kern(ems: float) -> str:
    return f"{number(ems * 1000, 1)} " if abs(ems) >= 0.00005 else ""


def _table(font: bytes, tag: bytes) -> bytes:
    records = (font[12 + 16 * index :][:16] for index in range(int.from_bytes(font[4:6])))
    record = next(record for record in records if record.startswith(tag))
    return font[int.from_bytes(record[8:12]) :][: int.from_bytes(record[12:])]
