"""Where a board's seams do least harm, along one of its sides."""

import math
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from cutsheet.core.diagnostics import format_list, plural
from cutsheet.core.geometry import IDENTITY, Matrix, Rect, turned_over
from cutsheet.core.piece import Piece, Seams
from cutsheet.core.scene import Group, Item, Shape, Text
from cutsheet.core.units import format_mm
from cutsheet.core.visitor import extent, is_original
from cutsheet.impose.dieline import CAPTION, straight_lines
from cutsheet.impose.imposition import OVERLAP
from cutsheet.impose.lattice import SLACK

# The harm of a seam that crosses each of these. One outweighs a good many of the next.
_PLACE, _SPACE, TEXT, _PICTURE = 10**9, 10**7, 10**4, 10**2
_BESIDE_A_FOLD = 10**6  # the two lines are taken for each other, and a hinge cuts off a sliver
_CLOSE_SHAVE = 1

_CLEAR, _WELL_CLEAR = 0.4, 2.5  # a cut by hand strays by the first, and a seam beyond the second is not noticed
_FROM_A_FOLD = 5.0  # unless the seam is right on it
_SMALL_PICTURE = 60.0
_MOST_NAMED = 6  # places on one seam
_STEP = 0.5  # between the places that are tried
_NARROWEST = 3 * OVERLAP  # of a part, unless the board is so small that they all are
_SHORTEST_SHARE = 0.3  # of what a sheet could hold: a break nearer than that is not worth a part of its own


class SeamObstacle(NamedTuple):
    box: Rect
    harm: int


class Axis:
    """The width or the height of a board, and what lies along it."""

    def __init__(
        self,
        length: float,
        breaks: Sequence[float],
        spans: Iterable[tuple[float, float, int]],
        folds: Iterable[float] = (),
    ) -> None:
        self.length, self._breaks = length, sorted({round(at, 6) for at in breaks})
        self._folds = sorted({round(at, 6) for at in folds})
        steps: list[tuple[float, int]] = []
        for low, high, harm in spans:
            steps += [(low - _CLEAR, harm), (high + _CLEAR, -harm)]
            steps += [(low - _WELL_CLEAR, _CLOSE_SHAVE), (high + _WELL_CLEAR, -_CLOSE_SHAVE)]
        steps.sort()
        self._edges, self._harms = [at for at, _ in steps], [0, *accumulate(harm for _, harm in steps)]

    def harm(self, at: float) -> int:
        harm = self._harms[bisect_right(self._edges, at)] + (_SPACE if self._is_in_a_space(at) else 0)
        return harm + (_BESIDE_A_FOLD if self._is_beside_a_fold(at) else 0)

    def _is_beside_a_fold(self, at: float) -> bool:
        return any(SLACK < abs(at - fold) < _FROM_A_FOLD - SLACK for fold in self._folds)

    def _is_in_a_space(self, at: float) -> bool:
        """A track runs on for one space past its outer breaks."""
        breaks = self._breaks
        if not breaks or breaks[min(bisect_left(breaks, at), len(breaks) - 1)] == at:
            return False
        return len(breaks) < 2 or 2 * breaks[0] - breaks[1] < at < 2 * breaks[-1] - breaks[-2]

    def fewest_parts(self, room: float, on_breaks: bool = False) -> int:
        """Of at most that length, flap and caption included. `on_breaks`, each ends at a break if it has one."""
        start, parts = 0.0, 1
        while (furthest := _furthest(start, room)) + OVERLAP + SLACK < self.length:
            near = start + _SHORTEST_SHARE * room
            breaks = [at for at in self._breaks if near <= at <= furthest + SLACK] if on_breaks else []
            start, parts = max(breaks, default=furthest), parts + 1
        return parts

    def seams(self, room: float, parts: int, leeway: float = math.inf, skew: float = 0.0) -> tuple[float, ...]:
        """For that many parts, which must be enough: those that do least harm, and of those the most even. Each lies
        within `leeway` of its even place, or as near as the room allows. A `skew` of 1 moves those places on until the
        last part is as narrow as it may be, and -1 does that for the first."""
        narrowest = max(OVERLAP, min(_NARROWEST, self.length / parts / 2))
        stride = room - CAPTION - OVERLAP
        ways = [_Way(0, 0.0, 0.0, None)]
        for number, even in enumerate(self._even_seams(room, parts), 1):
            low = max(self.length - OVERLAP - (parts - number) * stride, number * narrowest)
            high = min(CAPTION + number * stride, self.length - (parts - number) * narrowest)
            even = round(even + abs(skew) * ((high if skew > 0 else low) - even), 6)
            low, high = max(low, even - leeway), min(high, even + leeway)
            grid = (step * _STEP for step in range(math.ceil(low / _STEP), math.floor(high / _STEP) + 1))
            lines = (at for at in (*self._breaks, *self._folds) if low - SLACK <= at <= high + SLACK)
            ways = list(self._extended(ways, sorted({even, *grid, *lines}), even, room, narrowest))
        way, seams = min(ways, key=_Way.cost), []
        while way.before:
            seams.append(way.at)
            way = way.before
        return tuple(reversed(seams))

    def _even_seams(self, room: float, parts: int) -> list[float]:
        seams = [0.0]
        for left in range(parts, 1, -1):
            least = self.length - OVERLAP - (left - 1) * (room - CAPTION - OVERLAP)
            even = seams[-1] + (self.length - seams[-1]) / left
            seams.append(min(max(even, least), _furthest(seams[-1], room)))
        return [round(at, 6) for at in seams[1:]]

    def _extended(
        self, ways: Sequence["_Way"], places: Sequence[float], even: float, room: float, narrowest: float
    ) -> Iterator["_Way"]:
        """The best way to a seam at each of the places. `ways` and `places` both rise."""
        waiting, in_reach = deque(ways), deque[_Way]()  # the second is kept with its cheapest first
        for at in places:
            while waiting and waiting[0].at + narrowest <= at + SLACK:
                while in_reach and in_reach[-1].cost() > waiting[0].cost():
                    in_reach.pop()
                in_reach.append(waiting.popleft())
            while in_reach and _furthest(in_reach[0].at, room) + SLACK < at:
                in_reach.popleft()
            if in_reach:
                best = in_reach[0]
                yield _Way(best.harm + self.harm(at), round(best.unevenness + abs(at - even), 6), at, best)


