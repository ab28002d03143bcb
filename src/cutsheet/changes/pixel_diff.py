"""Pixels of a piece's side, and of the difference between two."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal, NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps

from cutsheet.core.geometry import Matrix, Rect, bounds, scale, translate
from cutsheet.core.outline import Outline
from cutsheet.core.pdfium import draw, opened, rasterize
from cutsheet.core.piece import Piece, PieceKind
from cutsheet.core.scene import BLACK, WHITE, Group, Page, Shape, Stroke
from cutsheet.core.units import INCH, PT, pixel_size
from cutsheet.core.visitor import without_stamps
from cutsheet.render.pdf.writer import write_pdf

Side = Literal["front", "back"]
SIDES: tuple[Side, ...] = ("front", "back")

CROPPED = PieceKind()  # the kind of the pieces that are cut from old sheets

PIXELS, _MOST_PIXELS = 480, 1400  # along a piece's longer side
_LEAST_PER_MM = 3.0  # at which a board's small print can still be told apart
_STAMP_REACH = 2.0  # by which an old stamp may be larger than the new one
_DETAIL = 50.0  # the least width of a close-up
_NOISE = 6  # levels of 255 by which two renderings of one drawing may differ
_SHIFT_NOISE = 24  # the same, for fine lines that have moved by part of a pixel
_OVERSAMPLING = 3
_INK, _HALO = (214, 0, 110), (255, 214, 64)


class Difference(NamedTuple):
    image: Image.Image
    box: Rect  # holds all that differs, in pixels


def side_page(scene: Group, outline: Outline, bleed: float = 0.0) -> Page:
    """A side on white stock, cut to its outline plus `bleed`, on a page that just holds it."""
    box, cut = outline.box(bleed), outline.path(bleed)
    return Page(box.width, box.height, Group((Shape(cut, WHITE), scene), translate(-box.x, -box.y), cut))


def draw_page(page: Page, per_mm: float) -> Image.Image:
    """RGBA, through a PDF, so that it is what would be printed."""
    dpi = per_mm * INCH
    [image] = rasterize(write_pdf([page], dpi=dpi), dpi=dpi, transparent=True, true_weight=True)
    return image


def draw_window(pdf: bytes, page: int, to_pixels: Matrix, size: tuple[int, int]) -> Image.Image:
    """`to_pixels` leads from millimetres on that page, which counts from 0."""
    with opened(pdf) as document:
        return draw(document[page], size, False, scale(PT).then(to_pixels))


class FineDraft(NamedTuple):
    """A page that is ready to become so many pixels."""

    pdf: bytes
    size: tuple[int, int]

    def draw(self) -> Image.Image:
        """pdfium snaps each glyph to the pixel grid, and may snap one letter of two equal drawings apart. Drawn larger
        and then reduced, it strays by only a part of a pixel."""
        size = self.size[0] * _OVERSAMPLING, self.size[1] * _OVERSAMPLING
        [image] = rasterize(self.pdf, size=size, transparent=True)
        return image.reduce(_OVERSAMPLING)


def fine_draft(page: Page, per_mm: float) -> FineDraft:
    return FineDraft(write_pdf([page], dpi=per_mm * INCH), pixel_size(page.width, page.height, per_mm * INCH))


def draw_finely(page: Page, per_mm: float) -> Image.Image:
    return fine_draft(page, per_mm).draw()


def draw_side(piece: Piece, side: Side, per_mm: float, window: Rect | None = None) -> Image.Image:
    """As its hash sees it, which is without its stamps. A back that the piece lacks is blank."""
    face = piece.sides.get(side)
    page = side_page(without_stamps(face.scene), face.outline) if face else side_page(Group(()), piece.back_outline)
    return draw_finely(Page.showing(page.content, window) if window else page, per_mm)


def resolution(pieces: Iterable[Piece]) -> float:
    """The pixels to a millimetre at which to compare them."""
    longest = max(side for piece in pieces for side in piece.outline.size)
    return min(max(PIXELS / longest, _LEAST_PER_MM), _MOST_PIXELS / longest)


def where_they_differ(before: Piece, after: Piece) -> tuple[Side, Rect | None]:
    """The front, unless only the back shows a difference; and any `close_up` of it."""
    per_mm = resolution((before, after))
    _, marks = compare_sides(before, after, per_mm)
    return next(((side, close_up(found.box, per_mm, after)) for side, found in marks.items()), ("front", None))


def close_up(pixels: Rect, per_mm: float, piece: Piece) -> Rect | None:
    """A window, in millimetres, on a small difference in a large piece."""
    box = Rect(*(value / per_mm for value in pixels))
    width = max(_DETAIL, box.width + 10, 2 * box.height + 10)
    return box.centered(width, width / 2) if 3 * width < max(piece.outline.width, piece.outline.height) else None


def compare_sides(
    before: Piece, after: Piece, per_mm: float
) -> tuple[dict[Side, tuple[Image.Image, Image.Image]], dict[Side, Difference]]:
    """Both pictures of each side, and the difference of those that have one."""
    present = [side for side in SIDES if side in before.sides | after.sides]
    sides = {side: (draw_side(before, side, per_mm), draw_side(after, side, per_mm)) for side in present}
    pairs = {side: (old, new, _blind(before, after, side, new, per_mm)) for side, (old, new) in sides.items()}
    for strict in (False, True):
        if marks := {side: found for side, pair in pairs.items() if (found := _marked(*pair, strict))}:
            break
    return sides, marks


def _blind(before: Piece, after: Piece, side: Side, drawn: Image.Image, per_mm: float) -> Image.Image:
    """A mask of what tells nothing: a picture that was cut from an old sheet has folds, joins and stamps on it."""
    if before.kind is not CROPPED:
        return Image.new("L", drawn.size)
    lines = Group((Shape(after.folds + after.slits + before.slits, stroke=Stroke(BLACK, 1.5, cap="square")),))
    mask = draw_finely(Page(after.outline.width, after.outline.height, lines), per_mm).getchannel("A")
    if (face := after.sides.get(side)) and without_stamps(face.scene) is not face.scene:
        stamps = ImageChops.difference(draw_finely(side_page(face.scene, face.outline), per_mm), drawn)
        mask.paste(255, mask=_spread(_mask(stamps, _NOISE), round(_STAMP_REACH * per_mm)))
    return mask


def _marked(before: Image.Image, after: Image.Image, blind: Image.Image, strict: bool) -> Difference | None:
    """`after`, faded, with what differs picked out and a halo round it. None if nothing does.

    A drawing that was cut from a sheet lies otherwise on the pixel grid, so it can move by a pixel without having
    changed. Unless `strict`, such a move is no difference, and neither is anything under the mask `blind`.
    """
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


def _spread(mask: Image.Image, reach: int) -> Image.Image:
    for radius in (2, reach):  # in two steps, or a lone pixel would fade to nothing
        mask = mask.filter(ImageFilter.BoxBlur(radius)).point(lambda level: 255 if level else 0)
    return mask


def _mask(difference: Image.Image, noise: int) -> Image.Image:
    return reduce(ImageChops.lighter, difference.split()).point(lambda level: 255 if level > noise else 0)


def _beyond(image: Image.Image, other: Image.Image) -> Image.Image:
    """By how much each pixel is lighter or darker than all that lie within a pixel of it in the other image."""
    lightest = darkest = other
    for across, down in ((1, 0), (0, 1)):  # quicker than Pillow's rank filters
        lightest, darkest = (
            reduce(pick, (ImageChops.offset(held, across * step, down * step) for step in (-1, 1)), held)
            for pick, held in ((ImageChops.lighter, lightest), (ImageChops.darker, darkest))
        )
    return ImageChops.lighter(ImageChops.subtract(image, lightest), ImageChops.subtract(darkest, image))
