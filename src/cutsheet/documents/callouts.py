"""The small labels on a diagram: callouts and counts, each put where it covers least."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from cutsheet.core.geometry import Point, Rect, ellipse, enclosing, polar, polyline, rectangle
from cutsheet.core.scene import WHITE, Color, Group, Item, Shape, Stroke
from cutsheet.text.fonts import Family
from cutsheet.text.labels import label, label_width

CALLOUT = 5.0  # across, in millimetres

_INK = Color(0.11, 0.13, 0.16)
_COUNT_SIZE = 2.9
_CELL = 10.0  # of the grid by which near things are found
_MOST_IN_A_CELL = 12  # more than that are too small to tell apart
_RINGS = 3  # of places round a small piece


def badge(mark: str, center: Point, family: Family | None) -> Group:
    """Dark on white, so that it reads the same on any art, and in low ink."""
    disc = Rect(*center, 0, 0).grown(CALLOUT / 2 - 0.25)
    size = min(3.3, 3.6 / max(label_width(mark, 1, bold=True, family=family), 0.1))
    letters = label(
        mark, center[0], center[1] + 0.35 * size, size, color=_INK, align="center", bold=True, family=family
    )
    return Group((Shape(ellipse(disc), WHITE, stroke=Stroke(_INK, 0.45)), letters))


class Labeller:
    """`pieces` are the boxes of all that the diagram shows. `items` are the labels so far, which lie in `taken`."""

    def __init__(self, pieces: Sequence[Rect], family: Family | None) -> None:
        self.items: list[Item] = []
        self.taken: list[Rect] = []
        self._family, self._frame = family, enclosing(pieces)
        self._near: dict[tuple[int, int], list[tuple[Rect, float]]] = defaultdict(list)  # each with its worth
        for box in pieces:
            self._note(box, min(1.0, CALLOUT**2 / (box.width * box.height)))

    def count(self, text: str, pile: Rect) -> None:
        width, height = label_width(text, _COUNT_SIZE, bold=True, family=self._family) + 1.6, _COUNT_SIZE + 0.7
        if min(pile.width, pile.height) > 1.5 * CALLOUT:
            centers = [(pile.right - width / 4, pile.bottom - height / 4)]
        else:
            x, y = pile.center
            centers = [(pile.right + width / 2 + 1, y), (x, pile.bottom + height / 2 + 1), (x, pile.y - height / 2)]
        box = self._best([Rect(*center, 0, 0).centered(width, height) for center in centers])
        x, y = box.center[0], box.center[1] + 0.35 * _COUNT_SIZE
        self.items += [
            Shape(rectangle(box, 0.6), WHITE, stroke=Stroke(_INK, 0.15)),
            label(text, x, y, _COUNT_SIZE, color=_INK, align="center", bold=True, family=self._family),
        ]

    def callout(self, mark: str, targets: Sequence[Rect]) -> None:
        """It lies on the first large target. Without one it lies near them, and a line leads to the nearest."""
        large = next((box for box in targets if min(box.width, box.height) > 2 * CALLOUT), None)
        centers = _within(large) if large else _round(enclosing(targets))
        center = self._best([Rect(*center, 0, 0).grown(CALLOUT / 2) for center in centers]).center
        if not large:
            end = min((_nearest(box, center) for box in targets), key=lambda point: math.dist(point, center))
            line = polyline([center, end])
            self.items += [Shape(line, stroke=Stroke(WHITE, 0.8)), Shape(line, stroke=Stroke(_INK, 0.3))]
        self.items.append(badge(mark, center, self._family))

    def _best(self, places: Sequence[Rect]) -> Rect:
        """Of places that are about as good, the earliest."""
        best = min(enumerate(places), key=lambda each: self._cost(each[1]) + 0.08 * each[0])[1]
        self.taken.append(best)
        self._note(best.grown(0.3), 10.0)
        return best

    def _cost(self, box: Rect) -> float:
        near = dict.fromkeys(thing for cell in _cells(box) for thing in self._near.get(cell, ()))
        covered = ((box.intersection(other), worth) for other, worth in near)
        return sum(part.width * part.height * worth for part, worth in covered if part) + 2 * (
            not self._frame.grown(CALLOUT / 2).contains(box)
        )

    def _note(self, box: Rect, worth: float) -> None:
        for cell in _cells(box):
            self._near[cell] = [*self._near[cell][-_MOST_IN_A_CELL:], (box, worth)]


def _cells(box: Rect) -> Iterator[tuple[int, int]]:
    spans = ((box.x, box.right), (box.y, box.bottom))
    across, down = (range(math.floor(low / _CELL), math.floor(high / _CELL) + 1) for low, high in spans)
    return product(across, down)


def _within(box: Rect) -> list[Point]:
    """On its edge, clear of most of what it prints. The middle of an edge is on a hex or a disc too."""
    inner, (x, y) = box.grown(-CALLOUT / 4), box.center
    middles = [(x, inner.y), (inner.x, y), (inner.right, y), (x, inner.bottom)]
    return [*box.grown(-CALLOUT / 8).corners, *middles] if max(box.width, box.height) > 4 * CALLOUT else middles


def _round(box: Rect) -> list[Point]:
    (x, y), places = box.center, []
    for ring, bearing in product(range(_RINGS), (270, 90, 0, 180, 315, 45, 225, 135)):
        across, down = polar((0, 0), 1, bearing)
        away = CALLOUT * (0.8 + ring * 0.7)
        places.append((x + across * (box.width / 2 + away), y + down * (box.height / 2 + away)))
    return places


def _nearest(box: Rect, point: Point) -> Point:
    inner = box.grown(-min(box.width, box.height) / 8)
    return min(max(point[0], inner.x), inner.right), min(max(point[1], inner.y), inner.bottom)
