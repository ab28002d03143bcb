"""Fonts, through HarfBuzz: shaping, outlines and subsets. Measures are in ems, with y down."""

import hashlib
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import uharfbuzz as hb

from cutsheet.core.geometry import Path, Rect, Segment

Axes = tuple[tuple[str, float], ...]
Features = tuple[tuple[str, int], ...]  # OpenType tags, each with 0 for off, 1 for on, or the number of an alternate

_DRAWN_FROM = {b"CFF ", b"SVG ", *b"glyf loca CFF2 gvar cmap hmtx head hhea maxp GPOS GSUB COLR CPAL CBDT sbix".split()}
_BLANK = bytes(4096)


class Glyph(NamedTuple):
    id: int
    x: float  # from the start of its run
    y: float
    text: str  # the characters of its cluster; empty for all glyphs of a cluster but the first


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """A shaped word. Fonts give the same Run for the same word, so a Run is a cheap key for caches."""

    text: str
    glyphs: tuple[Glyph, ...]  # left to right
    advance: float
    level: int = 0  # its embedding level, by which the runs of a line are put back in reading order
    hyphenated: bool = False  # whether it ends in a hyphen that was added to break a word


class Font:
    """One face of a font file, at one setting of its variable axes. Make one with `open_font`."""

    def __init__(self, data: bytes, axes: Axes) -> None:
        self.data = data
        self.axes = axes
        self._face = hb.Face(data)
        self.harfbuzz = hb.Font(self._face)
        self.harfbuzz.set_variations(dict(axes))
        self._em: int = self._face.upem
        self._runs: dict[tuple[str, bool, float, Features, str], Run] = {}
        self._outlines: dict[int, Path] = {}
        self.glyph_count: int = self._face.glyph_count
        self.tables: frozenset[str] = frozenset(self._face.table_tags)
        self.has_outlines = bool(self.tables & {"glyf", "CFF ", "CFF2"})
        self.is_colored = bool(self.tables & {"COLR", "CBDT", "sbix", "SVG "})
        self.axis_ranges: dict[str, tuple[float, float]] = {
            axis.tag: (axis.min_value, axis.max_value) for axis in self._face.axis_infos
        }
        extents = self.harfbuzz.get_font_extents("ltr")
        self.ascent: float = extents.ascender / self._em
        self.descent: float = -extents.descender / self._em
        capital = self.harfbuzz.get_nominal_glyph(ord("H"))
        self.cap_height: float = -self.glyph_box(capital).y if capital else 0.7

    def __reduce__(self) -> tuple[Any, ...]:
        return open_font, (self.data, self.axes)

    @cached_property
    def name(self) -> str:
        """The PostScript name."""
        name = self._face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or ""
        return "".join(c for c in name if c.isascii() and (c.isalnum() or c == "-"))[:60] or "Font"

    @cached_property
    def family_name(self) -> str:
        names = hb.OTNameIdPredefined
        return str(self._face.get_name(names.TYPOGRAPHIC_FAMILY) or self._face.get_name(names.FONT_FAMILY) or self.name)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data + repr(self.axes).encode()).hexdigest()

    @cached_property
    def features(self) -> frozenset[str]:
        """The tags of its OpenType features."""
        face = self._face
        return frozenset(
            tag
            for table in ("GSUB", "GPOS")
            for script in range(len(face.get_table_script_tags(table)))
            for tag in face.get_language_feature_tags(table, script)
        )

    def has(self, character: str) -> bool:
        return bool(self.harfbuzz.get_nominal_glyph(ord(character)))

    def shape(
        self, text: str, rtl: bool = False, tracking: float = 0.0, features: Features = (), language: str = ""
    ) -> Run:
        """Shape text of one script and direction. Glyph 0 stands for a character that the font lacks."""
        key = (text, rtl, tracking, features, language)
        if (run := self._runs.get(key)) is None:
            run = self._runs[key] = self._shape(*key)
        return run

    def _shape(self, text: str, rtl: bool, tracking: float, features: Features, language: str) -> Run:
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(c) for c in text])
        buffer.direction = "rtl" if rtl else "ltr"
        buffer.language = language or "und"  # never the machine's locale
        buffer.guess_segment_properties()
        hb.shape(self.harfbuzz, buffer, ({"liga": 0, "clig": 0} if tracking else {}) | dict(features))
        infos = buffer.glyph_infos
        starts = sorted({info.cluster for info in infos})
        clusters = {start: text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=False)}
        glyphs, pen = [], 0.0
        for info, place in zip(infos, buffer.glyph_positions or (), strict=True):
            x, y = pen + place.x_offset / self._em, -place.y_offset / self._em
            glyphs.append(Glyph(info.codepoint, x, y, clusters.pop(info.cluster, "")))
            pen += place.x_advance / self._em + (tracking if place.x_advance else 0.0)
        return Run(text, tuple(glyphs), pen)

    def advance(self, glyph: int) -> float:
        return float(self.harfbuzz.get_glyph_h_advance(glyph) / self._em)

    def glyph_box(self, glyph: int) -> Rect:
        """The box round a glyph's ink."""
        ink = self.harfbuzz.get_glyph_extents(glyph)
        if ink is None:
            return Rect(0, 0, 0, 0)
        return Rect(*(v / self._em for v in (ink.x_bearing, -ink.y_bearing, ink.width, -ink.height)))

    def outline(self, glyph: int) -> Path:
        if glyph not in self._outlines:
            pen = _Pen(self._em)
            self.harfbuzz.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = tuple(pen.segments)
        return self._outlines[glyph]

    def subset(self, glyphs: Iterable[int]) -> bytes:
        """A static font file with only these glyphs, under the ids that they have now."""
        plan, flags = hb.SubsetInput(), hb.SubsetFlags
        plan.glyph_set.update({0, *glyphs})
        plan.flags = flags.RETAIN_GIDS | flags.NO_LAYOUT_CLOSURE | flags.DESUBROUTINIZE | flags.CFF_IDENTITY_CHARSET
        plan.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT")})
        return self._static_file(plan)

    def static(self) -> bytes:
        """A static font file with all its glyphs and features."""
        plan = hb.SubsetInput()
        plan.keep_everything()
        return self._static_file(plan)

    def _static_file(self, plan: hb.SubsetInput) -> bytes:
        plan.flags |= hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DOWNGRADE_CFF2
        if self.axis_ranges:
            plan.pin_all_axes_to_default(self._face)
            for tag, value in self.axes:
                plan.pin_axis_location(self._face, tag, value)
        return bytes(hb.subset(self._face, plan).blob.data)


