"""The small labels on a diagram: callouts and counts, each put where it hides least."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from cutsheet.core.geometry import Point, Rect, ellipse, enclosing, polar, polyline, rectangle
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape, Stroke, Text
from cutsheet.core.visitor import extent, leaves
from cutsheet.text.fonts import Family
from cutsheet.text.labels import label, label_width

CALLOUT = 5.0  # across, in millimetres

_INK = Color(0.11, 0.13, 0.16)
_COUNT_SIZE = 2.9
_SMALL = 3 * CALLOUT  # a piece or a picture below this has no room for a label
_CELL = 0.5  # of the map of what is worth seeing

# What it costs to hide each of these, in millimetres of leader that are as bad.
_BOARD, _PICTURE, _RIM, _WORDS, _HEART, _LABEL = 12, 40, 240, 600, 900, 2000
_CROSSING = 1 / 150  # of those, for each millimetre that a leader runs over them
_OUTSIDE = 1.5  # for each millimetre by which a callout makes the diagram larger

_LEADERS = (5.0, 6.5, 8, 10, 12, 15, 18, 22, 26, 30, 35, 40, 45, 50, 60)  # their lengths, to the callout's centre
_SLANTS = (0, -30, 30, -60, 60)  # from straight out of the piece
_MOST_TARGETS = 8  # that are tried for one callout


def badge(mark: str, center: Point, family: Family | None) -> Group:
    """Dark on white, so that it reads the same on any art, and in low ink."""
    disc = Rect(*center, 0, 0).grown(CALLOUT / 2 - 0.25)
    size = min(3.3, 3.6 / max(label_width(mark, 1, bold=True, family=family), 0.1))
    letters = label(
        mark, center[0], center[1] + 0.35 * size, size, color=_INK, align="center", bold=True, family=family
    )
    return Group((Shape(ellipse(disc), WHITE, stroke=Stroke(_INK, 0.45)), letters))


class Labeller:
    """`pieces` are the box and the picture of all that the diagram shows. The labels so far lie in `taken`."""

    def __init__(self, pieces: Sequence[tuple[Rect, Group]], family: Family | None) -> None:
        self.taken: list[Rect] = []
        self._leaders: list[Item] = []
        self._labels: list[Item] = []
        self._family, self._frame = family, enclosing(box for box, _ in pieces)
        self._area = self._frame.grown(_LEADERS[-1] + 4 * CALLOUT)
        self._worth = np.zeros((math.ceil(self._area.height / _CELL), math.ceil(self._area.width / _CELL)), int)
        for box, picture in pieces:
            for part, worth in _worth_seeing(box, picture):
                self._note(part, worth)

    @property
    def items(self) -> list[Item]:
        return self._leaders + self._labels

    def count(self, text: str, pile: Rect) -> None:
        """It lies on a corner of a large pile, and against a small one."""
        width, height = label_width(text, _COUNT_SIZE, bold=True, family=self._family) + 1.6, _COUNT_SIZE + 0.7
        x, y = pile.center
        across, down = (pile.width + width) / 2 + 1, (pile.height + height) / 2 + 1
        centers = [(x + across, y), (x, y + down), (x - across, y), (x, y - down)]
        if min(pile.width, pile.height) > 1.5 * CALLOUT:
            centers = [(pile.right - width / 4, pile.bottom), (pile.right - width / 4, pile.y), *centers]
        places = [Rect(*center, 0, 0).centered(width, height) for center in centers]
        box = min(places, key=lambda place: self._hiding(place) + _RIM / 4 * places.index(place))
        self._take(box)
        x, y = box.center[0], box.center[1] + 0.35 * _COUNT_SIZE
        self._labels += [
            Shape(rectangle(box, 0.6), WHITE, stroke=Stroke(_INK, 0.15)),
            label(text, x, y, _COUNT_SIZE, color=_INK, align="center", bold=True, family=self._family),
        ]

    def callout(self, mark: str, targets: Sequence[Rect]) -> None:
        """It lies clear of the targets, and a line leads to one: to the first that is large, if any is."""
        large = [box for box in targets if not _is_small(box)]
        ends = [end for box in large[:1] or targets[:: math.ceil(len(targets) / _MOST_TARGETS)] for end in _ends(box)]
        least, tip, center = math.inf, ends[0][0], ends[0][0]
        for length, slant, (end, outwards) in product(_LEADERS, _SLANTS, ends):
            if (cost := length + abs(slant) / 30) >= least:
                continue
            place = polar(end, length, outwards + slant)
            cost += self._placing(_disc(place))
            if cost < least and (cost := cost + self._crossing(end, place)) < least:
                least, tip, center = cost - 0.01, end, place  # of two that are as good, the earlier
        self._take(_disc(center))
        for x, y in _along(tip, center):
            self._note(Rect(x, y, 0, 0).grown(_CELL), _LABEL)
        line, dot = polyline([center, tip]), ellipse(Rect(*tip, 0, 0).grown(0.6))
        self._leaders += [
            Shape(line, stroke=Stroke(WHITE, 0.7)),
            Shape(line, stroke=Stroke(_INK, 0.28)),
            Shape(dot, WHITE, stroke=Stroke(_INK, 0.28)),
        ]
        self._labels.append(badge(mark, center, self._family))

    def _take(self, box: Rect) -> None:
        self.taken.append(box)
        self._note(box.grown(0.3), _LABEL)

    def _placing(self, box: Rect) -> float:
        grown = enclosing([self._frame, box])
        return self._hiding(box) + _OUTSIDE * (
            grown.width - self._frame.width + (grown.height - self._frame.height) / 3
        )

    def _hiding(self, box: Rect) -> float:
        return float(self._under(box).mean())

    def _crossing(self, start: Point, end: Point) -> float:
        columns, rows = ((_along(start, end) - (self._area.x, self._area.y)) / _CELL).astype(int).T
        return float(self._worth[rows, columns].sum()) * _CELL * _CROSSING

    def _note(self, box: Rect, worth: int) -> None:
        cells = self._under(box)
        np.maximum(cells, worth, out=cells)

    def _under(self, box: Rect) -> np.ndarray:
        left, top = (box.x - self._area.x) / _CELL, (box.y - self._area.y) / _CELL
        right, bottom = left + box.width / _CELL, top + box.height / _CELL
        return self._worth[int(top) : math.ceil(bottom), int(left) : math.ceil(right)]


def _is_small(box: Rect) -> bool:
    return max(box.width, box.height) < _SMALL


def _worth_seeing(box: Rect, picture: Group) -> Iterator[tuple[Rect, int]]:
    """All of a small piece, and most of all its middle. Of a large one, its words and its small pictures."""
    if _is_small(box):
        yield from ((box, _RIM), (box.centered(0.55 * box.width, 0.55 * box.height), _HEART))
        return
    yield box, _BOARD
    for leaf, matrix in leaves(picture):
        if (ink := extent(leaf)) and (part := ink.moved(matrix).intersection(box)):
            if isinstance(leaf, Text):
                yield part, _WORDS
            elif _is_small(part):
                yield part, _PICTURE


def _ends(box: Rect) -> list[tuple[Point, float]]:
    """Where a leader may end, each with the way out from there. The middle of an edge is on a hex or a disc too."""
    breadth = min(box.width, box.height)
    # Well inside a tile, which may touch others. On a tiny piece or a card's text, the dot would hide too much there.
    inner = box.grown(-breadth / 7 if breadth > CALLOUT and _is_small(box) else 0)
    x, y = box.center
    return [((inner.x, y), 270), ((x, inner.y), 0), ((inner.right, y), 90), ((x, inner.bottom), 180)]


def _disc(center: Point) -> Rect:
    return Rect(*center, 0, 0).grown(CALLOUT / 2)


def _along(start: Point, end: Point) -> np.ndarray:
    return np.linspace(start, end, math.ceil(math.dist(start, end) / _CELL))
