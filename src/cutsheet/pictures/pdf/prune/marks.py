"""What a content stream draws, as marks that each know their whole state."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from cutsheet.core.geometry import IDENTITY, Matrix, Rect
from cutsheet.pictures.pdf.prune.glyphs import GlyphRun, TextState
from cutsheet.pictures.pdf.prune.paths import StrokeState, Subpath
from cutsheet.render.pdf.syntax import Ref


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
