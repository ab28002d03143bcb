"""The immutable drawing that renderers see: groups, shapes, shaped text and placed art, in millimetres."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import hypot
from typing import TYPE_CHECKING, Literal, NamedTuple

from cutsheet.core.diagnostics import Pos
from cutsheet.core.geometry import IDENTITY, Matrix, Path, Point, Rect, rectangle, scale, transformed, translate
from cutsheet.core.outline import Outline
from cutsheet.core.pdfium import rasterize

if TYPE_CHECKING:
    from PIL.Image import Image

    from cutsheet.core.font import Font, Run


Cap = Literal["butt", "round", "square"]
Join = Literal["miter", "round", "bevel"]
Role = Literal["", "face", "bleed", "cutout", "icon", "emoji", "code", "halo", "shadow", "stamp", "place"]

_MITER_REACH = 5  # line widths by which a sharp corner can stand out
_PIXELS_PER_MM = 12

# As CSS spells them. PDF has the same sixteen.
BLEND_MODES = (
    *("normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"),
    *("hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity"),
)


class Color(NamedTuple):
    """sRGB and opacity, each from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1.0

    @property
    def luma(self) -> float:
        """How bright it looks, from 0 to 1."""
        return 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue

    @property
    def hex(self) -> str:
        return "#" + "".join(f"{round(channel * 255):02x}" for channel in self[:3])

    @property
    def hex_with_alpha(self) -> str:
        return f"{self.hex}{round(self.alpha * 255):02x}"


BLACK = Color(0.0, 0.0, 0.0)
WHITE = Color(1.0, 1.0, 1.0)
CLEAR = Color(0.0, 0.0, 0.0, 0.0)


def mean_color(colors: Sequence[Color]) -> Color:
    """Each counts as far as it is opaque."""
    weight = sum(color.alpha for color in colors)
    red, green, blue = (sum(color[c] * color.alpha for color in colors) / (weight or 1) for c in range(3))
    return Color(red, green, blue, weight / len(colors))


@dataclass(frozen=True, slots=True)
class Gradient:
    """Colours from `start` to `end`, which for a radial gradient are its centre and a point on its rim. Colour and
    opacity each run evenly from one stop to the next."""

    kind: Literal["linear", "radial"]
    start: Point
    end: Point
    stops: tuple[tuple[float, Color], ...]  # offsets rise from 0 to 1

    @property
    def alpha(self) -> float:
        """Its greatest opacity."""
        return max(color.alpha for _, color in self.stops)

    def color_at(self, point: Point) -> Color:
        (x, y), (dx, dy) = ((p[0] - self.start[0], p[1] - self.start[1]) for p in (point, self.end))
        at = (x * dx + y * dy) / (dx * dx + dy * dy) if self.kind == "linear" else hypot(x, y) / hypot(dx, dy)
        for (start, first), (end, second) in pairwise(self.stops):
            if at < end:
                share = (at - start) / (end - start) if at > start else 0.0
                return Color(*(a + (b - a) * share for a, b in zip(first, second, strict=True)))
        return self.stops[-1][1]

    def opacity_as_grey(self) -> Gradient:
        """White where it is opaque, and black where it is clear."""
        return replace(self, stops=tuple((at, Color(c.alpha, c.alpha, c.alpha)) for at, c in self.stops))

    def moved(self, matrix: Matrix) -> Gradient:
        """As it lies after a transform. A radial one stays round."""
        (x0, y0), (x1, y1), start = self.start, self.end, matrix.apply(self.start)
        end = matrix.apply(self.end)
        if self.kind == "linear":  # it runs square to its lines of equal colour, which a slant tilts
            level = matrix.apply((x0 + y1 - y0, y0 + x0 - x1))
            dx, dy = level[0] - start[0], level[1] - start[1]
            along = ((end[0] - start[0]) * dx + (end[1] - start[1]) * dy) / (dx * dx + dy * dy)
            end = end[0] - along * dx, end[1] - along * dy
        return replace(self, start=start, end=end)


