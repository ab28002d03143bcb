"""Pages on paper. A page that fills its paper is printed as it is, and smaller ones share a sheet, edge to edge.

Unlike a piece, a page may reach the paper's edge, as its own margin stands in for the printer's. So A4 holds two of A5.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem, error, quoted
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, between, scale
from cutsheet.core.piece import Piece
from cutsheet.core.scene import Group, Text
from cutsheet.core.stock import is_board
from cutsheet.core.units import BLEED, format_mm
from cutsheet.core.visitor import extent, leaves
from cutsheet.impose.blocks import Batch, slots
from cutsheet.impose.cuts import find_cuts
from cutsheet.impose.dieline import Dieline
from cutsheet.impose.forme import Forme, behind
from cutsheet.impose.imposition import Cutout, Plan, Sheet
from cutsheet.impose.lattice import Spot
from cutsheet.impose.options import Marking, PrintOptions
from cutsheet.impose.paper import PAPERS, Paper
from cutsheet.impose.plan import as_printed
from cutsheet.impose.printable_area import flat_area

_SAME = 1.0  # millimetres by which a page may differ from a paper, and still be that paper
_HAIR = 0.01
_MOST_PAGES = 20_000


class _Grid(NamedTuple):
    columns: int
    rows: int
    turn: int

    @property
    def places(self) -> int:
        return self.columns * self.rows


def impose_pad(pieces: Sequence[Piece], options: PrintOptions) -> Plan:
    """Every copy of one component's pages. The plan has options of its own: backs are always the next page of the
    file, and a page that is too large for the paper has paper of its own size."""
    pieces = as_printed(pieces, options)
    first = pieces[0]
    if (total := sum(piece.count for piece in pieces) * options.copies) > _MOST_PAGES:
        message = f"that would be {total:,} pages of {quoted(first.component)}"
        raise error(message, first.pos, f"print at most {_MOST_PAGES:,} at a time: lower its `count` or --copies")
    dieline, has_backs = Dieline(first.outline, own_bleed=first.bleed), options.layout != "fronts"
    cutouts = [Cutout(piece, dieline, piece.stock, piece.front, piece.back if has_backs else None) for piece in pieces]
    queue = [cutout for cutout in cutouts for _ in range(cutout.piece.count)] * options.copies
    grid = None if _is_paper(dieline.box, options.paper) else _fullest_grid(cutouts, options)
    own = _shared_options(options, first.stock) if grid else _whole_options(dieline.box, options)
    size = grid.places if grid else 1
    forme = cache(lambda count: _shared_forme(dieline, grid, count, own) if grid else _whole_forme(dieline, own))
    loads = [tuple(queue[start : start + size]) for start in range(0, len(queue), size)]
    sheets = tuple(Sheet(number, first.stock, forme(len(load)), load) for number, load in enumerate(loads, 1))
    return Plan(own, sheets, tuple(_lost_words(sheets, options)))


def _is_paper(page: Rect, paper: Paper) -> bool:
    return math.dist(sorted(page[2:]), (paper.width, paper.height)) <= _SAME


def _shared_options(options: PrintOptions, stock: str) -> PrintOptions:
    """Backs that are glued to board are lined up by the paper's edges, however the printer turns a sheet."""
    names = ("margin",) if is_board(stock) else ("flip", "offset", "printer", "margin")
    kept = {name: options.given[name] for name in names if name in options.given}
    marks = "none" if options.marks == "none" else "lines"  # as there may be no paper beside a page to mark its ends
    return PrintOptions(paper=options.paper, ink=options.ink, copies=options.copies, marks=marks, **kept)


def _whole_options(page: Rect, options: PrintOptions) -> PrintOptions:
    """The page stays upright, to be read on a screen too. It turns on its upright edge, as its back was drawn to."""
    named = next((paper for paper in (options.paper, *PAPERS.values()) if _is_paper(page, paper)), None)
    paper = Paper(named.name if named else f"{page.width:g}x{page.height:g}mm", page.width, page.height)
    flip = "short" if page.width > page.height else "long"
    return PrintOptions(paper=paper, flip=flip, ink=options.ink, copies=options.copies, marks="none")


