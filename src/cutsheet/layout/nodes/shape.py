"""The `shape` node."""

from collections.abc import Mapping

from cutsheet.core.diagnostics import Report, error, quoted
from cutsheet.core.geometry import (
    HEX_ASPECT,
    Path,
    Rect,
    ellipse,
    path_box,
    polar,
    polygon,
    polyline,
    scale,
    transformed,
    translate,
)
from cutsheet.core.outline import Octagon, PointyHexagon, Triangle, contours
from cutsheet.core.path_data import parse_path
from cutsheet.core.scene import BLACK, Item, Shape, Stroke
from cutsheet.core.units import BLEED, Length
from cutsheet.definition.colors import PAINT, Ramp
from cutsheet.definition.keys import Need, key, required
from cutsheet.definition.labels import SHAPE_WORDS, rare, usual
from cutsheet.definition.nodes import NodeView, Setting
from cutsheet.definition.types import EXTENT, OFFSET, TEXT, choice, list_of, whole_number
from cutsheet.definition.yamltree import Map
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Size
from cutsheet.layout.element_keys import NO_LENGTH
from cutsheet.layout.painting import BOX_SHAPES, painted
from cutsheet.layout.shared_keys import RADIUS, Stroked

_REGULAR = {shape.name: shape(1.0) for shape in (Triangle, Octagon, PointyHexagon)}
_ASPECTS = {"circle": 1.0, "ring": 1.0, "star": 1.0, "hex": HEX_ASPECT}
_ASPECTS |= {name: outline.width / outline.height for name, outline in _REGULAR.items()}
_SHAPES_WITH = {
    "radius": ("rect",),
    "hole": ("ring", "star"),
    "sides": ("polygon", "star"),
    "points": ("line", "polygon"),
    "d": ("path",),
}


def _uses_box(node: NodeView) -> bool:
    takes_room = node.parent is not None and not node.has("in")
    return node.fixed("shape") != "outline" or takes_room or node.has("id", "rotate", "mirror", "mask")


_BOX = Need(_uses_box, "this shape follows the piece's outline", "use `inset` to make it smaller")
_FILLABLE = Need(
    lambda node: not (node.fixed("shape") == "line" and node.fixed("stroke")), "a line has the colour of its `stroke`"
)
_NO_POINTS = Need(
    lambda node: not (node.fixed("shape") == "polygon" and node.fixed("points")),
    "`points` gives the corners",
    "remove `points`",
)


