"""Bleed for art that has none: the colours along its edge, stretched straight outwards."""

from __future__ import annotations

import marshal
import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Path, Point, Rect, polygon
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Art, Color, Group, RasterPicture, Shape
from cutsheet.pictures.bleed.rays import OVERLAP, Ray, box_rays, corner_rays, outline_rays
from cutsheet.pictures.bleed.sampling import Sampler, corner_radius, may_have_blank_corners

_MAX_KEPT = 256
_TOLERANCE = 3  # of 255: neighbouring samples that differ by no more share one stripe
_STRAIGHT = 0.005  # mm by which a stripe's edge may stray

_made: dict[object, Group] = {}


def past_box(art: Art, far: Rect) -> Group:
    """Fills the room between the art's box and `far`."""
    if isinstance(art.picture, RasterPicture):
        return Group(_stretched_pixels(art, far), role="bleed")
    return _stripes(art, far, lambda sampler: box_rays(art.box, far, sampler.per_mm))


def past_outline(art: Art, outline: Outline) -> Group:
    """For a piece that is no rectangle, whose picture may have empty corners: from the cut line outwards."""
    return _stripes(art, outline, lambda sampler: outline_rays(outline, sampler.per_mm))


def over_corners(art: Art, known: float = 0.0) -> list[Group]:
    """If a finished card is drawn with rounded corners, its border runs on through them. This goes over the art.
    Their radius is measured unless it is `known`."""

    def rays(sampler: Sampler) -> list[list[Ray]]:
        radius = known or corner_radius(sampler, art.box)
        return corner_rays(art.box, radius, sampler.per_mm) if radius else []

    if not may_have_blank_corners(art.picture):
        return []
    corners = _stripes(art, known, rays)
    return [corners] if corners.items else []


class _Strip(NamedTuple):
    """Along one axis: where it lies, and its part of the picture, in fractions."""

    start: float
    length: float
    first: float
    span: float

    def with_margins(self, low: float, high: float, pixels: float) -> list[_Strip]:
        """Its outermost pixels stretched to `low` and to `high`, and last the strip itself."""
        end, pixel, strips = self.start + self.length, min(1 / pixels, self.span), []
        if low < self.start - 1e-6:
            strips.append(_Strip(low, self.start - low + OVERLAP, self.first, pixel))
        if high > end + 1e-6:
            strips.append(_Strip(end - OVERLAP, high - end + OVERLAP, self.first + self.span - pixel, pixel))
        return [*strips, self]


def _stretched_pixels(art: Art, far: Rect) -> tuple[Art, ...]:
    box, crop, picture = art.box, art.crop, art.picture
    across = _Strip(box.x, box.width, crop.x, crop.width).with_margins(far.x, far.right, picture.width)
    down = _Strip(box.y, box.height, crop.y, crop.height).with_margins(far.y, far.bottom, picture.height)
    return tuple(
        Art(picture, Rect(x.start, y.start, x.length, y.length), Rect(x.first, y.first, x.span, y.span), art.pos)
        for x in across
        for y in down
    )[:-1]


def _stripes(art: Art, limit: object, rays: Callable[[Sampler], list[list[Ray]]]) -> Group:
    """Vector stripes. Stretching the art itself a hundredfold would be simpler, but viewers draw that wrongly."""
    key = (art.picture.pixels_key, art.box, art.crop, limit)  # by content, so that a preview's reload finds it too

    def sample() -> bytes:
        sampler = Sampler(art)
        return marshal.dumps([stripe for row in rays(sampler) for stripe in _row(row, sampler)])

    if key not in _made:
        if len(_made) >= _MAX_KEPT:
            del _made[next(iter(_made))]
        stripes = marshal.loads(cached("PIL pypdfium2 typst resvg_py", ("stripes", *key), sample))
        _made[key] = Group(tuple(Shape(path, Color(*color)) for path, color in stripes), role="bleed")
    return _made[key]


def _row(rays: Sequence[Ray], sampler: Sampler) -> Iterator[tuple[Path, list[float]]]:
    colors = [sampler.at(ray.source) for ray in rays[:-1]]
    start = 0
    for end in range(1, len(rays)):
        color, is_last = colors[start], end == len(colors)
        if not is_last and (color == colors[end] or max(map(abs, map(sub, color, colors[end]))) <= _TOLERANCE):
            continue
        # An opaque stripe runs on under its neighbour, so that no hairline shows between them.
        runs_on = not is_last and color[3] == colors[end][3] == 255
        stripe = rays[start : end + 3 if runs_on else end + 1]
        if color[3]:
            outer, inner = _thinned([ray.end for ray in stripe]), _thinned([ray.start for ray in reversed(stripe)])
            yield polygon(outer + inner), [channel / 255 for channel in color]
        start = end


def _thinned(points: Sequence[Point]) -> list[Point]:
    """Without the points that lie on a straight line between their neighbours."""
    if sum(map(math.dist, points, points[1:])) - math.dist(points[0], points[-1]) < _STRAIGHT**2:
        return [points[0], points[-1]]
    kept = [points[0]]
    for point, following in pairwise(points[1:]):
        detour = math.dist(kept[-1], point) + math.dist(point, following) - math.dist(kept[-1], following)
        if detour > _STRAIGHT**2:
            kept.append(point)
    return [*kept, points[-1]]
