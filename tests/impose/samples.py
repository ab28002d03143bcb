"""Pieces whose place, size and handedness can be read from pixels."""

from cutsheet.core.geometry import Rect, ellipse, polygon, polyline, rectangle
from cutsheet.core.outline import Circle, Hexagon, Outline, Rectangle, Ring
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Color, Group, Shape
from cutsheet.documents.guide.cutting import step_lines
from cutsheet.game.kinds import KINDS
from cutsheet.impose.options import Printer, PrintOptions
from cutsheet.impose.pages import print_files
from cutsheet.impose.plan import impose
from cutsheet.render.pdf.writer import write_pdf

POKER = Rectangle(63.5, 88.9, radius=3)
HEX = Hexagon(55.8)
CIRCLE = Circle(40)
RING = Ring(60, hole=26)
# Lopsided, so that a back with the wrong outline shows.
ELL = Outline(polygon(((0, 0), (42, 0), (42, 45), (60, 45), (60, 70), (0, 70))))
CROSS = Outline(
    polygon(
        (
            *((20, 0), (40, 0), (40, 20), (60, 20), (60, 40), (40, 40)),
            *((40, 80), (20, 80), (20, 40), (0, 40), (0, 20), (20, 20)),
        )
    )
)
FOLD = polyline([(20, 60), (40, 60)])


def paint(rgb):
    return Color(*(channel / 255 for channel in rgb))


def face(outline, trim=(20, 30, 70), bleed=None, dots=()):
    """One colour to the trim and another beyond it, and dots of 3 mm, each ((x, y), colour)."""
    items = [Shape(rectangle(outline.box().grown(30)), paint(bleed or trim)), Shape(outline.path(), paint(trim))]
    items += [Shape(ellipse(Rect(x - 1.5, y - 1.5, 3, 3)), paint(color)) for (x, y), color in dots]
    return Group(tuple(items), role="face")


def piece(outline, count=1, name="things", id="a", kind="tile", backed=True, front=None, back=None, **more):
    back = back or (face(outline, (70, 30, 20)) if backed else None)
    return Piece(name, id, count, KINDS[kind], outline, front or face(outline), back, **more)


def plan_of(*pieces, paper="a4", rotation=0.0, unprintable=None, **options):
    return impose(pieces, PrintOptions(paper=paper, printer=Printer("sample", rotation, unprintable), **options))


def pdfs(plan, title="Sample"):
    return {file.suffix: write_pdf(file.pages, title, file.duplex) for file in print_files(plan, title)}


def steps(sheet):
    return set(step_lines(sheet.forme))


def counts(plan):
    return [len(sheet.placements) for sheet in plan.sheets]
