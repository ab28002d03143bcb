"""The `ring` node."""

from cutsheet.core.geometry import Rect, polar, rotate
from cutsheet.core.scene import Group, Item
from cutsheet.core.units import Length
from cutsheet.definition.keys import key, required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import ANGLE, EXTENT, FLAG, NODES
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.container import Container


class RingNode(Container):
    kind = "ring"

    ring = required(NODES, "Nodes centred on a circle.", shown=usual("Ring"))
    radius = key(EXTENT, "Of the circle.", Length(40.0, "%"), shown=usual("Radius", "layout"))
    start = key(ANGLE, "The bearing of the first, clockwise from the top.", 0.0, shown=usual("Start angle", "layout"))
    sweep = key(
        ANGLE, "The angle from first to last; a full circle spaces them evenly.", 360.0, shown=usual("Sweep", "layout")
    )
    turn = key(FLAG, "Turns each so that its top faces outwards.", False, shown=usual("Face outwards", "layout"))

    def corner_radius(self, box: Rect) -> float:
        """Its `radius` is that of its circle, so its corners are square."""
        return 0.0

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        radius, count = self.radius.of(min(box.width, box.height)), len(self.children)
        step = self.sweep / max(count if abs(self.sweep) >= 360 else count - 1, 1)
        items: list[Item] = []
        for index, child in enumerate(self.children):
            bearing = self.start + index * step
            x, y = polar(box.center, radius, bearing)
            child.at = child.at or "center"
            room = box._replace(x=x - box.width / 2, y=y - box.height / 2)
            if self.turn:
                turn = rotate(bearing, (x, y))
                with canvas.turning(turn):
                    items.append(Group(tuple(child.place(canvas, room)), turn))
            else:
                items += child.place(canvas, room)
        return items
