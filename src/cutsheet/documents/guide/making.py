"""The guide's sections on handwork: joining backs to fronts, cutting out, and putting together."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cutsheet.documents.guide import diagrams
from cutsheet.documents.guide.print_job import PrintJob
from cutsheet.documents.guide.wording import (
    bullets,
    contents,
    listed,
    paragraph,
    say,
    sheet_names,
    short,
    size_of,
    steps,
)
from cutsheet.documents.tree import Beside, Block, Drawing, Figure, Figures, Heading, Line
from cutsheet.impose.imposition import Sheet
from cutsheet.kinds import KINDS
from cutsheet.piece import Piece, PieceKind
from cutsheet.units import Length

_MOST_SHEETS_DRAWN = 8
_MOST_BOARDS_DRAWN = 4


def _illustrated(title: Heading, drawing: Drawing, width: float, caption: Line, lines: Sequence[Line]) -> list[Block]:
    figure = Figure(drawing, Length(min(width, 48 * drawing.aspect)), caption)
    return [title, Beside(figure, "right", (steps(lines),))]


def laminating(job: PrintJob) -> list[Block]:
    """What is glued to whole sheets, before any cutting."""
    blocks = _backing(job)
    # A split board's flaps overlap, so it is mounted only once it is whole.
    later = set(job.sheets(*job.parts))
    if plain := [s for sheets in job.mounted.values() for s in sheets if not s.has_backs and s not in later]:
        sentence = "Glue {} to the {}, smoothing from the middle. Let it dry under a book before you cut."
        blocks += [Heading(say("Mount")), paragraph(sentence, sheet_names(plain), listed(s.stock for s in plain))]
    return blocks


def _backing(job: PrintJob) -> list[Block]:
    if job.folded:
        lines = [
            say("Score {} along the fold line, from edge to edge.", sheet_names(job.folded)),
            say("Fold with the print on the outside. Follow the line, and not the paper's edges: they need not meet."),
            say("Open the sheet, glue the whole of the inside, and close it, smoothing away from the fold."),
            say("Let it dry under a book. Then cut through both layers, from the side with the marks."),
        ]
        drawing = diagrams.folding(job.options.paper, job.folded[0].forme)
        return _illustrated(Heading(say("Fold and glue")), drawing, 34, say("Backs fold behind fronts."), lines)
    if job.paired:
        lines = [
            say("For {}, a page of backs follows the page of fronts. Pair them up.", sheet_names(job.paired)),
            say("Glue the fronts to the board, if you use one. Push pins straight through the crosshair targets."),
            say(
                "Prick the targets on the backs, and glue their blank side. Slide them onto the pins, print outwards, "
                "with the top edges of the two pages {}.",
                "together" if job.options.flip == "long" else "at opposite ends",
            ),
            say("Smooth from the middle, take out the pins, and let it dry under a book before you cut."),
        ]
        return _illustrated(
            Heading(say("Glue the backs on")), diagrams.mounting(), 54, say("Pins line the targets up."), lines
        )
    return []


def cutting(job: PrintJob, cut_files: Sequence[str]) -> list[Block]:
    if not job.plan.sheets:
        return []
    blocks: list[Block] = [
        Heading(say("Cut")),
        paragraph("Work on the fronts, in this order. The drawings number the lines of each sort of sheet:"),
        bullets(_cuts(job)),
        Figures(tuple(_sheet_figures(job))),
    ]
    if cut_files:
        names = cut_files[0] if len(cut_files) == 1 else f"{cut_files[0]} to {cut_files[-1]}"
        marks = " Let it read the registration marks first." * job.options.registration
        blocks.append(
            paragraph(
                f"**With a cutting machine,** load {{}} at true size, one for each sheet.{marks}",
                names,
            )
        )
    return blocks


def _cuts(job: PrintJob) -> Iterator[Line]:
    kinds = job.cutting
    if "score" in kinds:
        yield say("**Score** the dashed lines along a ruler while the sheet is whole. Press a groove, and do not cut.")
    if "straight" in kinds:
        yield say(
            "**Straight cuts.** Lay the ruler between two facing marks, on top of the pieces that "
            "you are keeping. Use several light strokes, and stop short of the paper's edge: the margin then holds the "
            "sheet, and its marks, together. Make all the cuts in one direction before the next."
        )
    if "hexes" in kinds:
        yield say("**Hexes** take three directions. No marked line enters a hex, and the small triangles are waste.")
    if any(piece.outline.holes for piece in job.pieces):
        yield say("**Rings.** Cut out the hole first, while there is still paper round it to hold.")
    if any(piece.slits for piece in job.pieces):
        yield say("**Slits.** Cut the short solid lines at the ends of the box's tuck flaps.")
    if "edges" in kinds:
        yield say(
            "**Lined edges.** Where a thin line runs all along a straight edge, a cut right across would hit another "
            "piece. Lay the ruler just inside the line, and cut **only as far as the line goes**."
        )
    if "outline" in kinds:
        yield say(
            "**Outlines.** Cut roughly round each piece that has a thin line round it, and then just inside that line."
        )


def _sheet_figures(job: PrintJob) -> Iterator[Figure]:
    """The first sheet of each sort, with the commonest sorts preferred."""
    sorts: dict[object, list[Sheet]] = defaultdict(list)
    keys: dict[object, object] = {}
    for sheet in job.plan.sheets:
        if sheet.forme not in keys:
            keys[sheet.forme] = sheet.cutting, frozenset(slot.dieline.outline for slot in sheet.forme.slots)
        sorts[keys[sheet.forme]].append(sheet)
    commonest = sorted(sorts.values(), key=len, reverse=True)[:_MOST_SHEETS_DRAWN]
    for sheets in sorted(commonest, key=lambda sheets: sheets[0].number):
        drawing = diagrams.cut_order(job.options.paper, sheets[0].forme)
        caption = say("**{}**\n{}", sheet_names(sheets).capitalize(), short(contents(sheets), 90))
        yield Figure(drawing, Length(38), caption)


def assembling(job: PrintJob) -> list[Block]:
    blocks = [block for kind in KINDS.values() for block in (*_nets(job, kind), *_stickers(job, kind))]
    blocks += [*_boards(job), *_sleeves(job)]
    return [Heading(say("Assemble")), *blocks] if blocks else []


def _subject(job: PrintJob, what: str, pieces: Sequence[Piece]) -> Heading:
    return Heading(say("{} ({})", what, sheet_names(job.sheets(*pieces))), 2)


def _nets(job: PrintJob, kind: PieceKind) -> list[Block]:
    if not (assembly := kind.assembly) or not (nets := job.nets(kind)):
        return []
    title, caption = _subject(job, assembly.title, nets), say(assembly.caption, short(nets[0].component, 40))
    return _illustrated(title, diagrams.net(nets[0]), assembly.figure_width, caption, list(map(say, assembly.steps)))


def _stickers(job: PrintJob, kind: PieceKind) -> list[Block]:
    if not (dice := [die for die in job.stickered if die.kind is kind]):
        return []
    sentence = "Do one die at a time ({}). Centre a sticker on each face, and rub its edges down."
    if any(len(die.faces) == 6 for die in dice):
        sentence += " On a numbered six-sided die, opposite faces add up to seven."
    return [_subject(job, "Dice stickers", dice), paragraph(sentence, listed(die.component for die in dice))]


def _boards(job: PrintJob) -> list[Block]:
    if not (boards := list(job.parts)):
        return []
    lines = [
        say("Lay the parts out by their labels: letters run from left to right, and numbers from top to bottom."),
        say(
            "A part's right and bottom joins have a flap. Glue it **under** the next part, so that the edge of that "
            "part lies on the line with the arrowheads."
        ),
    ]
    if any(part.row for parts in job.parts.values() for part in parts.values()):
        lines.append(say("Join each row from left to right, and then join the rows from top to bottom."))
    if thick := [s for s in job.sheets(*boards) if s.stock in job.mounted and not s.has_backs]:
        sentence = "Only now glue what came from {} to the {}, and trim round it."
        lines.append(say(sentence, sheet_names(thick), listed(sheet.stock for sheet in thick)))
    if stiff := [s for s in job.sheets(*boards) if s.stock in job.mounted and s.has_backs]:
        sentence = "The parts on {} are too thick to overlap. Cut their flaps off at that line, and tape the joins."
        lines.append(say(sentence, sheet_names(stiff)))
    figures = []
    for board in boards[:_MOST_BOARDS_DRAWN]:
        drawing, size = diagrams.joining(board, job.parts[board].values()), size_of(*board.outline.box()[2:])
        caption = say(
            "**{}**: {} parts make {}.",
            short(board.id if board.id == board.component else board.name, 60),
            len(job.parts[board]),
            size,
        )
        figures.append(Figure(drawing, Length(min(130, 50 * drawing.aspect)), caption))
    return [_subject(job, "Boards", boards), steps(lines), Figures(tuple(figures))]


def _sleeves(job: PrintJob) -> list[Block]:
    if job.options.layout != "fronts":
        return []
    cards = [piece for piece in job.pieces if piece.kind.held_in_hand]
    blocks: list[Block] = []
    if cards:
        sentence = "Slide each card into a sleeve, in front of a spare card. Give each deck sleeves of one colour."
        blocks += [_subject(job, "Sleeves", cards), paragraph(sentence)]
    if backed := [piece.component for piece in job.pieces if piece.back and not piece.kind.held_in_hand]:
        sentence = "This layout leaves out the backs of the {}. If the game needs them, build with another --layout."
        blocks.append(paragraph(sentence, listed(backed)))
    return blocks
