"""Nine-slice: a picture stretched to a box, with corners that keep their size and edges that stretch one way."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Art, Group, Picture, RasterPicture, VectorPicture
from cutsheet.pictures.effects.derived import Collage, digest_of, part_of_image
from cutsheet.visibility.blanking import clear_as_white
from cutsheet.visibility.probe import color_at

_OVERLAP = 0.25  # millimetres
_SAMPLES = 96  # along a seam
_PER_MM, _MAX_SIDE = 24.0, 4000  # pixels, of a drawing that must become a bitmap


class Cuts(NamedTuple):
    """Along one axis: where the two cuts lie in the picture, and where in the box. Each is a fraction."""

    source: tuple[float, float]
    target: tuple[float, float]

    def strips(self, start: float = 0.0, end: float = 1.0) -> list[Strip]:
        """Those that lie between two fractions of the box, cut to them."""
        sources, targets = (pairwise((0.0, *cuts, 1.0)) for cuts in self)
        strips = (Strip(*source, *target) for source, target in zip(sources, targets, strict=True))
        return [
            strip.part(max(start, strip.start), min(end, strip.end))
            for strip in strips
            if min(end, strip.end) - max(start, strip.start) > 1e-9
        ]


class Strip(NamedTuple):
    """The picture from `first` to `last` fills the box from `start` to `end`."""

    first: float
    last: float
    start: float
    end: float

    def part(self, start: float, end: float) -> Strip:
        """At the same scale, with other ends."""
        rate = (self.last - self.first) / (self.end - self.start)
        return Strip(self.first + (start - self.start) * rate, self.first + (end - self.start) * rate, start, end)


def _crop(across: Strip, down: Strip) -> Rect:
    return Rect(across.first, down.first, across.last - across.first, down.last - down.first)


@lru_cache(maxsize=256)  # so that a frame on many pieces stays one object, and is stored once
def sliced(picture: Picture, width: float, height: float, across: Cuts, down: Cuts, per_mm: float) -> Picture:
    """The picture as it fills a box of that size. At the corners, `per_mm` of its own units make a millimetre."""
    digest = digest_of(
        "slice", picture.digest, [round(cut * 1e5 + 0.0129) for cuts in (*across, *down) for cut in cuts]
    )
    if isinstance(picture, VectorPicture) and _is_translucent_at_seams(picture, across, down):
        zoom = min(_PER_MM / per_mm, _MAX_SIDE / max(picture.width, picture.height))
        picture, per_mm = _Rasterized(picture, zoom), per_mm * zoom
    if isinstance(picture, RasterPicture):
        size = max(1, round(width * per_mm)), max(1, round(height * per_mm))
        return _SlicedBitmap(picture.name, *size, picture, across, down, digest)
    columns, rows = _overlapping(across.strips(), _OVERLAP / width), _overlapping(down.strips(), _OVERLAP / height)
    parts = tuple(
        Art(
            picture,
            Rect(x.start * width, y.start * height, (x.end - x.start) * width, (y.end - y.start) * height),
            _crop(x, y),
        )
        for y in rows
        for x in columns
    )
    return Collage(Group(parts), Rect(0, 0, width, height), (width, height), picture.name, digest)


def _overlapping(strips: list[Strip], by: float) -> list[Strip]:
    """Each runs on under the next, so that no viewer shows a hairline between them."""
    return [strip.part(strip.start, min(strip.end + by, 1.0)) for strip in strips[:-1]] + strips[-1:]


def _is_translucent_at_seams(picture: Picture, across: Cuts, down: Cuts) -> bool:
    """There an overlap would show as a dark line, and a butt joint as a light one. The edge of an opaque shape is
    translucent too, but only at a point or two, or on the seam itself."""
    along = [(index + 0.5) / _SAMPLES for index in range(_SAMPLES)]
    xs, ys = ([cut + side * 1.6 / _SAMPLES for cut in cuts.source for side in (-1, 1)] for cuts in (across, down))
    seams = [[(x, y) for y in along] for x in xs] + [[(x, y) for x in along] for y in ys]
    for seam in seams:
        translucent = [0.02 < color_at(picture, x, y).alpha < 0.98 for x, y in seam]
        if any(all(translucent[start : start + 3]) for start in range(_SAMPLES - 2)):
            return True
    return False


class _Rasterized(RasterPicture):
    """A drawing with `zoom` pixels to each of its own millimetres."""

    lossy = False

    def __init__(self, drawing: VectorPicture, zoom: float) -> None:
        self._drawing, self.name = drawing, drawing.name
        self.width, self.height = self._size = max(1, round(drawing.width * zoom)), max(1, round(drawing.height * zoom))

    @property
    def digest(self) -> str:
        return digest_of("rasterized", self._drawing.digest, self._size)

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image.Image:
        return part_of_image(_drawn(self._drawing, self._size), crop, size)


@lru_cache(maxsize=2)
def _drawn(drawing: VectorPicture, size: tuple[int, int]) -> Image.Image:
    return clear_as_white(drawing.rgba(size, size[0] / _PER_MM))


@dataclass(eq=False)
class _SlicedBitmap(RasterPicture):
    """One image, since viewers leave seams between several."""

    name: str
    width: int
    height: int
    source: RasterPicture
    across: Cuts
    down: Cuts
    _digest: str
    lossy = False

    @property
    def digest(self) -> str:
        return self._digest

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image.Image:
        image = Image.new("RGBA", size)
        for y in self.down.strips(crop.y, crop.bottom):
            top, bottom = (round((edge - crop.y) / crop.height * size[1]) for edge in (y.start, y.end))
            for x in self.across.strips(crop.x, crop.right):
                left, right = (round((edge - crop.x) / crop.width * size[0]) for edge in (x.start, x.end))
                if left < right and top < bottom:
                    image.paste(self.source.pixels(_crop(x, y), (right - left, bottom - top)), (left, top))
        return image
