"""Nodes that show one picture."""

from __future__ import annotations

from abc import abstractmethod

from cutsheet.diagnostics import error
from cutsheet.geometry import Rect
from cutsheet.layout.canvas import Canvas
from cutsheet.layout.element import Element, Size
from cutsheet.scene import Picture


class Pictured(Element):
    _picture: Picture | None = None
    _loaded = False

    @abstractmethod
    def load(self, canvas: Canvas) -> Picture | None:
        """None if the node names no picture."""

    def picture(self, canvas: Canvas) -> Picture | None:
        if not self._loaded:
            self._loaded = True  # first, so that a failure is reported once
            self._picture = self.load(canvas)
        return self._picture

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
