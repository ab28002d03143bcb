"""The `track` node."""

import math
from collections.abc import Sequence
from itertools import pairwise

from cutsheet.core.diagnostics import GameError, error, plural
from cutsheet.core.geometry import Path, Rect, polygon, rectangle, rotate, transformed
from cutsheet.core.outline import contours
from cutsheet.core.scene import Group, Item
from cutsheet.core.units import format_mm
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Need, key, required, translatable
from cutsheet.definition.labels import usual
from cutsheet.definition.table_text import filled_in
from cutsheet.definition.types import EXTENT, SEQUENCE, choice, whole_number
from cutsheet.definition.yamltree import Map, items_of
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Repeater, equal_cells, loop_scopes
from cutsheet.layout.course import Course
from cutsheet.layout.painting import BOX_SHAPES

_BANDS = ("around", "route")
ROUTE_DEPTH = 4.0  # millimetres
_SLIVER = 0.1  # square millimetres
_BAND = Need(
    lambda node: node.has("direction") and node.fixed("direction") in (*_BANDS, None),
    "the track fills its box",
    "add `direction: around`",
)
_LANES = Need(lambda node: node.fixed("direction") not in _BANDS, "the track does not turn back on itself")


class TrackNode(Repeater):
    kind = "track"

    track = translatable(
        required(
            SEQUENCE,
            "Equal spaces in a line, one for each item. A large board splits between them.",
            shown=usual("Spaces", tip="How many, or a list of what each stands for."),
        ),
        over=filled_in,
    )
    direction = key(
        choice("right", "left", "down", "up", *_BANDS),
        "The way that it runs. `around` is clockwise along the piece's edge. In `on-route`, `route` follows that.",
        "right",
        shown=usual(
            "Direction",
            "layout",
            tip="The way that it runs.",
            choices={"around": "Round the edge", "route": "Along a map's route"},
        ),
    )
    columns = key(
        whole_number(1, 1000),
        "Spaces before it turns back on itself.",
        needs=[_LANES],
        shown=usual("Turn after", "layout"),
    )
    depth = key(
        EXTENT,
        "How broad it is, if it runs `around` or along a `route`. Without it, spaces `around` are about square.",
        needs=[_BAND],
        shown=usual("Depth", "layout", tip="How broad a track round the edge, or along a route, is."),
    )

    course: Course | None = None  # of the route that it stands on

    @classmethod
    def check_written(cls, node: Map) -> None:
        items = items_of(node.entries["track"])
        if "each" not in node.entries and any(isinstance(item, Map) for item in items):
            raise error("`track` takes its spaces, not keys or nodes", node.pos, "write {track: 10, each: [NODES]}")

    def cell_scopes(self, scope: Scope) -> list[Scope]:
        """On a track that also has a `for`, `as` names the item of that outer loop."""
        return list(loop_scopes(scope, "item" if "for" in self.node.settings else self.as_, self.track))

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if not self.children:
            return []
        if self.direction == "route":
            return self._along_route(canvas, box)
        if self.direction == "around" and (shape := self._followed(canvas, box)) is not None:
            return self._along_edge(canvas, box, shape)
        cells, rows, columns = self._around(box) if self.direction == "around" else self._in_lanes(box)
        if self.direction == "around":
            self._warn_of_cut_spaces(canvas, cells)
        across, down = canvas.breaks
        items = self.draw_cells(canvas, cells, BOX_SHAPES["rect"])
        if not canvas.turned:
            across = across | {(left.right + right.x) / 2 for row in rows for left, right in pairwise(row)}
            down = down | {(upper.bottom + lower.y) / 2 for column in columns for upper, lower in pairwise(column)}
        canvas.breaks = across, down  # without those of tracks within its spaces
        return items

    def _in_lanes(self, box: Rect) -> tuple[list[Rect], list[list[Rect]], list[list[Rect]]]:
        """Its spaces in order, and the rows and the columns of them between which a board may split."""
        count = len(self.children)
        along = min(self.columns or count, count)
        upright, lanes = self.direction in ("down", "up"), math.ceil(count / along)
        columns, rows = (lanes, along) if upright else (along, lanes)
        grid = equal_cells(box, columns, rows, self.gap.of(box.width))
        lines = [list(line) for line in (zip(*grid, strict=True) if upright else grid)]
        for line in lines[0::2] if self.direction in ("left", "up") else lines[1::2]:
            line.reverse()
        return [cell for line in lines for cell in line], grid[:1], [[row[0] for row in grid]]

    def _around(self, box: Rect) -> tuple[list[Rect], list[list[Rect]], list[list[Rect]]]:
        """As `_in_lanes`."""
        count, gap, shorter = len(self.children), self.gap.of(box.width), min(box.width, box.height)
        square = min(2 * (box.width + box.height + 2 * gap) / (count + 4), (shorter + gap) / 3) - gap
        depth = self.depth.of(shorter) if self.depth else square
        inner = box.grown(-depth - gap)
        if depth <= 0 or min(inner.width, inner.height) <= 0:
            raise self._no_room(depth, "box", "give it a `depth` of less than half its box, or a smaller `gap`")
        left, top, right, bottom = box.x, box.y, box.right - depth, box.bottom - depth
        corners = [Rect(x, y, depth, depth) for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))]
        sides = []
        for index, number in enumerate(_side_counts(count - 4, inner.width + gap, inner.height + gap)):
            corner = corners[index]
            if index % 2:
                strip = corner._replace(y=inner.y, height=inner.height)
                sides.append([row[0] for row in equal_cells(strip, 1, number, gap)] if number else [])
            else:
                strip = corner._replace(x=inner.x, width=inner.width)
                sides.append(equal_cells(strip, number, 1, gap)[0] if number else [])
        a, b, c, d = corners
        cells = [a, *sides[0], b, *sides[1], c, *reversed(sides[2]), d, *reversed(sides[3])]
        return cells, [[a, *sides[0], b], [d, *sides[2], c]], [[b, *sides[1], c], [a, *sides[3], d]]

    def _no_room(self, depth: float, what: str, remedy: str) -> GameError:
        message = f"there is no room for a track that is {format_mm(max(depth, 0))} deep round this {what}"
        return error(message, self.pos("depth"), remedy)

    def _warn_of_cut_spaces(self, canvas: Canvas, cells: Sequence[Rect]) -> None:
        """A space may lose its rim, to the bleed or to a rounded corner."""
        cores = (cell.grown(-min(cell.width, cell.height) / 3) for cell in cells[: len(self.children)])
        if cut := sum(not all(map(canvas.is_on_piece, core.corners)) for core in cores):
            remedy = "move it further in, or give it some `padding`"
            canvas.report.warn(f"the cut runs through {plural(cut, 'space')} of this track", self.node.pos, remedy)

    def _followed(self, canvas: Canvas, box: Rect) -> Path | None:
        """The shape that it runs round, unless that is its box. It keeps as far from the cut as its box does from the
        piece's. The safe box stands for the safe line, though it may lie well within that."""
        if canvas.outline.rectangular and (canvas.outline.ruler_cut or all(map(canvas.is_on_piece, box.corners))):
            return None
        trim, safe = canvas.named_boxes["trim"], canvas.named_boxes["safe"]
        padding = box.x - safe.x if self.in_ == "safe" and not self.width else 0.0
        if box.contains(padded := safe.grown(-padding), 0.01) and padded.contains(box, 0.01):
            return contours.filled(canvas.cut_line(-canvas.safe - padding))
        cut_off = contours.path_area(contours.difference(rectangle(box), canvas.cut_line()))
        if cut_off < _SLIVER:
            return None
        margin = max(min(box.x, box.y, trim.right - box.right, trim.bottom - box.bottom), 0.0)
        return contours.intersection(canvas.cut_line(-margin), rectangle(box))

    def _along_edge(self, canvas: Canvas, box: Rect, shape: Path) -> list[Item]:
        from cutsheet.layout.band import spaces_round, square_depth

        count, gap, breadth = (
            len(self.children),
            self.gap.of(box.width),
            min(contours.extent(shape or rectangle(box))[2:]),
        )
        usual_depth = min(square_depth(shape, count, gap), breadth / 4, canvas.outline.breadth / 4)
        depth = self.depth.of(breadth) if self.depth else usual_depth
        if not (spaces := spaces_round(shape, count, depth, gap, from_left=canvas.outline.rectangular)):
            remedy = "give it a smaller `depth` or `gap`, so that it passes where the piece is narrowest"
            raise self._no_room(depth, canvas.outline.noun or canvas.outline.name, remedy)
        items: list[Item] = []
        around = canvas.space
        for index, (corners, cell, angle) in enumerate(spaces):
            turn = rotate(angle, cell.center)
            path = transformed(polygon(corners), turn.inverse())
            with canvas.turning(turn):
                canvas.space = cell, canvas.turn, path
                drawn = self.draw_cell(canvas, index, cell, BOX_SHAPES["rect"])
            items.append(Group(tuple(drawn), turn))
        canvas.space = around
        return items

    def _along_route(self, canvas: Canvas, box: Rect) -> list[Item]:
        """From the edge of one place to that of the other, each space turned as the route runs there."""
        if (course := self.course) is None:
            raise error("this track is on no route", self.pos("direction"), "put it in `on-route` of a `places` node")
        depth, length = self.depth.of(box.height) if self.depth else ROUTE_DEPTH, course.length
        margin = min(course.margin, length / 4)
        strip = Rect(margin, 0, length - 2 * margin, depth)
        items: list[Item] = []
        for index, cell in enumerate(equal_cells(strip, len(self.children), 1, self.gap.of(length))[0]):
            center, angle = course.at(cell.center[0] / length)
            turn, cell = rotate(angle, center), Rect(*center, 0, 0).centered(cell.width, depth)
            with canvas.turning(turn):
                items.append(Group(tuple(self.draw_cell(canvas, index, cell, BOX_SHAPES["rect"])), turn))
        return items


def _side_counts(count: int, width: float, height: float) -> Sequence[int]:
    """How many spaces lie between the corners at the top, right, bottom and left, for their lengths to differ least.
    Opposite sides have the same number, unless there is an odd one."""
    pairs, odd = divmod(max(count, 0), 2)
    near = round(pairs * width / (width + height))
    tried = [
        (across + odd * extra, pairs - across + odd * (1 - extra), across, pairs - across)
        for across in range(max(near - 2, 0), min(near + 2, pairs) + 1)
        for extra in (1, 0)
    ]

    def unevenness(counts: Sequence[int]) -> tuple[int, float]:
        lengths = [side / number for side, number in zip((width, height) * 2, counts, strict=True) if number]
        return counts.count(0), round(max(lengths) / min(lengths), 9) if lengths else 0.0

    return min(tried, key=unevenness)
