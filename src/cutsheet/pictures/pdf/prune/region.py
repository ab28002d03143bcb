"""The area in which marks can show. Here a Rect may be a line or a point, and its `bottom` is its greatest y."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, bounds, one_path, polygon, transformed, translate
from cutsheet.core.outline import contours
from cutsheet.visibility.window import Window

_FAR = 1e9
BOUNDLESS = Rect(0, 0, 0, 0).grown(_FAR)
CLIP_SLACK = 0.1  # mm by which the outline that stands for a clip may be off its curves
_TOUCHING = 0.001  # mm. A viewer shows a row of pixels even where two boxes share only an edge
_CORNER = 1.5  # mm that a card's rounded corner hides


def stated(numbers: Sequence[float]) -> Rect:
    """A PDF's rectangle, which may name any two opposite corners."""
    return bounds([(numbers[0], numbers[1]), (numbers[2], numbers[3])])


class ClipRegion:
    """Two windows on the page, seen from the coordinates that `to_page` takes to its millimetres. `frame` is what the
    boxes round the clips leave, and `shown` is what their outlines leave of that. The region is false if it is empty.
    """

    def __init__(self, frame: Window | None, shown: Window | None, to_page: Matrix = IDENTITY) -> None:
        self._is_empty = not (frame and shown and to_page.magnification)
        self.frame, self.shown, self.to_page = frame or _NO_WINDOW, shown or _NO_WINDOW, to_page

    def __bool__(self) -> bool:
        return not self._is_empty

    @cached_property
    def corners(self) -> list[Point]:
        """Those of its frame."""
        return [point for line in self._outlines(self.frame) for point in line]

    @cached_property
    def box(self) -> Rect:
        return self._widened(bounds(self.corners))

    def under(self, matrix: Matrix) -> ClipRegion:
        """The same area, in the coordinates that hold after `matrix cm`."""
        if not self or matrix == IDENTITY:
            return self
        return ClipRegion(self.frame, self.shown, matrix.then(self.to_page))

    def cut(self, box: Rect) -> ClipRegion:
        if not self or box.contains(self.box, slack=0):
            return self
        window = self._on_page(box)
        return ClipRegion(self.frame.intersection(window), self.shown.intersection(window), self.to_page)

    def clipped(self, outlines: Iterable[Sequence[Point]], even_odd: bool = False) -> ClipRegion:
        """The outlines are on the page. If they have no area, a viewer may still show a line of pixels."""
        near = ([(min(max(x, -_FAR), _FAR), min(max(y, -_FAR), _FAR)) for x, y in line] for line in outlines)
        shape = contours.filled(one_path(map(polygon, near)), even_odd)
        if not self or not shape:
            return self
        shown = Window.of(contours.intersection(contours.offset(shape, CLIP_SLACK), self.shown.path))
        return ClipRegion(self.frame, shown, self.to_page)

    def overlaid(self, shifts: Iterable[Point]) -> ClipRegion:
        """All that lies in its frame after any one of the shifts."""
        steps = map(self.to_page._replace(e=0, f=0).apply, shifts)
        frame = Window.union(filter(None, (self.frame.moved(translate(-x, -y)) for x, y in steps)))
        return ClipRegion(frame, frame, self.to_page)

    def touches(self, box: Rect) -> bool:
        if not self or not self.box.overlaps(box):
            return False
        if self._is_box or self.surrounds(box):
            return True
        window = self._on_page(box)
        if not window or not self.shown.meets(window.box):
            return False
        return window.shape is None or self.shown.intersection(window) is not None

    def surrounds(self, box: Rect) -> bool:
        """Whether it is plain that all of the box shows. It may say no in error."""
        return self.shown.surrounds(box.moved(self.to_page))

    def spans(self, box: Rect) -> bool:
        """Whether all of the box is in its frame."""
        window = Window(box).moved(self.to_page)
        return window is not None and self.frame.holds(window)

    @cached_property
    def fills_frame(self) -> bool:
        """Whether the clips' outlines hide no more of it than rounded corners do."""
        return self.shown == self.frame or self.shown.grown(_CORNER).holds(self.frame)

    def outlines(self) -> list[list[Point]]:
        """The largest is first, and a hole runs against that."""
        lines = self._outlines(self.frame if self.fills_frame else self.shown)
        return sorted(lines, key=lambda line: -abs(contours.area(line)))

    @cached_property
    def _is_box(self) -> bool:
        a, b, c, d, _, _ = self.to_page
        return self.shown == self.frame and self.frame.shape is None and (b == c == 0 or a == d == 0)

    def _outlines(self, window: Window) -> list[list[Point]]:
        return contours.polygons(transformed(window.path, self.to_page.inverse()))

    def _widened(self, box: Rect) -> Rect:
        a, b, c, d, _, _ = self.to_page
        return box.centered(box.width + 2 * _TOUCHING / math.hypot(a, b), box.height + 2 * _TOUCHING / math.hypot(c, d))

    def _on_page(self, box: Rect) -> Window | None:
        """The part of the box that is near."""
        near = self._widened(box).intersection(self.box)
        return near and Window(near).moved(self.to_page)


_NO_WINDOW = Window(Rect(0, 0, 0, 0))
NOWHERE = ClipRegion(None, None)
