"""Draws where to cut and where to score. Every line is black edged with white, to show on any art."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from cutsheet.geometry import Path, Point, Rect, polyline, rectangle, transformed
from cutsheet.impose.blank import Span, without
from cutsheet.impose.cuts import MARK_WIDTH
from cutsheet.impose.paper import Paper
from cutsheet.impose.patterns import TRACE
from cutsheet.impose.rooms import MARK_STROKE, registration_marks
from cutsheet.impose.sheet import Forme, Line, Slot
from cutsheet.scene import BLACK, WHITE, Group, Item, Shape, Stroke

_LENGTH = 6.0  # of a cut mark, beyond the bleed
_SHORTEST = 2.7  # a mark runs on into the margin rather than be shorter than this

_INK = Stroke(BLACK, TRACE, join="round")
_EDGING = Stroke(WHITE, MARK_WIDTH, join="round")
_SCORE = Stroke(BLACK, 0.12, dash=(1.2, 1.2))
_SCORE_EDGING = Stroke(WHITE, 0.12)


def cut_marks(forme: Forme) -> list[Line]:
    """Both ends of every straight cut, and its stretches through the gutters."""
    length = _LENGTH + max(slot.bleed for slot in forme.slots)
    marks = []
    for start, end, gaps in forme.cuts:
        for tip, tail in ((start, end), (end, start)):
            far = _toward(tip, tail, -length)
            _, leaves = _within((tip, far), forme.area) or (0.0, 0.0)
            marks.append((tip, _toward(tip, far, max(_SHORTEST, leaves * length))))
        for near, far in gaps:
            if math.dist(near, far) > 3 * length:
                marks += [(near, _toward(near, far, length)), (far, _toward(far, near, length))]
            elif math.dist(near, far) > MARK_WIDTH:
                marks.append((near, far))
    return marks


def draw_marks(forme: Forme, marks: Sequence[Line], seats: Sequence[Rect]) -> list[Item]:
    """All the lines of a front page. They give way to the `seats` of the label and the ruler."""
    across = _path(part for mark in marks for part in _outside(mark, seats))
    ink, edging = (
        (*across, *_path(_beside(edge, width / 2) for edge in forme.edges), *_traces(forme.slots, width / 2))
        for width in (TRACE, MARK_WIDTH)
    )
    items: list[Item] = [Shape(edging, stroke=_EDGING), Shape(ink, stroke=_INK)]
    if forme.fold:
        fold = _path(_outside(forme.fold, seats))
        items.append(Shape(fold, stroke=Stroke(BLACK, TRACE, dash=(3, 2))))
    return items + [_scores(slot) for slot in forme.slots if slot.blank.folds or slot.blank.slits]


def draw_registration(paper: Paper) -> list[Item]:
    square, *corners = registration_marks(paper)
    return [Shape(rectangle(square), BLACK), *(Shape(path, stroke=Stroke(BLACK, MARK_STROKE)) for path in corners)]


def _traces(slots: Sequence[Slot], offset: float) -> Path:
    lines = {blank: blank.line(offset) for blank in {slot.blank for slot in slots if not slot.straight}}
    return tuple(s for slot in slots if not slot.straight for s in transformed(lines[slot.blank], slot.matrix))


def _scores(slot: Slot) -> Group:
    """Folds and slits lie on the piece itself, so they are as fine as can be seen."""
    folds, slits = slot.blank.folds, slot.blank.slits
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


def _within(line: Line, box: Rect) -> Span | None:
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
