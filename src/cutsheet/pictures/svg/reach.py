"""How far the elements of a checked drawing can paint, at most. None stands for a reach that is not known."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping

from cutsheet.core.geometry import IDENTITY, Matrix, Path, Rect, bounds, rectangle, scale, transformed, translate
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.shapes import shape_path
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.validate import SHAPES
from cutsheet.visibility.window import EVERYWHERE, Window

MARKERS = ("marker-start", "marker-mid", "marker-end")
_PEN = (
    *("fill", "fill-opacity", "visibility", *MARKERS),
    *("stroke", "stroke-opacity", "stroke-width", "stroke-linejoin", "stroke-linecap", "stroke-miterlimit"),
)
_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "x1", "y1", "x2", "y2")
_RELATIVE = ("%", "em", "ex")
_CLEAR = re.compile(r"none|rgba\(.*,0\)")
_BLUR_REACH = 4  # standard deviations
_SHIFTS = {"stdDeviation": _BLUR_REACH, "dx": 1, "dy": 1, "radius": 1}
_FAR_REACHING = ("feTile", "feDisplacementMap", "feConvolveMatrix", "feDiffuseLighting", "feSpecularLighting")
_MOST_IN_A_CLIP = 5000  # characters of path data that are worth following


def inherited(pen: Mapping[str, str], node: SvgElement) -> Mapping[str, str]:
    own = {name: "link" if name in node.links else node.get(name, "inherit") for name in _PEN}
    return {**pen, **{name: value for name, value in own.items() if value != "inherit"}}


def is_nought(opacity: str | None) -> bool:
    return opacity is not None and (number := values.length(opacity, 1)) is not None and number <= 0


def _has(pen: Mapping[str, str], paint: str, unless_set: str) -> bool:
    return not _CLEAR.fullmatch(pen.get(paint, unless_set)) and not is_nought(pen.get(f"{paint}-opacity"))


def has_markers(pen: Mapping[str, str]) -> bool:
    return any(pen.get(name) == "link" for name in MARKERS)


def paints(pen: Mapping[str, str]) -> bool:
    if pen.get("visibility") in ("hidden", "collapse"):
        return False
    return _has(pen, "fill", "#000000") or _has(pen, "stroke", "none") or has_markers(pen)


def of_pen(pen: Mapping[str, str]) -> float | None:
    """How far from its path a shape is painted."""
    if has_markers(pen):
        return None
    if not _has(pen, "stroke", "none"):
        return 0.0
    if (width := pen.get("stroke-width", "1")).lower().endswith(_RELATIVE):
        return None
    is_mitred = pen.get("stroke-linejoin", "miter") not in ("round", "bevel")
    limit = (values.length(pen.get("stroke-miterlimit", "4")) or 4.0) if is_mitred else 1.0
    return abs(values.length(width) or 0.0) / 2 * max(limit, math.sqrt(2))


def of_filter(effect: SvgElement | None) -> float | None:
    """How far a filter can move a colour."""
    if effect is None or "href" in effect.links or effect.get("primitiveUnits") == "objectBoundingBox":
        return None
    if any(step.tag in _FAR_REACHING for step in effect.children):
        return None
    return sum(
        times * max(map(abs, values.numbers(step.get(name, "2" if step.tag == "feDropShadow" else "0"))), default=0.0)
        for step in effect.children
        for name, times in _SHIFTS.items()
    )


def filter_region(node: SvgElement) -> Rect | None:
    """Where the filter of a shape or an image can paint."""
    effect, box = node.links["filter"], box_of(node)
    if effect.links or box is None or is_relative(node) or "transform-origin" in node.attrib:
        return None
    if effect.get("filterUnits") == "userSpaceOnUse":
        return None if is_relative(region := region_of(effect)) else box_of(region)
    return region_round(box, effect)


def region_of(effect: SvgElement) -> SvgElement:
    return SvgElement(
        "rect", {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%", **effect.attrib}, effect.pos
    )


def region_round(box: Rect, effect: SvgElement) -> Rect:
    """For a filter whose region is given in shares of that box."""
    x, y, width, height = (values.length(region_of(effect).attrib[name], 1) or 0.0 for name in Rect._fields)
    return Rect(box.x + x * box.width, box.y + y * box.height, width * box.width, height * box.height)


def goes_by_box(effect: SvgElement) -> bool:
    """Whether a clip, mask or filter may depend on the box round what it applies to."""
    if effect.tag == "clipPath":
        return effect.get("clipPathUnits") == "objectBoundingBox" or bool(effect.links)
    return effect.get("maskUnits") != "userSpaceOnUse" or effect.get("maskContentUnits") == "objectBoundingBox"


def is_relative(node: SvgElement) -> bool:
    """Whether its place or size depends on a viewport or a font."""
    return any(node.get(name, "").lower().endswith(_RELATIVE) for name in _GEOMETRY)


def lengths(node: SvgElement, *names: str) -> list[float]:
    return [_length(node, name) for name in names]


def _length(node: SvgElement, name: str) -> float:
    return values.length(node.get(name, "")) or 0.0


def transform(node: SvgElement) -> Matrix:
    return (values.transform(node.attrib["transform"]) or IDENTITY) if "transform" in node.attrib else IDENTITY


def stretch(matrix: Matrix) -> float:
    """The most by which it moves a point along either axis, for a unit along both."""
    return max(abs(matrix.a) + abs(matrix.c), abs(matrix.b) + abs(matrix.d))


def _path(node: SvgElement) -> Path:
    if node.tag != "image":
        return shape_path(node, _length)
    box = Rect(*lengths(node, *Rect._fields))
    return rectangle(box) if min(box[2:]) > 0 else ()


def box_of(node: SvgElement) -> Rect | None:
    """The box round a shape or an image, without its stroke."""
    points = [point for line in values.polylines(_path(node)) for point in line]
    return bounds(points) if points else None


def view_box(node: SvgElement, viewport: Rect) -> Matrix:
    """From the content of an `svg` or a `symbol` to its viewport."""
    view = values.numbers(node.get("viewBox", ""))
    return fitting(Rect(*view), viewport, node) if len(view) == 4 and min(view[2:]) > 0 else translate(*viewport[:2])


def fitting(view: Rect, viewport: Rect, node: SvgElement) -> Matrix:
    """By the element's `preserveAspectRatio`."""
    how, across, down = node.get("preserveAspectRatio", ""), viewport.width / view.width, viewport.height / view.height
    if "none" not in how:
        across = down = max(across, down) if "slice" in how else min(across, down)
    left, top = (0.0 if f"{axis}Min" in how else 1.0 if f"{axis}Max" in how else 0.5 for axis in "xY")
    x = viewport.x + left * (viewport.width - view.width * across)
    y = viewport.y + top * (viewport.height - view.height * down)
    return translate(-view.x, -view.y).then(scale(across, down)).then(translate(x, y))