def _whole_forme(dieline: Dieline, options: PrintOptions) -> Forme:
    page = options.paper.box
    placed = slots(Batch(dieline, 1, 0.0), [Spot(0, page)], (0.0, 0.0))
    return Forme(tuple(placed), page, page, scale(-1, 1, page.center), marking=Marking("none"))


def _fullest_grid(cutouts: Sequence[Cutout], options: PrintOptions) -> _Grid | None:
    """Pages go as far into the printer's margin as they can spare. One that cannot share a sheet, and has no room
    for that margin, is still printed. None if it is larger than the paper."""
    box, gap = cutouts[0].dieline.box, 2 * (cutouts[0].dieline.own_bleed or 0.0)
    scenes = {scene for cutout in cutouts for scene in (cutout.front, cutout.back) if scene}
    spare = min([cutouts[0].piece.safe, *(_inset(word, box) for scene in scenes for word, _ in _words(scene))])

    def grids(margin: float) -> Iterator[_Grid]:
        room = options.paper.box.grown(-margin)
        for turn, (width, height) in ((0, box[2:]), (90, (box.height, box.width))):
            across, down = (room.width + gap + _HAIR) / (width + gap), (room.height + gap + _HAIR) / (height + gap)
            yield _Grid(math.floor(across), math.floor(down), turn)

    margins = options.margin, max(0.0, options.margin - max(0.0, spare))
    best = max((grid for margin in margins for grid in grids(margin)), key=lambda grid: grid.places)
    return best if best.places else next((_Grid(1, 1, grid.turn) for grid in grids(0.0) if grid.places), None)


def _shared_forme(dieline: Dieline, grid: _Grid, count: int, options: PrintOptions) -> Forme:
    """The last sheet lines up with the full ones, to be cut in one stack."""
    paper, gap = options.paper.box, 2 * (dieline.own_bleed or 0.0)
    width, height = (dieline.box.height, dieline.box.width) if grid.turn else dieline.box[2:]
    block = paper.centered(grid.columns * (width + gap) - gap, grid.rows * (height + gap) - gap)
    places = (divmod(index, grid.columns) for index in range(count))
    spots = [Spot(grid.turn, Rect(x * (width + gap), y * (height + gap), width, height)) for y, x in places]
    bleed = BLEED if dieline.own_bleed is None else dieline.own_bleed
    placed = slots(Batch(dieline, count, bleed, shared=not gap), spots, block[:2])
    cutting, inside = find_cuts(placed, paper), paper.grown(-_SAME)
    needed = (cut for cut in cutting.cuts if _inset(Rect(*between(cut.start, cut.end, 0.5), 0, 0), inside) > 0)
    cutting = cutting._replace(cuts=tuple(needed))  # the paper's own edge needs none
    area = paper.grown(-options.margin)
    return Forme(tuple(placed), paper, area, flat_area(options).reflection, cutting=cutting, marking=options.marking)


def _inset(box: Rect, within: Rect) -> float:
    """How near it comes to the edge."""
    return min(box.x - within.x, box.y - within.y, within.right - box.right, within.bottom - box.bottom)


def _words(scene: Group, place: Matrix = IDENTITY) -> Iterator[tuple[Rect, Text]]:
    for item, matrix in leaves(scene):
        if isinstance(item, Text) and item.text.strip() and (box := extent(item)):
            yield box.moved(matrix.then(place)), item


def _lost_words(sheets: Sequence[Sheet], options: PrintOptions) -> Iterator[Problem]:
    """A background may end short of the paper's edge, but words must not."""
    blank = options.margin if options.printer.unprintable is None else options.printer.unprintable
    for cutout, slot, forme in dict.fromkeys((*each, sheet.forme) for sheet in sheets for each in sheet.placements):
        for scene, place in ((cutout.front, slot.matrix), (cutout.back, behind(slot, forme.reflection))):
            for box, text in _words(scene, place) if scene else ():
                if _inset(box, forme.page) < blank - _SAME:
                    message = (
                        f"the text {quoted(text.text)} is within {format_mm(blank)} of the paper's edge, "
                        "where a printer may leave it out"
                    )
                    remedy = "put it `in: safe`, with a `safe` margin of that much or more"
                    yield Problem(message, text.pos, remedy, cutout.piece.name, severity="warning")
                    return
