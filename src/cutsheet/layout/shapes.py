"""The `shape` and `traces` nodes, and the backgrounds of containers."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

from cutsheet.definition.colors import Ramp
from cutsheet.diagnostics import error, quoted
from cutsheet.geometry import (
    HEX_ASPECT,
    Path,
    Point,
    Rect,
    Segment,
    ellipse,
    hexagon,
    polar,
    polygon,
    polyline,
    rectangle,
)
from cutsheet.layout.elements import Element
from cutsheet.layout.hexes import trace_path
from cutsheet.piece import BLEED, MAX_BLEED
from cutsheet.scene import BLACK, Color, Gradient, Item, Shape, Stroke
from cutsheet.units import MAX_LENGTH

if TYPE_CHECKING:
    from cutsheet.layout.canvas import Canvas

ASPECTS = {"circle": 1.0, "ring": 1.0, "star": 1.0, "hex": HEX_ASPECT}
_PATH_TOKEN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?|[^\s,]", re.ASCII)
_PATH_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "Q": 4, "Z": 0}


def measure_shape(canvas: Canvas, element: Element, width: float, height: float) -> tuple[float | None, float | None]:
    if element["shape"] == "line" and "points" not in element:
        return None, element["stroke-width"]
    return None, None


def figure(shape: str, box: Rect, radius: float = 0.0) -> Path:
    """A rect, circle or hex, as large as fits the box."""
    if shape == "rect":
        return rectangle(box, radius)
    box = box.fitted(ASPECTS[shape])
    return polygon(hexagon(box.center, box.height)) if shape == "hex" else ellipse(box)


def corner_radius(container: Element, box: Rect) -> float:
    """A ring's `radius` is that of its circle, not of its corners."""
    return container["radius"].of(min(box.width, box.height)) if container.kind != "ring" else 0.0