class _Pen:
    """Records HarfBuzz's drawing calls, which follow the fontTools pen protocol, as a Path."""

    def __init__(self, em: int) -> None:
        self.em = em
        self.segments: list[Segment] = []
        self.last = (0.0, 0.0)

    def _add(self, kind: str, *points: tuple[float, float]) -> None:
        self.segments.append((kind, *(v for x, y in points for v in (x / self.em, -y / self.em))))
        self.last = points[-1]

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("L", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("C", *points)

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        x, y = control
        self._add("C", *(((px + 2 * x) / 3, (py + 2 * y) / 3) for px, py in (self.last, end)), end)

    def closePath(self) -> None:
        self.segments.append(("Z",))


def is_incomplete(data: bytes) -> bool:
    """Whether a font file lacks a part of its letters, as after a broken download. HarfBuzz would draw blanks."""
    if data[:4] not in (b"\0\1\0\0", b"true", b"OTTO", b"ttcf"):
        return False
    start = int.from_bytes(data[12:16]) if data[:4] == b"ttcf" else 0
    for index in range(int.from_bytes(data[start + 4 : start + 6])):
        if len(record := data[start + 12 + 16 * index : start + 28 + 16 * index]) < 16:
            return True
        tag, checksum, offset, length = struct.unpack(">4sIII", record)
        if tag in _DRAWN_FROM and offset + length > len(data):
            return True
        # Sound fonts have wrong checksums often enough, so one counts only beside a long run of zeros.
        if tag in _DRAWN_FROM and data.find(_BLANK, offset, offset + length) >= 0:
            words = struct.iter_unpack(">I", data[offset : offset + length] + bytes(-length % 4))
            if sum(word for (word,) in words) % 2**32 != checksum:
                return True
    return False


@lru_cache(maxsize=64)
def open_font(data: bytes, axes: Axes = ()) -> Font:
    return Font(data, axes)
