"""Fits pictures to boxes and to whole faces, and gives them bleed where they reach the trim."""

import math

from cutsheet.core.diagnostics import Pos
from cutsheet.core.geometry import Rect, rotate, scale
from cutsheet.core.scene import WHOLE, Art, Group, Item, Picture, RasterPicture
from cutsheet.core.units import BLEED, INCH, MAX_BLEED, format_mm
from cutsheet.definition.sizes import PRINT_DPI, match_bleed, match_shape
from cutsheet.layout.canvas import Canvas
from cutsheet.pictures.bleed.made import past_box, past_outline, round_card
from cutsheet.pictures.pdf.excerpt import Excerpt

LEAST_DPI = 150  # anything coarser looks blurred even from a home printer
UNNOTICED_CROP = 0.02  # the share of a picture that may be cropped without a word
_ASKED_CROP = 0.1  # and of one that is said to have no bleed, so that nothing else can be meant
BLURRED = "so it will look blurred"
_SWATCH = 16  # pixels; a picture that is no wider is a colour or a blend, and is meant to be stretched


def draw_image_face(
    canvas: Canvas, picture: Picture, pos: Pos, art_bleed: float | None, is_back: bool = False
) -> list[Item]:
    """A picture that covers the trim, less the bleed that it has of its own. One that lies on its side is turned."""
    outline, aspect = canvas.outline, picture.width / picture.height
    trim = outline.box()
    if is_back and outline.is_mirror_of(picture.name):  # the outline's own drawing, seen from behind
        flip = scale(-1, 1, trim.center)
        with canvas.mirroring(flip):
            return [Group(tuple(draw_image_face(canvas, picture, pos, art_bleed)), flip)]
    if (artboard := outline.artboard) and art_bleed is None and _cropped_share(artboard, aspect) < 0.01:
        warn_if_coarse(canvas, picture, artboard, pos)
        art = Art(picture, artboard, pos=pos)  # unclipped, so that any bleed that is drawn there shows
        return [past_outline(art, outline), art]
    box, turn = _box_with_bleed(picture, trim, art_bleed), 0
    if outline.rectangular and _cropped_share(box, aspect) > UNNOTICED_CROP:
        on_side = trim.centered(trim.height, trim.width)
        lying = _box_with_bleed(picture, on_side, art_bleed)
        if _cropped_share(lying, aspect) < min(_cropped_share(box, aspect) / 3, 0.1):
            # Seen from behind, the edge that has the top of the front is on the other side.
            trim, box, turn = on_side, lying, 90 if is_back else -90
    whole = _covering_face(canvas, picture, box, pos, art_bleed)
    if outline.rectangular:
        shown = box if turn or box.width < trim.width else _into_bleed(canvas, whole, box)
        radius = picture.cutout.radius if isinstance(picture, Excerpt) and box.width <= trim.width else 0.0
        items = round_card(part_of(picture, whole, shown, pos), trim, radius)
    elif (own := round(trim.x - box.x, 6)) < 0 or (isinstance(picture, Excerpt) and own >= 1):
        art = part_of(picture, whole, box, pos)  # the corners of its box may hold paper, or its neighbours
        bleed, kept = past_outline(art, outline, max(0.0, -own)), Group((art,), clip=outline.path(own), role="cutout")
        items = [kept, bleed] if own < 0 else [bleed, kept]  # it covers a cut edge, so that no seam shows
    else:
        items = with_bleed(canvas, picture, whole, box, pos)
    return [Group(tuple(items), rotate(turn, trim.center))] if turn else items


def _covering_face(canvas: Canvas, picture: Picture, box: Rect, pos: Pos, art_bleed: float | None) -> Rect:
    """Where the whole picture lies, with a warning if that loses much of it or is too coarse."""
    whole, trim = covering(box, picture.width / picture.height), canvas.outline.box()
    most_cropped = _ASKED_CROP if art_bleed == 0 else UNNOTICED_CROP
    if _cropped_share(box, picture.width / picture.height) > most_cropped and canvas.outline.rectangular:
        edges = "sides" if whole.width > box.width + 1e-6 else "top and bottom"
        cut = format_mm(max(whole.width - box.width, whole.height - box.height) / 2)
        message = f"{picture.name} has the wrong aspect for this piece, so {cut} is cut from its {edges}"
        remedy = f"draw it {format_mm(trim.width)} x {format_mm(trim.height)}, change `size`, or declare `art-bleed`"
        canvas.report.warn(message, pos, remedy)
    warn_if_coarse(canvas, picture, whole, pos)
    return whole


