"""SVG pictures."""

from __future__ import annotations

import hashlib
import io
import marshal
import math
import re
from collections.abc import Callable
from functools import cached_property

from cutsheet.core.cache import cached
from cutsheet.core.data_address import data_address
from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.files import MEGABYTE
from cutsheet.core.geometry import Path, Rect, hull_box, rectangle
from cutsheet.core.scene import BLACK, WHOLE, Color, Photos, Picture, RasterPicture, VectorPicture
from cutsheet.core.units import INCH
from cutsheet.pictures import convert
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.culling import Culled, culled
from cutsheet.pictures.svg.document import SvgDocument
from cutsheet.pictures.svg.tree import SIMPLIFY
from cutsheet.visibility.blanking import Blanked

DPI = 600  # of filters, rasterized drawings and the bitmaps in a drawing
_MAX_SIDE = 5000  # pixels; the converter reduces larger filters anyway
_TRIAL_SIDE = 32
_VECTOR_SIDE = 400  # sets only the size of the page
_SAME_COLOR = ' color="currentColor"'  # it changes nothing, but the converters take it for black
_BITMAP = re.compile(r'xlink:href="picture:(\w+)"')


class SvgPicture(VectorPicture):
    """Its digest is that of the whole file. What it draws has nothing that lies off its page or is invisible."""

    def __init__(self, document: SvgDocument, pos: Pos, color: Color = BLACK, rasterize: bool = False) -> None:
        self.name, self.width, self.height = pos.file.name, document.width, document.height
        self.document, self.pos, self.color, self.rasterize = document, pos, color, rasterize
        self._parts: dict[Path, SvgPicture] = {}

    @cached_property
    def _text(self) -> str:
        text = self.document.text
        if self.color != BLACK:
            text = text.replace(_SAME_COLOR, "")
        if "currentColor" in text and ' color="' not in text[: text.index(">")]:
            return text.replace("<svg", f'<svg color="{values.spell_color(self.color)}"', 1)
        return text

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self._text.encode()).hexdigest()

    @cached_property
    def file_digest(self) -> str:
        return hashlib.sha256(self.document.text.encode()).hexdigest()

    def digest_within(self, window: Rect) -> str:
        return self._digest_with(window, lambda bitmap, shown: bitmap.digest_within(shown))

    def photos_within(self, window: Rect) -> Photos:
        found: list[Photos] = []

        def rest(bitmap: Picture, shown: Rect) -> str:
            found.append(bitmap.photos_within(shown))
            return found[-1].rest

        return Photos(self._digest_with(window, rest), [pixels for photos in found for pixels in photos.pixels])

    def _digest_with(self, window: Rect, name: Callable[[Picture, Rect], str]) -> str:
        """Of what shows in the window. Each bitmap goes by the `name` of as much of it as shows."""
        text, kept = self._culled(rectangle(window))
        bitmaps = {bitmap.digest: bitmap for bitmap, _ in self.document.bitmaps}
        names: dict[str, str] = {}
        for digest in dict.fromkeys(_BITMAP.findall(text)):
            shown = hull_box(kept[digest]).intersection(WHOLE) if digest in kept else None
            names[digest] = f'href="{len(names)} {name(bitmaps[digest], shown or WHOLE)}"'
        return hashlib.sha256(_BITMAP.sub(lambda link: names[link[1]], text).encode()).hexdigest()

    @cached_property
    def _shown(self) -> Culled:
        return self._culled(rectangle(WHOLE))

    def _culled(self, shape: Path) -> Culled:
        aspects = {bitmap.digest: bitmap.width / bitmap.height for bitmap, _ in self.document.bitmaps}

        def cull() -> bytes:
            return marshal.dumps(tuple(culled(self._text.replace(_SAME_COLOR, ""), shape, aspects)))

        return Culled(*marshal.loads(cached("", ("culled", self.digest, shape), cull)))

    def within(self, window: Rect, shape: Path | None = None) -> SvgPicture:
        """Windows that leave the same give the same object, so that it is converted and stored once."""
        if shape is None and window.contains(WHOLE):
            return self
        shape = shape or rectangle(window)
        if shape not in self._parts:
            shown = self._culled(shape)
            part = next((other for other in (self, *self._parts.values()) if other._shown == shown), None)
            if part is None:
                part = SvgPicture(self.document, self.pos, self.color, self.rasterize)
                part._shown = shown
            self._parts[shape] = part
        return self._parts[shape]

    def svg(self) -> bytes:
        return self._with_bitmaps(None)

    def detail(self, width: float) -> float:
        """The longer side in pixels, in steps, so that sizes that are nearly alike share one conversion."""
        if not (self.document.has_filters or self.document.bitmaps or self.rasterize):
            return 0.0
        pixels = max(_TRIAL_SIDE, width * max(1, self.height / self.width) / INCH * DPI)
        return float(min(math.ceil(2 ** (math.ceil(4 * math.log2(pixels)) / 4)), 4 * _MAX_SIDE))

    def pdf(self, width: float) -> bytes:
        side = self.detail(width)
        if not side:
            return self._vector_pdf
        return self._convert(self._with_bitmaps(side), min(side, _MAX_SIDE), seconds=120, megabytes=2000)

    @cached_property
    def _vector_pdf(self) -> bytes:
        return self._convert(self._shown.text.encode(), _VECTOR_SIDE)

    def check(self) -> None:
        """Raise now what `pdf` would raise. Effects are tried at a tiny size; bitmaps are checked already."""
        if self.document.vector_problems and not self.rasterize:
            raise GameError(*self.document.vector_problems)
        if self.detail(1):
            text = _BITMAP.sub("", self._shown.text).encode()
            self._convert(text, _TRIAL_SIDE, seconds=1 + len(text) // MEGABYTE, megabytes=450)
        else:
            self.pdf(1)

    def _convert(self, svg: bytes, side: float, seconds: int = 0, megabytes: int = 0) -> bytes:
        points = side / 4 / max(self.width, self.height)
        job = (svg, max(3.0, self.width * points), max(3.0, self.height * points), self.rasterize)
        try:
            if self.document.has_filters or self.rasterize:
                return cached("typst resvg_py", job, lambda: convert.convert_apart(*job, seconds, megabytes))
            return cached("typst", job, lambda: convert.convert(*job))
        except TimeoutError:
            raise error("the effects in this SVG take too much time or memory to draw", self.pos, SIMPLIFY) from None
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as failure:  # a panic in the converter is no Exception
            raise error(f"this SVG cannot be drawn: {str(failure)[:200]}", self.pos, SIMPLIFY) from None

    def _with_bitmaps(self, side: float | None) -> bytes:
        """The SVG with its bitmaps in it, as fine as they need to be if its longer side has `side` pixels."""
        across = (side or 0) * min(1, self.width / self.height)
        text, kept = self._shown
        addresses = {
            bitmap.digest: _address(bitmap, kept.get(bitmap.digest), share * across)
            for bitmap, share in self.document.bitmaps
            if bitmap.digest in text
        }
        return _BITMAP.sub(lambda match: f'xlink:href="{addresses[match[1]]}"', text).encode()


def _address(whole: RasterPicture, kept: Path | None, width: float) -> str:
    """A data: address of the bitmap, upright and in sRGB, reduced to `width` pixels unless that is 0."""
    bitmap = whole if kept is None else Blanked(whole, kept)
    zoom = min(1.0, width / bitmap.width) or 1.0
    size = (math.ceil(bitmap.width * zoom), math.ceil(bitmap.height * zoom))

    def encode() -> bytes:
        if zoom == 1 and (jpeg := bitmap.jpeg()):
            return jpeg
        image, file = bitmap.pixels(WHOLE, size), io.BytesIO()
        if bitmap.lossy:
            image.save(file, "JPEG", quality=95, subsampling=0)
        else:
            image.save(file, "PNG", compress_level=3)
        return file.getvalue()

    data = cached("PIL", ("embedded", bitmap.digest, bitmap.lossy, size), encode)
    return data_address(data, "jpeg" if bitmap.lossy else "png")
