"""Pictures in a PDF. Each is stored once, as an object that fills the unit square."""

from __future__ import annotations

import io
import marshal
import math
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from cutsheet.assets.bitmap import forget_large, is_large
from cutsheet.assets.cache import cached
from cutsheet.assets.jpeg import encode as encode_jpeg
from cutsheet.assets.pdf.excerpt import Excerpt
from cutsheet.assets.pdf.objects import Objects, spelled
from cutsheet.assets.pdf.page import SourcePage
from cutsheet.geometry import Rect
from cutsheet.render.pdffile import PdfFile, Ref
from cutsheet.scene import WHOLE, RasterPicture, VectorPicture
from cutsheet.units import INCH

if TYPE_CHECKING:
    from PIL.Image import Image

PRINT_DPI = 300  # raster art is reduced to this ...
_SLACK = 2  # ... once it is more than this many times as fine
_JPEG_BLOCK = 16  # pixels; anything thinner is stored exactly
_BAND = 3_000_000  # pixels of a large picture that are worked on at a time
_DEVICE_SPACES = {1: b"/DeviceGray", 3: b"/DeviceRGB"}

_ONE_LARGE = threading.Lock()  # two would not fit in memory
_source_pages: WeakKeyDictionary[PdfFile, dict[SourcePage, Ref]] = WeakKeyDictionary()


def vector_form(file: PdfFile, picture: VectorPicture, width: float) -> Ref:
    """The picture's one PDF page as a form."""
    if isinstance(picture, Excerpt):
        return _excerpt_form(file, picture)
    pdf = picture.pdf(width)
    return store(file, marshal.loads(cached("pypdf", (pdf,), lambda: marshal.dumps(_page_objects(pdf)))))


def _excerpt_form(file: PdfFile, excerpt: Excerpt) -> Ref:
    """A window on a page, which is stored once for all the cards on it."""
    pages = _source_pages.setdefault(file, {})
    if excerpt.page not in pages:
        pages[excerpt.page] = store(file, excerpt.page.objects)
    entries = {"Subtype": "/Form", "BBox": [0, 0, 1, 1], "Resources": {"XObject": {"P": pages[excerpt.page]}}}
    return file.stream(f"{' '.join(spelled(excerpt.placing(1, 1)))} cm /P Do".encode(), entries)


def pixel_size(picture: RasterPicture, crop: Rect, width: float, height: float, dpi: float) -> tuple[int, int]:
    """How many pixels to store of a crop that is printed `width` by `height` millimetres."""

    def pixels(have: float, millimetres: float) -> int:
        need = millimetres / INCH * dpi
        return max(1, math.ceil(need) if have > need * _SLACK + 1 else round(have))

    return pixels(picture.width * crop.width, width), pixels(picture.height * crop.height, height)


def raster_image(file: PdfFile, picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Ref:
    return store(file, raster_objects(picture, crop, size))


def raster_objects(picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Objects:
    """Threads may call this at once. Each should take all the crops of one picture, which share its decoding."""
    if crop == WHOLE and size == (picture.width, picture.height) and (jpeg := picture.jpeg()):
        return [(_image_entries(size, "RGB", "/DCTDecode"), jpeg)]

    def encode() -> bytes:
        with _ONE_LARGE if is_large(picture, WHOLE) else nullcontext():
            return marshal.dumps(_image_objects(_bands(picture, crop, size), size, picture.lossy))

    objects: Objects = marshal.loads(cached("PIL", (picture.digest, picture.lossy, tuple(crop), size), encode))
    return objects


def store(file: PdfFile, objects: Objects) -> Ref:
    """Add objects to the file, and give the last."""
    refs: list[Ref] = []

    def linked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: linked(entry) for key, entry in value.items()}
        if isinstance(value, list):
            return [linked(entry) for entry in value]
        return refs[value[0]] if isinstance(value, tuple) else value

    for value, stream in objects:
        refs.append(file.add(linked(value)) if stream is None else file.stream(stream, linked(value)))
    return refs[-1]


def _image_entries(size: tuple[int, int], mode: str, compression: str) -> dict[str, object]:
    shape = {"Width": size[0], "Height": size[1], "BitsPerComponent": 8, "ColorSpace": _DEVICE_SPACES[len(mode)]}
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
    alpha, colors, is_opaque = _Exact(size, "L"), _Exact(size, "RGB"), True

    def without_alpha() -> Iterator[Image]:
        nonlocal is_opaque
        for band in bands:
            if band.mode == "RGBA":
                alpha.add(channel := band.getchannel("A"))
                is_opaque &= channel.getextrema() == (255, 255)
            yield band.convert("RGB")

    if lossy and min(size) >= _JPEG_BLOCK:
        entries, data = _image_entries(size, "RGB", "/DCTDecode"), encode_jpeg(without_alpha(), size[1])
    else:
        for band in without_alpha():
            colors.add(band)
        entries, data = colors.finish()
    return [(entries, data)] if is_opaque else [alpha.finish(), (entries | {"SMask": (0,)}, data)]


class _Exact:
    """Each pixel is stored as its difference from the one on its left, which deflates better."""

    def __init__(self, size: tuple[int, int], mode: str) -> None:
        predictor = {"Predictor": 2, "Colors": len(mode), "Columns": size[0]}
        self._entries = _image_entries(size, mode, "/FlateDecode") | {"DecodeParms": predictor}
        self._packer = zlib.compressobj(3)
        self._parts: list[bytes] = []

    def add(self, band: Image) -> None:
        from PIL import ImageChops

        steps = ImageChops.subtract_modulo(band, band.crop((-1, 0, band.width - 1, band.height)))
        self._parts.append(self._packer.compress(steps.tobytes()))

    def finish(self) -> tuple[dict[str, object], bytes]:
        return self._entries, b"".join([*self._parts, self._packer.flush()])


def _page_objects(pdf: bytes) -> Objects:
    from pypdf import PdfReader

    page = PdfReader(io.BytesIO(pdf)).pages[0]
    left, bottom, right, top = (float(edge) for edge in page.mediabox)
    across, up = right - left, top - bottom
    contents = page.get_contents()
    objects: Objects = []
    entries = {
        "Subtype": "/Form",
        "BBox": [left, bottom, right, top],
        "Matrix": [f"{v:.12f}" for v in (1 / across, 0, 0, 1 / up, -left / across, -bottom / up)],
        "Resources": _copy(page.raw_get("/Resources"), objects, {}) if "/Resources" in page else {},
    }
    return [*objects, (entries, contents.get_data() if contents is not None else b"")]


def _copy(value: Any, objects: Objects, copied: dict[int, tuple[int]]) -> object:
    from pypdf import generic

    if isinstance(value, generic.IndirectObject):
        if value.idnum not in copied:
            target = value.get_object()
            stream = target._data if isinstance(target, generic.StreamObject) else None
            objects.append((_copy(target, objects, copied), stream))
            copied[value.idnum] = (len(objects) - 1,)
        return copied[value.idnum]
    if isinstance(value, generic.DictionaryObject):
        return {key[1:]: _copy(value.raw_get(key), objects, copied) for key in value if key != "/Length"}
    if isinstance(value, generic.ArrayObject):
        # The converter tags its colours as sRGB and ours are untagged. A printer might tell the two apart.
        if value and value[0] == "/ICCBased":
            return _DEVICE_SPACES[value[1].get_object()["/N"]]
        return [_copy(item, objects, copied) for item in value]
    text = io.BytesIO()
    value.write_to_stream(text)
    return text.getvalue()
