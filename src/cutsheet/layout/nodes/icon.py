"""The `icon` node."""

from cutsheet.core.geometry import Rect
from cutsheet.core.scene import Art, Color, Group, Item, Picture
from cutsheet.definition.keys import Need, key, required
from cutsheet.definition.labels import usual
from cutsheet.definition.types import TEXT
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Size
from cutsheet.layout.picture_element import PictureElement, require_room
from cutsheet.layout.resources import Resources
from cutsheet.layout.shared_keys import TYPE_SIZE

_UNSIZED = Need(
    lambda node: not (node.fixed("width") or node.fixed("height")), "the icon has a `width` or `height`", "remove that"
)


class IconNode(PictureElement):
    kind = "icon"
    inherits = ("size", "color")
    rigid = True

    icon = required(
        TEXT,
        "A name from `icons`. Nothing is drawn if this is empty.",
        shown=usual("Icon", control="icon", tip="One of the game's icons."),
    )
    size = key(TYPE_SIZE, "Its height, if it has no `width` or `height`.", needs=[_UNSIZED], shown=usual("Icon size"))

    @property
    def hugs(self) -> bool:
        return super().hugs or self.size is not None

    def load(self, canvas: Canvas, color: Color | None) -> Picture | None:
        name = self.icon.strip()
        return canvas.fetch(Resources.icon, name.strip("{}"), self.pos("icon"), color) if name else None

    def aspect(self, canvas: Canvas) -> float | None:
        return None if self.size and not (self.width or self.height) else super().aspect(canvas)

    def measure_picture(self, aspect: float, width: float, height: float) -> Size:
        return (self.size * aspect, self.size) if self.size else super().measure_picture(aspect, width, height)

    def draw(self, canvas: Canvas, box: Rect) -> list[Item]:
        if (picture := self.picture(canvas)) is None:
            return []
        require_room(box)
        return [Group((Art(picture, box.fitted(picture.width / picture.height), pos=self.node.pos),), role="icon")]
