"""The `table` node: a column of rows, whose cells line up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain, pairwise, repeat, zip_longest
from typing import Any, NamedTuple

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Path, Rect, polyline, rectangle
from cutsheet.core.scene import BLACK, Group, Item, Shape, Stroke
from cutsheet.core.units import Length
from cutsheet.definition import yamltree
from cutsheet.definition.colors import COLOR, plain
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Need, key, required, translatable
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.languages import without_twins
from cutsheet.definition.lookup import ListedRow
from cutsheet.definition.nodes import Node, Setting
from cutsheet.definition.table_text import filled_in, laid_over, rows_in
from cutsheet.definition.types import DISTANCE, EXTENT, FLAG, NODES, TEXT, Type, choice, list_of, text_of, tree
from cutsheet.definition.yamltree import Map, Scalar, Seq
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import ChildPlace, Expand
from cutsheet.layout.element import Element, Size
from cutsheet.layout.element_keys import ANCHORS
from cutsheet.layout.nodes.flow import FlowNode, RowNode
from cutsheet.layout.nodes.text import TextNode
from cutsheet.layout.shared_keys import BELOW_SIZE, CELL_TEXT, SHRINK_TO_FIT, TYPE_SIZE, TypeKeys
from cutsheet.text.setting import ALIGN

_MAX_COLUMNS = 100
_UNBOUNDED = 10_000.0
_ANCHOR_AT = {point: name for name, point in ANCHORS.items()}


def _read_rows(value: Any) -> list[list[str]]:
    """From a list of lists or of mappings, a mapping, or text with a line for each row and a | between cells."""
    if isinstance(value, Mapping):
        value = [[name, *_cells(entry)] for name, entry in without_twins(value).items()]
    elif not isinstance(value, list | tuple):
        value = rows_in(text_of(value))
    return [[CELL_TEXT.parse(cell) for cell in _cells(row)] for row in value]


def _cells(row: Any) -> list[Any]:
    if isinstance(row, Mapping):
        return row.shown if isinstance(row, ListedRow) else list(without_twins(row).values())
    return list(row) if isinstance(row, list | tuple) else [row]


_CELL = {"anyOf": [TEXT.json, {"$ref": "#/$defs/node"}]}
_ROW = {"anyOf": [{"type": "array", "items": _CELL}, {"type": "object", "required": ["row"]}, _CELL]}
_ROWS = tree(NODES.name, {"anyOf": [{"type": "array", "items": _ROW}, {"type": "string"}]})
_WIDTH = Type("length or `auto`", lambda value: None if value == "auto" else EXTENT.parse(value), {"type": "string"})
_LINES = Need(
    lambda node: node.has("border") or (node.has("lines") and node.fixed("lines") != "none"),
    "the table has no `lines`",
    "add `lines: rows`",
)


class TableNode(FlowNode):
    kind = "table"
    axis = 1

    table = translatable(
        required(
            _ROWS,
            "Its rows. Each is a list of cells, or a `row` node; a cell is text or a node. "
            "Any other node spans the table.",
            shown=usual("Table", tip="Rows and columns of text."),
        ),
        over=laid_over,
    )
    data = translatable(
        key(
            Type("rows", _read_rows),
            "More rows, as text: a list of lists, a mapping, or lines with a `|` between cells.",
            shown=rare("More rows", control="lines", tip="A line for each row, with a | between its cells."),
        ),
        over=filled_in,
    )
    widths = key(
        list_of(_WIDTH, _MAX_COLUMNS, words=True),
        "Of its columns. `auto` suits the cells.",
        (),
        shown=usual("Column widths", "layout"),
    )
    aligns = key(
        list_of(TypeKeys.align.type, _MAX_COLUMNS, words=True),
        "The `align` of each column.",
        (),
        shown=rare("Column alignments", "layout"),
    )
    header = key(FLAG, "Sets the first row in bold.", False, shown=usual("Header row"))
    stretch = key(
        FLAG,
        "Its rows grow to fill its height, the lowest first. A row with a `height` keeps that.",
        False,
        shown=usual("Stretch rows", "layout", tip="Its rows grow to fill its height, as on a score pad."),
    )
    cell_padding = key(
        list_of(EXTENT, 4, 1, words=True),
        "Room inside each cell.",
        (Length(0.5), Length(1.0)),
        shown=rare("Cell padding", "layout"),
    )
    lines = key(
        choice("none", "rows", "columns", "all", true="rows", false="none"),
        "Between its cells.",
        "none",
        shown=usual("Grid lines", "paint"),
    )
    border = key(FLAG, "A line round it, like its `lines`.", False, shown=usual("Outer border", "paint"))
    line_color = key(
        COLOR,
        "Without it, that of its `stroke`, or else of its type.",
        needs=[_LINES],
        shown=rare("Grid line colour", "paint"),
    )
    line_width = key(
        DISTANCE, "Of its `lines`.", 0.15, needs=[_LINES], shown=rare("Grid line width", "paint", step=0.05)
    )
    stripe = key(COLOR, "The background of every second row.", shown=usual("Stripe colour", "paint"))
    shrink_to = key(
        TYPE_SIZE,
        "The `shrink-to` of its cells. They shrink alike under `shrink: together`.",
        needs=[BELOW_SIZE],
        shown=SHRINK_TO_FIT,
    )

    _rows: Sequence[Sequence[ChildPlace]] = ()

    @classmethod
    def spelled_out(cls, node: Map) -> Map:
        """A list is a `row`, a plain value a `text`, and a formula in place of all the rows is `data`."""
        rows = node.entries["table"]
        if isinstance(rows, Scalar):
            return _with(node, table=Seq([], rows.pos), data=rows)
        return _with(node, table=replace(rows, items=list(map(_row, rows.items))) if isinstance(rows, Seq) else rows)

    def make_children(self, canvas: Canvas, scope: Scope, expand: Expand) -> Sequence[Element]:
        children = expand([*(self.node.children or ()), *map(self._data_row, self.data or ())], scope)
        rows = [child for child in children if isinstance(child, RowNode)]
        for number, row in enumerate(rows):
            if len(row.children) > _MAX_COLUMNS:
                raise error(f"this row has more than {_MAX_COLUMNS} cells", row.node.pos, "use a `grid`")
            if self.stripe and number % 2 and "fill" not in row:
                row.fill = self.stripe
            is_header = self.header and not number
            row.children = [self._cell(content, row, column, is_header) for column, content in enumerate(row.children)]
            row.gap, row.align, row.valign = Length(0.0), "left", None  # each cell fills its place
        for child in children:
            if isinstance(child, TextNode):  # it spans the table
                child.padding, child.shrink_to = child.padding or self.cell_padding, child.shrink_to or self.shrink_to
        self._rows = [[cell for cell in row.children if isinstance(cell, ChildPlace)] for row in rows]
        return children

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        natural = self._share_width(canvas, width, height)
        wide, tall = super().measure(canvas, width, height)
        return natural if self._rows else wide, tall

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if region := self.region(canvas, box):  # its columns are straight, so all of it keeps clear of what it avoids
            height = min(self.measure(canvas, box.width, box.height)[1] or box.height, box.height)
            top = (box.height - height) * ALIGN[self.valign or "top"]
            left, right = region.widest(top, top + height)
            box = box._replace(x=box.x + left, width=right - left)
        self._share_width(canvas, box.width, box.height)
        placed = list(self.placed(canvas, box))
        items = [item for child, slot in placed for item in self.draw_child(canvas, child, slot, box)]
        lines = self._lines_between([(row, slot) for row, slot in placed if slot], box)
        if self.border and (slots := [slot for _, slot in placed if slot]):
            edge = box._replace(y=slots[0].y, height=slots[-1].bottom - slots[0].y)
            lines += rectangle(edge, radius := self.corner_radius(box))
            items = [Group(tuple(items), clip=rectangle(edge, radius))] if radius else items
        pen = Stroke(self.line_color or self.stroke or plain(self.color or BLACK), self.line_width)
        return [*items, Shape(lines, None, pen, self.node.pos)] if lines else items

    def _share_out(self, canvas: Canvas, width: float, height: float) -> tuple[list[float], float, bool]:
        lengths, gap, stretches = super()._share_out(canvas, width, height)
        if stretches or not self.stretch:
            return lengths, gap, stretches
        rows = [at for at, child in enumerate(self.in_flow) if isinstance(child, RowNode) and not child.height]
        room = height - gap * (len(lengths) - 1) - sum(lengths) + sum(lengths[at] for at in rows)
        for done, at in enumerate(sorted(rows, key=lambda at: -lengths[at])):
            lengths[at] = max(lengths[at], room / (len(rows) - done))
            room -= lengths[at]
        return lengths, gap, bool(rows)

    def _lines_between(self, rows: Sequence[tuple[Element, Rect]], box: Rect) -> Path:
        path: Path = ()
        if self.lines in ("rows", "all"):
            for (_, upper), (_, lower) in pairwise(rows):
                y = (upper.bottom + lower.y) / 2
                path += polyline([(box.x, y), (box.right, y)])
        if self.lines in ("columns", "all"):
            for row, slot in rows:
                cells = row.children[:-1] if isinstance(row, RowNode) else ()
                for x in accumulate(cell.width.value for cell in cells if cell.width):
                    path += polyline([(slot.x + x, slot.y), (slot.x + x, slot.bottom)])
        return path

    def framed(self, canvas: Canvas, box: Rect, content: list[Item]) -> list[Item]:
        """The rows' backgrounds keep within its corners, and under its border."""
        radius = self.corner_radius(box)
        path, is_cut = rectangle(box, radius), radius and not self.border  # which cuts them to itself
        items = super().framed(canvas, box, [Group(tuple(content), clip=path)] if is_cut else content)
        if self.stroke:
            items = [*items, Shape(path, None, Stroke(self.stroke, self.stroke_width), self.node.pos)]
        return items

    def _data_row(self, cells: Sequence[str]) -> Node:
        data = self.origin.settings["data"]
        settings = (Setting("text", "text", CELL_TEXT, cell, data.pos, False, data.source) for cell in cells)
        texts = tuple(Node("text", data.pos, {"text": setting}, None, data.source) for setting in settings)
        return Node("row", data.pos, {}, texts, data.source)

    def _cell(self, content: Element, row: RowNode, column: int, is_header: bool) -> ChildPlace:
        """The content in a box of its own, so that an icon or a shape keeps its size whatever its column's width."""
        own = content.origin.settings
        align = self.aligns[column] if column < len(self.aligns) and "align" not in row.origin.settings else row.align
        valign = row.valign or self.valign or "center"
        if isinstance(content, TextNode):
            content.align = content.align if "align" in own else align
            content.valign, content.shrink_to = content.valign or valign, content.shrink_to or self.shrink_to
            content.bold = content.bold or (is_header and "bold" not in own)
        elif content.rigid:
            content.at = content.at or _ANCHOR_AT[ALIGN[align or "left"], ALIGN[valign]]
        return ChildPlace(content.origin, {"children": [content], "padding": self.cell_padding})

    def _share_width(self, canvas: Canvas, width: float, height: float) -> float:
        """Gives each cell its column's width, and returns the width that the table would like to have."""
        columns = [[cell for cell in cells if cell is not None] for cells in zip_longest(*self._rows)]
        given = chain(self.widths, repeat(None))
        needs = [_column_need(canvas, cells, next(given), width, height) for cells in columns]
        for cells, length in zip(columns, _column_widths(needs, width), strict=True):
            for cell in cells:
                cell.width = Length(length)
        return width if any(need.share for need in needs) else min(sum(need.most for need in needs), width)


