"""The `track` node."""

import math
from itertools import pairwise

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Item
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import key, required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import SEQUENCE, choice, whole_number
from cutsheet.definition.yamltree import Map, items_of
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Repeater, equal_cells, loop_scopes
from cutsheet.layout.painting import BOX_SHAPES


class TrackNode(Repeater):
    kind = "track"

    track = required(
        SEQUENCE,
        "Equal spaces in a line, one for each item. A large board splits between them.",
        shown=usual("Spaces", tip="How many, or a list of what each stands for."),
    )
    direction = key(
        choice("right", "left", "down", "up"), "The way that it runs.", "right", shown=usual("Direction", "layout")
    )
    columns = key(whole_number(1, 1000), "Spaces before it turns back on itself.", shown=usual("Turn after", "layout"))

    @classmethod
    def check_written(cls, node: Map) -> None:
        items = items_of(node.entries["track"])
        if "each" not in node.entries and any(isinstance(item, Map) for item in items):
            raise error("`track` takes its spaces, not keys or nodes", node.pos, "write {track: 10, each: [NODES]}")

    def cell_scopes(self, scope: Scope) -> list[Scope]:
        """On a track that also has a `for`, `as` names the item of that outer loop."""
        return list(loop_scopes(scope, "item" if "for" in self.node.settings else self.as_, self.track))

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if not (count := len(self.children)):
            return []
        along = min(self.columns or count, count)
        upright, lanes = self.direction in ("down", "up"), math.ceil(count / along)
        columns, rows = (lanes, along) if upright else (along, lanes)
        grid = equal_cells(box, columns, rows, self.gap.of(box.width))
        lines = [list(line) for line in (zip(*grid, strict=True) if upright else grid)]
        for line in lines[0::2] if self.direction in ("left", "up") else lines[1::2]:
            line.reverse()
        cells = [cell for line in lines for cell in line]
        across, down = canvas.breaks
        items = self.draw_cells(canvas, cells, BOX_SHAPES["rect"])
        if not canvas.turned:
            across = across | {(left.right + right.x) / 2 for left, right in pairwise(grid[0])}
            down = down | {(upper[0].bottom + lower[0].y) / 2 for upper, lower in pairwise(grid)}
        canvas.breaks = across, down  # without those of tracks within its spaces
        return items
