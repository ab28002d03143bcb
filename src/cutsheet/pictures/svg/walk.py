"""The one walk of a checked drawing. It gives each element as it is drawn: with its transform, the style that it
inherits, its path and its clip. Extents, culling and cut outlines are all worked out from this."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from cutsheet.core.geometry import (
    IDENTITY,
    Matrix,
    Path,
    Point,
    Rect,
    bounds,
    ellipse,
    polygon,
    polyline,
    rectangle,
    transformed,
    translate,
)
from cutsheet.core.path_data import path_until_fault
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.validate import SHAPES, is_shown

Style = Mapping[str, str]

LINK = "link"  # in a style, stands for a gradient, a pattern or a marker
BY_BOX = "objectBoundingBox"
MARKERS = ("marker-start", "marker-mid", "marker-end")
LEAVES = SHAPES | {"image"}
VIEWPORTS = ("svg", "symbol")

_INHERITED = frozenset(
    {"fill", "fill-opacity", "fill-rule", "visibility", "font-size", *MARKERS}
    | {"stroke", "stroke-opacity", "stroke-width", "stroke-linejoin", "stroke-linecap", "stroke-miterlimit"}
)
_CLEAR = re.compile(r"none|rgba\(.*,0\)")
_ACROSS = ("x", "cx", "rx", "x1", "x2", "width", "refX")
_DOWN = ("y", "cy", "ry", "y1", "y2", "height", "refY")
_SIDES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}


def walk(root: SvgElement, page: Rect, matrix: Matrix = IDENTITY) -> PlacedElement:
    """`page` is the root's view box, and `matrix` leads from there to the caller's units."""
    return PlacedElement(root, matrix, inherited({}, root), (page.width, page.height))


def inherited(style: Style, node: SvgElement, names: frozenset[str] = _INHERITED) -> Style:
    """Those properties as they are inside `node`, with the font's size in user units."""
    own = {name: value for name, value in node.items() if name in names and value != "inherit"}
    if "font-size" in own:
        own["font-size"] = str(values.font_size(own["font-size"], float(style.get("font-size", values.FONT_SIZE))))
    return {**style, **own, **dict.fromkeys(names.intersection(node.links), LINK)}


def is_in_box_units(limit: SvgElement) -> bool:
    """Whether the content of a clip or a mask is measured in shares of the box round what it applies to."""
    return BY_BOX in (limit.get("clipPathUnits"), limit.get("maskContentUnits"))