class _Way(NamedTuple):
    """A seam, after the best ones that can come `before` it."""

    harm: int
    unevenness: float
    at: float
    before: "_Way | None"

    def cost(self) -> tuple[int, float]:
        return self.harm, self.unevenness


def _furthest(start: float, room: float) -> float:
    """Where the next seam may lie, after a part that starts there."""
    return start + room - (CAPTION if start else 0.0) - OVERLAP


def axes_of(piece: Piece, with_back: bool) -> tuple[Axis, Axis]:
    """From behind, a join shows where its flap ends, unless the flap is cut off. So the back has two lines to clear."""
    obstacles = [*obstacles_in(piece.front, IDENTITY), *(SeamObstacle(box, _PLACE) for box, _ in piece.kept_whole)]
    if piece.back and with_back:
        turn = turned_over(piece.outline.width)
        behind = [
            *obstacles_in(piece.back, turn),
            *(SeamObstacle(b.moved(turn), _PLACE) for b, _ in piece.kept_whole_behind),
        ]
        obstacles += behind + [SeamObstacle(b._replace(x=b.x - OVERLAP, y=b.y - OVERLAP), harm) for b, harm in behind]
    folds = straight_lines(piece.folds)
    xs, ys = ([start[axis] for start, end in folds if abs(start[axis] - end[axis]) < SLACK] for axis in (0, 1))
    return (
        Axis(piece.outline.width, piece.breaks[0], ((box.x, box.right, harm) for box, harm in obstacles), xs),
        Axis(piece.outline.height, piece.breaks[1], ((box.y, box.bottom, harm) for box, harm in obstacles), ys),
    )


def through_places(piece: Piece, seams: Seams) -> list[str]:
    """The places on its front that the seams which were chosen for it cross, such as `Rye at y = 188mm`."""
    found = []
    for axis, letter in enumerate("xy"):
        for at in (seams.x, seams.y)[axis] or () if piece.seams[axis] is None else ():
            if cut := [name for box, name in piece.kept_whole if box[axis] < at < box[axis] + box[axis + 2]]:
                names = list(filter(None, cut))[:_MOST_NAMED]
                if rest := len(cut) - len(names):
                    names.append(plural(rest, "other place" if names else "place"))
                found.append(f"{format_list(names)} at {letter} = {format_mm(at)}")
    return found


def obstacles_in(item: Item, matrix: Matrix) -> Iterator[SeamObstacle]:
    if isinstance(item, Group) and item.role not in ("code", "icon", "emoji"):
        inner = item.transform.then(matrix)
        for child in item.items if is_original(item) and item.opacity > 0 else ():
            yield from obstacles_in(child, inner)
    elif not isinstance(item, Shape) and (box := extent(item)):
        box = box.moved(matrix)
        if isinstance(item, Group) and item.role == "code":  # which a seam would make unreadable
            yield SeamObstacle(box, _PLACE)
        elif isinstance(item, Text):
            yield SeamObstacle(box, TEXT)
        elif max(box.width, box.height) <= _SMALL_PICTURE:
            yield SeamObstacle(box, _PICTURE)
