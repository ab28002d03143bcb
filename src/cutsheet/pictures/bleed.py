"""Bleed for art that has none: the colours along its edge, stretched straight outwards."""

from __future__ import annotations

import marshal
import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import sub
from typing import Any, NamedTuple

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Line, Path, Point, Rect, edges, flatten, polar, polygon
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Art, Color, Group, Picture, RasterPicture, Shape
from cutsheet.core.units import MAX_BLEED
from cutsheet.pictures.bitmap import Bitmap

_MAX_KEPT = 256
_TOLERANCE = 3  # of 255: neighbouring samples that differ by no more share one stripe
_STRAIGHT = 0.005  # mm by which a stripe's edge may stray
_PIXELS_PER_MM = 8.0
_MAX_PIXELS = 2000  # along the longer side
_PAPER = 225  # of 255: a corner that is no darker is blank
_RADII = (0.8, 8.0)  # of the rounded corners that cards have
_OVERLAP = 0.1  # made bleed starts this far under the art, so that no hairline shows between them
_INSIDE = 1.8  # pixels from the edge at which its colour is taken, clear of the half-covered ones
_FAN = 6.0  # degrees between the rays round a corner


_made: dict[object, Group] = {}


def past_box(art: Art, far: Rect) -> Group:
    """Fills the room between the art's box and `far`."""
    if isinstance(art.picture, RasterPicture):
        return Group(_stretched_pixels(art, far), role="bleed")
    return _stripes(art, far, lambda sampler: _box_rays(art.box, far, sampler.per_mm))


def past_outline(art: Art, outline: Outline) -> Group:
    """For a piece that is no rectangle, whose picture may have empty corners: from the cut line outwards."""
    return _stripes(art, outline, lambda sampler: _outline_rays(outline, sampler.per_mm))


def over_corners(art: Art, known: float = 0.0) -> list[Group]:
    """If a finished card is drawn with rounded corners, its border runs on through them. This goes over the art.
    Their radius is measured unless it is `known`."""

    def rays(sampler: _Sampler) -> list[list[_Ray]]:
        radius = known or _corner_radius(sampler, art.box)
        return _corner_rays(art.box, radius, sampler.per_mm) if radius else []

    if isinstance(art.picture, Bitmap) and not art.picture.has_pale_corners:
        return []  # which spares most photographs another decoding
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
            strips.append(_Strip(low, self.start - low + _OVERLAP, self.first, pixel))
        if high > end + 1e-6:
            strips.append(_Strip(end - _OVERLAP, high - end + _OVERLAP, self.first + self.span - pixel, pixel))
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


def _stripes(art: Art, limit: object, rays: Callable[[_Sampler], list[list[_Ray]]]) -> Group:
    """Vector stripes. Stretching the art itself a hundredfold would be simpler, but viewers draw that wrongly."""
    key = (art.picture.pixels_key, art.box, art.crop, limit)  # by content, so that a preview's reload finds it too

    def sample() -> bytes:
        sampler = _Sampler(art)
        return marshal.dumps([stripe for row in rays(sampler) for stripe in _row(row, sampler)])

    if key not in _made:
        if len(_made) >= _MAX_KEPT:
            del _made[next(iter(_made))]
        stripes = marshal.loads(cached("PIL pypdfium2 typst resvg_py", ("stripes", *key), sample))
        _made[key] = Group(tuple(Shape(path, Color(*color)) for path, color in stripes), role="bleed")
    return _made[key]


def _row(rays: Sequence[_Ray], sampler: _Sampler) -> Iterator[tuple[Path, list[float]]]:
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


# Looking at the art's pixels.


class _Sampler:
    """The colours of placed art, and of what its crop leaves out."""

    def __init__(self, art: Art) -> None:
        self._whole = whole = art.uncropped
        self.per_mm = min(_PIXELS_PER_MM, _MAX_PIXELS / max(whole.width, whole.height))
        self._size = max(1, round(whole.width * self.per_mm)), max(1, round(whole.height * self.per_mm))
        self._pixels = _pixels(art.picture, self._size, whole.width)

    def at(self, point: Point) -> tuple[int, ...]:
        """Red, green, blue and opacity."""
        x, y = int((point[0] - self._whole.x) * self.per_mm), int((point[1] - self._whole.y) * self.per_mm)
        width, height = self._size
        if not (0 <= x < width and 0 <= y < height):
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        color: tuple[int, ...] = self._pixels[x, y]
        return color

    def lightness(self, point: Point) -> float:
        """Of its darkest channel, on white paper."""
        *color, alpha = self.at(point)
        return 255 - (255 - min(color)) * alpha / 255


