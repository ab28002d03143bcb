"""Raster pictures. A deck of photographs does not fit in memory, so pixels are decoded when asked for."""

from __future__ import annotations

import hashlib
import io
import json
import marshal
import math
import re
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.cache import cached, recalled
from cutsheet.core.diagnostics import GameError, Pos, error
from cutsheet.core.geometry import Rect
from cutsheet.core.quiet import without_warnings
from cutsheet.core.scene import WHOLE, Photos, RasterPicture
from cutsheet.pictures import jpeg
from cutsheet.pictures.bleed.glance import may_have_rim
from cutsheet.pictures.pixel_window import PixelWindow
from cutsheet.pictures.srgb import eight_bits, srgb_transform, to_srgb
from cutsheet.visibility.blanking import without_erased

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PIXELS = 150_000_000  # a board of 1 m at 300 dpi, with bleed; decoded, a pixel takes four bytes
MAX_SIDE = 30_000
_MAX_READS = 300_000  # by a decoder: three to a PNG chunk, and the tallest picture has a chunk for each row at most
_WORKING_SIDE = 1400  # pixels that the shorter side keeps when decoded at reduced size: enough for any card

_FORMATS = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "GIF": rb"GIF8",
    "BMP": rb"BM",
}
_ORIENTATION = 0x0112
_TURNS = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE"}
_TURNS |= {6: "ROTATE_270", 7: "TRANSVERSE", 8: "ROTATE_90"}
_ONE_LARGE = threading.Lock()  # pictures are examined on several threads


class _Facts(NamedTuple):
    """What examining a file finds. The cache keeps it."""

    width: int
    height: int
    lossy: bool
    is_plain_jpeg: bool  # upright and in sRGB
    digest: str
    may_have_rim: bool


class Bitmap(RasterPicture):
    """`read` gives the file's bytes."""

    def __init__(self, name: str, read: Callable[[], bytes], facts: _Facts) -> None:
        self.name, self.read, self._facts = name, read, facts
        self.width, self.height, self.lossy = facts.width, facts.height, facts.lossy
        self.may_have_rim = facts.may_have_rim

    @property
    def digest(self) -> str:
        return self._facts.digest

    def digest_within(self, window: Rect) -> str:
        if self.is_large(window):
            return self.digest
        at = PixelWindow.round(window, self._facts.width, self._facts.height)
        return cached("PIL", ("window", self.digest, at), lambda: at.digest(self.pixels(at.crop, at.size))).hex()

    def photos_within(self, window: Rect) -> Photos:
        if not self.lossy or self.is_large(window):
            return super().photos_within(window)
        at = PixelWindow.round(window, self._facts.width, self._facts.height)
        return Photos("", [partial(self.pixels, at.crop, at.size)])

    def prepare_for_threads(self) -> bool:
        return True

    def free_pixels(self) -> None:
        _forget_large()

    def jpeg(self) -> bytes | None:
        return jpeg.bare(self.read()) if self._facts.is_plain_jpeg else None

    def pixels(self, crop: Rect, size: tuple[int, int]) -> Image:
        from PIL.Image import Resampling

        image, profile, width, height = _decoded(self, self._reduction(crop, size))
        left, right = _span(crop.x * width, crop.right * width, width)
        top, bottom = _span(crop.y * height, crop.bottom * height, height)
        # Cut first: Pillow would otherwise weigh the whole picture by its alpha for each sliver.
        x, y = math.floor(left), math.floor(top)
        part = image.crop((x, y, math.ceil(right), math.ceil(bottom)))
        box = (left - x, top - y, right - x, bottom - y)
        pixels = to_srgb(part.resize(size, Resampling.LANCZOS, box, reducing_gap=2.0), profile)
        return without_erased(pixels) if part.size == size else pixels  # resampling has lost those colours already

    def _reduction(self, crop: Rect, size: tuple[int, int]) -> int:
        """By how much to shrink a picture as it is decoded. There are only three choices: an eighth for a thumbnail,
        the working size if that is fine enough, or else the full size. A face and its bleed can then share one
        decoding, and no result depends on what was asked before."""
        working = next((n for n in (8, 4, 2) if min(self.width, self.height) >= n * _WORKING_SIDE), 1)
        has = (self.width * crop.width, self.height * crop.height)
        if all(2 < n <= have / 16 for n, have in zip(size, has, strict=True)):
            return 8
        return working if all(n <= 2 or n * working <= have for n, have in zip(size, has, strict=True)) else 1


