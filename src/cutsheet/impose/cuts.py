"""Finds the straight cuts of a sheet, or of one block of it. An edge gets a cut right across only if that would
enter no piece."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cutsheet.core.geometry import Interval, Line, Matrix, Point, Rect, bounds, edges, heading, rotate, without
from cutsheet.impose.dieline import Dieline, extent
from cutsheet.impose.forme import Cut, Cutting, Slot
from cutsheet.impose.lattice import SLACK

MARK_WIDTH = 0.5  # with its white edging
MARK_GAP = 0.3  # from a mark to a finished piece
_SAME = 1e-3  # lines this close are one
_NEAR_MISS = 1.4  # less than the least bleed, so that the next block of pieces is never this near
_TICK = 1.4  # how far the mark of a shared edge sticks out of its block

_FEW = 20  # slots that are worth trying to cut without dividing them


class _Hull(NamedTuple):
    """A piece, turned so that the cuts in question are level."""

    top: float
    bottom: float
    left: float
    right: float
    corners: list[Point]  # about `origin`, so that pieces that lie alike have the same
    spans: dict[Interval, Interval | None]  # those of `corners` that have been worked out, by their heights
    origin: Point
    slot: Slot


class _Side(NamedTuple):
    y: float
    span: Interval  # clockwise round its piece
    dieline: Dieline


def find_cuts(slots: Sequence[Slot], block: Rect) -> Cutting:
    """The cuts across the block, and lines to draw along the straight edges that those leave out."""
    cuts: list[Cut] = []
    beside: list[Line] = []
    stopped = 0
    for angle, lines in sorted(_edges_by_angle(slots).items()):
        level, back = rotate(-angle), rotate(angle)
        hulls = list(_hulls(slots, level))
        for sides in _collinear(_side(edge, dieline, level) for edge, dieline in lines):
            y = sides[0].y
            near = [hull for hull in hulls if hull.top - _NEAR_MISS < y < hull.bottom + _NEAR_MISS]
            over = [hull for hull in near if hull.slot.straight and hull.top < y - _SAME]
            under = [hull for hull in near if hull.slot.straight and hull.bottom > y + _SAME]
            found = [_beside(side.span, y, over, under) for side in sides]
            flanks = tuple(_line(span, y, back) for spans, _ in found for span in spans)
            if _is_clear(sides, near):
                start, end, gaps = _course(y, near, back)
                cuts.append(Cut(start, end, gaps, flanks, block, shared=any(shared for _, shared in found)))
            else:
                beside += flanks
                stopped += _strokes(sides)
    return Cutting((), tuple(cuts), tuple(beside), stopped)


def _edges_by_angle(slots: Sequence[Slot]) -> dict[int, list[tuple[Line, Dieline]]]:
    """Those that a ruler can follow."""
    by_angle = defaultdict(list)
    for slot in (slot for slot in slots if slot.straight):
        for edge in edges([slot.matrix.apply(corner) for corner in slot.dieline.corners]):
            by_angle[round(heading(*edge)) % 180].append((edge, slot.dieline))
    return by_angle


def _hulls(slots: Sequence[Slot], level: Matrix) -> Iterator[_Hull]:
    shapes: dict[tuple[Dieline, float, float], tuple[list[Point], Rect, dict[Interval, Interval | None]]] = {}
    for slot in slots:
        a, b, c, d, x, y = slot.matrix.then(level)
        if (key := (slot.dieline, a, b)) not in shapes:
            corners = list(map(Matrix(a, b, c, d).apply, slot.dieline.corners or slot.dieline.hull()))
            shapes[key] = corners, bounds(corners), {}
        corners, (left, top, width, height), spans = shapes[key]
        yield _Hull(y + top, y + top + height, x + left, x + left + width, corners, spans, (x, y), slot)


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


def _strokes(sides: Sequence[_Side]) -> int:
    """Edges on one line that touch, or face each other, are cut in one stroke."""
    spans = [(min(side.span) - _SAME, max(side.span) + _SAME) for side in sides]
    return 1 + len(without((min(spans)[0], max(high for _, high in spans)), spans))


def _spans(hulls: Iterable[_Hull], top: float, bottom: float) -> Iterator[Interval]:
    for hull in hulls:
        if hull.top <= bottom and top <= hull.bottom:
            x, y = hull.origin
            if (band := (round(top - y, 7), round(bottom - y, 7))) not in hull.spans:
                hull.spans[band] = extent(hull.corners, *band)
            if span := hull.spans[band]:
                yield span[0] + x, span[1] + x


def _course(y: float, near: Sequence[_Hull], back: Matrix) -> tuple[Point, Point, tuple[Line, ...]]:
    """A cut's two ends, and its stretches between pieces."""
    taken = [(low - MARK_GAP, high + MARK_GAP) for low, high in _spans(near, y - MARK_GAP, y + MARK_GAP)]
    whole = min(low for low, _ in taken), max(high for _, high in taken)
    return *_line(whole, y, back), tuple(_line(gap, y, back) for gap in without(whole, taken))


