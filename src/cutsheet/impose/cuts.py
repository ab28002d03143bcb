"""Finds the straight cuts of a sheet. An edge gets a cut right across only if that would enter no piece."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cutsheet.geometry import Interval, Matrix, Point, edges, rotate, without
from cutsheet.impose.dieline import Dieline, extent
from cutsheet.impose.imposition import Cut, Line, Slot

MARK_WIDTH = 0.5  # with its white edging
_CLEAR = 0.3  # from a mark to a finished piece
_SAME = 1e-3  # lines this close are one
_NEAR_MISS = 1.4  # less than the least bleed, so that the next block of pieces is never this near
_TICK = 1.4  # how far the mark of a shared edge sticks out of its block


class _Hull(NamedTuple):
    """A piece, turned so that the cuts in question are level."""

    top: float
    bottom: float
    corners: list[Point]
    slot: Slot


class _Side(NamedTuple):
    y: float
    span: Interval  # clockwise round its piece
    dieline: Dieline


def find_cuts(slots: Sequence[Slot]) -> tuple[tuple[Cut, ...], tuple[Line, ...]]:
    """The cuts across the sheet, and lines to draw along the straight edges that those leave out."""
    outlines = [(slot, slot.hull()) for slot in slots]
    by_angle: dict[int, list[tuple[Line, Dieline]]] = defaultdict(list)
    for slot, corners in outlines:
        for edge in edges(corners) if slot.straight else ():
            (x0, y0), (x1, y1) = edge
            by_angle[round(math.degrees(math.atan2(y1 - y0, x1 - x0))) % 180].append((edge, slot.dieline))
    cuts: list[Cut] = []
    beside: list[Line] = []
    for angle, lines in sorted(by_angle.items()):
        level, back = rotate(-angle), rotate(angle)
        hulls = [_hull(slot, corners, level) for slot, corners in outlines]
        for sides in _collinear(_side(edge, dieline, level) for edge, dieline in lines):
            y = sides[0].y
            near = [hull for hull in hulls if hull.top - _NEAR_MISS < y < hull.bottom + _NEAR_MISS]
            flanks = tuple(_line(span, y, back) for side in sides for span in _beside(side.span, y, near))
            if _is_clear(sides, near):
                cuts.append(_cut(y, near, flanks, back))
            else:
                beside += flanks
    return tuple(cuts), tuple(beside)


def _hull(slot: Slot, corners: Sequence[Point], level: Matrix) -> _Hull:
    turned = [level.apply(corner) for corner in corners]
    return _Hull(min(y for _, y in turned), max(y for _, y in turned), turned, slot)


def _side(edge: Line, dieline: Dieline, level: Matrix) -> _Side:
    (start, y), (end, _) = map(level.apply, edge)
    return _Side(y, (start, end), dieline)


def _collinear(sides: Iterable[_Side]) -> list[list[_Side]]:
    groups: list[list[_Side]] = []
    for side in sorted(sides, key=lambda side: side.y):
        if not groups or side.y - groups[-1][0].y > _SAME:
            groups.append([])
        groups[-1].append(side)
    return groups


def _is_clear(sides: Sequence[_Side], near: Sequence[_Hull]) -> bool:
    """Whether a cut along these sides can run right across. It must enter no piece. Nor may it pass close to a piece of
    another shape, since its marks would then seem to be for that piece."""
    y, own = sides[0].y, {side.dieline for side in sides}
    return all(hull.slot.dieline in own and not hull.top + _SAME < y < hull.bottom - _SAME for hull in near)


def _line(span: Interval, y: float, back: Matrix) -> Line:
    return back.apply((span[0], y)), back.apply((span[1], y))


def _spans(hulls: Iterable[_Hull], top: float, bottom: float) -> list[Interval]:
    return [span for hull in hulls if (span := extent(hull.corners, top, bottom))]


def _cut(y: float, near: Sequence[_Hull], flanks: tuple[Line, ...], back: Matrix) -> Cut:
    taken = [(low - _CLEAR, high + _CLEAR) for low, high in _spans(near, y - _CLEAR, y + _CLEAR)]
    whole = min(low for low, _ in taken), max(high for _, high in taken)
    return Cut(*_line(whole, y, back), tuple(_line(gap, y, back) for gap in without(whole, taken)), flanks)


def _beside(side: Interval, y: float, near: Sequence[_Hull]) -> Iterator[Interval]:
    """Where a line can be drawn along the outside of one edge. If a neighbour shares it, that is past its ends."""
    rightwards = side[0] < side[1]  # outlines run clockwise, so the outside is then above
    top, bottom = (y - MARK_WIDTH, y - _SAME) if rightwards else (y + _SAME, y + MARK_WIDTH)
    low, high = sorted(side)
    taken = _spans((hull for hull in near if hull.slot.straight), top, bottom)
    shared = any(start < (low + high) / 2 < end for start, end in taken)
    past = _TICK if shared else MARK_WIDTH / 2
    for start, end in without((low - past, high + past), taken):
        if end - start > MARK_WIDTH:
            yield (start, end) if rightwards else (end, start)