class ShapeNode(Stroked):
    kind = "shape"
    rigid = True
    needs = dict.fromkeys(("x", "y", "width", "height", "at", "anchor"), _BOX)

    shape = required(
        choice("rect", "circle", "ellipse", "hex", "ring", "polygon", "star", "line", "path", "outline", *_REGULAR),
        "A shape that fits its box. `outline` is the piece's own, and follows `in` and `inset`.",
        shown=usual("Shape", tip="A shape that fits its box.", choices=SHAPE_WORDS),
    )
    fill = key(
        PAINT,
        "Its colour. A shape with neither `fill` nor `stroke` is black.",
        needs=[_FILLABLE],
        shown=usual("Fill", "paint"),
    )
    radius = RADIUS
    inset = key(OFFSET, "Moves every edge inwards.", NO_LENGTH, shown=rare("Inset", "layout"))
    hole = key(EXTENT, "The inner diameter of a ring or star.", Length(60.0, "%"), shown=rare("Inner size"))
    sides = key(
        whole_number(3, 360),
        "Of a regular polygon; the points of a star.",
        5,
        needs=[_NO_POINTS],
        shown=rare("Sides or points"),
    )
    points = key(
        list_of(list_of(OFFSET, 2, 2, words=True), least=2),
        "Of a line or polygon, each as `x y` within the box.",
        shown=rare("Corner points", tip="Of a line or a polygon: how far across and down each lies."),
    )
    d = key(
        TEXT, "SVG path data, arcs and all, in millimetres from the box's top left corner.", "", shown=rare("Path data")
    )

    course: Path = ()  # that of the route whose line it is

    @classmethod
    def draws_line(cls, node: NodeView) -> bool:
        return node.has("stroke") or node.fixed("shape") in ("line", None)

    @classmethod
    def check_settings(cls, settings: Mapping[str, Setting], node: Map, report: Report) -> None:
        """A circle with a `radius` would fill its box all the same, so that is refused."""
        shape = settings["shape"]
        for name, shapes in _SHAPES_WITH.items():
            if shape.fixed and name in node.entries and shape.value not in shapes:
                remedy = f"a shape's size is its `width` and `height`, and `{name}` is for a {' or '.join(shapes)}"
                report.error(f"the shape {quoted(shape.value)} has no `{name}`", node.key_pos[name], remedy)

    def aspect(self, canvas: Canvas) -> float | None:
        return _ASPECTS.get(self.shape)

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        return None, self.stroke_width if self.shape == "line" and not self.points else None

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        shape, inset, pos = self.shape, self.inset.of(min(box.width, box.height)), self.node.pos
        stroke = self.pen() if self.stroke or (shape == "line" and not self.fill) else None
        if shape == "outline":
            outline = canvas.outline
            offset = {"bleed": BLEED, "safe": -canvas.safe}.get(self.in_ or "", 0.0) - inset
            return painted(canvas, outline.path(offset), outline.box(offset), self.fill, stroke, pos, type(outline))
        if shape == "rect" and (space := canvas.shape_of(box)):
            across = min(box.width, box.height)
            radius = max(min(self.radius.of(across), 0.49 * across - inset), 0.0)
            if path := contours.offset(contours.offset(space, -inset - radius), radius, round_corners=True):
                return painted(canvas, path, path_box(path), self.fill, stroke, pos, None)
        box = (box.fitted(_ASPECTS[shape]) if shape in _ASPECTS and box.height > 0 else box).grown(-inset)
        if shape == "hex":
            box = box.centered(box.height * HEX_ASPECT, box.height)
        if min(box.width, box.height) < 0:
            raise error("this shape has no room left", remedy="make it larger, or its `inset` smaller")
        if shape == "line":
            color = self.fill.colors[0] if isinstance(self.fill, Ramp) else self.fill
            return [
                Shape(self.course or self._path(box), None, stroke or Stroke(color or BLACK, self.stroke_width), pos)
            ]
        background = BOX_SHAPES[shape].outline if shape in BOX_SHAPES and not self.radius.value else None
        return painted(canvas, self._path(box), box, self.fill, stroke, pos, background)

    def _path(self, box: Rect) -> Path:
        shape, across = self.shape, min(box.width, box.height)
        if shape in BOX_SHAPES:
            return BOX_SHAPES[shape].path(box, self.radius.of(across))
        if shape in _REGULAR:
            box = box.fitted(_ASPECTS[shape]) if box.height else box
            return transformed(_REGULAR[shape].cut, scale(box.width).then(translate(box.x, box.y)))
        if shape == "ellipse":
            return ellipse(box)
        if shape == "path":
            return transformed(parse_path(self.d, self.pos("d")), translate(box.x, box.y))
        hole = self.hole.of(across)
        if shape == "ring":
            return ellipse(box) + ellipse(box.centered(hole, hole), clockwise=False)
        if self.points and shape != "star":
            points = [(box.x + x.of(box.width), box.y + y.of(box.height)) for x, y in self.points]
            return polyline(points) if shape == "line" else polygon(points)
        if shape == "line":
            (x, y), upright = box.center, box.height > box.width
            return polyline([(x, box.y), (x, box.bottom)] if upright else [(box.x, y), (box.right, y)])
        radii = [across / 2, hole / 2] * self.sides if shape == "star" else [across / 2] * self.sides
        return polygon([polar(box.center, radius, 360 * index / len(radii)) for index, radius in enumerate(radii)])
