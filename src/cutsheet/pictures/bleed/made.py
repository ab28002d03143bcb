"""Carries the colours of a picture's ground straight outwards from its edge."""

from __future__ import annotations

import marshal
import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from cutsheet.core.cache import cached
from cutsheet.core.geometry import Path, Point, Rect, polygon
from cutsheet.core.outline import Outline
from cutsheet.core.scene import Art, Color, Group, Item, RasterPicture, Shape
from cutsheet.core.units import MAX_BLEED
from cutsheet.pictures.bitmap import Bitmap
from cutsheet.pictures.bleed.glance import difference
from cutsheet.pictures.bleed.marks import without_marks
from cutsheet.pictures.bleed.rays import OVERLAP, Edge, box_rays, outline_rays
from cutsheet.pictures.bleed.rim import InnerShape, Rim, find_rim, ground_along
from cutsheet.pictures.bleed.sampler import Sampler, samples_per_mm

_MAX_KEPT = 256
_PROBES = 32  # round a shaped cut
_TOLERANCE = 3  # of 255: neighbouring samples that differ by no more share one stripe
_STRAIGHT = 0.005  # mm by which a stripe's edge may stray
_ENOUGH = 2.5  # mm of a picture's own bleed, beyond which its rim is never seen

_Stripe = tuple[Path, list[float]]  # and its colour


class _Made(NamedTuple):
    stripes: Group
    rim: Rim


_made: dict[object, _Made] = {}


def past_box(art: Art, far: Rect, trim: Rect) -> list[Item]:
    """The art of a node, over bleed that fills the room between its box and `far`. All within the box is as drawn."""
    bleed, rim = _past_box(art, far, trim, is_card=False)
    if rim != Rim():
        bleed = _outside(bleed, polygon(art.box.grown(-OVERLAP).corners), art.box)
    return [bleed, art]


def round_card(art: Art, trim: Rect, radius: float = 0.0) -> list[Item]:
    """A picture that is a whole card, with its bleed. That also covers stray pixels and fills rounded corners, which
    have that `radius` if they cannot be measured."""
    bleed, rim = _past_box(art, trim.grown(MAX_BLEED), trim, is_card=True, radius=radius)
    if _lost(art, trim):  # cut from a PDF. Its edge is covered, so that no seam shows along its clip
        card = rim.card._replace(depths=tuple(max(depth, OVERLAP) for depth in rim.card.depths))
        return [art, bleed if rim == Rim() else _outside(bleed, card.path(art.box), art.box)]
    return [bleed, art] if rim.card == InnerShape() else [bleed, art, _outside(bleed, rim.card.path(art.box), art.box)]


