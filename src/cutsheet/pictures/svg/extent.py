"""The box round what a checked drawing paints. It is worked out, not drawn, so that it is the same on every machine."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping

from cutsheet.core.geometry import IDENTITY, Matrix, Point, Rect, bounds, translate
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.links import is_shown
from cutsheet.pictures.svg.reach import MARKERS, inherited, region_of, region_round, transform
from cutsheet.pictures.svg.shapes import shape_path
from cutsheet.pictures.svg.tree import SvgElement
from cutsheet.pictures.svg.validate import SHAPES


def extent(root: SvgElement, page: Rect) -> Rect | None:
    """With strokes, markers and the room that filters ask for, and within clips."""
    return _Measurer(page).children(root, IDENTITY, inherited({}, root))


class _Measurer:
    def __init__(self, page: Rect) -> None:
        self._page = page

    def children(self, node: SvgElement, matrix: Matrix, pen: Mapping[str, str]) -> Rect | None:
        return _union(self._node(child, matrix, pen) for child in node.children if is_shown(child))

    def _node(
        self, node: SvgElement, outer: Matrix, pen: Mapping[str, str], use: SvgElement | None = None
    ) -> Rect | None:
        matrix, pen = transform(node).then(outer), inherited(pen, node)
        box = self._content(node, matrix, pen, use)
        if box and (effect := node.links.get("filter")) is not None:
            region = self._filter_region(effect, self._content(node, IDENTITY, pen, use) or box)
            box = region.moved(matrix)
        if (
            box
            and (clip := node.links.get("clip-path")) is not None
            and clip.get("clipPathUnits") != "objectBoundingBox"
        ):
            window = self.children(clip, transform(clip).then(matrix), {})
            box = window and box.intersection(window)
        return box

    def _content(self, node: SvgElement, matrix: Matrix, pen: Mapping[str, str], use: SvgElement | None) -> Rect | None:
        if node.tag == "use":
            place = translate(*self._point(node, "x", "y")).then(matrix)
            return self._node(node.links["href"], place, pen, node) if "href" in node.links else None
        if node.tag in ("svg", "symbol"):
            return self._viewport(node, matrix, pen, use)
        if node.tag == "image":
            return self._rect(node).moved(matrix)
        return self._shape(node, matrix, pen) if node.tag in SHAPES else self.children(node, matrix, pen)

    def _viewport(
        self, node: SvgElement, matrix: Matrix, pen: Mapping[str, str], use: SvgElement | None
    ) -> Rect | None:
        given = {"width": "100%", "height": "100%", **node.attrib}
        given |= {
            name: value for name, value in (use.items() if use is not None else ()) if name in ("width", "height")
        }
        window, view = self._rect(SvgElement("", given, node.pos)), values.numbers(node.get("viewBox", ""))
        if len(view) == 4:  # the whole window, wherever the view is aligned within it
            return window.moved(matrix)
        inside = self.children(node, translate(window.x, window.y).then(matrix), pen)
        return inside and inside.intersection(window.moved(matrix))

    def _shape(self, node: SvgElement, matrix: Matrix, pen: Mapping[str, str]) -> Rect | None:
        lines, is_stroked = values.polylines(shape_path(node, self._length)), pen.get("stroke", "none") != "none"
        if (
            not lines
            or pen.get("visibility") in ("hidden", "collapse")
            or (pen.get("fill") == "none" and not is_stroked)
        ):
            return None
        width = values.length(pen.get("stroke-width", "1"), self._page.width) or 0.0
        reach = width / 2 * is_stroked
        boxes = [_round((point for line in lines for point in line), reach, matrix)]
        if reach and pen.get("stroke-linejoin", "miter") == "miter":
            limit = values.length(pen.get("stroke-miterlimit", "4")) or 4.0
            boxes += [_round([tip], 0, matrix) for line in lines for tip in _mitres(line, reach, limit)]
        ends = [lines[0][0], lines[-1][-1]]
        if reach and pen.get("stroke-linecap") == "square":
            boxes.append(_round(ends, reach * math.sqrt(2), matrix))
        for name, places in zip(MARKERS, (ends[:1], [p for line in lines for p in line], ends[1:]), strict=True):
            if (marker := node.links.get(name)) is not None:
                boxes.append(_round(places, self._marker_reach(marker, width), matrix))
        return _union(boxes)

    def _marker_reach(self, marker: SvgElement, stroke_width: float) -> float:
        """How far it can reach from its place, whichever way it is turned."""
        zoom = 1.0 if marker.get("markerUnits") == "userSpaceOnUse" else stroke_width
        if len(view := values.numbers(marker.get("viewBox", ""))) == 4 and min(view[2:]) > 0:
            zoom *= (values.length(marker.get("markerWidth", "3")) or 3.0) / view[2]
        box = self.children(marker, IDENTITY, {})
        return (
            zoom * max(math.dist(corner, self._point(marker, "refX", "refY")) for corner in box.corners) if box else 0
        )

    def _filter_region(self, effect: SvgElement, box: Rect) -> Rect:
        is_fixed = effect.get("filterUnits") == "userSpaceOnUse"
        return self._rect(region_of(effect)) if is_fixed else region_round(box, effect)

    def _length(self, node: SvgElement, name: str) -> float:
        whole = self._page.height if "y" in name.lower() or name == "height" else self._page.width
        return values.length(node.get(name, ""), whole) or 0.0

    def _point(self, node: SvgElement, across: str, down: str) -> Point:
        return self._length(node, across), self._length(node, down)

    def _rect(self, node: SvgElement) -> Rect:
        return Rect(*self._point(node, "x", "y"), *self._point(node, "width", "height"))


def _round(points: Iterable[Point], reach: float, matrix: Matrix) -> Rect:
    """The box round circles about the points."""
    x, y, width, height = bounds(map(matrix.apply, points))
    across, down = reach * math.hypot(matrix.a, matrix.c), reach * math.hypot(matrix.b, matrix.d)
    return Rect(x - across, y - down, width + 2 * across, height + 2 * down)


def _mitres(line: list[Point], reach: float, limit: float) -> Iterator[Point]:
    """The tips of a stroke's pointed corners."""
    points = [point for point, before in zip(line, [None, *line], strict=False) if point != before]
    points += points[1:2] if points[0] == points[-1] else []
    for before, (x, y), after in zip(points, points[1:], points[2:], strict=False):
        (ax, ay), (bx, by) = (
            ((x - px) / math.hypot(x - px, y - py), (y - py) / math.hypot(x - px, y - py)) for px, py in (before, after)
        )
        half_sine, out = math.hypot(ax - bx, ay - by) / 2, math.hypot(ax + bx, ay + by)
        if half_sine * limit >= 1 and out > 0.1:
            yield x + (ax + bx) / out * reach / half_sine, y + (ay + by) / out * reach / half_sine


def _union(boxes: Iterable[Rect | None]) -> Rect | None:
    corners = [corner for box in boxes if box for corner in box.corners]
    return bounds(corners) if corners else None
