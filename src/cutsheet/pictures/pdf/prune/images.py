"""Crops an image, with its mask, to the pixels that show. Its samples are never turned into colours, so any colour
space stays exact."""

import io
import math
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageDraw, Jpeg2KImagePlugin, JpegImagePlugin

from cutsheet.core.geometry import Matrix, Point, bounds
from cutsheet.core.outline.contours import area
from cutsheet.core.scene import WHOLE
from cutsheet.pictures.jpeg import bare
from cutsheet.pictures.pdf.prune.marks import are_corners
from cutsheet.pictures.pdf.prune.region import ClipRegion
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import DEVICE_SPACES, NotUnderstoodError, Objects, Ref

# Polygons in fractions of the image, from its top left, or none if all of it shows. A hole runs against the first.
Shown = tuple[tuple[Point, ...], ...]
Pixels = tuple[int, int, int, int]  # left, top, right and bottom

_LOOK = "ColorSpace Decode ImageMask Intent Interpolate Matte"
_CODING = "Width Height BitsPerComponent Filter DecodeParms SMaskInData"
_RIM = 0.45  # mm. An image that overhangs by no more is a card's own, whose rim was left out with the cut line
_BLOCK = 8  # pixels of a JPEG. A crop that keeps to its blocks loses next to nothing
_SMEARS = (16, 4, 1)  # pixels
_JP2_BOXES = (b"jP  ", b"ftyp", b"rreq", b"jp2h", b"jpch", b"jplh", b"jp2c")
_JPEG, _JPEG_2000, _FAX, _JBIG2 = "/DCTDecode", "/JPXDecode", "/CCITTFaxDecode", "/JBIG2Decode"
_MODES = {1: "L", 3: "RGB", 4: "CMYK"}
_COMPONENTS = {"/DeviceRGB": 3, "/CalRGB": 3, "/Lab": 3, "/DeviceCMYK": 4}
_RUNAWAY = 2.5  # times the size that as many pixels had in the photograph


class Samples(NamedTuple):
    image: Image.Image
    bits: int = 8
    columns: int = 1  # of `image` for each pixel
    tables: list[list[int]] | None = None  # of a JPEG's quantiser
    density: float = 0.0  # bytes for each pixel of a JPEG or JPEG 2000


def shown_in(table: ObjectTable, source: Ref, region: ClipRegion) -> Shown | None:
    """`region` is in the image's unit square. None says that nothing shows."""
    a, b, c, d, _, _ = region.to_page
    across, down = (min(_RIM / math.hypot(*side), 0.05) for side in ((a, b), (c, d)))
    is_spanned = region.spans(WHOLE.centered(1 - 2 * across, 1 - 2 * down))
    if not (region := region.cut(WHOLE)):
        return None
    if is_spanned and region.fills_frame:
        return ()
    # On a grid of quarter pixels, so that cards which show the same part of one image share their crop.
    columns, rows = (max(4 * max(sides), 4096) for sides in zip(*_sizes(table, source), strict=True))
    pieces = (tuple((_snapped(x, columns), _snapped(1 - y, rows)) for x, y in line) for line in region.outlines())
    return tuple(piece for piece in pieces if min(bounds(piece)[2:]) > 0) or None


def _snapped(fraction: float, steps: int) -> float:
    return round(min(max(fraction, 0), 1) * steps) / steps


def placing(table: ObjectTable, source: Ref, shown: Shown) -> Matrix:
    """From the unit square of the crop to that of the image."""
    left, top, right, bottom = _frame(table, source, shown)
    return Matrix(right - left, 0, 0, bottom - top, left, 1 - bottom)


def cropped(table: ObjectTable, source: Ref, shown: Shown) -> Objects:
    """The last object is the image. None has any metadata."""
    file, frame = ObjectTable(), _frame(table, source, shown)

    def store(image: Ref, masks: dict[str, Any]) -> Ref:
        entries = table.only(image, _LOOK) | ({"Mask": table.get(image, "Mask")} if _is_keyed(table, image) else {})
        if shown or _coding(table, image) == _JBIG2:  # whose symbols may serve the whole document
            coded, data = _crop(table, image, shown, frame)
        else:
            coded, data = _whole(table, image)
        return file.stream(data, {"Type": "/XObject", "Subtype": "/Image"} | table.copy(coded | entries, file) | masks)

    store(source, {key: store(mask, {}) for key, mask in _masks(table, source).items()})
    return file.objects


def _masks(table: ObjectTable, source: Ref) -> dict[str, Ref]:
    return {key: mask for key, mask in table.only(source, "SMask Mask").items() if isinstance(table.get(mask), dict)}


def _is_keyed(table: ObjectTable, source: Ref) -> bool:
    return isinstance(table.get(source, "Mask"), list)


def _sizes(table: ObjectTable, source: Ref) -> list[tuple[int, int]]:
    return [_size_of(table, image) for image in (source, *_masks(table, source).values())]


