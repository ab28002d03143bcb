"""The immutable drawing that renderers see: groups, shapes, shaped text and placed art, in millimetres."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from cutsheet.diagnostics import Pos
from cutsheet.geometry import IDENTITY, Matrix, Path, Point, Rect, transformed

if TYPE_CHECKING:
    from PIL.Image import Image

    from cutsheet.font import Font, Run


Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]


class Color(NamedTuple):
    """sRGB and opacity, each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def hex(self) -> str:
        return "#" + "".join(f"{round(channel * 255):02x}" for channel in self[:3])


BLACK = Color(0.0, 0.0, 0.0)
WHITE = Color(1.0, 1.0, 1.0)


@dataclass(frozen=True, slots=True)
class Gradient:
    """Opaque colours from `start` to `end`, which for a radial gradient are its centre and a point on its rim."""

    kind: Literal["linear", "radial"]
    start: Point
    end: Point
    stops: tuple[tuple[float, Color], ...]  # offsets rise from 0 to 1


@dataclass(frozen=True, slots=True)
class Stroke:
    color: Color
    width: float
    dash: tuple[float, ...] = ()
    cap: Cap = "butt"
    join: Join = "miter"


@dataclass(frozen=True, slots=True)
class Shape:
    """A path, filled by the non-zero winding rule and then stroked."""

    path: Path
    fill: Color | Gradient | None = None
    stroke: Stroke | None = None
    pos: Pos | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Text:
    """Shaped runs of one font, set left to right from (x, y) on the baseline. `stroke` is painted behind them."""

    font: Font
    size: float  # of the em
    x: float
    y: float
    runs: tuple[Run, ...]
    color: Color = BLACK
    stroke: Stroke | None = None
    pos: Pos | None = field(default=None, compare=False)
    width: float = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "width", sum([run.advance for run in self.runs]) * self.size)

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])

    def glyphs(self) -> Iterator[tuple[int, Matrix]]:
        """Each glyph's id, and the transform that puts `font.outline(id)` in its place."""
        pen = self.x
        for run in self.runs:
            for glyph in run.glyphs:
                yield (
                    glyph.id,
                    Matrix(self.size, 0, 0, self.size, pen + glyph.x * self.size, self.y + glyph.y * self.size),
                )
            pen += run.advance * self.size

    def outlines(self) -> Path:
        """All its glyphs as one path."""
        return tuple(segment for glyph, at in self.glyphs() for segment in transformed(self.font.outline(glyph), at))


class Picture(ABC):
    """An image file, read and checked. Pictures can be pickled, for worker processes."""

    name: str  # the file's name, for messages only
    width: float  # pixels for a raster, millimetres for a vector picture
    height: float

    @property
    @abstractmethod
    def digest(self) -> str:
        """Names what the picture looks like: not its file name, comments or metadata. The same on every machine."""


class VectorPicture(Picture):
    @abstractmethod
    def svg(self) -> bytes:
        """The drawing as self-contained SVG."""

    @abstractmethod
    def pdf(self, width: float) -> bytes:
        """A one-page PDF of the drawing, of any page size, with filters sharp enough for `width` millimetres."""

    def detail(self, width: float) -> float:
        """Equal for all widths at which `pdf` gives the same drawing."""
        return 0.0


class RasterPicture(Picture):
    lossy: bool  # a photograph, which may be stored as JPEG again

    @abstractmethod
    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        """A part of the upright picture, given in fractions of it, resampled to `size`, as sRGB in RGB or RGBA mode."""

    def jpeg(self) -> bytes | None:
        """The file itself, if it is an upright sRGB JPEG that a PDF can hold as it is."""
        return None


WHOLE = Rect(0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True, slots=True)
class Art:
    """The part `crop` of a picture, in fractions of it, stretched to fill `box`."""

    picture: Picture
    box: Rect
    crop: Rect = WHOLE
    pos: Pos | None = field(default=None, compare=False)

    @property
    def uncropped(self) -> Rect:
        """Where the whole picture lies."""
        width, height = self.box.width / self.crop.width, self.box.height / self.crop.height
        return Rect(self.box.x - self.crop.x * width, self.box.y - self.crop.y * height, width, height)


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    """Items painted in order. `clip` is in the items' own coordinates, and `transform` moves both.

    Roles: a `face` is placed many times, so renderers store it once. `bleed` holds what was made from the
    edges of art; it lies outside the trim and is no part of how a piece looks. An `icon` is art set as a symbol.
    """

    items: tuple[Item, ...]
    transform: Matrix = IDENTITY
    clip: Path | None = None
    opacity: float = 1.0
    role: Literal["", "face", "bleed", "icon"] = ""


Leaf = Shape | Text | Art
Item = Group | Leaf


@dataclass(frozen=True, slots=True)
class Page:
    """A page whose origin is its top left corner."""

    width: float
    height: float
    content: Group
    bookmark: str = ""
    trim: Rect | None = None
