"""Draws where to cut and where to score. Every line is black edged with white, to show on any art."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cutsheet.core.diagnostics import Problem
from cutsheet.core.geometry import Line, Path, Point, Rect, between, one_path, polyline, rectangle, transformed, without
from cutsheet.core.scene import BLACK, WHITE, Color, Group, Item, Shape, Stroke
from cutsheet.impose.blocks import TRACE
from cutsheet.impose.cuts import MARK_GAP, MARK_WIDTH
from cutsheet.impose.dieline import clipped, within
from cutsheet.impose.forme import Cut, Forme, Slot
from cutsheet.impose.paper import Paper
from cutsheet.impose.printable_area import MARK_STROKE, registration_marks

_LENGTH = 6.0  # of a cut mark, beyond the bleed
_SHORTEST = 2.7  # a mark runs on into the margin rather than be shorter than this
_VISIBLE = 1.0  # the least of a mark that a ruler can be laid on
_ACROSS = 1e4  # longer than any sheet

_INK = Stroke(BLACK, TRACE, join="round")
_EDGING = Stroke(WHITE, MARK_WIDTH, join="round")
_DIVIDER = Stroke(Color(0.5, 0.5, 0.5), 0.35)
_HAIRLINE = Stroke(BLACK, 0.1)  # on an edge that two pieces share, so that the knife takes it away
_SCORE = Stroke(BLACK, 0.12, dash=(1.2, 1.2))
_SCORE_EDGING = Stroke(WHITE, 0.12)


class _Marked(NamedTuple):
    """What shows one cut."""

    marks: list[Line]
    substitutes: list[Line]  # for marks that are lost in the margin


def cut_marks(forme: Forme) -> list[Line]:
    """The marks that lie on the lines of straight cuts, and the lines that divide the sheet."""
    return [*(mark for marks, _ in _marked(forme) for mark in marks), *_dividers(forme)]


def needs_margin(forme: Forme) -> bool:
    """Whether some cut would have fewer than two marks on a printer that leaves the margin blank."""
    marked = _marked(forme) if forme.marking.style == "ends" else ()
    return any(len(_shown([*marks, *substitutes], forme, 2)) < 2 for marks, substitutes in marked)


def unmarked_warnings(formes: Iterable[Forme]) -> Iterator[Problem]:
    """A wide gap before each mark may leave a cut with no marks to lay a ruler on."""
    for forme in formes:
        if forme.marking.gap and any(len(marks) + len(substitutes) < 2 for marks, substitutes in _marked(forme)):
            message = f"a gap of {forme.marking.gap:g}mm leaves no room to mark some cuts"
            yield Problem(message, None, "use a smaller --mark-gap, or --marks lines", severity="warning")
            return


def _dividers(forme: Forme) -> list[Line]:
    lines = forme.cutting.dividers if forme.marking.style != "none" else ()
    return list(filter(None, (clipped(line, forme.area) for line in lines)))


@lru_cache(maxsize=64)
def _marked(forme: Forme) -> list[_Marked]:
    found = ((cut, _marks(cut, forme)) for cut in forme.cutting.cuts)
    return [_Marked(marks, list(_substitutes(cut, marks, forme))) for cut, marks in found]


def _marks(cut: Cut, forme: Forme) -> list[Line]:
    """The marks of one cut: one at each end, and those in the gutters between pieces. They stay on its block."""
    style, gap, asked = forme.marking
    if style not in ("ends", "lines"):
        return []
    back = 0.0 if gap is None else gap - MARK_GAP
    length = _ACROSS if style == "lines" else asked or _LENGTH + forme.widest_bleed
    marks = []
    for tip, tail in ((cut.start, cut.end), (cut.end, cut.start)):
        tip, far = _toward(tip, tail, -back), _toward(tip, tail, -back - length)
        _, leaves = within((tip, far), forme.area) or (0.0, 0.0)
        marks.append((tip, far if asked else _toward(tip, far, max(_SHORTEST, leaves * length))))
    for near, far in cut.gaps:
        if (room := math.dist(near, far) - 2 * back) > MARK_WIDTH:
            near, far = _toward(near, far, back), _toward(far, near, back)
            if room > (2 if asked else 3) * length:
                marks += [(near, _toward(near, far, length)), (far, _toward(far, near, length))]
            else:
                marks.append((near, far))
    paper = cut.block.grown(-MARK_WIDTH / 2)
    return list(filter(None, (clipped(mark, paper) for mark in marks)))


def _substitutes(cut: Cut, marks: Sequence[Line], forme: Forme) -> Iterator[Line]:
    """For a cut whose marks are lost in the margin: a short line beside the piece at each lost end."""
    shown = _shown(marks, forme, 2)
    if len(shown) < 2 and (flanks := [flank for flank in cut.flanks if math.dist(*flank) > _SHORTEST]):
        for tip in _lost_ends(cut, shown):
            start, end = min(flanks, key=lambda flank: min(math.dist(tip, point) for point in flank))
            length = min(_LENGTH, math.dist(start, end))
            from_start = math.dist(tip, start) < math.dist(tip, end)
            yield (start, _toward(start, end, length)) if from_start else (_toward(end, start, length), end)


def _lost_ends(cut: Cut, shown: Sequence[Line]) -> Iterator[Point]:
    """The ends that have no mark beyond them."""
    length = math.dist(cut.start, cut.end)
    for tip, tail in ((cut.start, cut.end), (cut.end, cut.start)):
        if not any(math.dist(tail, far) > length + _VISIBLE / 2 for _, far in shown):
            yield tip


def _shown(marks: Iterable[Line], forme: Forme, most: int) -> list[Line]:
    """The first of the marks that a printer draws even if it leaves the margin blank."""
    inside = filter(None, (clipped(mark, forme.area) for mark in marks))
    return list(islice((mark for mark in inside if math.dist(*mark) >= _VISIBLE), most))


def draw_cuts(forme: Forme, slugs: Sequence[Rect]) -> list[Item]:
    """Where to cut, as seen on the front page. The lines give way to the `slugs` of the label and the ruler."""
    style = forme.marking.style
    if style == "none":
        return []
    marks = _path(_outside((mark for marked in _marked(forme) for mark in marked.marks), slugs))
    edges = _drawn_edges(forme)

    def lines(width: float) -> Path:
        """Those beside a piece lie just outside it, whatever their width."""
        return *marks, *_path(_beside(edge, width / 2) for edge in edges), *_traces(forme.outlined, width / 2)

    shared = [(cut.start, cut.end) for cut in forme.cutting.cuts if cut.shared] if style == "lines" else []
    shapes = (
        Shape(_path(_outside(_dividers(forme), slugs)), stroke=_DIVIDER),
        Shape(lines(MARK_WIDTH), stroke=_EDGING),
        Shape(lines(TRACE), stroke=_INK),
        Shape(_path(shared), stroke=_HAIRLINE),
    )
    outlines = [_outline(slot) for slot in forme.slots if slot.straight] if style == "outlines" else []
    return [*(shape for shape in shapes if shape.path), *outlines]


def _drawn_edges(forme: Forme) -> list[Line]:
    """The straight edges of pieces that get a line beside them."""
    cutting = forme.cutting
    if forme.marking.style == "ends":
        return [*cutting.edges, *(line for marked in _marked(forme) for line in marked.substitutes)]
    if forme.marking.style == "lines":
        return [*cutting.edges, *(flank for cut in cutting.cuts if not cut.shared for flank in cut.flanks)]
    return []


def draw_folds(forme: Forme, slugs: Sequence[Rect]) -> list[Item]:
    """The sheet's own fold, and the folds and slits of its pieces."""
    items: list[Item] = []
    if forme.fold:
        items.append(Shape(_path(_outside([forme.fold], slugs)), stroke=Stroke(BLACK, TRACE, dash=(3, 2))))
    return items + [_scores(slot) for slot in forme.slots if slot.dieline.scores or slot.dieline.slits]


