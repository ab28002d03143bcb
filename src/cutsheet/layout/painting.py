"""Fills and strokes paths, and extends a background through the bleed."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cutsheet.core.diagnostics import Pos
from cutsheet.core.geometry import (
    HEX_ASPECT,
    IDENTITY,
    Path,
    Point,
    Rect,
    bounds,
    ellipse,
    hexagon,
    polar,
    polygon,
    rectangle,
)
from cutsheet.core.outline import Circle, Hexagon, Outline, Rectangle
from cutsheet.core.scene import BLACK, Color, Gradient, Group, Item, Shape, Stroke, Text
from cutsheet.core.units import BLEED, MAX_BLEED
from cutsheet.core.visitor import extent, leaves
from cutsheet.definition.colors import Ramp, plain
from cutsheet.layout.canvas import Canvas

_STEPS = 8  # between two stops that differ in both colour and opacity


class BoxShape(NamedTuple):
    """A shape that fits a box: a clip, a cell or a background. `outline` is the piece that has the same shape."""

    outline: type[Outline]
    aspect: float | None  # without one, it fills its box
    draw: Callable[[Rect, float], Path]  # given its box and the radius of its corners

    def path(self, box: Rect, radius: float = 0.0) -> Path:
        """As large as fits the box."""
        return self.draw(box.fitted(self.aspect) if self.aspect else box, radius)


BOX_SHAPES = {
    "rect": BoxShape(Rectangle, None, rectangle),
    "circle": BoxShape(Circle, 1.0, lambda box, _: ellipse(box)),
    "hex": BoxShape(Hexagon, HEX_ASPECT, lambda box, _: polygon(hexagon(box.center, box.height))),
}


def clip_shape(clip: str) -> BoxShape:
    """The shape of a node's `clip`. Without a clip, its box is a rectangle."""
    return BOX_SHAPES.get(clip, BOX_SHAPES["rect"])


def painted(
    canvas: Canvas,
    path: Path,
    box: Rect,
    paint: Color | Ramp | None,
    stroke: Stroke | None,
    pos: Pos,
    background: type[Outline] | None,
) -> list[Item]:
    """A path with neither paint nor stroke is black. If the path is a `background` of that shape, and reaches into
    the bleed, its fill is extended to the widest bleed. Its stroke stays where it is."""
    paint = paint or (None if stroke else BLACK)
    fill = gradient(paint, box) if isinstance(paint, Ramp) else paint
    if fill and background and not canvas.turned and (wide := _extended(canvas, box, background)):
        return [Shape(wide, fill, None, pos), *([Shape(path, None, stroke, pos)] if stroke else [])]
    return [Shape(path, fill, stroke, pos)]


def _extended(canvas: Canvas, box: Rect, background: type[Outline]) -> Path | None:
    if background.rectangular:
        extended = canvas.extended_into_bleed(box, canvas.bleeds_from, MAX_BLEED)
        return rectangle(extended) if extended != box else None
    covers = type(canvas.outline) is background and box.contains(canvas.outline.box(BLEED), 0.01)
    return canvas.outline.path(MAX_BLEED) if covers else None


def with_ramp(items: Sequence[Item], ramp: Ramp) -> list[Item]:
    """Text that was set in `plain(ramp)`, with the gradient spread over all its letters together."""
    stand_in, scene = plain(ramp), Group(tuple(items))
    ink: list[Point] = []
    for leaf, matrix in leaves(scene):
        if isinstance(leaf, Text) and leaf.color == stand_in and (box := extent(replace(leaf, stroke=None))):
            ink += map(matrix.apply, box.corners)

    def repainted(item: Item, paint: Gradient) -> Item:
        if isinstance(item, Group):
            inner = paint if item.transform is IDENTITY else paint.moved(item.transform.inverse())
            return replace(item, items=tuple(repainted(child, inner) for child in item.items))
        if not isinstance(item, Text) or item.color != stand_in:
            return item
        bold = item.stroke and item.stroke.color == stand_in and replace(item.stroke, color=paint)
        return replace(item, color=paint, stroke=bold or item.stroke)

    return [repainted(item, gradient(ramp, bounds(ink))) for item in items] if ink else list(items)


def gradient(ramp: Ramp, box: Rect) -> Gradient:
    stops = tuple(_weighted(list(zip(ramp.stops, ramp.colors, strict=True))))
    if ramp.radial:
        return Gradient("radial", box.center, polar(box.center, max(box.width, box.height, 0.01) / 2, 90), stops)
    angle = math.radians(ramp.angle)
    reach = max(abs(box.width * math.sin(angle)) + abs(box.height * math.cos(angle)), 0.01) / 2
    return Gradient("linear", polar(box.center, -reach, ramp.angle), polar(box.center, reach, ramp.angle), stops)


def _weighted(stops: Sequence[tuple[float, Color]]) -> Iterator[tuple[float, Color]]:
    """Stops that mix as in CSS, where a colour counts as far as it is opaque. Without this, a fade from `transparent`
    to white would pass through grey."""
    last = None
    for (start, first), (end, second) in pairwise(stops):
        if not first.alpha:
            first = second._replace(alpha=0.0)
        elif not second.alpha:
            second = first._replace(alpha=0.0)
        if last != (start, first):
            yield start, first
        if first.alpha != second.alpha and first[:3] != second[:3]:
            shares = (step / _STEPS for step in range(1, _STEPS))
            yield from ((start + (end - start) * share, _mixed(first, second, share)) for share in shares)
        last = end, second
        yield last


def _mixed(first: Color, second: Color, share: float) -> Color:
    alpha = first.alpha + (second.alpha - first.alpha) * share
    red, green, blue = (a + (b - a) * share * second.alpha / alpha for a, b in zip(first[:3], second[:3], strict=True))
    return Color(red, green, blue, alpha)