@dataclass(eq=False, slots=True)
class PlacedElement:
    """One showing of an element. Each `use` of it makes another."""

    node: SvgElement
    matrix: Matrix  # from its own units, in which its clip, mask and filter lie too
    style: Style
    viewport: Point  # the size that its percentages refer to
    parent: PlacedElement | None = None

    def children(self) -> Iterator[PlacedElement]:
        """What it holds that is displayed, or what a `use` refers to."""
        node, matrix, viewport = self.node, self.matrix, self.viewport
        if node.tag == "use":
            target = node.links.get("href")
            shown = [target] if target is not None and _can_be_used(target) else []
        else:
            shown = list(filter(is_shown, node.children))
        if frame := self.frame():
            view = values.view_box(node)
            matrix, viewport = values.into_frame(node, frame).then(matrix), (view or frame)[2:]
        for child in shown:
            placed = PlacedElement(child, matrix, inherited(self.style, child), viewport, self)
            if "transform" in child.attrib:
                placed.matrix = placed.own_transform().then(matrix)
            if child.tag == "use":
                placed.matrix = translate(*placed.lengths("x", "y")).then(placed.matrix)
            yield placed

    def leaves(self) -> Iterator[PlacedElement]:
        """The shapes and images at or below it, in the order in which they are painted."""
        if self.node.tag in LEAVES:
            yield self
        else:
            for child in self.children():
                yield from child.leaves()

    def lineage(self) -> list[PlacedElement]:
        """From the root, or from the definition that it is in, down to itself."""
        return [*self.parent.lineage(), self] if self.parent else [self]

    def definition(self, node: SvgElement, matrix: Matrix, style: Style) -> PlacedElement:
        """A pattern, marker, mask or clip that serves it. Those inherit nothing from what they serve."""
        return PlacedElement(node, matrix, style, self.viewport)

    def limit(self, node: SvgElement, style: Style) -> PlacedElement:
        """A clip or a mask, as it lies on this element. Those of its `lineage` apply to it as well."""
        limit = self.definition(node, self.matrix, style)
        if node.tag == "clipPath":
            limit.matrix = limit.own_transform().then(limit.matrix)
        if is_in_box_units(node):
            x, y, width, height = self.box() or Rect(0, 0, 0, 0)
            limit.matrix = Matrix(width, 0, 0, height, x, y).then(limit.matrix)
        return limit

    def own_transform(self) -> Matrix:
        matrix = values.transform(self.node.get("transform", "")) or IDENTITY
        if not (words := self.node.get("transform-origin", "").lower().split()):
            return matrix
        across, down = [*words, "center"][:2]
        if across in ("top", "bottom") or down in ("left", "right"):
            across, down = down, across
        x, y = self.measure("x", _SIDES.get(across, across)), self.measure("y", _SIDES.get(down, down))
        return translate(-x, -y).then(matrix).then(translate(x, y))

    def frame(self) -> Rect | None:
        """The window of a `symbol` or an inner `svg`."""
        return self.rect(self.frame_attributes()) if self.parent and self.node.tag in VIEWPORTS else None

    def frame_attributes(self) -> dict[str, str]:
        given = {"width": "100%", "height": "100%", **self.node.attrib}
        if self.node.tag == "symbol":  # the converters place one only by its `use`
            given |= {"x": "0", "y": "0"}
        if self.parent and self.parent.node.tag == "use":
            given |= {name: value for name, value in self.parent.node.items() if name in ("width", "height")}
        return given

    @property
    def clips_to_frame(self) -> bool:
        return self.node.get("overflow") not in ("visible", "auto")

    def measure(self, name: str, text: str) -> float:
        """The value of an attribute or a property, in user units."""
        width, height = self.viewport
        whole = width if name in _ACROSS else height if name in _DOWN else math.hypot(width, height) / math.sqrt(2)
        return values.length(text, whole, float(self.style.get("font-size", values.FONT_SIZE))) or 0.0

    def lengths(self, *names: str) -> list[float]:
        return [self.measure(name, self.node.attrib[name]) if name in self.node.attrib else 0.0 for name in names]

    def rect(self, attributes: Mapping[str, str]) -> Rect:
        return Rect(*(self.measure(name, attributes.get(name, "")) for name in Rect._fields))

    def path(self) -> Path:
        """Of a shape, or round an image, in its own units."""
        node = self.node
        if node.tag == "path":
            return path_until_fault(node.get("d", ""))
        if node.tag == "line":
            x1, y1, x2, y2 = self.lengths("x1", "y1", "x2", "y2")
            return polyline([(x1, y1), (x2, y2)])
        if node.tag in ("polygon", "polyline"):
            numbers = values.numbers(node.get("points", ""))
            points = list(zip(numbers[::2], numbers[1::2], strict=False))
            return polygon(points) if node.tag == "polygon" and points else polyline(points)
        if node.tag == "image":
            return _rounded_box(self.rect(node.attrib), 0, 0)
        rx, ry = self.lengths("r", "r") if node.tag == "circle" else self.lengths("rx", "ry")
        rx, ry = rx or ry, ry or rx
        if node.tag == "rect":
            return _rounded_box(self.rect(node.attrib), rx, ry)
        x, y = self.lengths("cx", "cy")
        return ellipse(Rect(x - rx, y - ry, 2 * rx, 2 * ry)) if min(rx, ry) > 0 else ()

    def box(self) -> Rect | None:
        """Round its paths, without their strokes, in its own units."""
        if self.node.tag in LEAVES:
            paths = [self.path()]
        else:
            paths = [transformed(leaf.path(), leaf.matrix) for leaf in replace(self, matrix=IDENTITY).leaves()]
        points = [point for path in paths for point in values.points_on(path)]
        return bounds(points) if points else None

    @property
    def is_visible(self) -> bool:
        return self.style.get("visibility") not in ("hidden", "collapse")

    def has_paint(self, name: str) -> bool:
        """Whether its `fill` or its `stroke` leaves any mark."""
        paint = self.style.get(name, "#000000" if name == "fill" else "none")
        return not _CLEAR.fullmatch(paint) and not values.is_nought(self.style.get(f"{name}-opacity"))


def _can_be_used(target: SvgElement) -> bool:
    return target.get("display") != "none" if target.tag == "symbol" else is_shown(target)


def _rounded_box(box: Rect, rx: float, ry: float) -> Path:
    if min(box.width, box.height) <= 0:
        return ()
    rx, ry = min(rx, box.width / 2), min(ry, box.height / 2)
    if min(rx, ry) <= 0:
        return rectangle(box)
    # Its corners are round where its height is scaled by rx / ry.
    return transformed(rectangle(box._replace(y=0, height=box.height * rx / ry), rx), Matrix(d=ry / rx, f=box.y))
