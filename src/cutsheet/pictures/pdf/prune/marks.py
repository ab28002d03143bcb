"""What a content stream draws, as marks that each know their whole state."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix
from cutsheet.pictures.pdf.prune.fonts import PageFont
from cutsheet.pictures.pdf.prune.paths import StrokeState, Subpath
from cutsheet.pictures.pdf.prune.region import Box
from cutsheet.render.pdf.syntax import Ref


class Paint(NamedTuple):
    operator: str  # as for filling: g, rg, k or scn
    numbers: tuple[float, ...] = ()
    space: Any = None
    pattern: Any = None


class TextState(NamedTuple):
    """How text is set."""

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
    box: Box  # in the line's coordinates


class GlyphRun(NamedTuple):
    glyphs: list[GlyphMark]
    type: TextState
    line: Matrix


@dataclass(frozen=True, eq=False)
class Clip:
    """By a path, or else by text."""

    matrix: Matrix
    subpaths: list[Subpath]
    operator: str = "W"
    runs: tuple[GlyphRun, ...] = ()


class State(NamedTuple):
    """What the stream itself has set. The rest comes from whatever draws the stream, and is not written again."""

    settings: dict[str, str]  # the operands of w, J, d and the like
    extras: dict[str, Any]  # entries of an ExtGState
    pen: StrokeState
    type: TextState
    matrix: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()
    fill: Paint | None = None
    stroke: Paint | None = None
    mask: tuple[Any, Matrix] | None = None


class Path(NamedTuple):
    subpaths: list[Subpath]
    fill: str  # f, f* or nothing
    strokes: bool


class ImageMark(NamedTuple):
    source: Ref


class Form(NamedTuple):
    source: Ref


class Shading(NamedTuple):
    source: Any


class ContentMark(NamedTuple):
    what: Path | GlyphRun | ImageMark | Form | Shading | None  # None was not understood
    state: State
    box: Box  # in the stream's coordinates
