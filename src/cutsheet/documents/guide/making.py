"""The guide's sections on gluing: joining backs to fronts before the cutting, and putting things together after it."""

from collections.abc import Iterator, Sequence

from cutsheet.core.geometry import flatten, heading
from cutsheet.core.piece import Assembly, Piece
from cutsheet.core.units import Length
from cutsheet.documents.guide import diagrams
from cutsheet.documents.guide.dials import dials_among
from cutsheet.documents.guide.print_job import GuideWriter, PrintJob
from cutsheet.documents.guide.replacing import replacing
from cutsheet.documents.tree import Beside, Block, Drawing, Figure, Figures, Heading, Line, Paragraph
from cutsheet.documents.writer import steps
from cutsheet.impose.imposition import Sheet
from cutsheet.impose.pages import say_which

_MOST_BOARDS_DRAWN = 4


def _illustrated(title: Heading, drawing: Drawing, width: float, caption: Line, lines: Sequence[Line]) -> list[Block]:
    figure = Figure(drawing, Length(min(width, 48 * drawing.aspect)), caption)
    return [title, Beside(figure, "right", (steps(lines),))]


def _mounting(name: str, sheets: Sequence[Sheet], write: GuideWriter) -> Line:
    return write.say(name, sheets=write.sheets(sheets), board=write.listed(write.stock(s.stock) for s in sheets))


def laminating(job: PrintJob, write: GuideWriter) -> list[Block]:
    """What is glued to whole sheets, before any cutting."""
    blocks = _backing(job, write)
    # A split board's flaps overlap, so it is mounted only once it is whole.
    later = set(job.sheets(*job.parts))
    if now := [s for sheets in job.mounted.values() for s in sheets if not s.has_backs and s not in later]:
        blocks += [write.heading("guide.mount"), Paragraph(_mounting("guide.mount-step", now, write))]
    return blocks


def _backing(job: PrintJob, write: GuideWriter) -> list[Block]:
    blocks: list[Block] = []
    if job.folded:
        lines = [write.say(f"guide.fold-step-{n}", sheets=write.sheets(job.folded)) for n in (1, 2, 3, 4)]
        drawing = diagrams.folding(job.options.paper, job.folded[0].forme)
        blocks += _illustrated(write.heading("guide.fold"), drawing, 34, write.say("guide.fold-caption"), lines)
    if job.paired:
        names = "1", "2", f"3-{job.options.flip}", "4"
        lines = [write.say(f"guide.pair-step-{name}", sheets=write.sheets(job.paired)) for name in names]
        drawing = diagrams.mounting(write.messages)
        blocks += _illustrated(write.heading("guide.pair"), drawing, 54, write.say("guide.pair-caption"), lines)
    return blocks


def assembling(job: PrintJob, write: GuideWriter) -> list[Block]:
    blocks = _split_nets(job, write)
    blocks += [block for assembly, nets in job.assemblies.items() for block in _nets(job, assembly, nets, write)]
    blocks += [
        *_stickers(job, write),
        *_boards(job, write),
        *replacing(job, write),
        *_folded(job, write),
        *_hinged(job, write),
        *_dials(job, write),
        *_sleeves(job, write),
    ]
    return [write.heading("guide.assemble"), *blocks] if blocks else []


def _subject(job: PrintJob, name: str, pieces: Sequence[Piece], write: GuideWriter) -> Heading:
    return write.heading("guide.subject", 2, subject=write.messages(name), sheets=write.sheets(job.sheets(*pieces)))


def _nets(job: PrintJob, assembly: Assembly, nets: Sequence[Piece], write: GuideWriter) -> list[Block]:
    title = _subject(job, assembly.title, nets, write)
    caption = write.say(assembly.caption, component=write.title(nets[0].component))
    lines = [write.say(step) for step in assembly.steps]
    return _illustrated(title, diagrams.net(nets[0]), assembly.figure_width, caption, lines)