class _ColumnNeed(NamedTuple):
    least: float
    most: float
    share: float = 0.0  # of the room that the other columns leave, if its width is in `fr`
    is_auto: bool = False


def _column_need(
    canvas: Canvas, cells: Sequence[ChildPlace], given: Length | None, width: float, height: float
) -> _ColumnNeed:
    if given and given.unit != "fr":
        return _ColumnNeed(given.of(width), given.of(width))
    least, most = _least_and_most(canvas, cells, height)
    if given and given.value:
        return _ColumnNeed(least, least, given.value)
    return _ColumnNeed(least, most, is_auto=given is None)


def _column_widths(needs: Sequence[_ColumnNeed], total: float) -> list[float]:
    most = [need.most for need in needs]
    if sum(most) > total:
        return _narrowed([need.least for need in needs], most, total)
    if any(need.share for need in needs):
        return _grown([0.0 if need.share else need.most for need in needs], [need.share for need in needs], total)
    return _grown(most, [need.most if need.is_auto else 0.0 for need in needs], total)


def _least_and_most(canvas: Canvas, cells: Sequence[ChildPlace], height: float) -> tuple[float, float]:
    """The widths that a column needs with its text wrapped all it can be, and not at all."""

    def widest(room: float) -> float:
        widths = []
        for cell in cells:
            _, right, _, left = cell.insets(0.0, 0.0)
            wide = cell.measure(canvas, room, height)[0]
            widths.append((0.0 if wide is None or wide >= _UNBOUNDED else wide) + left + right)
        return max(widths)

    least = widest(0.01)
    return least, max(least, widest(_UNBOUNDED))