def left_by(limit: SvgElement, matrix: Matrix) -> Window | None:
    """The window that a clip leaves, or at most a mask. `matrix` leads from what it applies to."""
    if limit.tag not in ("clipPath", "mask") or "objectBoundingBox" in (
        limit.get("clipPathUnits"),
        limit.get("maskContentUnits"),
    ):
        return EVERYWHERE
    areas: list[Path] = []
    for child in limit.children:
        node, place = child, transform(child).then(transform(limit) if limit.tag == "clipPath" else IDENTITY)
        if child.tag == "use" and "href" in child.links:
            node = child.links["href"]
            place = transform(node).then(translate(*lengths(child, "x", "y"))).then(place)
        if not all(map(_is_plain, (limit, child, node))) or not (node.tag in SHAPES or node.tag == "image"):
            return EVERYWHERE
        path = _path(node) if len(node.get("d", "")) < _MOST_IN_A_CLIP else rectangle(box_of(node) or Rect(0, 0, 0, 0))
        areas.append(transformed(path, place.then(matrix)))
    windows = [window for window in map(Window.of, areas) if window]
    return windows[0] if len(windows) == 1 else Window.union(windows)


def pens_of_definitions(node: SvgElement, pen: Mapping[str, str]) -> Iterator[tuple[SvgElement, Mapping[str, str]]]:
    """What the content of each mask and pattern inherits. It comes from where they stand, not from what they serve."""
    if len(node):
        pen = inherited(pen, node)
        if node.tag in ("mask", "pattern"):
            yield node, pen
        for child in node.children:
            yield from pens_of_definitions(child, pen)


def _is_plain(node: SvgElement) -> bool:
    """Whether it paints only within its outline, and that is known."""
    spreads = {"stroke", "filter", "transform-origin", *MARKERS}
    given = {name for name, value in node.items() if value != "none"} | node.links.keys()
    return not spreads & given and (node.tag == "mask" or not is_relative(node))
