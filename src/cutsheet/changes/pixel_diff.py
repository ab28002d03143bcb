"""Pixels of a piece's side, and of the difference between two."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING, Literal, NamedTuple

from cutsheet.core.geometry import Rect, bounds, translate
from cutsheet.core.outline import Outline
from cutsheet.core.pdfium import rasterize
from cutsheet.core.piece import Piece
from cutsheet.core.scene import WHITE, Group, Page, Shape
from cutsheet.core.units import INCH, pixel_size
from cutsheet.core.visitor import without_stamps
from cutsheet.render.pdf.writer import write_pdf

if TYPE_CHECKING:
    from PIL.Image import Image

Side = Literal["front", "back"]
SIDES: tuple[Side, ...] = ("front", "back")

_NOISE = 6  # levels of 255 by which two renderings of one drawing may differ
_SHIFT_NOISE = 24  # the same, for fine lines that have moved by part of a pixel
_OVERSAMPLING = 3
_INK, _HALO = (214, 0, 110), (255, 214, 64)


def compared_page(piece: Piece, side: Side) -> Page:
    """A side as its hash sees it, which is without its stamps. A back that the piece lacks is blank."""
    face = piece.sides.get(side)
    return side_page(without_stamps(face.scene), face.outline) if face else side_page(Group(()), piece.back_outline)


def side_page(scene: Group, outline: Outline, bleed: float = 0.0) -> Page:
    """A side on white stock, cut to its outline plus `bleed`, on a page that just holds it."""
    box, cut = outline.box(bleed), outline.path(bleed)
    return Page(box.width, box.height, Group((Shape(cut, WHITE), scene), translate(-box.x, -box.y), cut))


def draw_page(page: Page, per_mm: float) -> Image:
    """RGBA, through a PDF, so that it is what would be printed."""
    dpi = per_mm * INCH
    [image] = rasterize(write_pdf([page], dpi=dpi), dpi=dpi, transparent=True, true_weight=True)
    return image


def draw_finely(page: Page, per_mm: float) -> Image:
    """pdfium snaps each glyph to the pixel grid, and may snap one letter of two equal drawings apart. Drawn larger and
    then reduced, it strays by only a part of a pixel."""
    width, height = pixel_size(page.width, page.height, per_mm * INCH)
    size = width * _OVERSAMPLING, height * _OVERSAMPLING
    [image] = rasterize(write_pdf([page], dpi=per_mm * INCH), size=size, transparent=True)
    return image.reduce(_OVERSAMPLING)


def around_differences(first: Image, second: Image, reach: float) -> Image:
    """A mask of all that lies within `reach` pixels of where two pictures differ."""
    from PIL import ImageChops

    return _spread(_mask(ImageChops.difference(first, second), _NOISE), round(reach))


class Difference(NamedTuple):
    image: Image
    box: Rect  # holds all that differs, in pixels


def mark_difference(before: Image, after: Image, blind: Image, strict: bool) -> Difference | None:
    """`after`, faded, with what differs picked out and a halo round it. None if nothing does.

    A drawing that was cut from a sheet lies otherwise on the pixel grid, so it can move by a pixel without having
    changed. Unless `strict`, such a move is no difference, and neither is anything under the mask `blind`.
    """
    from PIL import Image, ImageChops, ImageOps

    size = (max(before.width, after.width), max(before.height, after.height))
    cut = [image.crop((0, 0, *size)) for image in (before, after)]
    # On grey, so that a change of outline shows even on a white piece.
    old, new = (Image.alpha_composite(Image.new("RGBA", size, "#888"), image).convert("RGB") for image in cut)
    differs = certain = _mask(ImageChops.difference(old, new), 0 if strict else _NOISE)
    if not strict and differs.getbbox():
        certain = _mask(ImageChops.lighter(_beyond(old, new), _beyond(new, old)), _SHIFT_NOISE)
        certain.paste(0, (0, 0), blind)
        certain = ImageOps.expand(ImageOps.crop(certain, 1), 1) if min(size) > 2 else certain
    if not (found := certain.getbbox()):
        return None
    halo = _spread(certain, max(size) // 150 + 1)
    marked = new.convert("L").point(lambda level: 170 + level // 3).convert("RGB")
    marked.paste(_HALO, mask=halo.point(lambda level: level * 0.6))
    marked.paste(_INK, mask=ImageChops.darker(differs, halo).point(lambda level: level * 0.85))
    marked.putalpha(ImageChops.lighter(*(image.getchannel("A") for image in cut)))
    return Difference(marked, bounds([found[:2], found[2:]]))


def _spread(mask: Image, reach: int) -> Image:
    from PIL import ImageFilter

    for radius in (2, reach):  # in two steps, or a lone pixel would fade to nothing
        mask = mask.filter(ImageFilter.BoxBlur(radius)).point(lambda level: 255 if level else 0)
    return mask


def _mask(difference: Image, noise: int) -> Image:
    from PIL import ImageChops

    return reduce(ImageChops.lighter, difference.split()).point(lambda level: 255 if level > noise else 0)


def _beyond(image: Image, other: Image) -> Image:
    """By how much each pixel is lighter or darker than all that lie within a pixel of it in the other image."""
    from PIL import ImageChops

    lightest = darkest = other
    for across, down in ((1, 0), (0, 1)):  # quicker than Pillow's rank filters
        lightest, darkest = (
            reduce(pick, (ImageChops.offset(held, across * step, down * step) for step in (-1, 1)), held)
            for pick, held in ((ImageChops.lighter, lightest), (ImageChops.darker, darkest))
        )
    return ImageChops.lighter(ImageChops.subtract(image, lightest), ImageChops.subtract(darkest, image))
