"""A page of a PDF, or one card on it, as a picture."""

from __future__ import annotations

import copy
import hashlib
import io
import math
import re
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.cache import cached
from cutsheet.core.diagnostics import Pos, error, plural, quoted
from cutsheet.core.geometry import Matrix, Path, Rect, rotate, rounded, scale, transformed, translate
from cutsheet.core.scene import WHOLE, Photos
from cutsheet.core.units import PT
from cutsheet.pictures.effects.derived import part_of_image
from cutsheet.pictures.pdf.page import SourcePage
from cutsheet.pictures.pixel_window import PixelWindow
from cutsheet.render.deflate import deflate, inflate
from cutsheet.render.pdf.forms import FormPicture
from cutsheet.render.pdf.objects import PdfFile
from cutsheet.render.pdf.syntax import Ref, number, numbers

if TYPE_CHECKING:
    from PIL.Image import Image

    from cutsheet.pictures.pdf.source import PdfSource

_PIXELS_PER_MM = 8.0  # of the look that names a picture; a finer change still alters the shade of a pixel
_MAX_PIXELS = 4000  # along its longer side
_SMALL = 96  # pixels across the copy that answers for thumbnails
_STEPS = 100_000  # across a picture, to which a window is rounded
_NUMBER = r"-?[0-9]{1,4}(?:\.[0-9]{1,6})?"
_PART = re.compile(rf"(?:page=)?([0-9]{{1,6}})(?:@({_NUMBER}(?:,{_NUMBER}){{6}}))?")


class CardPlace(NamedTuple):
    """A card on a page, in millimetres."""

    x: float  # of its middle
    y: float
    width: float  # of its trim, when it is upright
    height: float
    turn: float = 0.0  # clockwise, as it lies on the page
    bleed: float = 0.0  # that it has of its own. Less than 0 leaves out an edge that has a cut line on it
    radius: float = 0.0  # of the corners of that line

    def name(self, file: str, page: int) -> str:
        """The name of the picture."""
        return f"{file}#{page}@{','.join(map(number, self))}"


