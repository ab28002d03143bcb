"""Bleed for art that has none: the colours along its edge, carried straight outwards."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cutsheet.geometry import Point, Rect, hexagon, polar, polygon
from cutsheet.outline import Outline
from cutsheet.piece import MAX_BLEED
from cutsheet.scene import Art, Color, Group, RasterPicture, Shape, VectorPicture

_OVERLAP = 0.1  # made bleed starts this far under the art, so that no hairline shows between them
_PIXELS_PER_MM = 8.0
_MAX_PIXELS = 2000  # along the longer side
_MAX_KEPT = 256
_TOLERANCE = 3  # of 255: neighbouring samples that differ by no more share one stripe

_made: dict[object, Group] = {}


class _Side(NamedTuple):
    """A stretch of edge. `at(share, out)` is the point that share along it and `out` millimetres outside it."""

    length: float
    at: Callable[[float, float], Point]
    curved: bool = False
    corners: tuple[tuple[Point, ...], tuple[Point, ...]] = ((), ())  # outer points that fill the corners at its ends
    reach: float = MAX_BLEED


def past_box(art: Art, far: Rect) -> Group:
    """Fills the room between the art's box and `far`."""
    if isinstance(art.picture, RasterPicture):
        return Group(_stretched_pixels(art, far), role="bleed")
    box = art.box
    gaps = (box.y - far.y, far.right - box.right, far.bottom - box.bottom, box.x - far.x)
    sides = [_straight(box.corners, far.corners, index, gap) for index, gap in enumerate(gaps) if gap > 1e-6]
    return _stripes(art, far, sides)


def past_outline(art: Art, outline: Outline) -> Group:
    """For a hex, circle or ring, whose picture may have empty corners: from the cut line outwards."""
    center = outline.box().center
    if outline.shape == "hex":
        near, far = hexagon(center, outline.height), hexagon(center, outline.height + 2 * MAX_BLEED)
        return _stripes(art, outline, [_straight(near, far, index, MAX_BLEED) for index in range(6)])
    outer, inner = outline.width / 2, outline.hole / 2
    sides = [_Side(math.tau * outer, lambda share, out: polar(center, outer + out, 360 * share), curved=True)]
    if inner:
        sides += [
            _Side(math.tau * inner, lambda share, out: polar(center, inner - out, 360 * share), True, reach=inner)
        ]
    return _stripes(art, outline, sides)


def _stretched_pixels(art: Art, far: Rect) -> tuple[Art, ...]:
    box, crop = art.box, art.crop

    def strips(
        start: float, end: float, to: tuple[float, float], first: float, span: float, pixels: float
    ) -> list[tuple[float, ...]]:
        """Along one axis: where each strip goes, and its part of the picture. The unstretched one is last."""
        pixel = min(1 / pixels, span)
        before = [(to[0], start - to[0] + _OVERLAP, first, pixel)] * (to[0] < start - 1e-6)
        after = [(end - _OVERLAP, to[1] - end + _OVERLAP, first + span - pixel, pixel)] * (to[1] > end + 1e-6)
        return [*before, *after, (start, end - start, first, span)]

    across = strips(box.x, box.right, (far.x, far.right), crop.x, crop.width, art.picture.width)
    down = strips(box.y, box.bottom, (far.y, far.bottom), crop.y, crop.height, art.picture.height)
    return tuple(
        Art(art.picture, Rect(x, y, width, height), Rect(crop_x, crop_y, crop_width, crop_height), art.pos)
        for x, width, crop_x, crop_width in across
        for y, height, crop_y, crop_height in down
    )[:-1]


def _straight(near: tuple[Point, ...], far: tuple[Point, ...], index: int, reach: float) -> _Side:
    following = (index + 1) % len(near)
    (x0, y0), (x1, y1) = near[index], near[following]
    dx, dy, length = x1 - x0, y1 - y0, math.dist(near[index], near[following])

    def at(share: float, out: float) -> Point:
        return x0 + dx * share + dy / length * out, y0 + dy * share - dx / length * out

    # Each end fills its corner up to the diagonal, and a little past it, so that no seam shows there.
    past = 2 * _OVERLAP / length
    first, last = (at(-past, -_OVERLAP), far[index]), (far[following], at(1 + past, -_OVERLAP))
    return _Side(length, at, corners=(first, last), reach=reach)


def _stripes(art: Art, limit: Rect | Outline, sides: list[_Side]) -> Group:
    """Vector stripes. Stretching the art itself a hundredfold would be simpler, but viewers draw that wrongly."""
    key = (art.picture.digest, art.box, art.crop, limit)  # by content, so that a preview's reload finds it too
    if key not in _made:
        if len(_made) >= _MAX_KEPT:
            del _made[next(iter(_made))]
        _made[key] = _sample_stripes(art, sides)
    return _made[key]


def _sample_stripes(art: Art, sides: list[_Side]) -> Group:
    whole = art.uncropped
    per_mm = min(_PIXELS_PER_MM, _MAX_PIXELS / max(whole.width, whole.height))
    size = max(1, round(whole.width * per_mm)), max(1, round(whole.height * per_mm))
    if isinstance(art.picture, VectorPicture):
        from cutsheet.render.png import rasterize

        image = next(rasterize(art.picture.pdf(whole.width), size=size, transparent=True))
    else:
        assert isinstance(art.picture, RasterPicture)
        image = art.picture.pixels(Rect(0, 0, 1, 1), size).convert("RGBA")

    def sample(point: Point) -> tuple[int, ...]:
        x = min(max(int((point[0] - whole.x) * per_mm), 0), size[0] - 1)
        y = min(max(int((point[1] - whole.y) * per_mm), 0), size[1] - 1)
        return image.getpixel((x, y))  # type: ignore[return-value]

    return Group(tuple(stripe for side in sides for stripe in _side_stripes(side, sample, per_mm)), role="bleed")


def _side_stripes(side: _Side, sample: Callable[[Point], tuple[int, ...]], per_mm: float) -> Iterator[Shape]:
    steps = max(4, round(side.length * per_mm))
    inside = 1.8 / per_mm  # clear of the half-covered pixels on the edge itself
    ends = 0.0 if side.curved else min(0.5, inside / side.length)
    colors = [sample(side.at(min(max((step + 0.5) / steps, ends), 1 - ends), -inside)) for step in range(steps)]
    start = 0
    for end in range(1, steps + 1):
        color = colors[start]
        if end < steps and max(abs(a - b) for a, b in zip(color, colors[end], strict=True)) <= _TOLERANCE:
            continue
        # An opaque stripe runs on under its neighbour, so that no hairline shows between them.
        last = end + (color[3] == 255 and (end < steps or side.curved) and colors[end % steps][3] == 255)
        shares = [step / steps for step in ([*range(start, last, 4), last] if side.curved else (start, last))]
        before, after = side.corners[0] if start == 0 else (), side.corners[1] if end == steps else ()
        outer = [*before, *(side.at(share, side.reach) for share in shares), *after]
        if color[3]:
            inner = [side.at(share, -_OVERLAP) for share in reversed(shares)]
            yield Shape(polygon(outer + inner), Color(*(channel / 255 for channel in color)))
        start = end
