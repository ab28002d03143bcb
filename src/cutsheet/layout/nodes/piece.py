"""The `piece` node: a picture of another piece of the game."""

from cutsheet.core.geometry import Rect, scale, translate
from cutsheet.core.scene import WHITE, Group, Item, Shape, Stroke
from cutsheet.core.visitor import leaves
from cutsheet.definition.keys import key, required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import TEXT
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Element, Size
from cutsheet.layout.picture_element import require_room
from cutsheet.layout.resources import Resources, ShownSide
from cutsheet.layout.shared_keys import StrokeKeys


class PieceNode(StrokeKeys, Element):
    kind = "piece"

    piece = required(
        TEXT,
        "A picture of a real piece, as `component` or `component/id`.",
        shown=usual("Piece", control="component", tip="A picture of a real piece of this game."),
    )
    side = key(TEXT, "`front` or `back`; for a die, the number of a face.", "front", shown=usual("Side"))

    def aspect(self, canvas: Canvas) -> float:
        outline = self._shown(canvas).outline
        return outline.width / outline.height

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        return Rect(0, 0, width, height).fitted(self.aspect(canvas))[2:]

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        outline, scene, _ = self._shown(canvas)
        require_room(box)
        box = box.fitted(outline.width / outline.height)
        zoom, cut = box.width / outline.width, outline.path()
        items: list[Item] = [Shape(cut, WHITE, pos=self.node.pos), Group((scene,), clip=cut)]
        if self.stroke:
            items.append(Shape(cut, stroke=Stroke(self.stroke, self.stroke_width / zoom), pos=self.node.pos))
        canvas.trace.spend(sum(1 for _ in leaves(scene)) / 10)
        return [Group(tuple(items), scale(zoom).then(translate(box.x, box.y)))]

    def _shown(self, canvas: Canvas) -> ShownSide:
        shown = canvas.fetch(Resources.side_of_piece, self.piece, self.pos("piece"), self.side, self.pos("side"))
        canvas.trace.rules |= shown.rules
        return shown