@lru_cache(maxsize=2)  # for its corners too, and for its other crops
def _pixels(picture: Picture, size: tuple[int, int], width: float) -> Any:
    return picture.rgba(size, width).load()


def _corner_radius(sampler: _Sampler, box: Rect) -> float:
    """A radius that takes in the white or clear corners of a card that is drawn rounded, or 0 if it is not."""
    if min(box.width, box.height) < 3 * _RADII[1]:
        return 0.0
    inwards = ((1, 1), (-1, 1), (-1, -1), (1, -1))
    radii = sorted(_radius_at(sampler, corner, way) for corner, way in zip(box.corners, inwards, strict=True))
    # One corner may be too pale to tell. The margin clears the blurred pixels along the curve.
    return radii[-1] + 0.5 if radii[1] and radii[-1] - radii[1] < 1.0 else 0.0


def _radius_at(sampler: _Sampler, corner: Point, inwards: tuple[int, int]) -> float:
    """From how far the blank reaches along the diagonal, if it reaches as far along both edges as a curve would."""
    step = 1 / sampler.per_mm

    def lightness(across: float, down: float) -> float:
        return sampler.lightness((corner[0] + across * inwards[0], corner[1] + down * inwards[1]))

    paper, depth = lightness(step / 2, step / 2), 2.5 * step
    contrast = paper - max(lightness(_RADII[1], depth), lightness(depth, _RADII[1]))
    if paper < _PAPER or contrast < 12:
        return 0.0
    distances = [(n + 0.5) * step for n in range(round(_RADII[1] / step))]

    def blank(points: list[Point]) -> float:
        return step * next((n for n, p in enumerate(points) if paper - lightness(*p) > min(60, contrast / 2)), math.inf)

    radius = blank([(d, d) for d in distances]) / (1 - math.sqrt(0.5))
    if not _RADII[0] <= radius <= _RADII[1]:
        return 0.0
    expected = radius - math.sqrt(2 * radius * depth - depth**2)
    along = blank([(d, depth) for d in distances]), blank([(depth, d) for d in distances])
    return radius if all(abs(length - expected) < 0.4 + 0.15 * radius for length in along) else 0.0


# The lines along which each colour of an edge is carried outwards.


class _Ray(NamedTuple):
    """The colour at `source` fills the room from this ray to the next."""

    start: Point
    end: Point
    source: Point


def _box_rays(box: Rect, far: Rect, per_mm: float) -> list[list[_Ray]]:
    """From each side of `box` that `far` lies beyond, with the corners between such sides."""
    gaps = (box.y - far.y, far.right - box.right, far.bottom - box.bottom, box.x - far.x)
    rows: list[list[_Ray]] = []
    for index, (side, gap) in enumerate(zip(edges(box.corners), gaps, strict=True)):
        if gap > 1e-6:
            normal, following = _normal(side), (index + 1) % 4
            row = [_ray(point, normal, gap, source) for point, source in _along(side, per_mm)]
            if gaps[following] > 1e-6:  # on round the corner, and a little under the next side's first stripe
                onwards = _normal(edges(box.corners)[following])
                lapped = _moved(side[1], normal, -2 * _OVERLAP)
                row.append(row[-1]._replace(end=far.corners[following]))
                row.append(_ray(lapped, onwards, gaps[following], row[-1].source))
            rows.append(row)
    return rows


def _corner_rays(box: Rect, radius: float, per_mm: float) -> list[list[_Ray]]:
    """Fans from the four rounded corners of `box`."""
    steps, rows = max(round(90 / _FAN), round(radius * math.pi / 2 * per_mm)), []
    for index, center in enumerate(box.grown(-radius).corners):
        distances = radius - 2 * _OVERLAP, radius + 1.5 * MAX_BLEED, radius - _OVERLAP - _INSIDE / per_mm
        bearings = (270 + 90 * (index + step / steps) for step in range(steps + 1))
        rows.append([_Ray(*(polar(center, distance, bearing) for distance in distances)) for bearing in bearings])
    return rows