def _split_nets(job: PrintJob, write: GuideWriter) -> list[Block]:
    """How the parts of boxes are joined, before they are folded as any box is."""
    if not (nets := [piece for piece in job.parts if piece.assembly]):
        return []
    lines = [write.say("assembly.parts-lay"), write.say("assembly.parts-flap")]
    if any(part.columns > 1 and part.rows > 1 for net in nets for part in job.parts[net].values()):
        lines.append(write.say("assembly.parts-strips"))
    if mounted := [sheet for sheet in job.sheets(*nets) if sheet.stock in job.mounted]:
        lines.append(_mounting("assembly.parts-mount", mounted, write))
    lines.append(write.say("assembly.parts-dry-mounted" if mounted else "assembly.parts-dry"))
    figures = []
    for net in nets:
        drawing, name = diagrams.joining(net, job.parts[net].values()), write.title(net.component, 60)
        caption = write.say(
            "assembly.parts-caption", name=say_which(net, name, write.messages), parts=len(job.parts[net])
        )
        figures.append(Figure(drawing, Length(min(130, 60 * drawing.aspect)), caption))
    return [_subject(job, "assembly.parts-title", nets, write), steps(lines), Figures(tuple(figures))]


def _folded(job: PrintJob, write: GuideWriter) -> list[Block]:
    pieces = [piece for piece in job.pieces if piece.folds and not piece.assembly and piece.stock not in job.mounted]
    if not pieces:
        return []
    names = write.titles(piece.component for piece in pieces)
    return [_subject(job, "guide.folded", pieces, write), write.paragraph("guide.folded-step", components=names)]


def _hinged(job: PrintJob, write: GuideWriter) -> list[Block]:
    if not (pieces := [piece for piece in job.hinged if not piece.only_parts]):
        return []
    names = ["guide.hinges-cut", "guide.hinges-tape"]
    if any(len(flatten(piece.folds)) > 1 for piece in pieces):
        names.append("guide.hinges-zigzag")
    if any(map(_folds_both_ways, pieces)):
        names.append("guide.hinges-chain")
    titles = write.titles(piece.component for piece in pieces)
    return [_subject(job, "guide.hinges", pieces, write), steps([write.say(name, components=titles) for name in names])]


def _folds_both_ways(piece: Piece) -> bool:
    return len({round(heading(start, end)) % 180 for start, end in flatten(piece.folds)}) > 1


def _dials(job: PrintJob, write: GuideWriter) -> Iterator[Block]:
    for dials in dials_among(job.pieces):
        yield _subject(job, "guide.dials", dials.pieces, write)
        yield write.paragraph("guide.dials-step", components=write.titles(piece.component for piece in dials.pieces))


def _stickers(job: PrintJob, write: GuideWriter) -> list[Block]:
    if not (dice := list(job.stickered)):
        return []
    names = "guide.stickers-step", "guide.stickers-seven" if any(len(die.faces) == 6 for die in dice) else ""
    line = write.sentences(*names, components=write.titles(die.component for die in dice))
    return [_subject(job, "guide.stickers", dice, write), Paragraph(line)]


def _boards(job: PrintJob, write: GuideWriter) -> list[Block]:
    if not (boards := [piece for piece in job.parts if not piece.assembly and not piece.only_parts]):
        return []
    lines = [write.say("guide.boards-lay"), write.say("guide.boards-flap")]
    if any(part.row for board in boards for part in job.parts[board].values()):
        lines.append(write.say("guide.boards-rows"))
    mounted = [sheet for sheet in job.sheets(*boards) if sheet.stock in job.mounted]
    for name, has_backs in (("guide.boards-mount", False), ("guide.boards-thick", True)):
        if sheets := [sheet for sheet in mounted if sheet.has_backs == has_backs]:
            lines.append(_mounting(name, sheets, write))
    figures = []
    for board in boards[:_MOST_BOARDS_DRAWN]:
        drawing = diagrams.joining(board, job.parts[board].values())
        size = write.size(board.outline.width, board.outline.height)
        caption = write.say("guide.boards-caption", name=write.board(board), parts=len(job.parts[board]), size=size)
        figures.append(Figure(drawing, Length(min(130, 50 * drawing.aspect)), caption))
    return [_subject(job, "guide.boards", boards, write), steps(lines), Figures(tuple(figures))]


def _sleeves(job: PrintJob, write: GuideWriter) -> list[Block]:
    if job.options.layout != "fronts":
        return []
    blocks: list[Block] = []
    if cards := job.cards:
        blocks += [_subject(job, "guide.sleeves", cards, write), write.paragraph("guide.sleeves-step")]
    if backed := [piece.component for piece in job.pieces if piece.back and not piece.kind.held_in_hand]:
        line = write.say("guide.no-backs", components=write.titles(backed)) + write.designer("guide.other-layout")
        blocks.append(Paragraph(line))
    return blocks