def _frame(table: ObjectTable, source: Ref, shown: Shown) -> tuple[float, float, float, float]:
    """The edges of the crop, in fractions. They fall between the pixels of both the image and its mask."""
    if not shown:
        return 0.0, 0.0, 1.0, 1.0
    sizes, ends = _sizes(table, source), []
    needs = [_needed([point for piece in shown for point in piece], size) for size in sizes]
    for axis in (0, 1):
        cells = math.gcd(*(size[axis] for size in sizes))
        low = min(need[axis] * cells // size[axis] for need, size in zip(needs, sizes, strict=True))
        high = max(math.ceil(need[axis + 2] * cells / size[axis]) for need, size in zip(needs, sizes, strict=True))
        if _coding(table, source) == _JPEG and cells == sizes[0][axis]:
            low -= low % _BLOCK
        ends.append((low / cells, high / cells))
    return ends[0][0], ends[1][0], ends[0][1], ends[1][1]


def _needed(points: Sequence[Point], size: tuple[int, int]) -> Pixels:
    """A viewer blends each pixel with the next, so half of one more counts all round."""
    (xs, ys), (width, height) = zip(*points, strict=True), size
    low = max(0, math.floor(min(xs) * width - 0.5)), max(0, math.floor(min(ys) * height - 0.5))
    return *low, min(width, math.ceil(max(xs) * width + 0.5)), min(height, math.ceil(max(ys) * height + 0.5))


def _crop(table: ObjectTable, source: Ref, shown: Shown, frame: tuple[float, ...]) -> tuple[dict[str, Any], bytes]:
    samples, size = _decoded(table, source), _size_of(table, source)
    left, top, right, bottom = (round(edge * side) for edge, side in zip(frame, size * 2, strict=True))
    image = samples.image.crop((left * samples.columns, top, right * samples.columns, bottom))
    if shown:
        stencil = _stencil(shown, size, (left, top, right, bottom))
        if not stencil.getextrema()[0]:
            image = _only(image, stencil.resize(image.size, Image.Resampling.NEAREST), samples.columns)
    is_exact = _is_keyed(table, source) or table.items(source, "ColorSpace")[:1] == ["/Indexed"]
    entries, data = encoded(samples._replace(image=image), is_exact)
    return entries | ({"ColorSpace": DEVICE_SPACES[len(image.mode)]} if samples.density else {}), data


def _stencil(shown: Shown, size: tuple[int, int], crop: Pixels) -> Image.Image:
    """The pixels of a crop that are needed, from an image of that size."""
    left, top, right, bottom = crop
    pen = ImageDraw.Draw(stencil := Image.new("1", (right - left, bottom - top)))
    for piece in shown:
        points = [(math.floor(x * size[0]) - left, math.floor(y * size[1]) - top) for x, y in piece]
        if area(piece) * area(shown[0]) < 0:
            pen.polygon(points, 0)
            pen.line([*points, points[0]], 1, 3)
        elif are_corners(piece):
            x, y, end_x, end_y = _needed(piece, size)
            pen.rectangle((x - left, y - top, end_x - left - 1, end_y - top - 1), 1)
        else:
            for across, down in ((0, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)):
                pen.polygon([(x + across, y + down) for x, y in points], 1)
    return stencil


def _only(image: Image.Image, stencil: Image.Image, columns: int) -> Image.Image:
    """Blank outside the stencil. Its own pixels are smeared a little way out, as a blank would tint the edge when the
    image is reduced."""
    kept = Image.new(image.mode, image.size)
    for step in _SMEARS:
        for across, down in ((-step, -step), (step, -step), (step, step), (-step, step)):
            kept.paste(image, (across * columns, down), stencil)
    kept.paste(image, (0, 0), stencil)
    return kept


def _whole(table: ObjectTable, source: Ref) -> tuple[dict[str, Any], bytes]:
    entries, kind = table.only(source, _CODING), _coding(table, source)
    if kind not in (_JPEG, _JPEG_2000):
        return entries, table.packed(source)
    data, parameters = table.data(source), table.items(entries.pop("DecodeParms", None))
    entries |= {"Filter": kind} | ({"DecodeParms": parameters[-1]} if parameters and parameters[-1] else {})
    return entries, bare(data[data.index(b"\xff\xd8") :]) if kind == _JPEG else _bare_jp2(data)


def _bare_jp2(data: bytes) -> bytes:
    """Without the boxes that hold XMP, EXIF and the like."""
    if data[4:8] != _JP2_BOXES[0]:
        return data
    kept, at = [], 0
    while at < len(data):
        length = int.from_bytes(data[at : at + 4])
        length = (int.from_bytes(data[at + 8 : at + 16]) if length == 1 else length) or len(data)
        if data[at + 4 : at + 8] in _JP2_BOXES:
            kept.append(data[at : at + length])
        at += length
    return b"".join(kept)


def _coding(table: ObjectTable, source: Ref) -> str | None:
    return next(reversed(table.items(source, "Filter")), None)


def _size_of(table: ObjectTable, source: Ref) -> tuple[int, int]:
    return int(table.number(source, "Width")), int(table.number(source, "Height"))


@lru_cache(maxsize=3)  # a scan, its mask and one more, each decoded once for all its cards
def _decoded(table: ObjectTable, source: Ref) -> Samples:
    width, height = _size_of(table, source)
    if _coding(table, source) in (_JPEG, _JPEG_2000):
        return _photograph(table, source)
    if _coding(table, source) in (_FAX, _JBIG2):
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
    data, is_jpeg = table.data(source), _coding(table, source) == _JPEG
    image = (JpegImagePlugin.JpegImageFile if is_jpeg else Jpeg2KImagePlugin.Jpeg2KImageFile)(io.BytesIO(data))
    space = table.items(source, "ColorSpace")
    is_untransformed = any(table.get(p, "ColorTransform") == 0 for p in table.items(source, "DecodeParms"))
    if (
        image.size != _size_of(table, source)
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
        return entries | {"Filter": _JPEG}, data if len(data) <= ample else _jpeg(image, qtables=samples.tables)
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
            return entries | {"Filter": _JPEG}, jpeg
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