def draw_background(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    radius = corner_radius(element, box)
    stroke = Stroke(element["stroke"], element["stroke-width"]) if "stroke" in element else None
    shape = element["clip"] if element["clip"] != "none" else "rect"
    return _painted(canvas, element, shape, figure(shape, box, radius), box, stroke, bleeds=not radius)


def draw_shape(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    shape, inset = element["shape"], element["inset"].of(min(box.width, box.height))
    stroke = _stroke(element) if "stroke" in element or (shape == "line" and "fill" not in element) else None
    if shape == "outline":
        offset = {"bleed": BLEED, "safe": -canvas.safe}.get(element["in"], 0.0) - inset
        box, path = canvas.outline.box(offset), canvas.outline.path(offset)
        return _painted(canvas, element, canvas.outline.name, path, box, stroke, bleeds=True)
    box = (box.fitted(ASPECTS[shape]) if shape in ASPECTS and box.height > 0 else box).grown(-inset)
    if shape == "hex":
        box = box.centered(box.height * HEX_ASPECT, box.height)
    if min(box.width, box.height) < 0:
        raise error("this shape has no room left", remedy="make it larger, or its `inset` smaller")
    if shape == "line":
        return [
            Shape(
                _path(element, shape, box),
                None,
                stroke or Stroke(_flat(element["fill"]), element["stroke-width"]),
                element.node.pos,
            )
        ]
    return _painted(canvas, element, shape, _path(element, shape, box), box, stroke, not element["radius"].value)


def _flat(paint: Color | Ramp) -> Color:
    return paint if isinstance(paint, Color) else paint.colors[0]


def _stroke(element: Element) -> Stroke:
    if 0 < sum(element["dash"]) < 0.1:
        raise error("these dashes are too fine to print", element.pos("dash"), "make them 0.1mm or longer")
    return Stroke(element["stroke"] or BLACK, element["stroke-width"], element["dash"], element["cap"], element["join"])


def _painted(
    canvas: Canvas, element: Element, shape: str, path: Path, box: Rect, stroke: Stroke | None, bleeds: bool
) -> list[Item]:
    paint, pos = element["fill"] or (None if stroke else BLACK), element.node.pos
    fill = _gradient(paint, box) if isinstance(paint, Ramp) else paint
    if fill and bleeds and not canvas.turned:
        wide = None
        if shape == "rect":
            extended = canvas.extended_into_bleed(box, canvas.bleeds_from, MAX_BLEED)
            wide = rectangle(extended) if extended != box else None
        elif shape == canvas.outline.name and box.contains(canvas.outline.box(BLEED), 0.01):
            wide = canvas.outline.path(MAX_BLEED) if shape != "ring" or element["shape"] == "outline" else None
        if wide:
            return [Shape(wide, fill, None, pos), *([Shape(path, None, stroke, pos)] if stroke else [])]
    return [Shape(path, fill, stroke, pos)]


def _gradient(ramp: Ramp, box: Rect) -> Gradient:
    stops = tuple(zip(ramp.stops, ramp.colors, strict=True))
    if ramp.radial:
        return Gradient("radial", box.center, polar(box.center, max(box.width, box.height, 0.01) / 2, 90), stops)
    angle = math.radians(ramp.angle)
    reach = max(abs(box.width * math.sin(angle)) + abs(box.height * math.cos(angle)), 0.01) / 2
    return Gradient("linear", polar(box.center, -reach, ramp.angle), polar(box.center, reach, ramp.angle), stops)


def _path(element: Element, shape: str, box: Rect) -> Path:
    across = min(box.width, box.height)
    if shape in ("rect", "circle", "hex"):
        return figure(shape, box, element["radius"].of(across))
    if shape == "ellipse":
        return ellipse(box)
    if shape == "path":
        return _svg_path(element["d"] or "", (box.x, box.y))
    hole = element["hole"].of(across)
    if shape == "ring":
        return ellipse(box) + ellipse(box.centered(hole, hole), clockwise=False)
    if "points" in element and shape != "star":
        points = [(box.x + x.of(box.width), box.y + y.of(box.height)) for x, y in element["points"]]
        return polyline(points) if shape == "line" else polygon(points)
    if shape == "line":
        (x, y), upright = box.center, box.height > box.width
        return polyline([(x, box.y), (x, box.bottom)] if upright else [(box.x, y), (box.right, y)])
    radii = [across / 2, hole / 2] * element["sides"] if shape == "star" else [across / 2] * element["sides"]
    return polygon([polar(box.center, radius, 360 * index / len(radii)) for index, radius in enumerate(radii)])


def _svg_path(data: str, origin: Point) -> Path:
    wrong = error(f"cannot read the path {quoted(data)}", remedy="start with M, and use M, L, H, V, C, Q and Z only")
    tokens, segments = _PATH_TOKEN.findall(data)[::-1], list[Segment]()
    command, (x, y), start = "", origin, origin
    if not tokens or tokens[-1] not in "Mm":
        raise wrong
    while tokens:
        command = tokens.pop() if tokens[-1].isalpha() else {"M": "L", "m": "l", "Z": "", "z": ""}.get(command, command)
        kind = command.upper()
        try:
            values = [float(tokens.pop()) for _ in range(_PATH_ARGUMENTS[kind])]
        except (LookupError, ValueError):
            raise wrong from None
        if any(abs(value) > MAX_LENGTH for value in values):
            raise wrong
        base = (x, y) if command.islower() else origin
        values = [value + base[(index + (kind == "V")) % 2] for index, value in enumerate(values)]
        if kind == "Q":
            cx, cy, ex, ey = values
            values = [(x + 2 * cx) / 3, (y + 2 * cy) / 3, (ex + 2 * cx) / 3, (ey + 2 * cy) / 3, ex, ey]
        values = [*values, y] if kind == "H" else [x, *values] if kind == "V" else values
        segments.append(({"H": "L", "V": "L", "Q": "C"}.get(kind, kind), *values))
        x, y = values[-2:] or start
        start = (x, y) if kind == "M" else start
    return tuple(segments)


def draw_traces(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    box = box.fitted(HEX_ASPECT)
    overrun = MAX_BLEED if box.contains(canvas.outline.box().fitted(HEX_ASPECT), 0.01) else 0.0
    stroke, pos = _stroke(element), element.node.pos
    if "join" not in element:
        stroke = Stroke(stroke.color, stroke.width, stroke.dash, stroke.cap, "round")
    pens = [stroke]
    if "casing" in element:
        pens.insert(
            0, Stroke(element["casing"], stroke.width + 2 * element["casing-width"], (), stroke.cap, stroke.join)
        )
    paths = [trace_path(edges, box.center, box.height, overrun, element["curve"]) for edges in element["traces"]]
    return [Shape(path, None, pen, pos) for path in paths for pen in pens]