def _beside(side: Interval, y: float, over: Sequence[_Hull], under: Sequence[_Hull]) -> tuple[list[Interval], bool]:
    """Where a line can be drawn along the outside of one edge, and whether a neighbour shares the edge. If one does,
    the line goes past its ends."""
    rightwards = side[0] < side[1]  # outlines run clockwise, so the outside is then above
    top, bottom = (y - MARK_WIDTH, y - _SAME) if rightwards else (y + _SAME, y + MARK_WIDTH)
    low, high = sorted(side)
    close = [h for h in (over if rightwards else under) if h.left < high + _TICK and h.right > low - _TICK]
    taken = list(_spans(close, top, bottom))
    shared = any(start < (low + high) / 2 < end for start, end in taken)
    past = _TICK if shared else MARK_WIDTH / 2
    free = [(start, end) for start, end in without((low - past, high + past), taken) if end - start > MARK_WIDTH]
    return (free if rightwards else [(end, start) for start, end in free]), shared


class Island(NamedTuple):
    """A block's slots, in the box that it needs to itself."""

    box: Rect
    slots: Sequence[Slot]


class _Division(NamedTuple):
    axis: int  # 0 for a cut down the sheet, 1 for one across it
    at: float
    width: float  # of the waste that it runs through
    before: Sequence[Island]
    after: Sequence[Island]


def divided(islands: Sequence[Island], paper: Rect) -> Cutting:
    """The sheet is first divided into blocks, through the waste, so that each block can be cut right across.

    Dividing cuts come in an order in which they can be made. Pieces for scissors are not parted from each other."""
    slots = [slot for island in islands for slot in island.slots]
    if len(slots) <= _FEW and not (whole := find_cuts(slots, paper)).stopped:
        return whole
    best = None if _is_done(islands) else max(_divisions(islands), key=_merit, default=None)
    if not best:
        return find_cuts(slots, paper)
    before, line, after = _split(paper, best.axis, best.at)
    first, second = divided(best.before, before), divided(best.after, after)
    return Cutting(
        (line, *first.dividers, *second.dividers),
        first.cuts + second.cuts,
        first.edges + second.edges,
        first.stopped + second.stopped,
    )


def _is_done(islands: Sequence[Island]) -> bool:
    return len(islands) == 1 or not any(island.slots[0].straight for island in islands)


def _merit(division: _Division) -> tuple[int, float]:
    """The blocks that need no more dividing after it, and then the room for the knife."""
    return sum(len(side) for side in (division.before, division.after) if _is_done(side)), division.width


def _divisions(islands: Sequence[Island]) -> Iterator[_Division]:
    for axis in (0, 1):
        ordered = sorted(islands, key=lambda island: island.box[axis])
        reach = ordered[0].box[axis] + ordered[0].box[axis + 2]
        for index, (box, _) in enumerate(ordered[1:], 1):
            if box[axis] >= reach - 10 * SLACK:
                yield _Division(axis, (reach + box[axis]) / 2, box[axis] - reach, ordered[:index], ordered[index:])
            reach = max(reach, box[axis] + box[axis + 2])


def _split(paper: Rect, axis: int, at: float) -> tuple[Rect, Line, Rect]:
    x, y, width, height = paper
    if axis:
        return Rect(x, y, width, at - y), ((x, at), (paper.right, at)), Rect(x, at, width, paper.bottom - at)
    return Rect(x, y, at - x, height), ((at, y), (at, paper.bottom)), Rect(at, y, paper.right - at, height)