def _span(start: float, end: float, whole: float) -> tuple[float, float]:
    start = min(max(round(start, 6), 0.0), whole - 0.01)
    return start, min(max(round(end, 6), start + 0.01), whole)


def _format(data: bytes) -> str | None:
    return next((name for name, magic in _FORMATS.items() if re.match(magic, data, re.DOTALL)), None)


def is_bitmap(data: bytes) -> bool:
    return _format(data) is not None


def open_bitmap(data: bytes, name: str, pos: Pos, read: Callable[[], bytes] | None = None) -> Bitmap:
    """Check a picture by decoding it. If `read` can fetch its bytes again, they are not kept."""
    if not is_bitmap(data):
        raise error(f"{name} is not a picture that can be read", pos, "save it as SVG, PDF, PNG, JPEG, WebP or TIFF")
    try:
        facts = cached("PIL", ("facts", data), lambda: json.dumps(_examine(data, name, pos)).encode())
    except GameError:
        raise
    except Exception as failure:  # Pillow's decoders raise errors of many kinds
        raise error(f"{name} is damaged: {str(failure)[:100]}", pos, "save it again from its editor") from None
    return Bitmap(name, read or partial(bytes, data), _Facts(*json.loads(facts)))


def _examine(data: bytes, name: str, pos: Pos) -> _Facts:
    from PIL.Image import DecompressionBombError

    limits = f"{MAX_PIXELS // 10**6} megapixels, or {MAX_SIDE:,} pixels on a side"
    remedy = "reduce it, or split it: 300 pixels to the inch are enough for cards, and 200 for a large board"
    too_large = error(f"{name} has more than {limits}", pos, remedy)
    try:
        image = _open(_Metered(data))
    except DecompressionBombError:
        raise too_large from None
    if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
        raise too_large
    with _ONE_LARGE if _is_large(image) else nullcontext():
        if _is_large(image):
            _forget_large()
        return _examine_jpeg(image, data) if _format(data) == "JPEG" else _examine_pixels(image, data)


def _examine_jpeg(image: Image, data: bytes) -> _Facts:
    """Its digest is of its coded data, since decoders differ in the last bit."""
    digest, (width, height) = hashlib.sha256(jpeg.bare(data)), image.size
    small, profile, turn = _decode(image, 8)
    if turn > 4:
        width, height = height, width
    digest.update(f"{width} {height} {turn} ".encode() + profile)
    if jpeg.is_corrupt(data, _decoded_bytes):
        raise ValueError("part of it would print wrongly")
    if min(width, height) >= _WORKING_SIDE:
        thumbnail = small.mode, small.size, small.tobytes(), profile
        cached("PIL", ("thumbnail", digest.hexdigest()), partial(marshal.dumps, thumbnail))
    return _Facts(
        width,
        height,
        lossy=True,
        is_plain_jpeg=small.mode == "RGB" and turn == 1 and not profile and image.info.get("adobe_transform") != 0,
        digest=digest.hexdigest(),
        may_have_rim=may_have_rim(to_srgb(small, profile)),
    )


def _examine_pixels(image: Image, data: bytes) -> _Facts:
    upright, profile, _ = _decode(image, 1)
    width, height = upright.size
    digest = hashlib.sha256(f"{width} {height} 0 ".encode() + profile)
    for top in range(0, height, 256):
        band = upright.crop((0, top, width, min(top + 256, height)))
        digest.update((band if band.mode in ("CMYK", "LAB") else band.convert("RGBA")).tobytes())
    return _Facts(
        width,
        height,
        lossy=data[12:16] == b"VP8 ",  # the lossy kind of WebP
        is_plain_jpeg=False,
        digest=digest.hexdigest(),
        may_have_rim=may_have_rim(to_srgb(_reduced(upright, 8), profile)),
    )