def _outline(slot: Slot) -> Group:
    """A line round a straight-edged piece, within its own bleed. If it has too little, the line is on the cut."""
    line = slot.dieline.line
    if slot.shared or slot.bleed < MARK_WIDTH:
        return Group((Shape(line(), stroke=_HAIRLINE),), slot.matrix)
    return Group(
        (Shape(line(MARK_WIDTH / 2), stroke=_EDGING), Shape(line(TRACE / 2), stroke=_INK)), slot.matrix, slot.clip
    )


def draw_registration(paper: Paper) -> list[Item]:
    square, *corners = registration_marks(paper)
    return [Shape(rectangle(square), BLACK), *(Shape(path, stroke=Stroke(BLACK, MARK_STROKE)) for path in corners)]


def _traces(slots: Sequence[Slot], offset: float) -> Path:
    lines = {dieline: dieline.line(offset) for dieline in {slot.dieline for slot in slots}}
    return one_path(transformed(lines[slot.dieline], slot.matrix) for slot in slots)


def _scores(slot: Slot) -> Group:
    """Folds and slits lie on the piece itself, so they are as fine as can be seen."""
    folds, slits = slot.dieline.scores, slot.dieline.slits
    items = (Shape(folds, stroke=_SCORE_EDGING), Shape(folds, stroke=_SCORE))
    return Group((*items, Shape(slits, stroke=_EDGING), Shape(slits, stroke=_INK)), slot.matrix, slot.clip)


def _path(lines: Iterable[Line]) -> Path:
    return one_path(map(polyline, lines))


def _toward(start: Point, end: Point, distance: float) -> Point:
    return between(start, end, distance / math.dist(start, end))


def _beside(edge: Line, distance: float) -> Line:
    """Moved to its left, which is outwards on a clockwise outline."""
    (x0, y0), (x1, y1) = edge
    share = distance / math.dist(*edge)
    x, y = share * (y1 - y0), share * (x0 - x1)
    return (x0 + x, y0 + y), (x1 + x, y1 + y)


def _outside(lines: Iterable[Line], boxes: Sequence[Rect]) -> Iterator[Line]:
    for line in lines:
        (x0, y0), (x1, y1), length = *line, math.dist(*line)
        left, right, top, bottom = min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1)
        near = [b for b in boxes if b.x <= right and left <= b.x + b.width and b.y <= bottom and top <= b.y + b.height]
        for start, end in without((0.0, 1.0), filter(None, (within(line, box) for box in near))):
            yield _toward(*line, start * length), _toward(*line, end * length)
