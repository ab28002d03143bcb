"""Pictures in a PDF. Each is stored once, as an object that fills the unit square."""

from __future__ import annotations

import io
import marshal
import math
import zlib
from typing import TYPE_CHECKING, Any

from cutsheet.assets.cache import cached
from cutsheet.geometry import Rect
from cutsheet.render.pdffile import PdfFile, Ref
from cutsheet.scene import WHOLE, RasterPicture, VectorPicture
from cutsheet.units import INCH

if TYPE_CHECKING:
    from PIL.Image import Image

PRINT_DPI = 300  # raster art is reduced to this ...
_SLACK = 2  # ... once it is more than this many times as fine
_JPEG_BLOCK = 16  # pixels; anything thinner is stored exactly
_DEVICE_SPACES = {1: b"/DeviceGray", 3: b"/DeviceRGB"}

# PDF objects as plain data, for the cache: each is a value, and its stream or None. Within a value, a tuple of one
# number refers to an earlier object.
_Objects = list[tuple[Any, bytes | None]]


def vector_form(file: PdfFile, picture: VectorPicture, width: float) -> Ref:
    """The picture's one PDF page as a form."""
    pdf = picture.pdf(width)
    return _store(file, cached("pypdf", (pdf,), lambda: marshal.dumps(_page_objects(pdf))))


def pixel_size(picture: RasterPicture, crop: Rect, width: float, height: float, dpi: float) -> tuple[int, int]:
    """How many pixels to store of a crop that is printed `width` by `height` millimetres."""

    def pixels(have: float, millimetres: float) -> int:
        need = millimetres / INCH * dpi
        return max(1, math.ceil(need) if have > need * _SLACK + 1 else round(have))

    return pixels(picture.width * crop.width, width), pixels(picture.height * crop.height, height)


def raster_image(file: PdfFile, picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Ref:
    if crop == WHOLE and size == (picture.width, picture.height) and (jpeg := picture.jpeg()):
        return file.stream(jpeg, _image_entries(size, "RGB", "/DCTDecode"))

    def encode() -> bytes:
        return marshal.dumps(_image_objects(picture.pixels(crop, size), picture.lossy))

    return _store(file, cached("PIL", (picture.digest, picture.lossy, tuple(crop), size), encode))


def _store(file: PdfFile, objects: bytes) -> Ref:
    """Add objects to the file, and give the last."""
    refs: list[Ref] = []

    def linked(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: linked(entry) for key, entry in value.items()}
        if isinstance(value, list):
            return [linked(entry) for entry in value]
        return refs[value[0]] if isinstance(value, tuple) else value

    for value, stream in marshal.loads(objects):
        refs.append(file.add(linked(value)) if stream is None else file.stream(stream, linked(value)))
    return refs[-1]


def _image_entries(size: tuple[int, int], mode: str, compression: str) -> dict[str, object]:
    shape = {"Width": size[0], "Height": size[1], "BitsPerComponent": 8, "ColorSpace": _DEVICE_SPACES[len(mode)]}
    return {"Subtype": "/Image", **shape, "Filter": compression}


def _image_objects(image: Image, lossy: bool) -> _Objects:
    masks = []
    if image.mode == "RGBA" and (alpha := image.getchannel("A")).getextrema() != (255, 255):
        masks.append(_exact(alpha))
    image = image.convert("RGB")
    entries, data = _as_jpeg(image) if lossy and min(image.size) >= _JPEG_BLOCK else _exact(image)
    return [*masks, (entries | {"SMask": (0,)} if masks else entries, data)]


def _as_jpeg(image: Image) -> tuple[dict[str, object], bytes]:
    """A photograph that came as JPEG: a fifth of the size of its exact pixels, and far quicker to write."""
    file = io.BytesIO()
    image.save(file, "JPEG", quality=95, subsampling=0)
    return _image_entries(image.size, image.mode, "/DCTDecode"), file.getvalue()


def _exact(image: Image) -> tuple[dict[str, object], bytes]:
    """Each pixel is stored as its difference from the one on its left, which deflates better."""
    from PIL import ImageChops

    steps = ImageChops.subtract_modulo(image, image.crop((-1, 0, image.width - 1, image.height)))
    predictor = {"Predictor": 2, "Colors": len(image.mode), "Columns": image.width}
    entries = _image_entries(image.size, image.mode, "/FlateDecode") | {"DecodeParms": predictor}
    return entries, zlib.compress(steps.tobytes(), 3)


def _page_objects(pdf: bytes) -> _Objects:
    from pypdf import PdfReader

    page = PdfReader(io.BytesIO(pdf)).pages[0]
    left, bottom, right, top = (float(edge) for edge in page.mediabox)
    across, up = right - left, top - bottom
    contents = page.get_contents()
    objects: _Objects = []
    entries = {
        "Subtype": "/Form",
        "BBox": [left, bottom, right, top],
        "Matrix": [f"{v:.12f}" for v in (1 / across, 0, 0, 1 / up, -left / across, -bottom / up)],
        "Resources": _copy(page.raw_get("/Resources"), objects, {}) if "/Resources" in page else {},
    }
    return [*objects, (entries, contents.get_data() if contents is not None else b"")]


def _copy(value: Any, objects: _Objects, copied: dict[int, tuple[int]]) -> object:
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
