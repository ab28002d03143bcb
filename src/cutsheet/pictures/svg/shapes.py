"""The paths of SVG's basic shapes."""

from __future__ import annotations

from collections.abc import Callable

from cutsheet.core.geometry import Matrix, Path, Rect, ellipse, polygon, polyline, rectangle, transformed
from cutsheet.core.path_data import path_until_fault
from cutsheet.pictures.svg import values
from cutsheet.pictures.svg.tree import SvgElement


def shape_path(node: SvgElement, length: Callable[[SvgElement, str], float]) -> Path:
    """`length` gives one of an element's attributes in user units."""

    def lengths(*names: str) -> list[float]:
        return [length(node, name) for name in names]

    if node.tag == "path":
        return path_until_fault(node.get("d", ""))
    if node.tag == "line":
        x1, y1, x2, y2 = lengths("x1", "y1", "x2", "y2")
        return polyline([(x1, y1), (x2, y2)])
    if node.tag in ("polygon", "polyline"):
        numbers = values.numbers(node.get("points", ""))
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        return (polygon if node.tag == "polygon" and points else polyline)(points)
    rx, ry = lengths("r", "r") if node.tag == "circle" else lengths("rx", "ry")
    rx, ry = rx or ry, ry or rx
    if node.tag == "rect":
        return _rounded_box(Rect(*lengths("x", "y", "width", "height")), rx, ry)
    x, y = lengths("cx", "cy")
    return ellipse(Rect(x - rx, y - ry, 2 * rx, 2 * ry)) if min(rx, ry) > 0 else ()


def _rounded_box(box: Rect, rx: float, ry: float) -> Path:
    if min(box.width, box.height) <= 0:
        return ()
    rx, ry = min(rx, box.width / 2), min(ry, box.height / 2)
    if min(rx, ry) <= 0:
        return rectangle(box)
    # Its corners are round where its height is scaled by rx / ry.
    return transformed(rectangle(box._replace(y=0, height=box.height * rx / ry), rx), Matrix(d=ry / rx, f=box.y))
