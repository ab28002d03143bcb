"""The `grid` node."""

import math

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Item
from cutsheet.definition.keys import key, required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import NODES, whole_number
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Container, equal_cells
from cutsheet.layout.element import Size
from cutsheet.layout.shared_keys import GAP


class GridNode(Container):
    kind = "grid"
    holds_lines = True

    grid = required(NODES, "Nodes in equal cells, row by row.", shown=usual("Grid"))
    columns = key(
        whole_number(1, 1000), "Without it, as many as make the grid square.", shown=usual("Columns", "layout")
    )
    rows = key(whole_number(1, 1000), "Without it, as many as the nodes need.", shown=usual("Rows", "layout"))
    gap = GAP

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        """Cells as large as the largest child, if every child has a size of its own."""
        counts, gap = self._counts(), self.gap.of(width)
        cell = equal_cells(Rect(0, 0, width, height), *counts, gap)[0][0]
        sizes = [child.size_in(canvas, cell.width, cell.height) for child in self.children]

        def length(axis: int) -> float | None:
            lengths = [size[axis] for size in sizes]
            return None if None in lengths else counts[axis] * (max(filter(None, lengths), default=0) + gap) - gap

        return length(0), length(1)

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if not self.children:
            return []
        cells = [cell for row in equal_cells(box, *self._counts(), self.gap.of(box.width)) for cell in row]
        return [item for child, cell in zip(self.children, cells, strict=False) for item in child.place(canvas, cell)]

    def _counts(self) -> tuple[int, int]:
        """Of columns and of rows."""
        count = max(len(self.children), 1)
        columns = self.columns or math.ceil(count / self.rows if self.rows else math.sqrt(count))
        rows = self.rows or math.ceil(count / columns)
        if count > columns * rows or columns * rows > 40_000:
            raise error(f"{count} nodes do not suit a grid of {columns} x {rows}", remedy="change `rows` or `columns`")
        return columns, rows
