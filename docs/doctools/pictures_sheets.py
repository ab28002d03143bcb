"""The pictures of sheets in the manual, drawn from real builds."""

from functools import cache

from PIL import Image, ImageChops, ImageOps

from cutsheet.commands.prepare import prepare
from cutsheet.core.geometry import Rect
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import Page
from cutsheet.impose.calibration import GAUGES, STEP, TRUE, calibration_pages
from cutsheet.impose.options import PrintOptions
from cutsheet.impose.pages import print_files
from cutsheet.impose.paper import PAPERS
from cutsheet.impose.plan import impose
from cutsheet.render.pdf.writer import write_pdf
from cutsheet.text.labels import label
from doctools.drawing import TABLE

_GAP = 16  # pixels, as is the next
_WIDTH = 1200
_A4 = Rect(0, 0, 210, 297)
_DICE = ("gravity-die", "eclipse-die", "resource-die", "project-die", "hardship-die", "intensity-die")


@cache
def _prepared(game):
    return prepare(game)


def _sheet(game, only=(), holding=None, side=0, **options):
    """The page of the first sheet that has the component `holding`, and the box of its first piece there."""
    prepared = _prepared(game)
    pieces = [piece for piece in prepared.pieces if not only or piece.component in only]
    plan = impose(pieces, PrintOptions(paper="a4", **options))
    sheet = next(sheet for sheet in plan.sheets if not holding or holding in sheet.components)
    box = next(place.slot.box for place in sheet.placements if holding in (None, place.cutout.piece.component))
    pages = print_files(plan, prepared.game.title, prepared.game.theme.label_font)[0].pages
    return pages[plan.pages([sheet])[""][side] - 1], box


def _drawn(page, box, width):
    """A part of a page, so many pixels wide. It is drawn larger and reduced, so that thin lines stay thin."""
    per_mm = 2 * width / box.width
    image = next(rasterize(write_pdf([page]), dpi=25.4 * per_mm)).convert("RGB")
    crop = image.crop([round(edge * per_mm) for edge in (box.x, box.y, box.right, box.bottom)])
    return crop.resize((width, round(width * box.height / box.width)), Image.Resampling.LANCZOS)


def _small(image):
    return image.quantize(256, dither=Image.Dither.NONE)


def _row(*panels):
    """Side by side, each a caption, a page and the part of it to show."""
    width = (_WIDTH - _GAP) // len(panels) - _GAP
    images = [_drawn(page, box, width) for _, page, box in panels]
    row = Image.new("RGB", (_WIDTH, images[0].height + 4 * _GAP), TABLE)
    for index, (image, (caption, _, _)) in enumerate(zip(images, panels, strict=True)):
        left, strip = _GAP + index * (width + _GAP), Rect(0, 0, width, 2 * _GAP)
        words = _drawn(Page(*strip[2:], label(caption, width / 2, 22, 21, align="center")), strip, width)
        row.paste(image, (left, _GAP))
        row.paste((0, 0, 0), (left, image.height + _GAP + 6), ImageOps.invert(words.convert("L")))
    return _small(row)


def layouts():
    cards = "all-systems-down", ("challenges",)
    return _row(
        ("duplex: page 1", _sheet(*cards)[0], _A4),
        ("duplex: page 2", _sheet(*cards, side=1)[0], _A4),
        ("fold: one page", _sheet(*cards, layout="fold")[0], _A4),
    )


def packing():
    sheets = {pack: _sheet("perilous-planet", holding="counters", pack=pack)[0] for pack in ("easy", "tight")}
    return _row(("--pack easy: all 28 counters", sheets["easy"], _A4), ("--pack tight", sheets["tight"], _A4))


def marks():
    cards, card = _sheet("all-systems-down", ("challenges",))
    dice, die = _sheet("perilous-planet", _DICE)
    board, part = _sheet("perilous-planet", ("eclipse-bar",))
    return _row(
        ("marks between four cards", cards, Rect(card.right - 18, card.bottom - 15, 40, 34)),
        ("cut the solid line, score the dashes", dice, die.centered(80, 68)),
        ("a flap and its join line", board, Rect(part.right - 70, part.center[1] - 34, 80, 68)),
    )


def mark_styles():
    def panel(style):
        page, box = _sheet("perilous-planet", ("counters",), marks=style, bleed=2)
        return f"--marks {style}", page, Rect(box.x - 10, box.y - 10, 42, 42)

    return _row(*map(panel, ("ends", "lines", "outlines", "none")))


def shapes():
    tiles = "all-systems-down", ("circuits",)
    return _row(
        ("--hexes straight", _sheet(*tiles)[0], _A4),
        ("--hexes honeycomb", _sheet(*tiles, hexes="honeycomb")[0], _A4),
        ("dice nets, nested", _sheet("perilous-planet", _DICE)[0], _A4),
    )


def calibration():
    """The front, and stair A with the back showing through, on a printer that reads 26 there."""
    front, back = calibration_pages(PAPERS["a4"])
    x, y = GAUGES[0].point(TRUE)
    stair = Rect(105 + x - 16, 148.5 + y - 47.5, 32, 95)
    behind = stair._replace(x=210 - stair.right + (26 - TRUE) * STEP)
    through = ImageOps.mirror(_drawn(back, behind, 381)).point(lambda level: 128 + level // 2)
    picture = Image.new("RGB", (800 + 381 + 3 * _GAP, 1131 + 2 * _GAP), TABLE)
    picture.paste(_drawn(front, _A4, 800), (_GAP, _GAP))
    picture.paste(ImageChops.darker(_drawn(front, stair, 381), through), (800 + 2 * _GAP, _GAP))
    return _small(picture)


PICTURES = {
    "printing-layouts": layouts,
    "printing-shapes": shapes,
    "cutting-packing": packing,
    "cutting-marks": marks,
    "cutting-mark-styles": mark_styles,
    "calibration": calibration,
}
