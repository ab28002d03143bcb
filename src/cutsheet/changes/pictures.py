"""Pixels of a piece's side, and of the difference between two."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from cutsheet.geometry import translate
from cutsheet.outline import Outline
from cutsheet.piece import Piece
from cutsheet.render.pdf import write_pdf
from cutsheet.render.png import rasterize
from cutsheet.scene import WHITE, Group, Page, Shape
from cutsheet.units import INCH

if TYPE_CHECKING:
    from PIL.Image import Image

Side = Literal["front", "back"]
SIDES: tuple[Side, ...] = ("front", "back")

_NOISE = 6  # levels of 255 by which two renderings of one drawing may differ
_INK, _HALO = (214, 0, 110), (255, 214, 64)


def side_of(piece: Piece, side: Side) -> Group | None:
    return piece.front if side == "front" else piece.back


def side_page(scene: Group, outline: Outline, bleed: float = 0.0) -> Page:
    """A side on white stock, cut to its outline plus `bleed`, on a page that just holds it."""
    box, cut = outline.box(bleed), outline.path(bleed)
    return Page(box.width, box.height, Group((Shape(cut, WHITE), scene), translate(-box.x, -box.y), cut))


def draw_page(page: Page, per_mm: float) -> Image:
    """RGBA, through a PDF, so that it is what would be printed."""
    dpi = per_mm * INCH
    [image] = rasterize(write_pdf([page], dpi=dpi), dpi=dpi, transparent=True)
    return image


def mark_difference(before: Image, after: Image) -> Image | None:
    """`after`, faded, with each pixel that differs picked out and a halo round it. None if none does."""
    from PIL import Image, ImageChops, ImageFilter

    size = (max(before.width, after.width), max(before.height, after.height))
    old, new = (image.crop((0, 0, *size)) for image in (before, after))
    # On grey, so that a change of outline shows even on a white piece.
    flat = [Image.alpha_composite(Image.new("RGBA", size, "#888"), image).convert("RGB") for image in (old, new)]
    red, green, blue = ImageChops.difference(*flat).split()
    differs = ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(lambda level: 255 * (level > _NOISE))
    if not differs.getbbox():
        return None
    marked = flat[1].convert("L").point(lambda level: 190 + level // 4).convert("RGB")
    halo = differs.filter(ImageFilter.BoxBlur(max(size) // 70 + 2)).point(lambda level: 150 * (level > 0))
    marked.paste(_HALO, mask=halo)
    marked.paste(_INK, mask=differs)
    marked.putalpha(ImageChops.lighter(old.getchannel("A"), new.getchannel("A")))
    return marked