Paint = Color | Gradient


def is_opaque(paint: Paint) -> bool:
    return paint.alpha == 1 if isinstance(paint, Color) else all(color.alpha == 1 for _, color in paint.stops)


@dataclass(frozen=True, slots=True)
class Stroke:
    color: Paint
    width: float
    dash: tuple[float, ...] = ()
    cap: Cap = "butt"
    join: Join = "miter"

    @property
    def reach(self) -> float:
        """How far it can paint from its path."""
        return self.width * (_MITER_REACH if self.join == "miter" else 1)


@dataclass(frozen=True, slots=True)
class Shape:
    """A path, filled by the non-zero winding rule and then stroked."""

    path: Path
    fill: Paint | None = None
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
    color: Paint = BLACK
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
                x, y = pen + glyph.x * self.size, self.y + glyph.y * self.size
                yield glyph.id, Matrix(self.size, 0, 0, self.size, x, y)
            pen += run.advance * self.size

    def outlines(self) -> Path:
        """All its glyphs as one path."""
        return tuple(segment for glyph, at in self.glyphs() for segment in transformed(self.font.outline(glyph), at))


class Photos(NamedTuple):
    """A look in two halves: the `pixels` that change a little at each save, and a digest of all the `rest`."""

    rest: str
    pixels: Sequence[Callable[[], Image]] = ()


class Picture(ABC):
    """An image file, read and checked. Pictures can be pickled, for worker processes."""

    name: str  # the file's name, for messages only
    width: float  # pixels for a raster, millimetres for a vector picture
    height: float
    rasterize = False  # whether it is a drawing that is printed as pixels

    @property
    @abstractmethod
    def digest(self) -> str:
        """Names what the picture looks like: not its file name, comments or metadata. The same on every machine."""

    def digest_within(self, window: Rect) -> str:
        """Names what it looks like in a window, given in fractions of it. It may depend on the rest too."""
        return self.digest

    def photos_within(self, window: Rect) -> Photos:
        return Photos(self.digest_within(window))

    @property
    def file_digest(self) -> str:
        """Its digest without any colour that it takes from the text round it."""
        return self.digest

    @property
    def pixels_key(self) -> tuple[str, bool]:
        """Names its very pixels, for the cache. A drawing has one digest whether it is rasterized or not."""
        return self.digest, self.rasterize

    def rgba(self, size: tuple[int, int], width: float | None = None) -> Image:
        """All of it as RGBA pixels. A drawing has the detail that it would have in print, `width` millimetres wide,
        or else at about 300 dpi. Every question about how a picture looks is answered from these."""
        raise NotImplementedError


class VectorPicture(Picture):
    @abstractmethod
    def svg(self) -> bytes:
        """The drawing as self-contained SVG."""

    @abstractmethod
    def pdf(self, width: float) -> bytes:
        """A one-page PDF of the drawing, of any page size, with filters sharp enough for `width` millimetres."""

    def rgba(self, size: tuple[int, int], width: float | None = None) -> Image:
        [image] = rasterize(self.pdf(width or size[0] / _PIXELS_PER_MM), size=size, transparent=True)
        return image

    def detail(self, width: float) -> float:
        """Equal for all widths at which `pdf` gives the same drawing."""
        return 0.0

    def within(self, window: Rect, shape: Path | None = None) -> VectorPicture:
        """The same picture, of the same size, less whatever lies wholly outside `window`, or outside a `shape` within
        that. Both are given in fractions of it."""
        return self


