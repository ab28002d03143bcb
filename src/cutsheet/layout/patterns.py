"""The `grid`, `track`, `ring` and `hexgrid` nodes, which place their children by a rule."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import TYPE_CHECKING

from cutsheet.diagnostics import error
from cutsheet.geometry import HEX_ASPECT, Rect, polar, rotate
from cutsheet.layout.elements import Element
from cutsheet.layout.hexes import hex_cells
from cutsheet.layout.shapes import figure
from cutsheet.scene import BLACK, Group, Item, Shape, Stroke

if TYPE_CHECKING:
    from cutsheet.layout.canvas import Canvas, Size


def _cells(box: Rect, columns: int, rows: int, gap: float) -> list[list[Rect]]:
    width, height = (box.width + gap) / columns - gap, (box.height + gap) / rows - gap
    if min(width, height) <= 0:
        raise error(f"there is no room for {columns} x {rows} cells", remedy="give it more room, or a smaller `gap`")
    return [
        [Rect(box.x + column * (width + gap), box.y + row * (height + gap), width, height) for column in range(columns)]
        for row in range(rows)
    ]


def _grid_shape(element: Element) -> tuple[int, int]:
    count = max(len(element.children), 1)
    columns = element["columns"] or math.ceil(count / element["rows"] if "rows" in element else math.sqrt(count))
    rows = element["rows"] or math.ceil(count / columns)
    if count > columns * rows or columns * rows > 40_000:
        raise error(f"{count} nodes do not suit a grid of {columns} x {rows}", remedy="change `rows` or `columns`")
    return columns, rows


def measure_grid(canvas: Canvas, element: Element, width: float, height: float) -> Size:
    """Cells as large as the largest child, if every child has a size of its own."""
    counts, gap = _grid_shape(element), element["gap"].of(width)
    cell = _cells(Rect(0, 0, width, height), *counts, gap)[0][0]
    sizes = [canvas.size(child, cell.width, cell.height) for child in element.children]
    across, down = (
        None
        if None in (lengths := [size[axis] for size in sizes])
        else counts[axis] * (max(filter(None, lengths), default=0) + gap) - gap
        for axis in (0, 1)
    )
    return across, down


def draw_grid(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    if not element.children:
        return []
    cells = [cell for row in _cells(box, *_grid_shape(element), element["gap"].of(box.width)) for cell in row]
    return [item for child, cell in zip(element.children, cells, strict=False) for item in canvas.place(child, cell)]


def draw_track(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    if not element.children:
        return []
    direction, count = element["direction"], len(element.children)
    along = min(element["columns"] or count, count)
    upright, lanes = direction in ("down", "up"), math.ceil(count / along)
    columns, rows = (lanes, along) if upright else (along, lanes)
    grid = _cells(box, columns, rows, element["gap"].of(box.width))
    lines = [list(column) for column in zip(*grid, strict=True)] if upright else grid
    backwards = direction in ("left", "up")
    cells = [cell for index, line in enumerate(lines) for cell in (line[::-1] if index % 2 != backwards else line)]
    across, down = canvas.breaks
    items = _draw_cells(canvas, element, cells, "rect")
    if not canvas.turned:
        across = across | {(left.right + right.x) / 2 for left, right in pairwise(grid[0])}
        down = down | {(upper[0].bottom + lower[0].y) / 2 for upper, lower in pairwise(grid)}
    canvas.breaks = across, down  # without those of tracks within its spaces
    return items


def draw_hexgrid(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    rings, gap = element["hexgrid"], element["gap"].of(box.width)
    by_width = (box.width + gap * HEX_ASPECT) / (rings * math.sqrt(3) + HEX_ASPECT)
    pitch = min((box.height + gap) / (2 * rings + 1), by_width)
    if pitch <= gap:
        raise error("there is no room for these hexes", remedy="give them more room, or a smaller `gap`")
    middle = box.centered((pitch - gap) * HEX_ASPECT, pitch - gap)
    offsets = (cell.center(pitch) for cell in hex_cells(rings))
    return _draw_cells(canvas, element, [middle._replace(x=middle.x + x, y=middle.y + y) for x, y in offsets], "hex")


def _draw_cells(canvas: Canvas, element: Element, cells: list[Rect], shape: str) -> list[Item]:
    if element.node.children is None:
        pen = Stroke(element["color"] or BLACK, element["stroke-width"])
        return [Shape(figure(shape, cell), None, pen, element.node.pos) for cell in cells[: len(element.children)]]
    return [item for child, cell in zip(element.children, cells, strict=False) for item in canvas.draw(child, cell)]


def draw_ring(canvas: Canvas, element: Element, box: Rect) -> list[Item]:
    radius, count, sweep = element["radius"].of(min(box.width, box.height)), len(element.children), element["sweep"]
    step = sweep / max(count if abs(sweep) >= 360 else count - 1, 1)
    items: list[Item] = []
    for index, child in enumerate(element.children):
        bearing = element["start"] + index * step
        x, y = polar(box.center, radius, bearing)
        child.values.setdefault("at", "center")
        with canvas.turning(element["turn"]):
            drawn = canvas.place(child, box._replace(x=x - box.width / 2, y=y - box.height / 2))
        items += [Group(tuple(drawn), rotate(bearing, (x, y)))] if element["turn"] else drawn
    return items