def _narrowed(least: Sequence[float], most: Sequence[float], total: float) -> list[float]:
    """The widest columns give way first, as far as their text can wrap."""

    def within(limit: float) -> list[float]:
        return [max(low, min(high, limit)) for low, high in zip(least, most, strict=True)]

    fits, too_wide = 0.0, max(total, 0.0)
    for _ in range(30):
        middle = (fits + too_wide) / 2
        fits, too_wide = (middle, too_wide) if sum(within(middle)) <= total else (fits, middle)
    return within(fits)


def _grown(widths: Sequence[float], weights: Sequence[float], total: float) -> list[float]:
    """The widths, with what they leave of the total shared out among them."""
    spare = max(total - sum(widths), 0.0) / (sum(weights) or 1.0)
    return [width + spare * weight for width, weight in zip(widths, weights, strict=True)]


def _with(node: Map, **entries: yamltree.Node) -> Map:
    return replace(node, entries=node.entries | entries, key_pos=dict.fromkeys(entries, node.pos) | node.key_pos)


def _text(cell: yamltree.Node) -> yamltree.Node:
    return _with(Map({}, cell.pos, {}, cell.source), text=cell) if isinstance(cell, Scalar) else cell


def _row(row: yamltree.Node) -> yamltree.Node:
    if isinstance(row, Seq):
        row = _with(Map({}, row.pos, {}, row.source), row=row)
    cells = row.entries.get("row") if isinstance(row, Map) else None
    if isinstance(row, Map) and isinstance(cells, Seq):
        return _with(row, row=replace(cells, items=list(map(_text, cells.items))))
    if isinstance(row, Map) and isinstance(cells, Scalar):  # a formula that gives a list
        return _with(row, row=yamltree.from_python({"for": cells, "as": "cell", "text": "$cell"}, cells.pos))
    return _text(row)
