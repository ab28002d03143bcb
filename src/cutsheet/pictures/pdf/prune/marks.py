"""What a content stream draws, as marks that each know their whole state, and the parts of a path or a row of
glyphs that reach a region."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Rect,
    bounds,
    enclosing,
    hull_box,
    one_path,
    segment_points,
    transformed,
    translate,
)
from cutsheet.pictures.pdf.prune.fonts import PageFont
from cutsheet.pictures.pdf.prune.region import ClipRegion
from cutsheet.render.pdf.syntax import NotUnderstoodError, Ref, written

_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_SQUARE_CAP, _MITER_JOIN = 2, 0
FILLS, STROKES = (0, 2), (1, 2)  # among the modes of text
CLIPS = 4  # is added to a mode
ONLY_CLIPS = 7
SPACER_WIDTH = 0.4  # thousandths of an em, which pdfium takes as none
_SHARPEST = 3  # mitre of a letter, in half widths of its stroke
_SEEN_SLIP = 0.002  # of an em


class StrokeState(NamedTuple):
    width: float = 1.0
    cap: float = 0
    join: float = _MITER_JOIN
    miter: float = 10.0
    is_dashed: bool = False

    @property
    def reach(self) -> float:
        """From its path, across or down, except at a mitred corner."""
        return abs(self.width) / 2 * (math.sqrt(2) if self.cap == _SQUARE_CAP else 1)

    @property
    def farthest(self) -> float:
        return max(self.reach, abs(self.width) / 2 * self.miter) if self.join == _MITER_JOIN else self.reach


NO_PEN = StrokeState(0.0)


class Subpath(NamedTuple):
    segments: Path
    box: Rect

    @staticmethod
    def of(segments: Path) -> Subpath:
        return Subpath(segments, hull_box(segments))

    @property
    def is_box(self) -> bool:
        ends = {segment[1:] for segment in self.segments if segment[0] != "Z"}
        is_straight = all(segment[0] != "C" for segment in self.segments)
        return is_straight and are_corners(ends)


def are_corners(points: Iterable[Sequence[float]]) -> bool:
    """Whether they are the four corners of an upright box."""
    distinct = set(points)
    return len(distinct) == 4 and all(len(set(axis)) == 2 for axis in zip(*distinct, strict=True))


def reaching(subpaths: Sequence[Subpath], region: ClipRegion, pen: StrokeState = NO_PEN) -> list[Subpath]:
    """A path that paints the region as the whole one does. A closed subpath winds round nothing outside its box."""
    kept, far = [], pen.farthest
    for subpath in subpaths:
        if not region.touches(subpath.box.grown(far)):
            continue
        if far > pen.reach and not any(map(region.touches, _stroked(subpath, pen))):
            continue
        near = region.box.grown(far + 1 / math.hypot(*region.to_page[:4]))  # and up to a millimetre more
        kept.append(subpath if pen.is_dashed or near.contains(subpath.box) else _shortened(subpath, near))
    return kept


def joined(subpaths: Sequence[Subpath], matrix: Matrix = IDENTITY) -> Path:
    path = one_path(subpath.segments for subpath in subpaths)
    return path if matrix == IDENTITY else transformed(path, matrix)


def path_operators(subpaths: Sequence[Subpath], matrix: Matrix = IDENTITY) -> str:
    return " ".join([written(*numbers, _OPERATORS[str(letter)]) for letter, *numbers in joined(subpaths, matrix)])


def _stroked(subpath: Subpath, pen: StrokeState) -> Iterator[Rect]:
    """Boxes that cover its stroke: one for the line, and one for the tip of each mitre."""
    yield subpath.box.grown(pen.reach)
    joints = {segment[1:][-2:] for segment in subpath.segments}
    points = [point for segment in subpath.segments for point in segment_points(segment)]
    points = [point for index, point in enumerate(points) if point != points[index - 1]]
    for index, after in enumerate(points):
        before, (x, y) = points[index - 2], points[index - 1]
        headings = [math.atan2(y - point[1], x - point[0]) for point in (before, after)]
        sine = abs(math.sin((headings[0] - headings[1]) / 2))  # of half the corner's angle
        across, down = sum(map(math.cos, headings)), sum(map(math.sin, headings))
        if (x, y) in joints and sine * pen.miter >= 0.99 and (length := math.hypot(across, down)):
            tip = abs(pen.width) / 2 / sine / length
            yield bounds([(x, y), (x + across * tip, y + down * tip)]).grown(0 if sine > 0.7 else pen.reach)


def _shortened(subpath: Subpath, box: Rect) -> Subpath:
    """Each stretch that stays beyond one side of the box becomes a straight line, which changes nothing inside it."""
    kept, shared = [subpath.segments[0]], set[str]()
    for segment in subpath.segments[1:]:
        points = segment_points(segment)
        beyond = _sides_passed(bounds([segment_points(kept[-1])[-1], *points]), box) if points else set()
        if shared & beyond:
            kept[-1], shared = ("L", *points[-1]), shared & beyond
        else:
            kept.append(("L", *points[-1]) if beyond else segment)
            shared = beyond
    return Subpath.of(tuple(kept))


def _sides_passed(thing: Rect, box: Rect) -> set[str]:
    """Those of the box that the thing lies wholly beyond."""
    gaps = {
        "left": box.x - thing.right,
        "top": box.y - thing.bottom,
        "right": thing.x - box.right,
        "bottom": thing.y - box.bottom,
    }
    return {side for side, gap in gaps.items() if gap > 0}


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
        return enclosing(glyph.box for glyph in self.glyphs).moved(self.line).grown(self._reach(pen))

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


class PaintState(NamedTuple):
    operator: str  # as for filling: g, rg, k or scn
    numbers: tuple[float, ...] = ()
    space: Any = None
    pattern: Any = None


@dataclass(frozen=True, eq=False)
class ClipMark:
    """By a path, or else by text."""

    matrix: Matrix
    subpaths: list[Subpath]
    operator: str = "W"
    runs: tuple[GlyphRun, ...] = ()


class GraphicsState(NamedTuple):
    """What the stream itself has set. The rest comes from whatever draws the stream, and is not written again."""

    settings: dict[str, str]  # the operands of w, J, d and the like
    extras: dict[str, Any]  # entries of an ExtGState
    pen: StrokeState
    text: TextState
    matrix: Matrix = IDENTITY
    clips: tuple[ClipMark, ...] = ()
    fill: PaintState | None = None
    stroke: PaintState | None = None
    mask: tuple[Any, Matrix] | None = None


class PathMark(NamedTuple):
    subpaths: list[Subpath]
    fills: bool
    strokes: bool
    even_odd: bool

    @property
    def operator(self) -> str:
        if not self.fills:
            return "S"
        painter = "B" if self.strokes else "f"
        return f"{painter}*" if self.even_odd else painter


class ImageMark(NamedTuple):
    source: Ref


class FormMark(NamedTuple):
    source: Ref


class ShadingMark(NamedTuple):
    source: Any


class ContentMark(NamedTuple):
    what: PathMark | GlyphRun | ImageMark | FormMark | ShadingMark | None  # None was not understood
    state: GraphicsState
    box: Rect  # in the stream's coordinates