def past_outline(art: Art, outline: Outline, lost: float = 0.0) -> Group:
    """For a piece that is no rectangle, whose picture may have empty corners: outwards from the cut line, or from
    where the picture ends, if that is `lost` short of it."""

    def sample() -> tuple[Rim, list[_Stripe]]:
        sampler, per_mm = Sampler(art, art.box, False), samples_per_mm(art)
        rays = [ray for edge in outline_rays(outline.path(-lost), True, per_mm) for ray in edge.rays]
        depth = lost + ground_along(sampler, [ray.within for ray in rays[:: len(rays) // _PROBES + 1]], lost)
        return Rim(), _stripes(
            outline_rays(outline.path(-depth), outline.convex, per_mm), sampler, is_outlined=depth > 0
        )

    bleed = _kept(art, (outline, lost), sample).stripes
    return _outside(bleed, outline.path(-lost - OVERLAP), art.box) if lost else bleed


def _past_box(art: Art, far: Rect, trim: Rect, is_card: bool, radius: float = 0.0) -> _Made:
    """Vector stripes, or the outermost pixels of a bitmap that has no rim. Stretching a drawing a hundredfold would
    be simple too, but viewers draw that wrongly."""
    box, is_bitmap = art.box, isinstance(art.picture, RasterPicture)
    sides = [gap > 1e-6 and own < _ENOUGH for gap, own in zip(_margins(box, far), _margins(trim, box), strict=True)]

    def sample() -> tuple[Rim, list[_Stripe]]:
        lost = _lost(art, trim) if is_card else 0.0
        rim = find_rim(art, sides, lost, radius)
        if box.contains(far) or (is_bitmap and rim == Rim()):
            return rim, []
        if any(rim.ground.radii):
            rays = outline_rays(rim.ground.path(box), True, samples_per_mm(art))
        else:
            rays = box_rays(rim.ground.rect(box), far, samples_per_mm(art))
        sampler = Sampler(art, box, on_paper=is_card and rim.card != InnerShape())
        return rim, _stripes(rays, sampler, is_outlined=lost > 0 or any(rim.ground.depths))

    is_plain = isinstance(art.picture, Bitmap) and not art.picture.may_have_rim
    made = _Made(Group(()), Rim()) if is_plain else _kept(art, (far, trim, is_card, radius), sample)
    if is_bitmap and made.rim == Rim():
        return _Made(Group(_stretched_pixels(art, far), role="bleed"), made.rim)
    return made


def _margins(inner: Rect, outer: Rect) -> tuple[float, ...]:
    """Clockwise from the top."""
    return inner.y - outer.y, outer.right - inner.right, outer.bottom - inner.bottom, inner.x - outer.x


def _lost(art: Art, trim: Rect) -> float:
    """How far it ends short of the trim."""
    return max(0.0, round((trim.width - art.box.width) / 2, 6))


def _outside(bleed: Group, hole: Path, box: Rect) -> Group:
    return Group(bleed.items, clip=polygon(box.grown(2 * MAX_BLEED).corners[::-1]) + hole, role="bleed")


def _kept(art: Art, request: tuple[object, ...], sample: Callable[[], tuple[Rim, list[_Stripe]]]) -> _Made:
    key = (art.picture.pixels_key, art.box, art.crop, *request)  # by content, so that a preview's reload finds it too

    def packed() -> bytes:
        rim, stripes = sample()
        return marshal.dumps((list(map(tuple, rim)), stripes))

    if key not in _made:
        if len(_made) >= _MAX_KEPT:
            del _made[next(iter(_made))]
        insets, stripes = marshal.loads(cached("PIL pypdfium2 typst resvg_py", ("stripes", *key), packed))
        shapes = tuple(Shape(path, Color(*color)) for path, color in stripes)
        _made[key] = _Made(Group(shapes, role="bleed"), Rim(*(InnerShape(*inset) for inset in insets)))
    return _made[key]


def _stretched_pixels(art: Art, far: Rect) -> tuple[Art, ...]:
    def strips(axis: int, pixels: float) -> Iterator[tuple[float, float, float, float]]:
        """Where each begins and how long it is, on the face and then in the crop. The last is the art itself."""
        (start, length), (first, span), (low, room) = art.box[axis::2], art.crop[axis::2], far[axis::2]
        end, high, pixel = start + length, low + room, min(1 / pixels, span)
        if low < start - 1e-6:
            yield low, start - low + OVERLAP, first, pixel
        if high > end + 1e-6:
            yield end - OVERLAP, high - end + OVERLAP, first + span - pixel, pixel
        yield start, length, first, span

    return tuple(
        Art(art.picture, Rect(x, y, width, height), Rect(left, top, across, down), art.pos)
        for x, width, left, across in strips(0, art.picture.width)
        for y, height, top, down in strips(1, art.picture.height)
    )[:-1]


def _stripes(edges: Sequence[Edge], sampler: Sampler, is_outlined: bool) -> list[_Stripe]:
    """Without an outline, even a thin line that meets the edge was drawn to run off it."""
    colors = list(map(sampler.along, edges))
    colors = without_marks(colors, edges, sampler) if is_outlined else colors
    return [stripe for edge, row in zip(edges, colors, strict=True) for stripe in _row(edge, row)]


def _row(edge: Edge, colors: Sequence[tuple[int, ...]]) -> Iterator[_Stripe]:
    starts, at = [0], 0
    for color, same in groupby(colors):
        if difference(color, colors[starts[-1]]) > _TOLERANCE:
            starts.append(at)
        at += len(list(same))
    for start, end in pairwise([*starts, len(colors)]):
        # An opaque stripe runs on under its neighbour, so that no hairline shows between them.
        runs_on = end < len(colors) and colors[start][3] == colors[end][3] == 255
        if colors[start][3]:
            yield _between(edge, start, end + 2 if runs_on else end), [channel / 255 for channel in colors[start]]


@lru_cache(maxsize=64)  # most cards of a deck have one stripe to a side
def _between(edge: Edge, first: int, last: int) -> Path:
    rays = edge.rays[first : last + 1]
    return polygon(_thinned([ray.end for ray in rays]) + _thinned([ray.start for ray in reversed(rays)]))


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
