"""The manual's picture of low ink."""

from PIL import Image

from cutsheet.commands.prepare import prepare
from cutsheet.core.pdfium import rasterize
from cutsheet.core.scene import WHITE, Group, Page, Shape
from cutsheet.pictures.ink import low_ink
from cutsheet.render.pdf.writer import write_pdf
from doctools.drawing import TABLE, side_by_side

SHOWN = {
    "all-systems-down": ["challenges/slight-drift", "challenges/solar-flare"],
    "perilous-planet": ["biosphere-cards/aquater", "resource-die/resource-die"],
}


def front(piece):
    cut = piece.outline.path()
    page = Page(piece.outline.width, piece.outline.height, Group((Shape(cut, WHITE), piece.front), clip=cut))
    return next(rasterize(write_pdf([page]), dpi=100, transparent=True))


def both_inks():
    pieces = [piece for game, names in SHOWN.items() for piece in prepare(game).pieces if piece.name in names]
    full, low = (side_by_side([front(redraw(piece)) for piece in pieces]) for redraw in (lambda p: p, low_ink))
    whole = Image.new("RGB", (full.width, 2 * full.height - 16), TABLE)
    whole.paste(full)
    whole.paste(low, (0, full.height - 16))
    return whole


PICTURES = {"low-ink": both_inks}
