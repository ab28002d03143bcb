"""Text, glyph by glyph."""

from __future__ import annotations

from itertools import groupby
from typing import Any, NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Rect, translate
from cutsheet.pictures.pdf.prune.fonts import PageFont
from cutsheet.pictures.pdf.prune.paths import StrokeState
from cutsheet.pictures.pdf.prune.region import ClipRegion, union
from cutsheet.render.pdf.syntax import NotUnderstoodError, written

FILLS, STROKES = (0, 2), (1, 2)  # among the modes of text
CLIPS = 4  # is added to a mode
ONLY_CLIPS = 7
SPACER_WIDTH = 0.4  # thousandths of an em, which pdfium takes as none
_SHARPEST = 3  # mitre of a letter, in half widths of its stroke
_SEEN_SLIP = 0.002  # of an em


class TextState(NamedTuple):
    font: PageFont | None = None
    size: float = 0.0
    spacing: float = 0.0
    word_spacing: float = 0.0
    stretch: float = 100.0
    leading: float = 0.0
    rise: float = 0.0
    mode: float = 0


class GlyphMark(NamedTuple):
    code: bytes
    kern: float  # the number before it in a TJ
    at: float  # along its line
    slip: float  # by how much pdfium, which cuts widths to whole numbers, falls short of that
    box: Rect  # in the line's coordinates


class GlyphRun(NamedTuple):
    glyphs: list[GlyphMark]
    font: PageFont
    state: TextState
    line: Matrix

    def box(self, pen: StrokeState) -> Rect:
        return union(glyph.box for glyph in self.glyphs).moved(self.line).grown(self._reach(pen))

    def reaching(self, region: ClipRegion, pen: StrokeState) -> list[GlyphRun]:
        """The unbroken rows of its glyphs that reach the region."""
        if region.surrounds(self.box(pen)):
            return [self]
        reach, along_line = self._reach(pen), region.under(self.line)

        def shows(glyph: GlyphMark) -> bool:
            return region.touches(glyph.box.moved(self.line).grown(reach)) if reach else along_line.touches(glyph.box)

        return [self._replace(glyphs=list(glyphs)) for is_shown, glyphs in groupby(self.glyphs, shows) if is_shown]

    @property
    def has_slipped(self) -> bool:
        """Whether viewers disagree on where it starts, as they do on the widths of the glyphs that came before. A blank
        glyph on whose width they disagree by as much then goes first, so each shows it where it did."""
        return abs(self.glyphs[0].slip) > _SEEN_SLIP * abs(self.state.size) and self.state.stretch != 0

    def operators(self, font: str, spacer: str | None) -> str:
        """Those between BT and ET, given the names of its font and of the font with the blank glyph."""
        state, first = self.state, self.glyphs[0]
        start = first.at - first.slip if spacer else first.at
        place = (translate(0, start) if self.font.is_vertical else translate(start, 0)).then(self.line)
        words = [state.stretch, "Tz", state.rise, "Ts", *place, "Tm"]
        if spacer:
            words += ["0 Tc 0 Tw 0 Tr", spacer, first.slip / (state.stretch / 100) * 1000 / SPACER_WIDTH, "Tf ( ) Tj"]
        items: list[Any] = [first.code]
        for glyph in self.glyphs[1:]:
            if glyph.kern:
                items += [glyph.kern, glyph.code]
            else:
                items[-1] += glyph.code
        words += [font, state.size, "Tf", state.spacing, "Tc", state.word_spacing, "Tw", state.mode, "Tr", items, "TJ"]
        return written(*words)

    def _reach(self, pen: StrokeState) -> float:
        return min(pen.farthest, pen.reach * _SHARPEST) if self.state.mode in STROKES else 0.0


class TextCursor:
    """Where the next glyph goes."""

    def __init__(self, line: Matrix = IDENTITY) -> None:
        self.line = line
        self._at = self._slip = 0.0

    def show(self, items: list[Any], state: TextState) -> GlyphRun:
        """Moves on over the operand of a TJ."""
        if not (font := state.font):
            raise NotUnderstoodError("text has no font")
        size, across = state.size, state.stretch / 100
        along = 1.0 if font.is_vertical else across
        glyphs, kern = [], 0.0
        for item in items:
            if isinstance(item, float):
                kern += item
                self._at -= item / 1000 * size * along
                continue
            for code in font.codes(item):
                metrics = font.metrics(code)
                x, y = (0.0, self._at + state.rise) if font.is_vertical else (self._at, state.rise)
                box = metrics.box.moved(Matrix(size * across, 0, 0, size, x, y))
                glyphs.append(GlyphMark(code, kern, self._at, self._slip, box))
                spacing = state.spacing + state.word_spacing if code == b" " else state.spacing
                self._at += (metrics.advance * size + spacing) * along
                self._slip += metrics.slip * size * along
                kern = 0.0
        return GlyphRun(glyphs, font, state, self.line)
