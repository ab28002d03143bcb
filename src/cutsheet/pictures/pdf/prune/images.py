"""Crops an image, with its mask, to the pixels that show."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from PIL import Image, ImageDraw

from cutsheet.core.geometry import Matrix, Point, bounds
from cutsheet.core.outline.contours import area
from cutsheet.core.scene import WHOLE
from cutsheet.pictures.jpeg import bare
from cutsheet.pictures.pdf.prune.paths import are_corners
from cutsheet.pictures.pdf.prune.region import ClipRegion
from cutsheet.pictures.pdf.prune.samples import JBIG2, JPEG, JPEG_2000, coding, decoded, encoded, size_of
from cutsheet.render.pdf.objects import ObjectTable
from cutsheet.render.pdf.syntax import DEVICE_SPACES, Objects, Ref

# Polygons in fractions of the image, from its top left, or none if all of it shows. A hole runs against the first.
Shown = tuple[tuple[Point, ...], ...]
Pixels = tuple[int, int, int, int]  # left, top, right and bottom

_LOOK = "ColorSpace Decode ImageMask Intent Interpolate Matte"
_CODING = "Width Height BitsPerComponent Filter DecodeParms SMaskInData"
_RIM = 0.45  # mm. An image that overhangs by no more is a card's own, whose rim was left out with the cut line
_BLOCK = 8  # pixels of a JPEG. A crop that keeps to its blocks loses next to nothing
_SMEARS = (16, 4, 1)  # pixels
_JP2_BOXES = (b"jP  ", b"ftyp", b"rreq", b"jp2h", b"jpch", b"jplh", b"jp2c")
_INLINE_KEYS = {"BPC": "BitsPerComponent", "CS": "ColorSpace", "D": "Decode", "DP": "DecodeParms", "F": "Filter"}
_INLINE_KEYS |= {"H": "Height", "IM": "ImageMask", "I": "Interpolate", "W": "Width"}
_INLINE_NAMES = {"/G": "/DeviceGray", "/RGB": "/DeviceRGB", "/CMYK": "/DeviceCMYK", "/I": "/Indexed", "/DCT": JPEG}
_INLINE_NAMES |= {"/AHx": "/ASCIIHexDecode", "/A85": "/ASCII85Decode", "/LZW": "/LZWDecode", "/Fl": "/FlateDecode"}
_INLINE_NAMES |= {"/RL": "/RunLengthDecode", "/CCF": "/CCITTFaxDecode"}


def from_inline(entries: dict[str, Any], space_named: Callable[[str], Any]) -> dict[str, Any]:
    """The entries of an inline image, as those of an object."""

    def spelled_out(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: spelled_out(entry) for key, entry in value.items()}
        if isinstance(value, list):
            return [spelled_out(item) for item in value]
        return _INLINE_NAMES.get(value, value)

    image = {key: spelled_out(value) for key, value in entries.items()}
    image |= {long: spelled_out(entries[short]) for short, long in _INLINE_KEYS.items() if short in entries}
    if isinstance(space := image.get("ColorSpace"), str):
        image["ColorSpace"] = space_named(space)
    return image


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
        if shown or coding(table, image) == JBIG2:  # whose symbols may serve the whole document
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
    return [size_of(table, image) for image in (source, *_masks(table, source).values())]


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
        if coding(table, source) == JPEG and cells == sizes[0][axis]:
            low -= low % _BLOCK
        ends.append((low / cells, high / cells))
    return ends[0][0], ends[1][0], ends[0][1], ends[1][1]


def _needed(points: Sequence[Point], size: tuple[int, int]) -> Pixels:
    """A viewer blends each pixel with the next, so half of one more counts all round."""
    (xs, ys), (width, height) = zip(*points, strict=True), size
    low = max(0, math.floor(min(xs) * width - 0.5)), max(0, math.floor(min(ys) * height - 0.5))
    return *low, min(width, math.ceil(max(xs) * width + 0.5)), min(height, math.ceil(max(ys) * height + 0.5))


def _crop(table: ObjectTable, source: Ref, shown: Shown, frame: tuple[float, ...]) -> tuple[dict[str, Any], bytes]:
    samples, size = decoded(table, source), size_of(table, source)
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
    entries, kind = table.only(source, _CODING), coding(table, source)
    if kind not in (JPEG, JPEG_2000):
        return entries, table.packed(source)
    data, parameters = table.data(source), table.items(entries.pop("DecodeParms", None))
    entries |= {"Filter": kind} | ({"DecodeParms": parameters[-1]} if parameters and parameters[-1] else {})
    return entries, bare(data[data.index(b"\xff\xd8") :]) if kind == JPEG else _bare_jp2(data)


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
