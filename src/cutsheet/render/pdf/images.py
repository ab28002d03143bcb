"""Bitmaps in a PDF. Each is stored once, as an image that fills the unit square."""

from __future__ import annotations

import io
import marshal
import math
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import WHOLE, RasterPicture
from cutsheet.core.units import INCH
from cutsheet.core.workers import in_thread
from cutsheet.render.deflate import deflate
from cutsheet.render.pdf.objects import PdfFile, store
from cutsheet.render.pdf.syntax import DEVICE_SPACES, Objects, Ref

if TYPE_CHECKING:
    from PIL.Image import Image


PRINT_DPI = 300  # raster art is reduced to this ...
_SLACK = 2  # ... once it is more than this many times as fine
_JPEG_BLOCK = 16  # pixels; anything thinner is stored exactly
_BAND = 3_000_000  # pixels of a large picture that are worked on at a time
_SCAN_HEADER = 14  # bytes, for three channels

_promised: WeakKeyDictionary[PdfFile, dict[object, Ref]] = WeakKeyDictionary()


def pixel_size(picture: RasterPicture, crop: Rect, width: float, height: float, dpi: float) -> tuple[int, int]:
    """How many pixels to store of a crop that is printed `width` by `height` millimetres."""

    def pixels(have: float, millimetres: float) -> int:
        need = millimetres / INCH * dpi
        return max(1, math.ceil(need) if have > need * _SLACK + 1 else round(have))

    return pixels(picture.width * crop.width, width), pixels(picture.height * crop.height, height)


def raster_image(file: PdfFile, picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Ref:
    """Pillow lets other threads run, so pictures of any size worth it are decoded and packed two at a time."""
    if not picture.is_worth_a_thread or picture.is_large(WHOLE) or not picture.prepare_for_threads():
        return store(file, _raster_objects(picture, crop, size))
    promised, key = _promised.setdefault(file, {}), (picture.digest, picture.lossy, crop, size)
    if key not in promised:
        made = in_thread(partial(_raster_objects, picture, crop, size), picture.digest)

        def stream() -> tuple[bytes, dict[str, object]]:
            *masks, (entries, data) = made.result()
            return data or b"", entries | ({"SMask": store(file, masks)} if masks else {})

        promised[key] = file.promise(stream)
    return promised[key]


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
    if not picture.is_large(crop):
        yield picture.pixels(crop, size)
        return
    per_row = max(width, picture.width * crop.width * picture.height * crop.height / height)
    step = max(8, int(_BAND / per_row) // 8 * 8)
    for top in range(0, height, step):
        rows = min(step, height - top)
        part = Rect(crop.x, crop.y + crop.height * top / height, crop.width, crop.height * rows / height)
        yield picture.pixels(part, (width, rows))
    picture.free_pixels()


def _image_objects(bands: Iterable[Image], size: tuple[int, int], lossy: bool) -> Objects:
    """A photograph that came as JPEG stays one: a fifth of the size of its exact pixels, and far quicker to write."""
    alphas: list[Image] = []

    def without_alpha() -> Iterator[Image]:
        for band in bands:
            if band.mode == "RGBA":
                alphas.append(band.getchannel("A"))
            yield band if band.mode == "RGB" else band.convert("RGB")

    if lossy and min(size) >= _JPEG_BLOCK:
        entries, data = _image_entries(size, "RGB", "/DCTDecode"), _jpeg(without_alpha(), size[1])
    else:
        entries, data = _exact(without_alpha(), size, "RGB")
    if all(alpha.getextrema() == (255, 255) for alpha in alphas):
        return [(entries, data)]
    return [_exact(alphas, size, "L"), (entries | {"SMask": (0,)}, data)]


def _jpeg(bands: Iterable[Image], height: int) -> bytes:
    """One JPEG of quality 95 from bands of one width. All but the last must be equally tall, by a multiple of 8
    pixels, and hold at most 4 megapixels: each becomes one of the intervals at which a decoder starts afresh."""
    parts: list[bytes] = []
    for index, band in enumerate(bands):
        file = io.BytesIO()
        band.save(file, "JPEG", quality=95, subsampling=0)
        data = file.getvalue()
        if band.height == height:
            return data
        frame, scan = data.index(b"\xff\xc0"), data.index(b"\xff\xda")  # the tables before them hold no 0xFF
        if index == 0:
            blocks = math.ceil(band.width / 8) * (band.height // 8)
            head = data[: frame + 5] + height.to_bytes(2) + data[frame + 7 : scan]
            parts += [head, b"\xff\xdd\0\4", blocks.to_bytes(2), data[scan:-2]]
        else:
            restart = bytes([0xFF, 0xD0 + (index - 1) % 8])
            parts += [restart, data[scan + _SCAN_HEADER : -2]]
    return b"".join([*parts, b"\xff\xd9"])


def _exact(bands: Iterable[Image], size: tuple[int, int], mode: str) -> tuple[dict[str, object], bytes]:
    """Each pixel is stored as its difference from the one on its left, which deflates better."""
    from PIL import ImageChops

    steps = (ImageChops.subtract_modulo(band, band.crop((-1, 0, band.width - 1, band.height))) for band in bands)
    predictor = {"Predictor": 2, "Colors": len(mode), "Columns": size[0]}
    entries = _image_entries(size, mode, "/FlateDecode") | {"DecodeParms": predictor}
    return entries, deflate(step.tobytes() for step in steps)
