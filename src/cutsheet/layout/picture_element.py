"""Nodes that show one picture."""

from abc import abstractmethod

from cutsheet.core.diagnostics import error
from cutsheet.core.geometry import Rect
from cutsheet.core.scene import BLACK, WHITE, Color, Picture
from cutsheet.definition.colors import COLOR, plain
from cutsheet.definition.keys import key
from cutsheet.definition.labels import usual
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Element, Size
from cutsheet.layout.shared_keys import ART_COLOR
from cutsheet.pictures.effects.derived import tinted

_SAME_COLOR = 0.1  # in each channel


class PictureElement(Element):
    color = ART_COLOR
    tint = key(
        COLOR, "Repaints the whole picture in this colour, and keeps its transparency.", shown=usual("Tint", "paint")
    )

    _picture: Picture | None = None
    _loaded = False

    @abstractmethod
    def load(self, canvas: Canvas, color: Color | None) -> Picture | None:
        """The picture with that `currentColor`. None if the node names no picture."""

    def picture(self, canvas: Canvas) -> Picture | None:
        if not self._loaded:
            self._loaded = True  # first, so that a failure is reported once
            self._picture = self._colored(canvas)
        return self._picture

    def painted_box(self, canvas: Canvas, box: Rect) -> Rect:
        picture = self.picture(canvas)
        return box.fitted(picture.width / picture.height) if picture else box

    def _colored(self, canvas: Canvas) -> Picture | None:
        if self.tint:
            picture = self.load(canvas, None)
            return picture and tinted(picture, self.tint)
        color = plain(self.color)
        picture = self.load(canvas, color)
        if picture and color and self._ignores(canvas, picture, color):
            message = f"`color` does nothing to {picture.name}: it sets only the `currentColor` of an SVG"
            remedy = "`tint` in its place, to repaint the whole picture"
            canvas.report.warn(message, self.pos("color"), f"write {remedy}", on_page=f"use {remedy}")
        return picture

    def _ignores(self, canvas: Canvas, picture: Picture, color: Color) -> bool:
        """Whether a colour that was meant for this picture has no effect. One from a container or a style may be meant
        for text. Where a formula names the picture, it is meant for those that are silhouettes."""
        own = self.node.settings.get("color")
        if not own or any(via.kind == "style" for via in own.source.via):
            return False
        other = self.load(canvas, WHITE if color == BLACK else BLACK)
        if other and other.digest != picture.digest:
            return False
        from cutsheet.visibility.probe import only_color

        if (has := only_color(picture)) is None:
            return self.node.settings[self.kind].fixed
        return max(abs(a - b) for a, b in zip(has[:3], color[:3], strict=True)) > _SAME_COLOR

    def aspect(self, canvas: Canvas) -> float | None:
        picture = self.picture(canvas)
        return picture.width / picture.height if picture else None

    def measure(self, canvas: Canvas, width: float, height: float) -> Size:
        picture = self.picture(canvas)
        return self.measure_picture(picture.width / picture.height, width, height) if picture else (0.0, 0.0)

    def measure_picture(self, aspect: float, width: float, height: float) -> Size:
        return Rect(0, 0, width, height).fitted(aspect)[2:]


def require_room(box: Rect) -> None:
    if min(box.width, box.height) < 0.01:
        raise error("there is no room left for this picture", remedy="give it a size, or make its neighbours smaller")