@lru_cache(maxsize=64)
def _outline_rays(outline: Outline, per_mm: float) -> list[list[_Ray]]:
    """Square to the cut, round each contour. A ray ends where another part of the cut is nearer than its own, so rays
    do not cross, in a notch or in a hole, and every point of the waste gets the colour of the nearest edge."""
    contours = [[s for s in edges(line) if math.dist(*s) > 1e-6] for line in flatten(outline.cut, 48, 0.002)]
    every = [] if outline.convex else [side for contour in contours for side in contour]
    rows = []
    for contour in filter(None, contours):
        row: list[_Ray] = []
        for side, following in zip(contour, [*contour[1:], contour[0]], strict=True):
            normal = _normal(side)
            near = [other for other in every if other is not side and _within_reach(side, other)]
            ahead = [other for other in near if max(_height(end, side[0], normal) for end in other) > _OVERLAP]
            row += [_ray(at, normal, _reach(at, normal, ahead), source) for at, source in _along(side, per_mm)]
            corner, source = side[1], row[-1].source
            row += [_ray(corner, way, _reach(corner, way, near), source) for way in _fan(normal, _normal(following))]
        rows.append([*row, *row[:2]])  # it laps its own start
    return rows


def _along(side: Line, per_mm: float) -> Iterator[tuple[Point, Point]]:
    """Points from one end of a side to the other, each with where to take the colour that follows it."""
    (x, y), (x1, y1) = side
    length, normal, inside = math.dist(*side), _normal(side), _INSIDE / per_mm
    steps, clear = max(1, round(length * per_mm)), min(0.5, inside / length)
    for step in range(steps + 1):
        share, middle = step / steps, min(max((min(step, steps - 1) + 0.5) / steps, clear), 1 - clear)
        source = x + (x1 - x) * middle - normal[0] * inside, y + (y1 - y) * middle - normal[1] * inside
        yield (x + (x1 - x) * share, y + (y1 - y) * share), source


def _fan(first: Point, last: Point) -> Iterator[Point]:
    """The directions between two normals, if the corner between them points outwards."""
    turn = math.atan2(first[0] * last[1] - first[1] * last[0], first[0] * last[0] + first[1] * last[1])
    steps, start = math.ceil(math.degrees(turn) / _FAN), math.atan2(first[1], first[0])
    return ((math.cos(start + turn * n / steps), math.sin(start + turn * n / steps)) for n in range(1, steps))


def _reach(point: Point, way: Point, others: Sequence[Line]) -> float:
    """The radius of the largest circle that touches the cut at `point`, and laps other sides by _OVERLAP at most."""
    reach = 1.5 * MAX_BLEED  # far enough for the mitre of a square corner
    (x, y), (wx, wy) = point, way
    for (ax, ay), (bx, by) in others:
        for dx, dy in ((ax - x, ay - y), (bx - x, by - y)):
            if (ahead := dx * wx + dy * wy - _OVERLAP) > 0:
                reach = min(reach, (dx * dx + dy * dy - _OVERLAP**2) / (2 * ahead))
        length = math.hypot(bx - ax, by - ay)
        tx, ty = (bx - ax) / length, (by - ay) / length
        if (closing := 1 - (wx * ty - wy * tx)) > 1e-9:
            radius = ((x - ax) * ty - (y - ay) * tx + _OVERLAP) / closing
            if (
                _OVERLAP / 2 <= radius < reach
                and 0 <= (x + radius * wx - ax) * tx + (y + radius * wy - ay) * ty <= length
            ):
                reach = radius
    return reach


def _within_reach(side: Line, other: Line) -> bool:
    return math.dist(side[0], other[0]) < math.dist(*side) + math.dist(*other) + 3 * MAX_BLEED


def _normal(side: Line) -> Point:
    """Towards the waste, which is on the left."""
    (x0, y0), (x1, y1) = side
    length = math.dist(*side)
    return (y1 - y0) / length, (x0 - x1) / length


def _height(point: Point, origin: Point, normal: Point) -> float:
    return (point[0] - origin[0]) * normal[0] + (point[1] - origin[1]) * normal[1]


def _moved(point: Point, way: Point, by: float) -> Point:
    return point[0] + way[0] * by, point[1] + way[1] * by


def _ray(point: Point, way: Point, reach: float, source: Point) -> _Ray:
    (x, y), (across, down) = point, way
    return _Ray((x - across * _OVERLAP, y - down * _OVERLAP), (x + across * reach, y + down * reach), source)
