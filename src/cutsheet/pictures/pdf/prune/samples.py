"""The samples of an image as they are stored. They are never turned into colours, so any colour space stays exact."""

from __future__ import annotations

import io
import zlib
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import NotUnderstoodError, Ref

JPEG, JPEG_2000, FAX, JBIG2 = "/DCTDecode", "/JPXDecode", "/CCITTFaxDecode", "/JBIG2Decode"
_MODES = {1: "L", 3: "RGB", 4: "CMYK"}
_COMPONENTS = {"/DeviceRGB": 3, "/CalRGB": 3, "/Lab": 3, "/DeviceCMYK": 4}
_RUNAWAY = 2.5  # times the size that as many pixels had in the photograph


class Samples(NamedTuple):
    image: Image.Image
    bits: int = 8
    columns: int = 1  # of `image` for each pixel
    tables: list[list[int]] | None = None  # of a JPEG's quantiser
    density: float = 0.0  # bytes for each pixel of a JPEG or JPEG 2000


def coding(table: ObjectTable, source: Ref) -> str | None:
    return next(reversed(table.items(source, "Filter")), None)


def size_of(table: ObjectTable, source: Ref) -> tuple[int, int]:
    return int(table.number(source, "Width")), int(table.number(source, "Height"))


@lru_cache(maxsize=3)  # a scan, its mask and one more, each decoded once for all its cards
def decoded(table: ObjectTable, source: Ref) -> Samples:
    width, height = size_of(table, source)
    if coding(table, source) in (JPEG, JPEG_2000):
        return _photograph(table, source)
    if coding(table, source) in (FAX, JBIG2):
        gray = {"Width": width, "Height": height, "BitsPerComponent": 1, "ColorSpace": "/DeviceGray"}
        with table.as_image(source, gray) as image:
            data = image.get_bitmap().to_pil().convert("1", dither=Image.Dither.NONE).tobytes()
        bits = components = 1
    else:
        is_stencil = table.get(source, "ImageMask") == "true"
        bits = 1 if is_stencil else int(table.number(source, "BitsPerComponent", 1))
        components = 1 if is_stencil else _components(table, table.items(source, "ColorSpace"))
        data = table.data(source).ljust((width * components * bits + 7) // 8 * height, b"\xff")
    if bits == 8 and components in _MODES:
        return Samples(Image.frombytes(_MODES[components], (width, height), data))
    columns = components * max(1, bits // 8)
    return Samples(Image.frombytes("P", (width * columns, height), data, "raw", _packing(bits)), bits, columns)


def _photograph(table: ObjectTable, source: Ref) -> Samples:
    from PIL import Jpeg2KImagePlugin, JpegImagePlugin

    data, is_jpeg = table.data(source), coding(table, source) == JPEG
    image = (JpegImagePlugin.JpegImageFile if is_jpeg else Jpeg2KImagePlugin.Jpeg2KImageFile)(io.BytesIO(data))
    space = table.items(source, "ColorSpace")
    is_untransformed = any(table.get(p, "ColorTransform") == 0 for p in table.items(source, "DecodeParms"))
    if (
        image.size != size_of(table, source)
        or image.mode not in _MODES.values()
        or (space and _components(table, space) != len(image.mode))
        or (is_untransformed and image.mode == "RGB" and "adobe" not in image.info)
        or (not is_jpeg and table.number(source, "BitsPerComponent", 8) != 8)
    ):
        raise NotUnderstoodError("viewers may read this image otherwise")
    image.load()
    density = len(data) / image.width / image.height
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        return Samples(image, density=density)
    stored = ImageChops.invert(image) if image.mode == "CMYK" else image  # Pillow inverts it as it reads and writes
    return Samples(stored, tables=[*image.quantization.values()], density=density)


def encoded(samples: Samples, is_exact: bool) -> tuple[dict[str, Any], bytes]:
    """A JPEG stays one, and gets finer if there is room. `is_exact` is for samples that are compared or looked up."""
    image, bits = samples.image, samples.bits
    entries = {"Width": image.width // samples.columns, "Height": image.height, "BitsPerComponent": bits}
    ample = _RUNAWAY * samples.density * image.width * image.height
    if samples.tables and not is_exact:
        data = _jpeg(image, qtables=[[max(1, step // 2) for step in table] for table in samples.tables])
        return entries | {"Filter": JPEG}, data if len(data) <= ample else _jpeg(image, qtables=samples.tables)
    packing: dict[str, Any] = {"Filter": "/FlateDecode"}
    if image.mode == "P":
        data = image.tobytes("raw", _packing(bits))
    elif is_exact:
        data = image.tobytes()
    else:  # the difference from the pixel on the left deflates better
        data = ImageChops.subtract_modulo(image, image.crop((-1, 0, image.width - 1, image.height))).tobytes()
        packing["DecodeParms"] = {"Predictor": 2, "Colors": len(image.mode), "Columns": image.width}
    data = zlib.compress(data, 4)
    if not is_exact and len(data) > ample > 0:
        jpeg = _jpeg(image, quality=95)
        if len(jpeg) < len(data):
            return entries | {"Filter": JPEG}, jpeg
    return entries | packing, data


def _jpeg(image: Image.Image, **options: Any) -> bytes:
    image = ImageChops.invert(image) if image.mode == "CMYK" else image
    image.info = {}  # or its comment is written again
    image.save(file := io.BytesIO(), "JPEG", subsampling=0, **options)
    return file.getvalue()


def _packing(bits: int) -> str:
    return f"P;{bits}" if bits < 8 else "P"


def _components(table: ObjectTable, space: list[Any]) -> int:
    if space[:1] == ["/ICCBased"]:
        return int(table.number(space[1], "N"))
    return len(space[1]) if space[:1] == ["/DeviceN"] else _COMPONENTS.get(next(iter(space), ""), 1)