def _cropped_share(box: Rect, aspect: float) -> float:
    whole = covering(box, aspect)
    return max(whole.width / box.width, whole.height / box.height) - 1


def _box_with_bleed(picture: Picture, trim: Rect, art_bleed: float | None) -> Rect:
    return trim.grown(_recognise_bleed(picture, trim) if art_bleed is None else art_bleed)


def _recognise_bleed(picture: Picture, trim: Rect) -> float:
    """The bleed that a picture has. Its size at a usual resolution is tried first, and then its aspect."""
    if isinstance(picture, Excerpt) and picture.has_trim:
        return picture.cutout.bleed * max(trim[2:]) / max(picture.cutout.width, picture.cutout.height)
    per_mm = [dpi / INCH for dpi in PRINT_DPI] if isinstance(picture, RasterPicture) else [1.0]
    bleed = match_bleed([(picture.width / units, picture.height / units) for units in per_mm], trim[2:])
    if bleed is None:
        bleed = match_shape((picture.width, picture.height), trim[2:])
    return bleed or 0.0


def warn_if_coarse(canvas: Canvas, picture: Picture, whole: Rect, pos: Pos) -> None:
    """`whole` is where the uncropped picture lies."""
    if not isinstance(picture, RasterPicture) or min(picture.width, picture.height) <= _SWATCH:
        return
    dpi = round(INCH * min(picture.width / whole.width, picture.height / whole.height))
    if dpi < LEAST_DPI:
        needed = " x ".join(str(math.ceil(side / INCH * 300 - 0.01)) for side in whole[2:])
        message = f"{picture.name} has only {dpi} dpi at its printed size, {BLURRED}"
        canvas.report.warn(message, pos, f"use a picture of {needed} pixels, which is 300 dpi")


def covering(box: Rect, aspect: float) -> Rect:
    width = max(box.width, box.height * aspect)
    return box.centered(width, width / aspect)


def part_of(picture: Picture, whole: Rect, part: Rect, pos: Pos) -> Art:
    """What shows within `part` of a picture that lies over `whole`."""
    x, y = max(part.x - whole.x, 0.0) / whole.width, max(part.y - whole.y, 0.0) / whole.height
    crop = Rect(x, y, min(part.width / whole.width, 1 - x), min(part.height / whole.height, 1 - y))
    return Art(picture, part, WHOLE if crop.contains(WHOLE) else crop, pos)


def with_bleed(canvas: Canvas, picture: Picture, whole: Rect, box: Rect, pos: Pos) -> list[Item]:
    """The part `box` of a picture that lies over `whole`. Where it reaches the trim, the bleed is filled first with the
    rest of the picture, and then with its ground carried outwards."""
    outline = canvas.outline
    if not outline.rectangular and box.contains(outline.box(), 0.01) and not box.contains(outline.box(1.0)):
        art = part_of(picture, whole, box, pos)
        return [past_outline(art, outline), Group((art,), clip=outline.path())]
    far = canvas.extended_into_bleed(box, 0.0, MAX_BLEED)
    if far == box or box.contains(far):
        return [part_of(picture, whole, box, pos)]
    return past_box(part_of(picture, whole, _into_bleed(canvas, whole, box), pos), far, outline.box())


def _into_bleed(canvas: Canvas, whole: Rect, box: Rect) -> Rect:
    """The box, with as much more of the picture as the usual bleed can show."""
    near = canvas.extended_into_bleed(box, 0.0, BLEED)
    left, top = max(near.x, whole.x), max(near.y, whole.y)
    return Rect(left, top, min(near.right, whole.right) - left, min(near.bottom, whole.bottom) - top)