class RasterPicture(Picture):
    lossy: bool  # a photograph, which may be stored as JPEG again

    LARGE = 40_000_000  # pixels; a picture with more is never copied whole, nor kept beside another

    def is_large(self, crop: Rect) -> bool:
        """Whether that part of it should be asked for in bands."""
        return self.width * crop.width * self.height * crop.height > self.LARGE

    @property
    def is_worth_a_thread(self) -> bool:
        return self.width * self.height >= 200_000

    @abstractmethod
    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        """A part of the upright picture, given in fractions of it, resampled to `size`, as sRGB in RGB or RGBA mode."""

    def rgba(self, size: tuple[int, int], width: float | None = None) -> Image:
        return self.pixels(WHOLE, size).convert("RGBA")

    def prepare_for_threads(self) -> bool:
        """Does whatever only this thread may, and tells whether any other thread can now ask for `pixels`."""
        return False

    def free_pixels(self) -> None:
        """Lets go of its decoded pixels, if it is large."""

    def jpeg(self) -> bytes | None:
        """The file itself, if it is an upright sRGB JPEG that a PDF can hold as it is."""
        return None


class Composite(VectorPicture):
    """A picture made from others. Renderers draw its `scene`, which fills `frame`."""

    scene: Group
    frame: Rect

    def placed(self, art: Art) -> Group:
        whole = art.uncropped
        place = scale(whole.width / self.frame.width, whole.height / self.frame.height)
        drawn = Group((self.scene,), place.then(translate(whole.x, whole.y)))
        return drawn if art.crop == WHOLE else Group((drawn,), clip=rectangle(art.box))


class SoftShadow(RasterPicture):
    """The opacity of `scene`, blurred by a Gaussian of that standard deviation, in one colour. It is placed in the
    scene's own coordinates."""

    scene: Group
    deviation: float
    color: Color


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

    @property
    def to_fractions(self) -> Matrix:
        """From where it lies to fractions of the whole picture."""
        whole = self.uncropped
        return translate(-whole.x, -whole.y).then(scale(1 / whole.width, 1 / whole.height))


class Mask(NamedTuple):
    """Lets a group show as far as `content` is opaque or, `by_brightness`, as far as it is light."""

    content: Group
    by_brightness: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    """Items painted in order. `clip` and `mask` are in the items' own coordinates, and `transform` moves all.

    Its `role` tells later stages what it holds:

    - `face`: placed many times, so renderers store it once.
    - `bleed`: made from the edges of art. It lies outside the trim, and is no part of how a piece looks.
    - `cutout`: its clip only says where made bleed takes over, and so is no part of the piece's hash.
    - `icon`: art set as a symbol, and perhaps a label on it. `emoji`: a letter of a colour font.
    - `code`: for a scanner, and so never redrawn.
    - `halo`: clears the way for the letters that follow it.
    - `shadow`: repeats the items that follow it, in one colour.
    - `stamp`: printed, but no part of the piece's hash.
    - `place`: what a map draws on one place or route. Its words do not run on into those of the next.
    """

    items: tuple[Item, ...]
    transform: Matrix = IDENTITY
    clip: Path | None = None
    opacity: float = 1.0
    role: Role = ""
    mask: Mask | None = None
    blend: str = "normal"  # one of BLEND_MODES
    low_ink: Group | None = None  # of a face whose template asks for `print.ink`: what it draws for `low`
    outline: Outline | None = None  # of a face: where it is cut

    @property
    def is_layer(self) -> bool:
        """Whether its items are painted together first, on nothing, and the result is then laid on the page."""
        return self.opacity < 1 or self.mask is not None or self.blend != "normal"


Leaf = Shape | Text | Art
Item = Group | Leaf


def clipped(item: Item, place: Matrix, clip: Path) -> Group:
    """The item is moved to its place first, and clipped there."""
    return Group((Group((item,), place),), clip=clip)


@dataclass(frozen=True, slots=True)
class Page:
    """A page whose origin is its top left corner."""

    width: float
    height: float
    content: Group
    bookmark: str = ""
    trim: Rect | None = None

    @staticmethod
    def showing(item: Item, box: Rect) -> Page:
        """One that holds just that part of the item."""
        return Page(box.width, box.height, Group((item,), translate(-box.x, -box.y)))
