"""Text, glyph by glyph."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from cutsheet.core.geometry import IDENTITY, Matrix, translate
from cutsheet.pictures.pdf.prune.marks import GlyphMark, GlyphRun, TextState
from cutsheet.pictures.pdf.prune.paths import StrokeState
from cutsheet.pictures.pdf.prune.region import Box, ClipRegion, grown, moved, union
from cutsheet.render.pdf.syntax import NotUnderstoodError, written

FILLS, STROKES = (0, 2), (1, 2)  # among the modes of text
CLIPS = 4  # is added to a mode
_SHARPEST = 3  # mitre of a letter, in half widths of its stroke
_SEEN_SLIP = 0.002  # of an em
SPACER_WIDTH = 0.4  # thousandths of an em, which pdfium takes as none


class Cursor:
    """Where the next glyph goes."""

    def __init__(self, line: Matrix = IDENTITY) -> None:
        self.line = line
        self._at = self._slip = 0.0

    def next_line(self, x: float, y: float) -> Cursor:
        return Cursor(translate(x, y).then(self.line))

    def show(self, items: list[Any], type_: TextState) -> GlyphRun:
        """Moves on over the operand of a TJ."""
        if not (font := type_.font):
            raise NotUnderstoodError("text has no font")
        size, across = type_.size, type_.stretch / 100
        along = 1.0 if font.is_vertical else across
        glyphs, kern = [], 0.0
        for item in items:
            if isinstance(item, float):
                kern += item
                self._at -= item / 1000 * size * along
                continue
            for code in font.codes(item):
                advance, slip, _, (left, bottom, right, top) = font.metrics(code)
                x, y = (0.0, self._at + type_.rise) if font.is_vertical else (self._at, type_.rise)
                left, right = sorted((x + left * size * across, x + right * size * across))
                bottom, top = sorted((y + bottom * size, y + top * size))
                glyphs.append(GlyphMark(code, kern, self._at, self._slip, (left, bottom, right, top)))
                self._at += (advance * size + type_.spacing + type_.word_spacing * (code == b" ")) * along
                self._slip += slip * size * along
                kern = 0.0
        return GlyphRun(glyphs, type_, self.line)


def run_box(run: GlyphRun, pen: StrokeState) -> Box:
    return grown(moved(union(glyph.box for glyph in run.glyphs), run.line), _reach(run, pen))


def stretches(run: GlyphRun, region: ClipRegion, pen: StrokeState) -> list[GlyphRun]:
    """The unbroken rows of its glyphs that reach the region."""
    if region.holds(run_box(run, pen)):
        return [run]
    reach = _reach(run, pen)
    if not reach:
        region = region.under(run.line)

    def shows(glyph: GlyphMark) -> bool:
        return region.touches(grown(moved(glyph.box, run.line), reach) if reach else glyph.box)

    return [run._replace(glyphs=list(glyphs)) for is_shown, glyphs in groupby(run.glyphs, shows) if is_shown]


def has_slipped(run: GlyphRun) -> bool:
    """Whether viewers disagree on where it starts, as they do on the widths of the glyphs that came before. A blank
    glyph on whose width they disagree by as much then goes first, so each shows it where it did."""
    type_ = run.type
    return abs(run.glyphs[0].slip) > _SEEN_SLIP * abs(type_.size) and bool(type_.stretch)


def spell(run: GlyphRun, font: str, spacer: str | None) -> str:
    """The operators between BT and ET."""
    type_, first = run.type, run.glyphs[0]
    start = first.at - (first.slip if spacer else 0.0)
    is_vertical = type_.font and type_.font.is_vertical
    place = (translate(0, start) if is_vertical else translate(start, 0)).then(run.line)
    words = [type_.stretch, "Tz", type_.rise, "Ts", *place, "Tm"]
    if spacer:
        words += ["0 Tc 0 Tw 0 Tr", spacer, first.slip / (type_.stretch / 100) * 1000 / SPACER_WIDTH, "Tf ( ) Tj"]
    items: list[Any] = [first.code]
    for glyph in run.glyphs[1:]:
        items[-1:] = [items[-1], glyph.kern, glyph.code] if glyph.kern else [items[-1] + glyph.code]
    words += [font, type_.size, "Tf", type_.spacing, "Tc", type_.word_spacing, "Tw", type_.mode, "Tr", items, "TJ"]
    return written(*words)


def _reach(run: GlyphRun, pen: StrokeState) -> float:
    return min(pen.farthest, pen.reach * _SHARPEST) if run.type.mode in STROKES else 0.0
