"""Finds room for a rectangle in any shape."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from cutsheet.core.geometry import Interval, Path, Point, Rect, edges, flatten, path_box, without

_BANDS = 48  # into which a shape is sliced


@lru_cache(maxsize=256)
def inscribed_box(path: Path) -> Rect | None:
    """The roomiest upright rectangle in the shape whose top and bottom lie on its level edges or on an even ruling."""
    if not path:
        return None
    box, sides = path_box(path), [side for line in flatten(path) for side in edges(line)]
    level = [y0 for (x0, y0), (x1, y1) in sides if abs(y1 - y0) < 1e-9 and abs(x1 - x0) > box.width / _BANDS]
    ruling = [box.y + box.height * band / _BANDS for band in range(_BANDS + 1)]
    levels = sorted({round(y, 9) for y in (*ruling, *level[:_BANDS])})
    slices = [(_not_inside(sides, top, bottom), top, bottom) for top, bottom in pairwise(levels)]
    alike = (list(run) for _, run in groupby(slices, key=lambda band: without((box.x, box.right), band[0])))
    bands = [(run[0][0], run[0][1], run[-1][2]) for run in alike]
    found = []
    for first, (_, top, _) in enumerate(bands):
        free = [(box.x, box.right)]
        for taken, _, bottom in bands[first:]:
            free = [rest for interval in free for rest in without(interval, taken)]
            found += [Rect(left, top, right - left, bottom - top) for left, right in free]
    return max(found, key=_roominess, default=None)


def _roominess(rect: Rect) -> float:
    """Its area, less some of what a long, thin rectangle has beyond a squarer one. Words need width, so a tall one
    loses more. It is rounded, so that of equal rectangles every machine picks the first."""
    width, height = min(rect.width, 2 * rect.height), min(rect.height, rect.width)
    return round((2 * width * height + rect.width * rect.height) / 3, 4)


def _not_inside(sides: Sequence[tuple[Point, Point]], top: float, bottom: float) -> list[Interval]:
    """The stretches of a level band that are not wholly inside the shape: outside it, or crossed by its edge."""
    middle, crossings, crossed = (top + bottom) / 2, [], []
    for (x0, y0), (x1, y1) in sides:
        if max(y0, y1) > top + 1e-9 and min(y0, y1) < bottom - 1e-9:
            slope = (x1 - x0) / (y1 - y0) if y0 != y1 else 0.0
            xs = [x + (min(max(y, top), bottom) - y) * slope for x, y in ((x0, y0), (x1, y1))]
            crossed.append((min(xs), max(xs)))
            if (y0 > middle) != (y1 > middle):
                crossings.append(x0 + (middle - y0) * slope)
    limits = [-math.inf, *sorted(crossings), math.inf]
    return [*zip(limits[::2], limits[1::2], strict=True), *crossed]
