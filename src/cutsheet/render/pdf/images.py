"""Bitmaps in a PDF. Each is stored once, as an image that fills the unit square."""

from __future__ import annotations

import marshal
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import WHOLE, RasterPicture
from cutsheet.core.units import INCH
from cutsheet.pictures.bitmap import WORTH_A_THREAD, forget_large, is_large
from cutsheet.pictures.jpeg import encode as encode_jpeg
from cutsheet.render.deflate import deflate
from cutsheet.render.pdf.file import PdfFile, Ref
from cutsheet.render.pdf.forms import store
from cutsheet.render.pdf.objects import Objects
from cutsheet.render.pdf.plain import DEVICE_SPACES

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from PIL.Image import Image


PRINT_DPI = 300  # raster art is reduced to this ...
_SLACK = 2  # ... once it is more than this many times as fine
_JPEG_BLOCK = 16  # pixels; anything thinner is stored exactly
_BAND = 3_000_000  # pixels of a large picture that are worked on at a time

_THREADS = 2


@dataclass
class _Stored:
    """What one file has already."""

    images: dict[object, Ref] = field(default_factory=dict)
    lanes: dict[str, int] = field(default_factory=dict)  # the thread of each picture


_stored: WeakKeyDictionary[PdfFile, _Stored] = WeakKeyDictionary()


def pixel_size(picture: RasterPicture, crop: Rect, width: float, height: float, dpi: float) -> tuple[int, int]:
    """How many pixels to store of a crop that is printed `width` by `height` millimetres."""

    def pixels(have: float, millimetres: float) -> int:
        need = millimetres / INCH * dpi
        return max(1, math.ceil(need) if have > need * _SLACK + 1 else round(have))

    return pixels(picture.width * crop.width, width), pixels(picture.height * crop.height, height)


def raster_image(file: PdfFile, picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Ref:
    """Pillow lets other threads run, so pictures of any size worth it are decoded and packed two at a time."""
    if picture.width * picture.height < WORTH_A_THREAD or is_large(picture, WHOLE) or not picture.prepare_for_threads():
        return store(file, _raster_objects(picture, crop, size))
    stored = _stored.setdefault(file, _Stored())
    if (key := (picture.digest, picture.lossy, crop, size)) not in stored.images:
        # All crops of a picture go to one thread, as they share its decoding.
        lane = stored.lanes.setdefault(picture.digest, len(stored.lanes) % _THREADS)
        made = _thread(lane).submit(_raster_objects, picture, crop, size)

        def stream() -> tuple[bytes, dict[str, object]]:
            *masks, (entries, data) = made.result()
            return data or b"", entries | ({"SMask": store(file, masks)} if masks else {})

        stored.images[key] = file.promise(stream)
    return stored.images[key]


@cache
def _thread(lane: int) -> Executor:
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1, f"cutsheet-art-{lane}")


def _raster_objects(picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Objects:
    if crop == WHOLE and size == (picture.width, picture.height) and (jpeg := picture.jpeg()):
        return [(_image_entries(size, "RGB", "/DCTDecode"), jpeg)]

    def encode() -> bytes:
        return marshal.dumps(_image_objects(_bands(picture, crop, size), size, picture.lossy))

    objects: Objects = marshal.loads(cached("PIL", (picture.digest, picture.lossy, tuple(crop), size), encode))
    return objects


def _image_entries(size: tuple[int, int], mode: str, compression: str) -> dict[str, object]:
    shape = {"Width": size[0], "Height": size[1], "BitsPerComponent": 8, "ColorSpace": DEVICE_SPACES[len(mode)]}
    return {"Subtype": "/Image", **shape, "Filter": compression}


def _bands(picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Iterator[Image]:
    """The pixels from top to bottom: all at once, unless they would take too much memory."""
    width, height = size
    if not is_large(picture, crop):
        yield picture.pixels(crop, size)
        return
    per_row = max(width, picture.width * crop.width * picture.height * crop.height / height)
    step = max(8, int(_BAND / per_row) // 8 * 8)
    for top in range(0, height, step):
        rows = min(step, height - top)
        part = Rect(crop.x, crop.y + crop.height * top / height, crop.width, crop.height * rows / height)
        yield picture.pixels(part, (width, rows))
    forget_large()


def _image_objects(bands: Iterable[Image], size: tuple[int, int], lossy: bool) -> Objects:
    """A photograph that came as JPEG stays one: a fifth of the size of its exact pixels, and far quicker to write."""
    alphas: list[Image] = []

    def without_alpha() -> Iterator[Image]:
        for band in bands:
            if band.mode == "RGBA":
                alphas.append(band.getchannel("A"))
            yield band if band.mode == "RGB" else band.convert("RGB")

    if lossy and min(size) >= _JPEG_BLOCK:
        entries, data = _image_entries(size, "RGB", "/DCTDecode"), encode_jpeg(without_alpha(), size[1])
    else:
        entries, data = _exact(without_alpha(), size, "RGB")
    if all(alpha.getextrema() == (255, 255) for alpha in alphas):
        return [(entries, data)]
    return [_exact(alphas, size, "L"), (entries | {"SMask": (0,)}, data)]


def _exact(bands: Iterable[Image], size: tuple[int, int], mode: str) -> tuple[dict[str, object], bytes]:
    """Each pixel is stored as its difference from the one on its left, which deflates better."""
    from PIL import ImageChops

    steps = (ImageChops.subtract_modulo(band, band.crop((-1, 0, band.width - 1, band.height))) for band in bands)
    predictor = {"Predictor": 2, "Colors": len(mode), "Columns": size[0]}
    entries = _image_entries(size, mode, "/FlateDecode") | {"DecodeParms": predictor}
    return entries, deflate(step.tobytes() for step in steps)