def _decoded_bytes(data: bytes, reduction: int) -> bytes:
    image = _open(_Metered(data))
    return _decode(image, max(reduction, 4 if _is_large(image) else 1))[0].tobytes()


class _Metered(io.BytesIO):
    """A file that limits how often it is read. Pillow would take minutes over millions of empty chunks."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        if self.reads > _MAX_READS:
            raise ValueError("it is split into too many parts")
        return super().read(size)


def _open(file: _Metered) -> Image:
    import PIL.Image

    with without_warnings:
        return PIL.Image.open(file, formats=[_format(file.getvalue()) or ""])


_kept: dict[tuple[Bitmap, int], tuple[Image, bytes]] = {}  # the last three decodings, the latest last


def _decoded(picture: Bitmap, reduction: int) -> tuple[Image, bytes, float, float]:
    """The upright pixels, their colour profile, and the width and height that the picture takes up in them."""
    if (found := _kept.pop((picture, reduction), None)) is None:
        if picture.is_large(WHOLE):
            _forget_large()
        found = _thumbnail(picture.digest) if reduction == 8 else None
    if found is None:
        with _Metered(picture.read()) as file:  # closed, as the image would keep it
            found = _decode(_open(file), reduction)[:2]
    for key in list(_kept)[:-2]:
        _kept.pop(key, None)
    image, profile = _kept[picture, reduction] = found
    return image, profile, min(image.width, picture.width / reduction), min(image.height, picture.height / reduction)


def _thumbnail(digest: str) -> tuple[Image, bytes] | None:
    """A photograph at an eighth of its size, and its profile, if the cache has kept that from when it was examined."""
    import PIL.Image

    if (kept := recalled("PIL", ("thumbnail", digest))) is None:
        return None
    mode, size, pixels, profile = marshal.loads(kept)
    return PIL.Image.frombytes(mode, size, pixels), profile


def _is_large(image: Image) -> bool:
    return image.width * image.height > Bitmap.LARGE


def _forget_large() -> None:
    """Frees the pixels of any large picture that has been decoded."""
    for key, (image, _) in list(_kept.items()):
        if _is_large(image):
            _kept.pop(key, None)


def _decode(image: Image, reduction: int) -> tuple[Image, bytes, int]:
    """Upright pixels of eight bits, their colour profile unless it is sRGB, and the EXIF orientation they had."""
    from PIL.Image import Transpose

    width = image.width
    if drafted := image.draft(None, (max(1, width // reduction), max(1, image.height // reduction))):
        reduction //= round(width / drafted[1][2])
    with without_warnings:
        image.load()
        try:
            turn = image.getexif().get(_ORIENTATION, 1)  # Pillow has turned a TIFF already, and dropped this tag
        except (SyntaxError, ValueError, OSError):
            turn = 1
    profile = image.info.get("icc_profile") or b""
    image = eight_bits(image)
    if reduction > 1:
        image = _reduced(image, reduction)
    if turn in _TURNS:
        image = image.transpose(Transpose[_TURNS[turn]])
    if profile and not srgb_transform(profile, image.mode):
        profile = b""
    return image, profile, turn if turn in _TURNS else 1


def _reduced(image: Image, factor: int) -> Image:
    """In bands, as Pillow first copies a picture that has transparency."""
    import PIL.Image

    small, rows = PIL.Image.new(image.mode, (-(-image.width // factor), -(-image.height // factor))), 64 * factor
    for top in range(0, image.height, rows):
        small.paste(image.crop((0, top, image.width, min(top + rows, image.height))).reduce(factor), (0, top // factor))
    return small
