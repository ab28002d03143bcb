"""Where in its box a layer paints, so that a click goes through an empty frame to what lies beneath."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from cutsheet.core.geometry import Matrix, Rect, polylines, scale, transformed, translate
from cutsheet.core.scene import Art, Group, Picture, Shape, Text
from cutsheet.core.visitor import extent, leaves
from cutsheet.definition.colors import Ramp
from cutsheet.editor.layers import Layer, value_of
from cutsheet.layout.container import Container, Repeater
from cutsheet.layout.nodes.image import ImageNode
from cutsheet.layout.nodes.places import PlacesNode
from cutsheet.layout.nodes.shape import ShapeNode
from cutsheet.layout.nodes.text import TextNode
from cutsheet.visibility.probe import color_at, has_transparency

ALL, NOTHING = ["#"], ["."]

_CELL = 1.5  # millimetres: a line is as easy to hit as this
_MOST_CELLS = 64
_MOST_TRACED = 500  # items of a map
_SMALL = 15.0  # millimetres: a node of this size is hit anywhere in its box
_FAINT = 0.1  # of opacity


def cover_of(layer: Layer) -> list[str]:
    """Rows of equal cells over its box, with "#" where it paints. Its children do not count."""
    if not layer.boxes:
        return NOTHING
    box, items = layer.boxes[0].box, layer.boxes[0].items
    if layer.is_a(Container):
        return _ground_of(layer)
    is_loose_text = layer.is_a(TextNode) and layer.boxes[0].placed and not layer.has("height", "at")  # fills its room
    may_be_hollow = is_loose_text or layer.has("arc") or layer.is_a(ShapeNode, ImageNode)
    if max(box[2:]) < _SMALL or min(box[2:]) < 2 * _CELL or not (items and may_be_hollow):
        return ALL
    return _traced(box, Group(tuple(items)), _shows(layer, "fill") or not value_of(layer, "stroke"))


def _ground_of(layer: Layer) -> list[str]:
    """What a container paints behind its nodes."""
    box, items = layer.boxes[0].box, layer.boxes[0].items
    if _shows(layer, "fill") or (layer.is_a(Repeater) and not layer.children) or "table" in layer.entries:
        return ALL
    if layer.is_a(PlacesNode) and min(box[2:]) > 0:  # its routes are no layers
        return _traced(box, Group(tuple(items[:_MOST_TRACED])), False)
    own = [item for item in items[:1] if isinstance(item, Shape) and value_of(layer, "stroke")]
    return _traced(box, Group(tuple(own)), False) if own and min(box[2:]) > 0 else NOTHING


def _shows(layer: Layer, key: str) -> bool:
    paint = value_of(layer, key)
    return bool(paint) and any(color.alpha for color in (paint.colors if isinstance(paint, Ramp) else [paint]))


def _traced(box: Rect, scene: Group, is_filled: bool) -> list[str]:
    size = columns, rows = _cells(box.width), _cells(box.height)
    to_cells = translate(-box.x, -box.y).then(scale(columns / box.width, rows / box.height))
    image = Image.new("1", size)
    pen = ImageDraw.Draw(image)
    for leaf, matrix in leaves(scene):
        if isinstance(leaf, Art):
            pen.point(_opaque_cells(leaf.picture, leaf.to_fractions.inverse().then(matrix).then(to_cells), size), 1)
        elif isinstance(leaf, Text) and (ink := extent(leaf)):
            pen.polygon([matrix.then(to_cells).apply(corner) for corner in ink.grown(_CELL).corners], 1)
        elif isinstance(leaf, Shape):
            width = math.ceil(leaf.stroke.width * columns / box.width) if leaf.stroke else 1
            lines = polylines(transformed(leaf.path, matrix.then(to_cells)), 8)
            for line in (line for line in lines if len(line) > 1):
                points = [(_within(x, columns), _within(y, rows)) for x, y in line]
                if is_filled and leaf.fill and len(points) > 2:
                    pen.polygon(points, 0 if line is lines[-1] and _is_ring(lines) else 1)
                pen.line(points, 1, max(width, 1))
    cells = image.convert("L").tobytes().translate(b"." + b"#" * 255).decode()
    return [cells[start : start + columns] for start in range(0, len(cells), columns)] if "." in cells else ALL


def _cells(length: float) -> int:
    return max(1, min(round(length / _CELL), _MOST_CELLS))


def _within(place: float, cells: int) -> int:
    """A line along the far edge belongs to the last cell."""
    return cells - 1 if math.isclose(place, cells) else math.floor(place + 1e-9)


def _is_ring(lines: Sequence[Sequence[tuple[float, float]]]) -> bool:
    return len(lines) == 2 and min(lines[0]) < min(lines[1]) and max(lines[1]) < max(lines[0])


@lru_cache(maxsize=128)
def _opaque_cells(picture: Picture, to_cells: Matrix, size: tuple[int, int]) -> list[tuple[int, int]]:
    """`to_cells` is from fractions of the picture."""
    back, is_solid = to_cells.inverse(), not has_transparency(picture)

    def is_opaque(column: float, row: float) -> bool:
        x, y = back.apply((column, row))
        return 0 <= x <= 1 and 0 <= y <= 1 and (is_solid or color_at(picture, x, y).alpha > _FAINT)

    spots = (0.5,) if is_solid else (0.25, 0.75)
    cells = ((column, row) for row in range(size[1]) for column in range(size[0]))
    return [(x, y) for x, y in cells if any(is_opaque(x + spot, y + spot) for spot in spots)]
