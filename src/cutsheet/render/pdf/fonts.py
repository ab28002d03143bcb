"""Shaped text in a PDF: glyph ids in the page, and a subset font that maps them back to characters."""

import hashlib
from collections.abc import Mapping

import uharfbuzz as hb

from cutsheet.core.font import Font, Run
from cutsheet.render.pdf.objects import PdfFile
from cutsheet.render.pdf.syntax import number, string, written

_MAX_CHARS = 100  # in one section of a CMap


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
            encoded = f"]TJ/Span<</ActualText {written(string(run.text))}>>BDC[{encoded}]TJ EMC["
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
            program = {
                "FontFile3": file.stream(hb.Face(data).reference_table("CFF ").data, {"Subtype": "/CIDFontType0C"})
            }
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
            "CIDSystemInfo": {"Registry": b"Adobe", "Ordering": b"Identity", "Supplement": 0},
            "FontDescriptor": file.add(descriptor),
            "W": [item for glyph in glyphs for item in (glyph, [round(font.advance(glyph) * 1000, 3)])],
            **({"CIDToGIDMap": "/Identity"} if truetype else {}),
        }
        entries = {"Type": "/Font", "Subtype": "/Type0", "BaseFont": name, "Encoding": "/Identity-H"}
        meanings = {glyph.to_bytes(2): text.encode("utf-16-be") for glyph, text in self._characters.items() if text}
        parts = {"DescendantFonts": [file.add(descendant)], "ToUnicode": file.stream(to_unicode(meanings, 2))}
        file.fill(self.ref, entries | parts)


def to_unicode(meanings: Mapping[bytes, bytes], code_length: int) -> bytes:
    """The CMap by which viewers search and copy text. `meanings` are in UTF-16, by code."""
    pairs = [f"<{code.hex()}> <{text.hex()}>" for code, text in sorted(meanings.items())]
    sections = [pairs[start : start + _MAX_CHARS] for start in range(0, len(pairs), _MAX_CHARS)]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        f"1 begincodespacerange\n<{'00' * code_length}> <{'ff' * code_length}>\nendcodespacerange",
        *(line for section in sections for line in (f"{len(section)} beginbfchar", *section, "endbfchar")),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode()


def _kern(ems: float) -> str:
    return f"{number(ems * 1000, 1)} " if abs(ems) >= 0.00005 else ""
