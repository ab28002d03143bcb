"""The guide's section on boards of which only some parts are printed again."""

from cutsheet.core.geometry import rectangle
from cutsheet.core.piece import Piece
from cutsheet.core.scene import WHITE, Group, Item, Shape, Stroke
from cutsheet.core.stock import is_board
from cutsheet.core.units import Length
from cutsheet.documents.design import INK
from cutsheet.documents.guide.diagrams import RED, badge
from cutsheet.documents.guide.print_job import GuideWriter, PrintJob
from cutsheet.documents.piece_figures import piece_figure
from cutsheet.documents.tree import Block, Drawing, Figure, Figures
from cutsheet.documents.writer import steps
from cutsheet.impose.board_parts import parts_between

_VEIL = WHITE._replace(alpha=0.7)


def replacing(job: PrintJob, write: GuideWriter) -> list[Block]:
    """The neighbours of an old part are glued already. So a part with one side goes on top of it, and only one with
    a back has to be let in."""
    backed = {cutout.piece for sheet in job.plan.sheets for cutout in sheet.cutouts if cutout.back}
    blocks: list[Block] = []
    for board in job.repaired:
        names = ["check", "cut-out", "let-in"] if board in backed else ["check", "trim", "cover"]
        if board in backed and is_board(board.stock):
            names[2:] = ["trim", "tape"]
        if board in job.hinged:
            names += ["hinge-cut", "hinge-tape"]
        if write.for_players:
            names.insert(1, "elsewhere")
        labels, drawing = write.listed(board.only_parts), _where(board)
        name, sheets = write.board(board), write.sheets(job.sheets(board))
        caption = write.say("guide.replace-caption", name=name, count=len(board.only_parts), parts=labels)
        if sum(piece.name == board.name for piece in job.pieces) > 1:
            caption += write.say("guide.replace-alike")
        if (copies := job.copies(board)) > 1:
            caption += write.say("guide.replace-copies", copies=copies)
        blocks += [
            write.heading("guide.subject", 2, subject=write.messages("guide.replace", name=name), sheets=sheets),
            steps([write.say(f"guide.replace-{step}") for step in names]),
            Figures((Figure(drawing, Length(min(130, 70 * drawing.aspect)), caption),)),
        ]
    return blocks


def _where(board: Piece) -> Drawing:
    """The whole board, with the parts that stay veiled."""
    whole = piece_figure(board.front, board.outline)
    unit, parts = max(whole.width / 130, whole.height / 70), parts_between(board.outline, board.seams)
    new = [part for part in parts if part.label in board.only_parts]
    kept = [part for part in parts if part not in new]
    marks = [Shape(rectangle(part.shown), _VEIL, Stroke(INK, unit / 4)) for part in kept]
    marks += [Shape(rectangle(part.shown.grown(-unit / 2)), stroke=Stroke(RED, unit)) for part in new]
    items: list[Item] = [whole.scene, Group(tuple(marks), clip=board.outline.path())]
    for part in parts:
        radius = min(3.2 * unit, min(part.shown[2:]) / 3)
        items.append(badge(part.label, part.shown.center, radius, RED if part in new else INK._replace(alpha=0.45)))
    return Drawing(Group(tuple(items)), whole.width, whole.height)
