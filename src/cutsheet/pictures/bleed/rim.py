"""Finds what lies between the edge of a picture and its ground: a thin outline, stray pixels and rounded corners.

One rule serves sides, corners and shaped cuts. Going inwards, a layer ends where the colour steps along most of the
edge. The ground is the first layer that is as thick as a border. A photograph or a gradient has no such steps.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import combinations, pairwise
from operator import sub
from statistics import fmean, linear_regression, median, median_low
from typing import TYPE_CHECKING, NamedTuple

from cutsheet.core.geometry import Path, Point, Rect, polar, polygon
from cutsheet.core.scene import Art
from cutsheet.pictures.bleed.glance import difference
from cutsheet.pictures.bleed.sampler import Sampler

if TYPE_CHECKING:
    from PIL.Image import Image

_PER_MM = 16  # rows of samples
_BORDER = 0.85  # mm: what is left of a border of a millimetre, without its blurred edge
_DEEPEST = 1.25  # mm from the edge at which the ground may begin
_STRAY = 0.4  # mm: the most that a careless crop leaves of a neighbour
_SMEAR = 0.09  # mm by which a viewer spreads a pixel
_ROWS = round((_DEEPEST + _BORDER) * _PER_MM) + 1
_BLOCKS = 16  # along a side. Each is the mean of its stretch, in which grain and dashes even out
_STEP = 12  # of 255: a smaller change is shading or noise
_RIPPLES = (0.15, 0.35)  # that a JPEG has beside a step, as shares of it: the usual, and the worst
_ALIKE = 40  # of 255, between the colours of two sides or corners
_PLAIN = 60  # of 255: a change that no blur or ripple makes
_PAPER = 230  # of 255
_RADII = (0.8, 8.0)  # of the rounded corners that cards have
_SMALL, _SMALL_ON_PAPER = 2.0, 2.8  # mm: a smaller radius bends by about a pixel. Paper gets the benefit of the doubt
_SAG = 1 - math.sqrt(0.5)  # how far the middle of a corner's arc lies from each side, for a radius of 1
_INWARDS = ((1, 1), (-1, 1), (-1, -1), (1, -1))

_Row = Sequence[Sequence[int]]  # colours at one depth, along an edge
_NONE = (0.0, 0.0, 0.0, 0.0)


class InnerShape(NamedTuple):
    """A shape within a box. Sides run clockwise from the top, and corners from the top left."""

    depths: tuple[float, ...] = _NONE
    radii: tuple[float, ...] = _NONE

    def rect(self, box: Rect) -> Rect:
        top, right, bottom, left = self.depths
        return Rect(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)

    def path(self, box: Rect) -> Path:
        points: list[Point] = []
        for index, ((x, y), radius) in enumerate(zip(self.rect(box).corners, self.radii, strict=True)):
            center = x + radius * _INWARDS[index][0], y + radius * _INWARDS[index][1]
            points += [polar(center, radius, 270 + 90 * index + 5 * step) for step in range(19 if radius else 1)]
        return polygon(points)


class Rim(NamedTuple):
    """The `ground` is what bleed continues. The `card` is that with any outline, but without stray pixels or what
    lies beyond rounded corners."""

    ground: InnerShape = InnerShape()
    card: InnerShape = InnerShape()


def find_rim(art: Art, sides: Sequence[bool], lost: float = 0.0, radius: float = 0.0) -> Rim:
    """Of those `sides` of the art's box. `lost` is how much has been cut off each already. Corners that cannot be
    measured have that `radius`."""
    if min(art.box[2:]) < 4 * _ROWS / _PER_MM:
        return Rim()
    profiles = [_profile(art, side) if is_wanted else [] for side, is_wanted in enumerate(sides)]
    grounds = _agreed(profiles, [ground_depth(rows, lost) for rows in profiles])
    outlined = [rows[0] for rows in profiles] if all(grounds) else []
    strays = tuple(_stray(rows, depth, outlined) for rows, depth in zip(profiles, grounds, strict=True))
    rim = Rim(InnerShape(grounds), InnerShape(strays))
    return _with_corners(art, rim, lost, radius) if all(sides) else rim


def ground_along(sampler: Sampler, probes: Sequence[Callable[[float], Point]], lost: float = 0.0) -> float:
    """How deep the ground begins. Each probe gives the point at a depth under one place on the edge."""
    return ground_depth([[sampler.at(probe((row + 0.5) / _PER_MM)) for probe in probes] for row in range(_ROWS)], lost)


def ground_depth(rows: Sequence[_Row], lost: float = 0.0) -> float:
    """Where the first thick layer begins, or 0 if there is none near the edge."""
    changes = [_change(*pair) for pair in pairwise(rows)]
    for ripple in _RIPPLES:
        least = max(_STEP, ripple * max(changes, default=0))
        steps = [row / _PER_MM for row, change in enumerate(changes, 1) if change > least]
        depth = next(start for start, end in pairwise([-lost, *steps, math.inf]) if end - start >= _BORDER)
        if depth <= _DEEPEST:
            return max(0.0, depth)
    return 0.0


def _change(first: _Row, second: _Row) -> int:
    """The difference in colour that more than half of the edge has."""
    return 0 if first == second else median_low(map(difference, first, second))


def _profile(art: Art, side: int) -> list[_Row]:
    """The rows along a side, from the edge inwards. They keep clear of the corners."""
    box, depth = art.box, _ROWS / _PER_MM
    clear = min(_RADII[1], min(box[2:]) / 4)
    if side % 2:
        strip = Rect(box.x if side == 3 else box.right - depth, box.y + clear, depth, box.height - 2 * clear)
    else:
        strip = Rect(box.x + clear, box.y if side == 0 else box.bottom - depth, box.width - 2 * clear, depth)
    patch = Sampler(art, strip, True).patch(strip, (_ROWS, _BLOCKS) if side % 2 else (_BLOCKS, _ROWS))
    levels = patch.rotate(90 * side, expand=True).tobytes()
    colors = [levels[at : at + 3] for at in range(0, len(levels), 3)]
    return [colors[at : at + _BLOCKS] for at in range(0, len(colors), _BLOCKS)]


def _agreed(profiles: Sequence[Sequence[_Row]], depths: Sequence[float]) -> tuple[float, ...]:
    """Sides whose edges have one colour go with the most of them. An outline does not show on a ground of its own
    colour, and a border may be cropped thin on one side."""

    def agreed(rows: Sequence[_Row], own: float) -> float:
        if own and _change(rows[0], rows[round(own * _PER_MM)]) < _STEP:  # a line that lies on the ground
            return own
        alike = [d for other, d in zip(profiles, depths, strict=True) if other and _change(rows[0], other[0]) < _STEP]
        return (own or max(alike)) if 2 * sum(map(bool, alike)) >= len(alike) else 0.0

    return tuple(agreed(rows, own) if rows else 0.0 for rows, own in zip(profiles, depths, strict=True))


def _stray(rows: Sequence[_Row], ground: float, outlined: Sequence[_Row]) -> float:
    """How much of a side's rim was never meant: bare paper, or a sliver that the other sides lack. If a rim runs all
    round, `outlined` has the edge of each side."""
    if not ground:
        return 0.0
    # Less than a pixel of paper only makes an outline paler.
    usual = max(_lightness(rows[2]), median(map(_lightness, outlined))) if outlined else _PAPER
    if _lightness(rows[0]) < min(_PAPER, usual + _ALIKE):
        return ground + _SMEAR if ground <= _STRAY and not outlined else 0.0
    changes = [_change(rows[0], row) for row in rows[: round(ground * _PER_MM) + 1]]
    paper = next((n for n, change in enumerate(changes) if change > min(_PLAIN, max(changes) / 2)), 0)
    return ground + _SMEAR if ground <= (paper + 2) / _PER_MM else (paper + 1) / _PER_MM  # or an outline follows


def _lightness(row: _Row) -> float:
    return median(map(min, row))


# Rounded corners.


class _Arc(NamedTuple):
    """How far from each side the diagonal of a corner meets the card, and its ground."""

    card: float
    ground: float
    is_on_paper: bool


def _with_corners(art: Art, rim: Rim, lost: float, radius: float) -> Rim:
    outline = max(0.0, min(map(sub, rim.ground.depths, rim.card.depths)))
    arcs = _arcs_within(art, rim, outline, lost)
    if not (found := [arc for arc in arcs if arc]):
        return Rim(*(inset._replace(radii=(radius,) * 4) for inset in rim))
    usual = sorted(found)[len(found) // 2]
    may_fill = all(arcs) or all(arc.is_on_paper for arc in found)  # ink inside the cut may be art
    card, ground = [], []
    for arc in arcs:
        meets, begins, _ = arc or usual
        begins = max(begins, meets + outline * (1 - _SAG)) + 0.15  # clear of the blurred pixels along the curve
        is_round = arc or len(found) == 3  # one corner may be too pale to tell
        card.append((meets + 0.03 if outline else begins) / _SAG if is_round else 0.0)
        ground.append((begins - outline) / _SAG)
    filled = tuple(card) if may_fill else (radius,) * 4
    return Rim(rim.ground._replace(radii=tuple(ground)), rim.card._replace(radii=filled))


def _arcs_within(art: Art, rim: Rim, outline: float, lost: float) -> list[_Arc | None]:
    """Those at the edge of the card, or else a little further in."""
    box = rim.card.rect(art.box)
    arcs = _arcs(art, box, lost)
    if outline and not any(arcs):  # the corners may have the colour of the outline
        within = _arcs(art, rim.ground.rect(art.box), lost)
        arcs = [arc and _Arc(arc.card + outline * _SAG, arc.ground + outline, arc.is_on_paper) for arc in within]
    elif not outline and not all(arcs):  # stray pixels in the colour of the ground show only there
        within = _arcs(art, box.grown(-_STRAY), lost + _STRAY)
        within = [arc and _Arc(arc.card + _STRAY, arc.ground + _STRAY, arc.is_on_paper) for arc in within]
        arcs = [arc or other for arc, other in zip(arcs, within, strict=True)]
    return arcs


def _arcs(art: Art, box: Rect, lost: float) -> list[_Arc | None]:
    """Those of the four corners. There are none unless two have one colour and one radius."""
    side = min(_RADII[1], min(box[2:]) / 3) + 0.5
    squares, middles = _corner_squares(box, side), _corner_squares(box.grown(-2 / _PER_MM), side * _SAG)
    samplers = [Sampler(art, square, True) for square in squares]
    if sum(map(Sampler.is_plain, samplers, middles)) > 2:  # the middle of any arc would cross them
        return [None] * 4
    size = (round(side * _PER_MM),) * 2
    patches = [samplers[index].patch(square, size).rotate(90 * index) for index, square in enumerate(squares)]
    meets = [_arc_depth(patch, lost) for patch in patches]
    pairs = combinations([(depth, _tip(patch)) for depth, patch in zip(meets, patches, strict=True) if depth], 2)
    if not any(abs(a - b) < _SAG and difference(tip, other) <= _ALIKE for (a, tip), (b, other) in pairs):
        return [None] * 4
    corners = zip(samplers, box.corners, _INWARDS, map(_tip, patches), strict=True)
    return [_arc(*corner, depth) if depth else None for corner, depth in zip(corners, meets, strict=True)]


def _corner_squares(box: Rect, side: float) -> list[Rect]:
    corners = zip(box.corners, _INWARDS, strict=True)
    return [Rect(min(x, x + across * side), min(y, y + down * side), side, side) for (x, y), (across, down) in corners]


def _tip(patch: Image) -> bytes:
    return patch.crop((1, 1, 2, 2)).tobytes()


def _arc_depth(patch: Image, lost: float) -> float:
    """How far from each side the colour of the top left corner ends on the diagonal, if it ends in an arc that runs
    into both sides. Otherwise 0."""
    from PIL import Image, ImageChops

    size, first = patch.width, 2  # the row that is clear of the edge's own blur
    differences = ImageChops.difference(patch, Image.new("RGB", patch.size, tuple(_tip(patch))))
    levels = reduce(ImageChops.lighter, differences.split()).tobytes()
    contrast = min(max(levels[:: size + 1]), max(levels[first::size]), max(levels[first * size : (first + 1) * size]))
    if contrast < _STEP:
        return 0.0
    card = levels.translate(bytes(level > min(_PLAIN, contrast / 2) for level in range(256)))
    middle = card[:: size + 1].find(1, 1)
    if not _RADII[0] <= (depth := middle / _PER_MM) / _SAG <= size / _PER_MM:
        return 0.0
    lines = [(n, line) for n in range(first, middle) for line in (card[n * size : (n + 1) * size], card[n::size])]
    ends = [((n + 0.5) / _PER_MM, line.find(1, 1) / _PER_MM if 1 in line[1:] else math.inf) for n, line in lines]

    ends[::2] = [(x, y) for y, x in ends[::2]]  # those of the rows
    is_small = (depth + lost) / _SAG < (_SMALL_ON_PAPER if min(_tip(patch)) >= _PAPER else _SMALL)
    cut_offs = (tenths / 10 for tenths in range(-1, round(20 * lost) + 4))
    return depth if any(_is_arc(ends, depth, cut_off, is_small) for cut_off in cut_offs) else 0.0


def _is_arc(points: Sequence[Point], depth: float, cut_off: float, is_small: bool) -> bool:
    """Whether they lie on the corner of a card whose sides are `cut_off` outside the patch, and follow that better
    than they do a straight line. A corner that `is_small` is too short for that."""
    radius = (depth + cut_off) / _SAG
    misses = {point: math.dist(point, (radius - cut_off,) * 2) - radius for point in points}
    if sorted(map(abs, misses.values()))[len(misses) * 4 // 5] >= 0.1 + 0.02 * radius:
        return False
    if is_small:
        return True
    near = [point for point, miss in misses.items() if abs(miss) < 0.2 + 0.04 * radius]
    along = [x - y for x, y in near]
    return _scatter(along, [misses[point] for point in near]) < _scatter(
        along, [(x + y) / math.sqrt(2) for x, y in near]
    )


def _scatter(places: Sequence[float], values: Sequence[float]) -> float:
    """About their trend, since a corner may have lost more of one side than of the other."""
    slope, start = linear_regression(places, values) if len(set(places)) > 1 else (0.0, 0.0)
    return fmean(abs(value - start - slope * place) for place, value in zip(places, values, strict=True))


def _arc(sampler: Sampler, corner: Point, inwards: tuple[int, int], tip: bytes, depth: float) -> _Arc:
    """A line may run along it, even if the sides have none: that of a cut, whose straight parts were cut off."""
    radius = depth / _SAG
    ways = [(inwards[0] * math.cos(turn), inwards[1] * math.sin(turn)) for turn in (0.6, 0.7, 0.785, 0.87, 0.97)]
    x, y = corner[0] + inwards[0] * radius, corner[1] + inwards[1] * radius

    def under_arc(across: float, down: float, by: float) -> Point:
        return x + across * (by - radius), y + down * (by - radius)

    line = ground_along(sampler, [partial(under_arc, *way) for way in ways])
    return _Arc(depth, depth + line * (1 - _SAG), min(tip) >= _PAPER)
