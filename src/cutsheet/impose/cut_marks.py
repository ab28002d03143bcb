"""Draws where to cut and where to score. Every line is black edged with white, to show on any art."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from cutsheet.geometry import Interval, Path, Point, Rect, polyline, rectangle, transformed, without
from cutsheet.impose.cuts import MARK_WIDTH
from cutsheet.impose.imposition import Cut, Forme, Line, Slot
from cutsheet.impose.paper import Paper
from cutsheet.impose.printable_area import MARK_STROKE, registration_marks
from cutsheet.impose.step_repeat import TRACE
from cutsheet.scene import BLACK, WHITE, Group, Item, Shape, Stroke

_LENGTH = 6.0  # of a cut mark, beyond the bleed
_SHORTEST = 2.7  # a mark runs on into the margin rather than be shorter than this
_VISIBLE = 1.0  # the least of a mark that a ruler can be laid on

_INK = Stroke(BLACK, TRACE, join="round")
_EDGING = Stroke(WHITE, MARK_WIDTH, join="round")
_SCORE = Stroke(BLACK, 0.12, dash=(1.2, 1.2))
_SCORE_EDGING = Stroke(WHITE, 0.12)


def cut_marks(forme: Forme) -> list[Line]:
    return [mark for cut in forme.cuts for mark in _marks(cut, forme)]


def needs_margin(forme: Forme) -> bool:
    """Whether some cut would have fewer than two marks on a printer that leaves the margin blank."""
    return any(len(_shown([*_marks(cut, forme), *_substitutes(cut, forme)], forme)) < 2 for cut in forme.cuts)


def _marks(cut: Cut, forme: Forme) -> Iterator[Line]:
    """The marks of one cut: one at each end, and those in the gutters between pieces."""
    length = _LENGTH + max(slot.bleed for slot in forme.slots)
    for tip, tail in ((cut.start, cut.end), (cut.end, cut.start)):
        far = _toward(tip, tail, -length)
        _, leaves = _within((tip, far), forme.area) or (0.0, 0.0)
        yield tip, _toward(tip, far, max(_SHORTEST, leaves * length))
    for near, far in cut.gaps:
        if math.dist(near, far) > 3 * length:
            yield from ((near, _toward(near, far, length)), (far, _toward(far, near, length)))
        elif math.dist(near, far) > MARK_WIDTH:
            yield near, far


def _substitutes(cut: Cut, forme: Forme) -> Iterator[Line]:
    """For a cut whose marks are lost in the margin: a short line beside the piece at each lost end."""
    marks = list(_marks(cut, forme))
    flanks = [flank for flank in cut.flanks if math.dist(*flank) > _SHORTEST]
    if flanks and len(_shown(marks, forme)) < 2:
        for tip, _ in (mark for mark in marks[:2] if not _shown([mark], forme)):
            start, end = min(flanks, key=lambda flank: min(math.dist(tip, point) for point in flank))
            length = min(_LENGTH, math.dist(start, end))
            from_start = math.dist(tip, start) < math.dist(tip, end)
            yield (start, _toward(start, end, length)) if from_start else (_toward(end, start, length), end)


def _shown(marks: Iterable[Line], forme: Forme) -> list[Line]:
    """The marks that a printer draws even if it leaves the margin blank."""
    spans = ((mark, _within(mark, forme.area) or (0.0, 0.0)) for mark in marks)
    return [mark for mark, (enters, leaves) in spans if (leaves - enters) * math.dist(*mark) >= _VISIBLE]


def draw_marks(forme: Forme, marks: Sequence[Line], slugs: Sequence[Rect]) -> list[Item]:
    """All the lines of a front page. They give way to the `slugs` of the label and the ruler."""
    across = _path(part for mark in marks for part in _outside(mark, slugs))
    edges = [*forme.edges, *(line for cut in forme.cuts for line in _substitutes(cut, forme))]
    ink, edging = (
        (*across, *_path(_beside(edge, width / 2) for edge in edges), *_traces(forme.slots, width / 2))
        for width in (TRACE, MARK_WIDTH)
    )
    items: list[Item] = [Shape(edging, stroke=_EDGING), Shape(ink, stroke=_INK)]
    if forme.fold:
        fold = _path(_outside(forme.fold, slugs))
        items.append(Shape(fold, stroke=Stroke(BLACK, TRACE, dash=(3, 2))))
    return items + [_scores(slot) for slot in forme.slots if slot.dieline.folds or slot.dieline.slits]


def draw_registration(paper: Paper) -> list[Item]:
    square, *corners = registration_marks(paper)
    return [Shape(rectangle(square), BLACK), *(Shape(path, stroke=Stroke(BLACK, MARK_STROKE)) for path in corners)]


def _traces(slots: Sequence[Slot], offset: float) -> Path:
    lines = {dieline: dieline.line(offset) for dieline in {slot.dieline for slot in slots if not slot.straight}}
    return tuple(s for slot in slots if not slot.straight for s in transformed(lines[slot.dieline], slot.matrix))


def _scores(slot: Slot) -> Group:
    """Folds and slits lie on the piece itself, so they are as fine as can be seen."""
    folds, slits = slot.dieline.folds, slot.dieline.slits
    items = (Shape(folds, stroke=_SCORE_EDGING), Shape(folds, stroke=_SCORE))
    return Group((*items, Shape(slits, stroke=_EDGING), Shape(slits, stroke=_INK)), slot.matrix, slot.clip)


def _path(lines: Iterable[Line]) -> Path:
    return tuple(segment for line in lines for segment in polyline(line))


def _toward(start: Point, end: Point, distance: float) -> Point:
    share = distance / math.dist(start, end)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _beside(edge: Line, distance: float) -> Line:
    """Moved to its left, which is outwards on a clockwise outline."""
    (x0, y0), (x1, y1) = edge
    share = distance / math.dist(*edge)
    x, y = share * (y1 - y0), share * (x0 - x1)
    return (x0 + x, y0 + y), (x1 + x, y1 + y)


def _within(line: Line, box: Rect) -> Interval | None:
    """The shares of its length at which a line enters and leaves a box."""
    enters, leaves = 0.0, 1.0
    for start, end, low, size in zip(*line, box[:2], box[2:], strict=True):
        if abs(end - start) > 1e-9:
            first, last = sorted((edge - start) / (end - start) for edge in (low, low + size))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low - 1e-6 <= start <= low + size + 1e-6:
            return None
    return (enters, leaves) if enters < leaves else None


def _outside(line: Line, boxes: Sequence[Rect]) -> Iterator[Line]:
    length = math.dist(*line)
    for start, end in without((0.0, 1.0), filter(None, (_within(line, box) for box in boxes))):
        yield _toward(*line, start * length), _toward(*line, end * length)