class Excerpt(FormPicture):
    """`has_trim` says that the cutout's trim and bleed are known, and need not be guessed from its size. Its PDF
    and SVG hold only what shows in `window`. Its pixels, and so its digest, are those of the whole cutout."""

    def __init__(self, page: SourcePage, cutout: CardPlace, has_trim: bool, name: str, checksum: str) -> None:
        self.page, self.cutout, self.has_trim, self.name, self._checksum = page, cutout, has_trim, name, checksum
        self.width, self.height = (side + 2 * cutout.bleed for side in (cutout.width, cutout.height))
        self.window = WHOLE
        self.shape: Path | None = None  # of a window that is no rectangle
        self._whole = self
        self._windows: dict[tuple[Rect, Path | None], Excerpt] = {(WHOLE, None): self}

    def within(self, window: Rect, shape: Path | None = None) -> Excerpt:
        shape = self.shape if shape is None else rounded(shape, 5)
        shown = window.intersection(self.window) or Rect(0, 0, 0, 0)
        left, top = (math.floor(edge * _STEPS + 0.01) for edge in (shown.x, shown.y))
        right, bottom = (math.ceil(edge * _STEPS - 0.01) for edge in (shown.right, shown.bottom))
        window = Rect(*(steps / _STEPS for steps in (left, top, max(1, right - left), max(1, bottom - top))))
        if (window, shape) not in self._windows:
            narrower = self._windows[window, shape] = copy.copy(self)
            narrower.window, narrower.shape = window, shape
        return self._windows[window, shape]

    def placing(self, width: float, height: float, y_up: bool = True) -> Matrix:
        """From the page to a box of that size, which the picture fills."""
        upright = translate(-self.cutout.x, -self.cutout.y).then(rotate(-self.cutout.turn))
        stretch = scale(width / self.width, height / self.height * (-1 if y_up else 1))
        return upright.then(stretch).then(translate(width / 2, height / 2))

    def rgba(self, size: tuple[int, int], width: float | None = None) -> Image:
        from PIL.Image import Resampling, frombytes

        if max(size) > _SMALL:
            return _drawn(self._whole, size)
        return frombytes("RGBA", (_SMALL, _SMALL), inflate(self._whole._look[1])).resize(size, Resampling.BOX)

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        """A part of it, given in fractions, as RGBA. Unlike a part in a file, it need not be pruned."""
        if max(size) <= _SMALL / 2 * min(crop[2:]):
            return part_of_image(self.rgba((_SMALL, _SMALL)), crop, size)
        to_crop = translate(-crop.x, -crop.y).then(scale(size[0] / crop.width, size[1] / crop.height))
        return self.page.draw(self.placing(1, 1, y_up=False).then(to_crop), size, transparent=True)

    @cached_property
    def text(self) -> str:
        """The live text within its trim."""
        trim = Rect(0, 0, self.width, self.height).grown(-max(self.cutout.bleed, 0))
        return self.page.text_in([trim.moved(self.placing(self.width, self.height, y_up=False).inverse())])[0]

    @property
    def digest(self) -> str:
        """Taken from its pixels, so that a change to another card on its page, or to how the file is packed, is no
        change."""
        return self._whole._look[0]

    def digest_within(self, window: Rect) -> str:
        at = self._pixel_window(window)
        key = ("window", self._checksum, self.page.number, self.cutout, at)
        return cached("PIL pypdf pypdfium2", key, lambda: at.digest(self.pixels(at.crop, at.size))).hex()

    def photos_within(self, window: Rect) -> Photos:
        """Its lines and letters must be exactly the same, and its photographs are seen at their own size."""
        if not (detail := self.page.photo_detail):
            return super().photos_within(window)
        rest = Excerpt(self.page.without_photos, self.cutout, self.has_trim, self.name, f"{self._checksum} plain")
        at = self._pixel_window(window, detail)
        return Photos(rest.digest_within(window), [partial(self.pixels, at.crop, at.size)])

    def _pixel_window(self, window: Rect, per_mm: float = 0.0) -> PixelWindow:
        """Without `per_mm`, at least as fine as its digest, and finer on a small page, which a board may enlarge."""
        longer = max(self.width, self.height)
        per_mm = min(per_mm or max(_PIXELS_PER_MM, _MAX_PIXELS / longer), 2 * _MAX_PIXELS / longer)
        return PixelWindow.round(window, max(1, round(self.width * per_mm)), max(1, round(self.height * per_mm)))

    @cached_property
    def _look(self) -> tuple[str, bytes]:
        """Its digest, and a small copy of the same pixels, deflated."""

        def look() -> bytes:
            from PIL.Image import Resampling

            per_mm = min(_PIXELS_PER_MM, _MAX_PIXELS / max(self.width, self.height))
            size = max(1, round(self.width * per_mm)), max(1, round(self.height * per_mm))
            image = _drawn(self, size)
            small = image.resize((_SMALL, _SMALL), Resampling.BOX)
            return hashlib.sha256(f"{size}".encode() + image.tobytes()).digest() + deflate([small.tobytes()])

        found = cached("PIL pypdf pypdfium2", ("look", self._checksum, self.page.number, self.cutout), look)
        return found[:32].hex(), found[32:]

    def store(self, file: PdfFile) -> Ref:
        from cutsheet.pictures.pdf.prune.part import store_part

        x, y, width, height = self.window
        frame = Matrix(width, 0, 0, height, x, y)
        shape = self.shape and transformed(self.shape, frame.inverse())
        on_page = frame.then(self.placing(1, 1, y_up=False).inverse())
        part = store_part(file, self.page, self._checksum, on_page, shape)
        entries = {"Subtype": "/Form", "BBox": [0, 0, 1, 1], "Resources": {"XObject": {"P": part}}}
        return file.stream(f"{numbers(self.placing(1, 1), 10)} cm /P Do".encode(), entries)

    def pdf(self, width: float) -> bytes:
        file, size = PdfFile(output := io.BytesIO()), (self.width / PT, self.height / PT)
        file.finish_with_page(self.store(file), *size, scale(*size))
        return output.getvalue()

    def svg(self) -> bytes:
        from cutsheet.pictures.pdf.tracing import as_svg

        shown = self.window, self.shape
        key = ("svg", self._checksum, self.page.number, self.cutout, *shown)
        return cached("PIL pypdf pypdfium2 typst resvg_py uharfbuzz", key, lambda: as_svg(self, *shown))


@lru_cache(maxsize=1)  # for the digest, and then for made bleed
def _drawn(excerpt: Excerpt, size: tuple[int, int]) -> Image:
    return excerpt.page.draw(excerpt.placing(*size, y_up=False), size, transparent=True)


def excerpt(source: PdfSource, part: str, pos: Pos) -> Excerpt:
    """`part` is a page's number, perhaps with a cutout. A page that states its trim is shown without its marks."""
    if not part and source.count > 1:
        remedy = f"say which to use, as in {source.name}#1"
        raise error(f"{source.name} has {plural(source.count, 'page')}", pos, remedy)
    if not (match := _PART.fullmatch(part.strip() or "1")):
        raise error(f"{quoted(part)} is not the number of a page", pos, f"write it like {source.name}#1")
    page = source.page(int(match[1]), pos)
    box: Rect = page.trim or page.box
    cutout = CardPlace(*box.center, box.width, box.height, 0.0, page.bleed)
    if match[2]:
        cutout = CardPlace(*map(float, match[2].split(",")))
        if min(cutout.width, cutout.height) + 2 * min(cutout.bleed, 0) < 1:
            raise error(f"{quoted(part)} is no part of the page", pos, f"write {source.name}#{page.number}")
    name = f"{source.name}#{page.number}" if part else source.name
    return Excerpt(page, cutout, bool(match[2] or page.trim), name, source.checksum)
