"""Pictures in a PDF. Each is stored once, as an object that fills the unit square."""

from __future__ import annotations

import io
import math
from typing import Any

from cutsheet.geometry import Rect
from cutsheet.render.pdffile import PdfFile, Ref
from cutsheet.scene import WHOLE, RasterPicture, VectorPicture
from cutsheet.units import INCH

PRINT_DPI = 300  # raster art is reduced to this ...
_SLACK = 2  # ... once it is more than this many times as fine


def vector_form(file: PdfFile, picture: VectorPicture, width: float) -> Ref:
    """The picture's one PDF page as a form."""
    from pypdf import PdfReader

    page = PdfReader(io.BytesIO(picture.pdf(width))).pages[0]
    left, bottom, right, top = (float(edge) for edge in page.mediabox)
    across, up = right - left, top - bottom
    contents = page.get_contents()
    entries = {
        "Subtype": "/Form",
        "BBox": [left, bottom, right, top],
        "Matrix": [f"{v:.12f}" for v in (1 / across, 0, 0, 1 / up, -left / across, -bottom / up)],
        "Resources": _copy(file, page.raw_get("/Resources"), {}) if "/Resources" in page else {},
    }
    return file.stream(contents.get_data() if contents is not None else b"", entries)


def _copy(file: PdfFile, value: Any, copied: dict[int, Ref]) -> object:
    from pypdf import generic

    if isinstance(value, generic.IndirectObject):
        if value.idnum not in copied:
            target = value.get_object()
            copy = _copy(file, target, copied)
            copied[value.idnum] = copy if isinstance(target, generic.StreamObject) else file.add(copy)
        return copied[value.idnum]
    if isinstance(value, generic.DictionaryObject):
        entries = {key[1:]: _copy(file, value.raw_get(key), copied) for key in value if key != "/Length"}
        return file.stream(value._data, entries) if isinstance(value, generic.StreamObject) else entries
    if isinstance(value, generic.ArrayObject):
        return [_copy(file, item, copied) for item in value]
    text = io.BytesIO()
    value.write_to_stream(text)
    return text.getvalue()


def pixel_size(picture: RasterPicture, crop: Rect, width: float, height: float, dpi: float) -> tuple[int, int]:
    """How many pixels to store of a crop that is printed `width` by `height` millimetres."""

    def pixels(have: float, millimetres: float) -> int:
        need = millimetres / INCH * dpi
        return max(1, math.ceil(need) if have > need * _SLACK + 1 else round(have))

    return pixels(picture.width * crop.width, width), pixels(picture.height * crop.height, height)


def raster_image(file: PdfFile, picture: RasterPicture, crop: Rect, size: tuple[int, int]) -> Ref:
    entries: dict[str, object] = {"Subtype": "/Image", "Width": size[0], "Height": size[1], "BitsPerComponent": 8}
    if crop == WHOLE and size == (picture.width, picture.height) and (jpeg := picture.jpeg()):
        return file.stream(jpeg, {**entries, "ColorSpace": "/DeviceRGB", "Filter": "/DCTDecode"})
    image = picture.pixels(crop, size)
    if image.mode == "RGBA" and (alpha := image.getchannel("A")).getextrema() != (255, 255):
        entries["SMask"] = file.stream(alpha.tobytes(), {**entries, "ColorSpace": "/DeviceGray"})
    return file.stream(image.convert("RGB").tobytes(), {**entries, "ColorSpace": "/DeviceRGB"})
