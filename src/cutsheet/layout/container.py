"""Nodes that hold other nodes."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Protocol

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import BLACK, Group, Item, Shape, Stroke
from cutsheet.definition.colors import PAINT, plain
from cutsheet.definition.expressions import Scope
from cutsheet.definition.keys import Need, key
from cutsheet.definition.labels import rare, usual
from cutsheet.definition.nodes import Node, NodeView
from cutsheet.definition.sources import Via
from cutsheet.definition.types import NODES
from cutsheet.layout.adjustable import AdjustableElement
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Element, Size
from cutsheet.layout.painting import BoxShape, clip_shape, painted
from cutsheet.layout.shared_keys import CLIP, GAP, RADIUS, Padded, StrokeKeys, TypeKeys


class Expand(Protocol):
    def __call__(self, nodes: Sequence[Node], scope: Scope, partial: Via | None = None) -> list[Element]:
        """The elements of those nodes, as children of one container. `partial` is the template that they are from."""


def _is_taken(name: str, node: NodeView) -> bool:
    """Whether the type key of that name could reach something that uses it."""
    only_holds_nodes = node.kind.keys[node.kind.kind].type is NODES
    if not only_holds_nodes or (node.kind.is_flow and name == "align"):
        return True
    heirs = (child for child in node.children if issubclass(child.kind, Element) and name in child.kind.inherits)
    return any(child.fixed(name) is None and _is_taken(name, child) for child in heirs)


def _taker(name: str) -> Need:
    remedy = "use `fill` for a background, or on a shape" if name == "color" else ""
    return Need(partial(_is_taken, name), "no node within this `{kind}` takes it from here", remedy)


_CORNERS = Need(
    lambda node: node.fixed("clip") not in ("circle", "hex"),
    "`clip` gives the node its shape",
    "make that `clip: rect`",
)
_EDGE = Need(
    lambda node: node.has("fill", "stroke", "clip", "border"),
    "the node has no edge to round",
    "add a `fill`, a `stroke` or `clip: rect`",
)
_EACH = Need(
    lambda view: view.node.children is not None, "the `{kind}` draws only outlines", "give it an `each` with some text"
)


class Container(TypeKeys, StrokeKeys, Padded, AdjustableElement):
    """It can have a background and a clip, and hands its type keys down to its children."""

    fill = key(PAINT, "Its background.", shown=usual("Fill", "paint"))
    radius = key(RADIUS.type, RADIUS.doc, RADIUS.default, needs=[_CORNERS, _EDGE], shown=RADIUS.shown)
    clip = CLIP

    inherits = tuple(TypeKeys.keys)
    needs: ClassVar[Mapping[str, Need]] = {name: _taker(name) for name in TypeKeys.keys}
    type_defaults: ClassVar[Mapping[str, Any]] = {}  # handed down, by attribute, unless something sets them
    children: Sequence[Element] = ()

    def make_children(self, canvas: Canvas, scope: Scope, expand: Expand) -> Sequence[Element]:
        return expand(self.node.children or (), scope)

    def corner_radius(self, box: Rect) -> float:
        return self.radius.of(min(box.width, box.height))

    def framed(self, canvas: Canvas, box: Rect, content: list[Item]) -> list[Item]:
        if self.clip == "none" and not (self.fill or self.stroke):
            return content
        shape, radius = clip_shape(self.clip), self.corner_radius(box)
        path = shape.path(box, radius)
        if self.clip != "none":
            content = [Group(tuple(content), clip=path)]
        if not (self.fill or self.stroke):
            return content
        stroke = self.stroke and Stroke(self.stroke, self.stroke_width)
        return painted(canvas, path, box, self.fill, stroke, self.node.pos, None if radius else shape.outline) + content

    @property
    def can_shrink(self) -> bool:
        return True

    @property
    def in_flow(self) -> list[Element]:
        """The children that take up room in it: those without an `in` of their own."""
        return [child for child in self.children if child.in_ is None]


class Overlay(Container):
    """Its children lie on top of one another, in its box."""

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        return [item for child in self.children for item in child.place(canvas, box)]

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        """As large as the largest child that has a size of its own."""
        sizes: tuple[list[float], list[float]] = ([], [])
        for child in self.in_flow:
            for axis, length in enumerate(child.size_in(canvas, width, height)):
                given, offset = child.length(axis), child.y if axis else child.x
                if length is not None and (given is None or given.unit == "mm"):
                    sizes[axis].append(length + (abs(offset.value) if offset.unit == "mm" else 0.0))
        return max(sizes[0], default=None), max(sizes[1], default=None)


class ChildPlace(Overlay):
    """One place of a track, a hexgrid or a table."""

    kind = "cell"


class Repeater(Container):
    """It draws the same nodes in each of its cells."""

    each = key(NODES, "What to draw in each cell. Without it, an outline.", shown=rare("Each cell"))
    gap = GAP

    needs = dict.fromkeys(TypeKeys.keys.keys() - {"color"}, _EACH)

    @classmethod
    def draws_line(cls, node: NodeView) -> bool:
        return node.has("stroke") or not node.children

    @abstractmethod
    def cell_scopes(self, scope: Scope) -> list[Scope]:
        """The names that the nodes see in each cell."""

    def make_children(self, canvas: Canvas, scope: Scope, expand: Expand) -> Sequence[Element]:
        scopes = self.cell_scopes(scope)
        scope.trace.spend(len(scopes))
        return [ChildPlace(self.origin, {"children": expand(self.node.children or (), inner)}) for inner in scopes]

    def draw_cells(self, canvas: Canvas, cells: Sequence[Rect], shape: BoxShape) -> list[Item]:
        used = enumerate(cells[: len(self.children)])
        return [item for index, cell in used for item in self.draw_cell(canvas, index, cell, shape)]

    def draw_cell(self, canvas: Canvas, index: int, cell: Rect, shape: BoxShape) -> list[Item]:
        if self.node.children is None:
            path = canvas.shape_of(cell) or shape.path(cell)
            return [Shape(path, None, Stroke(plain(self.color or BLACK), self.stroke_width), self.node.pos)]
        return self.children[index].draw_in(canvas, cell)


def equal_cells(box: Rect, columns: int, rows: int, gap: float) -> list[list[Rect]]:
    """Row by row."""
    width, height = (box.width + gap) / columns - gap, (box.height + gap) / rows - gap
    if min(width, height) <= 0:
        raise error(f"there is no room for {columns} x {rows} cells", remedy="give it more room, or a smaller `gap`")
    return [
        [Rect(box.x + column * (width + gap), box.y + row * (height + gap), width, height) for column in range(columns)]
        for row in range(rows)
    ]


def loop_scopes(scope: Scope, name: str, items: Sequence[Any]) -> Iterator[Scope]:
    """A scope for each item of a loop, in which it has that name."""
    for index, item in enumerate(items):
        ends = {"first": index == 0, "last": index == len(items) - 1}
        yield scope.within({name: item, "loop": {"index": index + 1, "index0": index, "length": len(items), **ends}})
