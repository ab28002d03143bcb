"""Fills and strokes paths, and extends a background through the bleed."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from cutsheet.definition.colors import Ramp
from cutsheet.diagnostics import Pos
from cutsheet.geometry import HEX_ASPECT, Path, Rect, ellipse, hexagon, polar, polygon, rectangle
from cutsheet.layout.canvas import Canvas
from cutsheet.outline import Circle, Hexagon, Outline, Rectangle
from cutsheet.piece import BLEED, MAX_BLEED
from cutsheet.scene import BLACK, Color, Gradient, Item, Shape, Stroke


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
    fill = _gradient(paint, box) if isinstance(paint, Ramp) else paint
    if fill and background and not canvas.turned and (wide := _extended(canvas, box, background)):
        return [Shape(wide, fill, None, pos), *([Shape(path, None, stroke, pos)] if stroke else [])]
    return [Shape(path, fill, stroke, pos)]


def _extended(canvas: Canvas, box: Rect, background: type[Outline]) -> Path | None:
    if background.rectangular:
        extended = canvas.extended_into_bleed(box, canvas.bleeds_from, MAX_BLEED)
        return rectangle(extended) if extended != box else None
    covers = type(canvas.outline) is background and box.contains(canvas.outline.box(BLEED), 0.01)
    return canvas.outline.path(MAX_BLEED) if covers else None


def _gradient(ramp: Ramp, box: Rect) -> Gradient:
    stops = tuple(zip(ramp.stops, ramp.colors, strict=True))
    if ramp.radial:
        return Gradient("radial", box.center, polar(box.center, max(box.width, box.height, 0.01) / 2, 90), stops)
    angle = math.radians(ramp.angle)
    reach = max(abs(box.width * math.sin(angle)) + abs(box.height * math.cos(angle)), 0.01) / 2
    return Gradient("linear", polar(box.center, -reach, ramp.angle), polar(box.center, reach, ramp.angle), stops)
