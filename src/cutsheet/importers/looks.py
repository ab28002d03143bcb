"""What the files of a folder look like: as evidence, and as the picture of a question."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from cutsheet.core.cache import cached
from cutsheet.core.diagnostics import Pos, readable_name
from cutsheet.core.scene import Picture
from cutsheet.pictures.library import PictureLibrary
from cutsheet.pictures.names import PDF_SUFFIX

if TYPE_CHECKING:
    from PIL.Image import Image

SAME = 0.02  # the variety of pictures that are one design

_SAMPLE = 8  # pictures that are compared
_LOOK = (60, 84)  # pixels
_CLOSE_LOOK = 420  # pixels along the longer side
_NOISE = 12  # of 255, by which JPEG and rounding may change a pixel of a look
_CAPTION, _SPACE, _SHOWN = 24, 16, 12  # of a contact sheet: pixels, and groups of pictures


def picture_of(file: Path, library: PictureLibrary) -> Picture:
    """An image, or the first page of a PDF."""
    return library.load(file, Pos(file), part="1" if file.suffix.lower() == PDF_SUFFIX else "")


def on_paper(picture: Picture, size: tuple[int, int]) -> Image:
    import PIL.Image

    def draw() -> bytes:
        return PIL.Image.alpha_composite(PIL.Image.new("RGBA", size, "white"), picture.rgba(size)).tobytes("raw", "RGB")

    return PIL.Image.frombytes("RGB", size, cached("PIL pypdfium2", ("on paper", picture.pixels_key, size), draw))


def fitted(picture: Picture, side: int) -> Image:
    """With that many pixels along its longer side."""
    zoom = side / max(picture.width, picture.height)
    return on_paper(picture, (max(1, round(picture.width * zoom)), max(1, round(picture.height * zoom))))


def sample(files: Sequence[Path], library: PictureLibrary) -> list[Picture]:
    return [picture_of(file, library) for file in files[:: max(1, len(files) // _SAMPLE)]]


def variety(pictures: Sequence[Picture]) -> float:
    """How much each differs from the next, from 0 to 255."""
    return variety_of([on_paper(picture, _LOOK) for picture in pictures])


def are_one_picture(pictures: Sequence[Picture]) -> bool:
    """Whether they differ nowhere by more than saving or scaling would explain. One small digit is more than that."""
    from PIL import ImageChops, ImageFilter

    looks = [fitted(picture, _CLOSE_LOOK) for picture in pictures]
    for one, other in pairwise(look.filter(ImageFilter.BoxBlur(1)) for look in looks):
        if one.size != other.size or max(ImageChops.difference(one, other).tobytes()) > 2 * _NOISE:
            return False
    return True


def places_of(sheet: Picture, grid: tuple[int, int]) -> dict[int, Image]:
    """The looks of the cards that fill a sheet, without their edges, by their places from 1. A place that is all
    black or all white is empty."""
    (columns, rows), (width, height) = grid, _LOOK
    look = on_paper(sheet, (columns * width, rows * height))
    corners = [(column * width, row * height) for row in range(rows) for column in range(columns)]
    places = [look.crop((x + 4, y + 4, x + width - 4, y + height - 4)) for x, y in corners]
    return {number: look for number, look in enumerate(places, 1) if not _is_blank(look)}


def _is_blank(look: Image) -> bool:
    levels = look.tobytes()
    return max(levels) < 3 or min(levels) > 252


def variety_of(looks: Sequence[Image]) -> float:
    from PIL import ImageChops, ImageStat

    steps = (ImageChops.difference(*two).point(lambda level: level * (level > _NOISE)) for two in pairwise(looks))
    return fmean([fmean(ImageStat.Stat(step).mean) for step in steps] or [0.0])


def contact_sheet(groups: Sequence[Sequence[Path]], library: PictureLibrary, tile: int = 220) -> bytes:
    """A PNG of the first few groups of files, such as fronts beside their backs."""
    from PIL import Image, ImageDraw

    from cutsheet.render.png import encode_png

    groups, each = groups[:_SHOWN], max(map(len, groups))
    columns = min(len(groups), max(1, 6 // each))
    across, down = each * tile + 2 * _SPACE, tile + _CAPTION + _SPACE
    sheet = Image.new("RGB", (columns * across, -(-len(groups) // columns) * down + _SPACE), "#d8d8d8")
    for index, group in enumerate(groups):
        left, top = index % columns * across + _SPACE, index // columns * down + _SPACE
        ImageDraw.Draw(sheet).rectangle((left, top, left + len(group) * tile, top + tile + _CAPTION), "#f0f0f0")
        for place, file in enumerate(group):
            look, middle = fitted(picture_of(file, library), tile - _SPACE), left + place * tile + tile // 2
            sheet.paste(look, (middle - look.width // 2, top + (tile - look.height) // 2))
            name = readable_name(f"{file.parent.name}/{file.name}")[-32:]
            ImageDraw.Draw(sheet).text((middle, top + tile), name, "black", anchor="ma", font_size=13)
    return encode_png(sheet)
